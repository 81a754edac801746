//! How ports, meters and queues stand.

use std::mem::MaybeUninit;

use beltwork::{Port, PortState, Reason, Stuck};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask};
use crate::boundary::{BwBuffer, BwStatus, Code, Failure, Outcome, Record, codes, list, required};
use crate::describe::{BwLane, BwTally, BwTile};

/// How a port stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwPortState {
    /// 1 if the part is a port. Otherwise the whole record is zero.
    pub is_port: u32,
    /// Zero.
    pub reserved: u32,
    /// How many items have been sent, and have yet to leave.
    pub backlog: u64,
    /// How many more it may take, of all kinds together.
    pub credit: u64,
}

impl Record for BwPortState {}

impl From<Option<PortState>> for BwPortState {
    fn from(port: Option<PortState>) -> Self {
        port.map_or(Self::zeroed(), |it| Self {
            is_port: 1,
            reserved: 0,
            backlog: it.backlog,
            credit: it.credit,
        })
    }
}

/// What a meter has counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwReading {
    /// Where it is.
    pub tile: BwTile,
    /// How many items have left by the tile's belts.
    pub items: u64,
    /// Of those, how many by the left lane or the only one, and how many by the right.
    pub by_lane: [u64; 2],
}

impl Record for BwReading {}

/// What holds a queue up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwReason(pub u32);

impl BwReason {
    /// Nothing waits, or the queue is moving freely.
    pub const NONE: Self = Self(0);
    /// The tile leads to nothing that takes items.
    pub const DEAD_END: Self = Self(1);
    /// The part's power level is 0, or too low to move anything.
    pub const NO_POWER: Self = Self(2);
    /// The machine has all that it will hold of the next item, or cannot be rid of what it has.
    pub const MACHINE_FULL: Self = Self(3);
    /// The machine would not take the next item even if it were empty. A port needs credit.
    pub const UNWANTED: Self = Self(4);
    /// The filter leaves the next item no way out.
    pub const FILTER: Self = Self(5);
    /// The queue waits for itself, round a cycle.
    pub const LOCKED_LOOP: Self = Self(6);
    /// The loop that the next item would join has no free place.
    pub const FULL_LOOP: Self = Self(7);
    /// The machine is at work, or the sink or inserter is held to its rate. This passes by itself.
    pub const BUSY: Self = Self(8);
    /// Other traffic has the right of way, or has its turn.
    pub const GIVES_WAY: Self = Self(9);
    /// The swinging inserter waits at its pickup for an item that it wants.
    pub const NO_ITEM: Self = Self(10);
}

codes!(BwReason => Option<Reason> {
    NONE => None,
    DEAD_END => Some(Reason::DeadEnd),
    NO_POWER => Some(Reason::NoPower),
    MACHINE_FULL => Some(Reason::MachineFull),
    UNWANTED => Some(Reason::Unwanted),
    FILTER => Some(Reason::Filter),
    LOCKED_LOOP => Some(Reason::LockedLoop),
    FULL_LOOP => Some(Reason::FullLoop),
    BUSY => Some(Reason::Busy),
    GIVES_WAY => Some(Reason::GivesWay),
    NO_ITEM => Some(Reason::NoItem),
});

/// Where the cause of a queue is, and what it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwStuck {
    /// A belt's tile, or the north-west tile of a larger part.
    pub tile: BwTile,
    /// What holds items up there.
    pub reason: BwReason,
}

impl Record for BwStuck {}

impl From<Stuck> for BwStuck {
    fn from(Stuck { tile, reason, .. }: Stuck) -> Self {
        Self { tile: tile.into(), reason: BwReason::of(reason) }
    }
}

/// Gives a `BwPortState` for each of some tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_ports(
    world: Option<&BwWorld>,
    tiles: *const BwTile,
    count: u64,
    states: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: there are `count` tiles.
        let tiles = unsafe { list(tiles, count, "tiles") }?;
        let mut found = Vec::new();
        host.world.ports(bytemuck::cast_slice(tiles), &mut found);
        required(states, "states")?.fill(found.into_iter().map(BwPortState::from))
    })
}

/// Gives the credit that the port on a tile has left: that for any kind, and a `BwTally` for each
/// kind that has its own. Without a port, returns `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_credit(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    for_any: Option<&mut MaybeUninit<u64>>,
    by_kind: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_credit(host.world.machine((x, y)), for_any, by_kind))
}

pub(super) fn give_credit(
    port: Option<&Port>,
    for_any: Option<&mut MaybeUninit<u64>>,
    by_kind: Option<&mut BwBuffer>,
) -> Outcome {
    let (for_any, by_kind) = (required(for_any, "for_any")?, required(by_kind, "by_kind")?);
    let port = port.ok_or(Failure::NOT_FOUND)?;
    by_kind.fill(port.credit_by_kind().iter().map(BwTally::describe))?;
    for_any.write(port.credit(None));
    Ok(())
}

/// Gives how many items have left a tile by a lane since it got a meter. Without a meter, returns
/// `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_meter(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    lane: BwLane,
    items: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| {
        let items = required(items, "items")?;
        let count = match lane.value("lane")? {
            Some(lane) => host.world.meter_on((x, y), lane),
            None => host.world.meter((x, y)),
        };
        items.write(count.ok_or(Failure::NOT_FOUND)?);
        Ok(())
    })
}

/// Gives a `BwReading` for every meter, in reading order.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_meters(
    world: Option<&BwWorld>,
    readings: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let mut all = Vec::new();
        host.world.meters(&mut all);
        required(readings, "readings")?.fill(all.iter().map(|it| BwReading {
            tile: it.tile.into(),
            items: it.items,
            by_lane: it.by_lane,
        }))
    })
}

/// Follows the queue on a tile to what holds it up, and gives that one `BwStuck`. If nothing does,
/// returns `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_why_stuck(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    cause: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let cause = required(cause, "cause")?;
        cause.fill([BwStuck::from(host.world.why_stuck((x, y)).ok_or(Failure::NOT_FOUND)?)])
    })
}

/// Gives a `BwStuck` for each of some tiles. For one that is not stuck, the whole record is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_why_each_stuck(
    world: Option<&BwWorld>,
    tiles: *const BwTile,
    count: u64,
    causes: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: there are `count` tiles.
        let tiles = unsafe { list(tiles, count, "tiles") }?;
        let (causes, mut found) = (required(causes, "causes")?, Vec::new());
        host.world.why_each_stuck(bytemuck::cast_slice(tiles), &mut found);
        causes.fill(found.into_iter().map(|it| it.map_or(BwStuck::zeroed(), Into::into)))
    })
}
