//! Changes to a world, and what they hand back.

use crate::config::Config;
use crate::error::Error;
use crate::geometry::Tile;
use crate::item::Item;
use crate::network::Pattern;
use crate::part::Part;
use crate::spec::Spec;
use crate::units;

/// One change. [`World::apply`](crate::World::apply) makes a batch of them between ticks.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Command {
    /// Builds a part, in place of whatever is on the tile.
    Build(Tile, Part),
    /// Clears a tile, if anything is on it.
    Remove(Tile),
    /// Turns the part on a tile, if there is one, a quarter turn clockwise.
    Rotate(Tile),
    /// Creates items along chains.
    Fill(Fill),
}

impl Command {
    /// [`Command::Build`], from anything that converts.
    pub fn build(tile: impl Into<Tile>, part: impl Into<Part>) -> Self {
        Self::Build(tile.into(), part.into())
    }

    pub(crate) fn check(&self, config: &Config) -> Result<Checked, Error> {
        let checked = |tile: Tile| tile.check().map(|()| tile);
        Ok(match self {
            Self::Build(tile, part) => {
                Checked::Replace(checked(*tile)?, Some(Spec::new(part, config)?))
            }
            Self::Remove(tile) => Checked::Replace(checked(*tile)?, None),
            Self::Rotate(tile) => Checked::Rotate(checked(*tile)?),
            Self::Fill(fill) => {
                Checked::Fill(fill.tile.map(checked).transpose()?, fill.pattern(config)?)
            }
        })
    }
}

/// A command that cannot fail.
pub(crate) enum Checked {
    Replace(Tile, Option<Spec>),
    Rotate(Tile),
    Fill(Option<Tile>, Pattern),
}

/// Copies of an item, laid along chains from their ends backwards, wherever there is room.
#[derive(Clone, Debug, PartialEq)]
pub struct Fill {
    item: Item,
    tile: Option<Tile>,
    pitch: Option<f64>,
    setback: f64,
}

impl Fill {
    /// Packs every chain.
    pub fn new(item: impl Into<Item>) -> Self {
        Self { item: item.into(), tile: None, pitch: None, setback: 0.0 }
    }

    /// Fills only the chains that pass over a tile, each along its whole length.
    #[must_use]
    pub fn through(self, tile: impl Into<Tile>) -> Self {
        Self { tile: Some(tile.into()), ..self }
    }

    /// Lays an item every so many tiles, which is no less than the spacing.
    #[must_use]
    pub fn pitch(self, tiles: f64) -> Self {
        Self { pitch: Some(tiles), ..self }
    }

    /// Lays the first item this many tiles before the chain's end.
    #[must_use]
    pub fn setback(self, tiles: f64) -> Self {
        Self { setback: tiles, ..self }
    }

    fn pattern(&self, config: &Config) -> Result<Pattern, Error> {
        let spacing = 1.0 / f64::from(config.items_per_tile);
        let pitch = self.pitch.map(|tiles| units::distance("pitch", tiles, spacing)).transpose()?;
        let setback = units::distance("setback", self.setback, 0.0)?;
        Ok(Pattern { item: self.item, pitch: pitch.unwrap_or(config.spacing().into()), setback })
    }
}

impl From<Fill> for Command {
    fn from(fill: Fill) -> Self {
        Self::Fill(fill)
    }
}

/// What came of a batch of commands.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Applied {
    /// The items that no longer had a place, which are now the caller's.
    pub displaced: Vec<Displaced>,
}

/// An item that an edit took off the belts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Displaced {
    /// Where it was.
    pub tile: Tile,
    /// What it is.
    pub item: Item,
}
