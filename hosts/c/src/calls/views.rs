//! What a game draws. The records have the engine's own layouts, so a list is copied whole.

use std::mem::{MaybeUninit, offset_of};
use std::sync::Mutex;

use beltwork::{ChunkSummary, VisibleArm, VisibleItem, VisibleItem3, VisibleStack, VisibleTile};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask};
use crate::boundary::{
    BwBuffer, BwStatus, Failure, Growable, Outcome, Record, Reply, list, required,
};
use crate::describe::{BwFigure, BwRect, BwTile};

/// An item in view, laid out for an instance buffer. Its centre is at `tile + offset`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleItem {
    /// The tile that its centre is on. Subtract the camera's tile before adding the offset.
    pub tile: BwTile,
    /// How far east and south of the tile's north-west corner, from 0 to 1.
    pub offset: [f32; 2],
    /// The game's own data.
    pub payload: u64,
    /// The way that it travels, in radians clockwise from east.
    pub heading: f32,
    /// Its type.
    pub kind: u16,
    /// Zero, so that a shader can read the kind as 32 bits.
    pub padding: u16,
}

/// A stack in view, or a single item. It is a `BwVisibleItem` with a count in place of the padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleStack {
    /// The tile that its centre is on. Subtract the camera's tile before adding the offset.
    pub tile: BwTile,
    /// How far east and south of the tile's north-west corner, from 0 to 1.
    pub offset: [f32; 2],
    /// The game's own data.
    pub payload: u64,
    /// The way that it travels, in radians clockwise from east.
    pub heading: f32,
    /// Its type.
    pub kind: u16,
    /// How many items it has, from 1 to 255.
    pub count: u16,
}

/// Where a swinging inserter is in its cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwArmPhase(pub u8);

impl BwArmPhase {
    /// It waits for items, or is filling its hand. An instant inserter is always here.
    pub const AT_PICKUP: Self = Self(0);
    /// It is on its way to its drop.
    pub const SWINGING_OUT: Self = Self(1);
    /// It is emptying its hand, or waits for room to.
    pub const AT_DROP: Self = Self(2);
    /// It is on its way back to its pickup.
    pub const SWINGING_BACK: Self = Self(3);
}

/// The arm of an inserter in view, laid out for an instance buffer. It turns about the centre of
/// `tile`, the shorter way from its pickup to its drop, or else clockwise.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleArm {
    /// The inserter's tile.
    pub tile: BwTile,
    /// The way that the arm points, in radians clockwise from east.
    pub angle: f32,
    /// How many tiles the hand is from the tile's centre.
    pub reach: f32,
    /// The payload of the first item in the hand.
    pub payload: u64,
    /// How far the hand is from its pickup, at 0, to its drop, at 1.
    pub progress: f32,
    /// The kind of the items in the hand, if it has any.
    pub kind: u16,
    /// How many items the hand holds.
    pub count: u8,
    /// Where it is in its cycle.
    pub phase: BwArmPhase,
}

/// A tile in view that has a part on it, laid out for an instance buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleTile {
    /// Where it is.
    pub tile: BwTile,
    /// The tiles a second at which its belt runs with the power that it has, or 0 without a belt.
    pub speed: f32,
    /// Its part's power level, from 0 to 1.
    pub power: f32,
    /// How many tiles its part covers: from west to east, and from north to south.
    pub size: [u16; 2],
    /// How many tiles east and south of its part's north-west one it is.
    pub offset: [u16; 2],
    /// The sides that items come in by, as a set of `BwDirection`s.
    pub inputs: u8,
    /// The sides by which it leads away, whether or not anything is there.
    pub outputs: u8,
    /// Those of either sort that are linked to something. The others are open ends.
    pub linked: u8,
    /// What to draw.
    pub figure: BwFigure,
}

/// What is in a square of 16 tiles each way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwChunkSummary {
    /// Its north-west tile.
    pub corner: BwTile,
    /// How many items are on its belts.
    pub items: u32,
    /// How many of those are packed up to their chain's end.
    pub queued: u32,
    /// How many of its tiles have a part on them.
    pub tiles: u16,
    /// The kind of an item from one of its fuller belts, to colour it by.
    pub kind: u16,
}

/// Has the build fail if a record's layout is not that of the engine's.
macro_rules! mirrors {
    ($($record:ty = $original:ty { $($field:ident),* })*) => {$(
        impl Record for $record {}

        const _: () = {
            assert!(size_of::<$record>() == size_of::<$original>());
            $(assert!(offset_of!($record, $field) == offset_of!($original, $field));)*
        };
    )*};
}

mirrors! {
    BwVisibleItem = VisibleItem { tile, offset, payload, heading, kind }
    BwVisibleStack = VisibleStack { tile, offset, payload, heading, kind, count }
    BwVisibleArm = VisibleArm { tile, angle, reach, payload, progress, kind, count }
    BwVisibleTile = VisibleTile { tile, speed, power, size, offset, inputs, outputs, linked }
    BwChunkSummary = ChunkSummary { corner, items, queued, tiles, kind }
}

/// An item that has been picked. `BW_COMMAND_TYPE_TAKE_NTH` takes it by its `tile` and `index`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwPicked {
    /// The size of this struct.
    pub size: u32,
    /// Its place among its tile's items.
    pub index: u32,
    /// The tile that has it, which may be ahead of where it is drawn.
    pub tile: BwTile,
    /// As it is drawn.
    pub drawn: BwVisibleItem,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwPicked {}

/// The lists that the engine fills, kept so that a frame allocates nothing.
#[derive(Default)]
pub(super) struct Scratch {
    items: Spares<VisibleItem>,
    stacks: Spares<VisibleStack>,
    arms: Spares<VisibleArm>,
    tiles: Spares<VisibleTile>,
    chunks: Spares<ChunkSummary>,
    pub links: Spares<VisibleItem3>,
}

/// A list for each of the threads that have asked at once.
pub(super) struct Spares<T>(Mutex<Vec<Vec<T>>>);

impl<T> Default for Spares<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Pod> Spares<T> {
    pub fn give<R: Record>(
        &self,
        buffer: &mut BwBuffer,
        fill: impl FnOnce(&mut Vec<T>),
    ) -> Outcome {
        let spares = || self.0.lock().expect("nothing that holds the lock can panic");
        let mut records = spares().pop().unwrap_or_default();
        fill(&mut records);
        let outcome = buffer.copy::<R>(bytemuck::cast_slice(&records));
        spares().push(records);
        outcome
    }
}

/// Gives a `BwVisibleItem` for each item whose centre is in a rectangle, in no set order. They are
/// drawn a `fraction` of the way from where they were a tick ago, at 0, to where they are, at 1.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_view(
    world: Option<&BwWorld>,
    rect: Option<&BwRect>,
    fraction: f32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (rect, items) = (required(rect, "rect")?.parse()?, required(items, "items")?);
        host.scratch.items.give::<BwVisibleItem>(items, |out| host.world.view(rect, fraction, out))
    })
}

/// As `bw_world_view`, but gives a `BwVisibleStack` for each stack or single item.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_view_stacks(
    world: Option<&BwWorld>,
    rect: Option<&BwRect>,
    fraction: f32,
    stacks: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (rect, stacks) = (required(rect, "rect")?.parse()?, required(stacks, "stacks")?);
        host.scratch
            .stacks
            .give::<BwVisibleStack>(stacks, |out| host.world.view_stacks(rect, fraction, out))
    })
}

/// Gives a `BwVisibleArm` for each inserter whose tile a rectangle overlaps, in no set order.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_view_arms(
    world: Option<&BwWorld>,
    rect: Option<&BwRect>,
    fraction: f32,
    arms: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (rect, arms) = (required(rect, "rect")?.parse()?, required(arms, "arms")?);
        host.scratch
            .arms
            .give::<BwVisibleArm>(arms, |out| host.world.view_arms(rect, fraction, out))
    })
}

/// Gives a `BwVisibleTile` for each built tile that a rectangle overlaps, in no set order.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_view_tiles(
    world: Option<&BwWorld>,
    rect: Option<&BwRect>,
    visible: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (rect, visible) = (required(rect, "rect")?.parse()?, required(visible, "visible")?);
        host.scratch.tiles.give::<BwVisibleTile>(visible, |out| host.world.view_tiles(rect, out))
    })
}

/// Gives a `BwVisibleTile` for each of some tiles that is built on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_view_each_tile(
    world: Option<&BwWorld>,
    tiles: *const BwTile,
    count: u64,
    visible: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: there are `count` tiles.
        let tiles = bytemuck::cast_slice(unsafe { list(tiles, count, "tiles") }?);
        let fill = |out: &mut _| host.world.view_each_tile(tiles, out);
        host.scratch.tiles.give::<BwVisibleTile>(required(visible, "visible")?, fill)
    })
}

/// Gives a `BwChunkSummary` for each chunk that a rectangle overlaps and that has a part.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_summarise(
    world: Option<&BwWorld>,
    rect: Option<&BwRect>,
    chunks: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (rect, chunks) = (required(rect, "rect")?.parse()?, required(chunks, "chunks")?);
        host.scratch.chunks.give::<BwChunkSummary>(chunks, |out| host.world.summarise(rect, out))
    })
}

/// Gives the item that is drawn nearest to a point, or `BW_STATUS_NOT_FOUND` if the centre of none
/// is within `radius` tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_world_pick(
    world: Option<&BwWorld>,
    x: f64,
    y: f64,
    radius: f64,
    fraction: f32,
    picked: *mut BwPicked,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `picked` is null, or as long as it says.
        let reply = unsafe { Reply::new(picked, "picked") }?;
        let it = host.world.pick([x, y], radius, fraction).ok_or(Failure::NOT_FOUND)?;
        let (tile, drawn) = (it.tile.into(), bytemuck::cast(it.drawn));
        reply.write(BwPicked { index: it.index, tile, drawn, ..BwPicked::default() });
        Ok(())
    })
}

/// Gives the least rectangle that has every built tile, or `BW_STATUS_NOT_FOUND` if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_bounds(
    world: Option<&BwWorld>,
    rect: Option<&mut MaybeUninit<BwRect>>,
) -> BwStatus {
    ask(world, |host| {
        let rect = required(rect, "rect")?;
        let [x0, y0, x1, y1] = host.world.bounds().ok_or(Failure::NOT_FOUND)?.edges();
        rect.write(BwRect { x0, y0, x1, y1 });
        Ok(())
    })
}
