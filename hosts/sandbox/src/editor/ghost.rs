//! A preview in its true shapes, which only the engine knows.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Command, Direction, Model, Tile, World};

use super::plan::tiles;

/// A small world in which a batch has been tried out, among copies of the parts next to it.
#[derive(Debug)]
pub struct Ghost {
    /// The world after the batch.
    pub world: World,
    /// The tiles that the batch built, turned or connected.
    pub tiles: Vec<Tile>,
}

impl Ghost {
    /// Tries a batch out.
    ///
    /// # Errors
    /// If the world would refuse it.
    pub fn new(world: &World, commands: &[Command]) -> Result<Self, beltwork::Error> {
        let mut touched = BTreeSet::new();
        for command in commands {
            match *command {
                Command::Build(corner, ref part) => touched.extend(tiles(corner, part)),
                Command::Rotate(tile) => touched.extend([tile]),
                Command::Connect(tile, way) | Command::Disconnect(tile, way) => {
                    touched.extend([tile, tile.neighbour(way)]);
                }
                _ => {}
            }
        }
        let sides = || touched.iter().flat_map(|&tile| Direction::ALL.map(|side| (tile, side)));
        let near = sides().flat_map(|(tile, side)| [tile, tile.neighbour(side)]);
        let parts = BTreeMap::from_iter(near.filter_map(|tile| world.part(tile)));
        let mut setting =
            Vec::from_iter(parts.into_iter().map(|(at, it)| Command::Build(at, it.clone())));
        if world.config().model == Model::Edges {
            let edges =
                sides().flat_map(|(it, way)| [(it, way), (it.neighbour(way), way.opposite())]);
            let flowing = edges.filter(|&(tile, way)| world.flows_out(tile, way));
            setting.extend(flowing.map(|(tile, way)| Command::Connect(tile, way)));
        }
        let mut ghost = World::new(world.config().clone())?;
        ghost.apply(&setting)?;
        ghost.apply(commands)?;
        Ok(Self { world: ghost, tiles: touched.into_iter().collect() })
    }
}
