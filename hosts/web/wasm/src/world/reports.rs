//! What has happened in a world.

use beltwork::{Happening, Item, Tag, Topics};
use beltwork_scenarios::{AnyScenario, either};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::World;
use super::words::keyword;
use crate::arguments::{Place, whole};
use crate::{Result, to_json};

const TOPICS: [(&str, Topics); 7] = [
    ("arrived", Topics::ARRIVED),
    ("crafted", Topics::CRAFTED),
    ("sold", Topics::SOLD),
    ("jams", Topics::JAMS),
    ("inserters", Topics::INSERTERS),
    ("ended", Topics::ENDED),
    ("production", Topics::PRODUCTION),
];

#[wasm_bindgen]
impl World {
    pub fn subscribe(&mut self, names: Vec<String>) -> Result<()> {
        let mut topics = Topics::NONE;
        for name in names {
            let known = TOPICS.iter().find(|it| it.0 == name).ok_or_else(|| {
                let all = TOPICS.map(|it| it.0).join(", ");
                JsError::new(&format!("there is no topic {name:?}; expected some of {all}"))
            });
            topics |= known?.1;
        }
        either!(&mut self.scenario, it => it.world_mut().subscribe(topics));
        Ok(())
    }

    pub fn take_events(&mut self) -> String {
        let events: Vec<_> = match &mut self.scenario {
            AnyScenario::Grid(it) => taken(
                |all| it.world_mut().take_events(all),
                |it| (it.tick, it.tile.json(), it.what),
            ),
            AnyScenario::Free(it) => taken(
                |all| it.world_mut().take_events(all),
                |it| (it.tick, it.handle.json(), it.what),
            ),
        };
        to_json(Vec::from_iter(events.into_iter().map(|(tick, at, what)| {
            let mut event = self.details(what);
            (event["tick"], event["at"], event["what"]) = (tick.into(), at, keyword(what).into());
            event
        })))
    }

    pub fn take_arrivals(&mut self) -> String {
        let arrivals: Vec<_> = match &mut self.scenario {
            AnyScenario::Grid(it) => taken(
                |all| it.world_mut().take_arrivals(all),
                |it| (it.tick, it.tile.json(), it.item),
            ),
            AnyScenario::Free(it) => taken(
                |all| it.world_mut().take_arrivals(all),
                |it| (it.tick, it.handle.json(), it.item),
            ),
        };
        let arrival = |(tick, at, item)| json!({ "tick": tick, "at": at, "item": self.item(item) });
        to_json(Vec::from_iter(arrivals.into_iter().map(arrival)))
    }

    pub fn production(&self, tag: Option<f64>) -> Result<String> {
        let tag = tag.map(|it| whole("tag", it, 0..=u16::MAX.into())).transpose()?;
        let (tag, mut production) = (tag.map(|it| Tag(it as u16)), Vec::new());
        either!(&self.scenario, it => it.world().production(tag, &mut production));
        let entry = |it: &beltwork::Production| {
            (self.name(it.kind).into_owned(), json!({ "made": it.made, "used": it.used }))
        };
        Ok(to_json(serde_json::Map::from_iter(production.iter().map(entry))))
    }
}

impl World {
    fn details(&self, what: Happening) -> Value {
        let counted = |item: Item, count: u64| json!({ "item": self.item(item), "count": count });
        match what {
            Happening::Arrived { item, .. } => counted(item, 1),
            Happening::Crafted { item, count, .. }
            | Happening::PickedUp { item, count, .. }
            | Happening::Dropped { item, count, .. } => counted(item, count.into()),
            Happening::Ended { item, count, .. } => counted(item, count),
            Happening::Sold { item, price, .. } => {
                json!({ "item": self.item(item), "price": price })
            }
            Happening::Jammed { heading, lane, .. } | Happening::Flowing { heading, lane, .. } => {
                let has_grid = matches!(self.scenario, AnyScenario::Grid(_));
                json!({ "heading": has_grid.then(|| keyword(heading)), "lane": lane.map(keyword) })
            }
            _ => json!({}),
        }
    }
}

fn taken<T, U>(take: impl FnOnce(&mut Vec<T>), convert: impl Fn(T) -> U) -> Vec<U> {
    let mut all = Vec::new();
    take(&mut all);
    all.into_iter().map(convert).collect()
}
