//! Points, boxes and paths in 3D.

use beltwork::free::{Handle, Spot};
use beltwork::{Bounds, Curve};
use bytemuck::{Pod, Zeroable};

use crate::boundary::{Arena, Failure, Outcome, Record};

/// A point in 3D, in tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwPoint3 {
    /// East.
    pub x: f64,
    /// South.
    pub y: f64,
    /// Up.
    pub z: f64,
}

impl From<[f64; 3]> for BwPoint3 {
    fn from([x, y, z]: [f64; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<BwPoint3> for [f64; 3] {
    fn from(BwPoint3 { x, y, z }: BwPoint3) -> Self {
        [x, y, z]
    }
}

/// A box of space, to view. A coordinate of a corner may be infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwBox3 {
    /// One corner.
    pub corner: BwPoint3,
    /// The opposite one.
    pub opposite: BwPoint3,
    /// The point that a view's positions count from. They are floats, so in a large world give one
    /// near the camera.
    pub origin: BwPoint3,
}

impl BwBox3 {
    pub(crate) fn parse(&self) -> Outcome<Bounds> {
        Ok(Bounds::new(self.corner.into(), self.opposite.into())?.relative_to(self.origin.into()))
    }
}

/// A place in a free-form world that holds items: a part, or a belt at some distance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct BwSpot {
    /// The part or the belt.
    pub handle: u32,
    /// Ignored.
    pub padding: u32,
    /// The tiles from a belt's start. For a part it is 0.
    pub distance: f64,
}

impl Record for BwSpot {}

impl From<Spot> for BwSpot {
    fn from(Spot { handle, distance }: Spot) -> Self {
        Self { handle: handle.0, padding: 0, distance }
    }
}

impl From<BwSpot> for Spot {
    fn from(spot: BwSpot) -> Self {
        Handle(spot.handle).at(spot.distance)
    }
}

pub(super) fn parse_curve(points: &[BwPoint3], is_spline: u32) -> Outcome<Curve> {
    let points = points.iter().map(|&point| point.into());
    match is_spline {
        0 => Ok(Curve::polyline(points)),
        1 => Ok(Curve::spline(points)),
        _ => Err(Failure::invalid("is_spline", "must be 0 or 1")),
    }
}

/// Its list of points, and whether it is a spline.
pub(super) fn describe_curve(curve: &Curve, arena: &mut Arena) -> ((*const BwPoint3, u32), u32) {
    (arena.list(curve.get_points().into_iter().map(BwPoint3::from)), curve.is_spline().into())
}
