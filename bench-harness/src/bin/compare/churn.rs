//! The tick while a factory is edited all over, and afterwards.

use anyhow::{Result, ensure};
use beltwork::{Registry, World};
use beltwork_bench::workload::world;
use beltwork_bench::{Churn, Contender, race};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::Table;

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let under_edits = format!("with {} edits a tick", Churn::EDITS_PER_TICK);
    let mut table = Table::new(
        "Many edits",
        "Microseconds a tick on one thread, its edits included: the mean, and in brackets the 99th \
         percentile.",
        [
            "factory",
            "unedited",
            &under_edits,
            "edits in all",
            "after them",
            "built afresh",
            "after ÷ afresh",
        ],
    );
    for factory in
        plan.factories_or(&[Factory::Rows, Factory::Lines, Factory::Megabase, Factory::Lanes])
    {
        let mut unedited = world(factory, plan.items)?;
        let mut churn = Churn::new(world(factory, plan.items)?);
        let contenders = [
            Contender::new(&plan.one, plan.ticks_of(factory, 8), || unedited.step()),
            Contender::new(&plan.one, plan.share_of_ticks(8), || churn.step()),
        ];
        let during = race(contenders, plan.blocks);

        let (mut worn, edits) = plan.one.install(|| churn.finish(plan.items / 10));
        // A save has no trace of how a world was stored, and unlike a new factory it has the same
        // items in the same places, so both do the same work.
        let mut file = Vec::new();
        worn.save(&mut file);
        let mut fresh = World::load(&file, &Registry::default())?;
        let ticks = plan.ticks_of(factory, 4);
        let contenders =
            [&mut worn, &mut fresh].map(|it| Contender::new(&plan.one, ticks, || it.step()));
        let after = race(contenders, plan.blocks);
        ensure!(worn.state_hash() == fresh.state_hash(), "{factory}: the loaded world differs");

        table.rows.push(vec![
            factory.into(),
            during[0].into(),
            during[1].into(),
            edits.into(),
            after[0].into(),
            after[1].into(),
            (after[0].mean / after[1].mean).into(),
        ]);
    }
    report.table(table);
    Ok(())
}
