//! Sources, which create items, and sinks, which consume them.
//!
//! These types only hold the settings that a game gives. The running sources and sinks are in
//! [`sim::nodes`](crate::sim::nodes).

use super::PowerGroup;
use crate::base::geometry::{Direction, Lane, Size};
use crate::base::item::Item;

/// Puts items on the belt or connector that it faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    pub(crate) facing: Option<Direction>,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) items: Vec<Item>,
    pub(crate) rate: Option<f64>,
    pub(crate) count: Option<u64>,
    pub(crate) delay: f64,
    pub(crate) lane: Option<Lane>,
}

impl Source {
    /// An endless source of one item, which gives as much as its belt takes. In the edge model
    /// it may face `None`.
    pub fn new(facing: impl Into<Option<Direction>>, item: impl Into<Item>) -> Self {
        Self::cycling(facing, [item])
    }

    /// A source that goes through a list of items, again and again.
    pub fn cycling(
        facing: impl Into<Option<Direction>>,
        items: impl IntoIterator<Item = impl Into<Item>>,
    ) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self {
            facing: facing.into(),
            power: None,
            items,
            rate: None,
            count: None,
            delay: 0.0,
            lane: None,
        }
    }

    /// Gives at most this many items a second. A blocked source saves up no burst.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: Some(items_per_second), ..self }
    }

    /// Feeds one of two lanes, and not both in turn.
    #[must_use]
    pub fn lane(self, lane: Lane) -> Self {
        Self { lane: Some(lane), ..self }
    }

    /// Stops after this many items.
    #[must_use]
    pub fn count(self, items: u64) -> Self {
        Self { count: Some(items), ..self }
    }

    /// Starts this many seconds after it is built.
    #[must_use]
    pub fn delay(self, seconds: f64) -> Self {
        Self { delay: seconds, ..self }
    }
}

/// Takes items from any side, and counts them by kind.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sink {
    pub(crate) size: Size,
    pub(crate) power: Option<PowerGroup>,
    pub(crate) rate: Option<f64>,
    pub(crate) lane: Option<Lane>,
}

impl Sink {
    /// A sink that takes all that arrives.
    pub fn new() -> Self {
        Self { size: Size::ONE, power: None, rate: None, lane: None }
    }

    /// Takes at most this many items a second, from its sides in turn.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: Some(items_per_second), ..self }
    }

    /// Takes from one of two lanes. The other has a dead end.
    #[must_use]
    pub fn lane(self, lane: Lane) -> Self {
        Self { lane: Some(lane), ..self }
    }

    /// Covers this many tiles, east and south from the one that it is built on.
    #[must_use]
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Size { width, height }, ..self }
    }
}
