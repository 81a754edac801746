//! Checks a whole batch before any of it is carried out, so that a batch applies in full or not at
//! all.
//!
//! Most commands can be checked by their own values. `Rotate`, `Reconfigure`, `Adjust` and
//! `Connect` also depend on what earlier commands have built. A batch that has one of those gets a
//! [`DryRun`], which tracks the footprints of parts without touching the grid.

use std::mem::{Discriminant, discriminant};

use crate::base::error::{Error, Problem};
use crate::base::geometry::{Direction, Lane, Size, Tile};
use crate::base::item::{Item, Kind};
use crate::base::memory::Map;
use crate::base::units::PowerLevel;
use crate::layout::command::Command;
use crate::layout::tiles::{CheckedPart, Grid};
use crate::network::FillPattern;
use crate::parts::config::Model;
use crate::parts::machine::Exits;
use crate::parts::part::{Part, PowerGroup, Reorientation};

/// A command that has been checked and converted to the engine's units, and so cannot fail.
pub(super) enum CheckedCommand<'a> {
    Build(Tile, CheckedPart<'a>),
    Remove(Tile),
    Rotate(Tile),
    Reconfigure(Tile, CheckedPart<'a>),
    Edge { tile: Tile, side: Direction, flows: bool },
    SetPower(PowerGroup, PowerLevel),
    Fill(Option<Tile>, FillPattern),
    Put(Tile, Item),
    Clear(Tile),
    TakeNth(Tile, u32),
    Grant(Tile, Option<Kind>, i64),
    Send(Tile, Item, u32, Exits),
    Meter(Tile, bool),
    Adjust(Tile, CheckedPart<'a>),
    Message(Tile, &'a [u8]),
    Replace(Tile, u32, Item),
    PutAt(Tile, Lane, f64, Item),
}

/// Which commands can share one lowering: those that follow each other and have the same value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Run {
    Layout,
    /// What an adjusted part keeps must not depend on what else the batch does to it.
    Adjustments,
}

impl CheckedCommand<'_> {
    /// `None` if it does not change the layout.
    pub fn run(&self) -> Option<Run> {
        match self {
            Self::Build(..)
            | Self::Remove(_)
            | Self::Rotate(_)
            | Self::Reconfigure(..)
            | Self::Edge { .. }
            | Self::Meter(..) => Some(Run::Layout),
            Self::Adjust(..) => Some(Run::Adjustments),
            _ => None,
        }
    }
}

/// Caps the bytes of a message, which a log has to keep.
pub(super) fn check_message(bytes: &[u8]) -> Result<(), Error> {
    const MAX: usize = 1 << 16;
    (bytes.len() <= MAX).then_some(()).ok_or(Error::new("message", Problem::TooMany { max: MAX }))
}

pub(super) fn check_send(count: u32, exits: Exits) -> Result<(), Error> {
    Error::check_range("count", count.into(), 0.0, 1e6)?;
    (exits.0 != 0).then_some(()).ok_or(Error::new("exits", Problem::Empty))
}

pub(super) fn check<'a>(
    commands: &'a [Command],
    grid: &Grid,
) -> Result<Vec<CheckedCommand<'a>>, Error> {
    // Only these commands depend on what those before them did.
    let depends = |it: &_| {
        matches!(
            it,
            Command::Rotate(_)
                | Command::Reconfigure(..)
                | Command::Adjust(..)
                | Command::Connect(..)
        )
    };
    let mut dry_run =
        commands.iter().any(depends).then(|| DryRun { grid, changes: Map::default() });
    let mut batch = Vec::with_capacity(commands.len());
    for (index, command) in commands.iter().enumerate() {
        let at_index = |error: Error| error.in_command(Some(index));
        let checked = check_values(command, grid).map_err(at_index)?;
        dry_run.iter_mut().try_for_each(|it| it.follow(&checked)).map_err(at_index)?;
        batch.push(checked);
    }
    Ok(batch)
}

fn check_values<'a>(command: &'a Command, grid: &Grid) -> Result<CheckedCommand<'a>, Error> {
    let config = &grid.config;
    let checked = |tile: &Tile| tile.check().map(|()| *tile);
    let edge = |tile, side, flows| match config.model {
        Model::Edges => Ok(CheckedCommand::Edge { tile: checked(tile)?, side, flows }),
        Model::Tiles => Err(Error::new("edge", Problem::WrongModel)),
    };
    Ok(match command {
        Command::Build(tile, part) => {
            let (tile, part) = (checked(tile)?, CheckedPart::new(part, config)?);
            part.spec.size.check_at(tile)?;
            CheckedCommand::Build(tile, part)
        }
        Command::Remove(tile) => CheckedCommand::Remove(checked(tile)?),
        Command::Rotate(tile) => CheckedCommand::Rotate(checked(tile)?),
        Command::Reconfigure(tile, part) => {
            CheckedCommand::Reconfigure(checked(tile)?, CheckedPart::new(part, config)?)
        }
        Command::Connect(tile, side) => edge(tile, *side, true)?,
        Command::Disconnect(tile, side) => edge(tile, *side, false)?,
        Command::SetPower(group, level) => {
            CheckedCommand::SetPower(*group, PowerLevel::new(*level)?)
        }
        Command::Fill(fill) => CheckedCommand::Fill(
            fill.tile.as_ref().map(checked).transpose()?,
            fill.pattern(config)?,
        ),
        Command::Put(tile, item) => CheckedCommand::Put(checked(tile)?, *item),
        Command::Take(tile) => CheckedCommand::TakeNth(checked(tile)?, 0),
        Command::TakeNth(tile, index) => CheckedCommand::TakeNth(checked(tile)?, *index),
        Command::Clear(tile) => CheckedCommand::Clear(checked(tile)?),
        Command::Grant(tile, kind, items) => CheckedCommand::Grant(checked(tile)?, *kind, *items),
        Command::Send(tile, item, count, exits) => {
            check_send(*count, *exits)?;
            CheckedCommand::Send(checked(tile)?, *item, *count, *exits)
        }
        Command::Meter(tile, on) => CheckedCommand::Meter(checked(tile)?, *on),
        Command::Adjust(tile, part) => {
            CheckedCommand::Adjust(checked(tile)?, CheckedPart::new(part, config)?)
        }
        Command::Message(tile, bytes) => {
            check_message(bytes)?;
            CheckedCommand::Message(checked(tile)?, bytes)
        }
        Command::Replace(tile, index, item) => {
            CheckedCommand::Replace(checked(tile)?, *index, *item)
        }
        Command::PutAt(tile, lane, across, item) => {
            Error::check_range("position", *across, 0.0, 1.0)?;
            CheckedCommand::PutAt(checked(tile)?, *lane, *across, *item)
        }
    })
}

/// The ground that a part covers, and its sort.
#[derive(Clone, Copy)]
struct Footprint {
    corner: Tile,
    size: Size,
    part_type: Discriminant<Part>,
}

impl Footprint {
    fn new(corner: Tile, part: &Part) -> Self {
        Self { corner, size: part.extent(), part_type: discriminant(part) }
    }
}

/// What would cover each tile, had the batch so far been carried out.
struct DryRun<'a> {
    grid: &'a Grid,
    changes: Map<Tile, Option<Footprint>>,
}

impl DryRun<'_> {
    fn follow(&mut self, checked: &CheckedCommand) -> Result<(), Error> {
        let require =
            |holds: bool, setting, problem| holds.then_some(()).ok_or(Error::new(setting, problem));
        match *checked {
            CheckedCommand::Build(corner, ref new) => self.cover(Footprint::new(corner, new.part)),
            CheckedCommand::Remove(tile) => self.clear(tile),
            CheckedCommand::Rotate(tile) => {
                let Some(old) = self.at(tile) else { return Ok(()) };
                let turned = Footprint { size: Reorientation::Clockwise.size(old.size), ..old };
                turned.size.check_at(turned.corner)?;
                self.clear(tile);
                let is_free = turned.size.tiles(turned.corner).all(|tile| self.at(tile).is_none());
                require(is_free, "rotate", Problem::Occupied)?;
                self.cover(turned);
            }
            CheckedCommand::Reconfigure(tile, ref new) | CheckedCommand::Adjust(tile, ref new) => {
                let old = self.at(tile).ok_or(Error::new("tile", Problem::NoPart))?;
                let new = Footprint::new(old.corner, new.part);
                require(
                    (old.size, old.part_type) == (new.size, new.part_type),
                    "part",
                    Problem::Mismatch,
                )?;
            }
            CheckedCommand::Edge { tile, side, flows: true } => {
                let ends = self.at(tile).zip(self.at(tile.neighbour(side)));
                require(
                    ends.is_some_and(|(a, b)| a.corner != b.corner),
                    "connect",
                    Problem::NoPart,
                )?;
            }
            _ => {}
        }
        Ok(())
    }

    fn at(&self, tile: Tile) -> Option<Footprint> {
        let standing =
            || self.grid.part_at(tile).map(|(corner, part)| Footprint::new(corner, part));
        self.changes.get(&tile).copied().unwrap_or_else(standing)
    }

    fn clear(&mut self, tile: Tile) {
        if let Some(old) = self.at(tile) {
            self.changes.extend(old.size.tiles(old.corner).map(|tile| (tile, None)));
        }
    }

    fn cover(&mut self, new: Footprint) {
        new.size.tiles(new.corner).for_each(|tile| self.clear(tile));
        self.changes.extend(new.size.tiles(new.corner).map(|tile| (tile, Some(new))));
    }
}
