using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class Freeform
    {
        /// <summary>As <see cref="World.Topics"/>.</summary>
        public Topics Topics
        {
            get
            {
                Native.bw_freeform_topics(Handle, out var topics).Check();
                return topics;
            }
        }

        /// <summary>As <see cref="World.JamSeconds"/>.</summary>
        public uint JamSeconds
        {
            get
            {
                Native.bw_freeform_jam_seconds(Handle, out var seconds).Check();
                return seconds;
            }
            set => Native.bw_freeform_set_jam_seconds(Handle, value).Check();
        }

        /// <summary>As <see cref="World.Subscribe"/>.</summary>
        public void Subscribe(Topics topics) =>
            Native.bw_freeform_subscribe(Handle, topics).Check();

        /// <summary>Gives the events since the last call, by tick.</summary>
        public void TakeEvents(Records<FreeformEvent> events) =>
            events.Fill(Handle, (world, buffer) =>
                Native.bw_freeform_take_events(world, buffer));

        /// <summary>
        /// Gives what all port machines have taken since the last call, likewise.
        /// </summary>
        public void TakeArrivals(Records<FreeformArrival> arrivals) =>
            arrivals.Fill(Handle, (world, buffer) =>
                Native.bw_freeform_take_arrivals(world, buffer));

        /// <summary>The state of a station's port machine.</summary>
        public PortState PortState(uint station)
        {
            var state = default(PortState);
            var buffer = RawBuffer.Over<PortState>((IntPtr)(&state), 1);
            Native.bw_freeform_port_state(Handle, station, &buffer).Check();
            return state;
        }

        /// <summary>How many items have left a belt since it got a meter, if it has one.</summary>
        public ulong? Meter(uint belt, Lane lane = Lane.All) =>
            Native.bw_freeform_meter(Handle, belt, lane, out var items).Found()
                ? items
                : (ulong?)null;

        /// <summary>As <see cref="World.Production"/>.</summary>
        public void Production(Records<Production> counts, Tag? tag = null) =>
            counts.Fill((world: Handle, tag: (int?)tag ?? -1), (it, buffer) =>
                Native.bw_freeform_production(it.world, it.tag, buffer));

        /// <summary>
        /// Follows the queue of a belt or a part to what holds it up, and gives the handle of that.
        /// If nothing does, it returns <see cref="Reason.None"/>.
        /// </summary>
        public Reason WhyStuck(uint of, out uint cause) =>
            Native.bw_freeform_why_stuck(Handle, of, out cause, out var reason).Found()
                ? reason
                : Reason.None;

        /// <summary>As <see cref="World.WhyEachStuck"/>, for belts and parts.</summary>
        public void WhyEachStuck(IReadOnlyList<uint> handles, Records<FreeformStuck> causes)
        {
            var arena = default(Arena);
            try
            {
                var first = (IntPtr)arena.Copy(handles.Needed(nameof(handles)), out var count);
                causes.Fill((world: Handle, from: first, length: count), (it, buffer) =>
                    Native.bw_freeform_why_each_stuck(it.world, (uint*)it.from, it.length, buffer));
            }
            finally
            {
                arena.Free();
            }
        }

        /// <summary>As <see cref="World.Credit"/>.</summary>
        public ulong? Credit(uint port, Records<Tally> byKind)
        {
            var forAny = 0UL;
            var question = (world: Handle, at: port, forAny: (IntPtr)(&forAny));
            var isPort = byKind.Fill(question, (it, buffer) =>
                Native.bw_freeform_credit(it.world, it.at, out *(ulong*)it.forAny, buffer));
            return isPort ? forAny : (ulong?)null;
        }
    }
}
