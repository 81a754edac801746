//! What a world is like now.

use beltwork::free::Handle;
use beltwork::{Config, MachineStatus, Model, Part, Tile, free};
use beltwork_scenarios::{AnyScenario, FreeScenario, either};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::World;
use super::words::{keyword, sort};
use crate::arguments::{Place, fraction, numbers};
use crate::{Result, to_json};

/// Evaluates an expression for the engine's world of either sort, and a place in it.
macro_rules! at {
    ($self:ident, $numbers:ident, |$world:ident, $place:ident| $body:expr) => {
        match &$self.scenario {
            AnyScenario::Grid(it) => {
                let ($world, $place) = (it.world(), Tile::read($numbers)?);
                $body
            }
            AnyScenario::Free(it) => {
                let ($world, $place) = (it.world(), Handle::read($numbers)?);
                $body
            }
        }
    };
}

#[wasm_bindgen]
impl World {
    pub fn settings(&self) -> String {
        let &Config { tick_rate, items_per_tile, speed, lanes, join, model, .. } =
            either!(&self.scenario, it => it.world().config());
        let model = match (&self.scenario, model) {
            (AnyScenario::Free(_), _) => "free-form",
            (_, Model::Edges) => "edges",
            _ => "tiles",
        };
        let items =
            either!(&self.scenario, it => Vec::from_iter(it.kinds().map(|kind| it.name_of(kind))));
        to_json(json!({
            "model": model,
            "tick_rate": tick_rate,
            "items_per_tile": items_per_tile,
            "speed": speed,
            "lanes": lanes,
            "join": keyword(join),
            "items": items,
        }))
    }

    pub fn stats(&self) -> String {
        let (stats, memory) =
            either!(&self.scenario, it => (it.world().stats(), it.world().memory_bytes()));
        to_json(json!({
            "live": stats.live,
            "created": stats.created,
            "consumed": stats.consumed,
            "removed": stats.removed,
            "sold": stats.sold,
            "chains": stats.chains,
            "connectors": stats.connectors,
            "memory_bytes": memory,
        }))
    }

    pub fn deliveries(&self) -> String {
        to_json(either!(&self.scenario, it => it.deliveries()))
    }

    pub fn bounds(&self) -> Option<Vec<f64>> {
        match &self.scenario {
            AnyScenario::Grid(it) => it.world().bounds().map(|it| it.edges().into()),
            AnyScenario::Free(it) => it.world().bounds().map(|it| it.corners().concat()),
        }
    }

    pub fn part(&self, at: &[f64]) -> Result<String> {
        Ok(to_json(match &self.scenario {
            AnyScenario::Grid(it) => it.world().part(Tile::read(at)?).map(on_grid),
            AnyScenario::Free(it) => in_space(it, Handle::read(at)?),
        }))
    }

    pub fn parts(&self) -> String {
        // One at a time, as a million values would take a gigabyte.
        let parts: Vec<String> = match &self.scenario {
            AnyScenario::Grid(it) => {
                it.world().parts().into_iter().map(on_grid).map(to_json).collect()
            }
            AnyScenario::Free(it) => {
                it.world().handles().map(|handle| to_json(in_space(it, handle))).collect()
            }
        };
        format!("[{}]", parts.join(","))
    }

    pub fn unused_handle(&self) -> Result<u32> {
        Ok(self.free_form()?.unused_handle().0)
    }

    pub fn items_on(&self, at: &[f64]) -> Result<String> {
        const MOST: u64 = 1_000_000;
        let held = at!(self, at, |world, place| world.store(place).map_or(0, |it| it.held()));
        if held > MOST {
            return Err(JsError::new(&format!("it holds {held} items, and {MOST} can be listed")));
        }
        let items = at!(self, at, |world, place| world.items_on(place));
        let items = Vec::from_iter(items.into_iter().map(|it| to_json(self.item(it))));
        Ok(format!("[{}]", items.join(",")))
    }

    /// `places` has the numbers of each place in turn, and `counts` says how many each has.
    pub fn why_each_stuck(&self, mut places: &[f64], counts: &[u32]) -> Result<String> {
        let each = counts.iter().map(|&it| places.split_off(..it as usize).unwrap_or_default());
        let cause = |at: Value, reason| json!({ "at": at, "reason": keyword(reason) });
        Ok(to_json(match &self.scenario {
            AnyScenario::Grid(it) => {
                let (tiles, mut found) =
                    (each.map(Tile::read).collect::<Result<Vec<_>>>()?, vec![]);
                it.world().why_each_stuck(&tiles, &mut found);
                Vec::from_iter(found.iter().map(|it| it.map(|it| cause(it.tile.json(), it.reason))))
            }
            AnyScenario::Free(it) => {
                let (all, mut found) =
                    (each.map(Handle::read).collect::<Result<Vec<_>>>()?, vec![]);
                it.world().why_each_stuck(&all, &mut found);
                let stuck = |it: free::Stuck| cause(it.handle.json(), it.reason);
                Vec::from_iter(found.iter().map(|it| it.map(stuck)))
            }
        }))
    }

    pub fn activity(&self, at: &[f64]) -> Result<String> {
        Ok(to_json(at!(self, at, |world, place| world.activity(place)).map(|it| {
            let short_of = if let MachineStatus::ShortOf(kind) = it.status {
                Some(self.name(kind))
            } else {
                None
            };
            json!({ "status": keyword(it.status), "item": short_of, "progress": it.progress })
        })))
    }

    pub fn meter(&self, at: &[f64]) -> Result<Option<f64>> {
        Ok(at!(self, at, |world, place| world.meter(place)).map(|it| it as f64))
    }

    pub fn port(&self, at: &[f64]) -> Result<String> {
        let mut states = Vec::new();
        match &self.scenario {
            AnyScenario::Grid(it) => it.world().ports(&[Tile::read(at)?], &mut states),
            AnyScenario::Free(it) => states.push(it.world().port_state(Handle::read(at)?)),
        }
        Ok(to_json(states[0].map(|it| json!({ "credit": it.credit, "backlog": it.backlog }))))
    }

    /// A group that nothing has named yet is at 1, as every group starts.
    pub fn power(&self, group: &str) -> f64 {
        either!(&self.scenario, it => it.power_group(group).map_or(1.0, |group| it.world().power(group)))
    }

    pub fn pick(&self, point: &[f64], radius: f64, share: f64) -> Result<String> {
        let picked =
            self.grid()?.pick(numbers("point", point, "[x, y]")?, radius, fraction(share)?);
        Ok(to_json(picked.map(|it| {
            let item = beltwork::Item::new(it.drawn.kind).with_payload(it.drawn.payload);
            json!({ "at": it.tile.json(), "index": it.index, "item": self.item(item) })
        })))
    }

    pub fn pick_ray(&self, from: &[f64], to: &[f64], radius: f64, share: f64) -> Result<String> {
        let [from, to] = [("from", from), ("to", to)].map(|it| numbers(it.0, it.1, "[x, y, z]"));
        let picked = self.free_form()?.pick(from?, to?, radius, fraction(share)?);
        Ok(to_json(picked.map(|it| {
            let item =
                it.item.map(|it| self.item(beltwork::Item::new(it.kind).with_payload(it.payload)));
            let index = match it.take() {
                Some(free::Command::TakeNth(_, index)) => Some(index),
                _ => None,
            };
            json!({ "at": it.belt.json(), "distance": it.distance, "index": index, "item": item })
        })))
    }
}

fn on_grid((corner, part): (Tile, &Part)) -> Value {
    let facing = part.facing().map(keyword);
    json!({ "at": corner.json(), "part": sort(part), "size": part.size(), "facing": facing })
}

fn in_space(scenario: &FreeScenario, handle: Handle) -> Option<Value> {
    let world = scenario.world();
    let (sort, points) = match world.part(handle) {
        Some((point, part)) => (part.on_grid().map_or("connector", |it| sort(&it)), vec![point]),
        None => ("belt", world.belt(handle)?.get_path().flattened()),
    };
    Some(
        json!({ "at": handle.json(), "part": sort, "name": scenario.label(handle), "points": points }),
    )
}
