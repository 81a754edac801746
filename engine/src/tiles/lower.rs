//! Bringing the network up to date with the grid.
//!
//! The runs that touch a changed tile are dissolved and traced again. Runs have a capped length, so
//! the work follows the edit, and building a world is no different from changing one.

use super::Grid;
use super::grid::Change;
use super::reseat::{Stray, reseat};
use super::shape::{Beyond, Shape};
use crate::geometry::Tile;
use crate::item::Item;
use crate::kernel::Kernels;
use crate::network::{Atlas, Joint, Leg, Network, Piece, Rewiring, piece_at};
use crate::nodes::{Connector, Node, Sink, Source};
use crate::runs::MAX_LENGTH;
use crate::spec::{Policy, Spec};
use crate::units::Speed;

/// Lowers all changes made since the last time, once `tick` ticks have run.
/// Returns the items that no longer have a place, with the tiles that they were on.
pub(crate) fn lower(
    grid: &mut Grid,
    network: &mut Network,
    kernels: &Kernels,
    tick: u64,
) -> Vec<(Tile, Item)> {
    let changed = grid.take_changed();
    let mut lowering = Lowering { grid, edit: Rewiring::new(network), legs: Vec::new() };
    let mut strays = Vec::new();
    for &tile in &changed {
        lowering.dissolve_runs_on(tile, kernels, &mut strays);
    }
    for &tile in &changed {
        lowering.renew_node(tile, tick);
    }
    for &tile in &changed {
        for piece in lowering.grid.pieces(tile) {
            lowering.trace(piece);
        }
    }
    let Lowering { grid, mut edit, .. } = lowering;
    edit.assemble(kernels);
    let displaced = reseat(strays, grid, edit.network, kernels);
    edit.finish();
    changed.into_iter().for_each(|tile| grid.mark_lowered(tile));
    displaced
}

struct Lowering<'a> {
    grid: &'a mut Grid,
    edit: Rewiring<'a>,
    /// Scratch for the run being traced.
    legs: Vec<Leg>,
}

impl Lowering<'_> {
    fn dissolve_runs_on(&mut self, tile: Tile, kernels: &Kernels, strays: &mut Vec<Stray>) {
        while !self.grid.cell(tile).laid.is_empty() {
            let network = &*self.edit.network;
            let (_, run, _) = network.atlas.on_tile(tile).next().expect("a laid piece has a run");
            network.visit_run(run, kernels, |distance, item| {
                let (piece, offset) = piece_at(&network.route(run).legs, distance);
                strays.push(Stray { piece, offset, item });
            });
            for piece in self.edit.dissolve(run).into_iter().flat_map(Leg::pieces) {
                self.grid.set_laid(piece.tile, piece.side(), false);
            }
        }
    }

    /// Gives a tile the node that it should have, unless it has that already.
    fn renew_node(&mut self, tile: Tile, tick: u64) {
        let cell = self.grid.cell(tile);
        let rebuilt = cell.change == Change::Rebuilt;
        let node = match (self.grid.spec(cell), self.grid.shape(tile)) {
            (_, Shape::Connector { .. })
                if cell.change < Change::Rotated && !cell.is_relinked() =>
            {
                return;
            }
            (Some(&Spec::Belt { facing, join, .. }), Shape::Connector { inputs, .. }) => {
                Some(Node::Connector(Connector::new(inputs, Policy::of_join(facing, join))))
            }
            (Some(Spec::Connector { policy, .. }), _) => {
                Some(Node::Connector(Connector::new(cell.links.inputs(), policy.clone())))
            }
            (Some(Spec::Source { supply, .. }), _) if rebuilt => {
                Some(Node::Source(Source::new(supply.clone(), tick)))
            }
            (Some(&Spec::Sink { rate }), _) if rebuilt => Some(Node::Sink(Sink::new(rate, tick))),
            (_, Shape::Terminal) => {
                if let Some(Node::Sink(sink)) = self.edit.node_mut(tile)
                    && cell.is_relinked()
                {
                    sink.forget_turns();
                }
                return;
            }
            _ => None,
        };
        self.edit.set_node(tile, node);
    }

    /// Lays runs along the whole stretch of unlaid pieces that `seed` is in, if it is in one.
    fn trace(&mut self, seed: Piece) {
        if self.grid.is_laid(seed) {
            return;
        }
        let mut first = seed;
        while let Some(piece) = self.unlaid(self.grid.behind(first)).filter(|&it| it != seed) {
            first = piece;
        }

        let (mut first_run, mut last_run) = (None, Joint::None);
        let mut next = Beyond::Piece(first);
        while let Some(piece) = self.unlaid(next) {
            let speed = self.speed(piece);
            next = self.trace_run(piece, speed);
            let run = Joint::Run(self.edit.lay(&self.legs, speed));
            self.edit.connect(last_run, run);
            first_run.get_or_insert(run);
            last_run = run;
        }
        self.edit.connect(self.joint(self.grid.behind(first)), first_run.unwrap_or(last_run));
        self.edit.connect(last_run, self.joint(next));
    }

    /// Gathers the legs of one run, and returns what comes after it.
    fn trace_run(&mut self, first: Piece, speed: Speed) -> Beyond {
        self.legs.clear();
        let (mut next, mut length) = (Beyond::Piece(first), 0);
        while let Some(piece) = self.unlaid(next) {
            length += piece.length();
            if length > MAX_LENGTH || self.speed(piece) != speed {
                break;
            }
            Atlas::extend(&mut self.legs, piece);
            self.grid.set_laid(piece.tile, piece.side(), true);
            next = self.grid.ahead_of(piece);
        }
        next
    }

    fn unlaid(&self, beyond: Beyond) -> Option<Piece> {
        match beyond {
            Beyond::Piece(piece) if !self.grid.is_laid(piece) => Some(piece),
            _ => None,
        }
    }

    fn speed(&self, piece: Piece) -> Speed {
        let spec = self.grid.spec(self.grid.cell(piece.tile));
        spec.and_then(Spec::speed).expect("only parts that carry items have pieces")
    }

    fn joint(&self, beyond: Beyond) -> Joint {
        match beyond {
            Beyond::Nothing => Joint::None,
            Beyond::Piece(piece) => Joint::Run(self.edit.network.atlas.locate(piece).0),
            Beyond::Node(tile, side) => Joint::Node(tile, side),
        }
    }
}
