//! The records of views in 3D, and the views of a grid's links.

use std::mem::offset_of;

use beltwork::{VisibleArm3, VisibleItem3};
use bytemuck::{Pod, Zeroable};

use super::handle::{BwWorld, ask};
use super::{BwArmPhase, give_tiles};
use crate::boundary::{BwBuffer, BwStatus, Record, required};
use crate::describe::BwBox3;

/// An item or a stack in a view in 3D, laid out for an instance buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleItem3 {
    /// Its centre, in tiles from the box's `origin`.
    pub position: [f32; 3],
    /// The way that it travels, as a unit vector.
    pub direction: [f32; 3],
    /// The game's own data.
    pub payload: u64,
    /// Its type.
    pub kind: u16,
    /// How many items it has, from 1 to 255.
    pub count: u16,
    /// Zero.
    pub reserved: u32,
}

impl Record for BwVisibleItem3 {}

/// The arm of an inserter in a view in 3D, laid out for an instance buffer.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwVisibleArm3 {
    /// Where the inserter stands, in tiles from the box's `origin`.
    pub base: [f32; 3],
    /// Where its hand is, likewise.
    pub position: [f32; 3],
    /// The way from the base to the hand, as a unit vector.
    pub direction: [f32; 3],
    /// The inserter's handle.
    pub inserter: u32,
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

impl Record for BwVisibleArm3 {}

const _: () = assert!(
    size_of::<BwVisibleItem3>() == size_of::<VisibleItem3>()
        && offset_of!(BwVisibleItem3, count) == offset_of!(VisibleItem3, count)
        && size_of::<BwVisibleArm3>() == size_of::<VisibleArm3>()
        && offset_of!(BwVisibleArm3, count) == offset_of!(VisibleArm3, count)
);

/// Gives a `BwVisibleItem3` for each item on the path of a link whose centre is in a box. These are
/// the items between the centres of its two ends, which `bw_world_view` leaves out.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_view_links(
    world: Option<&BwWorld>,
    bounds: Option<&BwBox3>,
    fraction: f32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (bounds, items) = (required(bounds, "bounds")?.parse()?, required(items, "items")?);
        host.scratch
            .links
            .give::<BwVisibleItem3>(items, |out| host.world.view_links(bounds, fraction, out))
    })
}

/// Gives the `BwTile` of the entrance of each link whose path may pass through a box.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_links_near(
    world: Option<&BwWorld>,
    bounds: Option<&BwBox3>,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let mut entrances = Vec::new();
        host.world.links_near(required(bounds, "bounds")?.parse()?, &mut entrances);
        give_tiles(&entrances, tiles)
    })
}
