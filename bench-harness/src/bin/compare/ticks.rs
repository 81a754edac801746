//! Each factory's tick beside the baselines', and its memory.

use std::fmt;
use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Result, ensure};
use beltwork_bench::{Baseline, ConnectedGapList, Contender, Method, Timing, gap_list, race};
use beltwork_scenarios::Factory::{
    self, Arms, Jammed, Lanes, Lines, Megabase, Mesh, Mixed, Payloads, Rows, Short, Sparse,
};
use beltwork_scenarios::Scenario;

use crate::plan::{Plan, lock};
use crate::report::{ONE_THREAD, Point, Report, TWO_THREADS};
use crate::table::{Cell, Table};

/// A world to time.
enum Subject {
    Factory(Factory),
    File(PathBuf),
}

/// A baseline, and how many ticks it has run.
struct Rival {
    method: Method,
    baseline: Box<dyn Baseline>,
    tick: u64,
}

/// The main table: the engine on one thread and two, against the gap list.
pub fn run(plan: &Plan, report: &mut Report) -> Result<()> {
    let gap_list_name = Method::GapList.name();
    let mut table = Table::new(
        "Ticks",
        "Microseconds a tick: the mean, and in brackets the 99th percentile. Ratios are of means.",
        ["factory", "items", ONE_THREAD, TWO_THREADS, gap_list_name, "gap-list ÷ one thread"]
            .into_iter()
            .chain(["one thread ÷ two", "bytes an item"]),
    );
    let factories = plan
        .factories_or(&[Rows, Arms, Payloads, Mesh, Mixed, Lines, Sparse, Short, Megabase, Lanes]);
    let files = plan.files.iter().cloned().map(Subject::File);
    for subject in factories.into_iter().map(Subject::Factory).chain(files) {
        let serial = subject.build(plan)?;
        let mut rival = if plan.is_engine_only { None } else { subject.gap_list(&serial, plan) };
        let parallel = (!plan.is_engine_only).then(|| subject.build(plan)).transpose()?;
        let (serial, parallel) = (Mutex::new(serial), parallel.map(Mutex::new));
        for engine in [&serial].into_iter().chain(&parallel) {
            plan.warm_up(|| lock(engine).step());
        }
        let engines = [(&plan.one, &serial), (&plan.two, parallel.as_ref().unwrap_or(&serial))];
        let engines =
            engines.map(|(pool, it)| Contender::new(pool, plan.ticks, || lock(it).step()));
        let timings =
            race(engines.into_iter().chain(rival.as_mut().map(|it| it.enter(plan))), plan.blocks);

        let mut engine = lock(&serial);
        let is_same =
            |it: &Mutex<Scenario>| lock(it).world().state_hash() == engine.world().state_hash();
        ensure!(parallel.iter().all(is_same), "{subject}: threads changed the hash");
        subject.check(rival.as_mut_slice(), &mut engine, plan)?;

        let (one, two, gap_list) = (timings[0], timings[1], timings.get(2).copied());
        let items = items_in(engine.world());
        table.rows.push(vec![
            format!("`{subject}`").into(),
            items.into(),
            one.into(),
            two.into(),
            gap_list.into(),
            gap_list.map(|it| it.mean / one.mean).into(),
            (one.mean / two.mean).into(),
            (items > 0).then(|| engine.world().memory_bytes() as f64 / items as f64).into(),
        ]);
        let points = [ONE_THREAD, TWO_THREADS, gap_list_name].into_iter().zip(timings);
        report.ticks.extend(points.map(|(name, timing)| Point::new(&subject, items, name, timing)));
    }
    report.table(table);
    Ok(())
}

/// The engine on one thread against every baseline, in the factories that are separate lines.
pub fn run_all_baselines(plan: &Plan, report: &mut Report) -> Result<()> {
    let mut table = Table::new(
        "Other ways to move separate lines",
        "The engine's microseconds a tick on one thread: the mean, and in brackets the 99th \
         percentile. Then each baseline's mean ÷ the engine's. Below 1, the baseline wins.",
        ["factory", ONE_THREAD].into_iter().chain(Method::ALL.map(Method::name)),
    );
    for factory in plan.factories_or(&[Mixed, Lines, Sparse, Short, Jammed]) {
        let Some(lines) = factory.lines(plan.items) else { continue };
        let mut rivals = Method::ALL.map(|method| Rival::new(method, method.build(&lines)));
        let mut engine = factory.generate(plan.items)?;
        plan.warm_up(|| engine.step());
        let contenders = [Contender::new(&plan.one, plan.ticks, || engine.step())];
        let timings = race(
            contenders.into_iter().chain(rivals.iter_mut().map(|it| it.enter(plan))),
            plan.blocks,
        );
        Subject::Factory(factory).check(&mut rivals, &mut engine, plan)?;

        let lead = |rival: &Timing| Cell::from(rival.mean / timings[0].mean);
        let cells = [factory.into(), timings[0].into()];
        table.rows.push(cells.into_iter().chain(timings[1..].iter().map(lead)).collect());
    }
    report.table(table);
    Ok(())
}

/// Leaves out the stock of chests that stand for an endless supply, which takes no time or memory.
fn items_in(world: &beltwork::World) -> u64 {
    const ENDLESS: u64 = 100_000;
    let stores = world.parts().into_iter().filter_map(|(tile, _)| world.store(tile));
    world.stats().live - stores.map(|it| it.held()).filter(|&it| it > ENDLESS).sum::<u64>()
}

impl Subject {
    fn build(&self, plan: &Plan) -> Result<Scenario> {
        Ok(match self {
            Self::Factory(factory) => factory.generate(plan.items)?,
            Self::File(path) => match plan.blueprint.tile(path, Some(plan.items))? {
                Some(tiled) => tiled,
                None => Scenario::open(path)?,
            },
        })
    }

    /// A gap list that starts as the engine does. If there can be none, this prints why.
    fn gap_list(&self, engine: &Scenario, plan: &Plan) -> Option<Rival> {
        let baseline = match self {
            Self::Factory(factory) => gap_list(*factory, plan.items, engine.world()),
            Self::File(_) if engine.pending_log().batches().next().is_some() => {
                Err(anyhow::anyhow!("it has edits to come"))
            }
            Self::File(_) => ConnectedGapList::new(engine.world()).map(|it| Box::new(it) as _),
        };
        let baseline = baseline.inspect_err(|why| eprintln!("no gap list for {self}: {why:#}"));
        Some(Rival::new(Method::GapList, baseline.ok()?))
    }

    /// Fails unless each rival has delivered what the engine had by the same tick.
    fn check(&self, rivals: &mut [Rival], timed: &mut Scenario, plan: &Plan) -> Result<()> {
        for rival in &mut *rivals {
            while !rival.baseline.is_up_to_date() {
                rival.step();
            }
        }
        rivals.sort_by_key(|rival| rival.tick);
        // The timed world has gone past those that ran fewer ticks, so they need a new one.
        let mut fresh = None;
        for Rival { method, baseline, tick } in rivals {
            let engine = match &mut fresh {
                _ if *tick >= timed.world().tick() => &mut *timed,
                Some(fresh) => fresh,
                none => none.insert(self.build(plan)?),
            };
            plan.one.install(|| (engine.world().tick()..*tick).for_each(|_| engine.step()));
            let name = method.name();
            ensure!(baseline.agrees_with(engine), "{self}: {name} delivered other items");
        }
        Ok(())
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Factory(factory) => factory.fmt(f),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

impl Rival {
    fn new(method: Method, baseline: Box<dyn Baseline>) -> Self {
        Self { method, baseline, tick: 0 }
    }

    fn step(&mut self) {
        self.baseline.step();
        self.tick += 1;
    }

    /// Warms it up for a race. The slow methods run only a share of the ticks.
    fn enter<'a>(&'a mut self, plan: &'a Plan) -> Contender<'a> {
        let divisor = match self.method {
            Method::Objects => 16,
            Method::Eager => 4,
            Method::GapList | Method::SlotRing => 1,
        };
        (0..plan.warm_up / divisor as u64).for_each(|_| self.step());
        Contender::new(&plan.one, plan.share_of_ticks(divisor), || self.step())
    }
}
