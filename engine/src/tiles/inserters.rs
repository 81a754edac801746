//! Telling each inserter what it takes from, and where it drops.

use std::sync::Arc;

use super::Grid;
use super::grid::Change;
use super::shape::Shape;
use crate::geometry::{Direction, Lane, Tile};
use crate::network::{Grip, Network, Piece, Target};
use crate::spec::Sort;

/// Brings up to date the inserters on some tiles, and those that handle them.
pub(super) fn renew_inserters(grid: &Grid, network: &mut Network, changed: &[Tile], tick: u64) {
    let mut tiles = Vec::new();
    for &tile in changed {
        let spec = grid.spec_at(tile).map(|(_, spec)| (&spec.sort, spec.power));
        let is_kept = grid.cell(tile).change <= Change::Rotated;
        match spec {
            Some((&Sort::Inserter(arm), power)) => {
                network.place_inserter(tile, arm, power, is_kept, tick);
                tiles.push(tile);
            }
            _ => network.remove_inserter(tile),
        }
        tiles.extend(network.inserters.handling(tile));
    }
    tiles.sort_unstable();
    tiles.dedup();
    for tile in tiles {
        let Some(&Sort::Inserter(arm)) = grid.spec_at(tile).map(|(_, spec)| &spec.sort) else {
            continue;
        };
        let [from, to] = arm.ends(tile);
        let targets = [
            target(grid, network, from, arm.facing, pickups),
            target(grid, network, to, arm.facing, drop_point),
        ];
        network.inserters.aim(tile, targets, tick);
    }
}

/// A tile's pieces, each with its run, clockwise from the way that the inserter faces.
type Pieces<'a> = &'a [(Piece, Grip)];

fn target(
    grid: &Grid,
    network: &Network,
    tile: Tile,
    facing: Direction,
    grips: fn(&Grid, Pieces, Direction) -> Arc<[Grip]>,
) -> Target {
    if let Some(plan) = grid.plan(tile).filter(|plan| matches!(plan.shape, Shape::Terminal)) {
        return Target::Part(plan.corner);
    }
    // Each of these pieces is a run of its own.
    let grip =
        |(piece, run, _): (Piece, _, _)| (piece, Grip { run, distance: piece.above_ground() });
    let mut pieces: Vec<_> = network.atlas.on_tile(tile).map(grip).collect();
    pieces.sort_unstable_by_key(|(piece, _)| {
        ((piece.side().index() + 4 - facing.index()) % 4, piece.lane)
    });
    Target::Belts(grips(grid, &pieces, facing))
}

/// Whether a piece is the lane further from an inserter that faces it. From ahead or behind, that
/// is the right one.
fn is_far(piece: Piece, facing: Direction) -> bool {
    let far = Lane::towards(facing, piece.way_out()).unwrap_or(Lane::Right);
    piece.lane.is_none_or(|lane| lane == far)
}

/// The near lanes first, and on each, the belts that lead off the tile first.
fn pickups(_: &Grid, pieces: Pieces, facing: Direction) -> Arc<[Grip]> {
    let mut pieces = pieces.to_vec();
    pieces.sort_by_key(|&(piece, _)| (is_far(piece, facing.opposite()), piece.to.is_none()));
    pieces.into_iter().map(|(_, grip)| grip).collect()
}

/// On a part that chooses or works, an item is dropped before the centre, and on any other after
/// it.
fn drop_point(grid: &Grid, pieces: Pieces, facing: Direction) -> Arc<[Grip]> {
    let mut far = pieces.iter().filter(|&&(piece, _)| is_far(piece, facing));
    let best = far.find(|(piece, _)| {
        let sort = grid.spec_at(piece.tile).map(|(_, spec)| &spec.sort);
        let chooses =
            matches!(sort, Some(Sort::Connector(_) | Sort::Splitter(_) | Sort::Processor(_)));
        piece.to.is_none() == chooses
    });
    let spacing = grid.config.spacing();
    best.map(|&(piece, grip)| Grip { distance: piece.middle(spacing), ..grip })
        .into_iter()
        .collect()
}
