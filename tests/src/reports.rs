//! What a game reads after a step, in one form for the engine and the model.

use beltwork::{Direction, Item, Lane, Tile, World};

/// See [`beltwork::Happening`], which only the engine can make. They sort as events do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Happening {
    /// A sink took this, or a machine delivered it.
    Arrived(Item),
    /// A machine made so many of this.
    Crafted(Item, u32),
    /// A machine sold this, at a price.
    Sold(Item, u64),
    /// The jam with this heading and lane is over.
    Flowing(Direction, Option<Lane>),
    /// Items that would go this way are jammed.
    Jammed(Direction, Option<Lane>),
    /// An inserter took so many of this.
    PickedUp(Item, u32),
    /// An inserter dropped so many of this.
    Dropped(Item, u32),
    /// So many of this ceased to exist.
    Ended(Item, u64),
}

/// Events, arrivals and meters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reports {
    /// Each event, with its tick and tile.
    pub events: Vec<(u64, Tile, Happening)>,
    /// Each arrival, with its tick and tile.
    pub arrivals: Vec<(u64, Tile, Item)>,
    /// Each meter and its count, in reading order.
    pub meters: Vec<(Tile, u64)>,
    /// For each of those, the counts of the left lane and the right.
    pub lanes: Vec<[u64; 2]>,
}

impl Reports {
    /// Takes the engine's unread events and arrivals, and reads its meters.
    pub fn take(world: &mut World) -> Self {
        let (mut events, mut arrivals, mut meters) = Default::default();
        world.take_events(&mut events);
        world.take_arrivals(&mut arrivals);
        world.meters(&mut meters);
        Self {
            lanes: meters.iter().map(|it| it.by_lane).collect(),
            events: events.iter().map(|it| (it.tick, it.tile, it.what.into())).collect(),
            arrivals: arrivals.iter().map(|it| (it.tick, it.tile, it.item)).collect(),
            meters: meters.iter().map(|it| (it.tile, it.items)).collect(),
        }
    }
}

impl From<beltwork::Happening> for Happening {
    fn from(what: beltwork::Happening) -> Self {
        use beltwork::Happening::{
            Arrived, Crafted, Dropped, Ended, Flowing, Jammed, PickedUp, Sold,
        };
        match what {
            Arrived { item, .. } => Self::Arrived(item),
            Crafted { item, count, .. } => Self::Crafted(item, count),
            Sold { item, price, .. } => Self::Sold(item, price),
            Flowing { heading, lane, .. } => Self::Flowing(heading, lane),
            Jammed { heading, lane, .. } => Self::Jammed(heading, lane),
            PickedUp { item, count, .. } => Self::PickedUp(item, count),
            Dropped { item, count, .. } => Self::Dropped(item, count),
            Ended { item, count, .. } => Self::Ended(item, count),
            unknown => panic!("the rules have no {unknown:?}"),
        }
    }
}
