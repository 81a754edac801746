//! What a run found. The fields are those of `run --json`, which `docs/tools.md` describes.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltwork::Rect;
use beltwork_scenarios::{Deliveries, Scenario};
use hdrhistogram::Histogram;
use serde::Serialize;

#[derive(Serialize)]
pub struct Report {
    pub tick: u64,
    pub ticks_run: u64,
    pub tick_rate: u32,
    pub hash: String,
    pub chains: u64,
    pub connectors: u64,
    pub hand_overs: u64,
    pub items: Items,
    pub sinks: Deliveries,
    pub sold: u64,
    pub tick_us: TickTimes,
    pub memory_bytes: usize,
    pub kernel: String,
    pub threads: usize,
    pub parallel_ticks: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub visible: Option<Vec<Visible>>,
}

#[derive(Serialize)]
pub struct Items {
    pub created: u64,
    pub consumed: u64,
    pub removed: u64,
    pub live: u64,
}

#[derive(Serialize)]
pub struct TickTimes {
    pub mean: f64,
    pub median: f64,
    pub p99: f64,
    pub max: f64,
}

#[derive(Serialize)]
pub struct Visible {
    pub x: f64,
    pub y: f64,
    /// Shared, since a long name may be in view millions of times.
    pub item: Arc<str>,
}

impl Report {
    /// To be called in the thread pool that ran the scenario.
    pub fn new(scenario: &Scenario, nanoseconds: &Histogram<u64>, view: Option<Rect>) -> Self {
        let world = scenario.world();
        let stats = world.stats();
        let microseconds = |quantile| nanoseconds.value_at_quantile(quantile) as f64 / 1e3;
        Self {
            tick: world.tick(),
            ticks_run: nanoseconds.len(),
            tick_rate: world.config().tick_rate,
            hash: format!("{:016x}", world.state_hash()),
            chains: stats.chains,
            connectors: stats.connectors,
            hand_overs: stats.hand_overs,
            items: Items {
                created: stats.created,
                consumed: stats.consumed,
                removed: stats.removed,
                live: stats.live,
            },
            sinks: scenario.deliveries(),
            sold: stats.sold,
            tick_us: TickTimes {
                mean: nanoseconds.mean().round() / 1e3,
                median: microseconds(0.5),
                p99: microseconds(0.99),
                max: microseconds(1.0),
            },
            memory_bytes: world.memory_bytes(),
            kernel: world.kernel().to_string(),
            threads: rayon::current_num_threads(),
            parallel_ticks: world.parallel_ticks(),
            visible: view.map(|rect| visible(scenario, rect)),
        }
    }
}

/// In reading order.
fn visible(scenario: &Scenario, rect: Rect) -> Vec<Visible> {
    let (mut items, mut names) = (Vec::new(), BTreeMap::new());
    scenario.world().view(rect, 1.0, &mut items);
    let mut visible: Vec<Visible> = items
        .iter()
        .map(|item| {
            // Six places are finer than the engine's unit, and hide the noise of its `f32`s.
            let [x, y] = item.position().map(|tiles| (tiles * 1e6).round() / 1e6);
            let name = names.entry(item.kind).or_insert_with(|| scenario.name_of(item.kind).into());
            Visible { x, y, item: Arc::clone(name) }
        })
        .collect();
    visible.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(a.item.cmp(&b.item)));
    visible
}
