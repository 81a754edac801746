//! Looking over a whole world.

use beltwork::{Misbehaviour, Oddity, Stats};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask};
use crate::boundary::{BwBuffer, BwStatus, Code, Growable, Record, Reply, codes, required};
use crate::describe::BwTile;

/// Totals for a world. At all times `created == consumed + removed + live`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwStats {
    /// The size of this struct.
    pub size: u32,
    /// Zero.
    pub reserved: u32,
    /// How many chains there are.
    pub chains: u64,
    /// How many joins, connectors and splitters there are.
    pub connectors: u64,
    /// How many times an item has left a chain by its end.
    pub hand_overs: u64,
    /// Items made by sources, machines, fills and puts, and the stock of stations.
    pub created: u64,
    /// Items taken by sinks, or sold, destroyed or used up by machines.
    pub consumed: u64,
    /// Items handed back by edits.
    pub removed: u64,
    /// Items in the world.
    pub live: u64,
    /// The sum of the prices of all items sold. It wraps.
    pub sold: u64,
    /// About how many bytes the engine has allocated for it.
    pub memory_bytes: u64,
    /// How many ticks were spread over several threads.
    pub parallel_ticks: u64,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwStats {}

impl BwStats {
    pub(super) fn new(stats: Stats, memory_bytes: usize, parallel_ticks: u64) -> Self {
        let Stats {
            chains, connectors, hand_overs, created, consumed, removed, live, sold, ..
        } = stats;
        let memory_bytes = memory_bytes as u64;
        Self {
            chains,
            connectors,
            hand_overs,
            created,
            consumed,
            removed,
            live,
            sold,
            memory_bytes,
            parallel_ticks,
            ..Self::default()
        }
    }
}

/// Why items stop at a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwOddity(pub u32);

impl BwOddity {
    /// It leads towards a part that leads back towards it.
    pub const FACES_BACK: Self = Self(1);
    /// It leads to nothing that takes items, or has no way out at all.
    pub const POINTS_NOWHERE: Self = Self(2);
    /// It is an end of a tunnel, and has no other end.
    pub const UNPAIRED: Self = Self(3);
}

codes!(BwOddity => Oddity {
    FACES_BACK => Oddity::FacesBack,
    POINTS_NOWHERE => Oddity::PointsNowhere,
    UNPAIRED => Oddity::Unpaired,
});

/// A part of the layout that is legal, but probably not meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwDiagnostic {
    /// Where it is.
    pub tile: BwTile,
    /// What is odd about it.
    pub oddity: BwOddity,
}

impl Record for BwDiagnostic {}

/// Something that a machine asked for, and the engine could not do. No item is lost by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwMisbehaviour(pub u32);

impl BwMisbehaviour {
    /// It answered with more than 8 transforms.
    pub const TOO_MANY_TRANSFORMS: Self = Self(1);
    /// It asked for a time that cannot be.
    pub const TIME_OUT_OF_RANGE: Self = Self(2);
    /// It named an exit that the part does not have.
    pub const NO_SUCH_EXIT: Self = Self(3);
}

codes!(BwMisbehaviour => Misbehaviour {
    TOO_MANY_TRANSFORMS => Misbehaviour::TooManyTransforms,
    TIME_OUT_OF_RANGE => Misbehaviour::TimeOutOfRange,
    NO_SUCH_EXIT => Misbehaviour::NoSuchExit,
});

/// A machine that has misbehaved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwFault {
    /// The north-west tile of its part.
    pub tile: BwTile,
    /// The first thing that it did wrong.
    pub first: BwMisbehaviour,
    /// Zero.
    pub reserved: u32,
    /// How many things it has done wrong.
    pub count: u64,
}

impl Record for BwFault {}

/// Gives counts of parts and items. This visits every chain and machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_stats(world: Option<&BwWorld>, stats: *mut BwStats) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `stats` is null, or as long as it says.
        let reply = unsafe { Reply::new(stats, "stats") }?;
        reply.write(BwStats::new(
            host.world.stats(),
            host.world.memory_bytes(),
            host.world.parallel_ticks(),
        ));
        Ok(())
    })
}

/// Gives each `BwDiagnostic`, in reading order. This visits every tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_diagnostics(
    world: Option<&BwWorld>,
    diagnostics: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let all = host.world.diagnostics().into_iter();
        required(diagnostics, "diagnostics")?
            .fill(all.map(|it| BwDiagnostic { tile: it.tile.into(), oddity: Code::of(it.oddity) }))
    })
}

/// Gives each `BwFault`, in reading order. This visits every machine.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_faults(
    world: Option<&BwWorld>,
    faults: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(faults, "faults")?.fill(host.world.faults().into_iter().map(|it| BwFault {
            tile: it.tile.into(),
            first: Code::of(it.first),
            reserved: 0,
            count: it.count,
        }))
    })
}

/// Checks that every item is accounted for and that the engine's tables agree. If not, which is a
/// bug in the engine, returns `BW_STATUS_INVALID_ARGUMENT`. This visits the whole world.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_validate(world: Option<&BwWorld>) -> BwStatus {
    ask(world, |host| Ok(host.world.validate()?))
}
