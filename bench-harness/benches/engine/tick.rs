//! The tick of each generated factory, beside the baselines'.

use beltwork_bench::workload::WARM_UP;
use beltwork_bench::{Baseline, ConnectedGapList, Method};
use beltwork_scenarios::Factory;
use criterion::{Criterion, Throughput};

use crate::{bench, items, world};

pub fn all(criterion: &mut Criterion) {
    for &factory in Factory::ALL {
        let mut group = criterion.benchmark_group(format!("tick/{factory}"));
        group.throughput(Throughput::Elements(items()));
        for (name, threads) in [("one-thread", 1), ("two-threads", 2)] {
            bench(&mut group, name, threads, || {
                let mut world = world(factory);
                move || world.step()
            });
        }
        if matches!(factory, Factory::Rows | Factory::Arms | Factory::Mesh) {
            bench(&mut group, Method::GapList.name(), 1, || {
                let engine = factory.generate(items()).unwrap();
                let mut baseline = ConnectedGapList::new(engine.world()).unwrap();
                (0..WARM_UP).for_each(|_| baseline.step());
                move || baseline.step()
            });
        }
        let Some(lines) = factory.lines(items()) else { continue };
        for method in Method::ALL {
            bench(&mut group, method.name(), 1, || {
                let mut baseline = method.build(&lines);
                move || baseline.step()
            });
        }
    }
}
