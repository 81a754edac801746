//! The random scripts reach the states that the laws are most likely to fail in.
//!
//! A law proves little over dead belts, and a change to the generators could make them so unseen.
//! Run with `--nocapture` for the counts.

mod belts;
mod brownout;
mod contests;
mod edits;
mod inserters;
mod machines;
mod reports;
mod routing;
mod rows;
mod timers;

use std::collections::BTreeMap;

use beltwork::Topics;
use beltwork_tests::model::Rider;
use beltwork_tests::random::{Dice, Theme};
use beltwork_tests::{Model, Script};

const SCRIPTS: u64 = 1300;
/// Every state is to be seen in at least so many scripts.
const LEAST: usize = 5;

/// Whether each state has been seen in one script. It is filed under the address of its name, which
/// is much quicker to compare than the text.
#[derive(Default)]
struct Sightings(BTreeMap<*const u8, (&'static str, bool)>);

#[test]
#[ignore = "takes half a minute, so `.ci/long laws` runs it"]
fn the_scripts_reach_every_state_of_interest() {
    assert_none_is_rare(SCRIPTS, |mut dice| Sightings::of(dice.pick(Theme::MIX).script(dice)));
}

#[test]
fn the_rows_alone_reach_every_state_that_they_are_for() {
    assert_none_is_rare(200, |dice| Sightings::of_rows(Theme::Rows.script(dice)));
}

#[test]
fn the_brownouts_alone_reach_every_state_that_they_are_for() {
    assert_none_is_rare(400, |dice| Sightings::of_brownout(Theme::Brownout.script(dice)));
}

fn assert_none_is_rare(scripts: u64, watch: impl Fn(Dice) -> Sightings) {
    let mut counts = BTreeMap::<&str, usize>::new();
    for seed in 0..scripts {
        for (state, is_seen) in watch(Dice::new(seed)).0.into_values() {
            *counts.entry(state).or_default() += usize::from(is_seen);
        }
    }
    println!("of {scripts} scripts: {counts:#?}");
    counts.retain(|_, count| *count < LEAST);
    assert!(counts.is_empty(), "too rare: {counts:#?}");
}

impl Sightings {
    fn of(script: Script) -> Self {
        let mut seen = Self::default();
        let mut model = Model::new(script.config);
        model.subscribe(Topics::ALL);
        let mut idle = BTreeMap::new();
        for act in script.acts {
            let before = model.clone();
            let outcome = model.apply(&act.edits);
            seen.edit(&before, &model, &outcome.displaced.iter().map(|&(tile, _)| tile).collect());
            seen.commands(&before, &act.edits, &outcome);
            seen.machines_edited(&before, &model);
            seen.routing_edited(&before, &model, &outcome);

            let mut waits = vec![0; model.chains().len()];
            for _ in 0..act.ticks {
                seen.loops(&model);
                let before: Vec<_> = model.chains().iter().map(|it| it.items.clone()).collect();
                model.step();
                for ((chain, before), wait) in model.chains().iter().zip(before).zip(&mut waits) {
                    let seat = |it: &Rider| (it.at, it.item, it.stage);
                    if !chain.items.iter().map(seat).eq(before.iter().map(seat)) {
                        seen.moving(&model, chain, *wait, before.is_empty());
                        seen.processors(&model, chain, &before);
                        seen.terminals(&model, chain);
                        seen.routing(&model, chain);
                        *wait = 0;
                    } else {
                        *wait += 1;
                    }
                }
                seen.contacts(&model);
                seen.inserters(&model, &mut idle);
            }
            seen.machines(&model);
            seen.reports(&model.take_reports(), &model);
        }
        seen
    }

    fn note(&mut self, state: &'static str, is_seen: bool) {
        self.0.entry(state.as_ptr()).or_insert((state, false)).1 |= is_seen;
    }
}
