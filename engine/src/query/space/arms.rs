//! Poses the arms of a free-form world's inserters.

use std::f64::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};

use super::Bounds;
use crate::base::geometry::vector;
use crate::base::item::Kind;
use crate::layout::free::{Handle, Layout};
use crate::network::Network;
use crate::query::view::swing_progress;
use crate::sim::arms::ArmPhase;

/// The arm of an inserter in a view in 3D, laid out to be copied into an instance buffer.
///
/// The arm turns about the vertical line through its inserter, the shorter way from its pickup to
/// its drop. If the two are opposite, it swings out clockwise as seen from above. An instant
/// inserter's arm rests at its pickup.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleArm3 {
    /// Where the inserter stands, in tiles from the view's [origin](Bounds::relative_to).
    pub base: [f32; 3],
    /// Where its hand is, likewise.
    pub position: [f32; 3],
    /// The way from the base to the hand, as a unit vector.
    pub direction: [f32; 3],
    /// The inserter.
    pub inserter: Handle,
    /// The payload of the first item in the hand.
    pub payload: u64,
    /// How far the hand is from its pickup, at 0, to its drop, at 1.
    pub progress: f32,
    /// The kind of the items in the hand, if it has any.
    pub kind: Kind,
    /// How many items the hand holds.
    pub count: u8,
    phase: u8,
}

impl VisibleArm3 {
    /// Where it is in its cycle. The record's last byte holds its number.
    pub fn phase(&self) -> ArmPhase {
        ArmPhase::ALL.get(usize::from(self.phase)).copied().unwrap_or_default()
    }
}

pub(crate) fn view_arms(
    layout: &Layout,
    network: &Network,
    bounds: Bounds,
    fraction: f32,
    out: &mut Vec<VisibleArm3>,
) {
    out.clear();
    if network.graph.inserters.is_empty() {
        return;
    }
    let is_in = bounds.test();
    layout.part_index.near(bounds.corners(), 0.0, |found, _| {
        out.extend(
            pose(layout, network, found.owner, &bounds, fraction).filter(|it| is_in(it.base)),
        );
    });
}

fn pose(
    layout: &Layout,
    network: &Network,
    inserter: Handle,
    bounds: &Bounds,
    fraction: f32,
) -> Option<VisibleArm3> {
    let placed = layout.part(inserter)?;
    let (shard, slot) = network.inserter(placed.key())?;
    let (base, progress) = (placed.position.tiles(), swing_progress(shard, slot, fraction));
    // Each end as its angle, its reach and its height. One that is not aimed lies at the base.
    let [from, to] = placed.aim().map(|spot| {
        let point = spot.and_then(|it| layout.point_of(it)).unwrap_or(base);
        let [x, y, z] = vector::sub(point, base);
        [y.atan2(x), x.hypot(y), z]
    });
    // The margin makes a half turn clockwise, however its ends were rounded.
    let sweep = (to[0] - from[0] + PI - 1e-3).rem_euclid(TAU) - PI + 1e-3;
    let [angle, reach, height] =
        vector::lerp(from, [from[0] + sweep, to[1], to[2]], progress.into());
    let hand = [reach * angle.cos(), reach * angle.sin(), height];
    let arm = shard.arms.get(slot);
    let item = arm.and_then(|arm| arm.hand.first()).unwrap_or_default();
    Some(VisibleArm3 {
        base: bounds.position(base),
        position: bounds.position(vector::add(base, hand)),
        direction: vector::unit(hand).unwrap_or([1.0, 0.0, 0.0]).map(|it| it as f32),
        inserter,
        payload: item.payload(),
        progress,
        kind: item.kind(),
        count: arm.map_or(0, |arm| arm.hand.count()),
        phase: arm.map_or(0, |arm| arm.phase as u8),
    })
}
