use beltwork::Direction::{East, South};
use beltwork::{Belt, Command, Inserter, Kind, Part, Sink, Source, World};
use beltwork_scenarios::{Factory, Scenario};

use super::build::chains_in_order;
use super::*;

/// Runs both, and asserts that they deliver the same in every tick, and often that every item is in
/// the same place. Returns the baseline.
fn run_beside(mut engine: Scenario, ticks: u64) -> ConnectedGapList {
    let mut baseline = ConnectedGapList::new(engine.world()).unwrap();
    for tick in 1..=ticks {
        engine.step();
        baseline.step();
        assert!(baseline.agrees_with(&engine), "deliveries differ at tick {tick}");
        if tick < 100 || tick % 37 == 0 {
            for (chain, line) in chains_in_order(engine.world()).iter().zip(0..) {
                let theirs = chain.items().into_iter().map(|(at, it)| (at, it.kind().0 as u8));
                let ours = baseline.lines.items(line);
                assert_eq!(ours, theirs.collect::<Vec<_>>(), "{chain:?} at tick {tick}");
            }
        }
    }
    baseline
}

fn total(baseline: &ConnectedGapList) -> u64 {
    baseline.delivered().iter().sum()
}

fn parse(text: &str) -> Scenario {
    Scenario::parse("test.toml", text.as_bytes()).unwrap()
}

#[test]
fn it_moves_every_item_of_rows_as_the_engine_does() {
    let baseline = run_beside(Factory::Rows.generate(60_000).unwrap(), 2000);
    assert!(total(&baseline) > 15_000);
    assert!(baseline.inserters.inserters.iter().any(|it| it.has_rival));
}

#[test]
fn it_moves_every_item_of_rows_with_swinging_inserters_as_the_engine_does() {
    assert!(total(&run_beside(Factory::Arms.generate(60_000).unwrap(), 2000)) > 15_000);
}

#[test]
fn it_moves_every_item_of_the_mesh_as_the_engine_does() {
    assert!(total(&run_beside(Factory::Mesh.generate(60_000).unwrap(), 2000)) > 8000);
}

#[test]
fn it_moves_separate_lines_as_the_engine_does() {
    for factory in [Factory::Mixed, Factory::Sparse, Factory::Short] {
        assert!(total(&run_beside(factory.generate(2000).unwrap(), 1000)) > 2000, "{factory}");
    }
}

#[test]
fn inserters_that_share_a_tile_or_a_machine_take_turns_as_in_the_engine() {
    let text = r#"
        lanes = 2
        map = '''
        ...>>>>Y
        ...n.n..
        ...MpM..
        ...n....
        A>S>>>>.
        B>S>>>>Z
        ...ss...
        ...NN...
        ...ss...
        ...>>>>Y
        '''
        [legend]
        A = { part = "source", facing = "east", item = ["ore", "coal", "ore"], rate = 3.1 }
        B = { part = "source", facing = "east", item = "ore", rate = 1.3, delay = 2 }
        S = { part = "splitter", facing = "east" }
        M = { part = "assembler", needs = { ore = 1 }, makes = { ore = 2 }, seconds = 0.31 }
        N = { part = "assembler", size = [2, 1], needs = { ore = 1, coal = 1 }, makes = { bar = 1 }, seconds = 0.7 }
        n = { part = "inserter", facing = "north", rate = 2 }
        p = { part = "inserter", facing = "east", rate = 3 }
        s = { part = "inserter", facing = "south", rate = 2 }
        Y = { part = "sink", rate = 0.9 }
        Z = { part = "sink", rate = 0.4 }
    "#;
    let baseline = run_beside(parse(&text.replace("        ", "")), 10_000);
    assert!(baseline.inserters.inserters.iter().filter(|it| it.has_rival).count() >= 6);
    let [ore, _, bars] = baseline.delivered()[..3] else { unreachable!() };
    assert!(ore > 100 && bars > 10, "{ore} ore and {bars} bars");

    let text = text
        .replace("rate = 2 }", "swing = 0.51, hand = 2 }")
        .replace("rate = 3 }", "swing = 0.3 }");
    assert!(total(&run_beside(parse(&text.replace("        ", "")), 10_000)) > 110);
}

#[test]
fn everything_sleeps_once_a_factory_has_backed_up() {
    let text = r#"
        map = '''
        A>S>>>
        A>S>>>
        ....s.
        ....M.
        ....s.
        ....>>
        '''
        [legend]
        A = { part = "source", facing = "east", item = "ore" }
        S = { part = "splitter", facing = "east" }
        M = { part = "assembler", needs = { ore = 1 }, makes = { bar = 1 }, seconds = 0.5 }
        s = { part = "inserter", facing = "south", rate = 2 }
    "#;
    let baseline = run_beside(parse(&text.replace("        ", "")), 1500);
    let awake = &baseline.lines.awake;
    for set in [&awake.lines, &awake.nodes, &awake.inserters] {
        assert_eq!(set.words().flat_map(|word| set.indices(word)).count(), 0);
    }
    assert!(baseline.machines.crafting.is_empty() && baseline.carried() > 40);
}

#[test]
fn it_refuses_what_it_would_move_wrongly() {
    let why = |world: &World| format!("{:#}", ConnectedGapList::new(world).err().unwrap());
    let line_with = |tile, part: Part| {
        let mut world = World::new(Factory::config()).unwrap();
        let belts = (1..4).map(|x| Command::build((x, 0), Belt::new(East)));
        let ends = [Command::build((0, 0), Source::new(East, Kind(0))), Command::build(tile, part)];
        world.apply(&belts.chain(ends).collect::<Vec<_>>()).unwrap();
        world
    };
    for (tile, part, reason) in [
        ((3, 0), Belt::new(South).into(), "a belt has a curve"),
        ((3, 0), Belt::new(East).speed(1.0).into(), "at [3, 0]: it lacks this part"),
        ((2, 1), Belt::new(South.opposite()).into(), "another belt's side"),
        ((2, 1), Inserter::new(South).into(), "serves no machine"),
        ((2, 1), Inserter::new(South).swing(1.0).full_hand(true).into(), "another setting"),
        ((1, 0), Sink::new().into(), "gives straight to"),
    ] {
        let why = why(&line_with(tile, part));
        assert!(why.contains(reason), "{why}");
    }
    let mut world = line_with((4, 0), Sink::new().into());
    assert!(ConnectedGapList::new(&world).is_ok());
    world.step();
    assert_eq!(why(&world), "the world has run already");
}
