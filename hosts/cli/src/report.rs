//! What a run found. The fields are those of `run --json`, which `docs/tools.md` describes.

use std::collections::BTreeMap;
use std::sync::Arc;

use beltwork::{Bounds, Kind, Rect};
use beltwork_scenarios::{AnyScenario, Deliveries};
use hdrhistogram::Histogram;
use serde::Serialize;

use crate::either;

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
    /// Of an item on a link's path, or in a free-form world.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub z: Option<f64>,
    /// Shared, since a long name may be in view millions of times.
    pub item: Arc<str>,
}

impl Report {
    /// To be called in the thread pool that ran the scenario.
    pub fn new(scenario: &AnyScenario, nanoseconds: &Histogram<u64>, view: Option<Rect>) -> Self {
        let stats = either!(scenario, it => it.world().stats());
        let microseconds = |quantile| nanoseconds.value_at_quantile(quantile) as f64 / 1e3;
        Self {
            tick: either!(scenario, it => it.world().tick()),
            ticks_run: nanoseconds.len(),
            tick_rate: either!(scenario, it => it.world().config().tick_rate),
            hash: format!("{:016x}", either!(scenario, it => it.world().state_hash())),
            chains: stats.chains,
            connectors: stats.connectors,
            hand_overs: stats.hand_overs,
            items: Items {
                created: stats.created,
                consumed: stats.consumed,
                removed: stats.removed,
                live: stats.live,
            },
            sinks: either!(scenario, it => it.deliveries()),
            sold: stats.sold,
            tick_us: TickTimes {
                mean: nanoseconds.mean().round() / 1e3,
                median: microseconds(0.5),
                p99: microseconds(0.99),
                max: microseconds(1.0),
            },
            memory_bytes: either!(scenario, it => it.world().memory_bytes()),
            kernel: either!(scenario, it => it.world().kernel()).to_string(),
            threads: rayon::current_num_threads(),
            parallel_ticks: either!(scenario, it => it.world().parallel_ticks()),
            visible: view.map(|rect| visible(scenario, rect)),
        }
    }
}

/// In reading order.
fn visible(scenario: &AnyScenario, rect: Rect) -> Vec<Visible> {
    let [x0, y0, x1, y1] = rect.edges();
    // Positions in 3D are `f32`s, which are exact enough only near their origin.
    let [east, south] =
        [x0.midpoint(x1), y0.midpoint(y1)].map(|it| if it.abs() < 1e9 { it.round() } else { 0.0 });
    let bounds = Bounds::new([x0, y0, f64::NEG_INFINITY], [x1, y1, f64::INFINITY]);
    let bounds = bounds.expect("a rectangle's edges are numbers").relative_to([east, south, 0.0]);
    let (mut flat, mut raised) = (Vec::new(), Vec::new());
    match scenario {
        AnyScenario::Grid(it) => {
            it.world().view(rect, 1.0, &mut flat);
            it.world().view_links(bounds, 1.0, &mut raised);
        }
        AnyScenario::Free(it) => it.world().view(bounds, 1.0, &mut raised),
    }
    let flat = flat.iter().map(|it| (it.position(), None, it.kind));
    let raised = raised.iter().map(|it| {
        let [x, y, z] = it.position.map(f64::from);
        ([east + x, south + y], Some(z), it.kind)
    });
    // Six places are finer than the engine's unit, and hide the noise of its `f32`s.
    let rounded = |tiles: f64| (tiles * 1e6).round() / 1e6;
    let mut names = BTreeMap::<Kind, Arc<str>>::new();
    let mut visible = Vec::from_iter(flat.chain(raised).map(|([x, y], z, kind)| {
        let name =
            names.entry(kind).or_insert_with(|| either!(scenario, it => it.name_of(kind).into()));
        Visible { x: rounded(x), y: rounded(y), z: z.map(rounded), item: Arc::clone(name) }
    }));
    visible.sort_by(|a, b| {
        let height = a.z.unwrap_or(0.0).total_cmp(&b.z.unwrap_or(0.0));
        a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)).then(height).then(a.item.cmp(&b.item))
    });
    visible
}
