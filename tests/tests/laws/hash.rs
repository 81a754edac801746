//! Worlds that differ, now or in what is to come, have different hashes.

use std::cell::Cell;
use std::collections::BTreeSet;

use beltwork::Direction::{East, North, South, West};
use beltwork::{Config, Exits, Half, Item, Join, Kind, Lane, PowerGroup, Tile, Transform, World};
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{
    Belt, Connector, Crossing, Edit, Fill, Inserter, Kinds, Model, Processor, Program, Recipe,
    Sink, Snapshot, Sorter, Source, Splitter, Station, Tunnel, apply, map,
};

use crate::laws::worlds::machines_items;

#[test]
fn every_setting_of_a_part_and_every_field_of_an_item_is_hashed() {
    let (iron, copper) = (Item::new(Kind(0)), Item::new(Kind(1)));
    let (source, split) = (Source::new(East, iron), Connector::new([East, South]));
    let legend = [('S', source.clone().into()), ('+', split.clone().into())];
    let one = |item, setback| {
        Edit::Fill(Fill { item, through: Some(Tile::new(1, 0)), pitch: Some(9.0), setback })
    };
    let processor = |program| Edit::build((1, 0), Processor::new(East, program));
    let transformer = |transform| processor(Program::Transformer(vec![transform]));
    let recipe = Recipe {
        needs: vec![(Kind(0), 1)],
        makes: vec![(copper, 1)],
        seconds: 1.0,
        ..Recipe::default()
    };
    let station = Station::new(&[East], Program::Storage(1));
    let (splitter, inserter) = (Splitter::new(East), Inserter::new(East, 1.0));
    let changes = [
        Edit::Remove(Tile::new(9, 9)),
        Edit::Remove(Tile::new(1, 0)),
        Edit::Rotate(Tile::new(1, 0)),
        Edit::build((9, 9), Sink::default()),
        Edit::build((9, 8), Sink::default()),
        Edit::build((9, 9), Sink { rate: Some(1.0), ..Sink::default() }),
        Edit::build((1, 0), Belt { speed: Some(1.0), ..Belt::new(East) }),
        Edit::build((1, 0), Belt { join: Some(Join::SideLoad), ..Belt::new(East) }),
        Edit::build((0, 0), Source { items: vec![copper], ..source.clone() }),
        Edit::build((0, 0), Source { items: vec![iron.with_payload(1)], ..source.clone() }),
        Edit::build((0, 0), Source { rate: Some(1.0), ..source.clone() }),
        Edit::build((0, 0), Source { count: Some(1), ..source.clone() }),
        Edit::build((0, 0), Source { lane: Some(Lane::Left), ..source.clone() }),
        Edit::build((0, 0), Source { stack: 2, ..source.clone() }),
        Edit::build((0, 0), Source { delay: 1.0, ..source }),
        Edit::build((2, 0), Connector::new([East, North])),
        Edit::build((2, 0), Connector { speed: Some(1.0), ..split.clone() }),
        Edit::build((2, 0), Connector { prefer_in: Some(West), ..split.clone() }),
        Edit::build((2, 0), Connector { prefer_out: Some(East), ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(0), East)], ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(1), East)], ..split.clone() }),
        Edit::build((2, 0), Connector { filter: vec![(Kind(0), South)], ..split }),
        Edit::build((9, 9), Sink { size: (2, 1), ..Sink::default() }),
        Edit::build((9, 9), Sink { size: (1, 2), ..Sink::default() }),
        Edit::build((1, 0), Belt { power: Some(PowerGroup(0)), ..Belt::new(East) }),
        Edit::build((1, 0), Belt { power: Some(PowerGroup(1)), ..Belt::new(East) }),
        Edit::SetPower(PowerGroup(0), 0.5),
        Edit::SetPower(PowerGroup(0), 0.0),
        Edit::SetPower(PowerGroup(1), 0.5),
        transformer(Transform::Wait(1.0)),
        transformer(Transform::Wait(2.0)),
        transformer(Transform::Become(copper)),
        transformer(Transform::MoveOn(Exits::only(0))),
        transformer(Transform::Sell(1)),
        transformer(Transform::Destroy),
        processor(Program::Storage(1)),
        processor(Program::Storage(2)),
        processor(Program::Sorter(Sorter::new(1, 0.0, 0.0))),
        processor(Program::Sorter(Sorter::new(2, 0.0, 0.0))),
        processor(Program::Assembler(Recipe { seconds: 2.0, ..recipe.clone() }.into())),
        processor(Program::Assembler(
            Recipe { needs: vec![(Kind(0), 2)], ..recipe.clone() }.into(),
        )),
        processor(Program::Assembler(Recipe { makes: vec![(iron, 1)], ..recipe.clone() }.into())),
        processor(Program::Assembler(recipe.into())),
        Edit::build((9, 9), Station::new(&[East, South], Program::Storage(1))),
        Edit::build((9, 9), Station::new(&[South, East], Program::Storage(1))),
        Edit::build((9, 9), Station { size: (1, 2), ..station.clone() }),
        Edit::build((9, 9), Station { stock: vec![(iron, 1)], ..station.clone() }),
        Edit::build((9, 9), Station { stock: vec![(copper, 1)], ..station.clone() }),
        Edit::build((9, 9), station),
        Edit::build((9, 9), Sink { lane: Some(Lane::Left), ..Sink::default() }),
        Edit::build((9, 9), Sink { lane: Some(Lane::Right), ..Sink::default() }),
        Edit::build((9, 9), Splitter::new(West)),
        Edit::build((9, 9), Splitter { prefer_in: Some(Half::Left), ..splitter.clone() }),
        Edit::build((9, 9), Splitter { prefer_in: Some(Half::Right), ..splitter.clone() }),
        Edit::build((9, 9), Splitter { prefer_out: Some(Half::Left), ..splitter.clone() }),
        Edit::build((9, 9), Splitter { filter: vec![(Kind(0), Half::Left)], ..splitter.clone() }),
        Edit::build((9, 9), splitter),
        Edit::build((9, 9), Tunnel::entrance(East)),
        Edit::build((9, 9), Tunnel::exit(East)),
        Edit::build((9, 9), Tunnel { reach: 4, ..Tunnel::exit(East) }),
        Edit::build((9, 9), Crossing::default()),
        Edit::build((9, 9), Inserter::new(West, 1.0)),
        Edit::build((9, 9), Inserter::new(East, 2.0)),
        Edit::build((9, 9), Inserter { kinds: Kinds::Only(Kind(0)), ..inserter.clone() }),
        Edit::build((9, 9), Inserter { reach: 2, ..inserter.clone() }),
        Edit::build(
            (9, 9),
            Inserter { kinds: Kinds::AnyOf(vec![Kind(0), Kind(1)]), ..inserter.clone() },
        ),
        Edit::build(
            (9, 9),
            Inserter { kinds: Kinds::Except(vec![Kind(0), Kind(1)]), ..inserter.clone() },
        ),
        Edit::build((9, 9), Inserter { drop_at: Some((1, 1).into()), ..inserter.clone() }),
        Edit::build((9, 9), Inserter { drop_lane: beltwork::DropLane::Near, ..inserter.clone() }),
        Edit::build((9, 9), Inserter::swinging(inserter.facing, 1.0, 1)),
        Edit::build((9, 9), Inserter::swinging(inserter.facing, 1.0, 2)),
        Edit::build((9, 9), Inserter::swinging(inserter.facing, 2.0, 1)),
        Edit::build((9, 9), inserter),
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

/// Building or reconfiguring a part as it is may change nothing in sight, but resets its state.
#[test]
fn hidden_state_that_changes_the_future_changes_the_hash() {
    let divergences = Cell::new(0);
    let scripts = Scripts(&[
        Theme::Tangle,
        Theme::Loops,
        Theme::Factory,
        Theme::Workshop,
        Theme::Huddle,
        Theme::Interchange,
        Theme::Depot,
    ]);
    check(150, (scripts, Dice::any()), |(script, mut dice)| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut model = Model::new(script.config);
        for act in script.acts {
            apply(&mut world, &act.edits);
            model.apply(&act.edits);
            (0..act.ticks).for_each(|_| world.step());
            let Some((&tile, part)) = dice.choose(model.layout().parts()) else { continue };

            let (mut kept, mut rebuilt) = (world.clone(), world.clone());
            let reset = dice.pick::<fn(_, _) -> _>(&[Edit::Build, Edit::Reconfigure]);
            apply(&mut rebuilt, &[reset(tile, part.clone())]);
            let hashes = (kept.state_hash(), rebuilt.state_hash());
            for _ in 0..40 {
                kept.step();
                rebuilt.step();
            }
            let future = |world: &World| {
                // Stock that is handed back and created again shows in these two alone.
                let mut seen = Snapshot::of_engine(world);
                seen.totals.created -= std::mem::take(&mut seen.totals.removed);
                (seen, machines_items(world, model.layout()))
            };
            if future(&kept) != future(&rebuilt) {
                assert_ne!(hashes.0, hashes.1, "rebuilding {tile:?} went unnoticed");
                divergences.update(|count| count + 1);
            }
        }
    });
    assert!(divergences.get() > 0, "no rebuild changed the future");
}
