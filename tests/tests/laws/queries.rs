//! What the engine says about a tile is what the model says.

use beltwork::{Chain, Tile};
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{Pair, assert_has_layout};

use crate::laws::worlds::surroundings;

/// Calls `look` after every batch, and after the ticks that follow it.
fn watch(cases: u32, look: impl Fn(&Pair)) {
    check(cases, Scripts(Theme::MIX), |script| {
        let mut pair = Pair::new(&script.config);
        for act in &script.acts {
            pair.apply(&act.edits);
            look(&pair);
            pair.run(act.ticks.min(30));
            look(&pair);
        }
    });
}

#[test]
fn a_tile_has_the_models_part_parents_and_children() {
    watch(100, |Pair { world, model, .. }| {
        assert_has_layout(world, model.layout(), surroundings(model.layout()));
    });
}

#[test]
fn a_tile_has_the_models_items_and_deliveries() {
    watch(200, |Pair { world, model, .. }| {
        for tile in surroundings(model.layout()) {
            assert_eq!(world.items_on(tile), model.items_on(tile), "on {tile:?}");
            assert_eq!(world.delivered(tile), model.delivered(tile), "on {tile:?}");
        }
    });
}

#[test]
fn a_tile_has_the_models_place_in_a_chain() {
    watch(100, |Pair { world, model, .. }| {
        for tile in surroundings(model.layout()) {
            let place =
                |(it, index): (Chain, u64)| (it.first_tile(), it.lane(), it.length(), index);
            let found: Vec<_> = world.chains_at(tile).into_iter().map(place).collect();
            assert_eq!(world.chain_at(tile).map(place), found.first().copied(), "on {tile:?}");
            let expected = model.chains_at(tile).into_iter();
            let expected: Vec<_> = expected
                .map(|(it, index)| (it.pieces[0].tile, it.pieces[0].lane, it.length(), index))
                .collect();
            assert_eq!(found, expected, "on {tile:?}");
        }
    });
}

#[test]
fn a_chain_has_the_models_tiles_and_ends() {
    watch(200, |Pair { world, model, .. }| {
        for chain in world.chains() {
            let start = (chain.first_tile(), chain.enters_by(), chain.heading(), chain.lane());
            let mut firsts = model.chains().iter().map(|it| (it, it.pieces[0]));
            let (twin, _) = firsts
                .find(|(_, it)| (it.tile, it.from, it.first_heading(), it.lane) == start)
                .unwrap();
            let tiles: Vec<Tile> = twin.listed().map(|it| it.tile).collect();
            assert_eq!(chain.tiles(), tiles, "of {chain:?}");
            assert_eq!([chain.start(), chain.end()], model.ends(twin), "of {chain:?}");
        }
    });
}

#[test]
fn the_diagnostics_list_what_leads_nowhere() {
    watch(200, |Pair { world, model, .. }| {
        let listed: Vec<_> = world.diagnostics().iter().map(|it| (it.tile, it.oddity)).collect();
        assert_eq!(listed, model.diagnostics());
    });
}
