//! Lowering: brings the network up to date with the grid after an edit.
//!
//! It dissolves the segments on the changed tiles, renews the nodes there, traces new segments,
//! aims the inserters, and puts the items back. Segments have a capped length, so the work depends
//! on the size of the edit and not of the world. Building a new world is just a large edit.

use super::Grid;
use super::inserters::renew_inserters;
use super::nodes::renew_nodes;
use super::reinsert::{DetachedItem, reinsert};
use super::traversal::Beyond;
use crate::base::geometry::Tile;
use crate::base::runs::Run;
use crate::graph::{Form, Joint, Leg, Piece, SpatialIndex};
use crate::layout::renewal::Change;
use crate::network::{Network, Rewiring};
use crate::sim::clocks::Drive;
use crate::sim::kernel::Kernels;
use crate::sim::segments::MAX_TILES;

/// Lowers all changes made since the last time, and adds the tiles that
/// look different to `reshaped`. Returns the items that no longer have a place, with their tiles.
pub(crate) fn lower(
    grid: &mut Grid,
    network: &mut Network,
    kernels: &Kernels,
    reshaped: &mut Vec<Tile>,
) -> Vec<(Tile, Run)> {
    let changed = grid.take_changed();
    lower_tiles(grid, changed, network, kernels, reshaped)
}

/// As [`lower`], once the changed tiles have been taken.
pub(super) fn lower_tiles(
    grid: &mut Grid,
    changed: Vec<Tile>,
    network: &mut Network,
    kernels: &Kernels,
    reshaped: &mut Vec<Tile>,
) -> Vec<(Tile, Run)> {
    if changed.is_empty() {
        return Vec::new();
    }
    let edit = Rewiring::new(network, kernels);
    let mut lowering = Lowering { grid, edit, stretch: Vec::new(), legs: Vec::new() };
    let detached_items = lowering.dissolve_segments_on(&changed, kernels);

    // A large part's node is on its north-west tile, and must be renewed if any of its tiles
    // changed.
    let mut nodes = changed.clone();
    nodes.extend(
        changed.iter().filter_map(|&tile| lowering.grid.corner_of(tile).filter(|&it| it != tile)),
    );
    nodes.sort();
    nodes.dedup();
    let mut displaced = Vec::new();
    for tile in nodes {
        let lost = renew_nodes(lowering.grid, &mut lowering.edit, tile);
        displaced.extend(lost.into_iter().map(|run| (tile, run)));
    }
    let single = |(tile, item)| (tile, (item, 1));

    let mut pieces = Vec::new();
    for &tile in &changed {
        lowering.grid.pieces(tile, &mut pieces);
        pieces.iter().for_each(|&piece| lowering.trace(piece));
    }
    let Lowering { grid, mut edit, .. } = lowering;
    edit.assemble();
    displaced.extend(renew_inserters(grid, &mut edit, &changed).into_iter().map(single));
    edit.place();
    displaced.extend(reinsert(detached_items, grid, edit.network, kernels).into_iter().map(single));
    edit.finish();
    reshaped.extend(
        changed
            .iter()
            .filter(|&&tile| grid.change(tile) > Change::Neighbour || grid.is_relinked(tile)),
    );
    grid.mark_lowered(&changed);
    displaced
}

struct Lowering<'a> {
    grid: &'a mut Grid,
    edit: Rewiring<'a>,
    /// Reused buffers: the pieces of the stretch being traced, and the legs of the segment being
    /// laid.
    stretch: Vec<Piece>,
    legs: Vec<Leg>,
}

impl Lowering<'_> {
    /// Dissolves every segment that passes over one of the tiles, and returns the segments' items.
    fn dissolve_segments_on(&mut self, tiles: &[Tile], kernels: &Kernels) -> Vec<DetachedItem> {
        let (network, mut segments, mut detached_items) =
            (&*self.edit.network, Vec::new(), Vec::new());
        for &tile in tiles {
            if self.grid.cell(tile).laid == 0 {
                continue;
            }
            for (piece, segment, _) in network.graph.on_tile(tile) {
                // A span has several segments, and no other tile lists them.
                if self.grid.is_laid(piece) || piece.form == Form::Span {
                    segments.push(segment);
                    DetachedItem::gather(network, segment, kernels, &mut detached_items);
                    let pieces =
                        network.graph.path(segment).legs.iter().copied().flat_map(Leg::pieces);
                    pieces.for_each(|piece| self.grid.set_laid(piece, false));
                }
            }
        }
        segments.into_iter().for_each(|segment| self.edit.dissolve(segment));
        detached_items
    }

    /// Lays segments along the whole run of unlaid pieces that contains `seed`. Does nothing if
    /// `seed` is already laid.
    fn trace(&mut self, seed: Piece) {
        if self.grid.is_laid(seed) {
            return;
        }
        let mut first = seed;
        while let Some(piece) = self.unlaid(self.grid.behind(first)).filter(|&it| it != seed) {
            first = piece;
        }

        let (mut first_segment, mut last_segment) = (None, Joint::None);
        let mut next = Beyond::Piece(first);
        while let Some(piece) = self.unlaid(next) {
            let drive = self.drive(piece);
            if let Some(plan) =
                (piece.form == Form::Span).then(|| self.grid.plan(piece.tile)).flatten()
            {
                let [first, last] = self.edit.lay_span(piece, plan.span_length(), drive);
                self.grid.set_laid(piece, true);
                self.edit.connect(last_segment, first);
                first_segment.get_or_insert(first);
                (last_segment, next) = (last, self.grid.ahead_of(piece));
                continue;
            }
            next = self.trace_stretch(piece, drive);
            // Cut the stretch into segments of about equal length. If each were as long as
            // possible, a belt that is extended tile by tile could leave a trail of short ones.
            let tiles = |piece: &Piece| 1 + usize::from(piece.underground);
            let total: usize = self.stretch.iter().map(tiles).sum();
            let (share, mut taken) = (total.div_ceil(total.div_ceil(MAX_TILES)), 0);
            let ends_segment = |piece: &Piece| {
                taken = if taken >= share { 0 } else { taken } + tiles(piece);
                taken >= share
            };
            for pieces in self.stretch.split_inclusive(ends_segment) {
                self.legs.clear();
                pieces.iter().for_each(|&piece| SpatialIndex::extend(&mut self.legs, piece));
                let segment = Joint::Segment(self.edit.lay(&self.legs, drive));
                self.edit.connect(last_segment, segment);
                first_segment.get_or_insert(segment);
                last_segment = segment;
            }
        }
        let behind = self.joint(self.grid.behind(first), i32::MAX);
        self.edit.connect(behind, first_segment.unwrap_or(last_segment));
        self.edit.connect(last_segment, self.joint(next, 0));
    }

    /// Collects pieces into `self.stretch`, from `first` up to the next place where a segment must
    /// end: a change of speed or power group, a tile's centre, a meter or a span. Returns what
    /// comes next.
    fn trace_stretch(&mut self, first: Piece, drive: Drive) -> Beyond {
        self.stretch.clear();
        let mut next = Beyond::Piece(first);
        while let Some(piece) =
            self.unlaid(next).filter(|&it| it.form != Form::Span && self.drive(it) == drive)
        {
            self.stretch.push(piece);
            self.grid.set_laid(piece, true);
            let taps = &self.edit.network.state.taps;
            let ends_segment = piece.to.is_none() || taps.is_metered(piece);
            if !ends_segment {
                self.grid.lay_straight(piece, |piece| taps.is_metered(piece), &mut self.stretch);
            }
            next = self.grid.ahead_of(self.stretch[self.stretch.len() - 1]);
            if ends_segment {
                break;
            }
        }
        next
    }

    fn unlaid(&self, beyond: Beyond) -> Option<Piece> {
        match beyond {
            Beyond::Piece(piece) if !self.grid.is_laid(piece) => Some(piece),
            _ => None,
        }
    }

    fn drive(&self, piece: Piece) -> Drive {
        let spec = self.grid.spec_at(piece.tile).map(|(_, spec)| spec);
        let drive = spec.and_then(|spec| Some(Drive { speed: spec.speed?, power: spec.power }));
        drive.expect("only parts that carry items have pieces")
    }

    /// `offset` chooses among the segments of a span.
    fn joint(&self, beyond: Beyond, offset: i32) -> Joint {
        match beyond {
            Beyond::Nothing => Joint::None,
            Beyond::Piece(piece) => {
                Joint::Segment(self.edit.network.graph.locate_piece(piece, offset).0)
            }
            Beyond::Node(site, socket) => Joint::at_node(site, socket),
        }
    }
}
