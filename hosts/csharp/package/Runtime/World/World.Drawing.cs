using System;
using System.Collections.Generic;
using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class World
    {
        /// <summary>
        /// Gives the items whose centres are in a rectangle, in no set order. They are drawn a
        /// fraction of the way from where they were a tick ago, at 0, to where they are, at 1.
        /// </summary>
        public void View(Rect rect, float fraction, Records<VisibleItem> items) =>
            items.Fill((world: Handle, area: rect, moment: fraction), (it, buffer) =>
                Native.bw_world_view(it.world, ref it.area, it.moment, buffer));

        /// <summary>
        /// As <see cref="View"/>, into native memory with room for <paramref name="capacity"/>
        /// records, such as a mapped instance buffer. If they do not all fit it returns false, and
        /// <paramref name="count"/> says how many there are.
        /// </summary>
        public bool TryView(Rect rect, float fraction, IntPtr items, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleItem>(items, capacity);
            var status = Native.bw_world_view(Handle, ref rect, fraction, &buffer);
            return Fitted(status, buffer, out count);
        }

        /// <summary>As <see cref="View"/>, with the size of each stack.</summary>
        public void ViewStacks(Rect rect, float fraction, Records<VisibleStack> stacks) =>
            stacks.Fill((world: Handle, area: rect, moment: fraction), (it, buffer) =>
                Native.bw_world_view_stacks(it.world, ref it.area, it.moment, buffer));

        /// <summary>As <see cref="TryView"/>, for <see cref="ViewStacks"/>.</summary>
        public bool TryViewStacks(
            Rect rect, float fraction, IntPtr stacks, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleStack>(stacks, capacity);
            var status = Native.bw_world_view_stacks(Handle, ref rect, fraction, &buffer);
            return Fitted(status, buffer, out count);
        }

        /// <summary>Gives the arm of each inserter whose tile a rectangle overlaps.</summary>
        public void ViewArms(Rect rect, float fraction, Records<VisibleArm> arms) =>
            arms.Fill((world: Handle, area: rect, moment: fraction), (it, buffer) =>
                Native.bw_world_view_arms(it.world, ref it.area, it.moment, buffer));

        /// <summary>As <see cref="TryView"/>, for <see cref="ViewArms"/>.</summary>
        public bool TryViewArms(
            Rect rect, float fraction, IntPtr arms, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleArm>(arms, capacity);
            var status = Native.bw_world_view_arms(Handle, ref rect, fraction, &buffer);
            return Fitted(status, buffer, out count);
        }

        /// <summary>
        /// Gives the items on the paths of links whose centres are in a box. These are the items
        /// between the two ends, which <see cref="View"/> leaves out.
        /// </summary>
        public void ViewLinks(Box3 box, float fraction, Records<VisibleItem3> items) =>
            items.Fill((world: Handle, area: box, moment: fraction), (it, buffer) =>
            {
                var area = it.area;
                return Native.bw_world_view_links(it.world, &area, it.moment, buffer);
            });

        /// <summary>Gives the entrance of each link whose path may pass through a box.</summary>
        public void LinksNear(Box3 box, Records<Tile> entrances) =>
            entrances.Fill((world: Handle, area: box), (it, buffer) =>
            {
                var area = it.area;
                return Native.bw_world_links_near(it.world, &area, buffer);
            });

        /// <summary>Gives each built tile that a rectangle overlaps, in no set order.</summary>
        public void ViewTiles(Rect rect, Records<VisibleTile> visible) =>
            visible.Fill((world: Handle, area: rect), (it, buffer) =>
                Native.bw_world_view_tiles(it.world, ref it.area, buffer));

        /// <summary>
        /// As <see cref="ViewTiles"/>, into native memory like <see cref="TryView"/>.
        /// </summary>
        public bool TryViewTiles(Rect rect, IntPtr visible, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleTile>(visible, capacity);
            var status = Native.bw_world_view_tiles(Handle, ref rect, &buffer);
            return Fitted(status, buffer, out count);
        }

        /// <summary>
        /// Gives those of some tiles that are built on, such as the reshaped ones.
        /// </summary>
        public void ViewEachTile(IReadOnlyList<Tile> tiles, Records<VisibleTile> visible) =>
            AskEach(tiles, visible, (it, buffer) =>
                Native.bw_world_view_each_tile(it.World, it.Tiles, it.Count, buffer));

        /// <summary>Gives each chunk that a rectangle overlaps and that has a part.</summary>
        public void Summarise(Rect rect, Records<ChunkSummary> chunks) =>
            chunks.Fill((world: Handle, area: rect), (it, buffer) =>
                Native.bw_world_summarise(it.world, ref it.area, buffer));

        /// <summary>The least rectangle that has every built tile, if there is any.</summary>
        public Rect? Bounds() =>
            Native.bw_world_bounds(Handle, out var bounds).Found() ? bounds : (Rect?)null;

        /// <summary>The item that is drawn nearest to a point, if any is within a radius.</summary>
        public Picked? Pick(double x, double y, double radius, float fraction)
        {
            var picked = default(Picked);
            Native.SetSize(&picked, sizeof(Picked));
            var status = Native.bw_world_pick(Handle, x, y, radius, fraction, &picked);
            return status.Found() ? picked : (Picked?)null;
        }

        internal static bool Fitted(Status status, RawBuffer buffer, out int count)
        {
            count = checked((int)buffer.Count);
            return status != Status.BufferTooSmall && status.Found();
        }
    }
}
