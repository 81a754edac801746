//! A layout on the grid and its free-form twin deliver the same items at the same ticks.

use std::cell::Cell;

use beltwork::{Config, Exits, Happening, Tile, Topics, Transform, free};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Dice, Scripts, Theme, check};
use beltwork_tests::{Edit, Model, Part, Program, Script};

use crate::laws::worlds::{built, follow};

fn modelled(config: &Config, layout: &Layout) -> Model {
    let mut model = Model::new(config.clone());
    assert_eq!(model.apply(&layout.to_edits()).refused, None);
    model
}

/// A port's number is both its place in the turns and the number of its exit. On a grid those
/// differ.
fn names_exits(step: &Transform) -> bool {
    matches!(*step, Transform::MoveOn(exits) if exits != Exits::ANY)
}

/// The parts that have no twin. Without them, others may have none.
fn odd_parts(model: &Model) -> Vec<Tile> {
    let layout = model.layout();
    let is_plain = |tile| match layout.part(tile) {
        Some((_, Part::Belt(_))) => layout.course(tile).is_some(),
        other => other.is_none() || layout.is_terminal(tile),
    };
    let odd = layout.parts().iter().filter(|&(&at, part)| match part {
        Part::Processor(_) => true,
        Part::Station(it) => match &it.program {
            Program::Transformer(steps) => steps.iter().any(names_exits),
            Program::Assembler(_) | Program::Storage(_) | Program::Port(_) => false,
            _ => true,
        },
        Part::Inserter(it) => !(is_plain(it.pickup(at)) && is_plain(it.drop(at))),
        _ => false,
    });
    odd.map(|it| *it.0).chain(model.contacts().iter().map(|it| it.taker)).collect()
}

/// The last layout of a script, with one lane and only the parts that have twins.
pub fn twinnable(script: &Script) -> (Config, Model) {
    let mut config = script.config.clone();
    // Half a tile, which is as short as a belt between two connectors gets, must hold an item.
    (config.lanes, config.items_per_tile) = (1, config.items_per_tile.max(2));
    let mut layout = Layout::new(config.clone());
    script.acts.iter().for_each(|act| _ = follow(&mut layout, &act.edits));
    loop {
        let model = modelled(&config, &layout);
        let removals = Vec::from_iter(odd_parts(&model).into_iter().map(Edit::Remove));
        if removals.is_empty() {
            return (config, model);
        }
        follow(&mut layout, &removals);
    }
}

#[test]
fn a_grid_and_its_free_form_twin_deliver_the_same_items_at_the_same_ticks() {
    let (arrivals, pickups) = (Cell::new(0), Cell::new(0));
    check(1200, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let (config, model) = twinnable(&script);
        let (mut grid, mut twin) =
            (built(&config, model.layout()), free::World::new(config).unwrap());
        let (commands, handles) = model.free_twin();
        twin.apply(&commands).unwrap();
        let groups = Vec::from_iter(model.layout().parts().values().filter_map(Part::power));
        let topics = Topics::ARRIVED | Topics::CRAFTED | Topics::SOLD | Topics::INSERTERS;
        grid.subscribe(topics);
        twin.subscribe(topics);

        let (mut expected, mut events) = (Vec::new(), Vec::new());
        for tick in 0..400 {
            for &group in &groups {
                let level = dice.maybe(1, |dice| dice.pick(&[0.0, 0.4, 1.0, 1.0, 1.0]));
                if let Some(level) = level.or((tick == 0).then_some(1.0)) {
                    grid.apply(&[beltwork::Command::SetPower(group, level)]).unwrap();
                    twin.apply(&[free::Command::SetPower(group, level)]).unwrap();
                }
            }
            grid.step();
            twin.step();
            grid.take_events(&mut expected);
            twin.take_events(&mut events);
            assert_eq!(
                Vec::from_iter(events.iter().map(|it| (it.handle, it.what))),
                Vec::from_iter(expected.iter().map(|it| (handles[&it.tile], it.what))),
                "at tick {tick}"
            );
            let count =
                |test: fn(Happening) -> bool| events.iter().filter(|it| test(it.what)).count();
            arrivals.update(|it| it + count(|it| matches!(it, Happening::Arrived { .. })));
            pickups.update(|it| it + count(|it| matches!(it, Happening::PickedUp { .. })));
        }
        assert_eq!(twin.stats(), grid.stats());
        assert_eq!(twin.validate(), Ok(()));
    });
    assert!(arrivals.get() > 10_000 && pickups.get() > 1000, "{arrivals:?}, {pickups:?}");
}
