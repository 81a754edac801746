//! Worlds, and things to do to them, that both `compare` and the criterion benches time.

use anyhow::{Context, Result, bail};
use beltwork::Direction::{East, South};
use beltwork::{Belt, Command, Connector, Fill, Kind, Rect, Tile, VisibleItem, World};
use beltwork_scenarios::Factory;

/// The share of a world's items that are in view: 50,000 of a million.
pub const IN_VIEW: u64 = 20;

/// One thing to time, which can be done again and again.
pub type Step = Box<dyn FnMut() + Send>;

/// The ticks after which every factory is near its steady state.
pub const WARM_UP: u64 = 600;

/// A factory that has run until it is near its steady state.
///
/// # Errors
/// If it cannot hold so many items.
pub fn world(factory: Factory, items: u64) -> Result<World> {
    // It is moved and not cloned, so that its memory is as building left it.
    let empty = World::new(Factory::config())?;
    let mut world = std::mem::replace(factory.generate(items)?.world_mut(), empty);
    // The others start in it.
    let needs_time =
        matches!(factory, Factory::Rows | Factory::Arms | Factory::Payloads | Factory::Mesh);
    world.step_by(if needs_time { WARM_UP } else { 10 });
    Ok(world)
}

/// The least square at the origin that shows so many items, and those items.
///
/// # Errors
/// If there are too few.
pub fn camera(world: &World, items: usize) -> Result<(Rect, Vec<VisibleItem>)> {
    let mut seen = Vec::new();
    for side in (1..10_000).map(f64::from) {
        let square = Rect::new(0.0, 0.0, side, side)?;
        world.view(square, 0.5, &mut seen);
        if seen.len() >= items {
            return Ok((square, seen));
        }
    }
    bail!("the factory has no {items} items near the origin")
}

/// Makes two edits, to one of the parts that are scattered over the first 80 × 80 tiles.
pub fn cuts(world: World) -> Step {
    let scattered = (0..6400).map(|n| Tile::new(n * 37 % 80, n * 61 / 7 % 80));
    let tiles = scattered.filter(|&tile| world.part(tile).is_some()).collect();
    cuts_at(world, tiles)
}

/// Makes two edits in the middle of a packed belt.
///
/// # Errors
/// If the belt does not fit in a world.
pub fn cuts_in_a_belt(tiles: i32) -> Result<Step> {
    let mut world = World::new(Factory::config())?;
    let belts = (0..tiles).map(|x| Command::build((x, 0), Belt::new(East)));
    world.apply(&belts.chain([Fill::new(Kind(0)).into()]).collect::<Vec<_>>())?;
    Ok(cuts_at(world, (-100..100).map(|x| Tile::new(tiles / 2 + x, 0)).collect()))
}

/// Makes two edits at the end of a row of splits. Looking for a loop follows the through line
/// upstream, which here is as long as it gets.
///
/// # Errors
/// If the row does not fit in a world.
pub fn cuts_after_splits(splits: i32) -> Result<Step> {
    let mut world = World::new(Factory::config())?;
    let tap = |x| Command::build((x, 0), Connector::new([East, South]));
    world.apply(&(0..splits).map(tap).collect::<Vec<_>>())?;
    Ok(cuts_at(world, vec![Tile::new(splits - 10, 0)]))
}

/// Removes a part and undoes that, at another tile each time.
fn cuts_at(mut world: World, tiles: Vec<Tile>) -> Step {
    let mut tiles = tiles.into_iter().cycle();
    Box::new(move || {
        let cut = tiles.next().and_then(|tile| world.remove(tile).ok()).expect("a tile in range");
        world.apply(&cut.inverse).expect("an inverse is a good batch");
    })
}

/// Pastes a square that has at least so many parts, on fresh ground each time.
///
/// # Errors
/// If there are too few.
pub fn pastes(mut world: World, parts: usize) -> Result<Step> {
    let model = world.config().model;
    let mut stamps = (parts.isqrt() as i32..1000).map(|side| world.copy((0, 0), (side, side)));
    let stamp = stamps.find(|it| it.commands((0, 0), model).len() >= parts);
    let stamp = stamp.with_context(|| format!("the factory has no {parts} parts to copy"))?;
    let (stride, mut x) = (stamp.size().0.cast_signed() + 100, 0);
    Ok(Box::new(move || {
        x += stride;
        world.paste(&stamp, (x, -2000)).expect("the stamp is from this world");
    }))
}
