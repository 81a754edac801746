//! What machines are doing, and what has been made and used.

use std::mem::MaybeUninit;

use beltwork::{Activity, Kind, Lane, MachineStatus, Production, Tag};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask};
use crate::boundary::{
    BwBuffer, BwStatus, Code, Failure, Growable, Outcome, Record, Reply, answer, required,
};
use crate::describe::{BwLane, narrow};

/// Whether a machine is working, or why it is not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwMachineStatus(pub u32);

impl BwMachineStatus {
    /// It has nothing to do, and lacks nothing that it can name.
    pub const IDLE: Self = Self(0);
    /// It is crafting, or an item is waiting in it.
    pub const WORKING: Self = Self(1);
    /// It needs more of an ingredient or a fuel.
    pub const SHORT_OF: Self = Self(2);
    /// It waits for its products to leave.
    pub const OUTPUT_FULL: Self = Self(3);
    /// Its power level is 0.
    pub const NO_POWER: Self = Self(4);
}

/// What a machine is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwActivity {
    /// The size of this struct.
    pub size: u32,
    /// Whether it is working.
    pub status: BwMachineStatus,
    /// The kind that it is short of, if that is its status.
    pub kind: u16,
    /// Zero.
    pub reserved: u16,
    /// The share of its craft or wait that is done, from 0 to 1.
    pub progress: f32,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwActivity {}

impl From<Activity> for BwActivity {
    fn from(Activity { status, progress, .. }: Activity) -> Self {
        let (status, kind) = match status {
            MachineStatus::Idle => (BwMachineStatus::IDLE, 0),
            MachineStatus::Working => (BwMachineStatus::WORKING, 0),
            MachineStatus::ShortOf(kind) => (BwMachineStatus::SHORT_OF, kind.0),
            MachineStatus::OutputFull => (BwMachineStatus::OUTPUT_FULL, 0),
            MachineStatus::NoPower => (BwMachineStatus::NO_POWER, 0),
            other => panic!("{other:?} has no form in C"),
        };
        Self { status, kind, progress, ..Self::default() }
    }
}

/// How many items of one kind have been made, and how many used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwProduction {
    /// The kind.
    pub kind: u16,
    /// Zero.
    pub padding: [u16; 3],
    /// By sources and machines.
    pub made: u64,
    /// By sinks and machines.
    pub used: u64,
}

impl Record for BwProduction {}

/// Gives what the machine on a tile is doing, or `BW_STATUS_NOT_FOUND`. A processor has one for
/// each lane, and `BW_LANE_ALL` gives the left one's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_activity(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    lane: BwLane,
    activity: *mut BwActivity,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `activity` is null, or as long as it says.
        let reply = unsafe { Reply::new(activity, "activity") }?;
        let lane = lane.value("lane")?.unwrap_or(Lane::Left);
        reply.write(host.world.activity_on((x, y), lane).ok_or(Failure::NOT_FOUND)?.into());
        Ok(())
    })
}

/// Likewise gives how many items of a kind the machine holds, be they stored or waiting to leave.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_held(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    lane: BwLane,
    kind: u16,
    count: Option<&mut MaybeUninit<u64>>,
) -> BwStatus {
    ask(world, |host| {
        let lane = lane.value("lane")?.unwrap_or(Lane::Left);
        let store = host.world.store_on((x, y), lane).ok_or(Failure::NOT_FOUND)?;
        answer(count, "count", store.held_of(Kind(kind)))
    })
}

/// Gives a `BwProduction` for each kind, in order of kind: for the parts that have a tag, or with
/// -1 for all. Only what happened while the game subscribed to `BW_TOPICS_PRODUCTION` counts.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_production(
    world: Option<&BwWorld>,
    tag: i32,
    counts: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_production(tag, counts, |tag, out| host.world.production(tag, out)))
}

pub(super) fn give_production(
    tag: i32,
    counts: Option<&mut BwBuffer>,
    count: impl FnOnce(Option<Tag>, &mut Vec<Production>),
) -> Outcome {
    let mut tallies = Vec::new();
    count((tag != -1).then(|| narrow(tag, "tag").map(Tag)).transpose()?, &mut tallies);
    required(counts, "counts")?.fill(tallies.iter().map(|it| BwProduction {
        kind: it.kind.0,
        padding: [0; 3],
        made: it.made,
        used: it.used,
    }))
}
