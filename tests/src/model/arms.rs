//! The arms of swinging inserters, and the narrow gaps that they widen.

use std::collections::BTreeMap;

use beltwork::{Config, Item, Lane, Tile};

use super::Model;
use super::chain::End;
use super::contacts::Allowances;
use super::inserters::{Hitch, Move, Spot};
use super::machine::Visitors;
use super::numbers::FULL_POWER;
use crate::machines::Way;
use crate::part::Arm;

/// Where an arm is in its cycle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// At its pickup.
    #[default]
    Filling,
    /// On its way to its drop.
    Out,
    /// At its drop.
    Emptying,
    /// On its way to its pickup.
    Back,
}

/// An inserter's arm. Times are in millionths of a tick.
#[derive(Clone, Debug, Default)]
pub struct ArmState {
    /// Where it is.
    pub phase: Phase,
    /// What it holds, the first to come first.
    pub hand: Vec<Item>,
    /// What is left of its swing. Below zero, it is what the next one is spared.
    pub swing_left: i64,
    /// How much longer a part-filled hand stays at a belt.
    linger_left: i64,
    /// For how many ticks in a row it has seen a narrow gap, counted round.
    squeezed: i64,
    /// How far short of its drop point it holds items back in the next tick.
    pub barrier: Option<i64>,
}

/// Half of an arm's swing, in millionths of a tick.
pub fn half_swing(arm: Arm, config: &Config) -> i64 {
    (arm.swing * f64::from(config.tick_rate) * 500_000.0).round() as i64
}

impl ArmState {
    /// Keeps the share that is done of a swing that took `from` and now takes `to`.
    pub(super) fn rescale(&mut self, [from, to]: [i64; 2]) {
        if self.swing_left > 0 {
            self.swing_left =
                ((i128::from(self.swing_left) * i128::from(to) - 1) / i128::from(from) + 1) as i64;
        }
    }

    pub(super) fn pass_time(&mut self, level: i64) {
        self.swing_left -= if self.swing_left > 0 { level } else { 0 };
        self.linger_left -= level;
    }
}

impl Model {
    pub(super) fn arm_mut(&mut self, tile: Tile) -> &mut ArmState {
        &mut self.inserters.get_mut(&tile).expect("it is an inserter").arm
    }

    /// Ends a swing whose time is up.
    pub(super) fn arrive(&mut self, tile: Tile) {
        let arm = self.arm_mut(tile);
        match arm.phase {
            Phase::Out if arm.swing_left <= 0 => arm.phase = Phase::Emptying,
            Phase::Back if arm.swing_left <= 0 => arm.phase = Phase::Filling,
            _ => {}
        }
    }

    /// Starts a swing, if an arm that can move nothing has no reason to stay.
    pub(super) fn leave_if_done(&mut self, tile: Tile) {
        let inserter = self.inserter(tile);
        let Some(arm) = inserter.arm.filter(|_| self.layout.level_at(tile) > 0) else { return };
        let (pickup, held) =
            (self.terminal(inserter.pickup(tile)), self.inserters[&tile].arm.hand.first());
        let offered = pickup.map(|giver| self.kinds_in(giver)).unwrap_or_default();
        let has_more = held.is_some_and(|item| offered.contains(&item.kind()));
        let is_blocked = !has_more && offered.iter().any(|&kind| inserter.kinds.has(kind));
        let may_linger = pickup.is_none_or(|giver| has_more && self.sources.contains_key(&giver));
        let half = half_swing(arm, &self.layout.config);
        let state = self.arm_mut(tile);
        let expects_more = (arm.full_hand && !is_blocked) || (may_linger && state.linger_left > 0);
        state.phase = match (state.phase, state.hand.len()) {
            (Phase::Filling, count @ 1..) if count == arm.hand || !expects_more => Phase::Out,
            (Phase::Emptying, 0) => Phase::Back,
            _ => return,
        };
        state.swing_left += half;
    }

    pub(super) fn fill_hand(&mut self, tile: Tile, item: Item, count: usize) {
        let ticks = (i64::from(self.layout.config.tick_rate) * 15 + 99) / 100;
        let state = self.arm_mut(tile);
        state.hand.extend(std::iter::repeat_n(item, count));
        state.linger_left = ticks * FULL_POWER;
    }

    pub(super) fn next_move_of_arm(
        &self,
        tile: Tile,
        arm: Arm,
        allowances: &Allowances,
    ) -> Result<Move, Hitch> {
        let (inserter, state) = (self.inserter(tile), &self.inserters[&tile]);
        let (hand, has_moved) = (&state.arm.hand, state.last_move == Some(self.tick));
        let taker = self.terminal(inserter.drop(tile));
        let station = taker.and_then(|at| self.machines.get(&(at, Lane::Left)));
        match (state.arm.phase, hand.first()) {
            (Phase::Filling, first) if hand.len() < arm.hand => {
                let is_taken = |item| match taker {
                    Some(at) => {
                        self.sinks.contains_key(&at)
                            || station.is_some_and(|it| it.can_take(item, Way::default()))
                    }
                    None => self.drop_belt(tile).is_some(),
                };
                let fits = |item: Item| first.is_none_or(|first| first.kind() == item.kind());
                let found = self.pick(tile, allowances, |item| fits(item) && is_taken(item))?;
                match found.from {
                    Spot::Belt(..) if has_moved => Err(Hitch::Rests),
                    _ => Ok(Move { count: found.count.min(arm.hand - hand.len()), ..found }),
                }
            }
            (Phase::Emptying, Some(&item)) => {
                let (to, count) = match taker {
                    Some(at) => {
                        let takes_all = self.layout.level_at(at) > 0
                            && station.is_some_and(|it| it.can_take_from_hand(item));
                        let is_taken = takes_all || self.would_take(at, item, Way::default());
                        (is_taken.then_some(Spot::Part(at)).ok_or(Hitch::NoItem)?, 1)
                    }
                    None if has_moved => return Err(Hitch::Rests),
                    None => (
                        self.gap(tile)?,
                        hand.iter().take(arm.stack).take_while(|&&it| it == item).count(),
                    ),
                };
                Ok(Move { item, count, from: Spot::Hand, to, place: 0 })
            }
            _ => Err(Hitch::Rests),
        }
    }

    /// Has an arm that finds no room on its belt hold an item back, if a narrow gap is passing.
    pub(super) fn squeeze(&mut self, tile: Tile, lacks_room: bool) {
        let is_waiting = lacks_room && self.inserter(tile).arm.is_some();
        let found = is_waiting.then(|| self.narrow_gap(tile)).flatten();
        let state = self.arm_mut(tile);
        let Some((barrier, patience)) = found else { return state.squeezed = 0 };
        state.barrier = (state.squeezed < patience).then_some(barrier);
        state.squeezed = (state.squeezed + 1) % (2 * patience);
    }

    /// The barrier for a narrow gap at an inserter's drop, and the most ticks to keep it up.
    fn narrow_gap(&self, tile: Tile) -> Option<(i64, i64)> {
        let (index, piece) = self.drop_belt(tile).filter(|it| it.1.speed > 0)?;
        let (chain, spacing, speed) = (&self.chains[index], self.spacing(), piece.speed);
        let point = piece.aim(spacing);
        let short = piece.begins.max(point - spacing - speed);
        let distances = || chain.laps().map(|it| it.1);
        let behind = distances()
            .find(|&at| at <= point - spacing - speed)
            .filter(|&at| at > short - spacing)?;
        let ahead = distances().filter(|&at| at > behind).last()?;
        let is_narrow = spacing < ahead - behind && ahead - behind < 2 * spacing;
        let is_full_ring =
            chain.end == End::Ring && chain.items.len() as i64 >= chain.length() / spacing;
        let barrier = behind.max(ahead + speed - 2 * spacing);
        (is_narrow && !is_full_ring).then_some((point - barrier, (spacing + speed - 1) / speed))
    }

    /// This tick's barriers, each as the index of a chain and a distance.
    pub(super) fn take_barriers(&mut self) -> Vec<(usize, i64)> {
        let set = self
            .inserters
            .iter_mut()
            .filter_map(|(&tile, it)| Some((tile, it.arm.barrier.take()?)));
        let placed = Vec::from_iter(set).into_iter().filter_map(|(tile, short)| {
            self.drop_belt(tile).map(|(chain, piece)| (chain, piece.aim(self.spacing()) - short))
        });
        placed.collect()
    }

    /// The swinging inserters at each part that has any.
    pub(super) fn visitors(&self) -> BTreeMap<Tile, Visitors> {
        let mut visitors = BTreeMap::<Tile, Visitors>::new();
        for &tile in self.inserters.keys() {
            let inserter = self.inserter(tile);
            let part_at = |end| self.terminal(end).filter(|_| inserter.arm.is_some());
            if let Some(giver) = part_at(inserter.pickup(tile)) {
                visitors.entry(giver).or_default().take = true;
            }
            if let Some(taker) = part_at(inserter.drop(tile)) {
                visitors.entry(taker).or_default().drop = true;
            }
        }
        visitors
    }
}
