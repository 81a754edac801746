//! What a drag with the belt tool builds in the tile model.

use std::collections::BTreeMap;

use beltwork::{Command, Direction, Part, Tile, World};

use super::tools::{Settings, Tool};
use super::trail::Trail;

/// Each belt leads to the next tile of the trail, and the last faces as the tool does. Only belts
/// are built over, and those that the trail cuts straight across become crossings.
pub fn lay(world: &World, trail: &Trail, settings: &Settings) -> Vec<Command> {
    let config = world.config();
    let (mut laid, mut commands) = (BTreeMap::<Tile, Part>::new(), Vec::new());
    let mut came = None;
    let steps = trail.steps().chain([(trail.end(), settings.facing)]);
    for (index, (tile, way)) in steps.enumerate() {
        let is_last = index + 1 == trail.tiles().len();
        let is_straight = came.replace(way) == Some(way);
        let part = match laid.get(&tile).or(world.part(tile).map(|(_, part)| part)) {
            None => settings.belt(Some(way), config).into(),
            Some(Part::Belt(belt)) => match belt.get_facing().filter(|&old| is_across(old, way)) {
                // The drag joins this belt.
                Some(_) if is_straight && is_last => continue,
                Some(old) if is_straight && runs_through(world, &laid, tile, old) => {
                    Tool::Crossing.part(settings, config)
                }
                _ => settings.belt(Some(way), config).into(),
            },
            Some(source @ Part::Source(_)) if index == 0 && !is_last => {
                let turns = std::iter::successors(source.facing(), |it| Some(it.clockwise()));
                commands.extend(turns.take_while(|&it| it != way).map(|_| Command::Rotate(tile)));
                continue;
            }
            Some(_) => continue,
        };
        laid.insert(tile, part);
    }
    // Building a part over its like would be an edit with nothing to undo.
    laid.retain(|&tile, part| world.part(tile).is_none_or(|(_, old)| old != part));
    commands.extend(laid.into_iter().map(|(tile, part)| Command::Build(tile, part)));
    commands
}

fn is_across(one: Direction, other: Direction) -> bool {
    one != other && one != other.opposite()
}

/// Whether the belt on a tile is fed from behind, as a crossing in its place would be.
fn runs_through(world: &World, laid: &BTreeMap<Tile, Part>, tile: Tile, way: Direction) -> bool {
    let behind = tile.neighbour(way.opposite());
    match laid.get(&behind) {
        Some(Part::Belt(belt)) => belt.get_facing() == Some(way),
        _ => world.flows_out(behind, way),
    }
}
