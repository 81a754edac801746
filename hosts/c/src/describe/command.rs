//! Changes to a world.

use std::mem::take;

use beltwork::{Command, Fill, Item, Kind, Lane, PowerGroup, Tile};

use super::values::{describe_exits, narrow, parse_exits};
use super::{BwDirection, BwItem, BwLane, BwPart, BwTile, With, none_left, take_given, take_list};
use crate::boundary::{Arena, Code, Failure, Growable, Outcome, read_each};

/// What a `BwCommand` does. Each names the fields that it uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwCommandType(pub u32);

impl BwCommandType {
    /// Builds `part` with its north-west corner on `tile`, in place of all that it overlaps.
    pub const BUILD: Self = Self(1);
    /// Removes the part that covers `tile`, if there is one.
    pub const REMOVE: Self = Self(2);
    /// Turns the part that covers `tile`, if there is one, a quarter turn clockwise.
    pub const ROTATE: Self = Self(3);
    /// Gives the part that covers `tile` the settings of `part`, and keeps its items and counts.
    /// It resets all else, so most games want `ADJUST`.
    pub const RECONFIGURE: Self = Self(4);
    /// In the edge model, has the edge on one `side` of `tile` flow out of it.
    pub const CONNECT: Self = Self(5);
    /// In the edge model, stops the flow across one `side` of `tile`.
    pub const DISCONNECT: Self = Self(6);
    /// Sets the power `level` of `group`.
    pub const SET_POWER: Self = Self(7);
    /// Lays copies of `item` along the chains that pass over `tile`, by `pitch` and `setback`.
    pub const FILL: Self = Self(8);
    /// Lays copies of `item` along every chain, by `pitch` and `setback`.
    pub const FILL_ALL: Self = Self(9);
    /// Creates `item` at the centre of `tile`, if there is room.
    pub const PUT: Self = Self(10);
    /// Hands back the first of the items on `tile`, if it has any.
    pub const TAKE: Self = Self(11);
    /// Hands back the item with `index` among the items on `tile`, if there is one.
    pub const TAKE_NTH: Self = Self(12);
    /// Hands back all the items on `tile`.
    pub const CLEAR: Self = Self(13);
    /// Lets the port that covers `tile` take `count` more items of the kind of `item`.
    pub const GRANT: Self = Self(14);
    /// Lets the port that covers `tile` take `count` more items of any kind.
    pub const GRANT_ANY: Self = Self(15);
    /// Creates `count` of `item` in the port that covers `tile`, to leave by `exits`.
    pub const SEND: Self = Self(16);
    /// Gives `tile` a meter, unless it has one.
    pub const METER_ON: Self = Self(17);
    /// Removes the meter of `tile`, if it has one.
    pub const METER_OFF: Self = Self(18);
    /// Gives the part that covers `tile` the settings of `part`, and keeps its credit, its counts,
    /// its hand, and the share of its work that is done. It hands back what no longer fits.
    pub const ADJUST: Self = Self(19);
    /// Changes the item with `index` among the items on `tile` into `item`, which keeps its place.
    pub const REPLACE: Self = Self(20);
    /// Creates `item` at `position` on a `lane` of `tile`, if there is room.
    pub const PUT_AT: Self = Self(21);
    /// Gives `bytes` to the machine that covers `tile`. The built-in machines ignore them.
    pub const MESSAGE: Self = Self(22);
}

/// One change. The fields that its type does not name must be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwCommand {
    /// The size of this struct, which is the same throughout an array.
    pub size: u32,
    /// What it does.
    pub r#type: BwCommandType,
    /// Where.
    pub tile: BwTile,
    /// What is built. Many commands may point to one part.
    pub part: *const BwPart,
    /// A side of the tile.
    pub side: BwDirection,
    /// A place among the tile's items, from 0.
    pub index: u32,
    /// A power group.
    pub group: u32,
    /// Zero.
    pub reserved: u32,
    /// The item.
    pub item: BwItem,
    /// How many items. A send has up to a million, and a negative grant takes credit back.
    pub count: i64,
    /// Bit `n` stands for exit `n`. Zero is any exit.
    pub exits: u64,
    /// From 0 to 1.
    pub level: f64,
    /// The tiles from one item to the next. Zero packs them.
    pub pitch: f64,
    /// The tiles from the first item to its chain's end.
    pub setback: f64,
    /// How far across the tile the item's leading edge is, from 0 to 1.
    pub position: f64,
    /// A message.
    pub bytes: *const u8,
    /// How many `bytes` it has, up to 65,536.
    pub byte_count: u32,
    /// A lane. The default is the left, or the only one.
    pub lane: BwLane,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwCommand {
    const FIRST_SIZE: usize = 96;
}

impl BwCommand {
    /// Appends the commands of an array to a batch, or none if any is bad.
    ///
    /// # Safety
    /// `first` is null or points to `count` commands, whose parts are as [`BwPart::parse`] needs.
    pub(crate) unsafe fn parse_all(
        first: *const Self,
        count: u64,
        batch: &mut Vec<Command>,
    ) -> Outcome {
        // SAFETY: as the caller promises.
        unsafe { parse_each(first, count, batch, |it| it.parse()) }
    }

    /// # Safety
    /// `part` is as [`BwPart::parse`] needs, and `bytes` is null or as long as its count says.
    unsafe fn parse(mut self) -> Outcome<Command> {
        use BwCommandType as Type;
        let mut tile = || Tile::from(take(&mut self.tile));
        // SAFETY: as the caller promises.
        let mut part = || unsafe { BwPart::parse(take(&mut self.part)) };
        let mut side = || take(&mut self.side).needed("side");
        let mut fill = |item: BwItem| {
            let fill = Fill::new(item).setback(take(&mut self.setback));
            fill.with(take_given(&mut self.pitch), Fill::pitch)
        };
        let command = match self.r#type {
            Type::BUILD => Command::Build(tile(), part()?),
            Type::REMOVE => Command::Remove(tile()),
            Type::ROTATE => Command::Rotate(tile()),
            Type::RECONFIGURE => Command::Reconfigure(tile(), part()?),
            Type::CONNECT => Command::Connect(tile(), side()?),
            Type::DISCONNECT => Command::Disconnect(tile(), side()?),
            Type::SET_POWER => {
                Command::SetPower(PowerGroup(take(&mut self.group)), take(&mut self.level))
            }
            Type::FILL => fill(take(&mut self.item)).through(tile()).into(),
            Type::FILL_ALL => fill(take(&mut self.item)).into(),
            Type::PUT => Command::Put(tile(), take(&mut self.item).into()),
            Type::TAKE => Command::Take(tile()),
            Type::TAKE_NTH => Command::TakeNth(tile(), take(&mut self.index)),
            Type::CLEAR => Command::Clear(tile()),
            Type::GRANT => {
                Command::grant(tile(), Kind(take(&mut self.item).kind), take(&mut self.count))
            }
            Type::GRANT_ANY => Command::grant(tile(), None, take(&mut self.count)),
            Type::SEND => Command::Send(
                tile(),
                take(&mut self.item).into(),
                narrow(take(&mut self.count), "count")?,
                parse_exits(take(&mut self.exits)),
            ),
            Type::METER_ON => Command::Meter(tile(), true),
            Type::METER_OFF => Command::Meter(tile(), false),
            Type::ADJUST => Command::Adjust(tile(), part()?),
            Type::REPLACE => {
                Command::Replace(tile(), take(&mut self.index), take(&mut self.item).into())
            }
            Type::PUT_AT => Command::PutAt(
                tile(),
                take(&mut self.lane).value("lane")?.unwrap_or(Lane::Left),
                take(&mut self.position),
                take(&mut self.item).into(),
            ),
            Type::MESSAGE => {
                // SAFETY: as the caller promises.
                let bytes = unsafe { take_list(&mut self.bytes, &mut self.byte_count, "bytes") };
                Command::message(tile(), bytes?)
            }
            other => return Err(Failure::unknown("type", other)),
        };
        none_left!(self, BwCommand {
            tile, part, side, index, group, reserved, item, count, exits, level, pitch, setback,
            position, bytes, byte_count, lane
        } but size, r#type)?;
        Ok(command)
    }

    pub(crate) fn describe(command: &Command, arena: &mut Arena) -> Self {
        use BwCommandType as Type;
        let of = |r#type| Self { size: size_of::<Self>() as u32, r#type, ..Self::default() };
        let at = |r#type, tile: Tile| Self { tile: tile.into(), ..of(r#type) };
        let mut held = |part| {
            let part = BwPart::describe(part, arena);
            arena.one(part)
        };
        match *command {
            Command::Build(tile, ref part) => Self { part: held(part), ..at(Type::BUILD, tile) },
            Command::Remove(tile) => at(Type::REMOVE, tile),
            Command::Rotate(tile) => at(Type::ROTATE, tile),
            Command::Reconfigure(tile, ref part) => {
                Self { part: held(part), ..at(Type::RECONFIGURE, tile) }
            }
            Command::Connect(tile, side) => {
                Self { side: Code::of(side), ..at(Type::CONNECT, tile) }
            }
            Command::Disconnect(tile, side) => {
                Self { side: Code::of(side), ..at(Type::DISCONNECT, tile) }
            }
            Command::SetPower(PowerGroup(group), level) => {
                Self { group, level, ..of(Type::SET_POWER) }
            }
            Command::Fill(ref fill) => Self {
                item: fill.get_item().into(),
                pitch: fill.get_pitch().unwrap_or(0.0),
                setback: fill.get_setback(),
                ..fill.get_through().map_or(of(Type::FILL_ALL), |tile| at(Type::FILL, tile))
            },
            Command::Put(tile, item) => Self { item: item.into(), ..at(Type::PUT, tile) },
            Command::Take(tile) => at(Type::TAKE, tile),
            Command::TakeNth(tile, index) => Self { index, ..at(Type::TAKE_NTH, tile) },
            Command::Clear(tile) => at(Type::CLEAR, tile),
            Command::Grant(tile, Some(kind), count) => {
                Self { item: Item::new(kind).into(), count, ..at(Type::GRANT, tile) }
            }
            Command::Grant(tile, None, count) => Self { count, ..at(Type::GRANT_ANY, tile) },
            Command::Send(tile, item, count, exits) => Self {
                item: item.into(),
                count: count.into(),
                exits: describe_exits(exits),
                ..at(Type::SEND, tile)
            },
            Command::Meter(tile, true) => at(Type::METER_ON, tile),
            Command::Meter(tile, false) => at(Type::METER_OFF, tile),
            Command::Adjust(tile, ref part) => Self { part: held(part), ..at(Type::ADJUST, tile) },
            Command::Replace(tile, index, item) => {
                Self { index, item: item.into(), ..at(Type::REPLACE, tile) }
            }
            Command::PutAt(tile, lane, position, item) => {
                Self { lane: Code::of(lane), position, item: item.into(), ..at(Type::PUT_AT, tile) }
            }
            Command::Message(tile, ref message) => {
                let (bytes, byte_count) = arena.list(message.iter().copied());
                Self { bytes, byte_count, ..at(Type::MESSAGE, tile) }
            }
            ref other => panic!("{other:?} has no form in C"),
        }
    }
}

/// Appends what `parse` makes of each of an array's commands to a batch, or nothing if any is bad.
///
/// # Safety
/// As for [`read_each`].
pub(super) unsafe fn parse_each<T: Growable, C>(
    first: *const T,
    count: u64,
    batch: &mut Vec<C>,
    parse: impl Fn(T) -> Outcome<C>,
) -> Outcome {
    let before = batch.len();
    // SAFETY: as the caller promises.
    let commands = unsafe { read_each(first, count, "commands") }?;
    for (index, command) in commands.enumerate() {
        match command.and_then(&parse) {
            Ok(command) => batch.push(command),
            Err(failure) => {
                batch.truncate(before);
                return Err(failure.in_command(index));
            }
        }
    }
    Ok(())
}
