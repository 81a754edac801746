//! The laws of free-form worlds, under random edits.

use std::cell::Cell;

use beltwork::free::{Applied, Command, Handle, Log, Part, Snapshot, World};
use beltwork::{Bounds, Topics, VisibleItem3};
use beltwork_tests::random::{Dice, Palette, check};
use beltwork_tests::registry;

use crate::laws::threads::pool;

/// A game that edits a world between short runs. `play` applies each batch.
fn game(mut dice: Dice, mut play: impl FnMut(&mut World, &[Command], &mut Dice)) -> World {
    let palette = Palette::new(&mut dice, &[1, 2, 3, 4, 4, 8]);
    let mut world = World::new(palette.config.clone()).unwrap();
    world.subscribe(Topics::ALL);
    for _ in 0..120 {
        let batch = palette.free_batch(&mut dice, &world);
        play(&mut world, &batch, &mut dice);
        world.step_by(dice.pick(&[0, 0, 1, 3, 25]));
    }
    world
}

fn saved(world: &World) -> Vec<u8> {
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    bytes
}

/// Sorted, since a view has no set order.
fn seen(world: &World, bounds: Bounds, fraction: f32) -> Vec<VisibleItem3> {
    let mut items = Vec::new();
    world.view(bounds, fraction, &mut items);
    items.sort_by_key(|it| {
        (it.position.map(f32::to_bits), it.kind, it.payload, it.direction.map(f32::to_bits))
    });
    items
}

/// All that an inverse brings back.
fn layout_of(world: &World) -> Vec<String> {
    let describe = |handle| {
        let part = world.part(handle).map(|(at, part)| match part {
            Part::Station(_) => format!("a station at {at:?}"),
            _ => format!("{part:?} at {at:?}"),
        });
        let links = (world.connections(handle), world.aim(handle), world.meter(handle).is_some());
        format!("{handle} {part:?} {:?} {links:?}", world.belt(handle))
    };
    world.handles().map(describe).collect()
}

#[test]
fn no_item_is_lost_or_unseen_and_a_refusal_changes_nothing() {
    let (refused, displaced, delivered) = (Cell::new(0), Cell::new(0), Cell::new(0));
    check(400, Dice::any(), |dice| {
        let world = game(dice, |world, batch, _| {
            let (before, removed) = (saved(world), world.stats().removed);
            match world.apply(batch) {
                Ok(applied) => {
                    assert_eq!(world.stats().removed - removed, applied.displaced.len() as u64)
                }
                Err(error) => {
                    assert!(saved(world) == before, "{error} changed the world");
                    refused.update(|it| it + 1);
                }
            }
            assert_eq!(world.validate(), Ok(()), "after {batch:?}");
            let stats = world.stats();
            assert_eq!(stats.created, stats.consumed + stats.removed + stats.live);
            let (belts, parts): (Vec<_>, Vec<_>) =
                world.handles().partition(|&it| world.part(it).is_none());
            let [riding, held] = [belts, parts]
                .map(|all| all.iter().map(|&it| world.items_on(it).len() as u64).sum::<u64>());
            assert_eq!(riding + held, stats.live);
            for fraction in [0.3, 1.0] {
                let drawn = seen(world, Bounds::EVERYWHERE, fraction)
                    .iter()
                    .map(|it| u64::from(it.count))
                    .sum::<u64>();
                assert_eq!(drawn, riding, "at {fraction}");
            }
        });
        displaced.update(|it| it + world.stats().removed);
        delivered.update(|it| it + world.stats().consumed);
    });
    assert!(refused.get() > 100 && displaced.get() > 1000 && delivered.get() > 1000);
}

#[test]
fn an_inverse_brings_the_layout_back() {
    check(200, Dice::any(), |dice| {
        game(dice, |world, batch, _| {
            let before = layout_of(world);
            let Ok(Applied { inverse, .. }) = world.apply(batch) else { return };
            let mut undone = world.clone();
            let redo = undone.apply(&inverse).unwrap().inverse;
            assert_eq!(layout_of(&undone), before, "after {batch:?}");
            undone.apply(&redo).unwrap();
            assert_eq!(layout_of(&undone), layout_of(world), "after {batch:?}");
        });
    });
}

#[test]
fn a_cut_and_its_undoing_leave_every_item_in_its_place() {
    let cuts = Cell::new(0);
    check(200, Dice::any(), |dice| {
        game(dice, |world, batch, _| {
            let before = seen(world, Bounds::EVERYWHERE, 1.0);
            let Ok(applied) = world.apply(batch) else { return };
            if let [Command::Cut(..)] = batch {
                let mut undone = world.clone();
                let again = undone.apply(&applied.inverse).unwrap();
                assert_eq!((applied.displaced.len(), again.displaced.len()), (0, 0));
                assert_eq!(seen(&undone, Bounds::EVERYWHERE, 1.0), before);
                let after = seen(world, Bounds::EVERYWHERE, 1.0);
                // A lane lies aside as its belt heads, and a cut changes how that turns at a
                // corner.
                let slack = if world.config().lanes == 2 { 0.5 } else { 0.01 };
                let is_near = |a: &VisibleItem3, b: &VisibleItem3| {
                    (0..3).all(|it| (a.position[it] - b.position[it]).abs() < slack)
                };
                assert!(
                    after.len() == before.len()
                        && after.iter().all(|a| before.iter().any(|b| is_near(a, b)))
                );
                cuts.update(|it| it + usize::from(!before.is_empty()));
            }
        });
    });
    assert!(cuts.get() > 50, "{cuts:?}");
}

#[test]
fn saves_snapshots_logs_and_threads_give_the_same_world() {
    let pool = pool(2);
    check(300, Dice::any(), |dice| {
        let (mut log, mut snapshot, mut bytes) = (Log::default(), Snapshot::default(), Vec::new());
        let world = game(dice, |world, batch, dice| {
            log.record(world.tick(), 0, batch);
            _ = world.apply(batch);
            let (hash, save) = (world.state_hash(), saved(world));
            if dice.percent(10) {
                *world = World::load(&save, &registry()).unwrap();
            } else if dice.percent(10) {
                world.snapshot(&mut snapshot);
                world.remove(Handle(dice.below(9) as u32));
                world.step_by(7);
                world.restore(&snapshot).unwrap();
            }
            assert!(world.state_hash() == hash && saved(world) == save, "at tick {}", world.tick());
        });
        log.save(&mut bytes);
        let (log, mut replayed) =
            (Log::load(&bytes, &registry()).unwrap(), World::new(world.config().clone()).unwrap());
        replayed.subscribe(Topics::ALL);
        replayed.set_parallel_threshold(0);
        let mut world = world;
        world.step_by(50);
        pool.install(|| log.replay(&mut replayed, world.tick())).unwrap();
        assert_eq!(replayed.state_hash(), world.state_hash());
        assert_eq!((replayed.events(), replayed.stats()), (world.events(), world.stats()));
        assert_eq!(seen(&replayed, Bounds::EVERYWHERE, 0.5), seen(&world, Bounds::EVERYWHERE, 0.5));
    });
}

#[test]
fn a_box_shows_what_is_in_it_and_picking_finds_each_belt() {
    let in_boxes = Cell::new(0);
    check(200, (Dice::any(), Dice::any()), |(game_dice, mut dice)| {
        let world = game(game_dice, |world, batch, _| _ = world.apply(batch));
        for fraction in [0.0, 0.6, 1.0] {
            let [min, max] =
                [-14.0, 0.0].map(|least| [(); 3].map(|()| least + f64::from(dice.roll(0..=14))));
            let is_in = |it: &VisibleItem3| {
                (0..3).all(|axis| (min[axis]..max[axis]).contains(&it.position[axis].into()))
            };
            let expected = Vec::from_iter(
                seen(&world, Bounds::EVERYWHERE, fraction).into_iter().filter(is_in),
            );
            assert_eq!(seen(&world, Bounds::new(min, max).unwrap(), fraction), expected);
            in_boxes.update(|it| it + expected.len());
        }
        let mut near = Vec::new();
        for handle in world.handles() {
            let length = world.belt(handle).and_then(|it| it.get_length());
            let point = world.point(handle.at(length.unwrap_or(0.0) * dice.fraction())).unwrap();
            world.near(
                Bounds::new(point.map(|it| it - 0.01), point.map(|it| it + 0.01)).unwrap(),
                &mut near,
            );
            assert!(near.contains(&handle));
            if length.is_some() {
                let picked = world.pick(point, point, 0.02, 1.0).unwrap();
                assert!((0..3).all(|axis| (picked.point[axis] - point[axis]).abs() < 0.02));
            }
            // Whatever the layout, the question has an answer that is in the world.
            assert!(world.why_stuck(handle).is_none_or(|it| world.point(it.handle).is_some()));
        }
    });
    assert!(in_boxes.get() > 1000, "{in_boxes:?}");
}
