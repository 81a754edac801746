//! Finds the items in a box, and works out where to draw them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Bounds;
use super::edge::Edge;
use crate::base::geometry::vector::Vector;
use crate::base::geometry::{Course, Tile};
use crate::base::item::{Kind, Stack};
use crate::base::units::HALF_TILE;
use crate::graph::Path;
use crate::layout::course_index::Stretch;
use crate::layout::free::{Handle, Layout};
use crate::layout::tiles::{Grid, centre};
use crate::network::Network;
use crate::parts::part::PartType;
use crate::query::view::{Found, to_come};
use crate::sim::kernel::Kernels;
use crate::sim::segments::Inlets;

/// How many tiles from its course an item can be drawn: a lane lies a quarter aside, and an item
/// that waits before a belt's start up to two behind it.
pub(super) const REACH: f64 = 2.5;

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
    let (drawer, is_in) =
        (Drawer { network, kernels, bounds, to_come: to_come(fraction) }, bounds.test());
    layout.belt_index.near(bounds.corners(), REACH, |stretch, is_inner| {
        drawer.draw_belt(layout, stretch.owner, stretch.from..stretch.to, |_, item| {
            if is_inner || is_in(item.position) {
                out.push(item);
            }
        });
    });
}

impl Drawer<'_> {
    /// The first segment of each lane of a span.
    fn spans(&self, key: Tile) -> impl Iterator<Item = Path<'_>> {
        let graph = &self.network.graph;
        let paths = graph.spatial_index.covering(key).map(|entry| graph.path(entry.segment));
        paths.filter(|path| path.legs[0].start == 0)
    }

    /// Draws the items whose centres are in a range of a free-form belt. At a chain's start, that
    /// includes those whose centres have yet to reach the belt. Such an item is drawn on the belt
    /// that it came by, unless that ends so far away that a view of the place would not find it.
    #[inline(always)]
    pub fn draw_belt(
        &self,
        layout: &Layout,
        belt: Handle,
        range: Range<i32>,
        mut visit: impl FnMut(Found, VisibleItem3),
    ) {
        let Some(laid) = layout.belt(belt) else { return };
        for span in self.spans(belt.key()) {
            let is_first = range.start == 0 && span.previous().is_none();
            let from = if is_first { i32::MIN / 2 } else { range.start };
            self.draw(span, (&laid.course, [0.0; 3], 0), from..range.end, |found, item| {
                let behind =
                    (found.centre <= 0).then(|| self.behind_connector(layout, span, found));
                let start = || self.bounds.position(laid.course.knots()[0].point.tiles());
                let is_near = |it: &VisibleItem3| {
                    it.position.iter().zip(start()).all(|(a, b)| f64::from(a - b).abs() < REACH)
                };
                visit(found, behind.flatten().filter(is_near).unwrap_or(item));
            });
        }
    }

    /// Draws an item that has just passed a connector on the belt that it came by.
    #[inline(never)]
    fn behind_connector(&self, layout: &Layout, span: Path, found: Found) -> Option<VisibleItem3> {
        let side = found.inlet.filter(|_| found.followers < Inlets::MOST)?;
        let piece = self.network.graph.path(self.network.came_by(span, side)?).last_piece();
        let course = &layout.belt(layout.handle_of(piece.tile)?)?.course;
        let distance = course.length() + found.centre;
        let edge = Edge::new(course, distance, piece.lane, [0.0; 3], &self.bounds);
        Some(VisibleItem3::new(edge.at(distance), found.stack))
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
            let edge = match &mut last {
                Some(edge) if edge.has(distance.max(1)) => edge,
                other => other.insert(Edge::new(course, distance, lane, origin, &self.bounds)),
            };
            visit(found, VisibleItem3::new(edge.at(distance), found.stack));
        });
    }
}
