//! The inserter, which is instant or swings. Once checked, its settings are an
//! [`InserterSpec`].

use std::sync::Arc;

use super::describe::{Describe, Outline, PILE, REACH, small};
use super::inserter_spec::{End, InserterSpec, KindFilter, Swing};
use super::settings::settings;
use super::values::DropLane;
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Direction, Tile};
use crate::base::item::Kind;
use crate::base::units::Rate;
use crate::parts::config::Config;

settings! {
    /// Takes items from the belt or machine behind it, and drops them on the one ahead.
    ///
    /// With a [swing](Self::swing) it has an arm that carries a handful at a time, and it can pack
    /// a belt. Without one it is *instant*: an item is taken only when there is a place for it, and
    /// arrives in the same tick.
    ///
    /// ```
    /// use beltwork::{Direction::East, Inserter, Kind};
    ///
    /// // Carries up to 12 of anything but coal, two and a half times a second.
    /// let bulk = Inserter::new(East).swing(0.4).hand(12).except([Kind(3)]);
    /// assert_eq!(bulk.get_swing(), Some(0.4));
    /// ```
    pub struct Inserter {
        /// The way that it moves items.
        facing: Direction = Direction::North => get_facing;
        /// The most items that it moves a second, if it is instant.
        rate: f64 = 1.0 => get_rate;
        /// The one kind that it moves, if [`Self::only`] has set one.
        only: Option<Kind> = None => get_only;
        /// How many tiles behind it takes, and ahead it drops.
        reach: u32 = 1, in REACH => get_reach;
    }
    added {
        /// The seconds of a whole cycle, or `None` if it is instant.
        swing: Option<f64> = None => get_swing;
        /// How many items it carries at once.
        hand: u32 = 1, in PILE => get_hand;
        /// The largest stack that it puts on a belt.
        stack: u32 = 1, in PILE => get_stack;
        /// Whether it waits for a full hand.
        full_hand: bool = false => get_full_hand;
        any_of: Option<Box<[Kind]>> = None;
        except: Box<[Kind]> = Box::default();
        /// The lane that it drops on.
        drop_lane: DropLane = DropLane::Far => get_drop_lane;
        /// The tile that it takes from, counted from its own, or `None` for the one behind.
        pickup_at: Option<Tile> = None => get_pickup_at;
        /// The tile that it drops on, counted from its own, or `None` for the one ahead.
        drop_at: Option<Tile> = None => get_drop_at;
    }
}

/// One that faces north. In a free-form world the facing does not count.
impl Default for Inserter {
    fn default() -> Self {
        Self::blank()
    }
}

impl Inserter {
    /// An instant inserter that moves an item of any kind each second.
    pub fn new(facing: Direction) -> Self {
        Self { facing, ..Self::blank() }
    }

    /// Has an instant inserter move at most this many items a second. One that has had to wait
    /// saves up no burst.
    #[must_use]
    pub fn rate(self, items_per_second: f64) -> Self {
        Self { rate: items_per_second, ..self }
    }

    /// Gives it an arm that takes this many seconds to swing out and back, and at least two ticks.
    /// It then cannot have a [rate](Self::rate).
    #[must_use]
    pub fn swing(self, seconds: f64) -> Self {
        Self { swing: Some(seconds), ..self }
    }

    /// Has a swinging inserter carry up to this many items of one kind: 1 to 255, and 1 by default.
    #[must_use]
    pub fn hand(self, items: u32) -> Self {
        Self { hand: items, ..self }
    }

    /// Has a swinging inserter put its items on a belt in stacks of up to this many: 1 to 255, and
    /// 1 by default.
    #[must_use]
    pub fn stack(self, items: u32) -> Self {
        Self { stack: items, ..self }
    }

    /// Has a swinging inserter wait at its pickup until its hand is full. By default it leaves once
    /// no more items come.
    #[must_use]
    pub fn full_hand(self, waits: bool) -> Self {
        Self { full_hand: waits, ..self }
    }

    /// Moves one kind of item, in place of any that were set, and lets the others pass.
    #[must_use]
    pub fn only(self, kind: Kind) -> Self {
        Self { only: Some(kind), any_of: None, ..self }
    }

    /// Moves these kinds, in place of any that were set. With an empty list it moves nothing.
    #[must_use]
    pub fn any_of(self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { only: None, any_of: Some(kinds.into_iter().collect()), ..self }
    }

    /// Moves every kind but these. It then cannot have [`Self::only`] or [`Self::any_of`].
    #[must_use]
    pub fn except(self, kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { except: kinds.into_iter().collect(), ..self }
    }

    /// Sets how many tiles behind it takes, and ahead it drops: 1 to 64, and 1 by default.
    #[must_use]
    pub fn reach(self, tiles: u32) -> Self {
        Self { reach: tiles, ..self }
    }

    /// Sets the lane that it drops on. The default is the far one.
    #[must_use]
    pub fn drop_lane(self, lane: DropLane) -> Self {
        Self { drop_lane: lane, ..self }
    }

    /// Takes from the tile that lies so many east and south of its own, up to 64 each way, and not
    /// from the one behind. The tile turns with the inserter.
    #[must_use]
    pub fn pickup_at(self, offset: impl Into<Tile>) -> Self {
        Self { pickup_at: Some(offset.into()), ..self }
    }

    /// Likewise sets the tile that it drops on.
    #[must_use]
    pub fn drop_at(self, offset: impl Into<Tile>) -> Self {
        Self { drop_at: Some(offset.into()), ..self }
    }

    /// The kinds that it moves, if [`Self::any_of`] has listed them.
    pub fn get_any_of(&self) -> Option<&[Kind]> {
        self.any_of.as_deref()
    }

    /// The kinds that it leaves.
    pub fn get_except(&self) -> &[Kind] {
        &self.except
    }

    /// The tiles that it takes from and drops on, counted from its own.
    pub fn ends(&self) -> [Tile; 2] {
        let along = |way| Tile::default().moved(way, self.reach.min(*REACH.end()).cast_signed());
        let (behind, ahead) = (along(self.facing.opposite()), along(self.facing));
        [self.pickup_at.unwrap_or(behind), self.drop_at.unwrap_or(ahead)]
    }

    fn check_swing(&self, config: &Config) -> Result<(Rate, Option<Swing>), Error> {
        let (hand, stack) = (small("hand", self.hand, PILE)?, small("stack", self.stack, PILE)?);
        if let Some(seconds) = self.swing {
            if self.rate != Self::blank().rate {
                return Err(Error::invalid("swing", "cannot go with a `rate`; give one of them"));
            }
            let swing = Swing::new(seconds, config.tick_rate)?;
            return Ok((Swing::TIME, Some(Swing { hand, stack, waits: self.full_hand, ..swing })));
        }
        let of_an_arm = [("hand", hand > 1), ("stack", stack > 1), ("full_hand", self.full_hand)];
        if let Some((setting, _)) = of_an_arm.into_iter().find(|it| it.1) {
            return Err(Error::invalid(
                setting,
                "needs a `swing`, as an instant inserter has no hand",
            ));
        }
        let most = (MAX_MOVES_A_TICK * f64::from(config.tick_rate)).min(Rate::MOST);
        Error::check_range("rate", self.rate, Rate::LEAST, most)?;
        Ok((Rate::new(self.rate, config.tick_rate)?, None))
    }

    fn check_filter(&self) -> Result<Option<KindFilter>, Error> {
        match (self.only, &self.any_of, &*self.except) {
            (Some(_), Some(_), _) => Err(Error::invalid("any_of", "cannot go with `only`")),
            (_, None, []) => Ok(None),
            (None, Some(kinds), []) => KindFilter::new("any_of", kinds, true).map(Some),
            (None, None, kinds) => KindFilter::new("except", kinds, false).map(Some),
            _ => Err(Error::invalid("except", "cannot go with a list of the only kinds to move")),
        }
    }
}

/// Caps an instant inserter's rate. It moves items one by one, and between two machines only its
/// rate limits how long that takes.
const MAX_MOVES_A_TICK: f64 = 1000.0;

impl Describe for Inserter {
    type Spec = Arc<InserterSpec>;

    fn outline(&self) -> Outline {
        Outline::facing(self.facing)
    }

    fn check(&self, config: &Config) -> Result<Self::Spec, Error> {
        let (rate, swing) = self.check_swing(config)?;
        let (reach, [pickup, drop]) = (small("reach", self.reach, REACH)?, self.ends());
        Ok(Arc::new(InserterSpec {
            rate,
            swing,
            only: self.only,
            filter: self.check_filter()?,
            reach,
            pickup: End::new("pickup_at", pickup, self.facing)?,
            drop: End::new("drop_at", drop, self.facing)?,
            is_in_line: self.pickup_at.is_none() && self.drop_at.is_none(),
            drop_lane: self.drop_lane,
        }))
    }

    fn digest(spec: &Self::Spec, digest: Digest) -> Digest {
        spec.digest(digest)
    }
}
