//! created = consumed + removed + live, with each term checked against what a game can see.

use std::collections::BTreeSet;

use beltwork::{Item, Tile, World};
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{Edit, Part, apply};

fn items(world: &World) -> Vec<Item> {
    world.chains().flat_map(|chain| chain.items()).map(|(_, item)| item).collect()
}

fn delivered(world: &World, sinks: &BTreeSet<Tile>) -> u64 {
    sinks.iter().filter_map(|&tile| world.delivered(tile)).flatten().map(|(_, count)| count).sum()
}

#[test]
fn every_item_created_is_consumed_removed_or_live() {
    check(300, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config).unwrap();
        let mut sinks = BTreeSet::new();
        let (mut consumed, mut removed) = (0, 0);
        let balance = |world: &World, consumed, removed| {
            let (stats, live) = (world.stats(), items(world).len() as u64);
            assert_eq!((stats.consumed, stats.removed, stats.live), (consumed, removed, live));
            assert_eq!(stats.created, consumed + removed + live);
        };
        for act in script.acts {
            sinks.extend(act.edits.iter().filter_map(|edit| match edit {
                Edit::Build(tile, Part::Sink(_)) => Some(*tile),
                _ => None,
            }));
            removed += apply(&mut world, &act.edits).len() as u64;
            balance(&world, consumed, removed);
            for _ in 0..act.ticks {
                let before = delivered(&world, &sinks);
                world.step();
                consumed += delivered(&world, &sinks) - before;
                balance(&world, consumed, removed);
            }
        }
    });
}

#[test]
fn an_edit_keeps_or_hands_back_every_item_unchanged() {
    check(300, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config).unwrap();
        for act in script.acts {
            let (fills, edits): (Vec<_>, Vec<_>) =
                act.edits.into_iter().partition(|edit| matches!(edit, Edit::Fill(_)));
            let mut before = items(&world);
            let displaced = apply(&mut world, &edits).into_iter().map(|(_, item)| item);
            let mut after: Vec<Item> = displaced.chain(items(&world)).collect();
            before.sort_unstable();
            after.sort_unstable();
            assert_eq!(after, before);

            assert_eq!(apply(&mut world, &fills), []);
            (0..act.ticks).for_each(|_| world.step());
        }
    });
}
