//! What the grid stores of the links between tiles.
//!
//! [`links`](crate::layout::tiles::links) works out those between neighbours, and
//! [`remote`](crate::layout::tiles::remote) the others.

use crate::base::geometry::{Direction, Sides, Tile};
use crate::base::memory::{DeepMap, HeapSize, Map, Set, clone_in_place};
use crate::base::units::Speed;
use crate::layout::course_index::CourseIndex;
use crate::parts::part::PartType;
use crate::parts::spec::Spec;

/// A tile's linked sides: its inputs in the low four bits, and its outputs in the high four.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Links(u8);

impl Links {
    pub fn inputs(self) -> Sides {
        Sides::from_bits(self.0)
    }

    pub fn outputs(self) -> Sides {
        Sides::from_bits(self.0 >> 4)
    }

    /// The sides by which a belt, processor or connector with these links leads away, linked or
    /// not.
    pub fn ways_out(self, spec: &Spec) -> Sides {
        let has_stubs =
            self.outputs().is_empty() || matches!(spec.part_type, PartType::Connector(_));
        let declared = if has_stubs { spec.outputs(Tile::default()) } else { Sides::NONE };
        self.outputs() | (declared - self.inputs())
    }

    /// The links of a tile of the tile model, from its openings and its neighbours'.
    #[inline]
    pub fn between(own: Openings, neighbours: [Openings; 4]) -> Self {
        let mut links = Self::default();
        for (side, theirs) in Direction::ALL.into_iter().zip(neighbours) {
            links.set(side, theirs.feeds(own, side.opposite()), own.feeds(theirs, side));
        }
        links
    }

    /// The direction of flow, if the only links are one input and the output opposite it.
    #[inline]
    pub fn straight(self) -> Option<Direction> {
        let is_straight = |way: &Direction| {
            (self.inputs(), self.outputs()) == (Sides::only(way.opposite()), Sides::only(*way))
        };
        self.outputs().first().filter(is_straight)
    }

    pub fn set(&mut self, side: Direction, input: bool, output: bool) {
        let (mut inputs, mut outputs) = (self.inputs(), self.outputs());
        inputs.set(side, input);
        outputs.set(side, output);
        self.0 = inputs.bits() | outputs.bits() << 4;
    }
}

/// The sides by which a tile would give and take, if its neighbours were willing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Openings {
    pub gives: Sides,
    pub takes: Sides,
}

impl Openings {
    #[inline]
    pub fn feeds(self, neighbour: Self, way: Direction) -> bool {
        self.gives.contains(way) && neighbour.takes.contains(way.opposite())
    }
}

/// What the two ends of a tunnel have in common.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Tier {
    pub speed: Option<Speed>,
    pub reach: u8,
    /// North or east.
    pub axis: Direction,
}

/// The links that depend on more than a tile's neighbours.
#[derive(Default)]
pub(crate) struct RemoteLinks {
    /// The other end of each tunnel and link that has one.
    pub partners: Map<Tile, Tile>,
    /// The tunnel ends that have been placed or removed in this batch.
    pub moved_ends: Vec<(Tile, Tier)>,
    /// The ends of links that have been placed or removed in this batch, and the tiles that they
    /// name.
    pub moved_links: Vec<Tile>,
    pub paths: CourseIndex<Tile>,
    /// The tiles whose remote links the batch has changed.
    pub relinked: Set<Tile>,
    /// The ways in which each crossing flows, in the tile model.
    pub crossings: Map<Tile, Sides>,
    /// How many inserters take from each tile, and how many drop on it.
    pub inserter_counts: Map<Tile, [u16; 2]>,
    /// For each tile, the inserters that reach it by `pickup_at` or `drop_at`. The others lie on
    /// one of its axes, and are found by looking along those.
    pub oblique: DeepMap<Tile, Vec<Tile>>,
    /// The tiles that have got their first inserter to drop on them in this batch, or lost their
    /// last.
    pub toggled: Set<Tile>,
}

clone_in_place!(RemoteLinks {
    partners,
    moved_ends,
    moved_links,
    paths,
    relinked,
    crossings,
    inserter_counts,
    oblique,
    toggled
});

impl HeapSize for RemoteLinks {
    fn heap_size(&self) -> usize {
        let scratch =
            self.moved_ends.heap_size() + self.relinked.heap_size() + self.toggled.heap_size();
        self.partners.heap_size()
            + self.paths.heap_size()
            + self.crossings.heap_size()
            + self.inserter_counts.heap_size()
            + self.oblique.heap_size()
            + self.oblique.values().map(Vec::heap_size).sum::<usize>()
            + scratch
    }
}
