//! Single edits of running worlds, and pastes.

use anyhow::Result;
use beltwork_bench::workload::{Step, cuts, cuts_after_splits, cuts_in_a_belt, pastes, world};
use beltwork_bench::{Contender, race};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Comparison, Table, count};

const STEPS_PER_BLOCK: usize = 16;

/// Each has a name, and the edits or ticks in its step.
#[derive(Default)]
struct Rows(Vec<(String, f64, Step)>);

impl Rows {
    /// Returns the row's index.
    fn add(&mut self, name: String, count: f64, step: Step) -> usize {
        self.0.push((name, count, step));
        self.0.len() - 1
    }
}

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let factories =
        plan.factories_or(&[Factory::Rows, Factory::Lines, Factory::Megabase, Factory::Lanes]);
    let (small, large, parts) = (plan.items / 10, 10 * plan.items, plan.items / 100);
    // Each pair is a row, and the row that it is held against.
    let (mut rows, mut pairs) = (Rows::default(), Vec::new());

    let mut lines = world(Factory::Lines, plan.items)?;
    let tick = rows.add("a tick of `lines`".into(), 1.0, Box::new(move || lines.step()));
    for &factory in &factories {
        let mut add = |items| {
            let name = format!("one edit, `{factory}` of {} items", count(items));
            anyhow::Ok(rows.add(name, 2.0, cuts(world(factory, items)?)))
        };
        pairs.push((add(large)?, add(small)?));
    }
    let name = format!("one edit in the middle of a loaded {}-tile belt", count(small));
    pairs.push((rows.add(name, 2.0, cuts_in_a_belt(small as i32)?), tick));
    let name = format!("one edit at the end of a row of {} splits", count(parts));
    pairs.push((rows.add(name, 2.0, cuts_after_splits(parts as i32)?), tick));
    for &factory in &factories {
        let name = format!("pasting {} tiles of `{factory}`", count(parts));
        pairs.push((
            rows.add(name, 1.0, pastes(world(factory, plan.items)?, parts as usize)?),
            tick,
        ));
    }

    let contenders = rows.0.iter_mut().enumerate().map(|(index, (.., step))| {
        // So short a block of ticks would be timed before the caches were warm.
        Contender::new(&plan.one, if index == tick { plan.ticks } else { STEPS_PER_BLOCK }, step)
    });
    let timings = race(contenders, plan.blocks);
    let timed = |index: usize| (rows.0[index].0.clone(), timings[index].mean / rows.0[index].1);
    let compare = |(what, against)| Comparison { what: timed(what), against: timed(against) };
    report.table(Table::of_comparisons("Edits", pairs.into_iter().map(compare)));
    Ok(())
}
