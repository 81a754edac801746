//! Saves from earlier releases, which every later one must open and continue alike.
//!
//! The files in `fixtures/` are never written by a test. `docs/contributing/checks.md` says how to
//! add some.

#[path = "../fixtures/make.rs"]
mod make;

use std::fs;
use std::path::Path;

use beltwork::{Bounds, Figure, Happening, Lane, Log, Model, Port, Production, Reason, Rect};
use beltwork::{Registry, Stats, Tag, Topics, World, free};
use beltwork_scenarios::{FreeScenario, Scenario};

use make::{BRIDGE, DIM, ENTRANCE, FREE_STAMPER, METERED_BELT, PORT, SPLITTER, STAMPER, Stamper};

const WORLDS: [&str; 3] = ["tiles-1.save", "edges-1.save", "lanes-1.save"];
/// The same in format 2, with swinging inserters, stacks and a furnace too.
const WORLDS_2: [&str; 3] = ["tiles-2.save", "edges-2.save", "lanes-2.save"];

fn read(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures").join(name)).unwrap()
}

fn registry() -> Registry {
    Registry::default().with::<Stamper>()
}

fn load(bytes: &[u8]) -> World {
    World::load(bytes, &registry()).unwrap()
}

/// The hash, and the totals that it does not cover.
fn pins(mut world: World) -> String {
    let Stats { created, consumed, removed, live, hand_overs, sold, .. } = world.stats();
    let (mut events, mut arrivals, mut meters) = (Vec::new(), Vec::new(), Vec::new());
    world.take_events(&mut events);
    world.take_arrivals(&mut arrivals);
    world.meters(&mut meters);
    format!(
        "tick {} hash {:016x} items {created}-{consumed}-{removed}={live} hand-overs {hand_overs} \
         sold {sold} events {} arrivals {} meters {:?} faults {}",
        world.tick(),
        world.state_hash(),
        events.len(),
        arrivals.len(),
        meters.iter().map(|meter| meter.items).collect::<Vec<_>>(),
        world.faults().iter().map(|fault| fault.count).sum::<u64>(),
    )
}

/// What each tag that the fixtures use has made and used in all.
fn production(count: impl Fn(Tag, &mut Vec<Production>)) -> String {
    let totals = [0, 1, 2, 700].map(|tag| {
        let mut kinds = Vec::new();
        count(Tag(tag), &mut kinds);
        let made: u64 = kinds.iter().map(|it| it.made).sum();
        format!("{made}/{}", kinds.iter().map(|it| it.used).sum::<u64>())
    });
    format!("production {}", totals.join(" "))
}

fn run_on(mut world: World, log: &Log) -> World {
    let until = world.tick() + 1000;
    assert_eq!(log.replay(&mut world, until), Ok(Vec::new()));
    world
}

fn continued(world: World, log: &Log) -> String {
    pins(run_on(world, log))
}

/// With what format 1 lacks.
fn pins_2(world: World) -> String {
    let production = production(|tag, out| world.production(tag, out));
    format!("{} {production}", pins(world))
}

fn continued_2(world: World, log: &Log) -> String {
    pins_2(run_on(world, log))
}

/// Runs a scenario to tick 1,300, and returns its warnings.
fn run_to_pins(scenario: &mut Scenario) -> Vec<String> {
    (scenario.world().tick()..1300).for_each(|_| scenario.step());
    scenario.take_warnings()
}

#[test]
fn the_worlds_continue_to_their_pinned_hashes_and_totals() {
    assert_eq!(
        WORLDS.map(|name| continued(load(&read(name)), &Log::default())),
        [
            "tick 1433 hash 09f50598d3aa29a3 items 818-642-1=175 hand-overs 1416 \
             sold 245 events 669 arrivals 80 meters [63, 159, 122] faults 4",
            "tick 1433 hash 88c06d07cb021905 items 992-818-1=173 hand-overs 1770 \
             sold 245 events 845 arrivals 80 meters [63, 159, 122] faults 4",
            "tick 1433 hash b50466de2466ed38 items 1225-918-1=306 hand-overs 1923 \
             sold 490 events 1009 arrivals 156 meters [101, 315, 122] faults 8"
        ]
    );
}

#[test]
fn the_worlds_and_the_log_of_format_2_continue_to_their_pins() {
    assert_eq!(
        WORLDS_2.map(|name| continued_2(load(&read(name)), &Log::default())),
        [
            "tick 1433 hash d508b35f6b75aa20 items 1741-1431-1=309 hand-overs 2931 sold 245 \
             events 3397 arrivals 80 meters [63, 159, 122] faults 4 production 1505/1327 0/0 \
             180/164 190/187",
            "tick 1433 hash 9a45bc506c0a18fe items 1915-1607-1=307 hand-overs 3285 sold 245 \
             events 3749 arrivals 80 meters [63, 159, 122] faults 4 production 1685/1503 0/0 \
             180/164 190/187",
            "tick 1433 hash 49ca5321dce784f9 items 2740-2219-1=520 hand-overs 4528 sold 490 \
             events 4966 arrivals 156 meters [101, 315, 122] faults 8 production 2242/1980 0/0 \
             360/332 326/312"
        ]
    );
    let log = Log::load(&read("edges-2.log"), &registry()).unwrap();
    let (edited, mut bridges) = (run_on(load(&read("edges-2.save")), &log), Vec::new());
    edited.links_near(Bounds::EVERYWHERE, &mut bridges);
    assert_eq!(bridges, [BRIDGE]);
    assert_eq!(
        pins_2(edited),
        "tick 1433 hash 18c45278f5fbc1b2 items 1990-1599-12=379 hand-overs 3338 sold 245 events \
         3819 arrivals 77 meters [159, 32] faults 5 production 1727/1495 0/0 180/165 190/187"
    );
}

#[test]
fn the_worlds_of_format_2_were_saved_with_full_hands_and_stacks() {
    for name in WORLDS_2 {
        let (world, mut arms, mut stacks) = (load(&read(name)), Vec::new(), Vec::new());
        world.view_arms(Rect::EVERYWHERE, 1.0, &mut arms);
        world.view_stacks(Rect::EVERYWHERE, 1.0, &mut stacks);
        assert!(arms.iter().any(|it| it.count > 0 && it.progress > 0.0), "{name}");
        assert!(stacks.iter().any(|it| it.count > 1), "{name}");
    }
}

#[test]
fn the_links_continue_to_their_pins() {
    assert_eq!(
        continued(load(&read("links-2.save")), &Log::default()),
        "tick 1433 hash 9fed42f49c06a28d items 240-164-0=76 hand-overs 164 \
         sold 0 events 0 arrivals 0 meters [] faults 0"
    );
}

/// The hash and the deliveries at tick 1,300.
fn free_pins(mut scenario: FreeScenario) -> String {
    (scenario.world().tick()..1300).for_each(|_| scenario.step());
    assert_eq!(scenario.take_warnings(), [""; 0]);
    format!("{:016x} {:?}", scenario.world().state_hash(), scenario.deliveries())
}

#[test]
fn the_free_form_scenario_its_save_and_its_log_continue_to_their_pins() {
    for name in ["free.toml", "free-2.save"] {
        assert_eq!(
            free_pins(make::free_scenario(name, &read(name))),
            r#"b5a15a837c036d81 {"end": {"dust": 11, "ore": 1}, "late": {"coal": 21}}"#
        );
    }
    let [saved, edited] = ["free-2.save", "free-edited-2.save"]
        .map(|name| free::World::load(&read(name), &registry()).unwrap());
    let log = free::Log::load(&read("free-2.log"), &registry()).unwrap();
    for world in [make::replayed(saved, &log), edited] {
        assert_eq!(
            free_continued(world),
            "hash c22ec437b71ed6f9 events 190 arrivals 3 meter Some(436) stamped Some(33) \
             production 541/89 0/0 1/1 0/0"
        );
    }
}

fn free_continued(mut world: free::World) -> String {
    world.step_by(1000);
    format!(
        "hash {:016x} events {} arrivals {} meter {:?} stamped {:?} {}",
        world.state_hash(),
        world.events().len(),
        world.arrivals().len(),
        world.meter(METERED_BELT),
        world.machine::<Stamper>(FREE_STAMPER).map(|it| it.0),
        production(|tag, out| world.production(tag, out)),
    )
}

/// The pins and the deliveries at tick 1,300, and the production from tick 300 on.
fn keys_pins(mut scenario: Scenario) -> String {
    scenario.world_mut().subscribe(Topics::PRODUCTION);
    assert_eq!(run_to_pins(&mut scenario), [""; 0]);
    let deliveries = format!("{:?}", scenario.deliveries()).replace('"', "");
    format!("{} {deliveries}", pins_2(scenario.world().clone()))
}

#[test]
fn the_scenario_with_the_second_releases_keys_runs_from_its_text_and_from_its_save() {
    let saved = Scenario::parse("keys-2.save", &read("keys-2.save")).unwrap();
    for scenario in [make::scenario("keys.toml", &read("keys.toml")), saved] {
        assert_eq!(
            keys_pins(scenario),
            "tick 1300 hash a0f8bc998081f238 items 592-453-0=139 hand-overs 799 sold 0 events 0 \
             arrivals 0 meters [] faults 0 production 144/322 268/17 41/62 0/0 {Y: {ingot: 13, \
             slag: 4}, Z: {chip: 25, coal: 87, ingot: 5, ore: 106, plate: 39, slag: 9, stone: \
             63, wire: 11}}"
        );
    }
}

#[test]
fn the_edge_map_runs_to_its_pins() {
    let mut scenario = make::scenario("edge-map.toml", &read("edge-map.toml"));
    assert_eq!(run_to_pins(&mut scenario), [""; 0]);
    assert_eq!(
        pins(scenario.world().clone()),
        "tick 1300 hash 93427e689ddb19e3 items 234-218-2=14 hand-overs 477 \
         sold 0 events 0 arrivals 0 meters [] faults 0"
    );
}

#[test]
fn the_log_replays_to_its_pinned_hash_and_totals() {
    let log = Log::load(&read("edges-1.log"), &registry()).unwrap();
    assert_eq!(
        continued(load(&read("edges-1.save")), &log),
        "tick 1433 hash 5e5a3a3583d03eb8 items 1040-840-12=188 hand-overs 1853 \
         sold 245 events 872 arrivals 77 meters [159, 32] faults 5"
    );
}

#[test]
fn the_scenario_runs_its_events_from_its_text_and_from_its_save() {
    ["scenario.toml", "scenario-1.save", "scenario-2.save"]
        .into_iter()
        .for_each(assert_runs_its_events);
}

fn assert_runs_its_events(name: &str) {
    let mut scenario = Scenario::parse(name, &read(name)).unwrap();
    let warnings = run_to_pins(&mut scenario);
    assert_eq!(
        pins(scenario.world().clone()),
        "tick 1300 hash fc79289f25c9d0f5 items 80-49-8=23 hand-overs 92 \
         sold 0 events 0 arrivals 0 meters [] faults 0"
    );
    assert_eq!(
        format!("{:?}", scenario.deliveries()),
        r#"{"X": {"Würfel": 1, "coal": 14}, "Y": {"chair": 4, "coal": 1}, "Z": {"chair": 7}}"#
    );
    assert_eq!(scenario.power_group("mill").map(|it| scenario.world().power(it)), Some(0.5));
    let warning = "scenario.toml:17:20: at tick 1000, nothing stands at [20, 20]";
    assert_eq!(warnings, [warning]);
}

#[test]
fn the_worlds_were_saved_with_everything_under_way() {
    for (name, model) in WORLDS.into_iter().zip([Model::Tiles, Model::Edges, Model::Tiles]) {
        let mut world = load(&read(name));
        assert_eq!((world.config().model, world.power(DIM)), (model, 0.75));
        assert!(world.chains().any(|chain| chain.is_ring()));
        assert!(world.machine::<Stamper>(STAMPER).is_some_and(|it| it.0 > 10));
        assert!(world.machine::<Port>(PORT).is_some_and(|it| it.credit(None) == 4));
        assert!(world.store(PORT).is_some_and(|it| it.outgoing() > 0));
        assert!(world.store((2, 7)).is_some_and(|it| it.stored() > 0 && it.alarm_is_set()));
        assert!(world.items_on((1, 1)).iter().any(|item| item.payload() == u64::MAX));
        let reasons = [(1, 4), (1, 11), (1, 13)].map(|at| world.why_stuck(at).map(|it| it.reason));
        assert_eq!(reasons, [Reason::Busy, Reason::NoPower, Reason::FullLoop].map(Some));

        let mut events = Vec::new();
        world.take_events(&mut events);
        let has = |test: fn(Happening) -> bool| events.iter().any(|event| test(event.what));
        assert!(has(|it| matches!(it, Happening::Arrived { .. })));
        assert!(has(|it| matches!(it, Happening::Crafted { .. })));
        assert!(has(|it| matches!(it, Happening::Sold { .. })));
        assert!(has(|it| matches!(it, Happening::Jammed { .. })));
    }
}

#[test]
fn the_worlds_were_saved_with_every_kind_of_part_and_items_on_their_way_through() {
    use Figure::*;
    for name in WORLDS {
        let (world, mut tiles) = (load(&read(name)), Vec::new());
        world.view_tiles(Rect::EVERYWHERE, &mut tiles);
        let ends = [Source, Sink, Processor, Station];
        let routes =
            [Junction, Connector, Splitter, TunnelEntrance, TunnelExit, Crossing, Inserter];
        for figure in ends.into_iter().chain(routes) {
            assert!(tiles.iter().any(|tile| tile.figure() == figure), "{name} has no {figure:?}");
        }
        assert!(world.meter(ENTRANCE) > Some(0) && world.items_on(ENTRANCE).len() > 4, "{name}");
        assert!(!world.items_on(SPLITTER).is_empty(), "{name}");
        assert!(!world.items_on((4, 25)).is_empty(), "{name}: the inserters have moved nothing");
    }
}

#[test]
fn the_world_with_two_lanes_was_saved_with_a_state_for_each() {
    let mut world = load(&read("lanes-1.save"));
    assert_eq!(world.config().lanes, 2);
    let lanes = [Lane::Left, Lane::Right];
    let [left, right] = lanes.map(|lane| world.meter_on(ENTRANCE, lane).unwrap());
    assert!(left > right && right > 0, "{left} and {right}");
    assert!(lanes.iter().all(|&it| world.machine_on::<Stamper>(STAMPER, it).unwrap().0 > 5));

    let mut events = Vec::new();
    world.take_events(&mut events);
    let is_jammed = |lane| {
        events.iter().any(|it| matches!(it.what, Happening::Jammed { lane: on, .. } if on == lane))
    };
    assert!(lanes.map(Some).into_iter().all(is_jammed));
}

/// Prints the pins of worlds that were never saved, so that no fault of loading is pinned.
#[test]
#[ignore = "makes new fixtures, in the target folder"]
fn make_fixtures() {
    let write = |name: &str, extension: &str, bytes: &[u8], pins: &str| {
        let version = u32::from_le_bytes(bytes[8..12].try_into().unwrap());
        let path = format!("{}/{name}-{version}.{extension}", env!("CARGO_TARGET_TMPDIR"));
        fs::write(&path, bytes).unwrap();
        println!("{path}\n    {pins}");
    };
    let mut bytes = Vec::new();
    for (name, world) in
        [("tiles", make::tiles()), ("edges", make::edges()), ("lanes", make::lanes())]
    {
        world.save_with(name.as_bytes(), &mut bytes);
        let pins = continued_2(world, &Log::default());
        assert_eq!(continued_2(load(&bytes), &Log::default()), pins);
        write(name, "save", &bytes, &pins);
    }
    make::log().save(&mut bytes);
    write("edges", "log", &bytes, &continued_2(make::edges(), &make::log()));

    make::links().save(&mut bytes);
    write("links", "save", &bytes, &continued(make::links(), &Log::default()));

    let mut free = make::free_scenario("free.toml", &read("free.toml"));
    (0..433).for_each(|_| free.step());
    free.save(&mut bytes);
    write("free", "save", &bytes, &free_pins(free.clone()));
    make::free_log().save(&mut bytes);
    let edited = make::replayed(free.world().clone(), &make::free_log());
    write("free", "log", &bytes, &free_continued(edited.clone()));
    edited.save(&mut bytes);
    write("free-edited", "save", &bytes, &free_continued(edited));

    let keys = make::scenario("keys.toml", &read("keys.toml"));
    keys.save(&mut bytes);
    write("keys", "save", &bytes, &keys_pins(keys));

    let mut scenario = make::scenario("scenario.toml", &read("scenario.toml"));
    scenario.save(&mut bytes);
    (0..1000).for_each(|_| scenario.step());
    let pins = format!("{}\n    {:?}", pins(scenario.world().clone()), scenario.deliveries());
    write("scenario", "save", &bytes, &pins);
}
