//! Threads, kernel, build order and position change nothing; nor does cloning.

use std::cell::Cell;
use std::collections::BTreeMap;

use beltwork::{Direction, Item, Kernel, Rect, Tile, Topics, World};
use beltwork_tests::model::Layout;
use beltwork_tests::random::{Dice, Palette, Scripts, Theme, check};
use beltwork_tests::{Edit, Outcome, Part, Reports, Script, Snapshot, apply};

use crate::laws::sight::{picture, saved, view};
use crate::laws::threads::pool;
use crate::laws::worlds::follow;

/// What a game sees of one act.
struct Record {
    displaced: Vec<(Tile, Item)>,
    /// After the batch, and after each tick.
    hashes: Vec<u64>,
    end: Snapshot,
    save: Vec<u8>,
    reports: Reports,
}

/// Plays a script, with one's own way to apply the batch of each index and to run a tick.
fn play(
    script: &Script,
    mut edit: impl FnMut(&mut World, usize, &[Edit]) -> Outcome,
    mut step: impl FnMut(&mut World),
) -> Vec<Record> {
    let mut world = World::new(script.config.clone()).unwrap();
    world.subscribe(Topics::ALL);
    let mut records = Vec::new();
    for (index, act) in script.acts.iter().enumerate() {
        let displaced = edit(&mut world, index, &act.edits).displaced;
        let mut hashes = vec![world.state_hash()];
        for _ in 0..act.ticks {
            step(&mut world);
            hashes.push(world.state_hash());
        }
        let (end, save) = (Snapshot::of_engine(&world), saved(&world));
        records.push(Record { displaced, hashes, end, save, reports: Reports::take(&mut world) });
    }
    records
}

fn as_written(world: &mut World, _: usize, edits: &[Edit]) -> Outcome {
    apply(world, edits)
}

fn play_plainly(script: &Script) -> Vec<Record> {
    play(script, as_written, World::step)
}

#[track_caller]
fn assert_same(records: &[Record], expected: &[Record]) {
    for (record, expected) in records.iter().zip(expected) {
        assert_eq!(record.displaced, expected.displaced);
        record.end.assert_is(&expected.end);
        assert!(record.hashes == expected.hashes, "a hash differs by tick {}", record.end.tick);
        assert_eq!(record.reports, expected.reports);
        assert!(record.save == expected.save, "the saves differ at tick {}", record.end.tick);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let pools = [1, 2, 3].map(pool);
    let (ticks, parallel_ticks) = (Cell::new(0), Cell::new([0; 3]));
    check(120, Scripts(Theme::MIX), |script| {
        let expected = play_plainly(&script);
        let mut counts = parallel_ticks.get();
        for (pool, count) in pools.iter().zip(&mut counts) {
            let step = |world: &mut World| {
                let before = world.parallel_ticks();
                world.set_parallel_threshold(0);
                world.step();
                *count += world.parallel_ticks() - before;
            };
            assert_same(&pool.install(|| play(&script, as_written, step)), &expected);
        }
        parallel_ticks.set(counts);
        ticks.update(|sum| sum + script.acts.iter().map(|act| u64::from(act.ticks)).sum::<u64>());
    });
    let [one, two, three] = parallel_ticks.get();
    assert_eq!((one, two), (0, three));
    assert!(2 * two > ticks.get(), "only {two} of {} ticks were parallel", ticks.get());
}

#[test]
fn the_kernel_changes_nothing() {
    check(120, Scripts(Theme::MIX), |script| {
        let expected = play_plainly(&script);
        for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
            let edit = |world: &mut World, _, edits: &[Edit]| {
                world.set_kernel(kernel).unwrap();
                apply(world, edits)
            };
            assert_same(&play(&script, edit, World::step), &expected);
        }
    });
}

#[test]
fn the_order_of_a_batchs_tiles_changes_nothing() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let mut layout = Layout::new(script.config.clone());
        let edit = |world: &mut World, _, edits: &[Edit]| {
            let before = layout.clone();
            if !follow(&mut layout, edits) {
                return apply(world, edits);
            }
            apply(world, &shuffled(before, edits, &mut dice))
        };
        assert_same(&play(&script, edit, World::step), &play_plainly(&script));
    });
}

/// A batch in any order that keeps that of the edits of each tile, and of items and power.
fn shuffled(mut layout: Layout, edits: &[Edit], dice: &mut Dice) -> Vec<Edit> {
    let mut all = Vec::new();
    // Adjustments take effect apart from the changes before and after them.
    let run = |edit: &Edit| edit.is_of_layout().then_some(matches!(edit, Edit::Adjust(..)));
    for together in edits.chunk_by(|one, next| run(one).is_some() && run(one) == run(next)) {
        let mut last_ranks = BTreeMap::<Tile, usize>::new();
        let mut ranked = Vec::new();
        for edit in together {
            let mut tiles: Vec<Tile> = layout.change(edit).into_iter().chain(edit.tile()).collect();
            if layout.has_edges() {
                let beside = |&tile: &Tile| Direction::ALL.map(|side| tile.neighbour(side));
                tiles.extend(tiles.iter().flat_map(beside).collect::<Vec<_>>());
            }
            let after = tiles.iter().filter_map(|tile| last_ranks.get(tile)).max();
            let rank = after.unwrap_or(&0) + 1 + dice.below(1000);
            last_ranks.extend(tiles.into_iter().map(|tile| (tile, rank)));
            ranked.push((rank, edit.clone()));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        all.extend(ranked.into_iter().map(|(_, edit)| edit));
    }
    all
}

#[test]
fn building_tile_by_tile_and_with_detours_changes_nothing() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(mut script, mut dice)| {
        let Some(first) = script.acts.first_mut() else { return };
        // Items come last, since each batch of a slow builder would displace items.
        first.edits.retain(|edit| !matches!(edit, Edit::Meter(..)));
        first.edits.sort_by_key(|edit| !edit.is_of_layout());
        let palette = Palette::with_config(script.config.clone());
        let edit = |world: &mut World, index, edits: &[Edit]| {
            let builds = edits.partition_point(Edit::is_of_layout);
            if index > 0 {
                return apply(world, edits);
            }
            for edit in roundabout(&edits[..builds], &palette, &mut dice) {
                apply(world, &[edit]);
            }
            apply(world, &edits[builds..])
        };
        assert_same(&play(&script, edit, World::step), &play_plainly(&script));
    });
}

/// Edits that come to the same layout, in any order and by way of parts that do not last.
fn roundabout(edits: &[Edit], palette: &Palette, dice: &mut Dice) -> Vec<Edit> {
    let mut layout = Layout::new(palette.config.clone());
    follow(&mut layout, edits);
    let scaffold =
        |tile, dice: &mut Dice| Edit::Build(tile, small_part(palette, dice).without_stock());
    let mut steps = Vec::new();
    for (&tile, part) in layout.parts() {
        let (beside, (width, height)) = (tile.neighbour(dice.direction()), part.size());
        let build = Edit::Build(tile, part.clone());
        steps.push(match dice.below(6) {
            0 => vec![scaffold(tile, dice), build],
            1 if width == height => {
                let mut turned = part.clone();
                (0..3).for_each(|_| turned.rotate_alone());
                vec![Edit::Build(tile, turned), Edit::Rotate(tile)]
            }
            2 if layout.part(beside).is_none() => {
                vec![scaffold(beside, dice), build, Edit::Remove(beside)]
            }
            _ => vec![build],
        });
    }
    let mut order: Vec<usize> = (0..steps.len()).flat_map(|i| vec![i; steps[i].len()]).collect();
    dice.shuffle(&mut order);
    let mut edges = layout.to_edits();
    edges.retain(|edit| matches!(edit, Edit::Connect(..)));
    dice.shuffle(&mut edges);
    order.into_iter().map(|i| steps[i].remove(0)).chain(edges).collect()
}

/// Any part of one tile.
fn small_part(palette: &Palette, dice: &mut Dice) -> Part {
    std::iter::repeat_with(|| palette.part(dice)).find(|part| part.size() == (1, 1)).unwrap()
}

#[test]
fn a_part_that_comes_and_goes_within_a_batch_changes_nothing() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let palette = Palette::with_config(script.config.clone());
        let edit = |world: &mut World, _, edits: &[Edit]| {
            let starts = Snapshot::of_engine(world).chains.into_iter().map(|it| it.first_tile);
            let mut batch = Vec::new();
            for tile in starts {
                let beside = tile.neighbour(dice.direction());
                if world.part(beside).is_none() {
                    batch.extend([
                        Edit::Build(beside, small_part(&palette, &mut dice)),
                        Edit::Remove(beside),
                    ]);
                }
            }
            batch.extend_from_slice(edits);
            apply(world, &batch)
        };
        assert_same(&play(&script, edit, World::step), &play_plainly(&script));
    });
}

#[test]
fn the_place_on_the_grid_changes_nothing() {
    check(150, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let extent = extent(&script);
        let tiles = || extent.iter();
        let east = shift(&tiles().map(|tile| tile.x).collect::<Vec<_>>(), &mut dice);
        let south = shift(&tiles().map(|tile| tile.y).collect::<Vec<_>>(), &mut dice);
        let moved = |tile: Tile| Tile::new(tile.x + east, tile.y + south);

        let [mut here, mut there] = [(); 2].map(|()| World::new(script.config.clone()).unwrap());
        for (act, far_act) in script.acts.iter().zip(script.clone().moved(east, south).acts) {
            let mut displaced = apply(&mut here, &act.edits).displaced;
            displaced.iter_mut().for_each(|(tile, _)| *tile = moved(*tile));
            assert_eq!(apply(&mut there, &far_act.edits).displaced, displaced);
            for _ in 0..act.ticks {
                here.step();
                there.step();
                let mut expected = Snapshot::of_engine(&here);
                expected.chains.iter_mut().for_each(|it| it.first_tile = moved(it.first_tile));
                Snapshot::of_engine(&there).assert_is(&expected);
            }
            let [mut near, far] = [&here, &there].map(|it| view(it, Rect::EVERYWHERE, 1.0));
            near.iter_mut().for_each(|it| it.tile = moved(it.tile));
            assert_eq!(picture(far), picture(near));
        }
    });
}

/// Every tile that a script names or builds on.
fn extent(script: &Script) -> Vec<Tile> {
    let mut layout = Layout::new(script.config.clone());
    let mut tiles = Vec::new();
    for act in script.acts.iter() {
        let mut trial = layout.clone();
        if follow(&mut layout, &act.edits) {
            tiles.extend(act.edits.iter().flat_map(|edit| trial.change(edit)));
        }
        tiles.extend(act.edits.iter().filter_map(Edit::tile));
    }
    tiles
}

/// A shift along one axis: a little, by many whole chunks, or right up to an edge of the grid.
fn shift(coordinates: &[i32], dice: &mut Dice) -> i32 {
    let least = coordinates.iter().min().unwrap_or(&0);
    let most = coordinates.iter().max().unwrap_or(&0);
    let (near, far) = (dice.roll(-200..=200), 128 * dice.roll(-1_000_000..=1_000_000));
    dice.pick(&[near, near, far, -Tile::LIMIT - least, Tile::LIMIT - most])
}

#[test]
fn a_clone_continues_as_its_original_would() {
    check(100, (Scripts(Theme::MIX), Dice::any()), |(script, mut dice)| {
        let step = |world: &mut World| {
            if dice.percent(10) {
                // The original runs on too, which would show any state that the two share.
                let clone = world.clone();
                std::mem::replace(world, clone).step();
            }
            world.step();
        };
        assert_same(&play(&script, as_written, step), &play_plainly(&script));
    });
}
