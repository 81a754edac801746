//! What a free-form world tells the game: events, arrivals, meters and jams.

use std::mem::MaybeUninit;

use beltwork::free::{Arrival, Event, Handle, Stuck};
use bytemuck::{Pod, Zeroable};

use super::BwFreeform;
use crate::boundary::{BwBuffer, BwStatus, Code, Failure, Record, answer, list, required};
use crate::calls::handle::{ask, change};
use crate::calls::production::give_production;
use crate::calls::reports::give_credit;
use crate::calls::{BwEvent, BwHappening, BwPortState, BwReason, BwTopics};
use crate::describe::{BwItem, BwLane};

/// As a `BwEvent`, in a free-form world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformEvent {
    /// The tick in which it happened.
    pub tick: u64,
    /// The part, or for a jam, the belt at whose end its first item waits.
    pub handle: u32,
    /// What it was.
    pub what: BwHappening,
    /// How many items, or `UINT32_MAX` if more than that ended at once.
    pub count: u32,
    /// The lane of a jam.
    pub lane: BwLane,
    /// The item.
    pub item: BwItem,
    /// What it fetched.
    pub price: u64,
}

impl Record for BwFreeformEvent {}

impl From<&Event> for BwFreeformEvent {
    fn from(event: &Event) -> Self {
        let BwEvent { what, count, lane, item, price, .. } = event.what.into();
        Self { tick: event.tick, handle: event.handle.0, what, count, lane, item, price }
    }
}

/// As a `BwArrival`, in a free-form world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformArrival {
    /// The tick in which it came.
    pub tick: u64,
    /// The station.
    pub handle: u32,
    /// Zero.
    pub reserved: u32,
    /// The item.
    pub item: BwItem,
}

impl Record for BwFreeformArrival {}

impl From<&Arrival> for BwFreeformArrival {
    fn from(&Arrival { tick, handle, item, .. }: &Arrival) -> Self {
        Self { tick, handle: handle.0, reserved: 0, item: item.into() }
    }
}

/// As `bw_world_subscribe`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_subscribe(
    world: Option<&mut BwFreeform>,
    topics: BwTopics,
) -> BwStatus {
    change(world, |host| topics.parse().map(|topics| host.world.subscribe(topics)))
}

/// As `bw_world_topics`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_topics(
    world: Option<&BwFreeform>,
    topics: Option<&mut MaybeUninit<BwTopics>>,
) -> BwStatus {
    ask(world, |host| answer(topics, "topics", BwTopics::describe(host.world.topics())))
}

/// As `bw_world_set_jam_seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_set_jam_seconds(
    world: Option<&mut BwFreeform>,
    seconds: u32,
) -> BwStatus {
    change(world, |host| Ok(host.world.set_jam_seconds(seconds)?))
}

/// As `bw_world_jam_seconds`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_jam_seconds(
    world: Option<&BwFreeform>,
    seconds: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    ask(world, |host| answer(seconds, "seconds", host.world.jam_seconds()))
}

/// Gives each `BwFreeformEvent` since the last call that succeeded, by tick.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_take_events(
    world: Option<&mut BwFreeform>,
    events: Option<&mut BwBuffer>,
) -> BwStatus {
    change(world, |host| {
        required(events, "events")?.fill(host.world.events().iter().map(BwFreeformEvent::from))?;
        host.world.take_events(&mut host.events);
        Ok(())
    })
}

/// Gives each `BwFreeformArrival` since the last call that succeeded, by tick.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_take_arrivals(
    world: Option<&mut BwFreeform>,
    arrivals: Option<&mut BwBuffer>,
) -> BwStatus {
    change(world, |host| {
        required(arrivals, "arrivals")?
            .fill(host.world.arrivals().iter().map(BwFreeformArrival::from))?;
        host.world.take_arrivals(&mut host.arrivals);
        Ok(())
    })
}

/// Gives one `BwPortState`, for the machine of a station.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_port_state(
    world: Option<&BwFreeform>,
    handle: u32,
    state: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(state, "state")?.fill([BwPortState::from(host.world.port_state(Handle(handle)))])
    })
}

/// As `bw_world_credit`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_credit(
    world: Option<&BwFreeform>,
    handle: u32,
    for_any: Option<&mut MaybeUninit<u64>>,
    by_kind: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_credit(host.world.machine(Handle(handle)), for_any, by_kind))
}

/// Gives how many items have left a belt by a lane since it got a meter. Without a meter, returns
/// `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_meter(
    world: Option<&BwFreeform>,
    handle: u32,
    lane: BwLane,
    items: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| {
        let (items, lane) = (required(items, "items")?, lane.value("lane")?);
        let (world, belt) = (&host.world, Handle(handle));
        let count = lane.map_or_else(|| world.meter(belt), |lane| world.meter_on(belt, lane));
        items.write(count.ok_or(Failure::NOT_FOUND)?);
        Ok(())
    })
}

/// As `bw_world_production`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_production(
    world: Option<&BwFreeform>,
    tag: i32,
    counts: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_production(tag, counts, |tag, out| host.world.production(tag, out)))
}

/// Follows the queue of a belt or a part, and gives the handle of what holds it up, and the reason.
/// If nothing does, returns `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_why_stuck(
    world: Option<&BwFreeform>,
    handle: u32,
    cause: Option<&mut MaybeUninit<u32>>,
    reason: Option<&mut MaybeUninit<BwReason>>,
) -> BwStatus {
    ask(world, |host| {
        let (cause, reason) = (required(cause, "cause")?, required(reason, "reason")?);
        let stuck = host.world.why_stuck(Handle(handle)).ok_or(Failure::NOT_FOUND)?;
        cause.write(stuck.handle.0);
        reason.write(BwReason::of(stuck.reason));
        Ok(())
    })
}

/// As a `BwStuck`, in a free-form world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFreeformStuck {
    /// The belt or the part that holds items up.
    pub handle: u32,
    /// What holds them up there.
    pub reason: BwReason,
}

impl Record for BwFreeformStuck {}

/// Gives a `BwFreeformStuck` for each of some belts and parts. For one that is not stuck, the whole
/// record is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_why_each_stuck(
    world: Option<&BwFreeform>,
    handles: *const u32,
    count: u64,
    causes: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: there are `count` handles.
        let handles = unsafe { list(handles, count, "handles") }?.iter().copied().map(Handle);
        let (causes, mut found) = (required(causes, "causes")?, Vec::new());
        host.world.why_each_stuck(&Vec::from_iter(handles), &mut found);
        let record =
            |it: Stuck| BwFreeformStuck { handle: it.handle.0, reason: BwReason::of(it.reason) };
        causes.fill(found.into_iter().map(|it| it.map_or(BwFreeformStuck::zeroed(), record)))
    })
}
