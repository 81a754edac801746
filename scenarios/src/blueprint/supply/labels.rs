//! Matching constant combinators to the ends of belts that they label.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Direction, Tile};

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::Name;

/// How many tiles behind a start, or ahead of an end, a label may stand.
const REACH: usize = 2;

/// The items that label each start, and each end.
///
/// A combinator in line with a belt belongs to that belt. Any other belongs to the belts that start
/// or end beside it, the one on a belt's left coming first.
pub(super) fn read(
    layout: &Layout,
    starts: &[Tile],
    ends: &[Tile],
) -> [BTreeMap<Tile, Vec<Name>>; 2] {
    // Each tile with its facing, and the way out of the belt.
    let open = |tiles: &[Tile], outward: fn(Direction) -> Direction| -> Vec<_> {
        let facings = tiles.iter().filter_map(|&tile| Some((tile, layout.conveyor(tile)?.0)));
        facings.map(|(tile, facing)| (tile, facing, outward(facing))).collect()
    };
    let both = [open(starts, Direction::opposite), open(ends, |facing| facing)];
    let is_label = |tile: &Tile| layout.labels.get(tile).is_some_and(|it| !it.is_empty());
    let in_line = |tile: Tile, outward: Direction| {
        let line = std::iter::successors(Some(tile), |it| Some(it.neighbour(outward))).skip(1);
        let line = line.take(REACH).take_while(|&it| layout.get(it).is_none());
        line.filter(is_label).collect::<Vec<_>>()
    };
    let taken: BTreeSet<_> = both.iter().flatten().flat_map(|it| in_line(it.0, it.2)).collect();

    both.map(|tiles| {
        let labelled = tiles.into_iter().filter_map(|(tile, facing, outward)| {
            let sides = [facing.clockwise().opposite(), facing.clockwise()];
            let beside = |tile: Tile| {
                let tiles = sides.into_iter().map(|side| tile.neighbour(side));
                tiles.filter(|it| is_label(it) && !taken.contains(it)).collect::<Vec<_>>()
            };
            let places = [in_line(tile, outward), beside(tile), beside(tile.neighbour(outward))];
            let labels = places.into_iter().find(|it| !it.is_empty())?;
            Some((tile, labels.iter().flat_map(|it| &layout.labels[it]).cloned().collect()))
        });
        labelled.collect()
    })
}
