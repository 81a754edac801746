using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class Freeform
    {
        /// <summary>Gives the handle of every part and belt, in order.</summary>
        public void Handles(Records<uint> handles) =>
            handles.Fill(Handle, (world, buffer) =>
                Native.bw_freeform_handles(world, buffer));

        /// <summary>
        /// The command that would place a part or lay a belt as it is now, if it is there. A belt's
        /// path is the polyline that its items follow.
        /// </summary>
        public FreeformCommand? Describe(uint of) =>
            FreeformCommand.Read((command, storage) =>
                Native.bw_freeform_describe(Handle, of, command, storage));

        /// <summary>The command that would aim an inserter as it is now.</summary>
        public FreeformCommand Aim(uint inserter) =>
            FreeformCommand.Read((command, storage) =>
                Native.bw_freeform_aim(Handle, inserter, command, storage)).Value;

        /// <summary>The point at a spot, unless that is beyond a belt's end.</summary>
        public Point3? PointAt(Spot spot)
        {
            var point = default(Point3);
            var status = Native.bw_freeform_point(Handle, spot.Handle, spot.Distance, &point);
            return status.Found() ? point : (Point3?)null;
        }

        /// <summary>Gives the connections of a belt or a part.</summary>
        public void Connections(uint of, Records<Connection> connections) =>
            connections.Fill((world: Handle, handle: of), (it, buffer) =>
                Native.bw_freeform_connections(it.world, it.handle, buffer));

        /// <summary>Gives the items on a belt, or in a machine or a hand.</summary>
        public void ItemsOn(uint of, Records<Item> items) =>
            items.Fill((world: Handle, handle: of), (it, buffer) =>
                Native.bw_freeform_items_on(it.world, it.handle, buffer));

        /// <summary>Gives what a sink has taken, and returns false if it is no sink.</summary>
        public bool Delivered(uint sink, Records<Tally> tallies) =>
            tallies.Fill((world: Handle, handle: sink), (it, buffer) =>
                Native.bw_freeform_delivered(it.world, it.handle, buffer));

        /// <summary>What a station's machine has in it.</summary>
        public Store? Store(uint station)
        {
            var store = default(Store);
            Native.SetSize(&store, sizeof(Store));
            var status = Native.bw_freeform_store(Handle, station, &store);
            return status.Found() ? store : (Store?)null;
        }

        /// <summary>Likewise, how many items of a kind it holds.</summary>
        public ulong? Held(uint station, Kind kind) =>
            Native.bw_freeform_held(Handle, station, kind, out var count).Found()
                ? count
                : (ulong?)null;

        /// <summary>What a station's machine is doing.</summary>
        public Activity? Activity(uint station)
        {
            var activity = default(Activity);
            Native.SetSize(&activity, sizeof(Activity));
            var status = Native.bw_freeform_activity(Handle, station, &activity);
            return status.Found() ? activity : (Activity?)null;
        }

        /// <summary>A group's power level, from 0 to 1.</summary>
        public double Power(PowerGroup group)
        {
            Native.bw_freeform_power(Handle, group, out var level).Check();
            return level;
        }

        /// <summary>Gives the machines that have misbehaved.</summary>
        public void Faults(Records<FreeformFault> faults) =>
            faults.Fill(Handle, (world, buffer) =>
                Native.bw_freeform_faults(world, buffer));

        /// <summary>As <see cref="World.Stats"/>.</summary>
        public Stats Stats()
        {
            var stats = default(Stats);
            Native.SetSize(&stats, sizeof(Stats));
            Native.bw_freeform_stats(Handle, &stats).Check();
            return stats;
        }

        /// <summary>As <see cref="World.Validate"/>.</summary>
        public void Validate() => Native.bw_freeform_validate(Handle).Check();
    }
}
