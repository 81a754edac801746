//! Picking in a free-form world: finds the belt that a ray touches first, and the item there.
//!
//! The ray is given as the line between two points, and each belt counts as a tube of the given
//! radius. A point is a ray of no length.

use super::items::Drawer;
use super::{Bounds, VisibleItem3};
use crate::base::geometry::vector::{Vector, add, dot, lerp, norm, scale, sub, unit};
use crate::base::geometry::{Course, Point};
use crate::base::units::TILE;
use crate::layout::course_index::Stretch;
use crate::layout::free::{Command, Handle, Layout};
use crate::network::Network;
use crate::query::view::{Found, to_come};
use crate::sim::kernel::Kernels;

/// The ray is searched in steps of at least this many tiles, each with a box of its own.
const STEP: f64 = 32.0;

/// The place on a belt that has been [picked](crate::free::World::pick).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picked {
    /// The belt.
    pub belt: Handle,
    /// How many tiles along it the place is.
    pub distance: f64,
    /// The point there.
    pub point: [f64; 3],
    /// The item that is drawn there, if any is. Its position counts from `point`.
    pub item: Option<VisibleItem3>,
    /// The belt that has that item's leading edge, and the item's index among its items.
    place: (Handle, u32),
}

impl Picked {
    /// The command that takes the item, or one item of a stack, as long as the world has not
    /// changed.
    pub fn take(&self) -> Option<Command> {
        self.item.map(|_| Command::TakeNth(self.place.0, self.place.1))
    }
}

/// A line from `start` that is `length` long.
#[derive(Clone, Copy)]
struct Ray {
    start: Vector,
    direction: Vector,
    length: f64,
}

impl Ray {
    fn at(&self, along: f64) -> Vector {
        add(self.start, scale(self.direction, along))
    }

    /// How far along it the point nearest to another is.
    fn nearest(&self, point: Vector) -> f64 {
        dot(sub(point, self.start), self.direction).clamp(0.0, self.length)
    }

    /// The share of the way from `a` to `b` at which that line comes nearest to the ray.
    fn approach(&self, a: Vector, b: Vector) -> f64 {
        let edge = sub(b, a);
        let across = |it: Vector| sub(it, scale(self.direction, dot(it, self.direction)));
        let share = |towards: Vector, along: Vector| match dot(along, along) {
            square @ 1e-18.. => (dot(towards, along) / square).clamp(0.0, 1.0),
            _ => 0.0,
        };
        // The nearest point to the endless line, and then that to the ray's own nearest point.
        let first = share(across(sub(self.start, a)), across(edge));
        share(sub(self.at(self.nearest(lerp(a, b, first))), a), edge)
    }
}

/// Where a ray touches a belt. The least wins, and the handle breaks ties.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Touch {
    /// How far along the ray it is, plus how far beside it.
    score: f64,
    belt: Handle,
    distance: i32,
}

pub(crate) fn pick(
    layout: &Layout,
    (network, kernels): (&Network, &Kernels),
    [from, to]: [Vector; 2],
    radius: f64,
    fraction: f32,
) -> Option<Picked> {
    // No part of a longer ray than this could be in the world, if it starts there.
    let length = norm(sub(to, from)).min(4.0 * Point::LIMITS[0]);
    let ray = Ray { start: from, direction: unit(sub(to, from)).unwrap_or_default(), length };
    if ![from, to, ray.direction].as_flattened().iter().all(|it| it.is_finite()) {
        return None;
    }
    let Touch { belt, distance, .. } =
        first_touch(layout, ray, Some(radius).filter(|&it| it >= 0.0)?)?;
    let point = layout.belt(belt)?.course.point_at(distance);

    let bounds = Bounds::EVERYWHERE.relative_to(point);
    let drawer = Drawer { network, kernels, bounds, to_come: to_come(fraction) };
    let miss = |item: &VisibleItem3| {
        let centre = add(point, item.position.map(f64::from));
        norm(sub(centre, ray.at(ray.nearest(centre))))
    };
    let (half, mut nearest) = (network.state.shards.spacing() / 2, None::<(Found, VisibleItem3)>);
    let around =
        (distance - half - 1).max(0)..(distance + half).min(layout.belt(belt)?.course.length());
    drawer.draw_belt(layout, belt, around, |found, item| {
        let is_there = (found.centre - distance).abs() <= half;
        if is_there && nearest.is_none_or(|(_, other)| miss(&item) < miss(&other)) {
            nearest = Some((found, item));
        }
    });
    let place =
        nearest.and_then(|(found, _)| place_of(layout, network, found)).unwrap_or((belt, 0));
    let (distance, item) = (f64::from(distance) / f64::from(TILE), nearest.map(|it| it.1));
    Some(Picked { belt, distance, point, item, place })
}

fn first_touch(layout: &Layout, ray: Ray, radius: f64) -> Option<Touch> {
    let (step, mut first) = (STEP.max(2.0 * radius), None::<Touch>);
    let mut start = 0.0;
    while start <= ray.length && first.is_none_or(|it| it.score >= start) {
        let bounds = Bounds::new(ray.at(start), ray.at((start + step).min(ray.length))).ok()?;
        layout.belt_index.near(bounds.corners(), radius, |stretch, _| {
            let course = layout.belt(stretch.owner).map(|it| &it.course);
            for touch in course.into_iter().flat_map(|it| touches(it, stretch, ray, radius)) {
                first = first.filter(|&it| it < touch).or(Some(touch));
            }
        });
        start += step;
    }
    first
}

/// Where a ray touches each edge of a stretch.
fn touches(
    course: &Course,
    stretch: Stretch<Handle>,
    ray: Ray,
    radius: f64,
) -> impl Iterator<Item = Touch> {
    let knots = &course.knots()[course.edge_at(stretch.from + 1)..=course.edge_at(stretch.to) + 1];
    knots.windows(2).filter(|it| it[0].distance < it[1].distance).filter_map(move |pair| {
        let [a, b] = [pair[0].point.tiles(), pair[1].point.tiles()];
        let share = ray.approach(a, b);
        let along = ray.nearest(lerp(a, b, share));
        let miss = norm(sub(lerp(a, b, share), ray.at(along)));
        let distance = pair[0].distance
            + (share * f64::from(pair[1].distance - pair[0].distance)).round() as i32;
        (miss <= radius).then_some(Touch { score: along + miss, belt: stretch.owner, distance })
    })
}

/// The belt that has an item's leading edge, and the item's index among those on that belt.
fn place_of(layout: &Layout, network: &Network, found: Found) -> Option<(Handle, u32)> {
    let (key, mut before) = (network.graph.path(found.segment).legs[0].tile, 0);
    for (segment, indices) in network.slices_on(key) {
        let (segments, slot) = network.locate(segment);
        if segment == found.segment {
            return Some((
                layout.handle_of(key)?,
                (before + segments.count_items(slot, 0..found.index)) as u32,
            ));
        }
        before += segments.count_items(slot, indices);
    }
    None
}
