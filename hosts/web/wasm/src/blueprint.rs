//! Reading, measuring and judging Factorio's blueprints.

use beltwork::Tile;
use beltwork_scenarios::{
    Balance, Blueprints, Contents, Feed, GameData, Given, Measuring, Options, Page,
};
use js_sys::Function;
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::arguments::whole;
use crate::progress::Progress;
use crate::world::World;
use crate::{Result, to_json};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Choices {
    page: Option<String>,
    research: Option<Value>,
    belt_stack: Option<Value>,
    #[serde(default)]
    feeds: Vec<GivenFeed>,
    #[serde(default)]
    drains: Vec<(i32, i32)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GivenFeed {
    at: (i32, i32),
    lanes: [Option<String>; 2],
}

#[wasm_bindgen]
pub struct Blueprint(beltwork_scenarios::Blueprint);

#[wasm_bindgen]
impl Blueprint {
    /// How much of a file `is_blueprint` reads. The rest need not be copied into the wasm's memory.
    pub fn start_bytes() -> usize {
        Blueprints::START_BYTES
    }

    pub fn is_blueprint(contents: &[u8]) -> bool {
        Blueprints::is_blueprint(contents)
    }

    pub fn pages(name: &str, contents: &[u8]) -> Result<String> {
        let page = |page: &Page| {
            let (sort, entities) = match page.contents {
                Contents::Blueprint { entities, .. } => ("blueprint", entities),
                Contents::Book(_) => ("book", 0),
                Contents::UpgradePlanner => ("upgrade-planner", 0),
                Contents::DeconstructionPlanner => ("deconstruction-planner", 0),
                Contents::Unreadable => ("unreadable", 0),
            };
            json!({ "page": page.number(), "label": page.label, "sort": sort, "entities": entities })
        };
        let pages = Blueprints::parse(name, contents)?.pages(&[]);
        Ok(to_json(pages.map(|all| Vec::from_iter(all.iter().map(page)))))
    }

    #[wasm_bindgen(constructor)]
    pub fn new(name: &str, contents: &[u8], choices: &str, data: Option<Vec<u8>>) -> Result<Self> {
        let refuse = |why: &dyn std::fmt::Display| JsError::new(&format!("options: {why}"));
        // By way of a value, so that the message cites no line of a text that nobody wrote.
        let choices = Choices::deserialize(serde_json::from_str::<Value>(choices)?);
        let Choices { page, research, belt_stack, feeds, drains } =
            choices.map_err(|why| refuse(&why))?;
        let page = page.as_deref().map(Page::parse_number).transpose();
        let page = page.map_err(|why| refuse(&format_args!("for `page`, {why}")))?;

        let mut options = Options::default();
        let level = |name, given: Option<Value>, range, default| {
            let check = |it: Value| whole(name, it.as_f64().unwrap_or(f64::NAN), range);
            given.map_or(Ok(default), |it| check(it).map(|it| it as u32))
        };
        options.research = level("research", research, 0..=7, options.research)?;
        options.belt_stack = level("belt_stack", belt_stack, 1..=4, options.belt_stack)?;
        options.feeds = feeds.into_iter().map(|it| Given::new(it.at.into(), it.lanes)).collect();
        options.drains = drains.into_iter().map(Tile::from).collect();
        options.data = data.map(|bytes| GameData::parse("game data", &bytes)).transpose()?;
        let file = Blueprints::parse(name, contents)?;
        Ok(Self(file.blueprint_with(&page.unwrap_or_default(), &options)?))
    }

    pub fn label(&self) -> Option<String> {
        self.0.label().map(str::to_owned)
    }

    pub fn has_machines(&self) -> bool {
        self.0.has_machines()
    }

    pub fn item_names(&self) -> Vec<String> {
        self.0.item_names().map(str::to_owned).collect()
    }

    pub fn to_world(&self) -> Result<World> {
        Ok(World::from(self.0.import()?.scenario))
    }

    pub fn to_scenario(&self) -> Result<String> {
        Ok(self.0.import()?.text)
    }

    pub fn measure(
        &self,
        minutes: Option<f64>,
        callback: Option<Function>,
    ) -> std::result::Result<String, JsValue> {
        let minutes = minutes.map(|it| whole("minutes", it, 1..=10_000)).transpose()?;
        let minutes = minutes.map_or(Measuring::USUAL_MINUTES, i64::cast_unsigned);
        let (start, progress) = (Instant::now(), Progress::new(callback));
        let mut measuring = Measuring::new(&self.0, minutes).map_err(JsError::from)?;
        while measuring.advance() {
            let (done, most) = measuring.progress();
            progress.tell(done, most);
            progress.check()?;
        }
        // A browser's clock may not have moved.
        let seconds = start.elapsed().as_secs_f64().max(1e-3);
        Ok(to_json(measuring.finish().report(seconds)))
    }

    pub fn balance(
        &self,
        lanes: bool,
        callback: Option<Function>,
    ) -> std::result::Result<String, JsValue> {
        let (feed, progress) =
            (if lanes { Feed::Lanes } else { Feed::Belts }, Progress::new(callback));
        let balance = Balance::judge(&self.0, feed, |done, most| progress.tell(done, most));
        progress.check()?;
        Ok(to_json(balance.map_err(JsError::from)?.report()))
    }
}
