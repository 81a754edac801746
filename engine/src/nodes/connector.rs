//! Joins, splits and all between.

use std::sync::Arc;

use super::turns::Turns;
use super::{Ledger, Lender, Ports};
use crate::digest::Digest;
use crate::geometry::{Direction, Sides};
use crate::ids::{LoopId, RunAddress};
use crate::runs::Floor;
use crate::spec::{Filter, Policy};

#[derive(Clone, Debug)]
pub(crate) struct Connector {
    pub(super) ports: Ports,
    /// The last tick in which it let a side item into a loop, or 0.
    admitted_at: u64,
    filter: Option<Arc<Filter>>,
    loop_id: LoopId,
    inputs: Sides,
    outputs: Sides,
    prefer_in: Sides,
    prefer_out: Sides,
    turns: Turns,
    /// The output by which a loop leaves, if one passes here.
    loop_output: Option<Direction>,
    floor: Floor,
}

/// A connector's place on a loop, which comes in by the through line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopSeat {
    pub id: LoopId,
    pub output: Direction,
}

/// An item's way across a connector.
#[derive(Clone, Copy)]
struct Move {
    from: Direction,
    to: Direction,
    distance: i32,
}

/// The sides that tie for the greatest distance.
struct Leaders {
    sides: Sides,
    distance: i32,
}

impl Leaders {
    const NONE: Self = Self { sides: Sides::NONE, distance: i32::MIN };

    #[inline]
    fn enter(&mut self, side: Direction, distance: i32) {
        if distance > self.distance {
            *self = Self { sides: Sides::NONE, distance };
        }
        self.sides.set(side, distance == self.distance);
    }
}

impl Connector {
    pub fn new(inputs: Sides, policy: Policy) -> Self {
        // Without the deeper floor, connectors in series lock in phase and lose flow.
        let buffered = inputs.has_several() && policy.outputs.has_several();
        Self {
            ports: Ports::default(),
            inputs,
            outputs: policy.outputs,
            prefer_in: Sides::from(policy.prefer_in) & inputs,
            prefer_out: policy.prefer_out.into(),
            filter: policy.filter,
            floor: if buffered { Floor::MinusOneSpacing } else { Floor::Zero },
            turns: Turns::FIRST,
            loop_output: None,
            loop_id: LoopId::default(),
            admitted_at: 0,
        }
    }

    pub fn inputs(&self) -> Sides {
        self.inputs
    }

    pub fn outputs(&self) -> Sides {
        self.outputs
    }

    pub fn admitted_at(&self) -> u64 {
        self.admitted_at
    }

    /// The input that has the right of way: the preferred one, or the only one.
    fn through_side(&self) -> Sides {
        if self.inputs.has_several() { self.prefer_in } else { self.inputs }
    }

    /// The last run of the chain that has the right of way.
    pub fn through_line(&self) -> Option<RunAddress> {
        self.through_side().first().map(|side| self.ports[side])
    }

    /// The last runs of the chains that give way.
    pub fn side_lines(&self) -> impl Iterator<Item = RunAddress> + use<> {
        let ports = self.ports;
        (self.inputs - self.through_side()).iter().map(move |side| ports[side])
    }

    #[inline]
    pub fn seat(&self) -> Option<LoopSeat> {
        self.loop_output.map(|output| LoopSeat { id: self.loop_id, output })
    }

    pub(super) fn set_seat(&mut self, seat: Option<LoopSeat>) {
        self.loop_output = seat.map(|seat| seat.output);
        self.loop_id = seat.map(|seat| seat.id).unwrap_or_default();
    }

    pub(super) fn has_side_offer(&self, lender: &mut impl Lender) -> bool {
        self.side_lines().any(|run| lender.runs(run.shard).offer(run.slot).is_some())
    }

    /// Moves all that can move, and sets timers for what cannot. Side items that enter a loop are
    /// taken off the `allowance`. Returns how many items left the loop.
    pub(super) fn route(
        &mut self,
        lender: &mut impl Lender,
        tick: u64,
        allowance: &mut i64,
        ledger: &mut Ledger,
    ) -> i64 {
        let (mut rooms, mut open) = ([0; 4], Sides::NONE);
        for side in self.outputs.iter() {
            let RunAddress { shard, slot } = self.ports[side];
            let runs = lender.runs(shard);
            rooms[side.index()] = runs.room(slot);
            open.set(side, rooms[side.index()] > runs.floor(self.floor));
        }

        let mut released = 0;
        let wanted = loop {
            let Move { from, to, distance } = match self.choose(lender, &rooms, open, *allowance) {
                Ok(chosen) => chosen,
                Err(wanted) => break wanted,
            };
            let (input, output) = (self.ports[from], self.ports[to]);
            let item = lender.runs(input.shard).take(input.slot);
            let runs = lender.runs(output.shard);
            runs.give(output.slot, distance, item);
            rooms[to.index()] = distance - runs.spacing();
            open.set(to, rooms[to.index()] > runs.floor(self.floor));
            self.turns.serve(from);
            self.turns.serve(to);
            ledger.hand_overs += 1;

            if let Some(loop_output) = self.loop_output {
                match (self.through_side().contains(from), to == loop_output) {
                    (true, false) => released += 1,
                    (false, true) => (*allowance, self.admitted_at) = (*allowance - 1, tick),
                    _ => {}
                }
            }
        };

        for side in wanted.iter() {
            let RunAddress { shard, slot } = self.ports[side];
            lender.runs(shard).await_room(slot, rooms[side.index()], self.floor);
        }
        released
    }

    /// The next move, or if there is none, the outputs that items are waiting for.
    #[inline]
    fn choose(
        &self,
        lender: &mut impl Lender,
        rooms: &[i32; 4],
        open: Sides,
        allowance: i64,
    ) -> Result<Move, Sides> {
        let mut wanted = Sides::NONE;
        let mut targets = [Direction::North; 4];
        let mut furthest = Leaders::NONE;
        for from in self.inputs.iter() {
            let RunAddress { shard, slot } = self.ports[from];
            let runs = lender.runs(shard);
            let Some(overshoot) = runs.offer(slot) else { continue };
            let floor = runs.floor(self.floor);
            let mut allowed = match &self.filter {
                Some(filter) => filter.outputs_for(runs.offered_kind(slot)),
                None => self.outputs,
            };
            if self.loop_output.is_some() && allowance <= 0 && !self.through_side().contains(from) {
                allowed = allowed - self.loop_output.into();
            }
            wanted = wanted | allowed;
            let mut roomiest = Leaders::NONE;
            for to in (allowed & open).iter() {
                roomiest.enter(to, overshoot.min(rooms[to.index()] - floor));
            }
            let Some(to) = self.turns.pick(roomiest.sides, self.prefer_out) else { continue };
            targets[from.index()] = to;
            furthest.enter(from, overshoot.min(rooms[to.index()]));
        }
        let from = self.turns.pick(furthest.sides, self.prefer_in).ok_or(wanted)?;
        Ok(Move { from, to: targets[from.index()], distance: furthest.distance })
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::default().and(self.turns.bits()).and(self.admitted_at)
    }
}
