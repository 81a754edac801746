//! Which ends are open, and where their sources and sinks stand.

use beltwork::{Belt, Config, Direction, Part, Splitter, Tile, Tunnel, World};
use serde_json::{Value, json};

use crate::factorio::drawing::{entities, import, map_of, rates, with};

/// In the results, capitals from `A` are sources, and small letters from `a` are sinks.
fn assert_stands(cases: &[(&str, &str)]) {
    for (map, expected) in cases {
        assert_eq!(map_of(&import(entities(map))), *expected, "from {map}");
    }
}

#[test]
fn a_splitters_ports_count_only_when_both_are_open() {
    assert_stands(&[("S S", "ASa BSb"), (">S. .S>", "A>S.. ..S>a")]);
}

#[test]
fn belts_that_run_into_something_are_dead_ends() {
    assert_stands(&[("><", "A><B")]);
    assert_eq!(import(entities(">NN")).outputs, [Tile::new(1, 0), Tile::new(2, 0)]);
}

#[test]
fn a_stub_that_keeps_a_belt_straight_is_no_input() {
    let import = import(entities(">>>^ ...^"));
    assert_eq!(import.inputs, [Tile::new(0, 0)]);
    assert_eq!(import.omissions.stubs, [Tile::new(3, 1)]);
    assert!(import.text.contains("#   1 taken as a stub, with no source: [3, 1]"));
    assert_eq!(rates(import), [7.5]);
}

#[test]
fn two_short_runs_that_meet_are_both_inputs() {
    assert_eq!(import(entities(">^<")).inputs, [Tile::new(0, 0), Tile::new(2, 0)]);
}

#[test]
fn a_short_run_into_a_ring_is_an_input() {
    let import = import(entities(">>v .^<"));
    assert_eq!((import.inputs, import.omissions.stubs), (vec![Tile::new(0, 0)], vec![]));
}

#[test]
fn a_tunnel_that_leaves_the_blueprint_is_an_open_end() {
    assert_stands(&[("u>>U", "A>>>a")]);
    assert_eq!(rates(import(entities("u>>U"))), [15.0]);
}

#[test]
fn a_source_whose_tile_is_taken_stands_beside_its_belt_or_in_its_place() {
    assert_stands(&[("#>>", ".A.. #>>a"), (".#. #>> .#.", ".#.. #A>a .#.."), ("#U.u>", "#U.A>a")]);
    for map in ["#>>", ".#. #>> .#.", "#U.u>"] {
        assert_eq!(rates(import(entities(map))), [15.0], "{map}");
    }
}

#[test]
fn an_output_and_an_input_that_want_one_tile_are_both_served() {
    assert_eq!(rates(import(entities(">>.>>"))), [15.0, 15.0]);
    assert_eq!(rates(import(entities(">>.<<"))), [15.0, 15.0]);
}

#[test]
fn a_sink_does_not_drain_a_dead_end_beside_it() {
    // The splitter's upper port points at the tile ahead of the belt that comes down.
    assert_eq!(rates(import(entities("..v. ..v. >S.. .S>>"))), [15.0, 15.0]);
}

#[test]
fn a_sink_in_place_of_a_slow_belt_keeps_its_rate() {
    let fast = with(entities(">>"), "transport-belt", json!({ "name": "fast-transport-belt" }));
    assert_eq!(rates(import([fast, entities("..>.<<")].concat())), [15.0, 15.0]);
}

#[test]
fn an_inserter_that_served_a_machine_does_not_serve_a_sink_in_its_place() {
    let import = import(entities(">>>> ..i. >>?."));
    assert_eq!(json!(import.simulated), json!({ "transport-belt": 6 }));
    assert_eq!(import.omissions.left_out["fast-inserter"], 1);
    assert!(import.omissions.approximated.is_empty());
    assert_eq!(rates(import), [15.0, 15.0]);
}

#[test]
fn an_end_with_no_room_is_named_in_a_warning() {
    let import = import(entities("S.S S.S"));
    assert_eq!(import.omissions.warnings.len(), 1);
    assert!(import.omissions.warnings[0].ends_with("no room for a source or sink: [2, 0], [2, 1]"));
}

#[test]
fn an_unpaired_underground_is_named_unless_it_is_an_open_end_or_filters_a_lane() {
    for (map, tiles) in
        [(">>U.....u>>", "[2, 0], [8, 0]"), (">U.U.u>", "[1, 0]"), (">U.W<", "[1, 0], [3, 0]")]
    {
        let warnings = import(entities(map)).omissions.warnings;
        assert_eq!(warnings.len(), 1, "{map}: {warnings:?}");
        assert!(warnings[0].ends_with(&format!("no items pass them: {tiles}")), "{warnings:?}");
    }
    for map in [">U.u>", "u>>U", ">>>>>>v. ......u>", ">>#......>"] {
        assert_eq!(import(entities(map)).omissions.warnings, [""; 0], "{map}");
    }
}

#[test]
fn a_belt_that_ends_at_a_solid_entity_backs_up() {
    for (map, x, outputs) in
        [(">>.M", 1, 0), (">>. ...M", 1, 0), (">U.uP", 3, 0), (">SP .S.", 1, 1)]
    {
        let import = import(entities(map));
        assert_eq!(import.omissions.blocked_outputs, [Tile::new(x, 0)], "{map}");
        assert_eq!(import.outputs.len(), outputs, "{map}");
    }
    for map in [">>..M", ">>?", ">UP", ">UPu>"] {
        assert_eq!(rates(import(entities(map))), [15.0], "{map}");
    }
}

#[test]
fn a_footprint_turns_with_its_entity() {
    for (direction, x, y, outputs) in
        [(0, 3.5, 1.0, 0), (0, 4.5, 1.0, 1), (4, 3.0, 1.5, 0), (4, 3.0, -0.5, 0), (0, 3.5, 2.0, 1)]
    {
        let boiler =
            json!({ "direction": direction, "name": "boiler", "position": { "x": x, "y": y } });
        let import = import([entities(">>"), vec![boiler.clone()]].concat());
        assert_eq!(import.outputs.len(), outputs, "{boiler}");
    }
}

#[test]
fn a_belt_that_starts_at_a_solid_entity_is_fed_only_if_nothing_else_loads_it() {
    for (map, inputs, blocked) in [
        ("P>>>", &[(1, 0)][..], &[][..]),
        ("P>S> >>S>", &[(1, 0), (0, 1)], &[]),
        ("P>>>v >>>>>", &[(1, 0), (0, 1)], &[]),
        (">>>>v P>>>>", &[(0, 0)], &[(1, 1)]),
        ("P>>>> P>>>^", &[(1, 1)], &[(1, 0)]),
        (">>>> ..i. P>>>", &[(0, 0)], &[(1, 2)]),
        ("P>>> ..i. P>>>", &[(1, 0)], &[(1, 2)]),
        ("P>>v ..iv ..<<", &[(1, 0)], &[]),
    ] {
        let tiles = |all: &[(i32, i32)]| all.iter().map(|&it| it.into()).collect::<Vec<Tile>>();
        let import = import(entities(map));
        assert_eq!(import.inputs, tiles(inputs), "{map}");
        assert_eq!(import.omissions.blocked_inputs, tiles(blocked), "{map}");
    }
}

/// The belts, tunnels and splitters alone, built without the importer.
fn bare_world(entities: &[Value]) -> World {
    let mut config = Config::default();
    config.lanes = 2;
    let mut world = World::new(config).unwrap();
    for entity in entities {
        let facing = Direction::ALL[entity["direction"].as_u64().unwrap() as usize / 4];
        let part: Part = match (entity["name"].as_str().unwrap(), entity["type"].as_str()) {
            ("splitter", _) => Splitter::new(facing).into(),
            (_, Some("input")) => Tunnel::entrance(facing).into(),
            (_, Some(_)) => Tunnel::exit(facing).into(),
            _ => Belt::new(facing).into(),
        };
        let [x, y] = ["x", "y"].map(|it| (entity["position"][it].as_f64().unwrap() - 0.5) as i32);
        world.build((x, y), part).unwrap();
    }
    world
}

#[test]
fn sources_and_sinks_change_no_link_of_a_crowded_layout() {
    let mut dice = fastrand::Rng::with_seed(5);
    for _ in 0..500 {
        let mut rows = [['.'; 8]; 8];
        for (x, y) in (0..64).map(|n| (n % 8, n / 8)) {
            let symbol = dice.choice("....^>v<>UuWS".chars().collect::<Vec<_>>()).unwrap();
            if rows[y][x] == '.' && (symbol != 'S' || y < 7) {
                rows[y][x] = symbol;
                rows[y + usize::from(symbol == 'S')][x] = symbol;
            }
        }
        let map = rows.map(String::from_iter).join("\n");
        let (bare, import) = (bare_world(&entities(&map)), import(entities(&map)));
        let world = import.scenario.world();
        let is_sink = |&tile: &Tile| matches!(world.part(tile), Some((_, Part::Sink(_))));
        for tile in (0..64).map(|n| Tile::new(n % 8, n / 8)).filter(|&it| bare.part(it).is_some()) {
            let (before, after) = (bare.children(tile), world.children(tile));
            let is_drained = import.outputs.contains(&tile) && after.iter().all(is_sink);
            let has_gone = is_sink(&tile) || before.iter().any(|&it| is_source(world, it));
            assert!(
                before == after || is_drained || has_gone,
                "{tile:?} of\n{map}\n{}",
                import.text
            );
        }
    }
}

fn is_source(world: &World, tile: Tile) -> bool {
    matches!(world.part(tile), Some((_, Part::Source(_))))
}
