//! created = consumed + removed + live, with each term checked against what a game can see.

use beltwork::{Item, World};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{Edit, apply};

use crate::laws::worlds::{all_items, follow};

fn delivered(world: &World, layout: &Layout) -> u64 {
    let sinks = layout.parts().keys().filter_map(|&tile| world.delivered(tile));
    sinks.flatten().map(|(_, count)| count).sum()
}

#[test]
fn every_item_created_is_consumed_removed_or_live() {
    check(200, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut layout = Layout::new(script.config);
        let mut removed = 0;
        let balance = |world: &World, layout: &Layout, removed| {
            let (stats, live) = (world.stats(), all_items(world, layout).len() as u64);
            assert_eq!((stats.removed, stats.live), (removed, live));
            assert_eq!(stats.created, stats.consumed + removed + live);
        };
        for act in script.acts {
            follow(&mut layout, &act.edits);
            removed += apply(&mut world, &act.edits).displaced.len() as u64;
            balance(&world, &layout, removed);

            let not_by_sinks = |world: &World| world.stats().consumed - delivered(world, &layout);
            let before = not_by_sinks(&world);
            for _ in 0..act.ticks {
                world.step();
                balance(&world, &layout, removed);
            }
            let has_machines = layout.parts().values().any(|part| part.program().is_some());
            let after = not_by_sinks(&world);
            assert!(after == before || (has_machines && after > before), "{before}, then {after}");
        }
    });
}

#[test]
fn an_edit_keeps_or_hands_back_every_item_unchanged() {
    check(300, Scripts(Theme::MIX), |script| {
        let mut world = World::new(script.config.clone()).unwrap();
        let mut layout = Layout::new(script.config.clone());
        for act in script.without_stock().acts {
            let (creations, edits): (Vec<_>, Vec<_>) =
                act.edits.into_iter().partition(Edit::creates);
            let before = all_items(&world, &layout);
            follow(&mut layout, &edits);
            let displaced = apply(&mut world, &edits).displaced.into_iter().map(|(_, item)| item);
            let mut after: Vec<Item> = displaced.chain(all_items(&world, &layout)).collect();
            after.sort_unstable();
            assert_eq!(after, before);

            assert_eq!(apply(&mut world, &creations).displaced, []);
            (0..act.ticks).for_each(|_| world.step());
        }
    });
}
