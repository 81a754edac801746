//! Sampling what a steady factory's machines and inserters do, and metering its lanes.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{ArmPhase, Command, Kind, Lane, MachineStatus, Tile, VisibleArm, World};

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Arm, LANES, Piece, TICK_RATE};

const SAMPLES: u32 = 240;

/// The ticks between samples are drawn from 1 up to this, as any fixed stride would keep step with
/// some machine.
const LONGEST_STRIDE: u64 = 59;

/// About how long the watch lasts.
pub(super) const TICKS: u64 = SAMPLES as u64 * (1 + LONGEST_STRIDE) / 2;

/// An inserter is at its limit if it swings this nearly as often as it could, with hands this full.
const AT_LIMIT: f64 = 0.8;

/// Why a machine waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wait {
    For(Kind),
    OutputFull,
}

/// In how many samples an inserter was seen to do each thing.
#[derive(Clone, Copy, Debug, Default)]
struct Swings {
    out: u32,
    back: u32,
    /// The items in its hand, summed over the samples in which it swung out.
    carried: u32,
}

#[derive(Debug)]
pub(super) struct Watch {
    samples: u32,
    first_tick: u64,
    strides: fastrand::Rng,
    /// By building, in how many samples it waited for each reason.
    waits: Vec<BTreeMap<Wait, u32>>,
    swings: BTreeMap<Tile, Swings>,
    /// The items a second that leave each metered tile by its left and right lanes.
    flows: BTreeMap<Tile, [f64; 2]>,
    arms: Vec<VisibleArm>,
}

impl Watch {
    pub fn new(world: &mut World, layout: &Layout) -> Self {
        // With no machines there is nothing to explain.
        let samples = if layout.has_machines() { 0 } else { SAMPLES };
        let belts = if samples == 0 { changes_of_flow(layout) } else { Vec::new() };
        let flows: BTreeMap<_, _> = belts.into_iter().map(|tile| (tile, [0.0; 2])).collect();
        let meters: Vec<_> = flows.keys().map(|&tile| Command::Meter(tile, true)).collect();
        world.apply(&meters).expect("the tiles are in the world");
        Self {
            samples,
            first_tick: world.tick(),
            strides: fastrand::Rng::with_seed(1),
            waits: vec![BTreeMap::new(); layout.buildings.len()],
            swings: layout.arms().map(|(tile, _)| (tile, Swings::default())).collect(),
            flows,
            arms: Vec::new(),
        }
    }

    /// Takes one more sample. Returns whether there are more to take.
    pub fn advance(&mut self, world: &mut World, layout: &Layout) -> bool {
        if self.samples == SAMPLES {
            return false;
        }
        world.step_by(self.strides.u64(1..=LONGEST_STRIDE));
        self.samples += 1;
        for (building, waits) in
            layout.buildings.iter().zip(&mut self.waits).filter(|it| it.0.machine().is_some())
        {
            let wait = match world.activity(building.body.first).map(|it| it.status) {
                Some(MachineStatus::ShortOf(kind)) => Wait::For(kind),
                Some(MachineStatus::OutputFull) => Wait::OutputFull,
                _ => continue,
            };
            *waits.entry(wait).or_default() += 1;
        }
        world.bounds().into_iter().for_each(|all| world.view_arms(all, 1.0, &mut self.arms));
        for arm in &self.arms {
            let swings = self.swings.entry(arm.tile).or_default();
            swings.back += u32::from(arm.phase() == ArmPhase::SwingingBack);
            if arm.phase() == ArmPhase::SwingingOut {
                (swings.out, swings.carried) =
                    (swings.out + 1, swings.carried + u32::from(arm.count));
            }
        }
        if self.samples == SAMPLES {
            let seconds = (world.tick() - self.first_tick) as f64 / TICK_RATE;
            for (&tile, flows) in &mut self.flows {
                *flows = LANES.map(|lane| world.meter_on(tile, lane).unwrap_or(0) as f64 / seconds);
            }
        }
        self.samples < SAMPLES
    }

    pub fn ticks_left(&self) -> u64 {
        TICKS * u64::from(SAMPLES - self.samples) / u64::from(SAMPLES)
    }

    /// The share of the time that a machine works.
    pub fn busy(&self, building: usize) -> f64 {
        1.0 - f64::from(self.waits[building].values().sum::<u32>()) / f64::from(SAMPLES)
    }

    /// Why a machine most often waits.
    pub fn wait(&self, building: usize) -> Option<Wait> {
        self.waits[building].iter().max_by_key(|it| it.1).map(|it| *it.0)
    }

    /// In items a second. `None` if the tile has no meter.
    pub fn flow(&self, tile: Tile, lane: Lane) -> Option<f64> {
        Some(self.flows.get(&tile)?[usize::from(lane == Lane::Right)])
    }

    /// Whether an inserter moves about all that it could if it never had to wait.
    pub fn is_at_limit(&self, tile: Tile, arm: &Arm, layout: &Layout) -> bool {
        let Swings { out, back, carried } = self.swings[&tile];
        // At a belt, each item or stack but the first takes as long as one needs to pass.
        let at_belt = |end: Tile, stack: u32| {
            let lane_rate = layout.conveyor(end).map_or(f64::INFINITY, |it| it.1.rate() / 2.0);
            f64::from(arm.hand / stack - 1) * TICK_RATE / lane_rate
        };
        let swing = f64::from(arm.ticks);
        let most_swinging = swing / (swing + at_belt(arm.from, 1) + at_belt(arm.to, arm.stack));
        f64::from(out + back) >= AT_LIMIT * most_swinging * f64::from(SAMPLES)
            && f64::from(carried) >= AT_LIMIT * f64::from(out * arm.hand)
    }
}

/// The plain belts and exits at which a lane's flow or its capacity may differ from that of the
/// tile behind. Only these get a meter, since each meter cuts a segment and so slows the tick.
fn changes_of_flow(layout: &Layout) -> Vec<Tile> {
    let handled: BTreeSet<_> = layout.arms().flat_map(|(_, arm)| [arm.from, arm.to]).collect();
    let tier = |tile| match layout.get(tile)? {
        Piece::Belt { tier, .. } | Piece::Tunnel { is_exit: true, tier, .. } => Some(*tier),
        _ => None,
    };
    let carries_on = |tile| match (layout.get(tile), &layout.feeders(tile)[..]) {
        (Some(Piece::Belt { .. }), &[behind]) => {
            tier(behind) == tier(tile) && capacity(layout, behind) == capacity(layout, tile)
        }
        _ => false,
    };
    let plain = layout.pieces.keys().copied().filter(|&tile| tier(tile).is_some());
    plain.filter(|&tile| handled.contains(&tile) || !carries_on(tile)).collect()
}

/// The most items or stacks a second that can leave a tile by one lane. A slower belt or
/// underground ahead lowers that, and one that an inserter takes from would never itself be seen to
/// be full.
pub(super) fn capacity(layout: &Layout, tile: Tile) -> Option<f64> {
    let is_plain = |&it: &Tile| !matches!(layout.get(it), Some(Piece::Splitter { .. }));
    let ahead = layout.next(tile).filter(is_plain).and_then(|it| layout.conveyor(it));
    let own = layout.conveyor(tile)?.1.rate();
    Some(ahead.map_or(own, |it| own.min(it.1.rate())) / 2.0)
}
