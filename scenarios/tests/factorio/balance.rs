//! The four verdicts.

use beltwork::Tile;
use beltwork_scenarios::{Balance, Feed};
use serde_json::{Value, json};

use crate::factorio::drawing::{blueprint, eight_by_eight, entities, network, sheet, with};

/// More rows for a map, with an inserter between two chests. With them, no belt is shortened.
const AS_DRAWN: &str = ". . # i #";

fn judge(entities: Vec<Value>, feed: Feed) -> Balance {
    Balance::judge(&blueprint(&sheet(entities)), feed, |_, _| {}).unwrap()
}

/// Output balanced, input balanced, full throughput and throughput unlimited.
fn verdicts(balance: &Balance) -> [bool; 4] {
    assert_eq!(balance.unsteady, 0);
    [
        balance.against_output_balance(),
        balance.against_input_balance(),
        balance.against_full_throughput(),
        balance.against_unlimited_throughput(),
    ]
    .map(|trial| trial.is_none())
}

fn verdicts_of(map: &str) -> [bool; 4] {
    verdicts(&judge(entities(map), Feed::Belts))
}

#[test]
fn a_priority_unbalances_its_side_of_a_splitter() {
    for (settings, expected) in [
        (json!({}), [true; 4]),
        (json!({ "output_priority": "left" }), [false, true, true, true]),
        (json!({ "input_priority": "right" }), [true, false, true, true]),
    ] {
        let balance = judge(with(entities("S S"), "splitter", settings), Feed::Belts);
        assert_eq!(verdicts(&balance), expected);
    }
}

#[test]
fn belts_side_by_side_have_only_full_throughput() {
    assert_eq!(verdicts_of(">> >>"), [false, false, true, false]);
}

#[test]
fn a_waist_of_one_belt_balances_but_is_not_full() {
    let balance = judge(entities("S>S S.S"), Feed::Belts);
    assert_eq!(verdicts(&balance), [true, true, false, false]);
    assert_eq!((balance.all.flow(), balance.all.capacity), (15.0, 30.0));
}

#[test]
fn a_four_by_four_is_unlimited_only_with_its_last_splitters() {
    let pairs = [(0, 1), (2, 3), (0, 2), (1, 3), (0, 1), (2, 3)];
    let whole = judge(entities(&network(4, &pairs)), Feed::Belts);
    assert_eq!(verdicts(&whole), [true; 4]);
    assert_eq!((whole.choices_run, whole.choices, whole.is_sampled()), (69, 69.0, false));

    let short = judge(entities(&network(4, &pairs[..4])), Feed::Belts);
    assert_eq!(verdicts(&short), [true, true, true, false]);
    let trial = short.shortfall.unwrap();
    let fed: Vec<_> = trial.fed.iter().map(|&it| short.inputs[it].tile).collect();
    assert_eq!(fed, [Tile::new(0, 0), Tile::new(0, 1)]);
    assert_eq!((&trial.drained[..], trial.flow()), (&[0, 2][..], 15.0));
}

#[test]
fn a_loop_deals_one_belt_to_three() {
    let map = "
        v<<<<<
        v...S^
        >S>>S>
        >S>>S>
        ....S>";
    let balance = judge(entities(map), Feed::Belts);
    assert_eq!(balance.all.carried, [5.0; 3]);
    // The output that shares a splitter with the loop gets half a belt at most.
    assert_eq!(verdicts(&balance), [true, true, true, false]);
    assert_eq!(balance.shortfall.unwrap().carried, [7.5, 0.0, 0.0]);
}

#[test]
fn an_eight_by_eight_is_judged_on_a_sample() {
    let balance = judge(entities(&eight_by_eight(&[1, 2, 4, 2, 1])), Feed::Belts);
    assert_eq!(verdicts(&balance), [true; 4]);
    assert_eq!((balance.choices, balance.is_sampled()), (12_869.0, true));
}

#[test]
fn an_eight_by_eight_with_a_layer_missing_is_limited() {
    assert_eq!(verdicts_of(&eight_by_eight(&[1, 2, 4, 2])), [true, true, true, false]);
}

#[test]
fn long_belts_are_waited_for() {
    let long = ">".repeat(600);
    // One output is far away, and then one splitter port is a dead end that takes long to fill.
    for rest in ["", AS_DRAWN] {
        assert_eq!(verdicts_of(&format!("S{long} S> {rest}")), [true; 4]);
        let balance = judge(entities(&format!("S{long}# S> {rest}")), Feed::Belts);
        assert_eq!(verdicts(&balance), [true; 4]);
        assert_eq!(balance.each_input[0].carried, [15.0]);
    }
}

#[test]
fn longer_belts_make_no_trial_longer() {
    let ticks = |tiles: usize, rest: &str| {
        let belt = ">U..u".repeat(tiles / 5);
        let balance = judge(entities(&format!("S{belt}S S{belt}S {rest}")), Feed::Belts);
        balance.each_output[0].ticks
    };
    assert_eq!(ticks(20, ""), ticks(200, ""));
    assert!(ticks(200, AS_DRAWN) > 3 * ticks(200, ""));
}

#[test]
fn shortened_belts_carry_what_the_drawn_ones_do() {
    let butterfly = network(4, &[(0, 1), (2, 3), (0, 2), (1, 3)]);
    let with_a_loop = "v<<<<<<<<<< v........S^ >S>>>>>>>S> >S>>>>>>>S> .........S>";
    // The outer ends would pair if the tunnel between them were simply taken away.
    let among_loose_ends = ">>>>>>v....... >>>>>U>Uuvu>>> .........>>>>>";
    for map in [&butterfly, with_a_loop, among_loose_ends] {
        for feed in [Feed::Belts, Feed::Lanes] {
            let [short, drawn] = ["", AS_DRAWN].map(|rest| {
                let balance = judge(entities(&format!("{map} {rest}")), feed);
                let trials = balance.each_input.iter().chain(&balance.each_output);
                let flows = trials.chain([&balance.all]).flat_map(|it| [&it.drawn, &it.carried]);
                (verdicts(&balance), Vec::from_iter(flows.flatten().copied()))
            });
            assert_eq!((short.0, short.1.len()), (drawn.0, drawn.1.len()), "{map}");
            // A trial may end before long belts have quite filled, so flows agree as verdicts do.
            let agree = short.1.iter().zip(&drawn.1).all(|(a, b)| (a - b).abs() <= 0.03 * b);
            assert!(agree, "{map}: {short:?} against {drawn:?}");
        }
    }
}

#[test]
fn a_layout_whose_flows_can_depend_on_timing_is_run_as_drawn() {
    let long = ">".repeat(40);
    let plain = format!("S{long}S S{long}S");
    let preferring =
        |map: &str| with(entities(map), "splitter", json!({ "input_priority": "left" }));
    let side_loaded = |rest| entities(&format!("{long}v.. {long}>>> {rest}"));
    for [layout, drawn] in [
        [preferring(&plain), preferring(&format!("{plain} {AS_DRAWN}"))],
        ["", AS_DRAWN].map(side_loaded),
    ] {
        assert_eq!(judge(layout, Feed::Belts).each_input, judge(drawn, Feed::Belts).each_input);
    }
}

#[test]
fn a_slow_stretch_of_a_long_belt_still_limits_it() {
    let mut all = entities(&">".repeat(30));
    for index in (0..12).chain(19..30) {
        all[index]["name"] = json!("express-transport-belt");
    }
    assert_eq!(judge(all, Feed::Belts).all.carried, [15.0]);
}

#[test]
fn a_faulty_tunnel_that_leaves_an_end_no_room_is_named() {
    for (line, fault, advice) in [
        (">U.u.W>>", "the underground exit at [5, 1] is reversed", "turn it round"),
        (">>u.W>>>", "the underground exit at [4, 1] is reversed", "turn it round"),
        (">>>U.W>>", "the underground exit at [5, 1] is reversed", "turn it round"),
        (">>W.w>>>", "the underground entrance at [4, 1] is reversed", "turn it round"),
        (">>u.W<<<", "the underground exit at [2, 1] has no entrance", "or remove it"),
        (">>>>>>U>", "the underground entrance at [6, 1] has no exit", "or remove it"),
        ("<<<>.>>>", "the end at [3, 1] has no room", "lead it further out"),
    ] {
        let layout = blueprint(&sheet(entities(&format!(">>>>>>>> {line} >>>>>>>>"))));
        let refusal = Balance::judge(&layout, Feed::Belts, |_, _| {}).unwrap_err().to_string();
        let is_right = refusal.starts_with(&format!("test: {fault}")) && refusal.ends_with(advice);
        assert!(is_right, "{line}: {refusal}");
    }
}

#[test]
fn flows_that_never_steady_are_owned_up_to() {
    // The chest goes on filling for longer than a trial may last.
    let all = with(entities(">>> .i. .#."), "wooden-chest", json!({ "name": "steel-chest" }));
    let all = with(all, "fast-inserter", json!({ "name": "inserter", "override_stack_size": 1 }));
    let balance = judge(all, Feed::Belts);
    assert!(balance.unsteady > 0 && !balance.all.is_steady);
}

#[test]
fn lanes_are_compared_only_when_asked() {
    assert_eq!(verdicts_of(">>>"), [true; 4]);
    let lanes = judge(entities(">>>"), Feed::Lanes);
    assert_eq!(verdicts(&lanes), [false, false, true, false]);
    assert_eq!(lanes.each_input[0].carried, [7.5, 0.0]);
}

#[test]
fn side_loading_from_both_sides_balances_the_output_lanes_only() {
    let balance = judge(entities("..>v. >S^>> .S>^."), Feed::Lanes);
    assert_eq!(verdicts(&balance)[..3], [true, false, true]);
}

#[test]
fn ends_that_share_a_tile_are_measured_apart() {
    let balance = judge(entities(">>>.<<< ....... #>>>..."), Feed::Belts);
    assert_eq!(balance.each_input[1].carried, [0.0, 15.0, 0.0]);
    assert_eq!(balance.each_output[2].drawn, [0.0, 0.0, 15.0]);
}

#[test]
fn the_number_of_threads_does_not_change_the_result() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| judge(entities(&network(3, &[(0, 1), (1, 2), (0, 1)])), Feed::Belts))
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_layout_without_ends_is_no_balancer() {
    let ring = blueprint(&sheet(entities(">v ^<")));
    let refusal = Balance::judge(&ring, Feed::Belts, |_, _| {}).unwrap_err();
    assert_eq!(refusal.to_string(), "test: this is no balancer: it has no open input");
}

#[test]
fn a_layout_whose_belts_all_end_at_machines_is_told_so() {
    let line = blueprint(&sheet(entities(">>.M")));
    let refusal = Balance::judge(&line, Feed::Belts, |_, _| {}).unwrap_err().to_string();
    assert!(refusal.ends_with("belts end at entities that are not simulated: [1, 0]"), "{refusal}");
}
