//! The free-form twin of a layout on the grid, which has the same chains and the same nodes.

use std::collections::BTreeMap;

use beltwork::free::{self, Command, Handle, Spot};
use beltwork::{Curve, Lane, Tile};

use super::Model;
use super::chain::{End, Start};
use super::numbers::TILE;
use super::piece::Piece;
use crate::part::{Part, Port};

impl Model {
    /// The commands that build it, and the handle of the part on each tile.
    ///
    /// The world must have one lane, no processor and no contact, and each inserter must work on
    /// terminals and plain belts. Machines must not care for sides or for the numbers of exits.
    pub fn free_twin(&self) -> (Vec<Command>, BTreeMap<Tile, Handle>) {
        let (mut commands, mut handles) = (Vec::new(), BTreeMap::new());
        // Handles decide nothing, so they run against the reading order.
        let mut unused = (0..u32::MAX).rev().step_by(3).map(Handle);
        for (&at, part) in self.layout.parts() {
            let Some(twin) = self.twin_of(at, part) else { continue };
            let handle = unused.next().expect("there are enough");
            commands.push(Command::Place(handle, [at.x.into(), at.y.into(), 0.0], twin));
            handles.insert(at, handle);
        }

        let mut spots = BTreeMap::<Tile, Spot>::new();
        let terminal = |port: Port| handles[&self.layout.cover[&port.0]].port(self.number_of(port));
        for chain in &self.chains {
            let mut behind = match chain.start {
                Start::Nothing => None,
                Start::Terminal(port) => Some(terminal(port)),
                Start::Connector((at, _), side) => Some(handles[&at].port(side as u8)),
            };
            let mut first = None;
            for pieces in chain.pieces.chunk_by(|a, b| self.drive_of(a) == self.drive_of(b)) {
                let (handle, start) = (unused.next().expect("there are enough"), pieces[0].begins);
                let tiles = |units: i64| (units - start) as f64 / TILE as f64;
                let length = tiles(pieces[pieces.len() - 1].ends());
                let (speed, power) = self.drive_of(&pieces[0]);
                commands.push(Command::Lay(
                    handle,
                    free::Belt::new(Curve::line([0.0; 3], [0.0, 0.0, length])),
                ));
                commands.push(Command::Drive(handle, speed, power));
                commands
                    .extend(behind.replace(handle.into()).map(|it| Command::connect(it, handle)));
                spots.extend(pieces.iter().map(|it| (it.tile, handle.at(tiles(it.begins) + 0.5))));
                first.get_or_insert(handle);
            }
            let ahead = match chain.end {
                End::Dead => None,
                End::Ring => first.map(Into::into),
                End::Terminal(port) => Some(terminal(port)),
                End::Connector((at, _), side) => Some(handles[&at].port(side as u8)),
            };
            commands.extend(behind.zip(ahead).map(|(from, to)| Command::Connect(from, to)));
        }

        for (&at, part) in self.layout.parts() {
            let Part::Inserter(inserter) = part else { continue };
            let spot = |tile: Tile| match self.layout.is_terminal(tile) {
                true => Some(handles[&self.layout.cover[&tile]].into()),
                false => spots.get(&tile).copied(),
            };
            commands.push(Command::Aim(
                handles[&at],
                spot(inserter.pickup(at)),
                spot(inserter.drop(at)),
            ));
        }
        (commands, handles)
    }

    /// `None` if the part is only belt.
    fn twin_of(&self, at: Tile, part: &Part) -> Option<free::Part> {
        let Some(policy) = self.layout.policy((at, Lane::Left)) else {
            return part.to_engine().try_into().ok();
        };
        let connector = free::Connector::new()
            .input_order(policy.prefer_in.iter().map(|&side| side as u8))
            .output_order(policy.prefer_out.iter().map(|&side| side as u8));
        let connector = policy
            .routes
            .iter()
            .fold(connector, |it, (side, filter)| it.route(*side as u8, filter.to_engine()));
        Some(policy.overflow.into_iter().fold(connector, |it, side| it.overflow(side as u8)).into())
    }

    /// A terminal's ports are its sides that have a chain, clockwise.
    fn number_of(&self, port: Port) -> u8 {
        let (at, part) = self.layout.part(port.0).expect("it is a terminal's");
        let has_chain = |it: &Port| {
            self.chains
                .iter()
                .any(|chain| chain.start == Start::Terminal(*it) || chain.end == End::Terminal(*it))
        };
        part.border(at).take_while(|&it| it != port).filter(has_chain).count() as u8
    }

    fn drive_of(&self, piece: &Piece) -> (Option<f64>, Option<beltwork::PowerGroup>) {
        let (_, part) = self.layout.part(piece.tile).expect("it has a belt");
        (part.speed(), part.power())
    }
}
