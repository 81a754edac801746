using System;
using System.Runtime.InteropServices;

namespace Beltwork.Interop
{
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_new(RawConfig* config, out WorldHandle world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void bw_world_free(IntPtr world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_config(WorldHandle world, RawConfig* config);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_step(WorldHandle world, ulong ticks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_tick(WorldHandle world, out ulong tick);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_state_hash(WorldHandle world, out ulong hash);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_set_threads(WorldHandle world, uint threads);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_set_parallel_threshold(WorldHandle world, ulong work);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_parallel_threshold(WorldHandle world, out ulong work);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_set_kernel(WorldHandle world, Kernel kernel);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_kernel(WorldHandle world, out Kernel kernel);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_apply(
            WorldHandle world, RawCommand* commands, ulong count, AppliedHandle applied);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_apply_batch(
            WorldHandle world, BatchHandle batch, AppliedHandle applied);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_copy(
            WorldHandle world, int x0, int y0, int x1, int y1, out StampHandle stamp);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_fits(
            WorldHandle world, StampHandle stamp, int x, int y, out uint fits);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_paste(
            WorldHandle world, StampHandle stamp, int x, int y, AppliedHandle applied);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_to_edge_model(
            WorldHandle world, out WorldHandle converted);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_view(
            WorldHandle world, ref Rect rect, float fraction, RawBuffer* items);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_view_tiles(
            WorldHandle world, ref Rect rect, RawBuffer* visible);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_view_each_tile(
            WorldHandle world, Tile* tiles, ulong count, RawBuffer* visible);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_summarise(
            WorldHandle world, ref Rect rect, RawBuffer* chunks);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_bounds(WorldHandle world, out Rect rect);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_pick(
            WorldHandle world, double x, double y, double radius, float fraction, Picked* picked);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_subscribe(WorldHandle world, Topics topics);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_topics(WorldHandle world, out Topics topics);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_set_jam_seconds(WorldHandle world, uint seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_jam_seconds(WorldHandle world, out uint seconds);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_take_events(WorldHandle world, RawBuffer* events);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_take_arrivals(WorldHandle world, RawBuffer* arrivals);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_ports(
            WorldHandle world, Tile* tiles, ulong count, RawBuffer* states);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_credit(
            WorldHandle world, int x, int y, ulong* forAny, RawBuffer* byKind);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_meter(
            WorldHandle world, int x, int y, Lane lane, out ulong items);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_meters(WorldHandle world, RawBuffer* readings);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_why_stuck(
            WorldHandle world, int x, int y, RawBuffer* cause);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_why_each_stuck(
            WorldHandle world, Tile* tiles, ulong count, RawBuffer* causes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_part(
            WorldHandle world, int x, int y, out Tile corner, RawPart* part, RawBuffer* storage);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_parts(WorldHandle world, RawBuffer* tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_parents(
            WorldHandle world, int x, int y, RawBuffer* tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_children(
            WorldHandle world, int x, int y, RawBuffer* tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_flows_out(
            WorldHandle world, int x, int y, out uint sides);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_items_on(
            WorldHandle world, int x, int y, RawBuffer* items);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_delivered(
            WorldHandle world, int x, int y, RawBuffer* tallies);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_store(
            WorldHandle world, int x, int y, Lane lane, Store* store);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_power(
            WorldHandle world, PowerGroup group, out double level);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_chains_at(
            WorldHandle world, int x, int y, RawBuffer* chains);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_chain_tiles(
            WorldHandle world, int x, int y, uint nth, RawBuffer* tiles);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_chain_items(
            WorldHandle world, int x, int y, uint nth, RawBuffer* items);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_stats(WorldHandle world, Stats* stats);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_diagnostics(WorldHandle world, RawBuffer* diagnostics);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_faults(WorldHandle world, RawBuffer* faults);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_validate(WorldHandle world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_save(
            WorldHandle world, byte[] extra, ulong extraCount, RawBuffer* bytes);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_load(
            byte[] bytes, ulong count, RawBuffer* extra, out WorldHandle world);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_snapshot(WorldHandle world, SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_restore(WorldHandle world, SnapshotHandle snapshot);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Status bw_world_refusals(WorldHandle world, RawBuffer* refusals);
    }
}
