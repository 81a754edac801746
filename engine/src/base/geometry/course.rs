//! A course: the line that a link or a free-form belt follows, as the engine stores it.
//!
//! It is a polyline whose corners, the *knots*, each have a fixed-point position and a distance
//! along the belt. An item's distance is turned into a point by interpolating between two knots. A
//! tick never reads a course.

use smallvec::SmallVec;

use super::vector::{self, Vector};
use crate::base::error::{Error, Problem};
use crate::base::memory::HeapSize;
use crate::base::units::TILE;
use crate::base::wire::{Read, Reader, Wire, require};

/// A point in fixed point, with [`Self::STEPS`] steps to a tile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point(pub [i32; 3]);

impl Point {
    pub const STEPS: i32 = 8192;

    /// How many tiles from the origin a point may lie, on each axis.
    pub const LIMITS: Vector = [100_000.0, 100_000.0, 10_000.0];

    pub fn new(point: Vector) -> Result<Self, Error> {
        for ((axis, tiles), limit) in ["x", "y", "z"].into_iter().zip(point).zip(Self::LIMITS) {
            Error::check_range(axis, tiles, -limit, limit)?;
        }
        Ok(Self::nearest(point))
    }

    /// For a point that is known to be about within the limits.
    fn nearest(point: Vector) -> Self {
        Self([0, 1, 2].map(|axis| {
            let tiles = point[axis].clamp(-Self::LIMITS[axis], Self::LIMITS[axis]);
            (tiles * f64::from(Self::STEPS)).round() as i32
        }))
    }

    #[inline]
    pub fn tiles(self) -> Vector {
        self.0.map(|steps| f64::from(steps) * (1.0 / f64::from(Self::STEPS)))
    }
}

impl Wire for Point {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.iter().for_each(|steps| steps.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let point = Self([reader.get()?, reader.get()?, reader.get()?]);
        require(Self::new(point.tiles()).is_ok(), "a point").map(|()| point)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Knot {
    pub point: Point,
    pub distance: i32,
}

/// At least two knots, whose distances start at 0 and never fall. Two knots have the same distance
/// where belts that did not meet were joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Course(SmallVec<[Knot; 2]>);

impl Course {
    /// The most tiles of a belt's length, and of the line that it is drawn along.
    pub const LONGEST: f64 = 10_000.0;

    pub const MOST_KNOTS: usize = 16_384;

    /// The course through some points, with its length spread evenly along it. `length` is in
    /// units, and by default that of the line itself, rounded once.
    pub fn through(points: &[Vector], length: Option<i32>) -> Result<Self, Error> {
        let steps = || points.windows(2).map(|pair| vector::norm(vector::sub(pair[1], pair[0])));
        let tiles: f64 = steps().sum();
        Error::check_range("path", tiles, 0.0, Self::LONGEST)?;
        let length = length.unwrap_or((tiles * f64::from(TILE)).round() as i32);
        let mut knots = SmallVec::with_capacity(points.len());
        let mut covered = 0.0;
        for (&point, step) in points.iter().zip([0.0].into_iter().chain(steps())) {
            covered += step;
            let share = if tiles > 0.0 { covered / tiles } else { 0.0 };
            let distance = (share * f64::from(length)).round() as i32;
            knots.push(Knot { point: Point::nearest(point), distance });
        }
        knots[points.len() - 1] = Knot { distance: length, ..knots[points.len() - 1] };
        Ok(Self(knots))
    }

    #[inline]
    pub fn knots(&self) -> &[Knot] {
        &self.0
    }

    pub fn points(&self) -> Vec<Vector> {
        self.0.iter().map(|knot| knot.point.tiles()).collect()
    }

    /// In units.
    #[inline]
    pub fn length(&self) -> i32 {
        self.0[self.0.len() - 1].distance
    }

    /// The tiles of the line that it is drawn along.
    pub fn extent(&self) -> f64 {
        let step =
            |it: &[Knot]| vector::norm(vector::sub(it[1].point.tiles(), it[0].point.tiles()));
        self.0.windows(2).map(step).sum()
    }

    /// The index of the knot that starts the edge which a distance is on, or else the nearest edge.
    #[inline]
    pub fn edge_at(&self, distance: i32) -> usize {
        self.0[1..self.0.len() - 1].partition_point(|knot| knot.distance < distance)
    }

    /// The point at a distance, which must be on the course.
    pub fn point_at(&self, distance: i32) -> Vector {
        let edge = self.edge_at(distance);
        let [from, to] = [self.0[edge], self.0[edge + 1]];
        let share = f64::from(distance - from.distance) / f64::from(to.distance - from.distance);
        vector::lerp(from.point.tiles(), to.point.tiles(), if share > 0.0 { share } else { 0.0 })
    }

    /// Whether a point lies to the right of the course at a distance, as seen from above.
    pub fn has_on_right(&self, distance: i32, point: Point) -> bool {
        let edge = self.edge_at(distance);
        let [from, to, point] =
            [self.0[edge].point, self.0[edge + 1].point, point].map(|it| it.0.map(i64::from));
        (to[0] - from[0]) * (point[1] - from[1]) > (to[1] - from[1]) * (point[0] - from[0])
    }

    /// The two courses before and after a distance, which must lie strictly within this one.
    pub fn cut(&self, distance: i32) -> [Self; 2] {
        let knots = self.0.iter().copied();
        let cut = Knot { point: Point::nearest(self.point_at(distance)), distance };
        let mut on_cut = knots.clone().filter(|knot| knot.distance == distance);
        let end = on_cut.next().unwrap_or(cut);
        let start = on_cut.next_back().unwrap_or(end);
        let before = knots.clone().filter(|knot| knot.distance < distance).chain([end]);
        let after = [start].into_iter().chain(knots.filter(|knot| knot.distance > distance));
        let after = after.map(|knot| Knot { distance: knot.distance - distance, ..knot });
        [Self(before.collect()), Self(after.collect())]
    }

    /// This course and then another. The knot between them is dropped if a cut would bring it
    /// back, so a belt that is cut and joined again and again does not grow.
    pub fn join(&self, next: &Self) -> Result<Self, Error> {
        let (seam, offset) = (self.0.len() - 1, self.length());
        let moved = next.0.iter().map(|it| Knot { distance: it.distance + offset, ..*it });
        let meets = self.0[seam].point == next.0[0].point;
        let mut knots: SmallVec<[Knot; 2]> =
            self.0.iter().copied().chain(moved.skip(meets.into())).collect();
        let straight = Self([knots[seam - 1], knots[seam + 1]].into());
        if meets && Point::nearest(straight.point_at(offset)) == knots[seam].point {
            knots.remove(seam);
        }
        knots.shrink_to_fit();
        let joined = Self(knots);
        joined.check().map(|()| joined)
    }

    fn check(&self) -> Result<(), Error> {
        if self.0.len() > Self::MOST_KNOTS {
            return Err(Error::new("path", Problem::TooMany { max: Self::MOST_KNOTS }));
        }
        let length = f64::from(self.length()) / f64::from(TILE);
        Error::check_range("length", length, 0.0, Self::LONGEST)?;
        // Rounding each knot may lengthen a line that was just within the limit.
        Error::check_range("path", self.extent(), 0.0, Self::LONGEST + 10.0)
    }
}

/// Each knot is written as its difference from the one before, which is short.
impl Wire for Course {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.len().put(bytes);
        let mut last = [0; 4];
        for &Knot { point: Point([x, y, z]), distance } in &self.0 {
            for (last, number) in last.iter_mut().zip([x, y, z, distance]) {
                (number - std::mem::replace(last, number)).put(bytes);
            }
        }
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let (count, mut last) = (reader.count()?, [0i32; 4]);
        require((2..=Self::MOST_KNOTS).contains(&count), "a path")?;
        let mut knots = SmallVec::<[Knot; 2]>::with_capacity(count);
        for _ in 0..count {
            for number in &mut last {
                *number = number.saturating_add(reader.get()?);
            }
            let [x, y, z, distance] = last;
            require(Point::new(Point([x, y, z]).tiles()).is_ok(), "a point")?;
            knots.push(Knot { point: Point([x, y, z]), distance });
        }
        let is_in_order = knots[0].distance == 0 && knots.is_sorted_by_key(|it| it.distance);
        let course = Self(knots);
        require(is_in_order && course.check().is_ok(), "a path").map(|()| course)
    }
}

impl HeapSize for Course {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}
