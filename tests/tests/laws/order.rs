//! Within a chain the spacing holds, and no item moves backwards or overtakes.
//!
//! The engine is checked on its own here, with a serial number on every item. The model only says
//! which items inserters move.

use std::collections::{HashMap, HashSet};

use beltwork::{Item, World};
use beltwork_tests::model::{Layout, Spot, TILE};
use beltwork_tests::random::{Scripts, Theme, check};
use beltwork_tests::{ChainSnapshot, Model, Snapshot, apply};

use crate::laws::numbered::numbered;
use crate::laws::worlds::all_items;

const TOP_SPEED: i64 = TILE / 2;

#[test]
fn items_keep_their_spacing_whatever_machines_and_inserters_do() {
    check(150, Scripts(&[Theme::Factory, Theme::Workshop, Theme::Depot]), |script| {
        let spacing = TILE / i64::from(script.config.items_per_tile);
        let mut world = World::new(script.config).unwrap();
        for act in script.acts {
            apply(&mut world, &act.edits);
            for _ in 0..=act.ticks {
                Snapshot::of_engine(&world).chains.iter().for_each(|it| assert_spaced(it, spacing));
                world.step();
            }
        }
    });
}

#[test]
fn items_keep_their_spacing_and_their_order() {
    check(200, Scripts(Theme::MIX), |script| {
        let spacing = TILE / i64::from(script.config.items_per_tile);
        let mut world = World::new(script.config.clone()).unwrap();
        let mut model = Model::new(script.config.clone());
        for act in numbered(script).acts {
            model.apply(&act.edits);
            apply(&mut world, &act.edits);
            let mut before = Snapshot::of_engine(&world);
            before.chains.iter().for_each(|chain| assert_spaced(chain, spacing));
            for _ in 0..act.ticks {
                let mut placed = queued_in_processors(&world, model.layout(), &before);
                world.step();
                model.step();
                let moves = || model.turns().iter().flat_map(|turn| &turn.moves);
                let dropped = moves().filter(|it| matches!(it.to, Spot::Belt(..)));
                let lifted = moves().filter(|it| matches!(it.from, Spot::Belt(..)));
                let lifted: HashSet<Item> = lifted.map(|it| it.item).collect();
                placed.extend(dropped.map(|it| it.item));

                let after = Snapshot::of_engine(&world);
                let mut hand_overs = before.totals.hand_overs;
                for (before, after) in before.chains.iter_mut().zip(&after.chains) {
                    assert_spaced(after, spacing);
                    let mut after = after.clone();
                    before.items.retain(|(_, item)| !lifted.contains(item));
                    after.items.retain(|(_, item)| !placed.contains(item));
                    hand_overs += assert_in_order(before, &after);
                }
                // An item may be handed over, and then lifted off its new chain.
                let most = hand_overs + lifted.len() as u64;
                assert!((hand_overs..=most).contains(&after.totals.hand_overs));
                before = after;
            }
            let items: HashSet<Item> = all_items(&world, model.layout()).into_iter().collect();
            assert_eq!(items.len() as u64, before.totals.live, "an item is in two places");
        }
    });
}

/// The items that processors still have from being stations, and so may place in mid-chain.
fn queued_in_processors(world: &World, layout: &Layout, now: &Snapshot) -> HashSet<Item> {
    let parts = layout.parts().iter();
    let in_chains = parts.filter(|(at, it)| it.program().is_some() && !layout.is_terminal(**at));
    let mut items: HashSet<Item> = in_chains.flat_map(|(&at, _)| world.items_on(at)).collect();
    if !items.is_empty() {
        now.chains.iter().flat_map(|it| serials(&it.items)).for_each(|it| _ = items.remove(&it));
    }
    items
}

fn assert_spaced(chain: &ChainSnapshot, spacing: i64) {
    let [(front, _), ..] = chain.items[..] else { return };
    let (last, _) = chain.items[chain.items.len() - 1];
    assert!(front <= chain.length, "an item is past the end of {chain:?}");
    let is_spaced = |it: &[(i64, Item)]| it[0].0 - it[1].0 >= spacing;
    // A stack is listed as equal items at one distance.
    assert!(chain.items.windows(2).all(|it| is_spaced(it) || it[0] == it[1]), "crowded: {chain:?}");
    if chain.is_ring {
        assert!(last > 0 && last + chain.length - front >= spacing, "crowded: {chain:?}");
    }
}

/// A chain is a queue: some leave its end, the rest move up, and others come in at its start.
/// Returns how many it handed over.
fn assert_in_order(before: &ChainSnapshot, after: &ChainSnapshot) -> u64 {
    let was_at: HashMap<Item, i64> = before.items.iter().map(|&(at, item)| (item, at)).collect();
    // An item may leave a cycle's end and come in at its start, which is over half a tile back.
    let stayed =
        |(at, item): &&(i64, Item)| was_at.get(item).is_some_and(|was| was - at < TOP_SPEED);
    let (stayers, newcomers) = after.items.split_at(after.items.iter().take_while(stayed).count());
    let (leavers, rest) = before.items.split_at(before.items.len() - stayers.len());

    let mut moves = rest.iter().zip(stayers).map(|(was, now)| now.0 - was.0);
    let is_in_order = serials(rest).eq(serials(stayers))
        && moves.all(|moved| (0..=TOP_SPEED).contains(&moved))
        && leavers.iter().all(|&(at, _)| at + TOP_SPEED > before.length)
        && newcomers.iter().all(|&(at, _)| at <= TOP_SPEED)
        && (!before.is_ring || serials(leavers).eq(serials(newcomers)));
    assert!(is_in_order, "{before:?}\nbecame {after:?}");
    if before.is_ring { 0 } else { leavers.len() as u64 }
}

fn serials(items: &[(i64, Item)]) -> impl Iterator<Item = Item> {
    items.iter().map(|&(_, item)| item)
}
