//! The generated factories are what the benchmarks say they are.

use std::collections::BTreeSet;

use beltwork::{
    Assembler, Command, Figure, Lane, Part, Port, Rect, Tile, Topics, UNITS_PER_TILE, VisibleTile,
    World,
};
use beltwork_scenarios::{Factory, Scenario};

fn generate(factory: Factory, items: u64) -> World {
    factory.generate(items).unwrap().world().clone()
}

#[test]
fn a_factory_of_lines_starts_in_its_steady_state() {
    for (factory, items, chains, deliveries_a_tick) in [
        (Factory::Lines, 40_000, 400, 50),
        (Factory::Mixed, 40_000, 400, 50),
        (Factory::Sparse, 40_000, 3200, 50),
        (Factory::Short, 6400, 400, 50),
        (Factory::Jammed, 40_000, 400, 0),
    ] {
        let mut world = generate(factory, items);
        for tick in 0..1000 {
            let stats = world.stats();
            let found = (stats.live, stats.chains, stats.consumed);
            assert_eq!(
                found,
                (items, chains, tick * deliveries_a_tick),
                "{factory} at tick {tick}"
            );
            world.step();
        }
    }
}

#[test]
fn the_megabase_has_its_million_items_on_chains_of_every_length() {
    let world = generate(Factory::Megabase, Factory::DEFAULT_ITEMS);
    let stats = world.stats();
    assert!(stats.live.abs_diff(1_000_000) < 10_000 && stats.connectors >= 20_000, "{stats:?}");
    let tiles = || world.chains().map(|chain| chain.length() / i64::from(UNITS_PER_TILE));
    assert_eq!(tiles().min(), Some(1));
    assert!((490..=500).contains(&tiles().max().unwrap()), "{:?}", tiles().max());
}

/// The share of the items that move in the next second.
fn moving_share(world: &mut World) -> f64 {
    let snapshot = |world: &World| world.chains().map(|chain| chain.items()).collect::<Vec<_>>();
    let before = snapshot(world);
    let mut still: Vec<Vec<bool>> = before.iter().map(|items| vec![true; items.len()]).collect();
    for _ in 0..world.config().tick_rate {
        world.step();
        for ((before, now), still) in before.iter().zip(snapshot(world)).zip(&mut still) {
            still
                .iter_mut()
                .enumerate()
                .for_each(|(i, still)| *still &= now.get(i) == before.get(i));
        }
    }
    let moved = still.iter().flatten().filter(|&&still| !still).count();
    moved as f64 / still.iter().flatten().count() as f64
}

#[test]
fn the_megabase_keeps_its_items_and_keeps_most_of_them_moving() {
    let mut world = generate(Factory::Megabase, 30_000);
    let at_first = world.stats().live;
    for tick in [0, 100_000] {
        (world.tick()..tick).for_each(|_| world.step());
        let share = moving_share(&mut world);
        assert!((2.0 / 3.0..0.99).contains(&share), "{share} of the items move at tick {tick}");
        assert!(world.stats().live.abs_diff(at_first) < at_first / 50, "{:?}", world.stats());
    }
}

#[test]
fn the_megabase_has_swinging_arms_and_stacks() {
    let (mut world, mut arms, mut stacks) = (generate(Factory::Megabase, 100_000), vec![], vec![]);
    world.step_by(1000);
    world.view_arms(Rect::EVERYWHERE, 1.0, &mut arms);
    world.view_stacks(Rect::EVERYWHERE, 1.0, &mut stacks);
    assert!(arms.iter().filter(|arm| arm.progress > 0.0).count() > 50);
    assert!(stacks.iter().filter(|stack| stack.count > 1).count() > 50);
}

#[test]
fn the_lanes_factory_has_its_million_items_on_both_lanes() {
    let world = generate(Factory::Lanes, Factory::DEFAULT_ITEMS);
    let live = world.stats().live;
    assert!(live.abs_diff(1_000_000) < 10_000, "{live}");
    let left = world.chains().filter(|chain| chain.lane() == Some(Lane::Left));
    let on_left = left.map(|chain| chain.items().len() as u64).sum::<u64>();
    assert!(on_left.abs_diff(live / 2) < live / 100, "{on_left} of {live}");
}

#[test]
fn the_lanes_factory_starts_in_its_steady_state_with_most_items_moving() {
    let mut world = generate(Factory::Lanes, 30_000);
    let (at_first, mut flows) = (world.stats().live, Vec::new());
    for tick in [0, 2000, 20_000] {
        world.step_by(tick - world.tick());
        let (before, share) = (world.stats().hand_overs, moving_share(&mut world));
        assert!(share > 0.85, "{share} of the items move at tick {tick}");
        world.step_by(540);
        assert!(world.stats().live.abs_diff(at_first) < at_first / 50, "{:?}", world.stats());
        flows.push(world.stats().hand_overs - before);
    }
    assert!(flows.iter().all(|flow| flow.abs_diff(flows[0]) < flows[0] / 20), "{flows:?}");
}

#[test]
fn the_lanes_factory_spreads_its_hand_overs_over_the_ticks() {
    let mut world = generate(Factory::Lanes, 100_000);
    let step = |_| {
        let before = world.stats().hand_overs;
        world.step();
        world.stats().hand_overs - before
    };
    let counts: Vec<u64> = (0..1000).map(step).collect();
    let (most, mean) = (*counts.iter().max().unwrap(), counts.iter().sum::<u64>() / 1000);
    assert!(most < mean * 3 / 2, "{most} in one tick, and {mean} on average");
}

#[test]
fn the_mixed_factory_has_three_kinds_by_turns_on_every_belt() {
    let mut world = generate(Factory::Mixed, 5000);
    // By now each belt has some of the items that it began with, and some from its source.
    world.step_by(400);
    for chain in world.chains() {
        let kinds: Vec<_> = chain.items().iter().map(|(_, item)| item.kind()).collect();
        assert!(kinds.windows(3).all(|three| BTreeSet::from_iter(three).len() == 3), "{kinds:?}");
    }
}

#[test]
fn rows_and_mesh_are_near_their_steady_state_after_ten_seconds() {
    for factory in [Factory::Rows, Factory::Mesh] {
        let mut world = generate(factory, 30_000);
        let [early, late] = [600, 6000].map(|tick| {
            world.step_by(tick - world.tick());
            let before = world.stats();
            world.step_by(600);
            let after = world.stats();
            [after.live, after.consumed - before.consumed, after.hand_overs - before.hand_overs]
        });
        let is_near = |(early, late): (&u64, u64)| early.abs_diff(late) < late / 8;
        assert!(early.iter().zip(late).all(is_near), "{factory}: {early:?}, and then {late:?}");
        assert!(late[0].abs_diff(30_000) < 3000, "{factory} has {} items", late[0]);
    }
}

#[test]
fn the_rows_factory_has_many_machines_with_varied_recipes_and_inserters() {
    let world = generate(Factory::Rows, 200_000);
    let (mut machines, mut ingredients) = (0, BTreeSet::new());
    let (mut inserters, mut long, mut between_machines) = (0, 0, 0);
    for (tile, part) in world.parts() {
        if let Some(assembler) = part.machine::<Assembler>() {
            machines += 1;
            ingredients.insert(assembler.get_needs().len());
        } else if let Part::Inserter(inserter) = part {
            let is_machine = |side| world.machine::<Assembler>(tile.neighbour(side)).is_some();
            let facing = inserter.get_facing();
            inserters += 1;
            long += u32::from(inserter.get_reach() > 1);
            between_machines += u32::from(is_machine(facing) && is_machine(facing.opposite()));
        }
    }
    assert!((6000..8000).contains(&machines), "{machines} machines");
    assert!((13_000..16_500).contains(&inserters), "{inserters} inserters");
    assert!(long > 1000 && between_machines > 1000, "{long} long, {between_machines} direct");
    assert_eq!(ingredients, [1, 2, 3].into());
}

#[test]
fn the_rows_factory_has_machines_that_work_that_starve_and_that_back_up() {
    let mut world = generate(Factory::Rows, 60_000);
    world.step_by(1500);
    let (mut working, mut starved, mut backed_up) = (0, 0, 0);
    for (tile, part) in world.parts() {
        let Some((assembler, store)) = part.machine::<Assembler>().zip(world.store(tile)) else {
            continue;
        };
        if assembler.get_needs().iter().any(|&(kind, count)| store.count(kind) < count.into()) {
            starved += 1;
        } else if store.alarm_is_set() {
            working += 1;
        } else {
            backed_up += 1;
        }
    }
    let counts = format!("{working} work, {starved} starve and {backed_up} back up");
    assert!(working > 2 * (starved + backed_up) && starved.min(backed_up) > 20, "{counts}");
}

#[test]
fn the_mesh_has_its_splitters_in_use() {
    Census::of(Factory::Mesh, 30_000).assert_figures_in_use(&[(Figure::Splitter, 1000)]);
}

/// A world's parts, and the tiles that items leave, or are taken, made or sold on, in ten seconds.
struct Census {
    world: World,
    parts: Vec<VisibleTile>,
    busy: BTreeSet<Tile>,
}

impl Census {
    fn of(factory: Factory, items: u64) -> Self {
        let (mut world, mut parts) = (generate(factory, items), Vec::new());
        // What a part was filled with is gone by then.
        world.step_by(1200);
        world.view_tiles(Rect::EVERYWHERE, &mut parts);
        let meters: Vec<_> = parts.iter().map(|it| Command::Meter(it.tile, true)).collect();
        world.apply(&meters).unwrap();
        world.subscribe(Topics::ARRIVED | Topics::CRAFTED | Topics::SOLD);
        world.step_by(600);

        let (mut meters, mut events) = (Vec::new(), Vec::new());
        world.meters(&mut meters);
        world.take_events(&mut events);
        let left = meters.iter().filter(|it| it.items > 0).map(|it| it.tile);
        let busy = left.chain(events.iter().map(|event| event.tile)).collect();
        Self { world, parts, busy }
    }

    /// An inserter is judged by the tile that it drops on.
    fn is_busy(&self, part: &VisibleTile) -> bool {
        let ahead = part.outputs.iter().next().filter(|_| part.figure() == Figure::Inserter);
        self.busy.contains(&ahead.map_or(part.tile, |side| part.tile.neighbour(side)))
    }

    /// So many tiles are of some sort, and six in seven of them carry items. Some spurs are still.
    fn assert_in_use(&self, sort: &str, least: usize, is_one: impl Fn(&VisibleTile) -> bool) {
        let all = || self.parts.iter().filter(|part| is_one(part));
        let (count, busy) = (all().count(), all().filter(|part| self.is_busy(part)).count());
        assert!(count >= least && 7 * busy >= 6 * count, "{sort}: {busy} of {count} are in use");
    }

    fn assert_figures_in_use(&self, figures: &[(Figure, usize)]) {
        for &(figure, least) in figures {
            self.assert_in_use(&format!("{figure:?}"), least, |part| part.figure() == figure);
        }
    }
}

#[test]
fn the_megabase_has_every_kind_of_part_in_use() {
    let census = Census::of(Factory::Megabase, 100_000);
    census.assert_figures_in_use(&[
        (Figure::CurveLeft, 1000),
        (Figure::Junction, 1000),
        (Figure::Connector, 800),
        (Figure::Processor, 400),
        (Figure::Splitter, 300),
        (Figure::TunnelEntrance, 80),
        (Figure::TunnelExit, 80),
        (Figure::Crossing, 80),
        (Figure::Inserter, 130),
    ]);
    census.assert_in_use("ports", 40, |it| census.world.machine::<Port>(it.tile).is_some());
    assert!(census.world.stats().sold > 0);
}

#[test]
fn the_lanes_factory_has_curves_side_loads_splitters_tunnels_and_inserters_in_use() {
    Census::of(Factory::Lanes, 50_000).assert_figures_in_use(&[
        (Figure::CurveLeft, 400),
        (Figure::CurveRight, 400),
        (Figure::Junction, 150),
        (Figure::Splitter, 150),
        (Figure::TunnelEntrance, 80),
        (Figure::TunnelExit, 80),
        (Figure::Crossing, 10),
        (Figure::Inserter, 400),
    ]);
}

#[test]
fn a_factory_scales_down_to_one_item_and_no_further() {
    for &factory in Factory::ALL {
        for items in [1, 10, 999, 5000] {
            let live = generate(factory, items).stats().live;
            assert!(live.abs_diff(items) < 2000, "{factory} of {items} has {live}");
        }
        assert!(factory.generate(0).is_err() && factory.generate(u64::MAX).is_err());
    }
}

#[test]
fn a_saved_megabase_continues_to_the_same_hash() {
    let loaded = saved_and_continued(Factory::Megabase);
    assert_eq!(loaded.power_group("browned-out").map(|it| loaded.world().power(it)), Some(0.5));
}

#[test]
fn a_saved_lanes_factory_continues_to_the_same_hash() {
    assert_eq!(saved_and_continued(Factory::Lanes).world().config().lanes, 2);
}

#[test]
fn a_saved_rows_factory_continues_to_the_same_hash() {
    assert_eq!(saved_and_continued(Factory::Rows).world().config().speed, 5.625);
}

#[test]
fn a_saved_arms_factory_continues_to_the_same_hash() {
    assert_eq!(saved_and_continued(Factory::Arms).world().config().speed, 5.625);
}

#[test]
fn the_payloads_factory_is_rows_with_payloads_on_its_products() {
    let [rows, payloads] = [Factory::Rows, Factory::Payloads].map(saved_and_continued);
    assert_eq!(rows.deliveries(), payloads.deliveries());
    let mut items = Vec::new();
    payloads.world().view(beltwork::Rect::EVERYWHERE, 1.0, &mut items);
    let with_payload = items.iter().filter(|it| it.payload != 0).count();
    assert!(with_payload > items.len() * 9 / 10, "{with_payload} of {}", items.len());
}

/// Asserts that the loaded factory goes on as the original does, and returns it.
fn saved_and_continued(factory: Factory) -> Scenario {
    let mut original = factory.generate(50_000).unwrap();
    (0..333).for_each(|_| original.step());
    let mut bytes = Vec::new();
    original.save(&mut bytes);
    let mut loaded = Scenario::parse("factory.save", &bytes).unwrap();
    for _ in 0..667 {
        original.step();
        loaded.step();
    }
    assert_eq!(loaded.world().state_hash(), original.world().state_hash());
    assert_eq!(loaded.world().stats(), original.world().stats());
    assert_eq!(loaded.deliveries(), original.deliveries());
    loaded
}

/// These change only if the rules, the hash or a factory does, on any platform.
#[test]
fn the_hashes_are_pinned() {
    let hashes = Factory::ALL.iter().map(|&factory| {
        let mut world = generate(factory, 50_000);
        (0..1000).for_each(|_| world.step());
        format!("{factory} {:016x}", world.state_hash())
    });
    assert_eq!(
        hashes.collect::<Vec<_>>(),
        [
            "lines 2d470caa98497001",
            "sparse ffb84f4331eba50a",
            "short 0eabd30cadca3d45",
            "jammed fab2ebe867474855",
            "megabase ab120a770d4cdbc7",
            "lanes 2509cfd71c7db530",
            "rows 17648356a6d2c371",
            "mesh 9ac3252a036dc92f",
            "mixed e0cd14300ad787db",
            "arms 5b2f42579a447ab1",
            "payloads 197eb7c4377f0a4e",
        ]
    );
}
