//! Changes to a free-form world.

use std::mem::take;

use beltwork::free::{Belt, Command, Handle, Part, Port, Spot};
use beltwork::{Fill, Item, Kind, Lane, PowerGroup};

use super::BwFreeformConnector;
use crate::boundary::{Arena, Code, Failure, Growable, Outcome, list, read};
use crate::describe::command::parse_each;
use crate::describe::space::{describe_curve, parse_curve};
use crate::describe::values::{describe_exits, narrow, parse_exits};
use crate::describe::{
    BwDirection, BwHas, BwItem, BwLane, BwPart, BwPartType, BwPoint3, BwSpot, With, none_left,
    take_given, take_list,
};

/// What a `BwFreeformCommand` does. Each names the fields that it uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwFreeformCommandType(pub u32);

impl BwFreeformCommandType {
    /// Places `part` or `connector` at `position`, under a `handle` that is not in use.
    pub const PLACE: Self = Self(1);
    /// Lays a belt with open ends along `points`, under a `handle` that is not in use. It may
    /// have `is_spline`, `length`, `speed` and a power `group`.
    pub const LAY: Self = Self(2);
    /// Removes `handle`, if it is there. The belts that were connected to it stay.
    pub const REMOVE: Self = Self(3);
    /// Gives `handle` the settings of `part` or `connector`, and keeps its state.
    pub const ADJUST: Self = Self(4);
    /// Gives the belt `handle` a `speed` and a power `group`.
    pub const DRIVE: Self = Self(5);
    /// Lets items pass from a `port` of `handle` to the `other_port` of `other`. Either may be
    /// a belt, whose port is 0.
    pub const CONNECT: Self = Self(6);
    /// Undoes that.
    pub const DISCONNECT: Self = Self(7);
    /// Sets the `pickup` and the `drop` of the inserter `handle`.
    pub const AIM: Self = Self(8);
    /// Cuts the belt `handle` at a `distance`. The rest becomes the belt `other`.
    pub const CUT: Self = Self(9);
    /// Makes the belt `other` part of the belt `handle`, after its end.
    pub const JOIN: Self = Self(10);
    /// Gives the belt `handle` a meter, unless it has one.
    pub const METER_ON: Self = Self(11);
    /// Removes the meter of the belt `handle`, if it has one.
    pub const METER_OFF: Self = Self(12);
    /// Sets the power `level` of `group`.
    pub const SET_POWER: Self = Self(13);
    /// Lays copies of `item` along the chains of the belt `handle`, by `pitch` and `setback`.
    pub const FILL: Self = Self(14);
    /// Lays copies of `item` along every chain, by `pitch` and `setback`.
    pub const FILL_ALL: Self = Self(15);
    /// Creates `item` in the station `handle`, or at a `distance` on a `lane` of that belt.
    pub const PUT: Self = Self(16);
    /// Hands back the item with `index` among the items of `handle`, if there is one.
    pub const TAKE_NTH: Self = Self(17);
    /// Hands back all the items of `handle`.
    pub const CLEAR: Self = Self(18);
    /// Changes the item with `index` among the items of `handle` into `item`.
    pub const REPLACE: Self = Self(19);
    /// Lets the port machine of `handle` take `count` more items of the kind of `item`.
    pub const GRANT: Self = Self(20);
    /// Lets the port machine of `handle` take `count` more items of any kind.
    pub const GRANT_ANY: Self = Self(21);
    /// Creates `count` of `item` in the port machine of `handle`, to leave by `exits`.
    pub const SEND: Self = Self(22);
    /// Gives `bytes` to the machine of `handle`.
    pub const MESSAGE: Self = Self(23);
}

/// One change to a free-form world. The fields that its type does not name must be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwFreeformCommand {
    /// The size of this struct, which is the same throughout an array.
    pub size: u32,
    /// What it does.
    pub r#type: BwFreeformCommandType,
    /// The number by which the game knows a part or a belt.
    pub handle: u32,
    /// That of a second one.
    pub other: u32,
    /// A port of `handle`.
    pub port: u32,
    /// A port of `other`.
    pub other_port: u32,
    /// Where a part stands.
    pub position: BwPoint3,
    /// A source, sink, station, processor or inserter. Its facing, size and reach do not count.
    pub part: *const BwPart,
    /// A connector, in place of `part`.
    pub connector: *const BwFreeformConnector,
    /// A belt's path.
    pub points: *const BwPoint3,
    /// Where an inserter takes, or null for nowhere.
    pub pickup: *const BwSpot,
    /// Where it drops, likewise.
    pub drop: *const BwSpot,
    /// A message.
    pub bytes: *const u8,
    /// How many `points` there are.
    pub point_count: u32,
    /// How many `bytes` there are, up to 65,536.
    pub byte_count: u32,
    /// 1 if the path is a smooth curve through the points, and 0 for straight lines.
    pub is_spline: u32,
    /// `BW_HAS_POWER` if a belt has a `group`.
    pub has: BwHas,
    /// A power group.
    pub group: u32,
    /// A place among the items, from 0.
    pub index: u32,
    /// A lane. The default is the left, or the only one.
    pub lane: BwLane,
    /// Zero.
    pub reserved: u32,
    /// The item.
    pub item: BwItem,
    /// How many items. A send has up to a million, and a negative grant takes credit back.
    pub count: i64,
    /// Bit `n` stands for port `n`. Zero is any.
    pub exits: u64,
    /// The tiles from a belt's start.
    pub distance: f64,
    /// A belt's length in tiles. The default is that of its path.
    pub length: f64,
    /// Tiles a second. The default is the world's.
    pub speed: f64,
    /// From 0 to 1.
    pub level: f64,
    /// The tiles from one item to the next. Zero packs them.
    pub pitch: f64,
    /// The tiles from the first item to its chain's end.
    pub setback: f64,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwFreeformCommand {}

impl BwFreeformCommand {
    /// Appends the commands of an array to a batch, or none if any is bad.
    ///
    /// # Safety
    /// `first` is null or points to `count` commands, whose pointers are null or as long as
    /// they say.
    pub(crate) unsafe fn parse_all(
        first: *const Self,
        count: u64,
        batch: &mut Vec<Command>,
    ) -> Outcome {
        // SAFETY: as the caller promises.
        unsafe { parse_each(first, count, batch, |it| it.parse()) }
    }

    /// # Safety
    /// Its pointers are null, or as long as they say.
    unsafe fn parse(mut self) -> Outcome<Command> {
        use BwFreeformCommandType as Type;
        let has_handle = ![Type::SET_POWER, Type::FILL_ALL].contains(&self.r#type);
        let handle = Handle(if has_handle { take(&mut self.handle) } else { 0 });
        // SAFETY: each call here follows a pointer for which the caller vouches.
        let command = unsafe {
            match self.r#type {
                Type::PLACE => {
                    Command::Place(handle, take(&mut self.position).into(), self.take_part()?)
                }
                Type::LAY => Command::Lay(handle, self.take_belt()?),
                Type::REMOVE => Command::Remove(handle),
                Type::ADJUST => Command::Adjust(handle, self.take_part()?),
                Type::DRIVE => {
                    Command::Drive(handle, take_given(&mut self.speed), self.take_power()?)
                }
                Type::CONNECT | Type::DISCONNECT => {
                    let from = handle.port(narrow(take(&mut self.port), "port")?);
                    let to =
                        self.take_other().port(narrow(take(&mut self.other_port), "other_port")?);
                    if self.r#type == Type::CONNECT {
                        Command::Connect(from, to)
                    } else {
                        Command::Disconnect(from, to)
                    }
                }
                Type::AIM => {
                    Command::Aim(handle, spot(take(&mut self.pickup))?, spot(take(&mut self.drop))?)
                }
                Type::CUT => Command::Cut(handle, take(&mut self.distance), self.take_other()),
                Type::JOIN => Command::Join(handle, self.take_other()),
                Type::METER_ON => Command::Meter(handle, true),
                Type::METER_OFF => Command::Meter(handle, false),
                Type::SET_POWER => {
                    Command::SetPower(PowerGroup(take(&mut self.group)), take(&mut self.level))
                }
                Type::FILL | Type::FILL_ALL => {
                    let fill = Fill::new(take(&mut self.item)).setback(take(&mut self.setback));
                    Command::Fill(
                        has_handle.then_some(handle),
                        fill.with(take_given(&mut self.pitch), Fill::pitch),
                    )
                }
                Type::PUT => {
                    let lane = take(&mut self.lane).value("lane")?.unwrap_or(Lane::Left);
                    Command::Put(
                        handle.at(take(&mut self.distance)),
                        lane,
                        take(&mut self.item).into(),
                    )
                }
                Type::TAKE_NTH => Command::TakeNth(handle, take(&mut self.index)),
                Type::CLEAR => Command::Clear(handle),
                Type::REPLACE => {
                    Command::Replace(handle, take(&mut self.index), take(&mut self.item).into())
                }
                Type::GRANT => Command::Grant(
                    handle,
                    Some(Kind(take(&mut self.item).kind)),
                    take(&mut self.count),
                ),
                Type::GRANT_ANY => Command::Grant(handle, None, take(&mut self.count)),
                Type::SEND => {
                    let (count, exits) = (
                        narrow(take(&mut self.count), "count")?,
                        parse_exits(take(&mut self.exits)),
                    );
                    Command::Send(handle, take(&mut self.item).into(), count, exits)
                }
                Type::MESSAGE => Command::Message(
                    handle,
                    take_list(&mut self.bytes, &mut self.byte_count, "bytes")?.into(),
                ),
                other => return Err(Failure::unknown("type", other)),
            }
        };
        none_left!(self, BwFreeformCommand {
            handle, other, port, other_port, position, part, connector, points, pickup, drop, bytes,
            point_count, byte_count, is_spline, has, group, index, lane, reserved, item, count,
            exits, distance, length, speed, level, pitch, setback
        } but size, r#type)?;
        Ok(command)
    }

    fn take_other(&mut self) -> Handle {
        Handle(take(&mut self.other))
    }

    fn take_power(&mut self) -> Outcome<Option<PowerGroup>> {
        Ok(self.has.take(BwHas::POWER, &mut self.group, "group")?.map(PowerGroup))
    }

    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_part(&mut self) -> Outcome<Part> {
        // SAFETY: as the caller promises.
        unsafe {
            if !self.connector.is_null() {
                return BwFreeformConnector::parse(take(&mut self.connector)).map(Part::from);
            }
            let mut part =
                BwPart { size: size_of::<BwPart>() as u32, ..read(take(&mut self.part), "part")? };
            // On a grid, an inserter must face some way.
            if (part.r#type, part.facing) == (BwPartType::INSERTER, BwDirection::NONE) {
                part.facing = BwDirection::NORTH;
            }
            Ok(BwPart::parse(&part)?.try_into()?)
        }
    }

    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_belt(&mut self) -> Outcome<Belt> {
        // SAFETY: as the caller promises.
        let points = unsafe { take_list(&mut self.points, &mut self.point_count, "points") }?;
        let belt = Belt::new(parse_curve(points, take(&mut self.is_spline))?);
        let belt = belt.with(take_given(&mut self.length), Belt::length);
        Ok(belt
            .with(take_given(&mut self.speed), Belt::speed)
            .with(self.take_power()?, Belt::power))
    }

    pub(crate) fn describe(command: &Command, arena: &mut Arena) -> Self {
        use BwFreeformCommandType as Type;
        let of = |r#type, Handle(handle)| Self {
            size: size_of::<Self>() as u32,
            r#type,
            handle,
            ..Self::default()
        };
        let joint = |r#type, from: Port, to: Port| Self {
            port: from.number.into(),
            other: to.handle.0,
            other_port: to.number.into(),
            ..of(r#type, from.handle)
        };
        match *command {
            Command::Place(handle, position, ref part) => {
                Self { position: position.into(), ..of(Type::PLACE, handle) }.with_part(part, arena)
            }
            Command::Lay(handle, ref belt) => {
                let ((points, point_count), is_spline) = describe_curve(belt.get_path(), arena);
                let length = belt.get_length().unwrap_or(0.0);
                let lay = Self { points, point_count, is_spline, length, ..of(Type::LAY, handle) };
                lay.with_drive(belt.get_speed(), belt.power_group())
            }
            Command::Remove(handle) => of(Type::REMOVE, handle),
            Command::Adjust(handle, ref part) => of(Type::ADJUST, handle).with_part(part, arena),
            Command::Drive(handle, speed, power) => {
                of(Type::DRIVE, handle).with_drive(speed, power)
            }
            Command::Connect(from, to) => joint(Type::CONNECT, from, to),
            Command::Disconnect(from, to) => joint(Type::DISCONNECT, from, to),
            Command::Aim(handle, pickup, drop) => {
                let [pickup, drop] = [pickup, drop].map(|it| arena.list(it.map(BwSpot::from)).0);
                Self { pickup, drop, ..of(Type::AIM, handle) }
            }
            Command::Cut(handle, distance, rest) => {
                Self { distance, other: rest.0, ..of(Type::CUT, handle) }
            }
            Command::Join(handle, other) => Self { other: other.0, ..of(Type::JOIN, handle) },
            Command::Meter(handle, true) => of(Type::METER_ON, handle),
            Command::Meter(handle, false) => of(Type::METER_OFF, handle),
            Command::SetPower(PowerGroup(group), level) => {
                Self { group, level, ..of(Type::SET_POWER, Handle(0)) }
            }
            Command::Fill(belt, ref fill) => Self {
                item: fill.get_item().into(),
                pitch: fill.get_pitch().unwrap_or(0.0),
                setback: fill.get_setback(),
                ..belt.map_or(of(Type::FILL_ALL, Handle(0)), |belt| of(Type::FILL, belt))
            },
            Command::Put(Spot { handle, distance }, lane, item) => {
                Self { distance, lane: Code::of(lane), item: item.into(), ..of(Type::PUT, handle) }
            }
            Command::TakeNth(handle, index) => Self { index, ..of(Type::TAKE_NTH, handle) },
            Command::Clear(handle) => of(Type::CLEAR, handle),
            Command::Replace(handle, index, item) => {
                Self { index, item: item.into(), ..of(Type::REPLACE, handle) }
            }
            Command::Grant(handle, Some(kind), count) => {
                Self { item: Item::new(kind).into(), count, ..of(Type::GRANT, handle) }
            }
            Command::Grant(handle, None, count) => Self { count, ..of(Type::GRANT_ANY, handle) },
            Command::Send(handle, item, count, exits) => Self {
                item: item.into(),
                count: count.into(),
                exits: describe_exits(exits),
                ..of(Type::SEND, handle)
            },
            Command::Message(handle, ref message) => {
                let (bytes, byte_count) = arena.list(message.iter().copied());
                Self { bytes, byte_count, ..of(Type::MESSAGE, handle) }
            }
            ref other => panic!("{other:?} has no form in C"),
        }
    }

    fn with_part(mut self, part: &Part, arena: &mut Arena) -> Self {
        if let Part::Connector(connector) = part {
            let connector = BwFreeformConnector::describe(connector, arena);
            self.connector = arena.one(connector);
        } else if let Some(part) = part.on_grid() {
            let part = BwPart::describe(&part, arena);
            self.part = arena.one(part);
        }
        self
    }

    fn with_drive(mut self, speed: Option<f64>, power: Option<PowerGroup>) -> Self {
        self.group = self.has.note(BwHas::POWER, power.map(|group| group.0));
        Self { speed: speed.unwrap_or(0.0), ..self }
    }
}

/// # Safety
/// `from` is null, or points to a spot.
unsafe fn spot(from: *const BwSpot) -> Outcome<Option<Spot>> {
    // SAFETY: as the caller promises.
    let spots = unsafe { list(from, u64::from(!from.is_null()), "spot") }?;
    Ok(spots.first().map(|&spot| spot.into()))
}
