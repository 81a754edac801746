//! Copies of a blueprint side by side, as a large and real workload for benchmarks.

use beltwork::{Command, Lane, Tile, World};

use super::Blueprint;
use crate::error::Error;
use crate::limits;
use crate::scenario::Scenario;

/// How long one copy runs to fill its belts: ten minutes.
const WARM_UP: u64 = 36_000;

/// How long it runs between being copied, so that no two copies keep step.
const STAGGER: u64 = 37;

/// How long all copies run to fill their machines, which start empty.
const SETTLING: u64 = 1800;

/// The empty tiles between copies, which no tunnel or inserter reaches across.
const MARGIN: i32 = 65;

impl Blueprint {
    /// A running world of as many copies of the blueprint as have about this many items on their
    /// belts. There is at least one copy.
    ///
    /// # Errors
    /// As [`Blueprint::import`], or if so many items would take too many copies.
    pub fn tiled(&self, items: u64) -> Result<Scenario, Error> {
        let mut scenario = self.import()?.scenario;
        scenario.world_mut().step_by(WARM_UP);
        let mut original = scenario.world().clone();
        let each: usize = original.chains().map(|chain| chain.items().len()).sum();
        let Some((first, last)) = corners(&original).filter(|_| each > 0) else {
            return Err(Error::new(
                &self.name,
                "no item gets onto its belts, so it cannot be tiled",
            ));
        };
        let copies = (items as f64 / each as f64).round().max(1.0);
        let most_parts = (limits::TILES as f64).max(items as f64);
        if copies * original.parts().len() as f64 > most_parts {
            let why = format!(
                "its belts hold only {each} items, so {items} would take over {most_parts} parts; \
                 lower --items"
            );
            return Err(Error::new(&self.name, why));
        }

        let (stamp, columns) = (original.copy(first, last), copies.sqrt().ceil() as i32);
        let [width, height] = [last.x - first.x, last.y - first.y].map(|it| it + 1 + MARGIN);
        let (world, mut commands) = (scenario.world_mut(), Vec::new());
        for copy in 1..copies as i32 {
            let east = (copy % columns).saturating_mul(width);
            let south = (copy / columns).saturating_mul(height);
            let moved = |it: Tile| Tile::new(it.x.saturating_add(east), it.y.saturating_add(south));
            original.step_by(STAGGER);
            commands.clear();
            put_items(&original, moved, &mut commands);
            let pasted = world.paste(&stamp, moved(first)).and_then(|_| world.apply(&commands));
            pasted.map_err(|why| Error::new(&self.name, format!("it cannot be tiled: {why}")))?;
        }
        world.step_by(SETTLING);
        Ok(scenario)
    }
}

/// The north-west and south-east tiles of a rectangle around all parts.
fn corners(world: &World) -> Option<(Tile, Tile)> {
    let [x0, y0, x1, y1] = world.bounds()?.edges().map(|it| it as i32);
    Some((Tile::new(x0, y0), Tile::new(x1, y1)))
}

/// Commands that lay a world's items at about the same places on other tiles.
fn put_items(world: &World, moved: impl Fn(Tile) -> Tile, commands: &mut Vec<Command>) {
    for chain in world.chains() {
        let (tiles, lane) = (chain.tiles(), chain.lane().unwrap_or(Lane::Left));
        for (distance, item) in chain.items() {
            let place = distance as f64 / chain.length() as f64 * tiles.len() as f64;
            let tile = tiles.get(place as usize).copied().map(&moved);
            commands.extend(tile.map(|it| Command::PutAt(it, lane, place.fract().abs(), item)));
        }
    }
}
