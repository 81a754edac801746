//! The items in view, at a moment between the last two ticks.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::Rect;
use super::place::{Line, Place, place};
use crate::geometry::Tile;
use crate::ids::{RunAddress, RunId};
use crate::item::{Item, Kind};
use crate::kernel::Kernels;
use crate::network::{Leg, Network, Route, leg_at};
use crate::pool::{BATCH, Slice};
use crate::runs::Inlets;
use crate::units::TILE;

/// An item in view, laid out to be copied into an instance buffer.
///
/// Its centre is at `tile + offset`. The two are kept apart so that positions are as precise far
/// from the origin as near it: subtract the camera's tile first, and then add the offset.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct VisibleItem {
    /// The tile that its centre is on.
    pub tile: Tile,
    /// How far east and south of the tile's north-west corner, from 0 to 1.
    pub offset: [f32; 2],
    /// The game's own data.
    pub payload: u64,
    /// The way that it travels, in radians clockwise from east, at least 0 and below 2π.
    pub heading: f32,
    /// Its type.
    pub kind: Kind,
    reserved: u16,
}

impl VisibleItem {
    /// The centre's `x` and `y`, in tiles.
    pub fn position(&self) -> [f64; 2] {
        let [east, south] = self.offset.map(f64::from);
        [f64::from(self.tile.x) + east, f64::from(self.tile.y) + south]
    }

    /// The centre's `x` and `y`, in tiles from the north-west corner of a tile near the camera.
    pub fn position_from(&self, origin: Tile) -> [f32; 2] {
        let from = |tile: i32, origin: i32| (i64::from(tile) - i64::from(origin)) as f32;
        [from(self.tile.x, origin.x) + self.offset[0], from(self.tile.y, origin.y) + self.offset[1]]
    }

    #[inline]
    fn new(corner: Tile, Place { units, heading }: Place, item: Item) -> Self {
        // No leg reaches this far back, and division is quicker without a sign.
        const BIAS: i32 = 256;
        let [x, y] = units.map(|units| {
            let (units, tile) = ((units + BIAS * TILE).cast_unsigned(), TILE.cast_unsigned());
            ((units / tile).cast_signed() - BIAS, (units % tile).cast_signed())
        });
        Self {
            tile: Tile::new(corner.x + x.0, corner.y + y.0),
            offset: [x.1, y.1].map(|units| units as f32 * (1.0 / TILE as f32)),
            payload: item.payload(),
            heading,
            kind: item.kind(),
            reserved: 0,
        }
    }
}

/// A whole tick, in the steps that a fraction is rounded to. Times a move, it fits 31 bits.
const WHOLE: i32 = 1 << 12;

pub(crate) fn view(
    network: &Network,
    kernels: &Kernels,
    rect: Rect,
    fraction: f32,
    out: &mut Vec<VisibleItem>,
) {
    let (min, max) = rect.tiles(reach(network));
    let mut viewer = Viewer::new(network, kernels, rect, fraction, out);
    let is_near = |leg: &Leg| leg.overlaps(min, max);
    network.atlas.near(min, max, &mut |run, first| {
        if first.opens_page && (!first.closes_page || is_near(&first)) {
            let route = network.route(run);
            let (legs, RunAddress { shard, slot }) = (route.legs_in_page(first), route.address());
            if let (Some(first), Some(last)) =
                (legs.iter().find(|it| is_near(it)), legs.iter().rfind(|it| is_near(it)))
            {
                viewer.draw(run, network.shards[shard].runs.between(slot, first.start, last.end()));
            }
        }
    });
}

/// How many tiles from its own an item can be drawn. It waits up to a spacing and half a tile before
/// its chain's start, came up to half a tile in the last tick, and has its centre half a spacing back.
pub(super) fn reach(network: &Network) -> i32 {
    2 + network.shards.spacing() * 3 / 2 / TILE
}

pub(super) struct Viewer<'a> {
    network: &'a Network,
    kernels: &'a Kernels,
    rect: Rect,
    /// How much of the last tick's moves is not to be shown yet, out of [`WHOLE`].
    to_come: i32,
    out: &'a mut Vec<VisibleItem>,
}

impl<'a> Viewer<'a> {
    /// Clears `out`.
    pub fn new(
        network: &'a Network,
        kernels: &'a Kernels,
        rect: Rect,
        fraction: f32,
        out: &'a mut Vec<VisibleItem>,
    ) -> Self {
        out.clear();
        let to_come = ((1.0 - fraction).clamp(0.0, 1.0) * WHOLE as f32) as i32;
        Self { network, kernels, rect, to_come, out }
    }

    /// Draws some items of a run, if their centres are in the rectangle.
    pub fn draw(&mut self, run: RunId, indices: Range<usize>) {
        let route = self.network.route(run);
        let RunAddress { shard, slot } = route.address();
        let runs = &self.network.shards[shard].runs;
        let (least, behind_edge) = (runs.least_drawn(slot), runs.spacing() / 2);
        let to_come = self.to_come;
        let mut centres = [0; BATCH];
        runs.visit_moves(slot, indices, self.kernels, |index, distances, formers, slice| {
            for ((centre, distance), former) in centres.iter_mut().zip(distances).zip(formers) {
                let now = least.max(*distance);
                *centre = now - (((now - former) * to_come) >> WHOLE.ilog2()) - behind_edge;
            }
            self.draw_batch(route, index, &centres[..distances.len()], &slice);
        });
    }

    #[inline]
    fn draw_batch(&mut self, route: &Route, index: usize, centres: &[i32], slice: &Slice) {
        let mut next = 0;
        while let Some(&centre) = centres.get(next) {
            let leg = leg_at(&route.legs, centre);
            let is_on_leg = |centre: &&i32| (leg.start + 1..=leg.end()).contains(centre);
            let count = centres[next..].iter().take_while(is_on_leg).count();
            if count == 0 {
                let (leg, along, turn) = self.network.beyond(route, index + next, centre);
                let place = place(leg.first, along).map(|place| place.turned(turn));
                self.draw_one(leg.first.tile, place, slice.item(next));
                next += 1;
                continue;
            }

            let alongs = centres[next..next + count].iter().map(|centre| centre - leg.start);
            let items = alongs.zip((next..).map(|index| slice.item(index)));
            let tile = leg.first.tile;
            let is_within =
                |line: &Line| [1, leg.length()].iter().all(|&it| self.holds(tile, line.at(it)));
            match Line::along(leg.first).filter(is_within) {
                Some(line) => self
                    .out
                    .extend(items.map(|(along, it)| VisibleItem::new(tile, line.at(along), it))),
                None => items
                    .for_each(|(along, item)| self.draw_one(tile, place(leg.first, along), item)),
            }
            next += count;
        }
    }

    #[inline]
    fn draw_one(&mut self, tile: Tile, place: Option<Place>, item: Item) {
        if let Some(place) = place.filter(|&it| self.holds(tile, it)) {
            self.out.push(VisibleItem::new(tile, place, item));
        }
    }

    #[inline]
    fn holds(&self, tile: Tile, Place { units: [x, y], .. }: Place) -> bool {
        let [across, down] = self.rect.around(tile);
        across.contains(&x) && down.contains(&y)
    }
}

impl Network {
    /// The leg that an item's centre is on, and how far along, when that is outside its run. Also the
    /// quarter turns clockwise that it has made of the one at a connector.
    fn beyond<'a>(
        &'a self,
        mut route: &'a Route,
        index: usize,
        mut centre: i32,
    ) -> (Leg, i32, f32) {
        let run = self.shards.run(route.address());
        let (mut inlet, mut followers) = (run.inlet(index), run.len() - 1 - index);
        let mut turn = 0.0;
        while centre <= 0 {
            let side = inlet.take_if(|_| route.previous().is_none());
            let side = side.filter(|_| followers < Inlets::MOST);
            let by_inlet = || self.came_by(route.address(), side?);
            let Some(behind) = route.previous().or_else(by_inlet) else { break };
            if route.previous().is_none() {
                // It turns as its centre covers the half spacing by which it trails its edge.
                let share = 1.0 + centre as f32 / (self.shards.spacing() / 2) as f32;
                let way_in = self.route(behind).last_piece().way_out();
                turn = share.max(0.0) * way_in.turn_to(route.legs[0].first.heading());
            }
            route = self.route(behind);
            followers += self.shards.run(route.address()).len();
            centre += route.length();
        }
        if let Some(next) = route.next().filter(|_| centre > route.length()) {
            centre -= route.length();
            route = self.route(next);
        }
        let leg = leg_at(&route.legs, centre);
        (leg, centre - leg.start, turn)
    }
}
