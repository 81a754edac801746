//! Converts a distance along a course into a position and a direction.
//!
//! An [`Edge`] is set up once for the straight line between two knots, and then places each item on
//! it. Near a knot an item's direction blends into that of the next edge, so it turns smoothly.
//!
//! Each point and direction is one vector of four lanes, of which the last is zero.

use wide::{f32x4, i32x4};

use super::Bounds;
use crate::base::geometry::vector::{self, Vector};
use crate::base::geometry::{Course, Lane, Point};
use crate::base::units::TILE;

/// An item turns over at most this distance on either side of a knot.
const TURN: i32 = TILE / 4;

/// How many tiles a lane lies from the middle of its belt.
const ASIDE: f32 = 0.25;

const EAST: f32x4 = f32x4::from_array([1.0, 0.0, 0.0, 0.0]);
const SOUTH: f32x4 = f32x4::from_array([0.0, 1.0, 0.0, 0.0]);

#[derive(Clone, Copy)]
pub(super) struct Edge<'a> {
    course: &'a Course,
    /// The point that the course's own points count from, as the view gives it.
    origin: Vector,
    /// The tiles that the lane lies to the right.
    right: f32,
    /// Of the knot that it starts at.
    index: usize,
    /// The distances of its knots.
    from: i32,
    to: i32,
    /// The distances between which the direction is its own.
    straight: [i32; 2],
    start: f32x4,
    /// The change of position for each unit of distance.
    step: f32x4,
    /// Those of the edge behind, of itself and of the edge ahead, if they have any.
    directions: [Option<f32x4>; 3],
    direction: f32x4,
    /// From the middle of the belt to the lane.
    aside: f32x4,
}

impl<'a> Edge<'a> {
    /// The edge that a distance is on. The course's points count from `origin`.
    #[inline(always)]
    pub fn new(
        course: &'a Course,
        distance: i32,
        lane: Option<Lane>,
        origin: Vector,
        bounds: &Bounds,
    ) -> Self {
        let right = lane.map_or(0.0, |lane| if lane == Lane::Right { ASIDE } else { -ASIDE });
        let index = course.edge_at(distance);
        let directions = [
            direction(course, index.wrapping_sub(1)),
            direction(course, index),
            direction(course, index + 1),
        ];
        Self::of(course, index, directions, vector::sub(origin, bounds.origin()), right)
    }

    /// Becomes the edge that a distance is on. That is quick for one that is a little way back.
    #[inline(always)]
    pub fn seek(&mut self, distance: i32) {
        if (self.from < distance.max(1)) & (distance <= self.to) {
            return;
        }
        let Self { course, mut index, directions: [behind, own, _], origin, right, .. } = *self;
        let is_one_back = distance <= self.from
            && index > 0
            && (index == 1 || course.knots()[index - 1].distance < distance);
        index = if is_one_back { index - 1 } else { course.edge_at(distance) };
        let [own, ahead] = if is_one_back {
            [behind, own]
        } else {
            [direction(course, index), direction(course, index + 1)]
        };
        *self = Self::of(
            course,
            index,
            [direction(course, index.wrapping_sub(1)), own, ahead],
            origin,
            right,
        );
    }

    #[inline(always)]
    fn of(
        course: &'a Course,
        index: usize,
        directions @ [behind, own, ahead]: [Option<f32x4>; 3],
        origin: Vector,
        right: f32,
    ) -> Self {
        let (first, last) = (course.knots()[index], course.knots()[index + 1]);
        let (from, to) = (first.distance, last.distance);
        let turn = |other: Option<f32x4>| other.map_or(0, |_| TURN.min((to - from) / 2));
        let mut aside = f32x4::ZERO;
        if right != 0.0 {
            aside = own.and_then(beside).unwrap_or_else(|| beside_lift(course, index)) * right;
        }
        let [x, y, z] = vector::add(origin, first.point.tiles());
        Self {
            course,
            origin,
            right,
            index,
            from,
            to,
            straight: [from + turn(behind), to - turn(ahead)],
            start: f32x4::from_array([x as f32, y as f32, z as f32, 0.0]),
            step: chord(first.point, last.point)
                * (1.0 / (Point::STEPS as f32 * (to - from).max(1) as f32)),
            directions,
            direction: own.or(behind).or(ahead).unwrap_or(EAST),
            aside,
        }
    }

    /// The position and the direction at a distance. One before the course's start lies on its
    /// first edge, extended backwards.
    #[inline(always)]
    pub fn at(&self, distance: i32) -> [[f32; 3]; 2] {
        let along = (distance - self.from) as f32;
        let (mut step, mut direction, mut aside) = (self.step, self.direction, self.aside);
        if (distance < self.straight[0]) | (distance > self.straight[1]) {
            if distance <= self.from {
                step = direction * (1.0 / TILE as f32);
            } else {
                [direction, aside] = self.turning(distance);
            }
        }
        let ([x, y, z, _], [east, south, up, _]) =
            ((self.start + step * along + aside).to_array(), direction.to_array());
        [[x, y, z], [east, south, up]]
    }

    /// The direction and the way to the lane near a knot. At the knot, both are half way to those
    /// of the other edge.
    #[inline(always)]
    fn turning(&self, distance: i32) -> [f32x4; 2] {
        let (own, [behind, _, ahead]) = (self.direction, self.directions);
        let (knot, straight, other, index) = match distance > self.straight[1] {
            true => (self.to, self.straight[1], ahead, self.index + 1),
            false => (self.from, self.straight[0], behind, self.index.wrapping_sub(1)),
        };
        let Some(other) = other else { return [own, self.aside] };
        let share = 0.5 * (distance - straight) as f32 / (knot - straight) as f32;
        let mut aside = self.aside;
        if self.right != 0.0 {
            let theirs = beside(other).unwrap_or_else(|| beside_lift(self.course, index));
            aside += (theirs * self.right - aside) * share;
        }
        [unit(own + (other - own) * share).unwrap_or(own), aside]
    }
}

/// In the steps of a [`Point`].
#[inline(always)]
fn chord(Point([x0, y0, z0]): Point, Point([x1, y1, z1]): Point) -> f32x4 {
    i32x4::from_array([x1 - x0, y1 - y0, z1 - z0, 0]).round_float()
}

/// That of the edge which starts at a knot, if there is one and it has a length.
#[inline(always)]
fn direction(course: &Course, index: usize) -> Option<f32x4> {
    match course.knots().get(index..)? {
        [first, last, ..] => unit(chord(first.point, last.point)),
        _ => None,
    }
}

#[inline(always)]
fn unit(vector: f32x4) -> Option<f32x4> {
    let length = (vector * vector).reduce_add().sqrt();
    (length > 1e-6).then(|| vector / length)
}

/// The level unit vector to the right of a direction, unless that is straight up or down.
#[inline(always)]
fn beside(direction: f32x4) -> Option<f32x4> {
    let [x, y, ..] = direction.to_array();
    let length = (x * x + y * y).sqrt();
    (length > 1e-4).then(|| f32x4::from_array([-y, x, 0.0, 0.0]) * (1.0 / length))
}

/// The same for an edge that goes straight up or down. It has that of a nearby edge, and of one
/// behind it if it can.
#[cold]
#[inline(never)]
fn beside_lift(course: &Course, index: usize) -> f32x4 {
    const NEAR: usize = 16;
    let mut near = (index.saturating_sub(NEAR)..index).rev().chain(index + 1..index + NEAR);
    near.find_map(|index| beside(direction(course, index)?)).unwrap_or(SOUTH)
}
