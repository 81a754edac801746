//! What a free-form layout stores of each belt and part.

use std::hash::BuildHasher;
use std::sync::Arc;

use smallvec::SmallVec;

use super::handle::{Handle, Port, Spot, key_at};
use crate::base::error::Error;
use crate::base::geometry::{Course, Curve, Point, Tile};
use crate::base::memory::{HeapSize, Map};
use crate::base::units::{Speed, TILE};
use crate::parts::config::Config;
use crate::parts::free::{Belt, Checked, Part};
use crate::parts::part::PowerGroup;

#[derive(Clone, Debug)]
pub(super) enum Entity {
    Belt(Laid),
    Part(Placed),
}

/// One end of a belt. As an index, its start is 0 and its end 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum End {
    Start,
    Finish,
}

#[derive(Clone, Debug)]
pub(crate) struct Laid {
    pub course: Course,
    /// `None` for the world's.
    pub speed: Option<Speed>,
    pub power: Option<PowerGroup>,
    /// What its start is connected to, and what its end is.
    pub ends: [Option<Port>; 2],
    pub is_metered: bool,
}

impl Laid {
    /// In tiles a second, if it has one of its own.
    pub fn speed(&self, config: &Config) -> Option<f64> {
        self.speed.map(|it| f64::from(it.units()) * f64::from(config.tick_rate) / f64::from(TILE))
    }

    /// The description that would lay the same belt again.
    pub fn describe(&self, config: &Config) -> Belt {
        let length = Some(tiles(self.course.length()));
        Belt { path: Curve::of(&self.course), length, speed: self.speed(config), power: self.power }
    }
}

pub(crate) fn tiles(units: i32) -> f64 {
    f64::from(units) / f64::from(TILE)
}

#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub position: Point,
    pub design: Arc<Design>,
    /// In the order of their ports.
    pub(super) belts: SmallVec<[Attachment; 4]>,
    /// Where an inserter takes and drops, if it has been aimed.
    pub(super) aim: Option<Box<[Option<Target>; 2]>>,
}

impl Placed {
    pub fn key(&self) -> Tile {
        key_at(self.position)
    }

    pub fn aim(&self) -> [Option<Target>; 2] {
        self.aim.as_deref().copied().unwrap_or_default()
    }

    pub fn belt_at(&self, port: u8) -> Option<Handle> {
        self.belts.iter().find(|it| it.port == port).map(|it| it.belt)
    }
}

/// A belt at one of a part's ports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Attachment {
    pub port: u8,
    /// The belt's end that is there.
    pub end: End,
    pub belt: Handle,
}

/// A [`Spot`] with its distance in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub handle: Handle,
    pub distance: i32,
}

impl From<Target> for Spot {
    fn from(Target { handle, distance }: Target) -> Self {
        handle.at(tiles(distance))
    }
}

/// A part as the game described it, and as it was checked. Parts that are alike share one.
#[derive(Debug)]
pub(crate) struct Design {
    pub part: Part,
    pub checked: Checked,
}

/// Finds the design of a part that has been placed before, by a hash of its settings.
#[derive(Default)]
pub(super) struct Designs {
    known: Map<u64, Arc<Design>>,
    bytes: Vec<u8>,
}

impl Designs {
    pub fn intern(&mut self, part: &Part, config: &Config) -> Result<Arc<Design>, Error> {
        let (on_grid, hasher) = (part.on_grid(), self.known.hasher());
        self.bytes.clear();
        on_grid.iter().for_each(|it| it.put_settings(&mut self.bytes));
        let connector = if let Part::Connector(it) = part { Some(it) } else { None };
        let key =
            hasher.hash_one((&self.bytes, on_grid.as_ref().map(|it| it.prototype()), connector));
        if let Some(design) = self.known.get(&key).filter(|it| it.part == *part) {
            return Ok(design.clone());
        }
        let design = Arc::new(Design { checked: Checked::new(part, config)?, part: part.clone() });
        // Those that no part has any more are dropped whenever the table would have to grow.
        if self.known.len() == self.known.capacity() {
            self.known.retain(|_, it| Arc::strong_count(it) > 1);
            self.known.reserve(self.known.len());
        }
        self.known.insert(key, design.clone());
        Ok(design)
    }
}

impl HeapSize for Designs {
    fn heap_size(&self) -> usize {
        let own =
            |it: &Arc<Design>| it.heap_size() + it.checked.spec().map_or(0, HeapSize::heap_size);
        self.known.heap_size() + self.known.values().map(own).sum::<usize>()
    }
}

impl HeapSize for Entity {
    fn heap_size(&self) -> usize {
        match self {
            Self::Belt(laid) => laid.course.heap_size(),
            Self::Part(it) => it.belts.heap_size() + it.aim.as_deref().map_or(0, size_of_val),
        }
    }
}
