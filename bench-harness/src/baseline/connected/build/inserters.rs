//! Works out what each inserter reaches, and which inserters compete.

use std::collections::HashMap;

use anyhow::{Result, bail, ensure};
use beltwork::{Direction, Part, Tile, UNITS_PER_TILE};

use super::{Builder, lane_index};
use crate::baseline::connected::active::ones;
use crate::baseline::connected::arms::{Arms, Swing, TICK};
use crate::baseline::connected::inserters::{Inserter, Job};
use crate::baseline::connected::lines::HALF_TILE;
use crate::baseline::connected::machines::MAX_INSERTERS;

/// A machine counts an ingredient in a byte, and each of its inserters may overfill it by a hand.
const MAX_HAND: u32 = 24;

impl Builder<'_> {
    pub(super) fn add_inserter(&mut self, tile: Tile, part: &beltwork::Inserter) -> Result<()> {
        let (facing, rate) = (part.get_facing(), part.get_rate());
        let tick_rate = self.world.config().tick_rate;
        let plain = beltwork::Inserter::new(facing).reach(part.get_reach());
        let plain = match part.get_swing() {
            Some(seconds) => {
                let half = (seconds * f64::from(tick_rate) * f64::from(TICK / 2)).round();
                let is_usual = half < f64::from(1000 * TICK) && part.get_hand() <= MAX_HAND;
                ensure!(is_usual, "an inserter is very slow, or has a very large hand");
                self.swings.push(Swing { half: half as u32, hand: part.get_hand() as u8 });
                plain.swing(seconds).hand(part.get_hand())
            }
            None => {
                let is_usual = (0.001..=f64::from(tick_rate)).contains(&rate);
                ensure!(is_usual, "an inserter is very slow or very fast");
                plain.rate(rate)
            }
        };
        ensure!(*part == plain, "an inserter has a filter, or another setting that it lacks");
        let ((dx, dy), reach) = (facing.offset(), part.get_reach().cast_signed());
        let [from, to] = [-reach, reach].map(|n| Tile::new(tile.x + n * dx, tile.y + n * dy));
        let machine_on = |tile| match self.world.part(tile) {
            Some((corner, Part::Station(_))) => Some(self.indices[&corner]),
            _ => None,
        };
        let machines = [machine_on(from), machine_on(to)];
        let product = |machine: u32| 1 << self.list.machines.machines[machine as usize].product;
        let (job, kinds, lanes) = match machines {
            [Some(from), Some(to)] => (Job::Pass { from, to }, product(from), vec![]),
            [Some(machine), None] => {
                let ([_, lane], start) = self.lanes_on(to, facing)?;
                (Job::Unload { machine, lane, start }, product(machine), vec![lane])
            }
            [None, Some(machine)] => {
                let (lanes, start) = self.lanes_on(from, facing.opposite())?;
                let [near, far] = lanes.map(|lane| self.kinds_on_line[lane as usize]);
                (Job::Load { lanes, start, machine }, near | far, lanes.into())
            }
            [None, None] => bail!("an inserter serves no machine"),
        };

        let (id, limiter) =
            (self.list.inserters.inserters.len() as u32, self.limiter(Some(rate), 0.0));
        for machine in machines.into_iter().flatten() {
            let machine = &mut self.list.machines.machines[machine as usize];
            let count = usize::from(machine.inserter_count);
            ensure!(count < MAX_INSERTERS, "a machine has over {MAX_INSERTERS} inserters");
            machine.inserters[count] = id;
            machine.inserter_count += 1;
        }
        lanes.into_iter().for_each(|lane| self.list.lines.attach_inserter(lane, id));
        self.list.lines.awake.inserters.grow_and_insert(id);
        self.list.inserters.add(Inserter { job, kinds, has_rival: false, limiter });
        Ok(())
    }

    /// Turns the inserters into arms, if they swing.
    pub(super) fn make_arms(&mut self) -> Result<()> {
        if !self.swings.is_empty() {
            let inserters = std::mem::take(&mut self.list.inserters).inserters;
            ensure!(inserters.len() == self.swings.len(), "some inserters swing and some do not");
            let both = inserters.into_iter().zip(self.swings.drain(..));
            self.list.arms = Arms::new(both, self.world.config().tick_rate);
        }
        Ok(())
    }

    /// The near and the far lane of a belt for an inserter that looks one way, and the distance at
    /// which the tile begins.
    fn lanes_on(&self, tile: Tile, looking: Direction) -> Result<([u32; 2], i32)> {
        let is_belt = matches!(self.world.part(tile), Some((_, Part::Belt(_))));
        ensure!(is_belt, "an inserter reaches neither a belt nor a machine");
        let chains = self.world.chains_at(tile);
        let ((left, index), (right, _)) = (chains[0], chains[chains.len() - 1]);
        let mut lanes = [left, right].map(|it| self.lines[&(it.first_tile(), lane_index(&it))]);
        if looking.clockwise() == left.heading() {
            lanes.reverse();
        }
        let lead_in = if left.enters_by().is_some() { 0 } else { HALF_TILE };
        Ok((lanes, lead_in + index as i32 * UNITS_PER_TILE))
    }

    /// Marks the inserters that share a tile of a lane, a machine's products or a machine's space
    /// for a kind.
    pub(super) fn find_rivals(&mut self) -> Result<()> {
        #[derive(PartialEq, Eq, Hash)]
        enum Claim {
            Tile(u32, i32),
            Products(u32),
            Space(u32, u32),
        }
        let inserters = &mut self.list.inserters.inserters;
        let (mut claimants, mut is_taken_from) = (HashMap::new(), HashMap::new());
        for id in 0..inserters.len() {
            let (job, kinds) = (inserters[id].job, inserters[id].kinds);
            let space = |machine| ones(kinds).map(move |kind| Claim::Space(machine, kind));
            let claims: Vec<_> = match job {
                Job::Load { lanes, start, machine } => {
                    space(machine).chain(lanes.map(|lane| Claim::Tile(lane, start))).collect()
                }
                Job::Unload { machine, lane, start } => {
                    vec![Claim::Products(machine), Claim::Tile(lane, start)]
                }
                Job::Pass { from, to } => space(to).chain([Claim::Products(from)]).collect(),
            };
            for claim in claims {
                if let Claim::Tile(lane, _) = claim {
                    let takes = matches!(job, Job::Load { .. });
                    let is_one_way = *is_taken_from.entry(lane).or_insert(takes) == takes;
                    ensure!(is_one_way, "inserters both take from a lane and drop on it");
                }
                if let Some(other) = claimants.insert(claim, id).filter(|&other| other != id) {
                    (inserters[id].has_rival, inserters[other].has_rival) = (true, true);
                }
            }
        }
        Ok(())
    }
}
