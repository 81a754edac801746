//! Copying and pasting layouts.

use std::mem::MaybeUninit;

use beltwork::Stamp;

use super::edits::{BwApplied, BwBatch, keep};
use super::handle::{BwWorld, ask, change};
use crate::boundary::{BwStatus, Code, answer, guard, required};
use crate::describe::BwModel;

/// A copy of a rectangle's parts, as they were built, and of the ways that items flow between them.
pub struct BwStamp(Stamp);

/// Makes a stamp of the parts that lie wholly in the rectangle with two tiles at opposite corners.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_copy(
    world: Option<&BwWorld>,
    x0: i32,
    y0: i32,
    x1: i32,
    y1: i32,
    stamp: Option<&mut MaybeUninit<Box<BwStamp>>>,
) -> BwStatus {
    ask(world, |host| answer(stamp, "stamp", BwStamp(host.world.copy((x0, y0), (x1, y1))).into()))
}

/// Frees a stamp. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn bw_stamp_free(stamp: Option<Box<BwStamp>>) {
    drop(stamp);
}

/// Gives how many tiles a stamp covers: from west to east, and from north to south.
#[unsafe(no_mangle)]
pub extern "C" fn bw_stamp_size(
    stamp: Option<&BwStamp>,
    width: Option<&mut MaybeUninit<u32>>,
    height: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    guard(|| {
        let (size, height) = (required(stamp, "stamp")?.0.size(), required(height, "height")?);
        answer(width, "width", size.0)?;
        height.write(size.1);
        Ok(())
    })
}

/// Turns a stamp a quarter turn clockwise.
#[unsafe(no_mangle)]
pub extern "C" fn bw_stamp_rotate(stamp: Option<&mut BwStamp>) -> BwStatus {
    guard(|| required(stamp, "stamp").map(|stamp| stamp.0 = stamp.0.rotated()))
}

/// Swaps a stamp's east and west.
#[unsafe(no_mangle)]
pub extern "C" fn bw_stamp_mirror(stamp: Option<&mut BwStamp>) -> BwStatus {
    guard(|| required(stamp, "stamp").map(|stamp| stamp.0 = stamp.0.mirrored()))
}

/// Replaces the contents of `batch` with the commands that build a stamp in a world of some model,
/// with its north-west corner on a tile.
#[unsafe(no_mangle)]
pub extern "C" fn bw_stamp_commands(
    stamp: Option<&BwStamp>,
    x: i32,
    y: i32,
    model: BwModel,
    batch: Option<&mut BwBatch>,
) -> BwStatus {
    guard(|| {
        let commands = required(stamp, "stamp")?.0.commands((x, y), model.value("model")?);
        required(batch, "batch").map(|batch| batch.0 = commands)
    })
}

/// Gives 1 if a stamp could be pasted with its north-west corner on a tile, and build over nothing,
/// and otherwise 0.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_fits(
    world: Option<&BwWorld>,
    stamp: Option<&BwStamp>,
    x: i32,
    y: i32,
    fits: Option<&mut MaybeUninit<u32>>,
) -> BwStatus {
    ask(world, |host| {
        answer(fits, "fits", host.world.fits(&required(stamp, "stamp")?.0, (x, y)).into())
    })
}

/// Builds a stamp with its north-west corner on a tile, as one batch. `applied` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_paste(
    world: Option<&mut BwWorld>,
    stamp: Option<&BwStamp>,
    x: i32,
    y: i32,
    applied: Option<&mut BwApplied>,
) -> BwStatus {
    change(world, |host| keep(host.world.paste(&required(stamp, "stamp")?.0, (x, y))?, applied))
}

/// Makes a new world of the edge model, with this one's parts, links and power levels.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_to_edge_model(
    world: Option<&BwWorld>,
    converted: Option<&mut MaybeUninit<Box<BwWorld>>>,
) -> BwStatus {
    ask(world, |host| answer(converted, "converted", BwWorld::new(host.world.to_edge_model())))
}
