//! Edits as plain data, and whole games made of them.

use std::fmt;

use beltwork::{Command, Config, Direction, Exits, Item, Kind, Lane, PowerGroup, Tile, World};

use crate::part::Part;

/// See [`Command`].
#[derive(Clone, Debug, PartialEq)]
pub enum Edit {
    /// Builds a part, in place of all that it overlaps.
    Build(Tile, Part),
    /// Removes a part.
    Remove(Tile),
    /// Turns a part a quarter turn clockwise.
    Rotate(Tile),
    /// Gives a part other settings.
    Reconfigure(Tile, Part),
    /// Has an edge flow.
    Connect(Tile, Direction),
    /// Clears an edge.
    Disconnect(Tile, Direction),
    /// Sets a group's power level.
    SetPower(PowerGroup, f64),
    /// Creates items along chains.
    Fill(Fill),
    /// Creates an item on a tile.
    Put(Tile, Item),
    /// Hands back the first of a tile's items.
    Take(Tile),
    /// Hands back the one of a tile's items that has an index.
    TakeNth(Tile, u32),
    /// Hands back all of a tile's items.
    Clear(Tile),
    /// Changes a port's credit for one kind, or for any.
    Grant(Tile, Option<Kind>, i64),
    /// Creates so many of an item in a port, to leave by some exits.
    Send(Tile, Item, u32, Exits),
    /// Starts or stops a meter.
    Meter(Tile, bool),
    /// Gives a part other settings, and keeps its state.
    Adjust(Tile, Part),
    /// Gives a machine some bytes.
    Message(Tile, Vec<u8>),
    /// Changes the one of a tile's items that has an index.
    Replace(Tile, u32, Item),
    /// Creates an item on a lane, a share of the way across a tile.
    PutAt(Tile, Lane, f64, Item),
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

    /// Whether it changes the layout, and so is not about items, ports or power.
    pub fn is_of_layout(&self) -> bool {
        use Edit::{Adjust, Build, Connect, Disconnect, Meter, Reconfigure, Remove, Rotate};
        matches!(
            self,
            Build(..)
                | Remove(_)
                | Rotate(_)
                | Reconfigure(..)
                | Adjust(..)
                | Connect(..)
                | Disconnect(..)
                | Meter(..)
        )
    }

    /// The part that it builds, or whose settings it gives.
    pub fn part_mut(&mut self) -> Option<&mut Part> {
        match self {
            Self::Build(_, part) | Self::Reconfigure(_, part) | Self::Adjust(_, part) => Some(part),
            _ => None,
        }
    }

    /// Whether it creates items, other than a station's stock.
    pub fn creates(&self) -> bool {
        matches!(self, Self::Fill(_) | Self::Put(..) | Self::PutAt(..) | Self::Send(..))
            || matches!(self, Self::Message(..) | Self::Replace(..))
    }

    /// The tile that it names, if any.
    pub fn tile(&self) -> Option<Tile> {
        self.clone().tile_mut().copied()
    }

    /// The same edit, so many tiles further east and south.
    #[must_use]
    pub fn moved(mut self, east: i32, south: i32) -> Self {
        if let Some(tile) = self.tile_mut() {
            *tile = Tile::new(tile.x + east, tile.y + south);
        }
        self
    }

    fn tile_mut(&mut self) -> Option<&mut Tile> {
        match self {
            Self::Build(tile, _) | Self::Reconfigure(tile, _) => Some(tile),
            Self::Connect(tile, _) | Self::Disconnect(tile, _) | Self::Put(tile, _) => Some(tile),
            Self::Remove(tile) | Self::Rotate(tile) | Self::Take(tile) | Self::Clear(tile) => {
                Some(tile)
            }
            Self::Grant(tile, ..) | Self::Send(tile, ..) | Self::Meter(tile, _) => Some(tile),
            Self::TakeNth(tile, _) | Self::Adjust(tile, _) | Self::Message(tile, _) => Some(tile),
            Self::Replace(tile, ..) | Self::PutAt(tile, ..) => Some(tile),
            Self::Fill(fill) => fill.through.as_mut(),
            Self::SetPower(..) => None,
        }
    }

    /// The same edit, as the engine takes it.
    pub fn to_engine(&self) -> Command {
        match self {
            Self::Build(tile, part) => Command::Build(*tile, part.to_engine()),
            Self::Remove(tile) => Command::Remove(*tile),
            Self::Rotate(tile) => Command::Rotate(*tile),
            Self::Reconfigure(tile, part) => Command::Reconfigure(*tile, part.to_engine()),
            Self::Connect(tile, side) => Command::Connect(*tile, *side),
            Self::Disconnect(tile, side) => Command::Disconnect(*tile, *side),
            Self::SetPower(group, level) => Command::SetPower(*group, *level),
            Self::Put(tile, item) => Command::Put(*tile, *item),
            Self::Take(tile) => Command::Take(*tile),
            Self::TakeNth(tile, index) => Command::TakeNth(*tile, *index),
            Self::Clear(tile) => Command::Clear(*tile),
            Self::Grant(tile, kind, items) => Command::Grant(*tile, *kind, *items),
            Self::Send(tile, item, count, exits) => Command::Send(*tile, *item, *count, *exits),
            Self::Meter(tile, on) => Command::Meter(*tile, *on),
            Self::Adjust(tile, part) => Command::Adjust(*tile, part.to_engine()),
            Self::Message(tile, bytes) => Command::message(*tile, bytes.clone()),
            Self::Replace(tile, index, item) => Command::Replace(*tile, *index, *item),
            Self::PutAt(tile, lane, across, item) => Command::PutAt(*tile, *lane, *across, *item),
            Self::Fill(Fill { item, through, pitch, setback }) => {
                let mut fill = beltwork::Fill::new(*item).setback(*setback);
                fill = through.iter().fold(fill, |fill, &tile| fill.through(tile));
                pitch.iter().fold(fill, |fill, &tiles| fill.pitch(tiles)).into()
            }
        }
    }
}

/// See [`beltwork::Applied`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The index of the first bad edit, if the batch was refused.
    pub refused: Option<usize>,
    /// The items that were handed back, sorted.
    pub displaced: Vec<(Tile, Item)>,
    /// The index of each put that found no room.
    pub no_room: Vec<usize>,
    /// The grants and sends that found no port.
    pub no_port: Vec<usize>,
    /// The tiles that may need another sprite, in reading order.
    pub reshaped: Vec<Tile>,
    /// The north-west tiles of the parts that were removed or built over, sorted.
    pub removed: Vec<Tile>,
    /// The items that were changed into others, in order.
    pub replaced: Vec<(Tile, Item)>,
    /// The replacements and messages that found nothing.
    pub no_target: Vec<usize>,
}

/// Applies a batch to the engine.
pub fn apply(world: &mut World, edits: &[Edit]) -> Outcome {
    let commands: Vec<Command> = edits.iter().map(Edit::to_engine).collect();
    match world.apply(&commands) {
        Ok(beltwork::Applied {
            displaced,
            no_room,
            no_port,
            reshaped,
            removed,
            replaced,
            no_target,
            ..
        }) => {
            let mut removed: Vec<_> = removed.iter().map(|it| it.0).collect();
            removed.sort();
            let replaced = replaced.iter().map(|it| (it.tile, it.item)).collect();
            let mut displaced: Vec<_> = displaced.iter().map(|it| (it.tile, it.item)).collect();
            displaced.sort();
            Outcome {
                refused: None,
                displaced,
                no_room,
                no_port,
                reshaped,
                removed,
                replaced,
                no_target,
            }
        }
        Err(error) => {
            let index = error.command().expect("a refusal names a command");
            Outcome { refused: Some(index), ..Outcome::default() }
        }
    }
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
    /// The same game, with stations that are built empty.
    #[must_use]
    pub fn without_stock(mut self) -> Self {
        for edit in self.acts.iter_mut().flat_map(|act| &mut act.edits) {
            if let Some(part) = edit.part_mut() {
                *part = part.clone().without_stock();
            }
        }
        self
    }

    /// The same game, so many tiles further east and south.
    #[must_use]
    pub fn moved(mut self, east: i32, south: i32) -> Self {
        for edit in self.acts.iter_mut().flat_map(|act| &mut act.edits) {
            *edit = edit.clone().moved(east, south);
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
