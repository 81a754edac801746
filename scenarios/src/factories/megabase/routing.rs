//! The yards that have splitters, tunnels, crossings, inserters and ports.

use beltwork::Direction::{East, North, South};
use beltwork::{
    Connector, Crossing, Half, Inserter, Join, Port, Sink, Splitter, Station, Tile, Tunnel,
};

use super::{MAINS, SPEEDS, Site};

/// A port's arrivals take memory until they are read, so its credit is limited. At this rate in
/// items a second, it lasts for about 120,000 ticks.
const PORT_CREDIT: u64 = 500;
const PORT_RATE: f64 = 0.25;

impl Site {
    /// Splitters deal the trunk to two belts side by side, which queue for a join.
    pub(super) fn sidings(&mut self) {
        let splitters = self.rng.i32(1..3);
        for index in 1..=splitters {
            let splitter = Splitter::new(East).speed(SPEEDS[self.tier]);
            let splitter = match self.rng.u32(..8) {
                0 => splitter.prefer_out(Half::Left),
                1 => splitter.prefer_out(Half::Right),
                _ => splitter,
            };
            self.build((self.x, self.y), splitter);
            self.items += if index == 1 { 6.0 } else { 8.0 };
            self.x += 1;
            let (width, turn) = (self.rng.i32(1..3), i32::from(index == splitters));
            self.chain((self.x, self.y + 1), &[(East, width), (North, turn)], 1.0);
            self.trunk(width, 1.0);
        }
        self.join(Join::Fair);
    }

    /// A spur takes half of the trunk. The belt that makes up the loss goes under it, or through.
    pub(super) fn flyover(&mut self) {
        let (x, y, width, speed) = (self.x, self.y, self.rng.i32(1..4), SPEEDS[self.tier]);
        let [after, meeting, before] = [2, 3, 4].map(|rows| Tile::new(x + width, y + rows));
        let (spur_lacks, feeder_lacks): (&[Tile], &[Tile]) = if self.rng.bool() {
            self.build(meeting, Crossing::new().speed(speed));
            (&[meeting], &[meeting])
        } else {
            self.build(before, Tunnel::entrance(North).speed(speed));
            self.build(after, Tunnel::exit(North).speed(speed));
            (&[], &[before, meeting, after])
        };
        self.connector((x, y), Connector::new([East, South]));
        self.chain_around(spur_lacks, self.tier, (x, y + 1), &[(South, 2), (East, width + 1)], 0.5);
        self.build(meeting.neighbour(East), Sink::new());
        self.x += 1;
        self.trunk(width, 0.5);

        self.source((x + width, y + 6), North);
        let feeder = [(North, 4), (East, 1), (North, 1)];
        self.chain_around(feeder_lacks, self.tier, (x + width, y + 5), &feeder, 1.0);
        self.join(Join::SideLoad);
    }

    /// A swinging inserter lifts items off the trunk, onto a belt that brings them back. One in
    /// four stacks them, and the stacks ride on down the trunk.
    pub(super) fn detour(&mut self) {
        let (rate, depth) = (f64::from(self.rng.u32(50..250)) / 100.0, self.rng.i32(0..4));
        let arm = Inserter::new(South).swing(1.0 / rate);
        self.inserter_off_trunk(if depth == 0 { arm.hand(4).stack(4) } else { arm });
        let moves = [(South, depth), (East, 1), (North, depth + 2)];
        self.chain((self.x - 1, self.y + 2), &moves, rate / (4.0 * SPEEDS[self.tier]));
        self.join(Join::Fair);
    }

    /// An instant inserter loads a port from the trunk, and a side-load makes up the loss.
    pub(super) fn harbour(&mut self) {
        // Rates differ, so that the inserters fall out of step.
        let rate = PORT_RATE * f64::from(self.rng.u32(60..=100)) / 100.0;
        self.inserter_off_trunk(Inserter::new(South).rate(rate));
        let port = Port::new().with_credit(None, PORT_CREDIT);
        self.build((self.x - 1, self.y + 2), Station::new(port).power(MAINS));
        self.top_up();
    }

    /// It takes from the trunk's last tile, beside which no yard lies.
    fn inserter_off_trunk(&mut self, inserter: Inserter) {
        self.build((self.x - 1, self.y + 1), inserter.power(MAINS));
    }
}
