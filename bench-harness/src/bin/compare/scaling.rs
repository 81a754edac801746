//! The tick and memory at several sizes, on one thread and two.

use std::sync::Mutex;

use anyhow::{Result, ensure};
use beltwork::World;
use beltwork_bench::workload::world;
use beltwork_bench::{Contender, Timing, pool, race};
use beltwork_scenarios::Factory;
use rayon::ThreadPool;

use crate::plan::{BEAT, Plan, lock};
use crate::report::{ONE_THREAD, Point, Report, TWO_THREADS};
use crate::table::Table;

/// A factory at one size.
struct Size {
    items: u64,
    ticks: usize,
    world: Mutex<World>,
    /// Two threads tick this one. The largest size has none, to halve its memory.
    twin: Option<Mutex<World>>,
}

/// What came of one size.
struct Outcome {
    items: u64,
    one: Timing,
    two: Timing,
    /// How many times the work of one thread two do, when each has a world of its own.
    pair_speed_up: Option<f64>,
    bytes: f64,
    live: f64,
}

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut table = Table::new(
        "Scaling",
        "Microseconds a tick: the mean, and in brackets the 99th percentile. Two separate worlds, \
         with a thread each, show the most that the machine's second core can give.",
        ["factory", "items", ONE_THREAD, TWO_THREADS, "speed-up", "speed-up of separate worlds"]
            .into_iter()
            .chain(["megabytes", "bytes an item"]),
    );
    for factory in plan.factories_or(&[Factory::Rows, Factory::Mesh, Factory::Megabase]) {
        for it in measure(factory, plan)? {
            table.rows.push(vec![
                factory.into(),
                it.items.into(),
                it.one.into(),
                it.two.into(),
                (it.one.mean / it.two.mean).into(),
                it.pair_speed_up.into(),
                (it.bytes / 1e6).into(),
                (it.bytes / it.live).into(),
            ]);
            let points = [(ONE_THREAD, it.one), (TWO_THREADS, it.two)];
            report.scaling.extend(points.map(|(name, at)| Point::new(factory, it.items, name, at)));
        }
    }
    report.table(table);
    Ok(())
}

fn measure(factory: Factory, plan: &Plan) -> Result<Vec<Outcome>> {
    let size = |(items, divisor)| {
        let build = || world(factory, items).map(Mutex::new);
        let twin = (items <= 10 * plan.items).then(build).transpose()?;
        Ok(Size { items, ticks: plan.ticks_of(factory, divisor), world: build()?, twin })
    };
    let sizes = [(plan.items / 10, 1), (plan.items, 4), (10 * plan.items, 16)];
    let sizes = sizes.into_iter().chain(plan.huge.then_some((100 * plan.items, 64)));
    let sizes = sizes.map(size).collect::<Result<Vec<_>>>()?;

    let beside = pool(1)?;
    let contenders = sizes.iter().flat_map(|size| size.contenders(plan, &beside));
    let mut timings = race(contenders, plan.blocks).into_iter();
    let mut next = || timings.next().expect("each contender has a timing");
    let outcome = |size: &Size| {
        let (world, items) = (lock(&size.world), size.items);
        let is_same = size.twin.iter().all(|twin| lock(twin).state_hash() == world.state_hash());
        ensure!(is_same, "{factory} of {items} items: threads changed the hash");
        let (one, two, pair) = (next(), next(), size.twin.is_some().then(&mut next));
        let pair_speed_up = pair.map(|pair| 2.0 * one.mean * size.stretch() as f64 / pair.mean);
        let (bytes, live) = (world.memory_bytes() as f64, world.stats().live as f64);
        Ok(Outcome { items, one, two, pair_speed_up, bytes, live })
    };
    sizes.iter().map(outcome).collect()
}

impl Size {
    /// The ticks that separate worlds run at a time, since they need not meet after each.
    fn stretch(&self) -> usize {
        self.ticks / BEAT
    }

    /// One thread, two threads, and perhaps two worlds side by side with a thread each.
    fn contenders<'a>(&'a self, plan: &'a Plan, beside: &'a ThreadPool) -> Vec<Contender<'a>> {
        let (world, twin) = (&self.world, self.twin.as_ref().unwrap_or(&self.world));
        let mut contenders = vec![
            Contender::new(&plan.one, self.ticks, || lock(world).step()),
            Contender::new(&plan.two, self.ticks, || lock(twin).step()),
        ];
        let stretch = self.stretch() as u64;
        let side_by_side = move || {
            beside.in_place_scope(|scope| {
                scope.spawn(|_| lock(twin).step_by(stretch));
                lock(world).step_by(stretch);
            });
        };
        contenders
            .extend(self.twin.is_some().then(|| Contender::new(&plan.one, BEAT, side_by_side)));
        contenders
    }
}
