//! The step of lowering that puts items back on the belts.
//!
//! Before a segment is dissolved, each of its items is noted as a [`DetachedItem`], by its piece
//! and its offset on that piece. Once the new segments are laid, each item goes to the matching
//! place on the same tile. An item is displaced, and handed back to the game, if that place is gone
//! or another item is too near.

use std::cmp::Reverse;

use super::Grid;
use super::shape::{Plan, Shape};
use super::traversal::Beyond;
use crate::base::geometry::{Direction, Tile};
use crate::base::ids::{Role, SegmentId};
use crate::base::item::{Item, Stack};
use crate::base::units::{HALF_TILE, TILE};
use crate::graph::{Form, Piece, piece_at};
use crate::network::Network;
use crate::sim::kernel::Kernels;
use crate::sim::segments::ItemPosition;

/// An item whose segment is gone, and where it was.
#[derive(Clone, Copy)]
pub(super) struct DetachedItem {
    piece: Piece,
    offset: i32,
    /// The piece's length.
    length: i32,
    stack: Stack,
    moved: u16,
    inlet: Option<Direction>,
    /// Set if the item has passed a processor's centre but not yet moved on. It counts the other
    /// such items ahead of this one, so the item that the processor holds has `Some(0)`.
    in_line: Option<u32>,
    at_connector: bool,
    at_processor: bool,
}

impl DetachedItem {
    /// Adds the items of a segment.
    pub fn gather(
        network: &Network,
        segment: SegmentId,
        kernels: &Kernels,
        detached_items: &mut Vec<Self>,
    ) {
        let path = network.graph.path(segment);
        let (mut line, has_processor) = (0.., path.processor().is_some());
        let span = path.is_span().then(|| network.graph.span_length(path.legs[0].first()));
        let (segments, slot) = network.locate(segment);
        segments.visit_all(slot, kernels, |ItemPosition { distance, moved, inlet }, stack| {
            let (mut piece, mut offset) = piece_at(path.legs, distance);
            let mut in_line = None;
            if let Some(ahead) = path.next().filter(|_| has_processor && offset > piece.length()) {
                (piece, offset) =
                    (network.graph.path(ahead).legs[0].first(), offset - piece.length());
                in_line = line.next();
            }
            let at_connector = in_line.is_none() && network.graph.is_at_connector(segment, piece);
            let at_processor =
                !piece.is_whole() && network.graph.find(piece.site(), Role::Processor).is_some();
            let inlet = inlet.filter(|_| at_connector || piece.from.is_some());
            let length = span.unwrap_or(piece.length());
            let it = Self {
                piece,
                offset,
                length,
                stack,
                moved,
                inlet,
                in_line,
                at_connector,
                at_processor,
            };
            detached_items.push(it);
        });
    }

    fn shares_piece_with(self, other: Self) -> bool {
        let is_on_it = |it: Self| it.offset > 0 && it.in_line.is_none();
        self.piece == other.piece && is_on_it(self) && is_on_it(other)
    }
}

/// Where a detached item is to go.
#[derive(Clone, Copy)]
struct Destination {
    segment: SegmentId,
    distance: i32,
    is_disturbed: bool,
    keeps_inlet: bool,
    /// The piece is plain belt that has kept its shape, so every item on it keeps its offset.
    is_plain: bool,
}

impl Destination {
    fn of(detached: DetachedItem, grid: &Grid, network: &Network) -> Option<Self> {
        let (piece, offset) = place(detached, grid)?;
        // An item that has not moved on from a processor is kept in the segment before the centre.
        let before_centre = || match grid.plan(piece.tile)? {
            plan @ Plan { shape: Shape::Processor { from, .. }, .. } => {
                plan.entering(from, piece.lane)
            }
            _ => None,
        };
        let (host, offset) = match detached.in_line.and_then(|_| before_centre()) {
            Some(host) => (host, offset + HALF_TILE),
            None => (piece, offset),
        };
        let (segment, start) = network.graph.locate_piece(host, offset);
        // A processor's two halves count as one belt, and a connector's do not.
        let at_processor = matches!(grid.shape(piece.tile), Some(Shape::Processor { .. }));
        let is_joined = detached.at_connector && at_processor;
        let is_parted = detached.at_processor && !at_processor;
        let has_same_ends = piece.identity() == detached.piece.identity() && !is_joined;
        let length = if piece.form == Form::Span {
            network.graph.span_length(piece)
        } else {
            piece.length()
        };
        let is_same = has_same_ends && !is_parted && length == detached.length;
        Some(Self {
            segment,
            distance: start + offset,
            is_disturbed: !is_same || grid.is_relinked(piece.tile),
            keeps_inlet: has_same_ends,
            is_plain: piece == detached.piece && is_plain(&piece) && piece.underground == 0,
        })
    }
}

fn is_plain(piece: &Piece) -> bool {
    piece.is_whole() && piece.form != Form::Shared && !piece.is_off_grid()
}

/// Puts the items into the new segments. Returns those that no longer have a place, in an order
/// that depends only on the old layout.
pub(super) fn reinsert(
    detached_items: Vec<DetachedItem>,
    grid: &Grid,
    network: &mut Network,
    kernels: &Kernels,
) -> Vec<(Tile, Item)> {
    let mut displaced = Vec::new();
    let mut insertions = Vec::with_capacity(detached_items.len());
    let mut last: Option<(DetachedItem, Destination)> = None;
    for detached in detached_items {
        // Fast path: most items share an unchanged piece with the item before them.
        let destination = match last {
            Some((before, destination))
                if destination.is_plain && before.shares_piece_with(detached) =>
            {
                Some(Destination {
                    distance: destination.distance + detached.offset - before.offset,
                    ..destination
                })
            }
            _ => Destination::of(detached, grid, network),
        };
        last = destination.map(|destination| (detached, destination));
        let Some(Destination { segment, distance, is_disturbed, keeps_inlet, .. }) = destination
        else {
            displaced.push(detached);
            continue;
        };
        // Items on undisturbed tiles go first. Each group goes front to back, so if two are too
        // close, the one ahead stays.
        let along_chain = Reverse(network.graph.chain_offset(segment).to_chain_distance(distance));
        let order = (is_disturbed, network.graph.chain_of(segment), along_chain);
        insertions.push((
            order,
            segment,
            distance,
            detached.inlet.filter(|_| keeps_inlet),
            detached,
        ));
    }

    insertions.sort_by_key(|&(order, ..)| order);
    for (_, segment, distance, inlet, detached) in insertions {
        let at = ItemPosition { distance, moved: detached.moved, inlet };
        if !network.insert(segment, at, detached.stack, kernels) {
            displaced.push(detached);
        }
    }
    for detached in displaced.iter().filter(|detached| detached.in_line == Some(0)) {
        network.drop_job(detached.piece.site());
    }
    displaced
        .sort_unstable_by_key(|detached| (detached.piece.identity(), Reverse(detached.offset)));
    let singles = |it: DetachedItem| it.stack.items().map(move |item| (it.piece.tile, item));
    displaced.into_iter().flat_map(singles).collect()
}

/// Maps an item's old position to a piece of its tile as that is now, and an offset on the piece.
/// If the length has changed, the offset is scaled.
fn place(
    DetachedItem { piece: old, offset, .. }: DetachedItem,
    grid: &Grid,
) -> Option<(Piece, i32)> {
    let plan = grid.plan(old.tile)?;
    let whole = Direction::ALL.into_iter().find_map(|side| plan.leaving(side, old.lane));
    let still_waits =
        |new: Piece| new.from == old.from && matches!(grid.behind(new), Beyond::Node(..));
    // An item stays on a link at its own distance, and never moves between a link and other belt.
    if old.is_off_grid() || whole.is_some_and(Piece::is_off_grid) {
        let new = whole.filter(|new| new.form == old.form && offset <= plan.span_length())?;
        return (offset > 0 || still_waits(new)).then_some((new, offset));
    }
    let by_output = || plan.leaving(old.to?, old.lane);
    if old.underground > 0 && offset > old.above_ground() {
        let new = by_output().filter(|new| new.underground == old.underground)?;
        return Some((new, offset - old.above_ground() + new.above_ground()));
    }

    // How far across the tile it is, where the centre is at half a tile.
    let lead = |piece: Piece| if piece.from.is_some() { 0 } else { HALF_TILE };
    let width = |piece: Piece| if piece.is_whole() { piece.above_ground() } else { TILE };
    let across = offset + lead(old);
    let new = match whole.filter(is_plain).filter(|_| is_plain(&old)) {
        Some(new) => new,
        None if old.from.is_some() && 2 * across <= width(old) => {
            plan.entering(old.from?, old.lane)?
        }
        None => by_output()?,
    };
    let scaled = (i64::from(across) * i64::from(width(new)) + i64::from(width(old) - 1))
        / i64::from(width(old));
    match offset > 0 {
        true => Some((new, scaled as i32 - lead(new))),
        false => still_waits(new).then_some((new, offset)),
    }
}
