//! Joins, splits and all between.

mod route;

use std::sync::Arc;

use super::turns::Turns;
use super::{Lender, Sockets};
use crate::digest::Digest;
use crate::geometry::{Direction, Sides};
use crate::ids::{LoopId, RunAddress};
use crate::item::Kind;
use crate::runs::{Floor, Runs};
use crate::spec::{Filter, Policy};
use crate::wire::{Read, Reader, Wire};

#[derive(Clone, Debug)]
pub(crate) struct Connector {
    pub(super) sockets: Sockets,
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
    /// Its turns never change.
    is_ranked: bool,
}

/// A connector's place on a loop, which comes in by the through line.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LoopSeat {
    pub id: LoopId,
    pub output: Direction,
}

impl Connector {
    pub fn new(inputs: Sides, outputs: Sides, policy: Policy) -> Self {
        Self {
            sockets: Sockets::default(),
            inputs,
            outputs,
            prefer_in: Sides::of(policy.prefer_in) & inputs,
            prefer_out: Sides::of(policy.prefer_out),
            filter: policy.filter,
            turns: Turns::FIRST,
            loop_output: None,
            loop_id: LoopId::default(),
            admitted_at: 0,
            is_ranked: false,
        }
    }

    /// A side-load. The first of its sides is the through line, and the last is its output.
    pub fn ranked(inputs: Sides, order: [Direction; 4]) -> Self {
        let policy = Policy { prefer_in: Some(order[0]), prefer_out: None, filter: None };
        let plain = Self::new(inputs, Sides::only(order[3]), policy);
        Self { turns: Turns::of(order), is_ranked: true, ..plain }
    }

    pub fn inputs(&self) -> Sides {
        self.inputs
    }

    pub fn outputs(&self) -> Sides {
        self.outputs
    }

    pub fn prefer_in(&self) -> Sides {
        self.prefer_in
    }

    pub fn floor(&self) -> Floor {
        Floor::behind(self.inputs.has_several(), self.outputs.has_several())
    }

    pub fn run_at(&self, side: Direction) -> RunAddress {
        self.sockets[side]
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
        self.through_side().first().map(|side| self.sockets[side])
    }

    /// The last runs of the chains that give way.
    pub fn side_lines(&self) -> impl Iterator<Item = RunAddress> + use<> {
        let sockets = self.sockets;
        (self.inputs - self.through_side()).iter().map(move |side| sockets[side])
    }

    #[inline]
    pub fn seat(&self) -> Option<LoopSeat> {
        self.loop_output.map(|output| LoopSeat { id: self.loop_id, output })
    }

    pub fn set_seat(&mut self, seat: Option<LoopSeat>) {
        self.loop_output = seat.map(|seat| seat.output);
        self.loop_id = seat.map(|seat| seat.id).unwrap_or_default();
    }

    pub(super) fn has_side_offer(&self, lender: &mut impl Lender) -> bool {
        self.side_lines().any(|run| lender.runs(run.shard).offer(run.slot) > 0)
    }

    /// The outputs that an item from an input may take. Only a filter asks for its kind.
    #[inline(always)]
    pub fn allowed(&self, from: Direction, kind: impl FnOnce() -> Kind, allowance: i64) -> Sides {
        let allowed = match &self.filter {
            Some(filter) => filter.outputs_for(kind()) & self.outputs,
            None => self.outputs,
        };
        match self.loop_output {
            Some(output) if allowance <= 0 && !self.through_side().contains(from) => {
                allowed - Sides::only(output)
            }
            _ => allowed,
        }
    }

    /// Asks for the runs that a call will read.
    #[inline(always)]
    pub fn prefetch(&self, runs: &Runs) {
        Direction::ALL.iter().for_each(|&side| runs.prefetch(self.sockets[side].slot));
    }

    /// Asks for the items on offer, once those runs have come.
    #[inline(always)]
    pub fn prefetch_offers(&self, runs: &Runs) {
        self.inputs.iter().for_each(|side| runs.prefetch_exit(self.sockets[side].slot));
    }

    pub(super) fn digest(&self) -> Digest {
        Digest::default().and(self.turns.bits()).and(self.admitted_at)
    }

    pub(super) fn save(&self, bytes: &mut Vec<u8>) {
        (self.turns, self.admitted_at).put(bytes);
    }

    pub(super) fn load(&mut self, reader: &mut Reader) -> Read<()> {
        reader.get().map(|state| (self.turns, self.admitted_at) = state)
    }
}
