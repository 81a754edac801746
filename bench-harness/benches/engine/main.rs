//! Criterion benchmarks of the tick, kernels, views, edits and saves.
//!
//! With `-- --profile-time 5`, each leaves a flamegraph in its folder under `target/criterion`.
//! Worlds are built on first use, so that a filter skips the building too.

mod edits;
mod kernels;
mod saves;
mod tick;
mod views;

use std::path::Path;
use std::time::Instant;

use beltwork::World;
use beltwork_bench::{Profile, pool, workload};
use beltwork_scenarios::Factory;
use criterion::measurement::WallTime;
use criterion::profiler::Profiler;
use criterion::{BenchmarkGroup, Criterion};

/// Machines and inserters, splitters, long belts, every sort of part, and two lanes.
const FACTORIES: [Factory; 5] =
    [Factory::Rows, Factory::Mesh, Factory::Lines, Factory::Megabase, Factory::Lanes];

type Group<'a> = BenchmarkGroup<'a, WallTime>;

fn main() {
    let mut criterion = Criterion::default().with_profiler(Flamegraphs(None)).configure_from_args();
    for benches in [tick::all, kernels::all, views::all, edits::all, saves::all] {
        benches(&mut criterion);
    }
    criterion.final_summary();
}

/// A run with `--test` only shows that the benchmarks work, which small worlds do sooner.
fn items() -> u64 {
    if std::env::args().any(|arg| arg == "--test") { 20_000 } else { Factory::DEFAULT_ITEMS }
}

fn world(factory: Factory) -> World {
    workload::world(factory, items()).unwrap()
}

/// Times the step that `prepare` makes, in a pool of so many threads.
fn bench<S: FnMut() + Send>(
    group: &mut Group,
    name: &str,
    threads: usize,
    prepare: impl Fn() -> S,
) {
    let (pool, mut step) = (pool(threads).unwrap(), None);
    group.bench_function(name, |bencher| {
        let step = step.get_or_insert_with(&prepare);
        bencher.iter_custom(|calls| {
            pool.install(|| {
                let start = Instant::now();
                (0..calls).for_each(|_| step());
                start.elapsed()
            })
        });
    });
}

struct Flamegraphs(Option<Profile>);

impl Profiler for Flamegraphs {
    fn start_profiling(&mut self, _: &str, _: &Path) {
        self.0 = Some(Profile::start().unwrap());
    }

    fn stop_profiling(&mut self, _: &str, folder: &Path) {
        std::fs::create_dir_all(folder).unwrap();
        self.0.take().unwrap().write(&folder.join("flamegraph.svg")).unwrap();
    }
}
