//! Drawing, picking and summaries.

use std::thread;

use beltwork::Direction::{East, South};
use beltwork::Figure::{Connector, CurveLeft, CurveRight, Junction, Sink, Source, Straight};
use beltwork::{Command, Config, Fill, Log, Rect, Registry, Snapshot, Tile, VisibleItem, World};
use beltwork_tests::{Belt, Connector as Split, Edit};

use crate::backend::maps::{COPPER, IRON, laid, laid_with, source_of};

fn view(world: &World, fraction: f32) -> Vec<VisibleItem> {
    let mut visible = Vec::new();
    world.view(Rect::EVERYWHERE, fraction, &mut visible);
    visible
}

#[test]
fn a_fraction_out_of_range_is_the_nearer_end_and_no_number_is_the_last() {
    let mut pair = laid("1>>", &[('1', source_of(1))]);
    pair.run(30);
    let east = |fraction| (view(&pair.world, fraction)[0].position()[0] * 240.0).round();
    assert_eq!([0.0, 0.5, 1.0].map(east), [442.0, 446.0, 450.0]);
    assert_eq!([-1.0, f32::NEG_INFINITY, 7.0, f32::NAN].map(east), [442.0, 442.0, 450.0, 450.0]);
}

#[test]
fn a_fast_item_comes_round_a_connector_by_its_own_way_though_the_next_belt_differs() {
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (1, 24.0);
    let slow = Belt { speed: Some(6.0), ..Belt::new(South) };
    let legend = [('1', source_of(1)), ('Y', Split::new([South]).into()), ('s', slow.into())];
    let mut pair = laid_with(
        &config,
        "1>Y
         ..s",
        &legend,
    );
    pair.run(1);
    for _ in 0..8 {
        let before = view(&pair.world, 1.0);
        pair.run(1);
        assert_eq!(view(&pair.world, 0.0), before);
    }
}

#[test]
fn clearing_a_crowded_tile_between_frames_moves_nothing_on_another_belt() {
    let mut config = Config::default();
    config.items_per_tile = 256;
    let mut pair = laid_with(
        &config,
        ">>K
         >>K",
        &[],
    );
    pair.apply(&[Edit::pack(IRON)]);
    pair.run(1);
    let lower = |world: &World| {
        view(world, 0.5).into_iter().filter(|it| it.tile.y == 1).collect::<Vec<_>>()
    };
    let before = lower(&pair.world);
    pair.apply(&[Edit::Clear(Tile::new(1, 0))]);
    assert!(lower(&pair.world) == before);
}

#[test]
fn each_tile_has_the_figure_of_its_shape() {
    let pair = laid(
        "S>v..
         S>>v.
         ...>+
         ....K",
        &[],
    );
    let mut tiles = Vec::new();
    pair.world.view_tiles(Rect::EVERYWHERE, &mut tiles);
    tiles.sort_unstable_by_key(|it| it.tile);
    let rows = [
        &[Source, Straight, CurveRight][..],
        &[Source, Straight, Junction, CurveRight],
        &[CurveLeft, Connector],
        &[Sink],
    ];
    assert_eq!(tiles.iter().map(|it| it.figure()).collect::<Vec<_>>(), rows.concat());
}

#[test]
fn picking_with_a_radius_or_a_point_that_makes_no_sense_finds_nothing() {
    let mut pair = laid(">", &[]);
    pair.apply(&[Edit::Put(Tile::new(0, 0), COPPER)]);
    let pick = |point, radius| pair.world.pick(point, radius, 1.0).map(|it| it.drawn.kind);
    assert_eq!(pick([0.5, 0.6], 0.2), Some(COPPER.kind()));
    assert_eq!(pick([9.0, 9.0], f64::INFINITY), Some(COPPER.kind()));
    assert_eq!(pick([0.5, 0.6], 0.05), None);
    assert_eq!([-1.0, f64::NAN].map(|radius| pick([0.5, 0.5], radius)), [None; 2]);
    assert_eq!(pick([f64::NAN, 0.5], 1.0), None);
}

#[test]
fn a_summary_tells_queued_items_from_moving_ones() {
    let mut pair = laid(
        "S>>.
         1>>K",
        &[('1', source_of(1))],
    );
    pair.run(203);
    pair.apply(&[Edit::Put(Tile::new(1, 1), IRON)]);
    let mut summaries = Vec::new();
    pair.world.summarise(Rect::new(0.0, 0.0, 1.0, 1.0).unwrap(), &mut summaries);
    let [it] = summaries[..] else { panic!("{summaries:?}") };
    assert_eq!((it.corner, it.tiles, it.items, it.queued), (Tile::new(0, 0), 7, 9, 8));
    assert_eq!(it.kind, IRON.kind());
}

#[test]
fn several_threads_view_one_world_at_once() {
    let mut pair = laid(
        "S>+>v
         ..v.v
         ..>>>",
        &[],
    );
    pair.run(200);
    let (world, fractions) = (&pair.world, [0.0, 0.3, 0.6, 1.0]);
    let frames = |fraction| (0..200).map(|_| view(world, fraction)).collect::<Vec<_>>();
    let at_once = thread::scope(|scope| {
        fractions.map(|fraction| scope.spawn(move || frames(fraction))).map(|it| it.join().unwrap())
    });
    assert!(at_once == fractions.map(frames));
}

const _: () = {
    const fn may_be_shared<T: Send + Sync + 'static>() {}
    may_be_shared::<(World, Snapshot, Log, Registry)>();
};

#[test]
fn taking_items_from_many_long_belts_leaves_one_beside_them_moving_smoothly() {
    let mut world = World::new(Config::default()).unwrap();
    let tiles = (0..120).flat_map(|y| (0..120).map(move |x| (x, y)));
    let mut commands: Vec<_> =
        tiles.map(|at| Command::build(at, beltwork::Belt::new(East))).collect();
    commands.extend((1..120).map(|y| Command::from(Fill::new(IRON).through((0, y)))));
    commands.push(Command::Put(Tile::new(0, 0), COPPER));
    world.apply(&commands).unwrap();
    world.step();
    let lone = |world: &World| view(world, 0.1).into_iter().find(|it| it.kind == COPPER.kind());
    let before = lone(&world);
    for _ in 0..3 {
        world.apply(&Vec::from_iter((1..120).map(|y| Command::Take(Tile::new(60, y))))).unwrap();
    }
    assert!(before.is_some_and(|it| it.position()[0] < 0.51) && lone(&world) == before);
}

#[test]
fn an_item_turns_into_a_connector_a_little_in_each_frame() {
    let split = Split::new([South]);
    let mut pair = laid("1>T\n..v", &[('1', source_of(1)), ('T', split.into())]);
    let mut headings = Vec::new();
    for _ in 0..90 {
        pair.run(1);
        headings.extend([0.25, 0.5, 0.75, 1.0].map(|it| view(&pair.world, it)[0].heading));
    }
    assert_eq!((headings[0], headings[359]), (0.0, std::f32::consts::FRAC_PI_2));
    assert!(headings.windows(2).all(|pair| (-1e-6..0.12).contains(&(pair[1] - pair[0]))));
}

#[test]
fn the_tiles_that_a_batch_reshapes_can_be_viewed_by_themselves() {
    let (mut world, mut tiles) = (laid(">>>", &[]).world, Vec::new());
    let reshaped = world.remove((1, 0)).unwrap().reshaped;
    world.view_each_tile(&reshaped, &mut tiles);
    assert!(tiles.iter().map(|it| (it.tile.x, it.linked.is_empty())).eq([(0, true), (2, true)]));
}

#[test]
fn laying_a_connector_anew_keeps_the_motion_of_the_items_that_wait_in_it() {
    let mut config = Config::default();
    (config.items_per_tile, config.speed) = (32, 15.0);
    let mut pair = laid_with(&config, "S>+>P", &[]);
    pair.apply(&[Edit::Fill(Default::default())]);
    for tick in 0..40 {
        pair.run(1);
        let picture = |world: &World| {
            Vec::from_iter(view(world, 0.4).iter().map(|it| it.position().map(f64::to_bits)))
        };
        let mut before = picture(&pair.world);
        pair.apply(&[Edit::Meter(Tile::new(2, 0), tick % 2 == 0)]);
        let mut after = picture(&pair.world);
        [&mut before, &mut after].into_iter().for_each(|it| it.sort_unstable());
        assert_eq!(before, after, "at tick {tick}");
    }
}
