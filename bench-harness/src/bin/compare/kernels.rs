//! The clamp, and whole calls, with each kernel that the processor has.

use std::hint::black_box;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use beltwork::{Kernel, World};
use beltwork_bench::workload::{IN_VIEW, camera, world};
use beltwork_bench::{Contender, race};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Cell, Comparison, Table};

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let kernels: Vec<_> = Kernel::ALL.iter().copied().filter(|it| it.is_available()).collect();
    let mut table = Table::new(
        "Kernels",
        "Microseconds for a whole call, of which the kernel is only a part.",
        ["factory", "what"],
    );
    table.columns.extend(kernels.iter().map(Kernel::to_string));
    for factory in plan.factories_or(&[Factory::Rows, Factory::Lines, Factory::Megabase]) {
        let world = world(factory, plan.items)?;
        let (square, seen) = camera(&world, (plan.items / IN_VIEW) as usize)?;
        let mut worlds = vec![world.clone(); kernels.len()];
        worlds.iter_mut().zip(&kernels).try_for_each(|(world, &it)| world.set_kernel(it))?;

        let seen = Mutex::new(seen);
        let view = |world: &mut World| {
            world.view(square, 0.5, &mut seen.lock().expect("a panic ends the run"));
        };
        let mut row = |what: &str, calls, call: &(dyn Fn(&mut World) + Sync)| {
            let contenders =
                worlds.iter_mut().map(|it| Contender::new(&plan.one, calls, || call(it)));
            let times = race(contenders, plan.blocks).into_iter().map(|it| Cell::from(it.mean));
            table.rows.push([factory.into(), what.into()].into_iter().chain(times).collect());
        };
        row("a tick", plan.ticks_of(factory, 8), &World::step);
        row("a view", 16, &view);
        row("state hash", 2, &|world| _ = black_box(world.state_hash()));

        let hash = worlds[0].state_hash();
        ensure!(worlds.iter().all(|it| it.state_hash() == hash), "{factory}: the kernels differ");
    }
    report.table(table);
    report.table(Table::of_comparisons("The clamp", [clamp(plan)?]));
    Ok(())
}

/// Sixteen clamps of 4,096 items, whose first half is a queue.
fn clamp(plan: &Plan) -> Result<Comparison> {
    let stored: Vec<i32> = (0..4096).map(|index| 20_480 - 110 * index).collect();
    let mut outs = [Kernel::Scalar, Kernel::fastest()].map(|it| (it, vec![0; stored.len()]));
    let contenders = outs.iter_mut().map(|(kernel, out)| {
        Contender::new(&plan.one, 64, || {
            (0..16).for_each(|_| kernel.clamp(black_box(&stored), black_box([0, 0, 100]), out));
        })
    });
    let times = race(contenders, plan.blocks);
    ensure!(outs[0].1 == outs[1].1, "the kernels' distances differ");
    let fastest = format!("the `{}` kernel", Kernel::fastest());
    Ok(Comparison::new("the serial loop", times[0].mean, fastest, times[1].mean))
}
