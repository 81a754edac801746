//! Checking a whole batch before any of it is carried out.

use std::mem::{Discriminant, discriminant};

use crate::base::error::{Error, Problem};
use crate::base::geometry::{Direction, Size, Tile};
use crate::base::item::{Item, Kind};
use crate::base::memory::Map;
use crate::base::units::PowerLevel;
use crate::graph::Pattern;
use crate::layout::command::Command;
use crate::layout::tiles::{Checked, Grid};
use crate::parts::config::Model;
use crate::parts::machine::Exits;
use crate::parts::part::{Part, PowerGroup, Turn};

/// A command that cannot fail.
pub(super) enum Step<'a> {
    Build(Tile, Checked<'a>),
    Remove(Tile),
    Rotate(Tile),
    Reconfigure(Tile, Checked<'a>),
    Edge { tile: Tile, side: Direction, flows: bool },
    SetPower(PowerGroup, PowerLevel),
    Fill(Option<Tile>, Pattern),
    Put(Tile, Item),
    Take { tile: Tile, most: usize },
    TakeNth(Tile, u32),
    Grant(Tile, Option<Kind>, i64),
    Send(Tile, Item, u32, Exits),
    Meter(Tile, bool),
}

impl Step<'_> {
    pub fn changes_layout(&self) -> bool {
        matches!(
            self,
            Self::Build(..)
                | Self::Remove(_)
                | Self::Rotate(_)
                | Self::Reconfigure(..)
                | Self::Edge { .. }
                | Self::Meter(..)
        )
    }
}

pub(super) fn check<'a>(commands: &'a [Command], grid: &Grid) -> Result<Vec<Step<'a>>, Error> {
    // Only these commands depend on what those before them did.
    let depends =
        |it: &_| matches!(it, Command::Rotate(_) | Command::Reconfigure(..) | Command::Connect(..));
    let mut rehearsal =
        commands.iter().any(depends).then(|| Rehearsal { grid, changes: Map::default() });
    let mut steps = Vec::with_capacity(commands.len());
    for (index, command) in commands.iter().enumerate() {
        let at_index = |error: Error| error.in_command(Some(index));
        let step = check_values(command, grid).map_err(at_index)?;
        rehearsal.iter_mut().try_for_each(|it| it.follow(&step)).map_err(at_index)?;
        steps.push(step);
    }
    Ok(steps)
}

fn check_values<'a>(command: &'a Command, grid: &Grid) -> Result<Step<'a>, Error> {
    let config = &grid.config;
    let checked = |tile: &Tile| tile.check().map(|()| *tile);
    let edge = |tile, side, flows| match config.model {
        Model::Edges => Ok(Step::Edge { tile: checked(tile)?, side, flows }),
        Model::Tiles => Err(Error::new("edge", Problem::WrongModel)),
    };
    Ok(match command {
        Command::Build(tile, part) => {
            let (tile, part) = (checked(tile)?, Checked::new(part, config)?);
            part.spec.size.check_at(tile)?;
            Step::Build(tile, part)
        }
        Command::Remove(tile) => Step::Remove(checked(tile)?),
        Command::Rotate(tile) => Step::Rotate(checked(tile)?),
        Command::Reconfigure(tile, part) => {
            Step::Reconfigure(checked(tile)?, Checked::new(part, config)?)
        }
        Command::Connect(tile, side) => edge(tile, *side, true)?,
        Command::Disconnect(tile, side) => edge(tile, *side, false)?,
        Command::SetPower(group, level) => Step::SetPower(*group, PowerLevel::new(*level)?),
        Command::Fill(fill) => {
            Step::Fill(fill.tile.as_ref().map(checked).transpose()?, fill.pattern(config)?)
        }
        Command::Put(tile, item) => Step::Put(checked(tile)?, *item),
        Command::Take(tile) => Step::Take { tile: checked(tile)?, most: 1 },
        Command::TakeNth(tile, index) => Step::TakeNth(checked(tile)?, *index),
        Command::Clear(tile) => Step::Take { tile: checked(tile)?, most: usize::MAX },
        Command::Grant(tile, kind, items) => Step::Grant(checked(tile)?, *kind, *items),
        Command::Send(tile, item, count, exits) => {
            Error::check_range("count", (*count).into(), 0.0, 1e6)?;
            if exits.0 == 0 {
                return Err(Error::new("exits", Problem::Empty));
            }
            Step::Send(checked(tile)?, *item, *count, *exits)
        }
        Command::Meter(tile, on) => Step::Meter(checked(tile)?, *on),
    })
}

/// The ground that a part covers, and its sort.
#[derive(Clone, Copy)]
struct Footprint {
    corner: Tile,
    size: Size,
    sort: Discriminant<Part>,
}

impl Footprint {
    fn new(corner: Tile, part: &Part) -> Self {
        Self { corner, size: part.extent(), sort: discriminant(part) }
    }
}

/// What would cover each tile, had the batch so far been carried out.
struct Rehearsal<'a> {
    grid: &'a Grid,
    changes: Map<Tile, Option<Footprint>>,
}

impl Rehearsal<'_> {
    fn follow(&mut self, step: &Step) -> Result<(), Error> {
        let require =
            |holds: bool, setting, problem| holds.then_some(()).ok_or(Error::new(setting, problem));
        match *step {
            Step::Build(corner, ref new) => self.cover(Footprint::new(corner, new.part)),
            Step::Remove(tile) => self.clear(tile),
            Step::Rotate(tile) => {
                let Some(old) = self.at(tile) else { return Ok(()) };
                let turned = Footprint { size: Turn::Clockwise.size(old.size), ..old };
                turned.size.check_at(turned.corner)?;
                self.clear(tile);
                let is_free = turned.size.tiles(turned.corner).all(|tile| self.at(tile).is_none());
                require(is_free, "rotate", Problem::Occupied)?;
                self.cover(turned);
            }
            Step::Reconfigure(tile, ref new) => {
                let old = self.at(tile).ok_or(Error::new("tile", Problem::NoPart))?;
                let new = Footprint::new(old.corner, new.part);
                require((old.size, old.sort) == (new.size, new.sort), "part", Problem::Mismatch)?;
            }
            Step::Edge { tile, side, flows: true } => {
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
