//! The source, which creates items. The running source is in [`sim::nodes`](crate::sim::nodes).

use std::sync::Arc;

use super::describe::{Describe, Outline, PILE, small};
use super::settings::settings;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::error::Problem;
use crate::base::geometry::{Direction, Lane};
use crate::base::item::Item;
use crate::base::production::Tag;
use crate::base::units::{self, Rate};
use crate::parts::config::Config;

settings! {
    /// Puts items on the belt or connector that it faces.
    pub struct Source {
        /// The way that it faces, which in the edge model may be none.
        facing: Option<Direction> = None => get_facing;
        items: Vec<Item> = Vec::new();
        /// The most items that it gives a second, or `None` for all that its belt takes.
        rate: Option<f64> = None => get_rate;
        /// How many items it gives in all, or `None` if it is endless.
        count: Option<u64> = None => get_count;
        /// The seconds from when it is built to when it starts.
        delay: f64 = 0.0 => get_delay;
        /// The lane that it feeds, or `None` for both.
        lane: Option<Lane> = None => get_lane;
    }
    added {
        /// The largest stack that it puts on a belt.
        stack: u32 = 1, in PILE => get_stack;
        /// The tag under which its production counts.
        tag: Tag = Tag(0) => get_tag;
        /// The lane that gets the first of its two items, if each has a lane of its own.
        first_lane: Option<Lane> = None => get_first_lane;
    }
}

impl Source {
    /// An endless source of one item, which gives as much as its belt takes. In the edge model
    /// it may face `None`.
    pub fn new(facing: impl Into<Option<Direction>>, item: impl Into<Item>) -> Self {
        Self::cycling(facing, [item])
    }

    /// Has what it makes or uses count under a [tag](crate::World::production).
    #[must_use]
    pub fn tag(self, tag: Tag) -> Self {
        Self { tag, ..self }
    }

    /// A source that goes through a list of items, again and again.
    pub fn cycling(
        facing: impl Into<Option<Direction>>,
        items: impl IntoIterator<Item = impl Into<Item>>,
    ) -> Self {
        let items = items.into_iter().map(Into::into).collect();
        Self { facing: facing.into(), items, ..Self::blank() }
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

    /// Gives this lane only the first of its items, and the other lane only the second. It must
    /// have just two. Where there are no lanes, as for an inserter, it goes through them as usual.
    #[must_use]
    pub fn first_lane(self, lane: Lane) -> Self {
        Self { first_lane: Some(lane), ..self }
    }

    /// Puts items on belts in stacks of this many, up to 255. It goes through its list a whole
    /// stack at a time. Its rate and its count are still of single items.
    #[must_use]
    pub fn stack(self, items: u32) -> Self {
        Self { stack: items, ..self }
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

    /// The items that it goes through.
    pub fn get_items(&self) -> &[Item] {
        &self.items
    }
}

/// What a source gives, and when.
#[derive(Clone, Debug)]
pub(crate) struct SourceSpec {
    pub items: Box<[Item]>,
    pub rate: Option<Rate>,
    pub count: Option<u64>,
    pub delay: u64,
    pub stack: u8,
    pub tag: Tag,
    /// `None` in a world with one lane.
    pub first_lane: Option<Lane>,
}

impl Describe for Source {
    type Spec = Arc<SourceSpec>;

    fn outline(&self) -> Outline {
        Outline { lane: self.lane, ..Outline::facing(self.facing) }
    }

    fn check(&self, config: &Config) -> Result<Self::Spec, Error> {
        const MAX_ITEMS: usize = 1 << 16;
        match self.items.len() {
            count if self.first_lane.is_some() && (count != 2 || self.lane.is_some()) => {
                Err(Error::invalid("first_lane", "needs a list of two items, and no `lane`"))
            }
            0 => Err(Error::new("item", Problem::Empty)),
            1..=MAX_ITEMS => Ok(Arc::new(SourceSpec {
                items: self.items.as_slice().into(),
                rate: self.rate.map(|rate| Rate::new(rate, config.tick_rate)).transpose()?,
                count: self.count,
                delay: units::ticks("delay", self.delay, config.tick_rate)?,
                stack: small("stack", self.stack, PILE)?,
                tag: self.tag,
                first_lane: self.first_lane.filter(|_| config.lanes == 2),
            })),
            _ => Err(Error::new("item", Problem::TooMany { max: MAX_ITEMS })),
        }
    }

    fn digest(spec: &Self::Spec, digest: Digest) -> Digest {
        let timing = Digest::default()
            .and_maybe(spec.rate.map(|rate| rate.per_tick))
            .and_maybe(spec.count)
            .and(spec.delay);
        let with_item = |digest: Digest, item: &Item| digest.and(item.kind().0).and(item.payload());
        let digest = digest.and(spec.items.iter().fold(timing, with_item));
        let digest = if spec.stack == 1 { digest } else { digest.and(spec.stack) };
        spec.first_lane.map_or(digest, |lane| digest.and(Digest::of("lanes")).and(lane as u8))
    }
}
