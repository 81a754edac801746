//! All that a run finds. It is printed as it comes, and is the JSON file at the end.

use beltwork::Kernel;
use beltwork_bench::Timing;
use serde::Serialize;

use crate::plan::Plan;
use crate::table::{Table, count};

pub const ONE_THREAD: &str = "one thread";
pub const TWO_THREADS: &str = "two threads";

#[derive(Default, Serialize)]
pub struct Report {
    processor: String,
    cores: usize,
    kernel: String,
    items: u64,
    blocks: usize,
    ticks_per_block: usize,
    warm_up: u64,
    /// What the chart shows.
    pub ticks: Vec<Point>,
    pub scaling: Vec<Point>,
    tables: Vec<Table>,
}

/// One contender's tick in one factory.
#[derive(Serialize)]
pub struct Point {
    /// Its name, or the path of a file.
    pub factory: String,
    pub items: u64,
    pub contender: &'static str,
    pub microseconds: Timing,
}

impl Point {
    pub fn new(
        factory: impl ToString,
        items: u64,
        contender: &'static str,
        timing: Timing,
    ) -> Self {
        Self { factory: factory.to_string(), items, contender, microseconds: timing }
    }
}

impl Report {
    pub fn begin(plan: &Plan) -> Self {
        let (processor, kernel) = (processor(), Kernel::fastest().to_string());
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let Plan { items, blocks, ticks, warm_up, .. } = *plan;
        println!("Processor: {processor}. Cores: {cores}. Kernel: {kernel}.");
        let size = count(items);
        println!(
            "Items: {size}. Warm-up: {warm_up} ticks. Blocks: {blocks}, of up to {ticks} ticks."
        );
        if cfg!(debug_assertions) {
            println!("\n**This is a debug build, so its times mean nothing.**");
        }
        Self {
            processor,
            cores,
            kernel,
            items,
            blocks,
            ticks_per_block: ticks,
            warm_up,
            ..Self::default()
        }
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            println!("\n{table}");
            self.tables.push(table);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }
}

/// Its name, where the system has it in a file.
fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let name = info.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
    name.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).to_owned()
}
