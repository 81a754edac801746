//! The tick of each generated factory, beside the baseline's.
//!
//! With `-- --profile-time 5`, each benchmark leaves a flamegraph in its folder under
//! `target/criterion`.

use std::path::Path;

use beltwork_bench::{GapList, Profile, pool};
use beltwork_scenarios::Factory;
use criterion::profiler::Profiler;
use criterion::{Criterion, Throughput};

fn main() {
    let mut criterion = Criterion::default().with_profiler(Flamegraphs(None)).configure_from_args();
    for &factory in Factory::ALL {
        tick(&mut criterion, factory);
    }
    criterion.final_summary();
}

fn tick(criterion: &mut Criterion, factory: Factory) {
    let items = Factory::DEFAULT_ITEMS;
    let mut group = criterion.benchmark_group(factory.name());
    group.throughput(Throughput::Elements(items));

    // Worlds are built on first use, so that a filter skips the building too.
    let mut scenario = None;
    for (name, threads) in [("one-thread", 1), ("two-threads", 2)] {
        let pool = pool(threads).unwrap();
        group.bench_function(name, |bencher| {
            let scenario = scenario.get_or_insert_with(|| factory.generate(items).unwrap());
            bencher.iter_custom(|ticks| {
                pool.install(|| {
                    let start = std::time::Instant::now();
                    (0..ticks).for_each(|_| scenario.step());
                    start.elapsed()
                })
            });
        });
    }
    if let Some(lines) = factory.lines(items) {
        let mut baseline = None;
        group.bench_function("gap-list", |bencher| {
            let baseline = baseline.get_or_insert_with(|| GapList::new(&lines));
            bencher.iter(|| baseline.step());
        });
    }
    group.finish();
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
