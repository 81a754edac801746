using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class World
    {
        /// <summary>The events that are being recorded.</summary>
        public Topics Topics
        {
            get
            {
                Native.bw_world_topics(Handle, out var topics).Check();
                return topics;
            }
        }

        /// <summary>The seconds between looks for jams: from 1, the default, to 3,600.</summary>
        public uint JamSeconds
        {
            get
            {
                Native.bw_world_jam_seconds(Handle, out var seconds).Check();
                return seconds;
            }
            set => Native.bw_world_set_jam_seconds(Handle, value).Check();
        }

        /// <summary>Chooses the events that are recorded from now on.</summary>
        public void Subscribe(Topics topics) => Native.bw_world_subscribe(Handle, topics).Check();

        /// <summary>Gives the events since the last call, by tick and then by tile.</summary>
        public void TakeEvents(Records<Event> events) =>
            events.Fill(Handle, (world, buffer) => Native.bw_world_take_events(world, buffer));

        /// <summary>Gives what all ports have taken since the last call, likewise.</summary>
        public void TakeArrivals(Records<Arrival> arrivals) =>
            arrivals.Fill(Handle, (world, buffer) => Native.bw_world_take_arrivals(world, buffer));

        /// <summary>Gives the state of the port on each of some tiles.</summary>
        public void Ports(IReadOnlyList<Tile> tiles, Records<PortState> states) =>
            AskEach(tiles, states, (it, buffer) =>
                Native.bw_world_ports(it.World, it.Tiles, it.Count, buffer));

        /// <summary>
        /// Returns the credit for any kind that a port has left, and gives that of each kind which
        /// has its own. Without a port, it returns null.
        /// </summary>
        public ulong? Credit(Tile port, Records<Tally> byKind)
        {
            var forAny = 0UL;
            var question = (world: Handle, at: port, forAny: (IntPtr)(&forAny));
            var isPort = byKind.Fill(question, (it, buffer) =>
                Native.bw_world_credit(
                    it.world, it.at.X, it.at.Y, out *(ulong*)it.forAny, buffer));
            return isPort ? forAny : (ulong?)null;
        }

        /// <summary>How many items have left a tile since it got a meter, if it has one.</summary>
        public ulong? Meter(Tile tile, Lane lane = Lane.All) =>
            Native.bw_world_meter(Handle, tile.X, tile.Y, lane, out var items).Found()
                ? items
                : (ulong?)null;

        /// <summary>Gives every meter's counts, in reading order.</summary>
        public void Meters(Records<Reading> readings) =>
            readings.Fill(Handle, (world, buffer) => Native.bw_world_meters(world, buffer));

        /// <summary>
        /// Gives what has been made and used, in order of kind: by the parts that have a tag, or
        /// else by all. Only what happened under <see cref="Topics.Production"/> counts.
        /// </summary>
        public void Production(Records<Production> counts, Tag? tag = null) =>
            counts.Fill((world: Handle, tag: (int?)tag ?? -1), (it, buffer) =>
                Native.bw_world_production(it.world, it.tag, buffer));

        /// <summary>Follows the queue on a tile to what holds it up, if anything does.</summary>
        public Stuck? WhyStuck(Tile tile)
        {
            var cause = default(Stuck);
            var buffer = RawBuffer.Over<Stuck>((IntPtr)(&cause), 1);
            var status = Native.bw_world_why_stuck(Handle, tile.X, tile.Y, &buffer);
            return status.Found() ? cause : (Stuck?)null;
        }

        /// <summary>
        /// Gives a cause for each of some tiles, which is <see cref="Reason.None"/> for one that is
        /// not stuck.
        /// </summary>
        public void WhyEachStuck(IReadOnlyList<Tile> tiles, Records<Stuck> causes) =>
            AskEach(tiles, causes, (it, buffer) =>
                Native.bw_world_why_each_stuck(it.World, it.Tiles, it.Count, buffer));

        private void AskEach<T>(
            IReadOnlyList<Tile> tiles, Records<T> answers, Query<EachTile> query)
            where T : struct
        {
            var arena = default(Arena);
            try
            {
                var first = (Tile*)arena.Copy(tiles.Needed(nameof(tiles)), out var count);
                answers.Fill(new EachTile { World = Handle, Tiles = first, Count = count }, query);
            }
            finally
            {
                arena.Free();
            }
        }

        private struct EachTile
        {
            public WorldHandle World;
            public Tile* Tiles;
            public ulong Count;
        }
    }
}
