//! Carries out the commands that change a free-form layout.
//!
//! Each edit checks all that could be wrong before it changes anything. It then pushes the commands
//! that would undo it onto `undo`, last command first, so reversing the whole list gives the
//! inverse of the batch.

use std::mem::discriminant;
use std::sync::Arc;

use super::entity::{Attachment, Design, End, Entity, Laid, Placed, Target, tiles};
use super::handle::key_at;
use super::{Command, Handle, Layout, Move, Port, Spot};
use crate::base::error::{Error, Problem};
use crate::base::geometry::Point;
use crate::base::units::{self, Speed};
use crate::layout::renewal::Change;
use crate::parts::free::{Connector, Part, check_length};
use crate::parts::part::PowerGroup;

type Undo<'a> = &'a mut Vec<Command>;

fn require(holds: bool, setting: &'static str, reason: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::invalid(setting, reason))
}

impl Layout {
    /// Carries out a command if it is one that changes the layout, and ignores any other.
    pub fn edit(&mut self, command: &Command, undo: Undo) -> Result<(), Error> {
        match *command {
            Command::Place(handle, position, ref part) => {
                let design = self.designs.0.intern(part, &self.config)?;
                self.place(handle, Point::new(position)?, design, undo)
            }
            Command::Lay(handle, ref belt) => {
                let (course, speed) = (belt.course(&self.config)?, self.speed(belt.speed)?);
                let laid =
                    Laid { course, speed, power: belt.power, ends: [None; 2], is_metered: false };
                self.add(handle, Entity::Belt(laid), undo)
            }
            Command::Remove(handle) => {
                self.remove(handle, undo);
                Ok(())
            }
            Command::Adjust(handle, ref part) => self.adjust(handle, part, undo),
            Command::Drive(belt, speed, power) => self.set_drive(belt, speed, power, undo),
            Command::Connect(from, to) => self.connect(from, to, undo),
            Command::Disconnect(from, to) => {
                require(self.beyond(from, End::Finish) == Some(to), "port", "is not connected so")?;
                self.disconnect(from, to, undo);
                Ok(())
            }
            Command::Aim(inserter, pickup, drop) => {
                let is_inserter =
                    matches!(self.existing_part(inserter)?.design.part, Part::Inserter(_));
                require(is_inserter, "handle", "must name an inserter")?;
                let [pickup, drop] =
                    [pickup, drop].map(|it| it.map(|it| self.target(it)).transpose());
                self.aim(inserter, [pickup?, drop?], undo);
                Ok(())
            }
            Command::Cut(belt, distance, rest) => self.cut(belt, distance, rest, undo),
            Command::Join(belt, next) => self.join(belt, next, undo),
            Command::Meter(belt, on) => {
                self.existing_belt(belt)?;
                self.meter(belt, on, undo);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    fn existing_belt(&self, handle: Handle) -> Result<&Laid, Error> {
        self.belt(handle).ok_or(Error::invalid("handle", "names no belt"))
    }

    fn existing_part(&self, handle: Handle) -> Result<&Placed, Error> {
        self.part(handle).ok_or(Error::invalid("handle", "names no part"))
    }

    fn speed(&self, tiles_per_second: Option<f64>) -> Result<Option<Speed>, Error> {
        tiles_per_second.map(|it| Speed::new(it, self.config.tick_rate)).transpose()
    }

    fn change_belt(&mut self, handle: Handle, edit: impl FnOnce(&mut Laid)) {
        self.change(handle, Change::Neighbour, |entity| {
            if let Some(Entity::Belt(laid)) = entity {
                edit(laid);
            }
        });
    }

    fn change_part(&mut self, handle: Handle, change: Change, edit: impl FnOnce(&mut Placed)) {
        self.change(handle, change, |entity| {
            if let Some(Entity::Part(placed)) = entity {
                edit(placed);
            }
        });
    }

    pub(super) fn add(&mut self, handle: Handle, entity: Entity, undo: Undo) -> Result<(), Error> {
        require(self.get(handle).is_none(), "handle", "is already in use")?;
        self.change(handle, Change::Rebuilt, |it| *it = Some(entity));
        undo.push(Command::Remove(handle));
        Ok(())
    }

    pub(super) fn place(
        &mut self,
        handle: Handle,
        position: Point,
        design: Arc<Design>,
        undo: Undo,
    ) -> Result<(), Error> {
        if self.keys.contains_key(&key_at(position)) {
            return Err(Error::new("position", Problem::Occupied));
        }
        self.add(
            handle,
            Entity::Part(Placed { position, design, belts: Default::default(), aim: None }),
            undo,
        )
    }

    fn remove(&mut self, handle: Handle, undo: Undo) {
        for inserter in self.inserters_at(handle) {
            self.move_aims(inserter, |it| Some(it).filter(|it| it.handle != handle), undo);
        }
        match self.get(handle).cloned() {
            Some(Entity::Belt(laid)) => {
                for end in [End::Start, End::Finish] {
                    self.open(handle.into(), end, undo);
                }
                self.meter(handle, false, undo);
                undo.push(Command::Lay(handle, laid.describe(&self.config)));
                self.pending.moves.push(Move::Remove(handle));
            }
            Some(Entity::Part(placed)) => {
                placed.belts.iter().for_each(|it| self.open(it.belt.into(), it.end, undo));
                if placed.aim.is_some() {
                    self.aim(handle, [None; 2], undo);
                }
                let part = placed.design.part.clone().without_stock();
                undo.push(Command::Place(handle, placed.position.tiles(), part));
            }
            None => return,
        }
        self.change(handle, Change::Rebuilt, |it| *it = None);
    }

    fn adjust(&mut self, handle: Handle, part: &Part, undo: Undo) -> Result<(), Error> {
        let design = self.designs.0.intern(part, &self.config)?;
        let old = &self.existing_part(handle)?.design.part;
        require(
            discriminant(old) == discriminant(part),
            "part",
            "must be of the same sort as the one there",
        )?;
        undo.push(Command::Adjust(handle, old.clone().without_stock()));
        self.change_part(handle, Change::Adjusted, |it| it.design = design);
        Ok(())
    }

    fn set_drive(
        &mut self,
        belt: Handle,
        speed: Option<f64>,
        power: Option<PowerGroup>,
        undo: Undo,
    ) -> Result<(), Error> {
        let (old, speed) = (self.existing_belt(belt)?, self.speed(speed)?);
        undo.push(Command::Drive(belt, old.speed(&self.config), old.power));
        self.change_belt(belt, |it| (it.speed, it.power) = (speed, power));
        Ok(())
    }

    pub(super) fn meter(&mut self, belt: Handle, on: bool, undo: Undo) {
        if self.belt(belt).is_some_and(|it| it.is_metered != on) {
            undo.push(Command::Meter(belt, !on));
            self.change_belt(belt, |it| it.is_metered = on);
        }
    }

    /// What items pass to from a port, for `End::Finish`, or what they come to it from.
    fn beyond(&self, Port { handle, number }: Port, way: End) -> Option<Port> {
        match self.get(handle)? {
            Entity::Belt(laid) => laid.ends[way as usize].filter(|_| number == 0),
            Entity::Part(placed) => placed
                .belts
                .iter()
                .find(|it| it.port == number && it.end != way)
                .map(|it| it.belt.into()),
        }
    }

    /// Checks that a port exists and is free, to give items for `End::Finish` or else to take them.
    fn check_free(&self, port: Port, way: End) -> Result<(), Error> {
        let (count, is_taken) = match self.get(port.handle) {
            None => return Err(Error::invalid("port", "is of a part or a belt that is not there")),
            Some(Entity::Belt(laid)) => (1, laid.ends[way as usize].is_some()),
            Some(Entity::Part(placed)) => {
                let count = match (&placed.design.part, way) {
                    (Part::Inserter(_), _) => {
                        return Err(Error::invalid("port", "is of an inserter, which has none"));
                    }
                    (Part::Source(_), End::Start) => {
                        return Err(Error::invalid("port", "is of a source, which takes nothing"));
                    }
                    (Part::Sink(_), End::Finish) => {
                        return Err(Error::invalid("port", "is of a sink, which gives nothing"));
                    }
                    (Part::Connector(_), _) => Connector::PORTS,
                    _ => Part::PORTS,
                };
                (count, placed.belt_at(port.number).is_some())
            }
        };
        Error::check_range("port", port.number.into(), 0.0, (count - 1).into())?;
        require(!is_taken, "port", "is already connected")
    }

    pub(super) fn connect(&mut self, from: Port, to: Port, undo: Undo) -> Result<(), Error> {
        self.check_free(from, End::Finish)?;
        self.check_free(to, End::Start)?;
        let has_belt = self.belt(from.handle).or(self.belt(to.handle)).is_some();
        require(has_belt, "port", "can be connected to another part's only by a belt")?;
        self.plug(from, End::Finish, Some(to));
        self.plug(to, End::Start, Some(from));
        undo.push(Command::Disconnect(from, to));
        Ok(())
    }

    fn disconnect(&mut self, from: Port, to: Port, undo: Undo) {
        self.plug(from, End::Finish, None);
        self.plug(to, End::Start, None);
        undo.push(Command::Connect(from, to));
    }

    /// Disconnects one end of a belt, if it is connected.
    fn open(&mut self, belt: Port, end: End, undo: Undo) {
        match (self.beyond(belt, end), end) {
            (Some(from), End::Start) => self.disconnect(from, belt, undo),
            (Some(to), End::Finish) => self.disconnect(belt, to, undo),
            (None, _) => {}
        }
    }

    /// Sets one side of a connection: what lies [beyond](Self::beyond) a port.
    fn plug(&mut self, Port { handle, number }: Port, way: End, other: Option<Port>) {
        self.change(handle, Change::Neighbour, |entity| match entity {
            Some(Entity::Belt(laid)) => laid.ends[way as usize] = other,
            Some(Entity::Part(Placed { belts, .. })) => {
                let end = if way == End::Start { End::Finish } else { End::Start };
                belts.retain(|it| it.port != number);
                belts.extend(other.map(|it| Attachment { port: number, end, belt: it.handle }));
                belts.sort_unstable();
            }
            None => {}
        });
    }

    /// Checks a spot that an inserter is to be aimed at.
    pub fn target(&self, Spot { handle, distance }: Spot) -> Result<Target, Error> {
        let length = match self.get(handle) {
            None => return Err(Error::invalid("spot", "is of a part or a belt that is not there")),
            Some(Entity::Belt(laid)) => tiles(laid.course.length()),
            Some(Entity::Part(placed)) => {
                let holds_items =
                    !matches!(placed.design.part, Part::Connector(_) | Part::Inserter(_));
                require(holds_items, "spot", "must be of a belt, a source, a sink or a station")?;
                0.0
            }
        };
        Error::check_range("distance", distance, 0.0, length)?;
        Ok(Target { handle, distance: units::distance("distance", distance, 0.0)? as i32 })
    }

    fn aim(&mut self, inserter: Handle, targets: [Option<Target>; 2], undo: Undo) {
        self.change_part(inserter, Change::Neighbour, |placed| {
            let [pickup, drop] = placed.aim().map(|it| it.map(Spot::from));
            undo.push(Command::Aim(inserter, pickup, drop));
            placed.aim = (targets != [None; 2]).then(|| targets.into());
        });
    }

    fn move_aims(
        &mut self,
        inserter: Handle,
        moved: impl Fn(Target) -> Option<Target>,
        undo: Undo,
    ) {
        let targets = self.part(inserter).map(Placed::aim).unwrap_or_default();
        self.aim(inserter, targets.map(|it| it.and_then(&moved)), undo);
    }

    fn cut(
        &mut self,
        belt: Handle,
        tiles_along: f64,
        rest: Handle,
        undo: Undo,
    ) -> Result<(), Error> {
        let old = self.existing_belt(belt)?.clone();
        Error::check_range("distance", tiles_along, 0.0, tiles(old.course.length()))?;
        let distance = units::distance("distance", tiles_along, 0.0)? as i32;
        let is_enough = [distance, old.course.length() - distance]
            .iter()
            .all(|&it| check_length("distance", tiles(it), &self.config).is_ok());
        require(
            is_enough,
            "distance",
            "leaves less of the belt than an item's length, or half a tile",
        )?;
        let [before, after] = old.course.cut(distance);
        let laid = Laid { course: after, ends: [None; 2], is_metered: false, ..old };
        // One `Join` undoes all of this.
        let steps = &mut Vec::new();
        self.add(rest, Entity::Belt(laid), steps)?;
        self.change_belt(belt, |it| it.course = before);
        self.open(belt.into(), End::Finish, steps);
        old.ends[1].into_iter().try_for_each(|to| self.connect(rest.into(), to, steps))?;
        self.connect(belt.into(), rest.into(), steps)?;
        for inserter in self.inserters_at(belt) {
            let moved = |it: Target| match it.distance - distance {
                distance @ 1.. if it.handle == belt => Some(Target { handle: rest, distance }),
                _ => Some(it),
            };
            self.move_aims(inserter, moved, steps);
        }
        self.pending.moves.push(Move::Cut { belt, distance, rest });
        undo.push(Command::Join(belt, rest));
        Ok(())
    }

    fn join(&mut self, belt: Handle, next: Handle, undo: Undo) -> Result<(), Error> {
        let (first, second) = (self.existing_belt(belt)?, self.existing_belt(next)?);
        require(belt != next, "handle", "cannot join a belt to itself; connect it instead")?;
        let is_connected = first.ends[1] == Some(next.into());
        let are_open = first.ends[1].or(second.ends[0]).is_none();
        require(is_connected || are_open, "port", "is already connected")?;
        require(
            self.drive(first) == self.drive(second),
            "speed",
            "and power group must be the same for both belts",
        )?;
        let (course, offset) = (first.course.join(&second.course)?, first.course.length());
        let (ahead, own_speed) = (second.ends[1], second.speed != first.speed);

        // A cut undoes most of this. The other commands restore what it would get wrong.
        undo.extend(
            own_speed.then(|| Command::Drive(next, second.speed(&self.config), second.power)),
        );
        undo.extend(are_open.then(|| Command::disconnect(belt, next)));
        self.meter(next, false, undo);
        for inserter in self.inserters_at(next) {
            let moved = |it: Target| match it.handle == next {
                true => Some(Target { handle: belt, distance: it.distance + offset }),
                false => Some(it),
            };
            self.move_aims(inserter, moved, undo);
        }
        undo.push(Command::Cut(belt, tiles(offset), next));
        let steps = &mut Vec::new();
        self.open(belt.into(), End::Finish, steps);
        self.open(next.into(), End::Finish, steps);
        ahead.into_iter().try_for_each(|to| self.connect(belt.into(), to, steps))?;
        self.change_belt(belt, |it| it.course = course);
        self.change(next, Change::Rebuilt, |it| *it = None);
        self.pending.moves.push(Move::Join { belt: next, onto: belt, offset });
        Ok(())
    }
}
