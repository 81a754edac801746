//! Applies a batch of commands to a world.
//!
//! The batch is [checked](mod@super::check) first, and then carried out in order. Commands that
//! change the layout only edit the grid. The grid is lowered before any other command, and at the
//! end, so a long run of builds costs one lowering.

use super::World;
use super::check::{CheckedCommand, check};
use super::simulation::Simulation;
use crate::base::error::Error;
use crate::base::geometry::{Site, Tile};
use crate::base::runs::Run;
use crate::layout::command::{Applied, Command, Displaced};
use crate::layout::tiles;
use crate::parts::machine::MachineState;
use crate::parts::part::Part;

impl World {
    /// Makes a batch of changes, in order. A large batch is much quicker than its commands singly,
    /// and items are displaced only by where it ends up, not by the layouts on the way.
    ///
    /// # Errors
    /// If any command is bad. None is then carried out.
    pub fn apply(&mut self, commands: &[Command]) -> Result<Applied, Error> {
        let batch = check(commands, &self.grid)?;
        let mut applied = Applied::default();
        Simulation::guard(self, |it| &mut it.sim, |it| it.carry_out_all(batch, &mut applied));
        // The inverse builds just those parts again that the batch removed.
        let rebuilt = applied.inverse.iter().filter_map(|command| match command {
            Command::Build(corner, part) => Some((*corner, part.clone())),
            _ => None,
        });
        applied.removed = rebuilt.collect();
        applied.inverse.reverse();
        applied.reshaped.sort();
        applied.reshaped.dedup();
        Ok(applied)
    }

    /// Builds a part with its north-west corner on a tile, in place of all that it overlaps.
    ///
    /// # Errors
    /// If the tile is out of range, or the part has a bad value.
    pub fn build(
        &mut self,
        tile: impl Into<Tile>,
        part: impl Into<Part>,
    ) -> Result<Applied, Error> {
        self.apply_one(Command::build(tile, part))
    }

    /// Removes the part that covers a tile, if there is one.
    ///
    /// # Errors
    /// If the tile is out of range.
    pub fn remove(&mut self, tile: impl Into<Tile>) -> Result<Applied, Error> {
        self.apply_one(Command::Remove(tile.into()))
    }

    /// Turns the part that covers a tile, if there is one, a quarter turn clockwise.
    ///
    /// # Errors
    /// If the tile is out of range, or the part would overlap another.
    pub fn rotate(&mut self, tile: impl Into<Tile>) -> Result<Applied, Error> {
        self.apply_one(Command::Rotate(tile.into()))
    }

    fn apply_one(&mut self, command: Command) -> Result<Applied, Error> {
        self.apply(&[command]).map_err(|error| error.in_command(None))
    }

    fn carry_out_all(&mut self, batch: Vec<CheckedCommand>, applied: &mut Applied) {
        let mut run = None;
        for (index, checked) in batch.into_iter().enumerate() {
            if std::mem::replace(&mut run, checked.run()) != checked.run() {
                self.lower(applied);
            }
            self.carry_out(index, checked, applied);
        }
        self.lower(applied);
    }

    fn carry_out(&mut self, index: usize, checked: CheckedCommand, applied: &mut Applied) {
        let undo = &mut applied.inverse;
        match checked {
            CheckedCommand::Build(tile, part) => self.grid.build(tile, part, undo),
            CheckedCommand::Remove(tile) => self.grid.remove(tile, undo),
            CheckedCommand::Rotate(tile) => self.grid.rotate(tile, undo),
            CheckedCommand::Reconfigure(tile, part) => self.grid.reconfigure(tile, part, undo),
            CheckedCommand::Adjust(tile, part) => self.grid.adjust(tile, part, undo),
            CheckedCommand::Message(tile, bytes) => {
                let found =
                    self.grid.corner_of(tile).is_some_and(|it| self.sim.network.tell(it, bytes));
                applied.no_target.extend((!found).then_some(index));
            }
            CheckedCommand::Replace(tile, nth, item) => {
                let part = self.grid.corner_of(tile).unwrap_or(tile);
                let old = self.sim.network.replace((tile, part), nth.into(), item);
                applied.no_target.extend(old.is_empty().then_some(index));
                applied.replaced.extend(old.into_iter().map(|item| Displaced { tile, item }));
            }
            CheckedCommand::PutAt(tile, lane, across, item) => {
                let placed =
                    self.sim.network.put_at(Site { tile, lane }, across, item, &self.sim.kernels);
                self.sim.created += u64::from(placed);
                applied.no_room.extend((!placed).then_some(index));
            }
            CheckedCommand::Edge { tile, side, flows } => {
                self.grid.connect(tile, side, flows, undo)
            }
            CheckedCommand::SetPower(group, level) => {
                undo.push(Command::SetPower(group, self.power(group)));
                self.sim.network.state.set_level(group, level);
            }
            CheckedCommand::Fill(through, pattern) => self.sim.fill(through, pattern),
            CheckedCommand::Put(tile, item) => {
                let placed = self.grid.corner_of(tile).is_some_and(|part| {
                    self.sim.network.put((tile, part), item, &self.sim.kernels)
                });
                self.sim.created += u64::from(placed);
                applied.no_room.extend((!placed).then_some(index));
            }
            CheckedCommand::Clear(tile) => {
                let part = self.grid.corner_of(tile).unwrap_or(tile);
                let items = self.sim.network.clear((tile, part), &self.sim.kernels);
                self.hand_back(items.into_iter().map(|run| (tile, run)), applied);
            }
            CheckedCommand::TakeNth(tile, nth) => {
                let part = self.grid.corner_of(tile).unwrap_or(tile);
                let item = self.sim.network.take_nth((tile, part), nth.into(), &self.sim.kernels);
                self.hand_back(item.map(|item| (tile, (item, 1))), applied);
            }
            CheckedCommand::Grant(tile, kind, items) => {
                let found = self.operate(tile, |port| port.grant(kind, items));
                applied.no_port.extend((!found).then_some(index));
            }
            CheckedCommand::Send(tile, item, count, exits) => {
                let found = self.operate(tile, |port| port.send(item, count, exits));
                applied.no_port.extend((!found).then_some(index));
            }
            CheckedCommand::Meter(tile, on) => {
                let meters = &mut self.sim.network.state.taps.meters;
                let was_on = meters.contains_key(&tile);
                if on != was_on {
                    if on {
                        meters.insert(tile, [0; 2])
                    } else {
                        meters.remove(&tile)
                    };
                    undo.push(Command::Meter(tile, was_on));
                    self.grid.recut(tile);
                }
            }
        }
    }

    /// Changes the port that covers a tile. Returns whether there is one.
    fn operate(&mut self, tile: Tile, change: impl FnOnce(&mut MachineState)) -> bool {
        let port = self.port(tile).map(|(corner, ..)| corner);
        port.and_then(|corner| self.sim.network.operate(corner.into(), |it, _| change(it)))
            .is_some()
    }

    pub(super) fn lower(&mut self, applied: &mut Applied) {
        let Self { grid, sim } = self;
        let displaced = tiles::lower(grid, &mut sim.network, &sim.kernels, &mut applied.reshaped);
        self.hand_back(displaced, applied);
    }

    fn hand_back(&mut self, runs: impl IntoIterator<Item = (Tile, Run)>, applied: &mut Applied) {
        for (tile, run) in runs {
            self.sim.removed += run.1;
            applied.hand_back(tile, run);
        }
    }
}
