//! The two ends of a link. The layout lowers a pair to one span of chain, of any length.

use std::sync::Arc;

use super::describe::{Describe, Outline};
use super::settings::{Fixed, settings};
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Course, Curve, Direction, Tile};
use crate::base::units::{self, TILE};
use crate::parts::config::Config;

settings! {
    /// One end of a belt of any length, from the back of one tile to the front of any other. Lifts
    /// between floors and bridges are links.
    ///
    /// Each end says where the other is, counted from its own tile, and two ends that name each
    /// other are a pair. So a link that is copied in a [stamp](crate::Stamp) is a new link.
    ///
    /// ```
    /// use beltwork::{Config, Direction::*, Link, Tile, World};
    ///
    /// let mut world = World::new(Config::default())?;
    /// world.build((3, 0), Link::entrance(East, (0, 1000)).length(4.5))?;
    /// world.build((3, 1000), Link::exit(West, (0, -1000)))?;
    /// assert_eq!(world.children((3, 0)), [Tile::new(3, 1000)]);
    /// # Ok::<(), beltwork::Error>(())
    /// ```
    pub struct Link {
        /// The way that items travel on its tile.
        facing: Direction = Direction::North => get_facing;
        /// Its speed in tiles a second, or `None` for the world's.
        speed: Option<f64> = None => get_speed;
        is_exit: Fixed<bool> = Fixed(false);
        /// The tile of its other end, counted from its own, or `None` if it names none.
        other_end: Option<Tile> = None => get_other_end;
        /// The tiles from the back of the entrance to the front of the exit. An exit's is 1.
        length: f64 = 1.0 => get_length;
        path: Option<Curve> = None;
    }
}

impl Link {
    /// The end that takes items in at its back. `exit` is so many tiles east and south of it.
    pub fn entrance(facing: Direction, exit: impl Into<Tile>) -> Self {
        let other_end = Some(exit.into()).filter(|&offset| offset != Tile::default());
        Self { facing, other_end, ..Self::blank() }
    }

    /// The end that gives items at its front. `entrance` is so many tiles east and south of it.
    pub fn exit(facing: Direction, entrance: impl Into<Tile>) -> Self {
        Self { is_exit: Fixed(true), ..Self::entrance(facing, entrance) }
    }

    /// Sets the speed, in tiles a second. An exit's speed and power are those of the link's last
    /// half tile, and the entrance's are those of all the rest.
    #[must_use]
    pub fn speed(self, tiles_per_second: f64) -> Self {
        Self { speed: Some(tiles_per_second), ..self }
    }

    /// Sets, at the entrance, how many tiles long the link is: 1 to 10,000, and 1 by default.
    #[must_use]
    pub fn length(self, tiles: f64) -> Self {
        Self { length: tiles, ..self }
    }

    /// Sets, at the entrance, the line along which [`World::view_links`](crate::World::view_links)
    /// draws the items between the centres of the two ends. Its points count from the centre of the
    /// entrance. It changes no length, and without it those items are not drawn.
    #[must_use]
    pub fn path(self, path: Curve) -> Self {
        Self { path: Some(path), ..self }
    }

    /// Whether it is the end that gives items.
    pub fn is_exit(&self) -> bool {
        self.is_exit.0
    }

    /// The line along which its items are drawn.
    pub fn get_path(&self) -> Option<&Curve> {
        self.path.as_ref()
    }
}

/// One end of a link.
#[derive(Debug)]
pub(crate) struct LinkSpec {
    pub is_exit: bool,
    pub other_end: Option<Tile>,
    /// In units.
    pub length: i32,
    /// Its distances count from the centre of the entrance.
    pub course: Option<Course>,
}

impl Describe for Link {
    type Spec = Arc<LinkSpec>;

    fn outline(&self) -> Outline {
        Outline::facing(self.facing).with_belts((self.length as u32).max(1), self.speed)
    }

    fn check(&self, _: &Config) -> Result<Self::Spec, Error> {
        Error::check_range("length", self.length, 1.0, Course::LONGEST)?;
        if self.is_exit() && (self.length != 1.0 || self.path.is_some()) {
            let setting = if self.path.is_some() { "path" } else { "length" };
            return Err(Error::invalid(setting, "is a setting of the entrance, and not the exit"));
        }
        let length = units::distance("length", self.length, 1.0)? as i32;
        let course = self.path.as_ref().map(|it| it.course(Some(length - TILE))).transpose()?;
        Ok(Arc::new(LinkSpec {
            is_exit: self.is_exit(),
            other_end: self.other_end,
            length,
            course,
        }))
    }

    /// The path decides nothing, so it is left out.
    fn digest(spec: &Self::Spec, digest: Digest) -> Digest {
        let other_end = spec.other_end.unwrap_or_default().to_bits();
        digest.and(spec.is_exit).and(other_end).and(spec.length.cast_unsigned())
    }
}
