//! Collects the view records of either sort of world, as seen from above.

use beltwork::{Bounds, Rect, Tile, VisibleItem, VisibleItem3, free};
use bevy_ecs::system::{Local, Res, SystemParam};
use bevy_math::Vec2;
use bevy_render::Extract;
use bytemuck::Zeroable;

use super::grid::corner;
use crate::{BeltWorld, TickFraction};

/// The worlds of the main app, for a system that extracts.
#[derive(SystemParam)]
pub(super) struct Worlds<'w, 's> {
    grid: Extract<'w, 's, Option<Res<'static, BeltWorld>>>,
    free: Extract<'w, 's, Option<Res<'static, BeltWorld<free::World>>>>,
    fraction: Extract<'w, 's, Res<'static, TickFraction>>,
    buffer: Local<'s, Vec<VisibleItem3>>,
}

impl Worlds<'_, '_> {
    /// Replaces the contents of `out` with the items over a rectangle, in the order to draw them.
    /// Positions off the grid are most exact near `origin`.
    pub fn view(&mut self, rect: Rect, origin: Tile, out: &mut Vec<VisibleItem>) {
        let [west, north, east, south] = rect.edges();
        let bounds = Bounds::new([west, north, f64::NEG_INFINITY], [east, south, f64::INFINITY])
            .expect("the edges of a rectangle are numbers")
            .relative_to(corner(origin).extend(0.0).into());
        let fraction = self.fraction.get();

        out.clear();
        if let Some(world) = &*self.grid {
            world.view(rect, fraction, out);
            world.view_links(bounds, fraction, &mut self.buffer);
            append_from_above(&mut self.buffer, origin, out);
        }
        if let Some(world) = &*self.free {
            world.view(bounds, fraction, &mut self.buffer);
            append_from_above(&mut self.buffer, origin, out);
        }
    }
}

/// Appends items whose positions count from `origin`, lowest first, so that higher ones cover them.
fn append_from_above(items: &mut [VisibleItem3], origin: Tile, out: &mut Vec<VisibleItem>) {
    items.sort_by(|a, b| a.position[2].total_cmp(&b.position[2]));
    out.extend(items.iter().map(|item| {
        // The shader adds any offset to the tile, so it need not be from 0 to 1.
        let mut record = VisibleItem::zeroed();
        (record.tile, record.offset) = (origin, [item.position[0], item.position[1]]);
        record.heading = Vec2::from_slice(&item.direction).to_angle();
        record.kind = item.kind;
        record
    }));
}
