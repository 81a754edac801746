//! Sources and sinks.

use beltwork::{Direction, Item, Lane, PowerGroup, Tag};

use super::plain::{Plain, Port, Turn, sides};

/// See [`beltwork::Source`].
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// Its declared output.
    pub facing: Option<Direction>,
    /// What it gives, again and again.
    pub items: Vec<Item>,
    /// Items a second, if limited.
    pub rate: Option<f64>,
    /// Items in all, if limited.
    pub count: Option<u64>,
    /// Seconds before it starts.
    pub delay: f64,
    /// The largest stack that it puts on a belt.
    pub stack: u64,
    /// The one lane that it feeds, if not both.
    pub lane: Option<Lane>,
    /// The lane that gets the first of two items, if each has its own.
    pub first_lane: Option<Lane>,
    /// The tag under which its production counts.
    pub tag: Tag,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Source {
    /// An endless source of one item.
    pub fn new(facing: Direction, item: impl Into<Item>) -> Self {
        let (facing, items) = (Some(facing), vec![item.into()]);
        Self {
            facing,
            items,
            rate: None,
            count: None,
            delay: 0.0,
            stack: 1,
            lane: None,
            first_lane: None,
            tag: Tag(0),
            power: None,
        }
    }
}

impl Plain for Source {
    fn to_engine(&self) -> beltwork::Part {
        let mut part = beltwork::Source::cycling(self.facing, self.items.clone());
        part = self.rate.into_iter().fold(part, beltwork::Source::rate);
        part = self.count.into_iter().fold(part, beltwork::Source::count);
        part = self.lane.into_iter().fold(part, beltwork::Source::lane);
        part = self.first_lane.into_iter().fold(part, beltwork::Source::first_lane);
        part.delay(self.delay).stack(self.stack as u32).tag(self.tag).into()
    }

    fn declared(&self) -> Vec<Port> {
        sides(self.facing)
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.facing = self.facing.map(turn.side);
        self.first_lane = self.first_lane.map(|lane| turn.lane(lane));
        self.lane = self.lane.map(|lane| turn.lane(lane));
    }
}

/// See [`beltwork::Sink`].
#[derive(Clone, Debug, PartialEq)]
pub struct Sink {
    /// Its width and height.
    pub size: (i32, i32),
    /// Items a second, if limited.
    pub rate: Option<f64>,
    /// The one lane that it takes from, if not both.
    pub lane: Option<Lane>,
    /// The tag under which its production counts.
    pub tag: Tag,
    /// The group that powers it.
    pub power: Option<PowerGroup>,
}

impl Default for Sink {
    fn default() -> Self {
        Self { size: (1, 1), rate: None, lane: None, tag: Tag(0), power: None }
    }
}

impl Plain for Sink {
    fn to_engine(&self) -> beltwork::Part {
        let mut part =
            beltwork::Sink::new().tag(self.tag).size(self.size.0 as u32, self.size.1 as u32);
        part = self.lane.into_iter().fold(part, beltwork::Sink::lane);
        self.rate.into_iter().fold(part, beltwork::Sink::rate).into()
    }

    fn size(&self) -> (i32, i32) {
        self.size
    }

    fn map_sides(&mut self, turn: &Turn) {
        self.size = turn.size(self.size);
        self.lane = self.lane.map(|lane| turn.lane(lane));
    }
}
