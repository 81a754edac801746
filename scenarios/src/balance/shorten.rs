//! Replacing long runs of plain belt with short links.
//!
//! A large balancer is mostly belts that carry items from one splitter to the next. Their length
//! delays the items, but does not change the steady flows. It does set the cost of a trial, in
//! which every item that fills those belts must first pass the splitters before them.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use beltwork::{Command, Link, Tile};

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Piece, Routing};

/// How many tiles of belt a run keeps. They smooth the flow from one splitter to the next.
const KEPT_TILES: u32 = 2;

/// Takes the long runs out of a layout, and returns the commands that build a link for each. The
/// `meters` stay.
pub(super) fn shorten(layout: &mut Layout, meters: &BTreeSet<Tile>) -> Vec<Command> {
    if depends_on_timing(layout) {
        return Vec::new();
    }
    let (mut links, mut replaced) = (Vec::new(), Vec::new());
    for run in runs(layout, meters) {
        if let Some((ends, tiles)) = link_for(layout, &run) {
            links.extend(ends);
            replaced.extend(tiles);
        }
    }
    layout.remove(&replaced);
    links
}

/// Whether the flows can depend on just when items arrive, and so on the lengths of belts. That is
/// so wherever items are not dealt evenly, or are moved in bursts.
fn depends_on_timing(layout: &Layout) -> bool {
    let is_uneven = |(&tile, piece): (&Tile, &Piece)| match piece {
        Piece::Splitter { routing, .. } => *routing != Routing::default(),
        Piece::Belt { .. } | Piece::Tunnel { .. } => {
            layout.feeders(tile).into_iter().any(|feeder| layout.side_loads(feeder, tile))
        }
        _ => false,
    };
    layout.inserters().any(|it| layout.works(it)) || layout.pieces.iter().any(is_uneven)
}

/// A tile of belt or an end of a tunnel, which takes both lanes from one other tile.
#[derive(Clone, Copy)]
struct Step {
    feeder: Tile,
    tile: Tile,
}

/// The longest sequences of steps that have one tier, each in the order that items travel.
fn runs(layout: &Layout, meters: &BTreeSet<Tile>) -> Vec<Vec<Step>> {
    let step = |(&tile, piece): (&Tile, &Piece)| {
        let is_plain = matches!(piece, Piece::Belt { .. } | Piece::Tunnel { .. });
        let [feeder] = layout.feeders(tile)[..] else { return None };
        (is_plain && !meters.contains(&tile)).then_some(Step { feeder, tile })
    };
    let steps: Vec<_> = layout.pieces.iter().filter_map(step).collect();
    let tier = |tile| layout.conveyor(tile).map(|(_, tier)| tier);
    let tiles: BTreeSet<_> = steps.iter().map(|it| it.tile).collect();
    let (later, first): (Vec<_>, Vec<_>) = steps
        .into_iter()
        .partition(|it| tiles.contains(&it.feeder) && tier(it.feeder) == tier(it.tile));
    let after: BTreeMap<_, _> = later.into_iter().map(|it| (it.feeder, it)).collect();
    let run = |start| successors(Some(start), |it: &Step| after.get(&it.tile).copied()).collect();
    first.into_iter().map(run).collect()
}

/// The two ends of a link that is shorter than a run, and the tiles that it replaces.
fn link_for(layout: &Layout, run: &[Step]) -> Option<([Command; 2], Vec<Tile>)> {
    // A tunnel stays if only one of its ends is in the run.
    let is_end = |step: &Step, exit| match layout.get(step.tile) {
        Some(&Piece::Tunnel { is_exit, .. }) => is_exit == exit,
        _ => false,
    };
    let start = run.iter().position(|it| !is_end(it, true))?;
    let end = run.iter().rposition(|it| !is_end(it, false))?;
    let run = run.get(start..=end)?;
    let distance = |it: &Step| it.tile.x.abs_diff(it.feeder.x) + it.tile.y.abs_diff(it.feeder.y);
    if run.iter().map(distance).sum::<u32>() <= KEPT_TILES {
        return None;
    }

    let (first, last) = (run[0].tile, run[run.len() - 1].tile);
    // The first tile may be a curve, so the entrance faces as its feeder does.
    let heading = layout.get(run[0].feeder)?.gives()?;
    let (facing, tier) = layout.conveyor(last)?;
    let (dx, dy) = (last.x - first.x, last.y - first.y);
    let entrance = Link::entrance(heading, (dx, dy)).length(KEPT_TILES.into());
    let exit = Link::exit(facing, (-dx, -dy));
    let ends = [(first, entrance), (last, exit)]
        .map(|(tile, end)| Command::build(tile, end.speed(tier.speed())));
    Some((ends, run.iter().map(|it| it.tile).collect()))
}
