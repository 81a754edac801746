//! Asking by tile.

use std::mem::MaybeUninit;

use beltwork::{Direction, Lane, PowerGroup, Store};

use super::give_tiles;
use super::handle::{BwWorld, ask};
use crate::boundary::{BwBuffer, BwStatus, Code, Failure, Growable, Reply, answer, required};
use crate::describe::{BwDirection, BwItem, BwLane, BwPart, BwTally, BwTile};

/// What a machine has in it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwStore {
    /// The size of this struct.
    pub size: u32,
    /// 1 if it is waiting to be woken, as an assembler is during a craft, and otherwise 0.
    pub alarm_is_set: u32,
    /// How many items are stored.
    pub stored: u64,
    /// How many items are waiting to leave.
    pub outgoing: u64,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwStore {}

impl From<&Store> for BwStore {
    fn from(it: &Store) -> Self {
        let (alarm_is_set, stored, outgoing) =
            (it.alarm_is_set().into(), it.stored(), it.outgoing());
        Self { alarm_is_set, stored, outgoing, ..Self::default() }
    }
}

/// Gives the part that covers a tile, as it was built and has since been turned, and its north-west
/// tile; or `BW_STATUS_NOT_FOUND`. Its lists and its machine are written to `storage`, a buffer of
/// bytes, and last while those are left alone. It can be changed, and given to a command.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_part(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    corner: Option<&mut MaybeUninit<BwTile>>,
    part: *mut BwPart,
    storage: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (corner, storage) = (required(corner, "corner")?, required(storage, "storage")?);
        // SAFETY: `part` is null, or as long as it says.
        let reply = unsafe { Reply::new(part, "part") }?;
        let (tile, found) = host.world.part((x, y)).ok_or(Failure::NOT_FOUND)?;
        reply.write(storage.hold(|arena| BwPart::describe(found, arena))?);
        corner.write(tile.into());
        Ok(())
    })
}

/// Gives the north-west `BwTile` of every part, in reading order. This visits every tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_parts(
    world: Option<&BwWorld>,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(tiles, "tiles")?.fill(host.world.parts().iter().map(|it| BwTile::from(it.0)))
    })
}

/// Gives each `BwTile` that feeds a tile, clockwise from north.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_parents(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_tiles(&host.world.parents((x, y)), tiles))
}

/// Gives each `BwTile` that a tile feeds, clockwise from north.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_children(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| give_tiles(&host.world.children((x, y)), tiles))
}

/// Gives the set of `BwDirection`s in which edges are set to flow out of a tile. In the tile model,
/// those are the sides on which it feeds a neighbour.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_flows_out(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    sides: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    ask(world, |host| {
        let found = Direction::ALL.into_iter().filter(|&side| host.world.flows_out((x, y), side));
        answer(sides, "sides", found.map(|side| BwDirection::of(side).0).sum())
    })
}

/// Gives each `BwItem` on a tile's belts, front to back, and then those in its machine.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_items_on(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(items, "items")?.fill(host.world.items_on((x, y)).into_iter().map(BwItem::from))
    })
}

/// Gives a `BwTally` for each kind that the sink on a tile has taken, in order of kind. Without a
/// sink, returns `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_delivered(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    tallies: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let tallies = required(tallies, "tallies")?;
        let counts = host.world.delivered((x, y)).ok_or(Failure::NOT_FOUND)?;
        tallies.fill(counts.iter().map(BwTally::describe))
    })
}

/// Gives what the machine on a tile has in it, or `BW_STATUS_NOT_FOUND`. A processor has one for
/// each lane, and `BW_LANE_ALL` gives the left one's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_store(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    lane: BwLane,
    store: *mut BwStore,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `store` is null, or as long as it says.
        let reply = unsafe { Reply::new(store, "store") }?;
        let lane = lane.value("lane")?.unwrap_or(Lane::Left);
        reply.write(host.world.store_on((x, y), lane).ok_or(Failure::NOT_FOUND)?.into());
        Ok(())
    })
}

/// Gives a group's power level, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_power(
    world: Option<&BwWorld>,
    group: u32,
    level: Option<&mut MaybeUninit<f64>>,
) -> BwStatus {
    ask(world, |host| answer(level, "level", host.world.power(PowerGroup(group))))
}
