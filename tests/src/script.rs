//! Edits as plain data, and whole games made of them.

use std::fmt;

use beltwork::{Command, Config, Item, Tile, World};

use crate::part::Part;

/// See [`Command`].
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Builds a part, in place of whatever is on the tile.
    Build(Tile, Part),
    /// Clears a tile.
    Remove(Tile),
    /// Turns a part a quarter turn clockwise.
    Rotate(Tile),
    /// Creates items along chains.
    Fill(Fill),
}

/// See [`beltwork::Fill`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fill {
    /// What is laid.
    pub item: Item,
    /// The tile whose chains are filled, if not all are.
    pub through: Option<Tile>,
    /// Tiles from one item to the next, if not the spacing.
    pub pitch: Option<f64>,
    /// Tiles from the first item to the chain's end.
    pub setback: f64,
}

impl Edit {
    /// [`Edit::Build`], from anything that converts.
    pub fn build(tile: impl Into<Tile>, part: impl Into<Part>) -> Self {
        Self::Build(tile.into(), part.into())
    }

    /// Packs every chain.
    pub fn pack(item: impl Into<Item>) -> Self {
        Self::Fill(Fill { item: item.into(), ..Fill::default() })
    }

    /// The tile that it names, if any.
    pub fn tile(&self) -> Option<Tile> {
        match self {
            Self::Build(tile, _) | Self::Remove(tile) | Self::Rotate(tile) => Some(*tile),
            Self::Fill(fill) => fill.through,
        }
    }

    fn tile_mut(&mut self) -> Option<&mut Tile> {
        match self {
            Self::Build(tile, _) | Self::Remove(tile) | Self::Rotate(tile) => Some(tile),
            Self::Fill(fill) => fill.through.as_mut(),
        }
    }

    fn to_engine(&self) -> Command {
        match self {
            Self::Build(tile, part) => Command::Build(*tile, part.to_engine()),
            Self::Remove(tile) => Command::Remove(*tile),
            Self::Rotate(tile) => Command::Rotate(*tile),
            Self::Fill(Fill { item, through, pitch, setback }) => {
                let mut fill = beltwork::Fill::new(*item).setback(*setback);
                fill = through.iter().fold(fill, |fill, &tile| fill.through(tile));
                pitch.iter().fold(fill, |fill, &tiles| fill.pitch(tiles)).into()
            }
        }
    }
}

/// Applies a batch of valid edits to the engine, and returns the displaced items, sorted.
pub fn apply(world: &mut World, edits: &[Edit]) -> Vec<(Tile, Item)> {
    let commands: Vec<Command> = edits.iter().map(Edit::to_engine).collect();
    let applied = world.apply(&commands).expect("the edits are valid");
    let mut displaced: Vec<_> = applied.displaced.iter().map(|it| (it.tile, it.item)).collect();
    displaced.sort();
    displaced
}

/// A batch of edits, and the ticks that follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct Act {
    /// The batch.
    pub edits: Vec<Edit>,
    /// How many ticks run before the next.
    pub ticks: u32,
}

/// A whole game, from an empty world.
#[derive(Clone, PartialEq)]
pub struct Script {
    /// The world's settings.
    pub config: Config,
    /// What happens, in order.
    pub acts: Vec<Act>,
}

impl Script {
    /// The same game, so many tiles further east and south.
    #[must_use]
    pub fn moved(mut self, east: i32, south: i32) -> Self {
        let edits = self.acts.iter_mut().flat_map(|act| &mut act.edits);
        for tile in edits.filter_map(Edit::tile_mut) {
            *tile = Tile::new(tile.x + east, tile.y + south);
        }
        self
    }
}

/// One edit a line, since this is how a failing case is reported.
impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{:?}", self.config)?;
        for act in &self.acts {
            act.edits.iter().try_for_each(|edit| writeln!(f, "  {edit:?}"))?;
            writeln!(f, "run {} ticks", act.ticks)?;
        }
        Ok(())
    }
}
