//! The parts that lines start and end at: splitters, sources and sinks.

use std::hint::{black_box, select_unpredictable};

use super::active::BATCH;
use super::lines::Lines;
use super::rate_limiter::RateLimiter;

pub enum Node {
    Splitter(Splitter),
    Source(Box<Source>),
    Sink(Box<Terminal>),
}

/// One lane of a splitter. Each pair is the left line and then the right.
#[derive(Default)]
pub struct Splitter {
    pub inputs: [u32; 2],
    pub outputs: [u32; 2],
    /// Whether the right input, and the right output, wins the next tie.
    right_input_first: bool,
    right_output_first: bool,
}

/// What a source and a sink have in common.
pub struct Terminal {
    /// Its lanes, the one that was served longest ago first. A single lane is listed twice.
    pub lanes: [u32; 2],
    pub limiter: RateLimiter,
}

pub struct Source {
    pub terminal: Terminal,
    /// What it gives by turns.
    pub kinds: Box<[u8]>,
    pub next: usize,
}

pub struct Nodes {
    pub nodes: Vec<Node>,
    /// What the sinks have taken, by kind.
    pub delivered: Vec<u64>,
    /// Those that are awake in this tick.
    pub due: Vec<u32>,
}

impl Nodes {
    /// Has each node that is awake move what it can.
    pub fn hand_over(&mut self, lines: &mut Lines, tick: u32) {
        self.due.clear();
        for word in lines.awake.nodes.words() {
            lines.awake.nodes.indices(word).for_each(|id| self.due.push(id));
        }
        for batch in self.due.chunks(BATCH) {
            for &id in batch {
                if let Node::Splitter(splitter) = &self.nodes[id as usize] {
                    black_box(
                        lines.read_ahead(splitter.inputs[0]) ^ lines.read_ahead(splitter.inputs[1]),
                    );
                }
            }
            for &id in batch {
                let stays_awake = match &mut self.nodes[id as usize] {
                    Node::Splitter(splitter) => splitter.deal(lines),
                    Node::Source(source) => source.give(lines, tick),
                    Node::Sink(sink) => sink.take(lines, tick, &mut self.delivered),
                };
                if !stays_awake {
                    lines.awake.nodes.remove(id);
                }
            }
        }
    }
}

impl Splitter {
    /// Returns whether it has an offer left that it may be able to pass on in the next tick.
    #[inline(always)]
    fn deal(&mut self, lines: &mut Lines) -> bool {
        let (left, right) = (lines.overshoot(self.inputs[0]), lines.overshoot(self.inputs[1]));
        let is_blocked = if left.min(right) > 0 {
            let (left_entry, right_entry) = (self.route(left, lines).1, self.route(right, lines).1);
            let is_right = right_entry + i32::from(self.right_input_first) > left_entry;
            !(self.pass(is_right, lines) && self.pass(!is_right, lines))
        } else {
            left.max(right) > 0 && !self.pass(right > 0, lines)
        };
        is_blocked && !(lines.is_asleep(self.outputs[0]) && lines.is_asleep(self.outputs[1]))
    }

    /// Whether an offer picks the right output, and the distance at which it would enter.
    #[inline(always)]
    fn route(&self, offer: i32, lines: &Lines) -> (bool, i32) {
        let (left, right) = (lines.room(self.outputs[0]), lines.room(self.outputs[1]));
        // Each output has a buffer of one spacing, which counts as room.
        let reach = |room: i32| offer.min(room + lines.gauge.spacing);
        let is_right = reach(right) + i32::from(self.right_output_first) > reach(left);
        (is_right, offer.min(select_unpredictable(is_right, right, left)))
    }

    /// Passes on one input's offer, unless both outputs are full.
    #[inline(always)]
    fn pass(&mut self, from_right: bool, lines: &mut Lines) -> bool {
        let input = self.inputs[usize::from(from_right)];
        let (to_right, entry) = self.route(lines.overshoot(input), lines);
        let is_open = entry > -lines.gauge.spacing;
        if is_open {
            let kind = lines.pop(input);
            lines.push(self.outputs[usize::from(to_right)], entry, kind);
            (self.right_input_first, self.right_output_first) = (!from_right, !to_right);
        }
        is_open
    }
}

impl Terminal {
    /// Tries each lane in turn while there is credit. `serve` says whether it moved an item.
    #[inline(always)]
    fn serve_lanes(&mut self, tick: u32, mut serve: impl FnMut(u32) -> bool) {
        let [first, second] = self.lanes;
        for order in [[second, first], [first, second]] {
            if self.limiter.ready_at <= tick && serve(order[1]) {
                self.limiter.spend(tick);
                self.lanes = order;
            }
        }
    }

    /// Acts as a sink, and returns whether it has refused an item.
    #[inline(always)]
    fn take(&mut self, lines: &mut Lines, tick: u32, delivered: &mut [u64]) -> bool {
        self.serve_lanes(tick, |line| {
            let has_offer = lines.overshoot(line) > 0;
            if has_offer {
                delivered[usize::from(lines.pop(line))] += 1;
            }
            has_offer
        });
        self.lanes.iter().any(|&line| lines.overshoot(line) > 0)
    }
}

impl Source {
    /// Returns whether a lane has room, or is moving and so may come to have some.
    #[inline(always)]
    fn give(&mut self, lines: &mut Lines, tick: u32) -> bool {
        self.terminal.serve_lanes(tick, |line| {
            let room = lines.room(line);
            if room > 0 {
                lines.push(line, room.min(lines.gauge.speed), self.kinds[self.next]);
                self.next = if self.next + 1 == self.kinds.len() { 0 } else { self.next + 1 };
            }
            room > 0
        });
        self.terminal.lanes.iter().any(|&line| !lines.is_asleep(line) || lines.room(line) > 0)
    }
}
