//! Poses the arms of the inserters in a rectangle.
//!
//! An arm's timer tells how far along its swing it is, and the timer's clock how far it came in the
//! last tick. So drawing between ticks needs no stored history, except for the tick of its arrival.

use std::f32::consts::{PI, TAU};

use bytemuck::{Pod, Zeroable};

use super::Rect;
use super::place::angle;
use crate::base::geometry::Tile;
use crate::base::ids::Slot;
use crate::base::item::Kind;
use crate::layout::tiles::Grid;
use crate::network::Network;
use crate::parts::part::{PartType, Swing};
use crate::sim::arms::{Arm, ArmPhase};
use crate::sim::shard::Shard;

/// The arm of an inserter in view, laid out to be copied into an instance buffer.
///
/// The arm turns about the centre of `tile`, the shorter way from its pickup to its drop. If the
/// two are opposite, it swings out clockwise. An instant inserter's arm rests at its pickup.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleArm {
    /// The inserter's tile.
    pub tile: Tile,
    /// The way that the arm points, in radians clockwise from east, at least 0 and below 2π.
    pub angle: f32,
    /// How many tiles the hand is from the tile's centre.
    pub reach: f32,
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

impl VisibleArm {
    /// Where it is in its cycle. The record's last byte holds its number.
    pub fn phase(&self) -> ArmPhase {
        ArmPhase::ALL.get(usize::from(self.phase)).copied().unwrap_or_default()
    }

    /// Where the hand is, in tiles east and south of the north-west corner of `tile`.
    pub fn hand(&self) -> [f32; 2] {
        let (sin, cos) = self.angle.sin_cos();
        [0.5 + self.reach * cos, 0.5 + self.reach * sin]
    }
}

pub(crate) fn view_arms(
    grid: &Grid,
    network: &Network,
    rect: Rect,
    fraction: f32,
    out: &mut Vec<VisibleArm>,
) {
    out.clear();
    if rect.is_empty() || network.graph.inserters.is_empty() {
        return;
    }
    let (min, max) = rect.tiles(0);
    grid.visit_tiles(min, max, |tile| out.extend(pose(grid, network, tile, fraction)));
}

fn pose(grid: &Grid, network: &Network, tile: Tile, fraction: f32) -> Option<VisibleArm> {
    let PartType::Inserter(spec) = &grid.spec_at(tile)?.1.part_type else { return None };
    let (shard, slot) = network.inserter(tile)?;
    let (arm, progress) = (shard.arms.get(slot), swing_progress(shard, slot, fraction));

    let [from, to] = [spec.pickup.offset, spec.drop.offset];
    let [near, far] = [from, to].map(|Tile { x, y }| ((x * x + y * y) as f32).sqrt());
    let start =
        if spec.is_in_line { angle(spec.pickup.way) } else { (from.y as f32).atan2(from.x as f32) };
    let (cross, dot) = (from.x * to.y - from.y * to.x, from.x * to.x + from.y * to.y);
    let sweep = if cross == 0 && dot < 0 { PI } else { (cross as f32).atan2(dot as f32) };
    let angle = (start + sweep * progress).rem_euclid(TAU);
    let item = arm.and_then(|arm| arm.hand.first()).unwrap_or_default();
    Some(VisibleArm {
        tile,
        angle: if angle < TAU { angle } else { 0.0 },
        reach: near + (far - near) * progress,
        payload: item.payload(),
        progress,
        kind: item.kind(),
        count: arm.map_or(0, |arm| arm.hand.count()),
        phase: arm.map_or(0, |arm| arm.phase as u8),
    })
}

/// How far an inserter's hand is from its pickup, at 0, to its drop, at 1.
pub(crate) fn swing_progress(shard: &Shard, slot: Slot, fraction: f32) -> f32 {
    let fraction = if fraction.is_nan() { 1.0 } else { fraction.clamp(0.0, 1.0) };
    let moved =
        shard.arms.get(slot).and_then(|arm| Some(last_move(shard, slot, arm, arm.spec.swing?)));
    moved.map_or(0.0, |[before, now]| before + (now - before) * fraction)
}

/// An arm's progress a tick ago, and now.
fn last_move(shard: &Shard, slot: Slot, arm: &Arm, swing: Swing) -> [f32; 2] {
    let timer = shard.inserters[slot].state.limiter;
    let step = timer.clock(&shard.segments.clocks).last_step(shard.tick()) as f64;
    let half = swing.half as f64;
    // How far the arm is from the end that it is at or has just left, now and a tick ago.
    let now =
        if arm.phase.is_swinging() { half - timer.time_left(&shard.segments) as f64 } else { 0.0 };
    let before = match arm.arrived_at == shard.tick() as u32 {
        true => step - f64::from(arm.carry),
        false => now - step,
    };
    let is_from_pickup = matches!(arm.phase, ArmPhase::AtPickup | ArmPhase::SwingingOut);
    [before, now].map(|time| {
        let share = (time / half).clamp(0.0, 1.0) as f32;
        if is_from_pickup { share } else { 1.0 - share }
    })
}
