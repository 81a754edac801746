//! The pinned list on the platform that runs the tests, and that the list is worth passing.

use std::collections::HashSet;
use std::mem::discriminant;

use beltwork::{Kernel, Model, Rect, World};
use beltwork_portability::{Case, Pin, Setup};
use beltwork_scenarios::Scenario;

fn cases() -> impl Iterator<Item = (Case, Pin)> {
    Pin::all().unwrap().into_iter().map(|pin| (Case::named(&pin.name).unwrap(), pin))
}

fn case(name: &str) -> (Case, Pin) {
    let pin = Pin::all().unwrap().into_iter().find(|pin| pin.name == name).unwrap();
    (Case::named(name).unwrap(), pin)
}

#[test]
fn every_kernel_and_thread_count_comes_to_the_pinned_hashes_and_so_do_the_saves() {
    for (case, pin) in cases() {
        let outcome = case.play(&pin).and_then(|save| case.resume(&pin, &save));
        assert_eq!(outcome.map_err(|error| format!("{error:#}")), Ok(()), "{}", pin.name);
    }
}

#[test]
fn the_free_form_world_comes_to_its_pinned_hash() {
    beltwork_portability::play_free_form().unwrap();
}

#[test]
fn a_wrong_hash_and_a_wrong_save_are_caught() {
    let (case, pin) = case("edges");
    let wrong = Pin { hash: pin.hash ^ 1, ..pin.clone() };
    let save = case.play(&pin).unwrap();
    let mut early = Vec::new();
    case.start.save(&mut early);

    let why = |error: anyhow::Error| error.root_cause().to_string();
    assert!(why(case.play(&wrong).unwrap_err()).contains("is pinned"));
    assert!(why(case.resume(&wrong, &save).unwrap_err()).contains("is pinned"));
    assert!(why(case.resume(&pin, &early).unwrap_err()).contains("saved at tick 0"));
    assert!(case.resume(&pin, &save[1..]).is_err());
}

#[test]
fn a_scenario_that_runs_its_own_events_comes_to_the_hash_of_its_log() {
    let (_, pin) = case("awkward-numbers");
    let mut scenario = Scenario::open("scenarios/awkward-numbers.toml").unwrap();
    (0..pin.last).for_each(|_| scenario.step());
    assert_eq!(scenario.world().state_hash(), pin.hash);
    assert_eq!(scenario.take_warnings(), [""; 0]);
}

#[test]
fn the_list_has_every_figure_and_command_both_models_and_two_lanes() {
    let (mut figures, mut commands, mut sorts) = (HashSet::new(), HashSet::new(), HashSet::new());
    let (mut tiles, mut items, mut has_payloads) = (Vec::new(), Vec::new(), false);
    for (case, pin) in cases() {
        let world = case.at(pin.middle, Setup::default()).unwrap();
        world.view_tiles(Rect::EVERYWHERE, &mut tiles);
        world.view(Rect::EVERYWHERE, 1.0, &mut items);
        assert!(!items.is_empty(), "{}", pin.name);
        has_payloads |= items.iter().any(|item| item.payload > u32::MAX.into());
        figures.extend(tiles.iter().map(|tile| tile.figure()));
        sorts.insert((world.config().model == Model::Edges, world.config().lanes));
        for (tick, _, batch) in case.log.batches() {
            assert!(tick < pin.last, "{}", pin.name);
            commands.extend(batch.iter().map(discriminant));
        }
    }
    assert_eq!((figures.len(), commands.len(), has_payloads), (16, 15, true));
    assert!(sorts.is_superset(&[(false, 1), (false, 2), (true, 1)].into()));
}

#[test]
fn a_setup_uses_its_kernel_and_its_threads() {
    for name in ["awkward-numbers", "depot", "megabase", "lanes"] {
        let (case, _) = case(name);
        let run = |threads| case.at(60, Setup { kernel: Kernel::Scalar, threads }).unwrap();
        let used = |world: World| (world.kernel(), world.parallel_ticks() > 0);
        assert_eq!(
            [1, 3].map(run).map(used),
            [false, true].map(|it| (Kernel::Scalar, it)),
            "{name}"
        );
    }
}
