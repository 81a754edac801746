//! The routing settings of a connector: its preferred input, preferred output and filter.
//!
//! Joins, splits, splitters and the `Connector` part all run as the same connector node. The
//! settings of each become a [`Policy`] for that node.

use std::sync::Arc;

use super::values::{Half, Join};
use crate::base::digest::Digest;
use crate::base::geometry::{Direction, Sides};
use crate::base::item::Kind;
use crate::base::memory::HeapSize;

/// The settings by which a connector picks an input and an output.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Policy {
    pub prefer_in: Option<Direction>,
    pub prefer_out: Option<Direction>,
    pub filter: Option<Arc<Filter>>,
}

/// Kinds that are bound to outputs.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Filter {
    /// Sorted by kind.
    bound: Box<[(Kind, Direction)]>,
    /// The sides for all other kinds.
    others: Sides,
}

impl Policy {
    /// The policy of a belt that is a join or a split.
    pub fn of_belt(join: Join, outputs: Sides) -> Self {
        let only = outputs.first().filter(|_| join == Join::SideLoad && !outputs.has_several());
        Self { prefer_in: only.map(Direction::opposite), prefer_out: None, filter: None }
    }

    pub(super) fn digest(&self) -> Digest {
        let preferences = Digest::default()
            .and(Sides::of(self.prefer_in).bits())
            .and(Sides::of(self.prefer_out).bits());
        let bound = self.filter.iter().flat_map(|filter| &filter.bound);
        bound.fold(preferences, |digest, &(kind, side)| digest.and(kind.0).and(side as u8))
    }
}

impl HeapSize for Policy {
    fn heap_size(&self) -> usize {
        self.filter.as_ref().map_or(0, |filter| filter.heap_size() + size_of_val(&*filter.bound))
    }
}

impl Filter {
    pub(super) fn new(bound: Box<[(Kind, Direction)]>) -> Option<Arc<Self>> {
        let others = Sides::ALL - bound.iter().map(|&(_, side)| side).collect();
        (!bound.is_empty()).then(|| Arc::new(Self { bound, others }))
    }

    /// The sides that a kind may leave by.
    pub fn outputs_for(&self, kind: Kind) -> Sides {
        match self.bound.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => Sides::only(self.bound[index].1),
            Err(_) => self.others,
        }
    }
}

/// A splitter runs as a connector with fixed sides, whichever way it faces. North and west stand
/// for its left and right inputs, and east and south for its left and right outputs. The left
/// halves thus come first in a new connector's round-robin order.
impl Half {
    pub(crate) fn input(self) -> Direction {
        if self == Self::Left { Direction::North } else { Direction::West }
    }

    pub(crate) fn output(self) -> Direction {
        if self == Self::Left { Direction::East } else { Direction::South }
    }

    /// Which half a splitter's tile is, given the side on which its other tile lies.
    pub(crate) fn beside(twin: Direction, facing: Direction) -> Self {
        if twin == facing.clockwise() { Self::Left } else { Self::Right }
    }
}
