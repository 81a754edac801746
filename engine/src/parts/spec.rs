//! A *spec* is a part that has been checked and converted to the engine's units.
//!
//! [`Spec::new`] refuses bad values, fills in the world's defaults, and rounds speeds, rates and
//! times to integers. The grid's palette keeps a spec beside each distinct part, and lowering
//! builds segments and nodes from the specs.

use crate::base::digest::Digest;
use crate::base::error::{Error, Problem};
use crate::base::geometry::{Lane, Sides, Size, Tile};
use crate::base::memory::HeapSize;
use crate::base::units::Speed;
use crate::parts::config::{Config, Model};
use crate::parts::part::{InserterSpec, Part, PartType, PowerGroup, StationSpec};

/// A checked part. The fields here are those that several types of part have.
#[derive(Clone, Debug)]
pub(crate) struct Spec {
    pub part_type: PartType,
    pub size: Size,
    /// The declared outputs of any part but a station.
    outputs: Sides,
    /// The speed at full power of a part that carries items.
    pub speed: Option<Speed>,
    pub power: Option<PowerGroup>,
    /// The lane that a source or sink is restricted to, if any.
    lane: Option<Lane>,
}

impl Config {
    /// Says whether a part could be built in a world with these settings.
    ///
    /// # Errors
    /// The first setting that is wrong: of this configuration, or else of the part.
    pub fn check_part(&self, part: &Part) -> Result<(), Error> {
        self.check()?;
        Spec::new(part, self).map(drop)
    }
}

impl Spec {
    pub fn new(part: &Part, config: &Config) -> Result<Self, Error> {
        let outline = part.outline();
        outline.size.check()?;
        let part_type = part.check(config)?;
        if outline.needs_facing && outline.facing.is_none() && config.model == Model::Tiles {
            return Err(Error::new("facing", Problem::Missing));
        }
        let speed = (outline.belts > 0).then(|| outline.speed.unwrap_or(config.speed));
        Ok(Self {
            part_type,
            size: outline.size,
            outputs: outline.outputs,
            speed: speed.map(|speed| Speed::new(speed, config.tick_rate)).transpose()?,
            power: part.power_group(),
            lane: outline.lane,
        })
    }

    /// Whether a source, sink or station connects to belts on this lane.
    pub fn serves(&self, lane: Option<Lane>) -> bool {
        self.lane.zip(lane).is_none_or(|(own, lane)| own == lane)
    }

    /// The output sides that the game set for one tile of the part. `tile` counts from the part's
    /// north-west tile.
    pub fn outputs(&self, tile: Tile) -> Sides {
        match &self.part_type {
            PartType::Station(station) => station.exit_sides(tile),
            _ => self.outputs,
        }
    }

    pub fn digest(&self) -> Digest {
        let digest = Digest::default()
            .and(self.outputs.bits())
            .and(self.size.width << 16 | self.size.height)
            .and_maybe(self.speed.map(|speed| speed.units().cast_unsigned()))
            .and_maybe(self.power.map(|group| group.0))
            .and_maybe(self.lane.map(|lane| lane as u8));
        self.part_type.digest(digest)
    }
}

impl HeapSize for Spec {
    fn heap_size(&self) -> usize {
        match &self.part_type {
            PartType::Source(source) => source.heap_size() + size_of_val(&*source.items),
            PartType::Connector(policy) | PartType::Splitter(policy) => policy.heap_size(),
            PartType::Station(station) => station.heap_size() + StationSpec::heap_size(station),
            PartType::Inserter(inserter) => {
                inserter.heap_size() + InserterSpec::heap_size(inserter)
            }
            PartType::Link(link) => {
                link.heap_size() + link.course.as_ref().map_or(0, HeapSize::heap_size)
            }
            _ => 0,
        }
    }
}
