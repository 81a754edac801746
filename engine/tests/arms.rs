//! Swinging inserters and stacks, as a game uses them.

use std::f32::consts::{FRAC_PI_2, PI};

use beltwork::Direction::{East, North, South};
use beltwork::{
    ArmPhase, Belt, Command, Config, DropLane, Happening, Inserter, Item, Kind, Lane, Part,
    PowerGroup, Processor, Reason, Rect, Registry, Sink, Source, Station, Storage, Tile, Topics,
    Transform, Transformer, VisibleArm, World,
};

const ORE: Kind = Kind(0);
const COAL: Kind = Kind(1);

fn world_of<const N: usize>(config: Config, parts: [((i32, i32), Part); N]) -> World {
    let mut world = World::new(config).unwrap();
    world.apply(&parts.map(|(tile, part)| Command::build(tile, part))).unwrap();
    world
}

/// A chest with some ore, an inserter and a sink, in a row.
fn chest_to_sink(ore: u32, inserter: Inserter) -> World {
    let chest = Station::new(Storage::new(1000)).stock(ORE, ore);
    world_of(
        Config::default(),
        [((0, 0), chest.into()), ((1, 0), inserter.into()), ((2, 0), Sink::new().into())],
    )
}

fn delivered(world: &World, sink: (i32, i32)) -> u64 {
    world.delivered(sink).unwrap().iter().map(|it| it.1).sum()
}

fn arm(world: &World, fraction: f32) -> VisibleArm {
    let mut arms = Vec::new();
    world.view_arms(Rect::EVERYWHERE, fraction, &mut arms);
    assert_eq!(arms.len(), 1);
    arms[0]
}

/// The tick and the count of each pickup, as a positive number, and each drop, as a negative one.
fn moves(world: &mut World, ticks: u64) -> Vec<(u64, i64)> {
    world.subscribe(Topics::INSERTERS);
    world.step_by(ticks);
    let mut events = Vec::new();
    world.take_events(&mut events);
    let signed = |what| match what {
        Happening::PickedUp { count, .. } => i64::from(count),
        Happening::Dropped { count, .. } => -i64::from(count),
        other => panic!("{other:?}"),
    };
    events.iter().map(|it| (it.tick, signed(it.what))).collect()
}

#[test]
fn an_arm_takes_half_its_cycle_each_way_and_carries_fractions_of_a_tick_over() {
    // Half a cycle is 2.5 ticks.
    let mut world = chest_to_sink(7, Inserter::new(East).swing(5.0 / 60.0).hand(3));
    assert_eq!(moves(&mut world, 20), [(1, 3), (4, -3), (6, 3), (9, -3), (11, 1), (14, -1)]);
}

#[test]
fn an_instant_inserter_reports_its_pickup_and_its_drop_in_one_tick() {
    let mut world = chest_to_sink(3, Inserter::new(East).rate(120.0));
    assert_eq!(moves(&mut world, 5), [(1, 2), (1, -2), (2, 1), (2, -1)]);
}

#[test]
fn a_hand_is_emptied_onto_a_belt_as_fast_as_that_has_room() {
    // Items are 8 ticks apart on the slow belt, and 2⅔ on the fast one.
    for (speed, expected) in [(1.875, [13, 14, 21, 29, 37]), (5.625, [13, 14, 15, 18, 21])] {
        let chest = Station::new(Storage::new(5)).stock(ORE, 5);
        let inserter = Inserter::new(South).swing(0.4).hand(5);
        let mut world =
            world_of(Config::default(), [((0, 0), chest.into()), ((0, 1), inserter.into())]);
        world
            .apply(&[0, 1, 2].map(|x| Command::build((x, 2), Belt::new(East).speed(speed))))
            .unwrap();
        assert_eq!(moves(&mut world, 60)[1..], expected.map(|tick| (tick, -1)));
    }
}

#[test]
fn a_part_filled_hand_leaves_a_belt_after_a_moment_unless_it_is_set_to_wait() {
    for (waits, expected) in [(false, vec![(1, 1), (22, -1)]), (true, vec![(1, 1)])] {
        let inserter = Inserter::new(East).swing(0.4).hand(2).full_hand(waits);
        let mut world = chest_to_sink(0, inserter);
        world
            .apply(&[
                Command::build((0, 0), Belt::new(North)),
                Command::Put(Tile::new(0, 0), ORE.into()),
            ])
            .unwrap();
        assert_eq!(moves(&mut world, 100), expected);
    }
}

#[test]
fn an_arm_is_drawn_at_an_even_pace_through_its_whole_cycle() {
    let mut world = chest_to_sink(100, Inserter::new(East).swing(0.43).hand(2));
    world.step();
    let (start, mut before) = (arm(&world, 1.0), 0.0);
    assert_eq!(
        (start.angle, start.reach, start.count, start.phase()),
        (PI, 1.0, 2, ArmPhase::SwingingOut)
    );
    let mut travel = 0.0;
    for _ in 0..129 {
        world.step();
        let [from, half_way, to] = [0.0, 0.5, 1.0].map(|fraction| arm(&world, fraction));
        assert!((from.progress - before).abs() < 1e-5, "it jumps from {before} to {from:?}");
        assert!((half_way.progress - from.progress.midpoint(to.progress)).abs() < 1e-5);
        assert!(to.hand()[1] < 0.501, "it swings by the north, which is clockwise");
        travel += (to.progress - from.progress).abs();
        before = to.progress;
    }
    // Five cycles, less what is cut off in the ticks in which it turns round.
    assert!((9.5..=10.001).contains(&travel), "{travel}");
}

#[test]
fn a_corner_inserter_reaches_its_own_tiles_and_they_turn_with_it() {
    let corner = Inserter::new(East).swing(0.1).drop_at((0, 2));
    let mut world = chest_to_sink(1, corner);
    world.build((1, 2), Sink::new()).unwrap();
    world.step_by(4);
    assert_eq!([delivered(&world, (1, 2)), delivered(&world, (2, 0))], [1, 0]);
    let at_drop = arm(&world, 1.0);
    assert!((at_drop.angle - FRAC_PI_2).abs() < 1e-6 && at_drop.reach == 2.0, "{at_drop:?}");

    world.rotate((1, 0)).unwrap();
    let Some((_, Part::Inserter(turned))) = world.part((1, 0)) else { panic!("it is gone") };
    assert_eq!(turned.ends(), [Tile::new(0, -1), Tile::new(-2, 0)]);
}

#[test]
fn an_inserter_drops_on_the_lane_that_it_is_set_to() {
    use DropLane::{Far, Left, Near, Right};
    for (setting, lane) in
        [(Far, Lane::Right), (Near, Lane::Left), (Left, Lane::Left), (Right, Lane::Right)]
    {
        let mut config = Config::default();
        config.lanes = 2;
        let inserter = Inserter::new(South).swing(0.1).drop_lane(setting);
        let source = Source::new(South, ORE).count(1);
        let mut world = world_of(
            config,
            [((0, 0), source.into()), ((0, 1), inserter.into()), ((0, 2), Belt::new(East).into())],
        );
        world.step_by(9);
        let used = world.chains().filter(|chain| !chain.items().is_empty());
        assert_eq!(Vec::from_iter(used.map(|chain| chain.lane())), [Some(lane)]);
    }
}

#[test]
fn no_edit_power_cut_or_reload_loses_what_is_in_a_hand() {
    let inserter = Inserter::new(East).swing(2.0).hand(3).power(PowerGroup(0));
    let mut world = chest_to_sink(3, inserter.clone());
    world.step_by(9);
    world
        .apply(&[Command::SetPower(PowerGroup(0), 0.0), Command::Rotate(Tile::new(1, 0))])
        .unwrap();
    world.step_by(500);
    let mut bytes = Vec::new();
    world.save(&mut bytes);
    let world = World::load(&bytes, &Registry::default()).unwrap();
    assert_eq!(world.items_on((1, 0)), [Item::new(ORE); 3]);

    let tile = Tile::new(1, 0);
    let others = [Command::Remove(tile), Command::Clear(tile), Command::build(tile, Sink::new())];
    for command in others.into_iter().chain([Command::Reconfigure(tile, inserter.into())]) {
        let mut world = world.clone();
        assert_eq!(world.apply(&[command]).unwrap().displaced.len(), 3);
        assert_eq!((world.stats().live, world.stats().removed), (0, 3));
    }
}

#[test]
fn why_stuck_says_what_an_arm_waits_for() {
    let reason = |world: &mut World| {
        world.step_by(60);
        world.why_stuck((1, 0)).map(|stuck| (stuck.tile.x, stuck.reason))
    };
    let inserter = Inserter::new(East).swing(0.4).hand(2);
    assert_eq!(reason(&mut chest_to_sink(0, inserter.clone())), Some((1, Reason::NoItem)));
    assert_eq!(
        reason(&mut chest_to_sink(9, inserter.clone().only(COAL))),
        Some((1, Reason::NoItem))
    );
    let mut world = chest_to_sink(99, inserter);
    assert_eq!(reason(&mut world), None);
    world.build((2, 0), Station::new(Storage::new(1))).unwrap();
    assert_eq!(reason(&mut world), Some((2, Reason::MachineFull)));
    assert_eq!((arm(&world, 1.0).phase(), arm(&world, 1.0).count), (ArmPhase::AtDrop, 1));
}

#[test]
fn bad_settings_are_refused_with_their_cause() {
    let (instant, swinging) = (Inserter::new(East), Inserter::new(East).swing(0.4));
    for (part, setting) in [
        (Part::from(swinging.clone().hand(0)), "hand"),
        (swinging.clone().hand(256).into(), "hand"),
        (swinging.clone().stack(0).into(), "stack"),
        (swinging.clone().rate(2.0).into(), "swing"),
        (instant.clone().swing(1.9 / 60.0).into(), "swing"),
        (instant.clone().swing(f64::NAN).into(), "swing"),
        (instant.clone().hand(2).into(), "hand"),
        (instant.clone().stack(2).into(), "stack"),
        (instant.clone().full_hand(true).into(), "full_hand"),
        (instant.clone().only(ORE).except([COAL]).into(), "except"),
        (instant.clone().pickup_at((0, 0)).into(), "pickup_at"),
        (instant.drop_at((i32::MIN, 1)).into(), "drop_at"),
        (Source::new(East, ORE).stack(256).into(), "stack"),
    ] {
        let mut world = chest_to_sink(1, swinging.clone());
        let hash = world.state_hash();
        assert_eq!(world.build((1, 0), part).unwrap_err().setting(), setting);
        assert_eq!(world.state_hash(), hash);
    }
}

#[test]
fn a_stack_takes_one_place_and_counts_as_all_its_items() {
    let source = Source::cycling(East, [ORE, COAL]).stack(4).count(7);
    let mut world =
        world_of(Config::default(), [((0, 0), source.into()), ((1, 0), Belt::new(East).into())]);
    world.step_by(60);
    let (mut stacks, mut items) = (Vec::new(), Vec::new());
    world.view_stacks(Rect::EVERYWHERE, 1.0, &mut stacks);
    world.view(Rect::EVERYWHERE, 1.0, &mut items);
    assert_eq!(Vec::from_iter(stacks.iter().map(|it| (it.kind, it.count))), [(ORE, 4), (COAL, 3)]);
    assert_eq!(Vec::from_iter(stacks.iter().map(|it| it.item())), items);
    assert!(items.iter().all(|it| bytemuck::bytes_of(it)[30..] == [0, 0]));
    assert_eq!((world.stats().live, world.items_on((1, 0)).len()), (7, 7));

    let picked = world.pick(items[1].position(), 0.1, 1.0).unwrap();
    assert_eq!(picked.index, 4);
    assert_eq!(world.apply(&[picked.take()]).unwrap().displaced[0].item.kind(), COAL);
    assert_eq!(world.remove((1, 0)).unwrap().displaced.len(), 6);
}

#[test]
fn a_processor_peels_a_stack_and_works_on_each_item() {
    let furnace = Transformer::new([Transform::Wait(0.1), Transform::Become(COAL.into())]);
    let mut world = world_of(
        Config::default(),
        [
            ((0, 0), Source::new(East, ORE).stack(5).count(10).into()),
            ((1, 0), Processor::new(East, furnace).into()),
            ((2, 0), Sink::new().into()),
        ],
    );
    world.step_by(300);
    assert_eq!(world.delivered((2, 0)), Some(vec![(COAL, 10)]));
}

/// The world of the rules' worked examples, with a full chest, an inserter and two tiles of belt.
fn slow_world(inserter: Inserter) -> World {
    let mut config = Config::default();
    (config.tick_rate, config.speed) = (10, 1.0);
    let chest = Station::new(Storage::new(99)).stock(ORE, 99);
    let belt = || Belt::new(East).into();
    world_of(
        config,
        [((0, 0), chest.into()), ((0, 1), inserter.into()), ((0, 2), belt()), ((1, 2), belt())],
    )
}

/// Steps some ticks, and gives the distances on the belt in thousandths of a tile.
fn distances_after(world: &mut World, ticks: u64) -> Vec<i64> {
    world.step_by(ticks);
    let items = world.chains().next().unwrap().items();
    items.iter().map(|it| it.0 * 1000 / i64::from(beltwork::UNITS_PER_TILE)).collect()
}

#[test]
fn a_hand_is_emptied_as_in_the_rules_example() {
    let mut world = slow_world(Inserter::new(South).swing(0.5).hand(3));
    assert_eq!(moves(&mut world.clone(), 8), [(1, 3), (4, -1), (5, -1), (6, -1), (8, 3)]);
    assert_eq!(distances_after(&mut world, 6), [825, 575, 325]);
}

#[test]
fn a_narrow_gap_is_widened_as_in_the_rules_example() {
    let mut world = slow_world(Inserter::new(South).swing(0.2));
    world.apply(&[beltwork::Fill::new(COAL).pitch(0.3).setback(1.65).into()]).unwrap();
    assert_eq!(distances_after(&mut world, 2), [550, 250]);
    assert_eq!(distances_after(&mut world, 1), [650, 250]);
    assert_eq!(distances_after(&mut world, 1), [750, 500, 250]);
}
