//! A program that uses all of the API of the first release.
//!
//! It stands for the games that were written against that release, so it is never edited: a change
//! that keeps it from compiling or passing would break them too. `.ci/api` checks that it is as it
//! was, and that it names all of `api/first-release.txt`. That check knows a method or a field by
//! its variable, which is why each is called after its type.

#![allow(deprecated, clippy::all, reason = "it cannot follow later advice")]

mod drawing;
mod editing;
mod files;
mod machines;
mod parts;
mod queries;
mod reports;
mod traits;
mod values;

use beltwork::Direction::East;
use beltwork::{Belt, Command, Config, Kind, Part, PowerGroup, Tile, World};

const ORE: Kind = Kind(0);
const COAL: Kind = Kind(1);
const INGOT: Kind = Kind(2);
const MAINS: PowerGroup = PowerGroup(1);

/// The tile in a column of the row that the tests build on.
fn at(x: i32) -> Tile {
    Tile::new(x, 0)
}

fn belt() -> Part {
    Belt::new(East).into()
}

/// A world with these parts side by side, from the origin eastwards.
fn row<const N: usize>(parts: [Part; N]) -> World {
    row_with(Config::default(), parts)
}

fn row_with<const N: usize>(config: Config, parts: [Part; N]) -> World {
    let mut world = World::new(config).unwrap();
    let batch: Vec<_> = (0..).zip(parts).map(|(x, part)| Command::build(at(x), part)).collect();
    world.apply(&batch).unwrap();
    world
}

fn two_lanes() -> Config {
    let mut config = Config::default();
    config.lanes = 2;
    config
}
