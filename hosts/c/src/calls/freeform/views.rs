//! What a game draws of a free-form world.

use std::mem::MaybeUninit;

use beltwork::free::{Command, Picked};

use super::BwFreeform;
use crate::boundary::{BwBuffer, BwStatus, Failure, Growable, Reply, answer, required};
use crate::calls::handle::ask;
use crate::calls::{BwVisibleArm3, BwVisibleItem3};
use crate::describe::{BwBox3, BwPoint3};

/// The place on a belt that has been picked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwFreeformPicked {
    /// The size of this struct.
    pub size: u32,
    /// The belt.
    pub belt: u32,
    /// How many tiles along it the place is.
    pub distance: f64,
    /// The point there.
    pub point: BwPoint3,
    /// The item that is drawn there, whose position counts from `point`. Its `count` is 0 if there
    /// is none.
    pub item: BwVisibleItem3,
    /// The `handle` for a command that takes that item, as long as the world has not changed.
    pub holder: u32,
    /// Likewise the `index`.
    pub index: u32,
}

// SAFETY: it starts with its size, and has only numbers.
unsafe impl Growable for BwFreeformPicked {}

impl From<Picked> for BwFreeformPicked {
    fn from(picked @ Picked { belt, distance, point, item, .. }: Picked) -> Self {
        let (holder, index) = if let Some(Command::TakeNth(it, index)) = picked.take() {
            (it.0, index)
        } else {
            (0, 0)
        };
        let item = item.map(bytemuck::cast).unwrap_or_default();
        Self { size: 0, belt: belt.0, distance, point: point.into(), item, holder, index }
    }
}

/// Gives a `BwVisibleItem3` for each item or stack whose centre is in a box, in no set order.
/// `fraction` is as for `bw_world_view`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_view(
    world: Option<&BwFreeform>,
    bounds: Option<&BwBox3>,
    fraction: f32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (bounds, items) = (required(bounds, "bounds")?.parse()?, required(items, "items")?);
        host.items.give::<BwVisibleItem3>(items, |out| host.world.view(bounds, fraction, out))
    })
}

/// Gives a `BwVisibleArm3` for each inserter that stands in a box, in no set order.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_view_arms(
    world: Option<&BwFreeform>,
    bounds: Option<&BwBox3>,
    fraction: f32,
    arms: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (bounds, arms) = (required(bounds, "bounds")?.parse()?, required(arms, "arms")?);
        host.arms.give::<BwVisibleArm3>(arms, |out| host.world.view_arms(bounds, fraction, out))
    })
}

/// Gives the handle of each part and belt in a box, as a `uint32_t`. It may also give some that
/// are up to 16 tiles outside.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_near(
    world: Option<&BwFreeform>,
    bounds: Option<&BwBox3>,
    handles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let (bounds, handles) =
            (required(bounds, "bounds")?.parse()?, required(handles, "handles")?);
        host.handles.give::<u32>(handles, |out| host.world.near(bounds, out))
    })
}

/// Gives the least box that has every part and belt, or `BW_STATUS_NOT_FOUND` if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn bw_freeform_bounds(
    world: Option<&BwFreeform>,
    bounds: Option<&mut MaybeUninit<BwBox3>>,
) -> BwStatus {
    ask(world, |host| {
        let [corner, opposite] =
            host.world.bounds().ok_or(Failure::NOT_FOUND)?.corners().map(BwPoint3::from);
        answer(bounds, "bounds", BwBox3 { corner, opposite, origin: BwPoint3::default() })
    })
}

/// Gives the first place on a belt that the ray from `start` to `end` passes within `radius` of, or
/// `BW_STATUS_NOT_FOUND`. To pick near a point, give it as both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn bw_freeform_pick(
    world: Option<&BwFreeform>,
    start: Option<&BwPoint3>,
    end: Option<&BwPoint3>,
    radius: f64,
    fraction: f32,
    picked: *mut BwFreeformPicked,
) -> BwStatus {
    ask(world, |host| {
        // SAFETY: `picked` is null, or as long as it says.
        let reply = unsafe { Reply::new(picked, "picked") }?;
        let [start, end] = [*required(start, "start")?, *required(end, "end")?].map(Into::into);
        reply
            .write(host.world.pick(start, end, radius, fraction).ok_or(Failure::NOT_FOUND)?.into());
        Ok(())
    })
}
