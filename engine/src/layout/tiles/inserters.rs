//! The step of lowering that aims inserters.
//!
//! For each inserter that an edit affects, it looks at the two tiles that the inserter reaches. The
//! target on each is either a source, sink or station, or a list of *grips*: ranges of distance on
//! the segments that cross the tile.

use smallvec::SmallVec;

use super::Grid;
use super::shape::Shape;
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::ids::SegmentId;
use crate::base::item::Item;
use crate::graph::Piece;
use crate::network::{Network, Rewiring, Target};
use crate::parts::part::{DropLane, InserterSpec, PartType};
use crate::sim::segments::Grip;

/// Updates the inserters that stand on the changed tiles, those that reach them, and any others
/// that the edit has made loose. Returns the items in the hands of those that are gone.
pub(super) fn renew_inserters(
    grid: &Grid,
    edit: &mut Rewiring,
    changed: &[Tile],
) -> Vec<(Tile, Item)> {
    let (mut tiles, mut displaced) = (Vec::new(), Vec::new());
    for &tile in changed {
        let spec = grid.spec_at(tile).map(|(_, spec)| (&spec.part_type, spec.power));
        let renewed = grid.change(tile).of_inserter();
        let lost = match spec {
            Some((PartType::Inserter(spec), power)) => {
                edit.set_inserter(tile, spec, power, renewed)
            }
            _ => edit.remove_inserter(tile),
        };
        displaced.extend(lost.into_iter().map(|item| (tile, item)));
        tiles.extend(grid.inserters_at(tile));
    }
    tiles.extend(edit.loose_inserters());
    tiles.sort_unstable();
    tiles.dedup();
    for tile in tiles {
        let Some(PartType::Inserter(inserter)) =
            grid.spec_at(tile).map(|(_, spec)| &spec.part_type)
        else {
            continue;
        };
        let [from, to] = inserter.ends(tile);
        let (to_pickup, to_drop) = (inserter.pickup.way, inserter.drop.way);
        let targets = [
            target(grid, edit.network, from, to_pickup.opposite(), |it| pickups(it, to_pickup)),
            target(grid, edit.network, to, to_drop, |it| drop_point(grid, it, inserter)),
        ];
        edit.aim(tile, targets);
    }
    displaced
}

/// A tile's pieces, clockwise from the way that the inserter moves items there. Each has a grip on
/// all of it that is above ground.
type Pieces = SmallVec<[(Piece, Grip<SegmentId>); 4]>;

type Grips = SmallVec<[Grip<SegmentId>; 2]>;

fn target(
    grid: &Grid,
    network: &Network,
    tile: Tile,
    facing: Direction,
    grips: impl Fn(Pieces) -> Grips,
) -> Target {
    if let Some(plan) = grid.plan(tile).filter(|plan| matches!(plan.shape, Shape::Terminal)) {
        return Target::Part(plan.corner);
    }
    let grip = |(piece, segment, start): (Piece, _, i32)| {
        (piece, Grip::new(segment, start, start + piece.above_ground()))
    };
    let mut pieces: Pieces = network.graph.on_tile(tile).filter(|it| it.2 >= 0).map(grip).collect();
    pieces.sort_unstable_by_key(|(piece, _)| {
        ((piece.side().index() + 4 - facing.index()) % 4, piece.lane)
    });
    Target::Belts(grips(pieces))
}

/// Whether a piece is in the far lane, as seen by an inserter that faces `facing`. If the belt runs
/// along the inserter's own axis, the right lane counts as far.
fn is_far(piece: Piece, facing: Direction) -> bool {
    let far = Lane::towards(facing, piece.way_out()).unwrap_or(Lane::Right);
    piece.lane.is_none_or(|lane| lane == far)
}

/// The grips that an inserter takes from, in the order that it tries them: near lanes first, and
/// within those, the pieces that leave the tile before those that end at its centre.
fn pickups(mut pieces: Pieces, way: Direction) -> Grips {
    pieces.sort_by_key(|&(piece, _)| (is_far(piece, way), piece.to.is_none()));
    // An item that waits before a chain's start counts as being on its first tile.
    let start = |start| if start == 0 { Grip::<SegmentId>::FROM_START } else { start };
    pieces.into_iter().map(|(_, grip)| Grip { start: start(grip.start), ..grip }).collect()
}

/// The grip that an inserter drops on, in its drop lane. On a connector part, splitter or processor
/// it lies before the centre, so that the item is routed or worked on. Elsewhere it is on a piece
/// that leaves the tile.
fn drop_point(grid: &Grid, pieces: Pieces, inserter: &InserterSpec) -> Grips {
    let is_in_lane = |piece: Piece| match inserter.drop_lane {
        _ if piece.lane.is_none() => true,
        DropLane::Far => is_far(piece, inserter.drop.way),
        DropLane::Near => !is_far(piece, inserter.drop.way),
        DropLane::Left => piece.lane == Some(Lane::Left),
        DropLane::Right => piece.lane == Some(Lane::Right),
    };
    let best = pieces.iter().filter(|it| is_in_lane(it.0)).find(|(piece, _)| {
        let part_type = grid.spec_at(piece.tile).map(|(_, spec)| &spec.part_type);
        let chooses = matches!(
            part_type,
            Some(PartType::Connector(_) | PartType::Splitter(_) | PartType::Processor(()))
        );
        piece.to.is_none() == chooses
    });
    let (spacing, squeezes) = (grid.config.spacing(), inserter.swing.is_some());
    best.map(|&(piece, grip)| Grip { end: grip.start + piece.middle(spacing), squeezes, ..grip })
        .into_iter()
        .collect()
}
