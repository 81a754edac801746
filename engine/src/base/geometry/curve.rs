//! [`Curve`], the path of a link or a free-form belt as a game describes it.
//!
//! When the belt is built, its curve is checked and flattened to a [course](super::course).

use std::sync::Arc;

use super::course::{Course, Point};
use super::vector::{Vector, add, norm, scale, sub};
use crate::base::error::{Error, Problem};
use crate::base::wire::{Read, Reader, Wire, wire_variants};

/// A line through points in 3D. Each point is `[x, y, z]` in tiles, with `x` east, `y` south and
/// `z` up. Like a part, it is checked when it is built.
///
/// ```
/// use beltwork::Curve;
///
/// let ramp = Curve::polyline([[0.0, 0.0, 0.0], [4.0, 0.0, 3.0], [6.0, 0.0, 3.0]]);
/// assert_eq!(ramp.length(), 7.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Shape);

#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Polyline(Arc<[Vector]>),
    Spline(Arc<[Vector]>),
    /// That of a belt which was built, so that laying it again gives just the same belt.
    Built(Course),
}

impl Curve {
    /// The most points of a polyline.
    pub const MAX_POINTS: usize = Course::MOST_KNOTS;

    /// The most points of a spline.
    pub const MAX_SPLINE_POINTS: usize = Course::MOST_KNOTS / MOST_EDGES;

    /// The straight line from one point to another.
    pub fn line(from: [f64; 3], to: [f64; 3]) -> Self {
        Self::polyline([from, to])
    }

    /// Straight lines from each point to the next.
    pub fn polyline(points: impl IntoIterator<Item = [f64; 3]>) -> Self {
        Self(Shape::Polyline(points.into_iter().collect()))
    }

    /// A smooth curve that passes through each point: a centripetal Catmull-Rom spline.
    pub fn spline(points: impl IntoIterator<Item = [f64; 3]>) -> Self {
        Self(Shape::Spline(points.into_iter().collect()))
    }

    /// Whether it is a spline.
    pub fn is_spline(&self) -> bool {
        matches!(self.0, Shape::Spline(_))
    }

    /// The points that it was given.
    pub fn get_points(&self) -> Vec<[f64; 3]> {
        match &self.0 {
            Shape::Polyline(points) | Shape::Spline(points) => points.to_vec(),
            Shape::Built(course) => course.points(),
        }
    }

    /// The polyline that items follow, from which to make a belt's mesh. A spline has 4 to 16
    /// straight edges from each of its points to the next, according to how much it bends.
    pub fn flattened(&self) -> Vec<[f64; 3]> {
        match &self.0 {
            Shape::Spline(points) => flatten(points),
            _ => self.get_points(),
        }
    }

    /// The length of that polyline, in tiles.
    pub fn length(&self) -> f64 {
        self.flattened().windows(2).map(|pair| norm(sub(pair[1], pair[0]))).sum()
    }

    pub(crate) fn of(course: &Course) -> Self {
        Self(Shape::Built(course.clone()))
    }

    /// The same curve with each point moved.
    pub(crate) fn map(&self, moved: impl Fn(Vector) -> Vector) -> Self {
        let points = self.get_points().into_iter().map(moved);
        if self.is_spline() { Self::spline(points) } else { Self::polyline(points) }
    }

    /// Checks it, and gives it a length in units, which by default is its own.
    pub(crate) fn course(&self, length: Option<i32>) -> Result<Course, Error> {
        let (points, max) = match &self.0 {
            Shape::Built(course) if length.is_none_or(|it| it == course.length()) => {
                return Ok(course.clone());
            }
            Shape::Built(course) => return Course::through(&course.points(), length),
            Shape::Polyline(points) => (points, Self::MAX_POINTS),
            Shape::Spline(points) => (points, Self::MAX_SPLINE_POINTS),
        };
        if points.len() < 2 {
            return Err(Error::invalid("path", "needs at least two points"));
        } else if points.len() > max {
            return Err(Error::new("path", Problem::TooMany { max }));
        } else if points.as_flattened().iter().any(|it| !it.is_finite()) {
            return Err(Error::invalid("path", "has a coordinate that is not finite"));
        }
        points.iter().try_for_each(|&point| Point::new(point).map(drop))?;
        match self.is_spline() {
            true => Course::through(&flatten(points), length),
            false => Course::through(points, length),
        }
    }
}

/// From one point of a spline to the next there are as many edges as keep within about
/// [`TOLERANCE`] tiles of the curve, between these limits. With fewer, a bend of closely spaced
/// points would show its corners.
const FEWEST_EDGES: usize = 4;
const MOST_EDGES: usize = 16;
const TOLERANCE: f64 = 1.0 / 128.0;

/// Each span from one point to the next is a cubic Hermite curve. Its tangents are weighted by the
/// square roots of the spans' lengths, which keeps it from looping where points are unevenly
/// spaced.
fn flatten(points: &[Vector]) -> Vec<Vector> {
    let mut points = points.to_vec();
    let last = points.last().copied();
    points.dedup();
    let weight = |a, b| norm(sub(b, a)).sqrt().max(1e-9);
    // The velocity at a point, for a parameter that grows by `weight` along each span.
    let velocity = |index: usize| {
        let (before, at) = (points[index.saturating_sub(1)], points[index]);
        let after = points[(index + 1).min(points.len() - 1)];
        let (behind, ahead) = (weight(before, at), weight(at, after));
        let own = add(scale(sub(at, before), 1.0 / behind), scale(sub(after, at), 1.0 / ahead));
        let is_end = index == 0 || index == points.len() - 1;
        if is_end { own } else { sub(own, scale(sub(after, before), 1.0 / (behind + ahead))) }
    };
    let mut line = Vec::new();
    for (index, pair) in points.windows(2).enumerate() {
        let (from, chord) = (pair[0], sub(pair[1], pair[0]));
        let [start, end] = [index, index + 1].map(|it| scale(velocity(it), weight(from, pair[1])));
        // An edge strays by at most an eighth of the second derivative, times its share squared.
        let bend = |near, far| norm(sub(scale(chord, 6.0), add(scale(near, 4.0), scale(far, 2.0))));
        let edges = (bend(start, end).max(bend(end, start)) / (8.0 * TOLERANCE)).sqrt().ceil();
        let edges = (edges as usize).clamp(FEWEST_EDGES, MOST_EDGES);
        line.extend((0..edges).map(|step| {
            let t = step as f64 / edges as f64;
            let tangents =
                add(scale(start, t * (1.0 - t) * (1.0 - t)), scale(end, t * t * (t - 1.0)));
            add(add(from, scale(chord, t * t * (3.0 - 2.0 * t))), tangents)
        }));
    }
    // If all the points are the same, the line still has two ends.
    line.extend(last.filter(|_| points.len() == 1));
    line.extend(last);
    line
}

impl Wire for Arc<[Vector]> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        self.as_flattened().iter().for_each(|tiles| tiles.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        (0..reader.count()?).map(|_| Ok([reader.get()?, reader.get()?, reader.get()?])).collect()
    }
}

wire_variants!(Shape, "a path" { 0 => Polyline(points), 1 => Spline(points), 2 => Built(course), });
crate::base::wire::wire_fields!(Curve { 0 });
