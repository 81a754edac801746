//! The spatial index of the belts and parts that do not lie on the grid.
//!
//! Space is divided into cubic cells. A course is divided into *stretches* about as long as a cell,
//! and each is filed under the cell of its middle, with a cube that holds it (a loose grid). The
//! cells are kept in a B-tree, in rows, so a search jumps over all that lies outside its box.

use std::collections::BTreeMap;

use crate::base::geometry::Course;
use crate::base::geometry::vector::{self, Vector};
use crate::base::memory::{self, HeapSize};

/// The tiles of a cell's side, and the most of a stretch.
const CELL: f64 = 16.0;

/// A stretch's centre and radius are stored in steps of this many tiles.
const STEP: f64 = CELL / 256.0;

/// The `y`, `x` and `z` of a cell.
type Cell = [i32; 3];

/// Each stretch has the key of its owner.
#[derive(Clone, Debug)]
pub(crate) struct CourseIndex<K> {
    cells: BTreeMap<Cell, Vec<Stretch<K>>>,
}

impl<K> Default for CourseIndex<K> {
    fn default() -> Self {
        Self { cells: BTreeMap::new() }
    }
}

/// The distances along a course past `from` and up to `to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch<K> {
    pub owner: K,
    pub from: i32,
    pub to: i32,
    /// From the corner of its cell.
    centre: [u8; 3],
    radius: u8,
}

impl<K> Stretch<K> {
    fn new(owner: K, [from, to]: [i32; 2], centre: Vector, radius: f64) -> (Cell, Self) {
        let [x, y, z] = centre.map(|tiles| (tiles / CELL).floor() as i32);
        let centre = centre.map(|tiles| (tiles.rem_euclid(CELL) / STEP) as u8);
        // Two more steps cover the rounding of the centre.
        ([y, x, z], Self { owner, from, to, centre, radius: (radius / STEP + 3.0) as u8 })
    }
}

impl<K: Copy + PartialEq> CourseIndex<K> {
    /// `origin` is the point from which the course's own points count.
    pub fn add(&mut self, owner: K, origin: Vector, course: &Course) {
        divide(owner, origin, course, |cell, stretch| self.file(cell, stretch));
    }

    pub fn remove(&mut self, owner: K, origin: Vector, course: &Course) {
        divide(owner, origin, course, |cell, _| self.unfile(cell, owner));
    }

    /// Adds something that has no length.
    pub fn add_point(&mut self, owner: K, point: Vector) {
        let (cell, stretch) = Stretch::new(owner, [0; 2], point, 0.0);
        self.file(cell, stretch);
    }

    pub fn remove_point(&mut self, owner: K, point: Vector) {
        self.unfile(Stretch::new(owner, [0; 2], point, 0.0).0, owner);
    }

    fn file(&mut self, cell: Cell, stretch: Stretch<K>) {
        let stretches = self.cells.entry(cell).or_default();
        memory::reserve(stretches, 1);
        stretches.push(stretch);
    }

    fn unfile(&mut self, cell: Cell, owner: K) {
        let Some(stretches) = self.cells.get_mut(&cell) else { return };
        stretches.retain(|it| it.owner != owner);
        if stretches.is_empty() {
            self.cells.remove(&cell);
        }
    }

    /// Calls `visit` with each stretch that may come within `margin` tiles of a box, and with
    /// whether it is inside the box by at least that margin.
    pub fn near(
        &self,
        [min, max]: [Vector; 2],
        margin: f64,
        mut visit: impl FnMut(Stretch<K>, bool),
    ) {
        let reach = margin + CELL / 2.0 + 3.0 * STEP;
        let [first, last] = [(min, -reach), (max, reach)].map(|([x, y, z], reach)| {
            [y, x, z].map(|tiles| ((tiles + reach) / CELL).floor().clamp(-1e9, 1e9) as i32)
        });
        let mut cells = self.cells.range(first..);
        while let Some((&[y, x, z], stretches)) = cells.next().filter(|it| it.0[0] <= last[0]) {
            let skip_to = match () {
                () if x < first[1] => [y, first[1], first[2]],
                () if x > last[1] => [y + 1, first[1], first[2]],
                () if z < first[2] => [y, x, first[2]],
                () if z > last[2] => [y, x + 1, first[2]],
                () => {
                    let corner = [x, y, z].map(|cells| f64::from(cells) * CELL);
                    for &stretch in stretches {
                        let centre =
                            vector::add(corner, stretch.centre.map(|it| f64::from(it) * STEP));
                        let depth =
                            |axis: usize| (centre[axis] - min[axis]).min(max[axis] - centre[axis]);
                        let depth = depth(0).min(depth(1)).min(depth(2));
                        let radius = f64::from(stretch.radius) * STEP + margin;
                        if depth >= -radius {
                            visit(stretch, depth > radius);
                        }
                    }
                    continue;
                }
            };
            cells = self.cells.range(skip_to..);
        }
    }
}

/// Calls `visit` with the stretches of a course. Each is at most a cell long as it is drawn, with
/// any gap between joined belts, so it fits in a cube of that size.
fn divide<K: Copy>(
    owner: K,
    origin: Vector,
    course: &Course,
    mut visit: impl FnMut(Cell, Stretch<K>),
) {
    // The stretch so far: its first distance, its tiles as drawn, and the corners of its box.
    let (mut from, mut tiles, mut corners) = (0, 0.0, None::<[Vector; 2]>);
    let mut finish = |from: &mut i32, to: i32, corners: Option<[Vector; 2]>| {
        if let Some([low, high]) = corners.filter(|_| to > *from) {
            let centre = vector::add(origin, vector::lerp(low, high, 0.5));
            let radius = vector::sub(high, low).into_iter().fold(0.0, f64::max) / 2.0;
            let (cell, stretch) = Stretch::new(owner, [*from, to], centre, radius);
            visit(cell, stretch);
            *from = to;
        }
    };
    for pair in course.knots().windows(2) {
        let ([start, end], units) = ([pair[0], pair[1]], pair[1].distance - pair[0].distance);
        let edge = vector::norm(vector::sub(end.point.tiles(), start.point.tiles()));
        let parts = ((edge / CELL).ceil() as i32).clamp(1, units.max(1));
        for part in 0..parts {
            let [behind, ahead] = [part, part + 1].map(|it| f64::from(it) / f64::from(parts));
            let step = edge / f64::from(parts);
            if tiles + step > CELL {
                let to = start.distance + (behind * f64::from(units)) as i32;
                finish(&mut from, to, corners.take());
                tiles = 0.0;
            }
            tiles += step;
            for share in [behind, ahead].into_iter().filter(|_| units > 0) {
                let point = vector::lerp(start.point.tiles(), end.point.tiles(), share);
                let [low, high] = corners.unwrap_or([point; 2]);
                corners = Some([
                    [0, 1, 2].map(|axis| low[axis].min(point[axis])),
                    [0, 1, 2].map(|axis| high[axis].max(point[axis])),
                ]);
            }
        }
    }
    finish(&mut from, course.length(), corners);
}

impl<K> HeapSize for CourseIndex<K> {
    fn heap_size(&self) -> usize {
        // A B-tree's nodes are about two thirds full.
        let tree = self.cells.len() * size_of::<(Cell, Vec<Stretch<K>>)>() * 3 / 2;
        tree + self.cells.values().map(Vec::heap_size).sum::<usize>()
    }
}
