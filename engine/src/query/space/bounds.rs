//! The box that a view in 3D covers.

use crate::base::error::Error;
use crate::base::geometry::vector::{self, Vector};

/// A box of space, to view. It holds its least `x`, `y` and `z`, and not its greatest.
///
/// A view gives positions as `f32`s, which far from the origin are too coarse to look smooth. A
/// game with a large world has them count from [a point near its camera](Self::relative_to).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    corners: [Vector; 2],
    origin: Vector,
}

impl Bounds {
    /// All of space.
    pub const EVERYWHERE: Self =
        Self { corners: [[f64::NEG_INFINITY; 3], [f64::INFINITY; 3]], origin: [0.0; 3] };

    /// The box between two opposite corners, in tiles. A coordinate may be infinite.
    ///
    /// # Errors
    /// If a coordinate is not a number.
    pub fn new(corner: [f64; 3], opposite: [f64; 3]) -> Result<Self, Error> {
        if corner.iter().chain(&opposite).any(|it| it.is_nan()) {
            return Err(Error::invalid("bounds", "have a coordinate that is not a number"));
        }
        let corners =
            [f64::min, f64::max].map(|pick| [0, 1, 2].map(|it| pick(corner[it], opposite[it])));
        Ok(Self { corners, origin: [0.0; 3] })
    }

    /// Has the positions in a view count from a point.
    #[must_use]
    pub fn relative_to(self, origin: [f64; 3]) -> Self {
        Self { origin, ..self }
    }

    /// Its least corner, and its greatest.
    pub fn corners(&self) -> [[f64; 3]; 2] {
        self.corners
    }

    /// The point that positions count from.
    pub fn origin(&self) -> [f64; 3] {
        self.origin
    }

    /// A point as a view gives it.
    #[inline]
    pub(super) fn position(&self, point: Vector) -> [f32; 3] {
        vector::sub(point, self.origin).map(|it| it as f32)
    }

    /// A test of whether a position that a view gives is in the box.
    pub(super) fn test(&self) -> impl Fn([f32; 3]) -> bool + Copy + use<> {
        let [min, max] = self.corners.map(|it| self.position(it));
        move |at| (0..3).all(|axis| (min[axis]..max[axis]).contains(&at[axis]))
    }
}
