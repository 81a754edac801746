//! The `eager` baseline: a column of distances, in which every item is clamped every tick.
//!
//! Item `i` from the front moves to `min(distance + speed, length - i * spacing)`, so no item waits
//! for the one ahead and a line is a few whole vectors. AVX2 is chosen at run time.

use std::array::from_fn;
use std::cell::Cell;

use beltwork::Kind;
use beltwork_scenarios::Line;
use multiversion::multiversion;

use super::{Baseline, Cycle, Gauge, length, no_deliveries};

const LANES: usize = 8;

type Vector = [i32; LANES];

struct Belt {
    /// Where its cells start in the columns, and how many it has.
    base: u32,
    cells: u16,
    len: u16,
    /// The first item's cell among the kinds, which are a ring so that they need not move.
    head: u16,
    source: Cycle,
    length: i32,
    /// Ticks until the source may give, and the least from one of its items to the next.
    wait: u16,
    period: u16,
    has_sink: bool,
}

pub struct Eager {
    belts: Vec<Belt>,
    /// From the line's start, front to back. Cells past a line's last item mean nothing.
    distances: Vec<i32>,
    kinds: Vec<Kind>,
    /// `i * spacing`. Working it out in the loop keeps the compiler from using whole vectors.
    setbacks: Vec<Vector>,
    gauge: Gauge,
    delivered: Vec<u64>,
}

impl Belt {
    /// Where the kind of the item with this index is.
    #[inline(always)]
    fn kind_cell(&self, index: u16) -> usize {
        self.base as usize + usize::from(self.wrap(self.head + index))
    }

    #[inline(always)]
    fn wrap(&self, cell: u16) -> u16 {
        if cell < self.cells { cell } else { cell - self.cells }
    }
}

impl Eager {
    pub fn new(lines: &[Line]) -> Self {
        let gauge = Gauge::new();
        let cells = |line| gauge.capacity(line).next_multiple_of(LANES);
        // There is room to align the vectors, and to read one cell past the last.
        let total = lines.iter().map(cells).sum::<usize>() + LANES + 1;
        let (mut distances, mut kinds) = (vec![0; total], vec![Kind(0); total]);
        let mut base = distances.as_ptr().align_offset(size_of::<Vector>());
        let mut belts = Vec::with_capacity(lines.len());
        for line in lines {
            for (index, distance) in gauge.distances(line).enumerate() {
                (distances[base + index], kinds[base + index]) =
                    (distance, line.kind(index as u32));
            }
            belts.push(Belt {
                base: base as u32,
                cells: cells(line) as u16,
                len: line.items() as u16,
                head: 0,
                source: Cycle::of(line),
                length: length(line),
                wait: line.delay() as u16,
                period: line.period as u16,
                has_sink: line.has_sink,
            });
            base += cells(line);
        }
        let setback = |first| from_fn(|lane| (first + lane) as i32 * gauge.spacing);
        let most = lines.iter().map(cells).max().unwrap_or(0);
        let setbacks = (0..most).step_by(LANES).map(setback).collect();
        Self { belts, distances, kinds, setbacks, gauge, delivered: no_deliveries(lines) }
    }
}

impl Baseline for Eager {
    fn step(&mut self) {
        step(self);
    }

    fn delivered(&self) -> &[u64] {
        &self.delivered
    }

    fn carried(&self) -> usize {
        self.belts.iter().map(|belt| usize::from(belt.len)).sum()
    }
}

#[multiversion(targets("x86_64+avx2", "x86_64+sse4.1"))]
fn step(eager: &mut Eager) {
    let Eager { belts, distances, kinds, setbacks, gauge, delivered } = eager;
    let (distances, kinds, setbacks, gauge) =
        (&mut distances[..], &mut kinds[..], &setbacks[..], *gauge);
    for belt in belts {
        let distances = &mut distances[belt.base as usize..];
        // Every generated line is long enough never to be empty.
        let leaves = belt.has_sink && distances[0] + gauge.speed > belt.length;
        if leaves {
            delivered[usize::from(kinds[belt.kind_cell(0)].0)] += 1;
            (belt.head, belt.len) = (belt.wrap(belt.head + 1), belt.len - 1);
        }
        let len = usize::from(belt.len);
        clamp(distances, &setbacks[..len.div_ceil(LANES)], leaves.into(), belt.length, gauge.speed);
        if belt.wait > 0 {
            belt.wait -= 1;
        } else if let room @ 1.. = distances[len - 1] - gauge.spacing {
            distances[len] = room.min(gauge.speed);
            kinds[belt.kind_cell(belt.len)] = belt.source.take();
            (belt.len, belt.wait) = (belt.len + 1, belt.period - 1);
        }
    }
}

/// Moves a vector of items for each of `setbacks`, and shifts them over those that have `left`.
#[inline(always)]
fn clamp(distances: &mut [i32], setbacks: &[Vector], left: usize, length: i32, speed: i32) {
    // The cells that are read overlap those that are written.
    let cells = Cell::from_mut(distances).as_slice_of_cells();
    let (from, to) = (cells[left..].as_chunks::<LANES>().0, cells.as_chunks::<LANES>().0);
    for ((from, to), setbacks) in from.iter().zip(to).zip(setbacks) {
        let after: Vector = from_fn(|i| (from[i].get() + speed).min(length - setbacks[i]));
        to.iter().zip(after).for_each(|(cell, distance)| cell.set(distance));
    }
}
