//! Worlds that differ, now or in what is to come, have different hashes.

use std::cell::Cell;
use std::collections::BTreeSet;

use beltwork::Direction::{East, North, South, West};
use beltwork::{Config, Item, Join, Kind, Tile, World};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Belt, Connector, Edit, Fill, Model, Sink, Snapshot, Source, apply, map};

#[test]
fn every_setting_of_a_part_and_every_field_of_an_item_is_hashed() {
    let (iron, copper) = (Item::new(Kind(0)), Item::new(Kind(1)));
    let (source, split) = (Source::new(East, iron), Connector::new([East, South]));
    let legend = [('S', source.clone().into()), ('+', split.clone().into())];
    let one = |item, setback| {
        Edit::Fill(Fill { item, through: Some(Tile::new(1, 0)), pitch: Some(9.0), setback })
    };
    let changes = [
        Edit::Remove(Tile::new(9, 9)),
        Edit::Remove(Tile::new(1, 0)),
        Edit::Rotate(Tile::new(1, 0)),
        Edit::build((9, 9), Sink::default()),
        Edit::build((9, 8), Sink::default()),
        Edit::build((9, 9), Sink { rate: Some(1.0) }),
        Edit::build((1, 0), Belt { speed: Some(1.0), ..Belt::new(East) }),
        Edit::build((1, 0), Belt { join: Some(Join::SideLoad), ..Belt::new(East) }),
        Edit::build((0, 0), Source { items: vec![copper], ..source.clone() }),
        Edit::build((0, 0), Source { items: vec![iron.with_payload(1)], ..source.clone() }),
        Edit::build((0, 0), Source { rate: Some(1.0), ..source.clone() }),
        Edit::build((0, 0), Source { count: Some(1), ..source.clone() }),
        Edit::build((0, 0), Source { delay: 1.0, ..source }),
        Edit::build((2, 0), Connector::new([East, North])),
        Edit::build((2, 0), Connector { speed: Some(1.0), ..split.clone() }),
        Edit::build((2, 0), Connector { prefer_in: Some(West), ..split.clone() }),
        Edit::build((2, 0), Connector { prefer_out: Some(East), ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(0), East)], ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(1), East)], ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(0), South)], ..split }),
        one(iron, 0.0),
        one(iron, 1.0 / 57_600.0),
        one(copper, 0.0),
        one(iron.with_payload(1 << 63), 0.0),
    ];
    let mut hashes = BTreeSet::new();
    for change in changes {
        let mut world = World::new(Config::default()).unwrap();
        apply(&mut world, &map("S>+>", &legend));
        apply(&mut world, std::slice::from_ref(&change));
        assert!(hashes.insert(world.state_hash()), "{change:?} gives a hash seen before");
        world.step();
        assert!(hashes.insert(world.state_hash()), "a tick after {change:?} does");
    }
}

/// Building a part over its like changes nothing in sight, but resets its turns, credit or count.
#[test]
fn hidden_state_that_changes_the_future_changes_the_hash() {
    let divergences = Cell::new(0);
    let scripts = Scripts(&[Theme::Tangle, Theme::Loops]);
    check(150, (scripts, Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut model = Model::new(script.config);
        for act in script.acts {
            apply(&mut world, &act.edits);
            model.apply(&act.edits);
            (0..act.ticks).for_each(|_| world.step());
            let Some((&tile, part)) = dice.choose(&model.layout().parts) else { continue };

            let (mut kept, mut rebuilt) = (world.clone(), world.clone());
            apply(&mut rebuilt, &[Edit::Build(tile, part.clone())]);
            let hashes = (kept.state_hash(), rebuilt.state_hash());
            for _ in 0..40 {
                kept.step();
                rebuilt.step();
            }
            if Snapshot::of_engine(&kept) != Snapshot::of_engine(&rebuilt) {
                assert_ne!(hashes.0, hashes.1, "rebuilding {tile:?} went unnoticed");
                divergences.update(|count| count + 1);
            }
        }
    });
    assert!(divergences.get() > 0, "no rebuild changed the future");
}
