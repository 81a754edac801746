using System;
using Beltwork.Interop;

namespace Beltwork
{
    public sealed unsafe partial class Freeform
    {
        /// <summary>
        /// Gives the items whose centres are in a box, in no set order. They are drawn a fraction
        /// of the way from where they were a tick ago, at 0, to where they are, at 1.
        /// </summary>
        public void View(Box3 box, float fraction, Records<VisibleItem3> items) =>
            items.Fill((world: Handle, area: box, moment: fraction), (it, buffer) =>
            {
                var area = it.area;
                return Native.bw_freeform_view(it.world, &area, it.moment, buffer);
            });

        /// <summary>
        /// As <see cref="View"/>, into native memory like <see cref="World.TryView"/>.
        /// </summary>
        public bool TryView(Box3 box, float fraction, IntPtr items, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleItem3>(items, capacity);
            var status = Native.bw_freeform_view(Handle, &box, fraction, &buffer);
            return World.Fitted(status, buffer, out count);
        }

        /// <summary>Gives the arm of each inserter that stands in a box.</summary>
        public void ViewArms(Box3 box, float fraction, Records<VisibleArm3> arms) =>
            arms.Fill((world: Handle, area: box, moment: fraction), (it, buffer) =>
            {
                var area = it.area;
                return Native.bw_freeform_view_arms(it.world, &area, it.moment, buffer);
            });

        /// <summary>
        /// As <see cref="ViewArms"/>, into native memory like <see cref="World.TryView"/>.
        /// </summary>
        public bool TryViewArms(Box3 box, float fraction, IntPtr arms, int capacity, out int count)
        {
            var buffer = RawBuffer.Over<VisibleArm3>(arms, capacity);
            var status = Native.bw_freeform_view_arms(Handle, &box, fraction, &buffer);
            return World.Fitted(status, buffer, out count);
        }

        /// <summary>
        /// Gives the parts and belts in a box, and perhaps some up to 16 tiles outside.
        /// </summary>
        public void Near(Box3 box, Records<uint> handles) =>
            handles.Fill((world: Handle, area: box), (it, buffer) =>
            {
                var area = it.area;
                return Native.bw_freeform_near(it.world, &area, buffer);
            });

        /// <summary>The least box that has every part and belt, if there is any.</summary>
        public Box3? Bounds()
        {
            var bounds = default(Box3);
            return Native.bw_freeform_bounds(Handle, &bounds).Found() ? bounds : (Box3?)null;
        }

        /// <summary>
        /// The first place on a belt that a ray passes within a radius of. To pick near a point,
        /// give it as both ends.
        /// </summary>
        public FreeformPicked? Pick(Point3 start, Point3 end, double radius, float fraction)
        {
            var picked = default(FreeformPicked);
            Native.SetSize(&picked, sizeof(FreeformPicked));
            var status = Native.bw_freeform_pick(Handle, &start, &end, radius, fraction, &picked);
            return status.Found() ? picked : (FreeformPicked?)null;
        }
    }
}
