//! Finds the items in a rectangle, and works out where to draw them.
//!
//! The spatial index gives the legs near the rectangle, and the gap clamp gives the distances of
//! the items on them. Each distance is interpolated between the last two ticks, and
//! [`place`](super::place) turns it into a point. An item is drawn at its centre, half a spacing
//! behind its leading edge, so it may be drawn on the segment behind its own.

use std::ops::Range;

use super::Found;
use super::Rect;
use super::centres::{interpolate, to_come};
use super::place::{Place, Track};
use super::records::Record;
use crate::base::geometry::{Direction, Tile};
use crate::base::ids::SegmentId;
use crate::base::item::{Item, Stack};
use crate::base::units::{HALF_TILE, TILE};
use crate::graph::{Leg, Path, leg_at};
use crate::network::Network;
use crate::sim::items::Batch;
use crate::sim::kernel::Kernels;
use crate::sim::segments::{Inlets, Segments};

pub(crate) fn view<R: Record>(
    network: &Network,
    kernels: &Kernels,
    rect: Rect,
    fraction: f32,
    out: &mut Vec<R>,
) {
    let (min, max) = rect.tiles(reach(network));
    let mut drawer = ItemDrawer::new(network, kernels, rect, fraction, out);
    let is_near = |leg: &Leg| leg.overlaps(min, max);
    // Consecutive legs near the rectangle are drawn together, when the first of them is met.
    network.graph.spatial_index.near(min, max, &mut |page| {
        let is_inner = page.corners().iter().all(|&it| drawer.is_inner(it));
        for &entry in &page.entries {
            let may_be_first =
                if is_inner { !entry.follows_on() } else { page.overlaps(entry, min, max) };
            if !may_be_first {
                continue;
            }
            let path = network.graph.path(entry.segment);
            let (legs, first) = (path.legs, usize::from(entry.leg));
            if path.is_span() {
                drawer.draw_link_entrance(path, |_, _| {});
            } else if first == 0 || !is_near(&legs[first - 1]) {
                let more = legs[first + 1..].iter().take_while(|it| is_near(it)).count();
                drawer.draw_legs(path, first, first + more);
            }
        }
    });
}

/// How many tiles away from its own tile an item can be drawn. Three distances add up: it may wait
/// a spacing and half a tile before its chain's start, it may have moved half a tile in the last
/// tick, and its centre is half a spacing behind its edge.
pub(super) fn reach(network: &Network) -> i32 {
    2 + network.state.shards.spacing() * 3 / 2 / TILE
}

pub(super) struct ItemDrawer<'a, R> {
    network: &'a Network,
    kernels: &'a Kernels,
    rect: Rect,
    /// The corners of the area that is well inside the rectangle. Items there need no bounds check.
    inner: (Tile, Tile),
    /// How much of the last tick's moves is not to be shown yet, as [`to_come`] gives it.
    to_come: i32,
    out: &'a mut Vec<R>,
}

impl<'a, R: Record> ItemDrawer<'a, R> {
    /// Clears `out`.
    pub fn new(
        network: &'a Network,
        kernels: &'a Kernels,
        rect: Rect,
        fraction: f32,
        out: &'a mut Vec<R>,
    ) -> Self {
        out.clear();
        let to_come = to_come(fraction);
        Self { network, kernels, rect, inner: rect.tiles(-1 - reach(network)), to_come, out }
    }

    #[inline(always)]
    fn is_inner(&self, tile: Tile) -> bool {
        tile.is_between(self.inner.0, self.inner.1)
    }

    /// Draws some items of a segment, if their centres are in the rectangle.
    pub fn draw(&mut self, segment: SegmentId, indices: Range<usize>) {
        self.draw_items(
            self.network.graph.path(segment),
            self.network.locate(segment).0,
            indices,
            0,
        );
    }

    /// Draws the items whose centres have not passed that of a link's entrance. If the link is
    /// short, their leading edges may be past its exit, however far away that is. `note` is given
    /// each item, and the last record that has been drawn.
    #[inline(never)]
    pub fn draw_link_entrance(&mut self, span: Path, mut note: impl FnMut(Found, Option<&R>)) {
        if span.legs[0].start < 0 {
            return;
        }
        let (network, range) = (self.network, i32::MIN / 2..HALF_TILE);
        network.visit_centres(span, range, self.to_come, self.kernels, |it| {
            let (tile, place) = network.beyond(span, it.inlet, it.followers, it.centre);
            self.draw_one(tile, place, it.stack);
            note(it, self.out.last());
        });
    }

    /// Draws the items that stand on a segment's legs from one to another.
    #[inline]
    fn draw_legs(&mut self, path: Path, first: usize, last: usize) {
        let (segments, slot) =
            (&self.network.state.shards[path.home.shard].segments, path.home.slot());
        let indices = segments.between(slot, path.legs[first].start, path.legs[last].end());
        if !indices.is_empty() {
            self.draw_items(path, segments, indices, last);
        }
    }

    /// Draws a range of a segment's items. `leg` is a hint: the search for the first item's leg
    /// starts there, and each later search starts at the leg of the item before.
    #[inline(never)]
    fn draw_items(
        &mut self,
        path: Path,
        segments: &Segments,
        indices: Range<usize>,
        mut leg: usize,
    ) {
        let (slot, to_come) = (path.home.slot(), self.to_come);
        let (least, behind_edge) = (segments[slot].least_drawn(), segments.spacing() / 2);
        let whole = 1..=segments[slot].length();
        segments.visit_moves(slot, indices, self.kernels, |first, distances, centres, batch| {
            for (former, &distance) in centres.iter_mut().zip(distances) {
                *former = interpolate(*former, least.max(distance), to_come) - behind_edge;
            }
            let mut next = 0;
            while let Some(&centre) = centres.get(next) {
                if whole.contains(&centre) {
                    leg = leg_near(path.legs, leg, centre);
                    next = self.draw_leg(path.legs[leg], centres, &batch, next);
                } else {
                    let (segment, index) = (&segments[slot], first + next);
                    let (inlet, followers) = (segment.inlet(index), segment.len() - 1 - index);
                    let (tile, place) = self.network.beyond(path, inlet, followers, centre);
                    self.draw_one(tile, place, batch.stack(next));
                    next += 1;
                }
            }
        });
    }

    /// Draws the items from `next` on while their centres are on a leg. Returns the first that is
    /// not.
    #[inline(never)]
    fn draw_leg(&mut self, leg: Leg, centres: &[i32], batch: &Batch, next: usize) -> usize {
        let (track, tile) = (Track::new(leg), leg.tile);
        // A tunnel ends at its exit, which may be far from its tile.
        let is_inner =
            self.is_inner(tile) & self.is_inner(leg.last().tile) & (leg.first().underground == 0);
        let mut end = next;
        let on_leg = centres[next..].iter().copied().take_while(|&centre| track.has(centre));
        if track.is_straight() && is_inner {
            end += on_leg.count();
            let places = centres[next..end].iter().map(|&centre| track.on_line(centre - leg.start));
            let items = places.zip(batch.kinds[next..end].iter().zip(next..end));
            self.out.extend(items.map(|(place, (&kind, index))| {
                let payload = batch.payloads.get(index).copied().unwrap_or(0);
                let count = 1 + batch.extras.get(index).copied().unwrap_or(0);
                R::new(tile, place, Stack::new(Item::new(kind).with_payload(payload), count))
            }));
        } else {
            for centre in on_leg {
                if let Some(place) =
                    track.at(centre).filter(|it| is_inner || it.is_in(self.rect, tile))
                {
                    self.out.push(R::new(tile, place, batch.stack(end)));
                }
                end += 1;
            }
        }
        end
    }

    fn draw_one(&mut self, tile: Tile, place: Option<Place>, stack: Stack) {
        if let Some(place) = place.filter(|it| it.is_in(self.rect, tile)) {
            self.out.push(R::new(tile, place, stack));
        }
    }
}

/// The index of the leg that a distance is on, by a linear search from `index`, which is usually
/// close.
#[inline(always)]
fn leg_near(legs: &[Leg], mut index: usize, distance: i32) -> usize {
    while distance <= legs[index].start {
        index -= 1;
    }
    while legs.get(index + 1).is_some_and(|next| distance > next.start) {
        index += 1;
    }
    index
}

impl Network {
    /// Places an item whose centre lies outside its own segment, by walking to the segments behind
    /// or ahead. Returns the place, and the tile that it counts from. `followers` is how many
    /// items are behind it in its segment. One that is still within a link is not placed here.
    #[inline(never)]
    fn beyond<'a>(
        &'a self,
        mut path: Path<'a>,
        mut inlet: Option<Direction>,
        mut followers: usize,
        mut centre: i32,
    ) -> (Tile, Option<Place>) {
        let item_count = |it: Path| self.state.shards[it.home.shard].segments[it.home.slot()].len();
        // How far the item has turned so far at a connector, in quarter turns clockwise.
        let mut turn = 0.0;
        while centre <= 0 {
            let side = inlet.take_if(|_| path.previous().is_none());
            let side = side.filter(|_| followers < Inlets::MOST);
            let by_inlet = || self.came_by(path, side?);
            let Some(behind) = path.previous().or_else(by_inlet) else { break };
            if path.previous().is_none() {
                // The item turns gradually, over the half spacing before its centre reaches the
                // connector.
                let share = 1.0 + centre as f32 / (self.state.shards.spacing() / 2) as f32;
                let way_in = self.graph.path(behind).last_piece().way_out();
                turn = share.max(0.0) * way_in.turn_to(path.legs[0].first().heading());
            }
            path = self.graph.path(behind);
            if path.is_span() {
                return (path.legs[0].tile, None);
            }
            followers += item_count(path);
            centre += path.length();
        }
        if let Some(next) = path.next().filter(|_| centre > path.length()) {
            centre -= path.length();
            path = self.graph.path(next);
        }
        let leg = leg_at(path.legs, centre);
        (leg.tile, Track::new(leg).at(centre).map(|place| place.turned(turn)))
    }
}
