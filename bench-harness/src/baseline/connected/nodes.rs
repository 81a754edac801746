//! The parts that lines start and end at: splitters, sources and sinks.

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
}

impl Nodes {
    /// Has each node that is awake move what it can.
    pub fn hand_over(&mut self, lines: &mut Lines, tick: u64) {
        for word in lines.awake.nodes.words() {
            for id in lines.awake.nodes.indices(word) {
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
        let spacing = lines.gauge.spacing;
        let mut offers = self.inputs.map(|line| lines.overshoot(line));
        // An output has a buffer of one spacing, so it is open while this is above zero.
        let mut headrooms = self.outputs.map(|line| lines.room(line) + spacing);
        let pick = |[left, right]: [i32; 2], right_first| {
            usize::from(right + i32::from(right_first) > left)
        };
        while offers[0].max(offers[1]) > 0 {
            if headrooms[0].max(headrooms[1]) <= 0 {
                return !self.outputs.iter().all(|&line| lines.is_asleep(line));
            }
            let outputs = offers
                .map(|offer| pick(headrooms.map(|it| it.min(offer)), self.right_output_first));
            let entries = [0, 1].map(|input| match offers[input] {
                ..=0 => i32::MIN,
                offer => offer.min(headrooms[outputs[input]] - spacing),
            });
            let input = pick(entries, self.right_input_first);
            let (output, entry) = (outputs[input], entries[input]);
            let kind = lines.pop(self.inputs[input]);
            lines.push(self.outputs[output], entry, kind);
            (offers[input], headrooms[output]) = (0, entry);
            (self.right_input_first, self.right_output_first) = (input == 0, output == 0);
        }
        false
    }
}

impl Terminal {
    /// Offers each lane an item's worth of credit in turn. `serve` says whether it was used.
    #[inline(always)]
    fn serve_lanes(&mut self, tick: u64, mut serve: impl FnMut(u32) -> bool) {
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
    fn take(&mut self, lines: &mut Lines, tick: u64, delivered: &mut [u64]) -> bool {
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
    fn give(&mut self, lines: &mut Lines, tick: u64) -> bool {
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
