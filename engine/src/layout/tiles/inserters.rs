//! Telling each inserter what it takes from, and where it drops.

use smallvec::SmallVec;

use super::Grid;
use super::grid::Change;
use super::shape::Shape;
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::ids::SegmentId;
use crate::graph::{Network, Piece, Rewiring, Target};
use crate::parts::spec::PartType;
use crate::sim::segments::Grip;

/// Brings up to date the inserters on some tiles, those that handle them, and any others whose
/// targets the edit has disturbed.
pub(super) fn renew_inserters(grid: &Grid, edit: &mut Rewiring, changed: &[Tile]) {
    let mut tiles = Vec::new();
    for &tile in changed {
        let spec = grid.spec_at(tile).map(|(_, spec)| (&spec.part_type, spec.power));
        let is_kept = grid.change(tile) <= Change::Rotated;
        match spec {
            Some((&PartType::Inserter(inserter), power)) => {
                edit.set_inserter(tile, inserter, power, is_kept)
            }
            _ => _ = edit.remove_inserter(tile),
        }
        tiles.extend(grid.inserters_at(tile));
    }
    tiles.extend(edit.loose_inserters());
    tiles.sort_unstable();
    tiles.dedup();
    for tile in tiles {
        let Some(&PartType::Inserter(inserter)) =
            grid.spec_at(tile).map(|(_, spec)| &spec.part_type)
        else {
            continue;
        };
        let [from, to] = inserter.ends(tile);
        let targets = [
            target(grid, edit.network, from, inserter.facing, pickups),
            target(grid, edit.network, to, inserter.facing, drop_point),
        ];
        edit.aim(tile, targets);
    }
}

/// A tile's pieces, clockwise from the way that the inserter faces. Each has a grip on all of it
/// that is above ground.
type Pieces = SmallVec<[(Piece, Grip<SegmentId>); 4]>;

type Grips = SmallVec<[Grip<SegmentId>; 2]>;

fn target(
    grid: &Grid,
    network: &Network,
    tile: Tile,
    facing: Direction,
    grips: fn(&Grid, Pieces, Direction) -> Grips,
) -> Target {
    if let Some(plan) = grid.plan(tile).filter(|plan| matches!(plan.shape, Shape::Terminal)) {
        return Target::Part(plan.corner);
    }
    let grip = |(piece, segment, start): (Piece, _, i32)| {
        (piece, Grip::new(segment, start, start + piece.above_ground()))
    };
    let mut pieces: Pieces = network.on_tile(tile).map(grip).collect();
    pieces.sort_unstable_by_key(|(piece, _)| {
        ((piece.side().index() + 4 - facing.index()) % 4, piece.lane)
    });
    Target::Belts(grips(grid, pieces, facing))
}

/// Whether a piece is the lane further from an inserter that faces it. From ahead or behind, that
/// is the right one.
fn is_far(piece: Piece, facing: Direction) -> bool {
    let far = Lane::towards(facing, piece.way_out()).unwrap_or(Lane::Right);
    piece.lane.is_none_or(|lane| lane == far)
}

/// The near lanes first, and on each, the belts that lead off the tile first.
fn pickups(_: &Grid, mut pieces: Pieces, facing: Direction) -> Grips {
    pieces.sort_by_key(|&(piece, _)| (is_far(piece, facing.opposite()), piece.to.is_none()));
    // An item that waits before a chain's start counts as being on its first tile.
    let start = |start| if start == 0 { Grip::<SegmentId>::FROM_START } else { start };
    pieces.into_iter().map(|(_, grip)| Grip { start: start(grip.start), ..grip }).collect()
}

/// On a part that chooses or works, an item is dropped before the centre, and on any other after
/// it.
fn drop_point(grid: &Grid, pieces: Pieces, facing: Direction) -> Grips {
    let mut far = pieces.iter().filter(|&&(piece, _)| is_far(piece, facing));
    let best = far.find(|(piece, _)| {
        let part_type = grid.spec_at(piece.tile).map(|(_, spec)| &spec.part_type);
        let chooses = matches!(
            part_type,
            Some(PartType::Connector(_) | PartType::Splitter(_) | PartType::Processor(_))
        );
        piece.to.is_none() == chooses
    });
    let spacing = grid.config.spacing();
    best.map(|&(piece, grip)| Grip { end: grip.start + piece.middle(spacing), ..grip })
        .into_iter()
        .collect()
}
