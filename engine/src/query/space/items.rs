//! Finds the items in a box, and works out where to draw them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use smallvec::SmallVec;

use super::Bounds;
use super::edge::Edge;
use crate::base::geometry::vector::Vector;
use crate::base::geometry::{Course, Lane, Tile};
use crate::base::item::{Kind, Stack};
use crate::base::units::HALF_TILE;
use crate::graph::Path;
use crate::layout::course_index::Stretch;
use crate::layout::free::{Handle, Layout};
use crate::layout::tiles::{Grid, centre};
use crate::network::Network;
use crate::parts::part::PartType;
use crate::query::view::{Found, to_come};
use crate::sim::kernel::{Kernels, prefetch};
use crate::sim::segments::Inlets;

/// How many tiles from its course an item can be drawn: a lane lies a quarter aside, and an item
/// that waits before a belt's start up to two behind it.
pub(super) const REACH: f64 = 2.5;

/// How many stretches are drawn together.
const BATCH: usize = 16;

/// An item or a stack in a view in 3D, laid out to be copied into an instance buffer.
///
/// It is a plain record, whose fields and layout are fixed.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleItem3 {
    /// Its centre, in tiles from the view's [origin](Bounds::relative_to).
    pub position: [f32; 3],
    /// The way that it travels, as a unit vector.
    pub direction: [f32; 3],
    /// The game's own data.
    pub payload: u64,
    /// Its type.
    pub kind: Kind,
    /// How many items it has, from 1 to 255.
    pub count: u16,
    reserved: u32,
}

impl VisibleItem3 {
    #[inline(always)]
    fn new([position, direction]: [[f32; 3]; 2], stack: Stack) -> Self {
        let (item, count) = (stack.item(), stack.count().into());
        Self { position, direction, payload: item.payload(), kind: item.kind(), count, reserved: 0 }
    }
}

/// What all the stretches of one view share.
pub(super) struct Drawer<'a> {
    pub network: &'a Network,
    pub kernels: &'a Kernels,
    pub bounds: Bounds,
    pub to_come: i32,
}

pub(crate) fn view_links(
    grid: &Grid,
    (network, kernels): (&Network, &Kernels),
    bounds: Bounds,
    fraction: f32,
    out: &mut Vec<VisibleItem3>,
) {
    out.clear();
    let (drawer, is_in) =
        (Drawer { network, kernels, bounds, to_come: to_come(fraction) }, bounds.test());
    grid.link_paths().near(bounds.corners(), REACH, |Stretch { owner, from, to, .. }, is_inner| {
        let part_type = grid.partner(owner).and(grid.spec_at(owner)).map(|it| &it.1.part_type);
        let Some(PartType::Link(link)) = part_type else { return };
        for (span, course) in drawer.spans(owner).filter_map(|it| Some((it, link.course.as_ref()?)))
        {
            drawer.draw(span, (course, centre(owner), HALF_TILE), from..to, |_, item| {
                out.extend((is_inner || is_in(item.position)).then_some(item));
            });
        }
    });
}

pub(crate) fn view_belts(
    layout: &Layout,
    (network, kernels): (&Network, &Kernels),
    bounds: Bounds,
    fraction: f32,
    out: &mut Vec<VisibleItem3>,
) {
    out.clear();
    let drawer = Drawer { network, kernels, bounds, to_come: to_come(fraction) };
    let mut stretches = SmallVec::<[_; BATCH]>::new();
    layout.belt_index.near(bounds.corners(), REACH, |stretch, is_inner| {
        stretches.push((stretch, is_inner));
        if stretches.len() == BATCH {
            drawer.draw_stretches(layout, &stretches, out);
            stretches.clear();
        }
    });
    drawer.draw_stretches(layout, &stretches, out);
}

impl Drawer<'_> {
    /// The first segment of each lane of a span.
    fn spans(&self, key: Tile) -> impl Iterator<Item = Path<'_>> {
        let graph = &self.network.graph;
        let paths = graph.spatial_index.covering(key).map(|entry| graph.path(entry.segment));
        paths.filter(|path| path.legs[0].start == 0)
    }

    /// Draws some stretches of free-form belts, each with whether it is well inside the box.
    ///
    /// A belt leads to its knots and its segments, and those to their items, and each step is
    /// likely to miss the cache. So each is taken for all the stretches in turn, and their misses
    /// overlap.
    #[inline(never)]
    fn draw_stretches(
        &self,
        layout: &Layout,
        stretches: &[(Stretch<Handle>, bool)],
        out: &mut Vec<VisibleItem3>,
    ) {
        let mut lanes = SmallVec::<[_; 2 * BATCH]>::new();
        for (stretch, is_inner) in stretches {
            let Some(laid) = layout.belt(stretch.owner) else { continue };
            let entries = self.network.graph.spatial_index.covering(stretch.owner.key());
            prefetch(laid);
            lanes.extend(
                entries.map(|it| (laid, self.network.graph.path(it.segment), stretch, *is_inner)),
            );
        }
        let segments = |span: Path| &self.network.state.shards[span.home.shard].segments;
        for &(laid, span, ..) in &lanes {
            laid.course.knots().iter().step_by(4).take(4).for_each(|knot| prefetch(knot));
            prefetch(span.legs.as_ptr());
            segments(span).prefetch(span.home.slot());
        }
        lanes.retain(|(_, span, ..)| span.legs[0].start == 0);
        lanes
            .iter()
            .for_each(|&(_, span, ..)| segments(span).prefetch_first_items(span.home.slot()));

        let is_in = self.bounds.test();
        for (laid, span, stretch, is_inner) in lanes {
            self.draw_lane(layout, (&laid.course, span), stretch.from..stretch.to, |_, item| {
                if is_inner || is_in(item.position) {
                    out.push(item);
                }
            });
        }
    }

    /// Draws the items whose centres are in a range of a free-form belt.
    pub fn draw_belt(
        &self,
        layout: &Layout,
        belt: Handle,
        range: Range<i32>,
        mut visit: impl FnMut(Found, VisibleItem3),
    ) {
        let Some(laid) = layout.belt(belt) else { return };
        for span in self.spans(belt.key()) {
            self.draw_lane(layout, (&laid.course, span), range.clone(), &mut visit);
        }
    }

    /// Likewise for one lane. At a chain's start, that includes the items whose centres have yet to
    /// reach the belt.
    #[inline(always)]
    fn draw_lane(
        &self,
        layout: &Layout,
        (course, span): (&Course, Path),
        range: Range<i32>,
        mut visit: impl FnMut(Found, VisibleItem3),
    ) {
        let is_first = range.start == 0 && span.previous().is_none();
        let from = if is_first { i32::MIN / 2 } else { range.start };
        self.draw(span, (course, [0.0; 3], 0), from..range.end, |found, item| match found.centre {
            1.. => visit(found, item),
            _ => self.draw_before_start(layout, (course, span), found, &mut visit),
        });
    }

    /// Draws an item whose centre has yet to reach a chain's first belt. That is on the belt that
    /// it came by, unless that ends so far away that a view of the place would not find it.
    #[inline(never)]
    fn draw_before_start(
        &self,
        layout: &Layout,
        (course, span): (&Course, Path),
        found: Found,
        visit: &mut dyn FnMut(Found, VisibleItem3),
    ) {
        let start = self.bounds.position(course.knots()[0].point.tiles());
        let is_near = |it: &VisibleItem3| {
            it.position.iter().zip(start).all(|(a, b)| f64::from(a - b).abs() < REACH)
        };
        let behind = self.behind_connector(layout, span, found).filter(is_near);
        visit(
            found,
            behind.unwrap_or_else(|| {
                self.draw_one(course, span.legs[0].first().lane, found.centre, found.stack)
            }),
        );
    }

    #[inline(never)]
    fn draw_one(
        &self,
        course: &Course,
        lane: Option<Lane>,
        distance: i32,
        stack: Stack,
    ) -> VisibleItem3 {
        VisibleItem3::new(
            Edge::new(course, distance, lane, [0.0; 3], &self.bounds).at(distance),
            stack,
        )
    }

    /// Draws an item that has just passed a connector on the belt that it came by.
    fn behind_connector(&self, layout: &Layout, span: Path, found: Found) -> Option<VisibleItem3> {
        let side = found.inlet.filter(|_| found.followers < Inlets::MOST)?;
        let piece = self.network.graph.path(self.network.came_by(span, side)?).last_piece();
        let course = &layout.belt(layout.handle_of(piece.tile)?)?.course;
        Some(self.draw_one(course, piece.lane, course.length() + found.centre, found.stack))
    }

    /// Draws the items whose centres are in a range of a course. Its points count from `origin`,
    /// and it starts `offset` along its span.
    #[inline(always)]
    fn draw(
        &self,
        span: Path,
        (course, origin, offset): (&Course, Vector, i32),
        range: Range<i32>,
        mut visit: impl FnMut(Found, VisibleItem3),
    ) {
        let (lane, mut last) = (span.legs[0].first().lane, None::<Edge>);
        let range = range.start + offset..range.end + offset;
        self.network.visit_centres(span, range, self.to_come, self.kernels, |found| {
            let distance = found.centre - offset;
            let edge =
                last.get_or_insert_with(|| Edge::new(course, distance, lane, origin, &self.bounds));
            edge.seek(distance);
            visit(found, VisibleItem3::new(edge.at(distance), found.stack));
        });
    }
}
