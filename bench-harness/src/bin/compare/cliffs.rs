//! The cases in which an engine may be far slower than usual, each against its ordinary twin.

use anyhow::{Result, ensure};
use beltwork_bench::cliffs::{Brownout, Supply, sites};
use beltwork_bench::workload::world;
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Comparison, Table, count};
use crate::{backend, long_chains};

/// The tiles from one site to the next, when they are packed and when they are far apart.
const SITE_PITCHES: [i32; 2] = [12, 1000];

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut rows = Vec::new();
    rows.extend(changing_power("machines and inserters", false, plan)?);
    rows.extend(changing_power("every part", true, plan)?);
    rows.push(far_sites("of one belt", false, plan)?);
    rows.push(far_sites("with a machine", true, plan)?);
    rows.push(jam(plan)?);
    for factory in plan.factories_or(&[Factory::Rows, Factory::Megabase]) {
        let world = world(factory, plan.items)?;
        let [save, load, snapshot, ..] = backend::copies(&world, plan)?;
        for mut row in [backend::view(&world, plan)?, save, load, snapshot] {
            row.what.0 = format!("`{factory}`: {}", row.what.0);
            rows.push(row);
        }
    }
    report.table(Table::of_comparisons("Cliffs", rows));
    report.table(long_chains::table(plan)?);
    Ok(())
}

fn changing_power(powered: &str, powers_belts: bool, plan: &Plan) -> Result<[Comparison; 2]> {
    let prepare = |supply| {
        let mut brownout = Brownout::new(plan.items, powers_belts, supply)?;
        plan.warm_up(|| brownout.step());
        anyhow::Ok(move || brownout.step())
    };
    let [changing, full, mean] = plan.time(
        [&mut prepare(Supply::Changing)?, &mut prepare(Supply::Full)?, &mut prepare(Supply::Mean)?],
        plan.share_of_ticks(4),
    );
    let what = format!("`rows`, with the power of {powered} changing every tick");
    let twins = [("full power", full), ("the mean level, held steady", mean)];
    Ok(twins.map(|(against, base)| Comparison::new(&what, changing, against, base)))
}

fn far_sites(sort: &str, has_machine: bool, plan: &Plan) -> Result<Comparison> {
    let number = plan.items / 100;
    let [packed, far] = SITE_PITCHES.map(|pitch| sites(number as i32, pitch, has_machine));
    let (mut packed, mut far) = (packed?, far?);
    plan.warm_up(|| [&mut packed, &mut far].into_iter().for_each(|world| world.step()));
    let [base, time] =
        plan.time([&mut || packed.step(), &mut || far.step()], plan.share_of_ticks(4));
    ensure!(packed.stats() == far.stats(), "the sites did other work when they were far apart");
    let what = format!("{} sites {sort}, far apart", count(number));
    Ok(Comparison::new(what, time, "the same, packed together", base))
}

fn jam(plan: &Plan) -> Result<Comparison> {
    let (mut jammed, mut lines) =
        (world(Factory::Jammed, plan.items)?, world(Factory::Lines, plan.items)?);
    let [time, base] = plan.time([&mut || jammed.step(), &mut || lines.step()], plan.ticks);
    Ok(Comparison::new("`jammed`", time, "`lines`", base))
}
