//! Explaining why an end has no room for its own source or sink.
//!
//! A tunnel that is reversed, or lacks an end, cuts its line in the middle of a layout. The cut
//! looks like an input or an output, but the cure is to mend the tunnel.

use beltwork::{Direction, Tile};

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::Piece;
use crate::blueprint::position;

/// The error for the input or output on a tile. The layout is the blueprint's own.
pub(super) fn explain(layout: &Layout, end: Tile, is_input: bool) -> String {
    let problem = format!("the end at {} has no room to be tried alone", position(end));
    let facing = layout.conveyor(end).map(|(facing, _)| facing);
    let wanted = facing.map_or(end, |it| end.neighbour(if is_input { it.opposite() } else { it }));
    let nearby = [end, wanted].into_iter().chain(layout.givers(wanted).map(|(it, _)| it));
    let ends: Vec<_> = nearby.filter_map(|it| TunnelEnd::at(layout, it)).collect();
    let reversed = ends.iter().find(|it| it.is_reversed(layout));
    match (reversed, ends.iter().find(|it| layout.is_stray(it.tile))) {
        (Some(it), _) => format!("{} is reversed, so {problem}; turn it round", it.name()),
        (None, Some(it)) => {
            let lacking = if it.is_exit { "entrance" } else { "exit" };
            format!("{} has no {lacking}, so {problem}; give it one, or remove it", it.name())
        }
        (None, None) => format!("{problem}; lead it further out"),
    }
}

struct TunnelEnd {
    tile: Tile,
    facing: Direction,
    is_exit: bool,
}

impl TunnelEnd {
    fn at(layout: &Layout, tile: Tile) -> Option<Self> {
        let &Piece::Tunnel { facing, is_exit, .. } = layout.get(tile)? else { return None };
        Some(Self { tile, facing, is_exit })
    }

    /// Whether the belts just behind and ahead of it run the other way, and none runs its way.
    fn is_reversed(&self, layout: &Layout) -> bool {
        let ways = [self.facing, self.facing.opposite()];
        let in_line = ways.map(|way| layout.conveyor(self.tile.neighbour(way)).map(|it| it.0));
        ways.map(|way| in_line.contains(&Some(way))) == [false, true]
    }

    fn name(&self) -> String {
        let sort = if self.is_exit { "exit" } else { "entrance" };
        format!("the underground {sort} at {}", position(self.tile))
    }
}
