//! Asking a free-form world by handle.

use std::mem::MaybeUninit;

use beltwork::free::{Command, Handle, Port};
use beltwork::{Kind, PowerGroup};
use bytemuck::{Pod, Zeroable};

use super::BwFreeform;
use super::edits::give_command;
use crate::boundary::{BwBuffer, BwStatus, Code, Failure, Record, Reply, answer, required};
use crate::calls::handle::ask;
use crate::calls::{BwActivity, BwMisbehaviour, BwStore};
use crate::describe::{BwFreeformCommand, BwItem, BwPoint3, BwTally};

/// A place at which items pass from one part or belt to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwConnection {
    /// The one that gives.
    pub giver: u32,
    /// Its port.
    pub giver_port: u32,
    /// The one that takes.
    pub taker: u32,
    /// Its port.
    pub taker_port: u32,
}

impl Record for BwConnection {}

impl From<(Port, Port)> for BwConnection {
    fn from((from, to): (Port, Port)) -> Self {
        Self {
            giver: from.handle.0,
            giver_port: from.number.into(),
            taker: to.handle.0,
            taker_port: to.number.into(),
        }
    }
}

/// A machine of a free-form world that has misbehaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformFault {
    /// Its station.
    pub handle: u32,
    /// The first thing that it did wrong.
    pub first: BwMisbehaviour,
    /// How many things it has done wrong.
    pub count: u64,
}

impl Record for BwFreeformFault {}

/// Gives the handle of every part and belt in order, as a `uint32_t`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_handles(
    world: Option<&BwFreeform>,
    handles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| required(handles, "handles")?.fill(host.world.handles().map(|it| it.0)))
}

/// Gives the command that would place a part or lay a belt as it is now, or `BW_STATUS_NOT_FOUND`.
/// A belt's points are the polyline that its items follow. `storage` is as for `bw_world_part`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_describe(
    world: Option<&BwFreeform>,
    handle: u32,
    command: *mut BwFreeformCommand,
    storage: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let handle = Handle(handle);
        let place =
            host.world.part(handle).map(|(at, part)| Command::Place(handle, at, part.clone()));
        let found = place.or_else(|| Some(Command::Lay(handle, host.world.belt(handle)?)));
        // SAFETY: `command` is null, or as long as it says.
        unsafe { give_command(found.as_ref(), command, storage) }
    })
}

/// Gives the command that would aim an inserter as it is now. For any other handle, it has no
/// `pickup` and no `drop`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_aim(
    world: Option<&BwFreeform>,
    handle: u32,
    command: *mut BwFreeformCommand,
    storage: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let [pickup, drop] = host.world.aim(Handle(handle));
        // SAFETY: `command` is null, or as long as it says.
        unsafe { give_command(Some(&Command::Aim(Handle(handle), pickup, drop)), command, storage) }
    })
}

/// Gives the point of a part, or that at a distance along a belt; or `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_point(
    world: Option<&BwFreeform>,
    handle: u32,
    distance: f64,
    point: Option<&mut MaybeUninit<BwPoint3>>,
) -> BwStatus {
    ask(world, |host| {
        let found = host.world.point(Handle(handle).at(distance)).ok_or(Failure::NOT_FOUND)?;
        answer(point, "point", found.into())
    })
}

/// Gives each `BwConnection` of a belt, from its start, or of a part, in the order of its ports.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_connections(
    world: Option<&BwFreeform>,
    handle: u32,
    connections: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let all = host.world.connections(Handle(handle)).into_iter();
        required(connections, "connections")?.fill(all.map(BwConnection::from))
    })
}

/// Gives each `BwItem` in a machine or a hand, or on a belt: lane by lane, from front to back.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_items_on(
    world: Option<&BwFreeform>,
    handle: u32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let all = host.world.items_on(Handle(handle)).into_iter();
        required(items, "items")?.fill(all.map(BwItem::from))
    })
}

/// As `bw_world_delivered`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_delivered(
    world: Option<&BwFreeform>,
    handle: u32,
    tallies: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let tallies = required(tallies, "tallies")?;
        let counts = host.world.delivered(Handle(handle)).ok_or(Failure::NOT_FOUND)?;
        tallies.fill(counts.iter().map(BwTally::describe))
    })
}

/// As `bw_world_store`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_store(
    world: Option<&BwFreeform>,
    handle: u32,
    store: *mut BwStore,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `store` is null, or as long as it says.
        let reply = unsafe { Reply::new(store, "store") }?;
        reply.write(host.world.store(Handle(handle)).ok_or(Failure::NOT_FOUND)?.into());
        Ok(())
    })
}

/// As `bw_world_held`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_held(
    world: Option<&BwFreeform>,
    handle: u32,
    kind: u16,
    count: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| {
        let store = host.world.store(Handle(handle)).ok_or(Failure::NOT_FOUND)?;
        answer(count, "count", store.held_of(Kind(kind)))
    })
}

/// As `bw_world_activity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_activity(
    world: Option<&BwFreeform>,
    handle: u32,
    activity: *mut BwActivity,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `activity` is null, or as long as it says.
        let reply = unsafe { Reply::new(activity, "activity") }?;
        reply.write(host.world.activity(Handle(handle)).ok_or(Failure::NOT_FOUND)?.into());
        Ok(())
    })
}

/// As `bw_world_power`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_power(
    world: Option<&BwFreeform>,
    group: u32,
    level: Option<&mut MaybeUninit<f64>>,
) -> BwStatus {
    ask(world, |host| answer(level, "level", host.world.power(PowerGroup(group))))
}

/// Gives a `BwFreeformFault` for each machine that has misbehaved since it was placed.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_faults(
    world: Option<&BwFreeform>,
    faults: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let all = host.world.faults().into_iter();
        let records = all.map(|it| BwFreeformFault {
            handle: it.handle.0,
            first: Code::of(it.first),
            count: it.count,
        });
        required(faults, "faults")?.fill(records)
    })
}
