//! World positions, worked out for the items in a rectangle and no others.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use bytemuck::{Pod, Zeroable};

use crate::error::Error;
use crate::geometry::{Direction, Tile};
use crate::ids::{RunAddress, RunId};
use crate::item::{Item, Kind};
use crate::kernel::Kernels;
use crate::network::{Leg, Network};
use crate::runs::Link;
use crate::units::{HALF_TILE, TILE};

/// How many tiles before its chain's start an item can be drawn: it waits up to a spacing and half
/// a tile inside a connector, and its centre is half a spacing behind that.
const OVERHANG: i32 = 2;

/// A part of the world. It holds its north and west edges, and not the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    /// In units.
    min: [i64; 2],
    max: [i64; 2],
}

impl Rect {
    /// Beyond every item, and short of the tiles at which arithmetic overflows.
    const REACH: i64 = (Tile::LIMIT as i64 + 1000) * TILE as i64;

    /// The whole grid.
    pub const EVERYWHERE: Self = Self { min: [-Self::REACH; 2], max: [Self::REACH; 2] };

    /// The rectangle between two opposite corners, in tiles.
    ///
    /// # Errors
    /// If a coordinate is not a number.
    pub fn new(x0: f64, y0: f64, x1: f64, y1: f64) -> Result<Self, Error> {
        let units = |name, tiles: f64| {
            Error::check_range(name, tiles, f64::NEG_INFINITY, f64::INFINITY)?;
            Ok(((tiles * f64::from(TILE)).round() as i64).clamp(-Self::REACH, Self::REACH))
        };
        let (x0, y0, x1, y1) =
            (units("x0", x0)?, units("y0", y0)?, units("x1", x1)?, units("y1", y1)?);
        Ok(Self { min: [x0.min(x1), y0.min(y1)], max: [x0.max(x1), y0.max(y1)] })
    }

    /// Its bounds as seen from a point, as far as any leg can reach from there.
    fn around(&self, point: [i64; 2]) -> [std::ops::Range<i32>; 2] {
        let near = |units: i64| units.clamp(-1 << 30, 1 << 30) as i32;
        [0, 1].map(|axis| near(self.min[axis] - point[axis])..near(self.max[axis] - point[axis]))
    }
}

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

    /// An item whose centre is `units` east and south of a tile's north-west corner.
    #[inline]
    fn new(corner: Tile, units: [i32; 2], heading: f32, item: Item) -> Self {
        let [x, y] = units.map(|units| (units.div_euclid(TILE), units.rem_euclid(TILE)));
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

pub(crate) fn view(network: &Network, kernels: &Kernels, rect: Rect, out: &mut Vec<VisibleItem>) {
    out.clear();
    let tile = |units: [i64; 2], margin| {
        let [x, y] = units.map(|units| units.div_euclid(TILE.into()) as i32 + margin);
        Tile::new(x, y)
    };
    let mut viewer = Viewer { network, kernels, rect, out };
    let (min, max) = (tile(rect.min, -OVERHANG - 1), tile(rect.max, OVERHANG));
    network.atlas.near(min, max, &mut |run, leg| viewer.draw(run, leg));
}

struct Viewer<'a> {
    network: &'a Network,
    kernels: &'a Kernels,
    rect: Rect,
    out: &'a mut Vec<VisibleItem>,
}

impl Viewer<'_> {
    /// Draws the items whose centres are on a leg. Distances here count from the leg's start.
    fn draw(&mut self, run: RunId, leg: Leg) {
        let piece = leg.first;
        let corner = [piece.tile.x, piece.tile.y].map(|tile| i64::from(tile) * i64::from(TILE));
        let bounds = self.rect.around(corner);
        let start = [0, 1].map(|axis| (piece.start()[axis] - corner[axis]) as i32);
        let (dx, dy) = piece.heading().offset();
        let heading = angle(piece.heading());

        // The straight part is the leg, unless that is a curve, and any overhang before it.
        let mut first = if leg.start == 0 { 1 - OVERHANG * TILE } else { 1 };
        let mut last = if piece.is_curve() { 0 } else { leg.length() };
        for ((bounds, start), step) in bounds.iter().zip(start).zip([dx, dy]) {
            let (near, far) = (bounds.start - start, bounds.end - 1 - start);
            match step {
                1 => (first, last) = (first.max(near), last.min(far)),
                -1 => (first, last) = (first.max(-far), last.min(-near)),
                _ if bounds.contains(&start) => {}
                _ => last = i32::MIN,
            }
        }
        self.visit(run, leg, first, last, |along, item| {
            let units = [start[0] + dx * along, start[1] + dy * along];
            Some(VisibleItem::new(piece.tile, units, heading, item))
        });

        let overlaps = bounds.iter().all(|bounds| bounds.start <= TILE && bounds.end > 0);
        if let Some(to) = piece.to.filter(|_| piece.is_curve() && overlaps) {
            let (tx, ty) = to.offset();
            let turn = if piece.heading().clockwise() == to { FRAC_PI_2 } else { -FRAC_PI_2 };
            self.visit(run, leg, 1, TILE, |along, item| {
                // A quarter circle about the corner between the two sides.
                let fraction = along as f32 * (1.0 / TILE as f32);
                let ahead = (HALF_TILE as f32 * quarter_sine(fraction) + 0.5) as i32;
                let aside =
                    HALF_TILE - (HALF_TILE as f32 * quarter_sine(1.0 - fraction) + 0.5) as i32;
                let units =
                    [start[0] + dx * ahead + tx * aside, start[1] + dy * ahead + ty * aside];
                (bounds[0].contains(&units[0]) && bounds[1].contains(&units[1])).then(|| {
                    VisibleItem::new(
                        piece.tile,
                        units,
                        (heading + turn * fraction + TAU) % TAU,
                        item,
                    )
                })
            });
        }
    }

    /// Offers `place` each item whose centre is from `first` to `last` along a leg.
    #[inline]
    fn visit(
        &mut self,
        run: RunId,
        leg: Leg,
        mut first: i32,
        last: i32,
        place: impl Fn(i32, Item) -> Option<VisibleItem>,
    ) {
        if first > last {
            return;
        }
        let RunAddress { shard, mut slot } = self.network.route(run).address();
        let runs = &self.network.shards[shard].runs;
        // An item's distance is that of its leading edge, which may be in the next run.
        let mut origin = leg.start + runs.spacing() / 2;
        if let Link::Run(behind) = runs[slot].behind() {
            first = first.max(1);
            // The items that a processor has not let go are kept in the run before its centre.
            if leg.start == 0 && runs[behind].has_machine() {
                (slot, origin) = (behind, origin + runs[behind].length());
            }
        }
        loop {
            let indices =
                runs.count_beyond(slot, origin + last)..runs.count_beyond(slot, origin + first - 1);
            runs.visit(slot, indices, self.kernels, |distance, item| {
                self.out.extend(place(distance - origin, item));
            });
            origin -= runs[slot].length();
            match runs[slot].ahead() {
                Link::Run(ahead) if origin + last > 0 => slot = ahead,
                _ => return,
            }
        }
    }
}

fn angle(direction: Direction) -> f32 {
    [1.5 * PI, 0.0, FRAC_PI_2, PI][direction.index()]
}

/// The sine of a fraction of a right angle, by its Taylor series: within a unit on a curve, and
/// unlike the platform's sine, the same everywhere.
#[inline]
fn quarter_sine(fraction: f32) -> f32 {
    let x = fraction * FRAC_PI_2;
    let terms = [1.0 / 72.0, 1.0 / 42.0, 1.0 / 20.0, 1.0 / 6.0];
    x * terms.into_iter().fold(1.0, |rest, term| 1.0 - x * x * term * rest)
}
