//! The free-form twin of `mesh`, which has the same chains, nodes and items.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use beltwork::free::{self, Belt, Command, Connector, Handle};
use beltwork::{ChainEnd, Curve, Fill, Part, Tile, UNITS_PER_TILE, World};

/// The twin of a world that has not run yet, and has only sources, sinks, and belts and plain
/// splitters that face east. With `is_curved`, each belt is a spline that rises and falls.
///
/// # Errors
/// If the world has other parts.
pub fn free_twin(grid: &World, is_curved: bool) -> Result<free::World> {
    let (parts, mut commands) = (grid.parts(), Vec::new());
    let mut nodes = BTreeMap::new();
    for &(tile, part) in parts.iter().filter(|it| !matches!(it.1, Part::Belt(_))) {
        let handle = Handle(nodes.len() as u32);
        let (part, height) = match part {
            Part::Splitter(_) => (Connector::new().into(), 2.0),
            other => (free::Part::try_from(other.clone())?, 1.0),
        };
        let point = [f64::from(tile.x) + 0.5, f64::from(tile.y) + height / 2.0, 0.0];
        commands.push(Command::Place(handle, point, part));
        nodes.insert(tile, (handle, point));
    }

    let (mut fills, mut handles) = (Vec::new(), (nodes.len() as u32..).map(Handle));
    for (tile, _) in parts.into_iter().filter(|it| matches!(it.1, Part::Belt(_))) {
        let Some((chain, 0)) = grid.chains_at(tile).into_iter().next() else { continue };
        let [ChainEnd::Part(from), ChainEnd::Part(to)] = [chain.start(), chain.end()] else {
            bail!("the belt at {tile:?} has an open end");
        };
        let (belt, length) =
            (handles.next().context("there are too many belts")?, tiles(chain.length()));
        let ((giver, start), (taker, end)) = (nodes[&from], nodes[&to]);
        let [y, first, last] = [f64::from(tile.y) + 0.5, start[0] + 0.5, end[0] - 0.5];
        let path = match is_curved {
            true => Curve::spline([start, [first.midpoint(last), y, 0.5], end]),
            false => Curve::polyline([start, [first, y, 0.0], [last, y, 0.0], end]),
        };
        // A splitter's inputs are its ports 0 and 3, and its outputs are 1 and 2.
        let is_south = |corner: Tile| u8::from(tile.y > corner.y);
        commands.extend([
            Command::Lay(belt, Belt::new(path).length(length)),
            Command::connect(giver.port(1 + is_south(from)), belt),
            Command::connect(belt, taker.port(3 * is_south(to))),
        ]);
        let alone =
            |(distance, item)| Fill::new(item).pitch(length).setback(length - tiles(distance));
        fills.extend(chain.items().into_iter().map(|it| Command::Fill(Some(belt), alone(it))));
    }
    let mut world = free::World::new(grid.config().clone())?;
    world.apply(&commands)?;
    world.apply(&fills)?;
    Ok(world)
}

fn tiles(units: i64) -> f64 {
    units as f64 / UNITS_PER_TILE as f64
}

#[cfg(test)]
#[test]
fn the_twin_of_a_mesh_delivers_what_the_mesh_does() {
    let mut scenario = beltwork_scenarios::Factory::Mesh.generate(10_000).unwrap();
    let grid = scenario.world_mut();
    let mut twin = free_twin(grid, true).unwrap();
    for _ in 0..10 {
        grid.step_by(61);
        twin.step_by(61);
        let [one, other] =
            [grid.stats(), twin.stats()].map(|it| [it.created, it.consumed, it.hand_overs]);
        assert!(one == other && one[1] > 0, "{one:?} is not {other:?}");
    }
}
