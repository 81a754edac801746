//! The methods of a free-form [`World`] that tell a game what to draw.
//!
//! The work is done in [`query::space`](crate::query::space). These methods only read the world, so
//! several threads may call them at once.

use super::World;
use crate::layout::free::Handle;
use crate::query::space::{self, Bounds, Picked, VisibleArm3, VisibleItem3};

impl World {
    /// Replaces the contents of `out` with the items whose centres are in a box, in no set order. A
    /// stack is one record. The cost follows the belts and items there, and not the world's size.
    ///
    /// They are drawn a `fraction` of the way from where they were a tick ago, at 0, to where they
    /// are, at 1, as [on a grid](crate::World::view).
    pub fn view(&self, bounds: Bounds, fraction: f32, out: &mut Vec<VisibleItem3>) {
        space::view_belts(
            &self.layout,
            (&self.sim.network, &self.sim.kernels),
            bounds,
            fraction,
            out,
        );
    }

    /// Replaces the contents of `out` with the arms of the inserters that stand in a box, in no set
    /// order. To get the arms that reach in from outside too, widen the box by the game's longest
    /// reach.
    pub fn view_arms(&self, bounds: Bounds, fraction: f32, out: &mut Vec<VisibleArm3>) {
        space::view_arms(&self.layout, &self.sim.network, bounds, fraction, out);
    }

    /// Replaces the contents of `out` with the handles of the parts that stand in a box and the
    /// belts that pass through it, in order. It may also list some that are up to 16 tiles outside.
    pub fn near(&self, bounds: Bounds, out: &mut Vec<Handle>) {
        out.clear();
        for index in [&self.layout.belt_index, &self.layout.part_index] {
            index.near(bounds.corners(), 0.0, |stretch, _| out.push(stretch.owner));
        }
        out.sort_unstable();
        out.dedup();
    }

    /// The least box that has every part and belt, to point a camera at, or `None` if there are
    /// none. This visits them all.
    pub fn bounds(&self) -> Option<Bounds> {
        let points = self.layout.handles().flat_map(|handle| {
            let knots = self.layout.belt(handle).into_iter().flat_map(|it| it.course.knots());
            knots.map(|it| it.point).chain(self.layout.part(handle).map(|it| it.position))
        });
        let corners = points.map(|it| [it.tiles(); 2]).reduce(|[min, max], [point, _]| {
            [[0, 1, 2].map(|it| min[it].min(point[it])), [0, 1, 2].map(|it| max[it].max(point[it]))]
        });
        corners.and_then(|[min, max]| Bounds::new(min, max).ok())
    }

    /// The first place on a belt that the ray from one point to another passes within `radius`
    /// tiles of, and the item that [`World::view`] draws there. To pick near a point, give it as
    /// both.
    pub fn pick(&self, from: [f64; 3], to: [f64; 3], radius: f64, fraction: f32) -> Option<Picked> {
        space::pick(
            &self.layout,
            (&self.sim.network, &self.sim.kernels),
            [from, to],
            radius,
            fraction,
        )
    }
}
