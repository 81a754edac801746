//! The tick and memory at several sizes, on one thread and two.

use std::sync::{Mutex, MutexGuard};

use anyhow::{Result, ensure};
use beltwork::World;
use beltwork_bench::workload::world;
use beltwork_bench::{Contender, Profile, Timing, pool, race};
use beltwork_scenarios::Factory;
use rayon::ThreadPool;

use crate::plan::{BEAT, Plan};
use crate::report::{ONE_THREAD, Point, Report, TWO_THREADS};
use crate::table::{Table, count};
use crate::target::Bound::{AtLeast, AtMost};

/// If separate worlds gain less than this, the second core was busy with something else.
const SECOND_CORE: f64 = 1.25;

/// A factory at one size.
struct Size {
    items: u64,
    ticks: usize,
    /// Contenders share the worlds, and take turns, so no lock is ever waited for.
    world: Mutex<World>,
    /// Two threads tick this one. The largest size has none, to halve its memory.
    twin: Option<Mutex<World>>,
    has_pair: bool,
}

/// What came of one size.
struct Outcome {
    items: u64,
    one: Timing,
    two: Timing,
    /// How many times the work of one thread two do, when each has a world of its own.
    pair_speed_up: Option<f64>,
    serial_share: Option<f64>,
    bytes: f64,
    live: f64,
}

pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut sizes = Table::new(
        "Scaling",
        "Microseconds a tick: the mean, and in brackets the 99th percentile.",
        ["factory", "items", ONE_THREAD, TWO_THREADS, "speed-up", "megabytes", "bytes an item"],
    );
    let mut threads = Table::new(
        "Threads",
        "Speed-ups of `megabase` over one thread. The last two columns are predictions, and not \
         measurements.",
        ["items", TWO_THREADS, "two separate worlds", "serial share, %"]
            .into_iter()
            .chain(["8 cores, predicted", "16 cores, predicted"]),
    );
    for factory in plan.among(&[Factory::Lines, Factory::Megabase]) {
        let outcomes = measure(factory, plan)?;
        for it in &outcomes {
            sizes.rows.push(vec![
                factory.into(),
                it.items.into(),
                it.one.into(),
                it.two.into(),
                it.speed_up().into(),
                (it.bytes / 1e6).into(),
                (it.bytes / it.live).into(),
            ]);
            threads.rows.extend(it.pair_speed_up.map(|pair| {
                let share = it.serial_share;
                let predict = |cores| {
                    share
                        .filter(|_| pair >= SECOND_CORE)
                        .map(|share| predict(share, pair, cores))
                        .into()
                };
                let measured = [it.items.into(), it.speed_up().into(), pair.into()];
                let derived = [share.map(|it| 100.0 * it).into(), predict(8.0), predict(16.0)];
                measured.into_iter().chain(derived).collect()
            }));
            let points = [(ONE_THREAD, it.one), (TWO_THREADS, it.two)];
            report.scaling.extend(points.map(|(name, at)| Point::new(factory, it.items, name, at)));
        }
        targets(factory, &outcomes, plan, report);
    }
    report.table(sizes);
    report.table(threads);
    Ok(())
}

fn measure(factory: Factory, plan: &Plan) -> Result<Vec<Outcome>> {
    let size = |(items, divisor)| {
        let build = || world(factory, items).map(Mutex::new);
        let twin = (items <= 10 * plan.items).then(build).transpose()?;
        let has_pair = twin.is_some() && factory == Factory::Megabase;
        Ok(Size { items, ticks: plan.ticks_of(factory, divisor), world: build()?, twin, has_pair })
    };
    let sizes = [(plan.items / 10, 1), (plan.items, 4), (10 * plan.items, 16)];
    let sizes = sizes.into_iter().chain(plan.huge.then_some((100 * plan.items, 64)));
    let sizes = sizes.map(size).collect::<Result<Vec<_>>>()?;

    let beside = pool(1)?;
    let contenders = sizes.iter().flat_map(|size| size.contenders(plan, &beside));
    let mut timings = race(contenders, plan.blocks).into_iter();
    let mut next = || timings.next().expect("each contender has a timing");
    let outcome = |size: &Size| {
        let (mut world, items) = (lock(&size.world), size.items);
        let is_same = size.twin.iter().all(|twin| lock(twin).state_hash() == world.state_hash());
        ensure!(is_same, "{factory} of {items} items: threads changed the hash");
        let (one, two, pair) = (next(), next(), size.has_pair.then(&mut next));
        let pair_speed_up = pair.map(|pair| 2.0 * one.mean * size.stretch() as f64 / pair.mean);
        let (bytes, live) = (world.memory_bytes() as f64, world.stats().live as f64);
        // A smaller world has too few shards for many cores.
        let is_sampled = size.has_pair && items >= plan.items;
        let serial_share =
            is_sampled.then(|| serial_share(&mut world, 16 * size.ticks, plan)).flatten();
        Ok(Outcome { items, one, two, pair_speed_up, serial_share, bytes, live })
    };
    sizes.iter().map(outcome).collect()
}

fn lock(world: &Mutex<World>) -> MutexGuard<'_, World> {
    world.lock().expect("a panic ends the run")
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
        contenders.extend(self.has_pair.then(|| Contender::new(&plan.one, BEAT, side_by_side)));
        contenders
    }
}

impl Outcome {
    fn speed_up(&self) -> f64 {
        self.one.mean / self.two.mean
    }
}

/// The share of a tick on one thread that is spent outside the two passes which threads share out.
/// There is no answer without a profiler, or if the passes are not to be seen in the profile.
fn serial_share(world: &mut World, ticks: usize, plan: &Plan) -> Option<f64> {
    let profile = Profile::start().ok()?;
    plan.one.install(|| world.step_by(ticks as u64));
    let shared = profile.share_within(&["::step_leaves", "Nodes>::act"])?;
    (shared > 0.0).then_some(1.0 - shared)
}

/// Amdahl's speed-up, if every core does as much as each of the two did for separate worlds.
fn predict(serial_share: f64, pair: f64, cores: f64) -> f64 {
    1.0 / (serial_share + (1.0 - serial_share) / (cores * pair.min(2.0) / 2.0))
}

fn targets(factory: Factory, outcomes: &[Outcome], plan: &Plan, report: &mut Report) {
    for (small, large) in outcomes.iter().zip(&outcomes[1..]) {
        let sizes = format!("{} items ÷ {}", count(large.items), count(small.items));
        let (tick, memory) = (large.one.mean / small.one.mean, large.bytes / small.bytes);
        report.target(format!("`{factory}`: the tick of {sizes}"), tick, AtMost(15.0));
        report.target(format!("`{factory}`: the memory of {sizes}"), memory, AtMost(11.0));
    }
    let largest = outcomes.last().filter(|_| plan.huge).map(|it| it.items as f64 / 1e6);
    let what = format!("`{factory}`: millions of items that run, with `--huge`");
    report.target(what, largest, AtLeast(100.0));

    let worst = outcomes.iter().map(|it| 1.0 / it.speed_up()).reduce(f64::max);
    let what = format!("`{factory}`: two threads ÷ one, at the worst size");
    report.target(what, worst, AtMost(1.05));
    if let Some((it, pair)) = outcomes.iter().rev().find_map(|it| Some((it, it.pair_speed_up?))) {
        let size = format!("`{factory}` of {}", count(it.items));
        let what = format!("{size}: the speed-up of two threads ÷ that of separate worlds");
        report.target(what, (pair >= SECOND_CORE).then(|| it.speed_up() / pair), AtLeast(0.8));
    }
}

#[cfg(test)]
#[test]
fn a_prediction_counts_each_core_for_what_the_second_gave() {
    assert!((predict(0.25, 1.8, 2.0) - 1.5).abs() < 1e-9);
    assert!((predict(0.2, 2.0, 16.0) - 4.0).abs() < 1e-9);
}
