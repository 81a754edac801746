//! Applies a batch of commands to a free-form world.
//!
//! Whether a command is good depends on those before it. So the batch's edits are first rehearsed
//! on the layout, and reverted. It is then carried out in order, and the layout is lowered before
//! each command that is no edit, and at the end.

use super::World;
use crate::base::error::Error;
use crate::base::geometry::{Course, Lane, Tile};
use crate::base::item::Item;
use crate::base::units::PowerLevel;
use crate::layout::free::{Applied, Command, Displaced, Handle, Port, Spot};
use crate::parts::free::{Belt, Part};
use crate::parts::machine::{self, MachineState};
use crate::world::check::{Run, check_message, check_send};
use crate::world::simulation::Simulation;

impl World {
    /// Makes a batch of changes, in order. A large batch is much quicker than its commands singly,
    /// and items are displaced only by where it ends up, not by the layouts on the way.
    ///
    /// # Errors
    /// If any command is bad. None is then carried out.
    pub fn apply(&mut self, commands: &[Command]) -> Result<Applied, Error> {
        let mut applied = Applied::default();
        let rehearsal = commands.iter().enumerate().try_for_each(|(index, command)| {
            applied.inverse.clear();
            let outcome =
                self.check(command).and_then(|()| self.layout.edit(command, &mut applied.inverse));
            outcome.map_err(|error| error.in_command(Some(index)))
        });
        self.layout.revert();
        rehearsal?;

        applied.inverse.clear();
        Simulation::guard(self, |it| &mut it.sim, |it| it.carry_out_all(commands, &mut applied));
        applied.inverse.reverse();
        applied.changed.sort_unstable();
        applied.changed.dedup();
        Ok(applied)
    }

    fn carry_out_all(&mut self, commands: &[Command], applied: &mut Applied) {
        let mut last_run = None;
        for (index, command) in commands.iter().enumerate() {
            if std::mem::replace(&mut last_run, run_of(command)) != last_run {
                self.lower(applied);
            }
            let has_effect = self.carry_out(command, applied).expect("it has been rehearsed");
            if let Command::Place(new, ..) | Command::Lay(new, _) | Command::Cut(.., new) = *command
            {
                self.next_handle = self.next_handle.max(u64::from(new.0) + 1);
            }
            applied.no_effect.extend((!has_effect).then_some(index));
            self.name_reports();
        }
        self.lower(applied);
        let in_bulk: u64 = applied.displaced_in_bulk.iter().map(|it| it.1).sum();
        self.sim.removed += applied.displaced.len() as u64 + in_bulk;
    }

    /// A handle that has never been in use: the one after the greatest so far. So the handle of a
    /// part that is gone does not come to name another. Once `u32::MAX` has been used, it is the
    /// least that is free. Worlds that have had the same commands suggest the same one.
    pub fn unused_handle(&self) -> Handle {
        let next = u32::try_from(self.next_handle).ok();
        let is_free = |number: &u32| self.layout.key_of(Handle(*number)).is_none();
        Handle(
            next.or_else(|| (0..=u32::MAX).find(is_free))
                .expect("memory runs out before handles do"),
        )
    }

    /// Places a part at a point, and returns its handle.
    ///
    /// # Errors
    /// If the point is out of range or taken, or the part has a bad value.
    pub fn place(&mut self, position: [f64; 3], part: impl Into<Part>) -> Result<Handle, Error> {
        let handle = self.unused_handle();
        self.apply_own(&[Command::place(handle, position, part)]).map(|_| handle)
    }

    /// Lays a belt from one port to another, and returns its handle. With `None`, that end is open.
    ///
    /// # Errors
    /// If the belt has a bad value, or a port is taken or not there.
    pub fn lay(
        &mut self,
        from: impl Into<Option<Port>>,
        belt: Belt,
        to: impl Into<Option<Port>>,
    ) -> Result<Handle, Error> {
        let handle = self.unused_handle();
        let mut batch = vec![Command::Lay(handle, belt)];
        batch.extend(from.into().map(|from| Command::connect(from, handle)));
        batch.extend(to.into().map(|to| Command::connect(handle, to)));
        self.apply_own(&batch).map(|_| handle)
    }

    /// Removes a part or a belt, if there is one.
    pub fn remove(&mut self, handle: Handle) -> Applied {
        self.apply(&[Command::Remove(handle)]).expect("a removal is never refused")
    }

    /// The batch that cuts a belt and puts a part in the cut. The belt then ends at the part's port
    /// 0, and the rest of it starts at port 1. `handles` are for the part and for that rest. `None`
    /// if the handle names no belt, or the distance is not on it.
    ///
    /// In a queue, a connector holds up to one item more than the belt did. So undoing this may
    /// hand one back.
    pub fn splice(
        &self,
        at: Spot,
        part: impl Into<Part>,
        [handle, rest]: [Handle; 2],
    ) -> Option<[Command; 5]> {
        self.layout.belt(at.handle)?;
        Some([
            Command::Cut(at.handle, at.distance, rest),
            Command::disconnect(at.handle, rest),
            Command::place(handle, self.point(at)?, part),
            Command::connect(at.handle, handle.port(0)),
            Command::connect(handle.port(1), rest),
        ])
    }

    /// Applies a batch that the game did not write, so its errors name no command.
    fn apply_own(&mut self, batch: &[Command]) -> Result<Applied, Error> {
        self.apply(batch).map_err(|error| error.in_command(None))
    }

    /// Checks the values of a command that is no edit.
    fn check(&self, command: &Command) -> Result<(), Error> {
        match *command {
            Command::SetPower(_, level) => PowerLevel::new(level).map(drop),
            Command::Fill(_, ref fill) => fill.pattern(self.config()).map(drop),
            Command::Put(spot, ..) => {
                Error::check_range("distance", spot.distance, 0.0, Course::LONGEST)
            }
            Command::Send(_, _, count, exits) => check_send(count, exits),
            Command::Message(_, ref bytes) => check_message(bytes),
            _ => Ok(()),
        }
    }

    /// Returns whether the command found what it acts on.
    fn carry_out(&mut self, command: &Command, applied: &mut Applied) -> Result<bool, Error> {
        let (layout, sim) = (&self.layout, &mut self.sim);
        let keys = |handle| layout.key_of(handle).map(|key: Tile| (key, key));
        let from = |handle| move |item| Displaced { handle, item };
        match *command {
            Command::SetPower(group, level) => {
                applied
                    .inverse
                    .push(Command::SetPower(group, sim.network.state.level(group).fraction()));
                sim.network.state.set_level(group, PowerLevel::new(level)?);
            }
            Command::Fill(belt, ref fill) => {
                sim.fill(belt.map(Handle::key), fill.pattern(&layout.config)?)
            }
            Command::Put(spot, lane, item) => return Ok(self.put(spot, lane, item)),
            Command::TakeNth(handle, index) => {
                let item = keys(handle)
                    .and_then(|it| sim.network.take_nth(it, index.into(), &sim.kernels));
                applied.displaced.extend(item.map(from(handle)));
            }
            Command::Clear(handle) => {
                let items = keys(handle).map(|it| sim.network.clear(it, &sim.kernels));
                items.into_iter().flatten().for_each(|run| applied.hand_back(handle, run));
            }
            Command::Replace(handle, index, item) => {
                let old = keys(handle).map(|it| sim.network.replace(it, index.into(), item));
                let before = applied.replaced.len();
                applied.replaced.extend(old.into_iter().flatten().map(from(handle)));
                return Ok(applied.replaced.len() > before);
            }
            Command::Grant(handle, kind, items) => {
                return Ok(self.operate(handle, |it| it.grant(kind, items)));
            }
            Command::Send(handle, item, count, exits) => {
                return Ok(self.operate(handle, |it| it.send(item, count, exits)));
            }
            Command::Message(handle, ref bytes) => {
                return Ok(keys(handle).is_some_and(|(key, _)| sim.network.tell(key, bytes)));
            }
            _ => self.layout.edit(command, &mut applied.inverse)?,
        }
        Ok(true)
    }

    fn put(&mut self, spot: Spot, lane: Lane, item: Item) -> bool {
        let (Self { layout, sim, .. }, handle) = (self, spot.handle);
        let (Ok(target), Some(key)) = (layout.target(spot), layout.key_of(handle)) else {
            return false;
        };
        let lane = layout.config.each_lane().get(lane as usize);
        let is_placed = match (layout.belt(handle), lane) {
            (Some(laid), Some(&lane)) => {
                let edge =
                    (target.distance + layout.config.spacing() / 2).min(laid.course.length());
                let (segment, start) = sim.network.graph.locate_piece(handle.span(lane), edge);
                sim.network.put_on(segment, start + edge, item, &sim.kernels)
            }
            (Some(_), None) => false,
            (None, _) => sim.network.put((key, key), item, &sim.kernels),
        };
        sim.created += u64::from(is_placed);
        is_placed
    }

    /// Changes the machine of a station, if that is a port. Returns whether it is.
    fn operate(&mut self, station: Handle, change: impl FnOnce(&mut MachineState)) -> bool {
        let key = self.machine::<machine::Port>(station).and(self.layout.key_of(station));
        key.and_then(|key| self.sim.network.operate(key.into(), |it, _| change(it))).is_some()
    }

    fn lower(&mut self, applied: &mut Applied) {
        self.layout.lower(&mut self.sim.network, &self.sim.kernels, applied);
    }
}

/// `None` if the command does not change the layout.
fn run_of(command: &Command) -> Option<Run> {
    use Command::{Aim, Connect, Cut, Disconnect, Drive, Join, Lay, Meter, Place, Remove};
    match command {
        Command::Adjust(..) => Some(Run::Adjustments),
        Place(..) | Lay(..) | Remove(_) | Drive(..) | Meter(..) | Aim(..) => Some(Run::Layout),
        Connect(..) | Disconnect(..) | Cut(..) | Join(..) => Some(Run::Layout),
        _ => None,
    }
}
