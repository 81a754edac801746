//! Joins, splits, connector parts and splitters, one lane's at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use beltwork::{Direction, Item};

use super::chain::Rider;
use super::flow::Flow;
use super::loops::Places;
use super::turns::Turns;
use crate::part::Filter;

/// How a connector chooses.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// Each from the most preferred.
    pub prefer_in: Vec<Direction>,
    pub prefer_out: Vec<Direction>,
    /// Outputs, and the items that each takes. A kind that is bound to an output is one of these.
    pub routes: Vec<(Direction, Filter)>,
    pub overflow: Option<Direction>,
    /// Whether only the first of `prefer_in` can be the through line, as at a side-load.
    pub is_side_load: bool,
}

#[derive(Clone, Debug)]
pub struct ConnectorState {
    /// The chain that ends at each linked input.
    pub inputs: BTreeMap<Direction, usize>,
    /// The chain that starts at each output.
    pub outputs: BTreeMap<Direction, usize>,
    /// The tick in which it last let a side item onto a loop.
    pub last_admission: Option<u64>,
    policy: Policy,
    /// No side is both an input and an output, so one order serves for both.
    turns: Turns,
}

/// An offer that has picked its output.
struct Move {
    input: Direction,
    output: Direction,
    entry: i64,
}

impl ConnectorState {
    pub fn new(policy: Policy) -> Self {
        let (inputs, outputs) = Default::default();
        Self { inputs, outputs, last_admission: None, policy, turns: Turns::default() }
    }

    /// Takes another policy, and keeps its turns.
    pub fn adjust(&mut self, policy: Policy) {
        *self = Self {
            last_admission: self.last_admission,
            turns: self.turns.clone(),
            ..Self::new(policy)
        };
    }

    fn preferred_input(&self) -> Option<Direction> {
        let eligible = if self.policy.is_side_load { 1 } else { 4 };
        self.policy.prefer_in.iter().take(eligible).copied().find(|it| self.inputs.contains_key(it))
    }

    /// The chain that is its through line.
    pub fn through_line(&self) -> Option<usize> {
        let only = self.inputs.values().next().filter(|_| self.inputs.len() == 1);
        self.preferred_input().map(|side| &self.inputs[&side]).or(only).copied()
    }

    /// Moves items until none can move.
    pub fn act(&mut self, flows: &mut [Flow], places: &mut Places, tick: u64) {
        while let Some(Move { input, output, entry }) = self.next_move(flows, places) {
            let rider = flows[self.inputs[&input]].take();
            flows[self.outputs[&output]].enter(entry, Rider { came_by: Some(input), ..rider });
            self.turns.serve(input);
            self.turns.serve(output);
            if self.is_side(input) && places.take(self.outputs[&output]) {
                self.last_admission = Some(tick);
            }
        }
    }

    fn next_move(&self, flows: &[Flow], places: &Places) -> Option<Move> {
        let rank = |order: &[Direction], side| order.iter().position(|&it| it == side).unwrap_or(4);
        let moves = self.inputs.iter().filter_map(|(&input, &chain)| {
            let (overshoot, item) = flows[chain].offer()?;
            let headroom =
                |chain: usize| flows[chain].room + self.buffer_for(input, flows[chain].spacing);
            let allowed = self.outputs.iter().filter(|&(&output, &chain)| {
                headroom(chain) > 0
                    && flows[chain].first_speed() > 0
                    && self.filter_allows(item, output)
                    && !(self.is_side(input) && places.is_full(chain))
            });
            let (&output, &chain) = allowed.min_by_key(|&(&output, &chain)| {
                let rank =
                    (Some(output) == self.policy.overflow, rank(&self.policy.prefer_out, output));
                let entry = self
                    .preferred_input()
                    .filter(|_| self.has_buffer())
                    .map(|_| overshoot.min(flows[chain].room));
                (
                    Reverse(overshoot.min(headroom(chain))),
                    rank,
                    Reverse(entry),
                    self.turns.place(output),
                )
            })?;
            Some(Move { input, output, entry: overshoot.min(flows[chain].room) })
        });
        moves.min_by_key(|it| {
            (Reverse(it.entry), rank(&self.policy.prefer_in, it.input), self.turns.place(it.input))
        })
    }

    fn has_buffer(&self) -> bool {
        let overflows = self.policy.overflow.is_some_and(|side| self.outputs.contains_key(&side));
        (self.inputs.len() > 1 || overflows) && self.outputs.len() > 1
    }

    /// How far before an output's start the items of an input may be put.
    fn buffer_for(&self, input: Direction, spacing: i64) -> i64 {
        let may_use_it = self.preferred_input().is_none_or(|preferred| preferred == input);
        if self.has_buffer() && may_use_it { spacing } else { 0 }
    }

    fn filter_allows(&self, item: Item, output: Direction) -> bool {
        let routes = &self.policy.routes;
        let own: Vec<Direction> =
            routes.iter().filter(|it| it.1.passes(item)).map(|it| it.0).collect();
        Some(output) == self.policy.overflow
            || own.contains(&output)
            || (own.is_empty() && routes.iter().all(|it| it.0 != output))
    }

    fn is_side(&self, input: Direction) -> bool {
        self.through_line() != Some(self.inputs[&input])
    }
}
