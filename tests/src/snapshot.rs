//! A world's chains and totals, in one form for the engine and the model.

use std::ops::Add;

use beltwork::{Direction, Item, Lane, Stats, Tile, World};

use crate::model::{End, Model};

/// See [`beltwork::Chain`]. Chains sort by where they start.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChainSnapshot {
    /// The tile that it starts on.
    pub first_tile: Tile,
    /// The side by which it comes onto that tile, unless it starts in the centre.
    pub enters_by: Option<Direction>,
    /// The way that items travel at its start.
    pub heading: Direction,
    /// Its lane, if there are two.
    pub lane: Option<Lane>,
    /// Whether it is closed.
    pub is_ring: bool,
    /// The distance of its end.
    pub length: i64,
    /// Its items and their distances, front to back. Those of a stack are listed one by one.
    pub items: Vec<(i64, Item)>,
}

/// See [`Stats`], which only the engine can make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are those of `Stats`")]
pub struct Totals {
    pub chains: u64,
    pub connectors: u64,
    pub hand_overs: u64,
    pub created: u64,
    pub consumed: u64,
    pub removed: u64,
    pub live: u64,
    pub sold: u64,
}

impl Add for Totals {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            chains: self.chains + other.chains,
            connectors: self.connectors + other.connectors,
            hand_overs: self.hand_overs + other.hand_overs,
            created: self.created + other.created,
            consumed: self.consumed + other.consumed,
            removed: self.removed + other.removed,
            live: self.live + other.live,
            sold: self.sold + other.sold,
        }
    }
}

/// A world between two ticks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    /// How many ticks have run.
    pub tick: u64,
    /// Every chain, sorted.
    pub chains: Vec<ChainSnapshot>,
    /// The counts of parts and items.
    pub totals: Totals,
}

impl Snapshot {
    /// What the engine holds.
    pub fn of_engine(world: &World) -> Self {
        let Stats {
            chains, connectors, hand_overs, created, consumed, removed, live, sold, ..
        } = world.stats();
        let totals =
            Totals { chains, connectors, hand_overs, created, consumed, removed, live, sold };
        let chains = world.chains().map(|chain| ChainSnapshot {
            first_tile: chain.first_tile(),
            enters_by: chain.enters_by(),
            heading: chain.heading(),
            lane: chain.lane(),
            is_ring: chain.is_ring(),
            length: chain.length(),
            items: chain.items(),
        });
        Self::new(world.tick(), chains.collect(), totals)
    }

    /// What the rules say.
    pub fn of_model(model: &Model) -> Self {
        let chains = model.chains().iter().map(|chain| ChainSnapshot {
            first_tile: chain.pieces[0].tile,
            enters_by: chain.pieces[0].from,
            heading: chain.pieces[0].first_heading(),
            lane: chain.pieces[0].lane,
            is_ring: chain.end == End::Ring,
            length: chain.length(),
            items: chain
                .items
                .iter()
                .flat_map(|it| it.singles().map(|item| (it.at, item)))
                .collect(),
        });
        Self::new(model.tick(), chains.collect(), model.totals())
    }

    /// Panics unless the two are equal, and shows only the first difference.
    #[track_caller]
    pub fn assert_is(&self, expected: &Self) {
        assert_eq!(self.tick, expected.tick, "the ticks differ");
        for (chain, expected) in self.chains.iter().zip(&expected.chains) {
            assert_eq!(chain, expected, "a chain differs at tick {}", self.tick);
        }
        assert_eq!(self.chains.len(), expected.chains.len(), "the numbers of chains differ");
        assert_eq!(self.totals, expected.totals, "the totals differ at tick {}", self.tick);
    }

    fn new(tick: u64, mut chains: Vec<ChainSnapshot>, totals: Totals) -> Self {
        chains.sort_unstable();
        Self { tick, chains, totals }
    }
}
