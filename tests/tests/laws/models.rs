//! A layout converted from the tile model to edges behaves as it did.

use beltwork::{Model, World};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{Script, Snapshot, apply, assert_has_layout};
use proptest::strategy::Strategy;

use crate::laws::worlds::{built, machines_items, played, surroundings};

fn tile_scripts() -> impl Strategy<Value = Script> {
    Scripts(Theme::MIX).prop_filter("it has edges", |script| script.config.model == Model::Tiles)
}

#[test]
fn a_layout_converted_to_edges_behaves_as_it_did() {
    check(200, tile_scripts(), |script| {
        let layout = played(&script).model.layout().clone();
        let tiles = built(&script.config, &layout);
        let edges = tiles.to_edge_model();
        assert_has_layout(&edges, &layout, surroundings(&layout));
        assert_eq!(edges.diagnostics(), tiles.diagnostics());
        assert_behave_alike(tiles, edges, &layout, script);
    });
}

#[test]
fn converting_a_running_world_leaves_its_history_behind() {
    check(100, tile_scripts(), |script| {
        let pair = played(&script);
        let layout = pair.model.layout();
        let new = built(&script.config, layout);
        assert_behave_alike(new, pair.world.to_edge_model(), layout, script);
    });
}

/// Gives both worlds a script's ticks, and its edits of items and power.
fn assert_behave_alike(mut tiles: World, mut edges: World, layout: &Layout, script: Script) {
    for mut act in script.acts {
        act.edits.retain(|edit| !edit.is_of_layout());
        assert_eq!(apply(&mut edges, &act.edits), apply(&mut tiles, &act.edits));
        for _ in 0..=act.ticks.min(60) {
            Snapshot::of_engine(&edges).assert_is(&Snapshot::of_engine(&tiles));
            assert_eq!(machines_items(&edges, layout), machines_items(&tiles, layout));
            tiles.step();
            edges.step();
        }
        assert_eq!(edges.faults(), tiles.faults());
    }
}
