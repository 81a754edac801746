//! With each kernel, a tick, which scans the timers, and a hash, which clamps every item.

use std::hint::black_box;

use beltwork::Kernel;
use beltwork_scenarios::Factory;
use criterion::Criterion;

use crate::{bench, world};

pub fn all(criterion: &mut Criterion) {
    for &kernel in Kernel::ALL.iter().filter(|kernel| kernel.is_available()) {
        let mut group = criterion.benchmark_group(format!("kernels/{kernel}"));
        let world = |factory| {
            let mut world = world(factory);
            world.set_kernel(kernel).unwrap();
            world
        };
        // `sparse` has the most segments to a hand-over, and `lines` the most items to a segment.
        bench(&mut group, "tick-sparse", 1, || {
            let mut world = world(Factory::Sparse);
            move || world.step()
        });
        bench(&mut group, "hash-lines", 1, || {
            let world = world(Factory::Lines);
            move || _ = black_box(world.state_hash())
        });
    }
}
