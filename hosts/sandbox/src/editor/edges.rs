//! What drags and clicks with the belt tool do in the edge model.

use beltwork::{Command, Direction, Part, Tile, World};

use super::tools::{Settings, Tool};
use super::trail::Trail;

/// A point is on an edge if it is this near to it, in tiles.
const EDGE_ZONE: f64 = 0.22;

/// Fills the trail's empty tiles with belts, and has each edge along it flow the way that it went.
pub fn lay(world: &World, trail: &Trail, settings: &Settings) -> Vec<Command> {
    let belt = Tool::Belt.part(settings, world.config());
    let is_wanted = |&&tile: &&Tile| match world.part(tile) {
        Some((_, old)) => {
            matches!(old, Part::Belt(it) if it.get_facing().is_none()) && *old != belt
        }
        None => true,
    };
    let belts = trail.tiles().iter().filter(is_wanted).map(|&it| Command::Build(it, belt.clone()));
    let corner = |tile| world.part(tile).map_or(tile, |(corner, _)| corner);
    let edges = trail.steps().filter(|&(tile, way)| {
        corner(tile) != corner(tile.neighbour(way)) && !world.flows_out(tile, way)
    });
    belts.chain(edges.map(|(tile, way)| Command::Connect(tile, way))).collect()
}

/// Cycles the edge that a point is on, or else its tile.
pub fn cycle(world: &World, tile: Tile, point: [f64; 2], settings: &Settings) -> Option<Command> {
    match edge_at(world, tile, point) {
        Some((tile, way)) => Some(next_edge(world, tile, way)),
        None => next_part(world, tile, settings),
    }
}

/// An edge between two parts, by the tile to its west or north.
fn edge_at(world: &World, tile: Tile, [x, y]: [f64; 2]) -> Option<(Tile, Direction)> {
    let (east, south) = (x - f64::from(tile.x), y - f64::from(tile.y));
    let gaps = Direction::ALL.into_iter().zip([south, 1.0 - east, 1.0 - south, east]);
    let (side, gap) = gaps.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let other = tile.neighbour(side);
    let edge = match side {
        Direction::East | Direction::South => (tile, side),
        _ => (other, side.opposite()),
    };
    (gap < EDGE_ZONE && world.part(tile)?.0 != world.part(other)?.0).then_some(edge)
}

/// Shut, then flowing east or south, then the other way.
fn next_edge(world: &World, tile: Tile, way: Direction) -> Command {
    let (other, back) = (tile.neighbour(way), way.opposite());
    if world.flows_out(tile, way) {
        Command::Connect(other, back)
    } else if world.flows_out(other, back) {
        Command::Disconnect(tile, way)
    } else {
        Command::Connect(tile, way)
    }
}

/// Empty, then a belt, a machine, a source and a sink. Other parts are left alone.
fn next_part(world: &World, tile: Tile, settings: &Settings) -> Option<Command> {
    let tool = match world.part(tile).map(|(_, part)| part) {
        None => Tool::Belt,
        Some(Part::Belt(_)) => Tool::Machine,
        Some(Part::Processor(_)) => Tool::Source,
        Some(Part::Source(_)) => Tool::Sink,
        Some(sink @ Part::Sink(_)) if sink.size() == (1, 1) => return Some(Command::Remove(tile)),
        Some(_) => return None,
    };
    Some(Command::Build(tile, tool.part(settings, world.config())))
}
