//! What must hold of any world and any message, whatever file or commands they came from.

use std::hint::black_box;

use beltwork::{Bounds, LoadError, Rect, Tile, World};
use beltwork_scenarios::Scenario;

use crate::registry;

/// Work that goes item by item is left out above this. It would be slow, and rightly so.
pub const MANY_ITEMS: u64 = 100_000;

/// A forged save can start one of these at its limit of 2⁶², which no game lives to see it pass.
const COUNTS: [&str; 5] =
    ["a total", "a meter", "a sink's counts", "a count of faults", "a machine's store"];

/// Panics unless the world passes its validator.
pub fn assert_sound(world: &World) {
    world.validate().expect("the world is sound");
}

/// Panics if a message has anything in it that a terminal would act on.
pub fn assert_plain(message: &str) {
    let reorders = |it| matches!(it, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    assert!(!message.contains(|it: char| it.is_control() || reorders(it)), "{message:?}");
}

/// Whether the world is too large to be run thousands of times a minute.
pub fn is_large(world: &World) -> bool {
    world.memory_bytes() > 1 << 20
}

/// The world that comes back from a save, which must save to the same bytes.
pub fn reloaded(world: &World) -> World {
    let (mut bytes, mut again) = (Vec::new(), Vec::new());
    world.save(&mut bytes);
    let loaded = match World::load(&bytes, &registry()) {
        Err(error) if is_at_limit(&error, &bytes) => return world.clone(),
        loaded => loaded.expect("what was saved loads"),
    };
    assert_sound(&loaded);
    assert_eq!(loaded.state_hash(), world.state_hash(), "loading changed the hash");
    loaded.save(&mut again);
    assert!(bytes == again, "loading changed the save");
    loaded
}

/// Whether a save was refused for a count, and could have a `uint` of 2⁶² or a little more.
pub(crate) fn is_at_limit(error: &LoadError, bytes: &[u8]) -> bool {
    matches!(error, LoadError::Invalid(what) if COUNTS.contains(what))
        && bytes.windows(4).any(|it| it == [0x80, 0x80, 0x80, 0x40])
}

/// Asks all that a game can about one tile.
pub fn query(world: &World, tile: Tile) {
    black_box((world.part(tile), world.outputs(tile), world.parents(tile), world.children(tile)));
    black_box((world.delivered(tile), world.meter(tile), world.why_stuck(tile)));
    world.ports(&[tile], &mut Vec::new());
    world.view_each_tile(&[tile], &mut Vec::new());
    for (chain, _) in world.chains_at(tile) {
        black_box((chain.start(), chain.end(), chain.tiles(), chain.items()));
    }
    if world.store(tile).is_none_or(|it| it.stored() + it.outgoing() < MANY_ITEMS) {
        black_box(world.items_on(tile));
    }
}

/// Draws a rectangle in every way.
pub fn draw(world: &World, rect: Rect, fraction: f32) {
    let mut items = Vec::new();
    world.view(rect, fraction, &mut items);
    assert!(items.iter().flat_map(|item| item.position()).all(f64::is_finite));
    world.view_links(Bounds::EVERYWHERE, fraction, &mut Vec::new());
    world.view_tiles(rect, &mut Vec::new());
    world.summarise(rect, &mut Vec::new());
    black_box((world.bounds(), world.diagnostics(), world.faults()));
}

/// Looks at a world, and runs it beside a copy that has been through a save.
pub fn exercise(world: &mut World) {
    assert_sound(world);
    if is_large(world) {
        world.step();
        return assert_sound(world);
    }
    let mut copy = reloaded(world);
    for ticks in [0, 1, 40] {
        world.step_by(ticks);
        copy.step_by(ticks);
        assert_sound(world);
        assert_eq!(world.state_hash(), copy.state_hash(), "a loaded world went another way");
        draw(world, Rect::EVERYWHERE, 0.5);
    }
    world.parts().iter().take(24).for_each(|&(tile, _)| query(world, tile));
}

/// Runs a scenario and its events beside a copy that has been through a save.
pub fn play(mut scenario: Scenario) {
    assert_sound(scenario.world());
    if is_large(scenario.world()) {
        return exercise(scenario.world_mut());
    }
    let mut bytes = Vec::new();
    scenario.save(&mut bytes);
    let mut copy = Scenario::parse("copy", &bytes).expect("what was saved loads");
    for _ in 0..40 {
        scenario.step();
        copy.step();
    }
    assert_eq!(scenario.world().state_hash(), copy.world().state_hash());
    assert_eq!(scenario.deliveries(), copy.deliveries());
    scenario.take_warnings().iter().for_each(|warning| assert_plain(warning));
    exercise(scenario.world_mut());
}
