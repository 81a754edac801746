//! Converts a distance along a course into a position and a direction.
//!
//! An [`Edge`] is set up once for the straight line between two knots, and then places each item on
//! it. Near a knot an item's direction blends into that of the next edge, so it turns smoothly.

use super::Bounds;
use crate::base::geometry::vector::{self, Vector};
use crate::base::geometry::{Course, Lane};
use crate::base::units::TILE;

/// An item turns over at most this distance on either side of a knot.
const TURN: i32 = TILE / 4;

/// How many tiles a lane lies from the middle of its belt.
const ASIDE: f32 = 0.25;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The distances of its knots.
    from: i32,
    to: i32,
    start: [f32; 3],
    /// The change of position for each unit of distance.
    step: [f32; 3],
    direction: [f32; 3],
    /// From the middle of the belt to the lane.
    aside: [f32; 2],
    /// The tiles that the lane lies to the right.
    right: f32,
    /// The directions at its two knots.
    at_knots: [[f32; 3]; 2],
    /// The distances between which the direction is its own.
    straight: [i32; 2],
}

impl Edge {
    /// The edge that a distance is on. The course's points count from `origin`.
    #[inline]
    pub fn new(
        course: &Course,
        distance: i32,
        lane: Option<Lane>,
        origin: Vector,
        bounds: &Bounds,
    ) -> Self {
        let (knots, index) = (course.knots(), course.edge_at(distance));
        let chord = |index: usize| {
            Some(vector::sub(knots.get(index + 1)?.point.tiles(), knots[index].point.tiles()))
        };
        let [behind, own, ahead] = [index.checked_sub(1), Some(index), Some(index + 1)]
            .map(|it| vector::unit(chord(it?)?));
        let direction = own.or(behind).or(ahead).unwrap_or([1.0, 0.0, 0.0]);
        let (from, to) = (knots[index].distance, knots[index + 1].distance);
        let turn = |other: Option<Vector>| other.map_or(0, |_| TURN.min((to - from) / 2));
        let halfway =
            |other: Option<Vector>| vector::lerp(direction, other.unwrap_or(direction), 0.5);
        let right = lane.map_or(0.0, |lane| if lane == Lane::Right { ASIDE } else { -ASIDE });
        // A belt that goes straight up or down has its lanes as they were before.
        let mut headings = [own, behind, ahead].into_iter().flatten().filter(|_| lane.is_some());
        let aside = headings.find_map(|it| beside(narrow(it), right)).unwrap_or([0.0, right]);
        let step =
            vector::scale(chord(index).unwrap_or_default(), 1.0 / f64::from((to - from).max(1)));
        Self {
            from,
            to,
            start: bounds.position(vector::add(origin, knots[index].point.tiles())),
            step: narrow(step),
            direction: narrow(direction),
            aside,
            right,
            at_knots: [behind, ahead].map(|it| narrow(halfway(it))),
            straight: [from + turn(behind), to - turn(ahead)],
        }
    }

    #[inline(always)]
    pub fn has(&self, distance: i32) -> bool {
        (self.from < distance) & (distance <= self.to)
    }

    /// The position and the direction at a distance. One before the course's start lies on its
    /// first edge, extended backwards.
    #[inline(always)]
    pub fn at(&self, distance: i32) -> [[f32; 3]; 2] {
        let (along, step) = match distance - self.from {
            along @ 0.. => (along as f32, self.step),
            along => (along as f32 / TILE as f32, self.direction),
        };
        let (mut direction, mut aside) = (self.direction, self.aside);
        if (distance < self.straight[0] || distance > self.straight[1]) && along > 0.0 {
            direction = self.turning(distance);
            aside = beside(direction, self.right).unwrap_or(aside);
        }
        let [x, y, z] = [0, 1, 2].map(|axis| self.start[axis] + step[axis] * along);
        [[x + aside[0], y + aside[1], z], direction]
    }

    fn turning(&self, distance: i32) -> [f32; 3] {
        let end = usize::from(distance > self.straight[1]);
        let knot = [self.from, self.to][end];
        let share = (distance - knot) as f32 / (self.straight[end] - knot) as f32;
        let (at_knot, own) = (self.at_knots[end], self.direction);
        let blend = [0, 1, 2].map(|axis| at_knot[axis] + (own[axis] - at_knot[axis]) * share);
        let length = blend.iter().map(|it| it * it).sum::<f32>().sqrt();
        if length > 1e-6 { blend.map(|it| it / length) } else { own }
    }
}

/// The level displacement of so many tiles to the right of a direction, unless that is vertical.
#[inline]
fn beside([x, y, _]: [f32; 3], tiles: f32) -> Option<[f32; 2]> {
    let length = (x * x + y * y).sqrt();
    (length > 1e-4).then(|| [-y * tiles / length, x * tiles / length])
}

#[inline]
fn narrow(vector: Vector) -> [f32; 3] {
    vector.map(|it| it as f32)
}
