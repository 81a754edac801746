//! How the cost of lopsided layouts grows with their size.

use anyhow::{Result, ensure};
use beltwork::{Command, Rect, Registry, World};
use beltwork_bench::{Contender, Extreme, race};
use beltwork_scenarios::Factory;

use crate::plan::Plan;
use crate::report::Report;
use crate::table::{Cell, Table};

const CALLS: [&str; 6] =
    ["building", "a tick", "an edit", "a view", "a save and a load", "every queue's cause"];

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut table = Table::new(
        "Extremes",
        "Microseconds on one thread, and in brackets that ÷ the same at a tenth of the size.",
        ["layout", "size"].into_iter().chain(CALLS).chain(["kilobytes"]),
    );
    for (extreme, name, size) in Extreme::ALL {
        let size = (i64::from(size) * plan.items as i64 / Factory::DEFAULT_ITEMS as i64)
            .min(2_000_000_000);
        let [small, large] = measure(extreme, [size as i32 / 10, size as i32], plan)?;
        let cells = large.into_iter().zip(small).map(|(it, small)| Cell::Growth(it, it / small));
        table.rows.push([name.into(), (size as u64).into()].into_iter().chain(cells).collect());
    }
    report.table(table);
    Ok(())
}

/// At each size, the microseconds of each of the [`CALLS`], and the kilobytes.
fn measure(extreme: Extreme, sizes: [i32; 2], plan: &Plan) -> Result<[Vec<f64>; 2]> {
    let build = |batch: &[Command]| {
        let mut world = World::new(Factory::config())?;
        world.apply(batch).map(|_| world)
    };
    let (layouts, one) = (sizes.map(|size| extreme.lay(size)), &plan.one);
    let (mut contenders, mut kilobytes) = (Vec::new(), Vec::new());
    for (batch, middle) in &layouts {
        let mut world = build(batch)?;
        world.step_by(60);
        ensure!(world.validate().is_ok(), "{extreme:?} is not sound");
        kilobytes.push(world.memory_bytes() as f64 / 1e3);

        let [x, y] = [middle.x, middle.y].map(f64::from);
        let (screen, mut seen) = (Rect::new(x - 40.0, y - 20.0, x + 40.0, y + 20.0)?, Vec::new());
        let [mut edited, viewed, saved, asked] = [(); 4].map(|()| world.clone());
        let tiles = Vec::from_iter(world.parts().into_iter().map(|(tile, _)| tile));
        let (mut bytes, mut causes) = (Vec::new(), Vec::new());
        contenders.extend([
            Contender::new(one, 1, move || drop(build(batch))),
            Contender::new(one, plan.share_of_ticks(16), move || world.step()),
            Contender::new(one, 4, move || {
                let cut = edited.remove(*middle).expect("the tile is in range");
                edited.apply(&cut.inverse).expect("an inverse is a good batch");
            }),
            Contender::new(one, 16, move || viewed.view(screen, 0.5, &mut seen)),
            Contender::new(one, 1, move || {
                saved.save(&mut bytes);
                World::load(&bytes, &Registry::default()).expect("it has just been saved");
            }),
            Contender::new(one, 1, move || asked.why_each_stuck(&tiles, &mut causes)),
        ]);
    }
    let timings = race(contenders, plan.blocks.min(3));
    Ok([0, 1].map(|size| {
        let timings = &timings[size * CALLS.len()..][..CALLS.len()];
        // The call for an edit makes two.
        let times = timings.iter().zip([1.0, 1.0, 2.0, 1.0, 1.0, 1.0]).map(|(it, n)| it.mean / n);
        times.chain([kilobytes[size]]).collect()
    }))
}
