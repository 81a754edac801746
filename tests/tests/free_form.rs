//! Examples of what links and free-form worlds do, and of what they refuse.

use beltwork::Direction::{East, North, West};
use beltwork::free::{Belt, Command, Connector, Handle, World};
use beltwork::{
    ArmPhase, Bounds, Config, Curve, Filter, Happening, Inserter, Kind, Link, LoadError, Reason,
    Registry, Sink, Source, Station, Storage, Tile, Topics, VisibleItem3,
};

const ORE: Kind = Kind(0);

fn line(world: &mut World, from: beltwork::free::Port, to: beltwork::free::Port) -> Handle {
    let [start, end] = [from, to].map(|it| world.point(it.handle).unwrap());
    world.lay(from, Belt::new(Curve::line(start, end)), to).unwrap()
}

/// A source, a ramp of 10 tiles and a sink.
fn ramp() -> (World, [Handle; 3]) {
    let mut world = World::new(Config::default()).unwrap();
    let source = world.place([0.0; 3], Source::new(None, ORE)).unwrap();
    let sink = world.place([8.0, 0.0, 6.0], Sink::new()).unwrap();
    let belt = line(&mut world, source.port(0), sink.port(0));
    (world, [source, belt, sink])
}

fn taken(world: &World, sink: Handle) -> u64 {
    world.delivered(sink).unwrap().iter().map(|it| it.1).sum()
}

fn seen(world: &World, fraction: f32) -> Vec<VisibleItem3> {
    let mut items = Vec::new();
    world.view(Bounds::EVERYWHERE, fraction, &mut items);
    items.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
    items
}

/// A connector with a source or a sink at each port, and those.
fn star(connector: Connector, sources: u8) -> (World, Vec<Handle>) {
    let mut world = World::new(Config::default()).unwrap();
    let hub = world.place([0.0; 3], connector).unwrap();
    let ends = (0..Connector::PORTS).map(|port| {
        let at = [3.0, 0.0, f64::from(port)];
        let end = match port < sources {
            true => world.place(at, Source::new(None, Kind(port.into()))).unwrap(),
            false => world.place(at, Sink::new()).unwrap(),
        };
        let [from, to] = if port < sources {
            [end.port(0), hub.port(port)]
        } else {
            [hub.port(port), end.port(0)]
        };
        world.lay(from, Belt::new(Curve::line([0.0; 3], at)).length(3.0), to).unwrap();
        end
    });
    let ends = ends.collect();
    (world, ends)
}

#[test]
fn a_connector_deals_to_seven_outputs_and_merges_seven_inputs_in_turn() {
    let (mut world, ends) = star(Connector::new(), 1);
    world.step_by(181 + 15 * 7 * 5 - 1);
    assert_eq!(Vec::from_iter(ends[1..].iter().map(|&it| taken(&world, it))), [10; 7]);

    let (mut world, ends) = star(Connector::new(), 7);
    world.step_by(181 + 15 * 7 * 5 - 1);
    assert_eq!(world.delivered(ends[7]).unwrap(), Vec::from_iter((0..7).map(|it| (Kind(it), 10))));
}

#[test]
fn the_high_ports_of_a_connector_take_preferences_and_filters() {
    let (mut world, ends) =
        star(Connector::new().input_order([5]).route(7, Filter::only([Kind(5)])), 6);
    world.step_by(1200);
    let rate = |world: &World| world.delivered(ends[7]).unwrap();
    assert_eq!(rate(&world), [(Kind(5), 136)]);
    assert!(world.delivered(ends[6]).unwrap().iter().all(|it| it.0 != Kind(5)));
    assert!(taken(&world, ends[6]) >= 135);
}

#[test]
fn a_splitter_goes_into_a_running_belt_and_comes_out_and_no_item_moves() {
    let (mut world, [_, belt, sink]) = ramp();
    world.step_by(400);
    let (mut plain, before) = (world.clone(), seen(&world, 1.0));
    let batch = world.splice(belt.at(4.1), Connector::new(), [Handle(7), Handle(8)]).unwrap();
    let applied = world.apply(&batch).unwrap();
    assert_eq!(applied.displaced, []);
    let after = seen(&world, 1.0);
    assert_eq!(after.len(), before.len());
    assert!(after.iter().zip(&before).all(|(a, b)| (a.position[0] - b.position[0]).abs() < 1e-3));

    [&mut world, &mut plain].into_iter().for_each(|it| it.step_by(100));
    assert_eq!(world.apply(&applied.inverse).unwrap().displaced, []);
    [&mut world, &mut plain].into_iter().for_each(|it| it.step_by(300));
    assert_eq!(
        (taken(&world, sink), world.state_hash()),
        (taken(&plain, sink), plain.state_hash())
    );
}

#[test]
fn items_on_a_spline_move_smoothly_and_face_along_it() {
    let mut world = World::new(Config::default()).unwrap();
    let helix = (0..=16)
        .map(|step| f64::from(step) / 8.0 * std::f64::consts::PI)
        .map(|it| [3.0 * it.cos(), 3.0 * it.sin(), it]);
    let source = world.place([3.0, 0.0, 0.0], Source::new(None, ORE).count(1)).unwrap();
    world.lay(source.port(0), Belt::new(Curve::spline(helix)), None).unwrap();
    world.step_by(10);
    let mut last = seen(&world, 1.0)[0];
    for _ in 0..500 {
        world.step();
        assert_eq!(seen(&world, 0.0)[0].position, last.position);
        for fraction in [0.5, 1.0] {
            let now = seen(&world, fraction)[0];
            let run = [0, 1, 2].map(|axis| (now.position[axis] - last.position[axis]) * 60.0);
            assert!(
                (0..3).all(|axis| (run[axis] - now.direction[axis]).abs() < 0.06),
                "{run:?} and {now:?}"
            );
            assert!((now.position[0].hypot(now.position[1]) - 3.0).abs() < 0.06, "{now:?}");
            last = now;
        }
    }
}

#[test]
fn an_inserter_works_at_its_distance_and_its_arm_is_drawn_between_its_ends() {
    let (mut world, [_, belt, _]) = ramp();
    let chest = world.place([4.0, 2.0, 3.0], Station::new(Storage::new(3))).unwrap();
    let arm = world.place([4.0, 1.0, 3.0], Inserter::new(North).swing(1.0)).unwrap();
    world.apply(&[Command::aim(arm, belt.at(5.0), chest)]).unwrap();
    world.subscribe(Topics::INSERTERS);
    let (mut events, mut arms) = (Vec::new(), Vec::new());
    world.step_by(136 + 15);
    world.take_events(&mut events);
    assert!(
        matches!(events[..], [it] if it.tick == 136 && it.handle == arm && matches!(it.what, Happening::PickedUp { .. })),
        "{events:?}"
    );
    world.view_arms(Bounds::EVERYWHERE, 1.0, &mut arms);
    assert_eq!((arms[0].phase(), arms[0].count, arms[0].progress), (ArmPhase::SwingingOut, 1, 0.5));
    assert!(
        ((arms[0].position[0] - 4.0).abs() - 1.0).abs() < 1e-3 && arms[0].position[2] == 3.0,
        "{arms:?}"
    );
    world.step_by(600);
    assert_eq!(world.items_on(chest).len(), 3);
    assert_eq!(
        world.why_stuck(arm).map(|it| (it.handle, it.reason)),
        Some((chest, Reason::MachineFull))
    );
}

#[test]
fn a_ray_picks_the_upper_of_two_belts_and_its_item_can_be_taken() {
    let (mut world, [_, ramp, _]) = ramp();
    let under =
        world.lay(None, Belt::new(Curve::line([4.0, -3.0, 0.0], [4.0, 3.0, 0.0])), None).unwrap();
    world.step_by(400);
    let [sky, ground] = [50.0, -50.0].map(|z| [4.0, 0.0, z]);
    let (from_above, from_below) =
        (world.pick(sky, ground, 0.3, 1.0).unwrap(), world.pick(ground, sky, 0.3, 1.0).unwrap());
    assert_eq!((from_below.belt, from_below.distance, from_below.item), (under, 3.0, None));
    assert!(from_above.belt == ramp && (from_above.distance - 5.0).abs() < 1e-3, "{from_above:?}");
    assert_eq!(world.apply(&[from_above.take().unwrap()]).unwrap().displaced.len(), 1);
    assert!(seen(&world, 1.0).iter().all(|it| (it.position[0] - 4.0).abs() > 0.09));
    assert_eq!(world.pick([4.0, 5.0, 9.0], [4.0, 5.0, -9.0], 0.3, 1.0), None);
}

#[test]
fn what_is_refused_says_why_and_changes_nothing() {
    let (mut world, [source, belt, sink]) = ramp();
    world.step_by(100);
    let (hash, new) = (world.state_hash(), Handle(9));
    let lay =
        |points: &[[f64; 3]]| Command::Lay(new, Belt::new(Curve::polyline(points.iter().copied())));
    let good = || lay(&[[0.0; 3], [2.0; 3]]);
    let many = Vec::from_iter((0..=Curve::MAX_POINTS).map(|it| [it as f64 / 8.0, 0.0, 0.0]));
    let batches = [
        vec![lay(&[[0.0; 3], [f64::NAN, 0.0, 0.0]])],
        vec![lay(&[[0.0; 3], [0.0, 0.0, f64::INFINITY]])],
        vec![lay(&[[0.0; 3], [0.2, 0.0, 0.0]])],
        vec![lay(&[[0.0; 3]])],
        vec![lay(&many)],
        vec![lay(&[[0.0; 3], [2e5, 0.0, 0.0]])],
        vec![good(), Command::connect(source, new)],
        vec![good(), Command::connect(new, Handle(77))],
        vec![good(), Command::connect(sink.port(1), new)],
        vec![Command::Remove(sink), Command::connect(belt, sink)],
        vec![Command::Lay(belt, Belt::new(Curve::line([0.0; 3], [2.0; 3])))],
        vec![Command::place(new, [0.01; 3], Sink::new())],
        vec![Command::place(new, [1.0; 3], Connector::new().overflow(8))],
        vec![Command::Cut(belt, 9.9, new)],
    ];
    let messages = batches.map(|batch| world.apply(&batch).unwrap_err().to_string());
    assert_eq!(
        messages,
        [
            "command 0: `path` has a coordinate that is not finite",
            "command 0: `path` has a coordinate that is not finite",
            "command 0: `length` must be from 0.5 to 10000, but is 0.2",
            "command 0: `path` needs at least two points",
            "command 0: `path` may have at most 16384 entries",
            "command 0: `x` must be from -100000 to 100000, but is 200000",
            "command 1: `port` is already connected",
            "command 1: `port` is of a part or a belt that is not there",
            "command 1: `port` is of a sink, which gives nothing",
            "command 1: `port` is of a part or a belt that is not there",
            "command 0: `handle` is already in use",
            "command 0: `position` would overlap another part",
            "command 0: `overflow` must be from 0 to 7, but is 8",
            "command 0: `distance` leaves less of the belt than an item's length, or half a tile"
        ]
    );
    assert_eq!((world.state_hash(), world.handles().len()), (hash, 3));
}

#[test]
fn each_sort_of_world_refuses_the_others_save() {
    let (mut free, mut grid) = (Vec::new(), Vec::new());
    ramp().0.save(&mut free);
    beltwork::World::new(Config::default()).unwrap().save(&mut grid);
    assert_eq!(
        beltwork::World::load(&free, &Registry::default()).err(),
        Some(LoadError::WrongFormat)
    );
    assert_eq!(World::load(&grid, &Registry::default()).err(), Some(LoadError::WrongFormat));
}

#[test]
fn a_bridge_shows_each_item_once_and_a_jam_is_traced_over_it() {
    let mut world = beltwork::World::new(Config::default()).unwrap();
    let path = Curve::polyline([[0.0; 3], [0.0, 3.0, 4.0], [0.0, 6.0, 0.0]]);
    world.build((0, 0), Source::new(East, ORE)).unwrap();
    world.build((1, 0), Link::entrance(East, (0, 6)).length(11.0).path(path)).unwrap();
    world.build((1, 6), Link::exit(West, (0, -6))).unwrap();
    world.build((0, 6), beltwork::Belt::new(West)).unwrap();
    let (mut flat, mut raised) = (Vec::new(), Vec::new());
    for _ in 0..500 {
        world.step();
        world.view(beltwork::Rect::EVERYWHERE, 0.5, &mut flat);
        world.view_links(Bounds::EVERYWHERE, 0.5, &mut raised);
        assert_eq!((flat.len() + raised.len()) as u64, world.stats().live);
    }
    assert_eq!(raised.len(), 40);
    let height = |it: &VisibleItem3| 4.0 - (it.position[1] - 3.5).abs() * 4.0 / 3.0;
    assert!(
        raised.iter().all(|it| it.position[0] == 1.5 && (it.position[2] - height(it)).abs() < 1e-3)
    );
    assert_eq!(
        world.why_stuck((1, 0)).map(|it| (it.tile, it.reason)),
        Some((Tile::new(0, 6), Reason::DeadEnd))
    );
}

#[test]
fn the_handle_of_a_part_that_is_gone_is_not_suggested_again_even_after_a_load() {
    let (mut world, [_, belt, sink]) = ramp();
    let undo = world.apply(&[Command::Remove(belt), Command::Remove(sink)]).unwrap().inverse;
    let mut save = Vec::new();
    world.save(&mut save);
    let mut world = World::load(&save, &Registry::default()).unwrap();
    let error =
        world.lay(None, Belt::new(Curve::line([0.0; 3], [2.0; 3])), sink.port(0)).unwrap_err();
    assert_eq!(error.to_string(), "`port` is of a part or a belt that is not there");
    assert_eq!(world.place([5.0; 3], Sink::new()), Ok(Handle(3)));
    world.apply(&undo).unwrap();

    world.apply(&[Command::place(Handle(u32::MAX), [6.0; 3], Sink::new())]).unwrap();
    assert_eq!(world.unused_handle(), Handle(4));
}

#[test]
fn an_item_on_a_lane_never_jumps_in_a_lift_whichever_way_that_lets_it_out() {
    for top in [[0.0, 0.0, 3.0], [3.0, 3.0, 3.0], [6.0, 0.0, 3.0], [3.0, -3.0, 3.0]] {
        let mut config = Config::default();
        config.lanes = 2;
        let mut world = World::new(config).unwrap();
        let path =
            Curve::polyline([[0.0; 3], [3.0, 0.0, 0.0], [3.0, 0.0, 1.0], [3.0, 0.0, 3.0], top]);
        let lift = world.lay(None, Belt::new(path), None).unwrap();
        world.apply(&[Command::Put(lift.at(1.0), beltwork::Lane::Left, ORE.into())]).unwrap();
        for _ in 0..250 {
            let before = seen(&world, 1.0)[0].position;
            world.step();
            let after = seen(&world, 1.0)[0].position;
            assert!(
                (0..3).all(|it| (after[it] - before[it]).abs() < 0.07),
                "{before:?} to {after:?}"
            );
        }
    }
}

#[test]
fn an_item_at_the_entrance_of_a_short_link_is_picked_though_it_belongs_to_the_far_exit() {
    let mut world = beltwork::World::new(Config::default()).unwrap();
    world.build((0, 0), Source::new(East, ORE).count(1)).unwrap();
    world.build((1, 0), Link::entrance(East, (0, 50)).length(1.0)).unwrap();
    world.build((1, 50), Link::exit(East, (0, -50))).unwrap();
    let (mut items, mut tiles) = (Vec::new(), Vec::new());
    for _ in 0..60 {
        world.step();
        world.view(beltwork::Rect::EVERYWHERE, 1.0, &mut items);
        for item in items.iter().filter(|it| it.position()[1] < 1.0) {
            let picked = world.pick(item.position(), 0.1, 1.0).unwrap();
            assert_eq!(world.items_on(picked.tile).len(), 1);
            tiles.push(picked.tile);
        }
    }
    assert!(tiles.contains(&Tile::new(1, 50)), "{tiles:?}");
}
