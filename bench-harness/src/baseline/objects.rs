//! The `objects` baseline: an object for each item, as in a game that is written the obvious way.
//!
//! Every tick each object looks at the one ahead, moves as far as that allows, and works out its
//! place in the world from the tile that it is on. Objects are pooled, so a tick does not allocate.

use std::collections::VecDeque;

use beltwork::{Kind, UNITS_PER_TILE};
use beltwork_scenarios::Line;

use super::{Baseline, Cycle, Gauge, length, no_deliveries};

#[derive(Default)]
struct Object {
    /// From the line's start.
    distance: i32,
    /// In tiles, for a renderer to read.
    position: [f32; 2],
    kind: Kind,
}

/// Where items come onto a tile, and how far they go for a unit of distance.
struct Segment {
    start: [f32; 2],
    step: [f32; 2],
}

struct Belt {
    /// Front to back.
    objects: VecDeque<Box<Object>>,
    segments: Vec<Segment>,
    length: i32,
    source: Cycle,
    /// Ticks until the source may give, and the least from one of its items to the next.
    wait: u16,
    period: u16,
    has_sink: bool,
}

pub struct Objects {
    belts: Vec<Belt>,
    #[expect(clippy::vec_box, reason = "an object keeps its allocation from one use to the next")]
    pool: Vec<Box<Object>>,
    gauge: Gauge,
    delivered: Vec<u64>,
}

impl Object {
    #[inline]
    fn move_to(&mut self, distance: i32, segments: &[Segment]) {
        // An item at a tile's far edge is still on that tile.
        let (before, tile) = ((distance - 1).cast_unsigned(), UNITS_PER_TILE.cast_unsigned());
        let Segment { start, step } = &segments[(before / tile) as usize];
        let along = (before % tile + 1) as f32;
        self.position = [start[0] + along * step[0], start[1] + along * step[1]];
        self.distance = distance;
    }
}

impl Objects {
    pub fn new(lines: &[Line]) -> Self {
        let gauge = Gauge::new();
        let belt = |(row, line): (usize, &Line)| {
            let step = [1.0 / UNITS_PER_TILE as f32, 0.0];
            let segment = |x| Segment { start: [x as f32, row as f32 + 0.5], step };
            let segments: Vec<_> = (0..line.tiles).map(segment).collect();
            let object = |(distance, index)| {
                let mut object = Box::new(Object { kind: line.kind(index), ..Object::default() });
                object.move_to(distance, &segments);
                object
            };
            Belt {
                objects: gauge.distances(line).zip(0..).map(object).collect(),
                segments,
                length: length(line),
                source: Cycle::of(line),
                wait: line.delay() as u16,
                period: line.period as u16,
                has_sink: line.has_sink,
            }
        };
        let belts = lines.iter().enumerate().map(belt).collect();
        Self { belts, pool: Vec::new(), gauge, delivered: no_deliveries(lines) }
    }
}

impl Baseline for Objects {
    fn step(&mut self) {
        let Gauge { speed, spacing } = self.gauge;
        for belt in &mut self.belts {
            let arrives = belt.objects.front().is_some_and(|it| it.distance + speed > belt.length);
            if arrives
                && belt.has_sink
                && let Some(object) = belt.objects.pop_front()
            {
                self.delivered[usize::from(object.kind.0)] += 1;
                self.pool.push(object);
            }
            let mut limit = belt.length;
            belt.objects.iter_mut().for_each(|object| {
                object.move_to(limit.min(object.distance + speed), &belt.segments);
                limit = object.distance - spacing;
            });
            if belt.wait > 0 {
                belt.wait -= 1;
            } else if limit > 0 {
                let mut object = self.pool.pop().unwrap_or_default();
                object.kind = belt.source.take();
                object.move_to(limit.min(speed), &belt.segments);
                belt.objects.push_back(object);
                belt.wait = belt.period - 1;
            }
        }
    }

    fn delivered(&self) -> &[u64] {
        &self.delivered
    }

    fn carried(&self) -> usize {
        self.belts.iter().map(|belt| belt.objects.len()).sum()
    }
}

#[cfg(test)]
#[test]
fn an_object_knows_its_place_in_the_world() {
    let line = beltwork_scenarios::Factory::Jammed.lines(100).unwrap()[0];
    let mut objects = Objects::new(&[line; 2]);
    objects.step();
    let belt = &objects.belts[1].objects;
    assert_eq!([belt[0].position, belt[99].position], [[25.0, 1.5], [0.25, 1.5]]);
}
