//! Making, stepping, editing and saving a world of either sort.

mod queries;
mod reports;
mod views;
mod words;

use beltwork::{Item, VisibleStack, free};
use beltwork_scenarios::{AnyEdit, AnyScenario, Factory, Outcome, Scenario, either};
use js_sys::Function;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::arguments::{Place, SAFE, whole};
use crate::progress::Progress;
use crate::{Result, to_json};

#[wasm_bindgen]
pub struct World {
    scenario: AnyScenario,
    /// These two are kept so that a view of items allocates nothing.
    stacks: Vec<VisibleStack>,
    floats: Vec<f32>,
}

/// What came of a batch.
#[wasm_bindgen]
pub struct Applied {
    undo: AnyEdit,
    #[wasm_bindgen(getter_with_clone, readonly)]
    pub report: String,
}

impl From<AnyScenario> for World {
    fn from(scenario: AnyScenario) -> Self {
        Self { scenario, stacks: Vec::new(), floats: Vec::new() }
    }
}

impl From<Scenario> for World {
    fn from(scenario: Scenario) -> Self {
        AnyScenario::from(scenario).into()
    }
}

#[wasm_bindgen]
impl World {
    pub fn create(settings: &str) -> Result<Self> {
        Ok(AnyScenario::with_settings(settings)?.into())
    }

    pub fn parse(name: &str, contents: &[u8]) -> Result<Self> {
        Ok(AnyScenario::parse(name, contents)?.into())
    }

    pub fn load(name: &str, save: &[u8]) -> Result<Self> {
        if !(beltwork::World::is_save(save) || free::World::is_save(save)) {
            return Err(JsError::new(&format!("{name}: this is no save, or is cut short")));
        }
        Self::parse(name, save)
    }

    pub fn generate(
        name: &str,
        items: Option<f64>,
        callback: Option<Function>,
    ) -> std::result::Result<Self, JsValue> {
        let factory: Factory = name.parse().map_err(JsError::from)?;
        // Wasm has 4 GiB, and no way to go on once that has run out.
        let items = items.map(|it| whole("items", it, 1..=20_000_000)).transpose()?;
        let items = items.map_or(Factory::DEFAULT_ITEMS, i64::cast_unsigned);
        let progress = Progress::new(callback);
        let scenario = factory.generate_with_progress(items, |placed| progress.tell(placed, items));
        progress.check()?;
        Ok(scenario.map_err(JsError::from)?.into())
    }

    pub fn duplicate(&self) -> Self {
        self.scenario.clone().into()
    }

    pub fn step(&mut self, ticks: f64) -> Result<()> {
        (0..whole("ticks", ticks, 0..=SAFE)?).for_each(|_| self.scenario.step());
        Ok(())
    }

    pub fn tick(&self) -> f64 {
        either!(&self.scenario, it => it.world().tick()) as f64
    }

    pub fn hash(&self) -> String {
        format!("{:016x}", either!(&self.scenario, it => it.world().state_hash()))
    }

    pub fn save(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        either!(&self.scenario, it => it.save(&mut bytes));
        bytes
    }

    pub fn take_warnings(&mut self) -> Vec<String> {
        either!(&mut self.scenario, it => it.take_warnings())
    }

    pub fn apply(&mut self, commands: Vec<String>) -> Result<Applied> {
        let outcome = self.scenario.apply(&commands)?;
        Ok(self.applied(outcome))
    }

    pub fn undo(&mut self, applied: &Applied) -> Result<Applied> {
        let outcome = self.scenario.undo(&applied.undo)?;
        Ok(self.applied(outcome))
    }
}

impl World {
    fn applied(&self, (outcome, undo): (Outcome, AnyEdit)) -> Applied {
        let report = match outcome {
            Outcome::Grid(it) => {
                let mut no_effect = [it.no_room, it.no_port, it.no_target].concat();
                no_effect.sort_unstable();
                let piles = piles(&it.displaced, &it.displaced_in_bulk);
                self.report(piles.map(|(it, n)| (it.tile, it.item, n)), it.reshaped, no_effect)
            }
            Outcome::Free(it) => {
                let piles = piles(&it.displaced, &it.displaced_in_bulk);
                self.report(piles.map(|(it, n)| (it.handle, it.item, n)), it.changed, it.no_effect)
            }
        };
        Applied { undo, report: to_json(report) }
    }

    fn report<P: Place>(
        &self,
        displaced: impl Iterator<Item = (P, Item, u64)>,
        changed: Vec<P>,
        no_effect: Vec<usize>,
    ) -> Value {
        let pile = |(at, item, count): (P, _, _)| {
            let (at, item) = (at.json(), self.item(item));
            json!({ "at": at, "item": item, "count": count })
        };
        json!({
            "displaced": Vec::from_iter(displaced.map(pile)),
            "changed": Vec::from_iter(changed.into_iter().map(P::json)),
            "no_effect": no_effect,
        })
    }

    fn grid(&self) -> Result<&beltwork::World> {
        match &self.scenario {
            AnyScenario::Grid(it) => Ok(it.world()),
            AnyScenario::Free(_) => Err(JsError::new("this call needs a world on a grid")),
        }
    }

    fn free_form(&self) -> Result<&free::World> {
        match &self.scenario {
            AnyScenario::Free(it) => Ok(it.world()),
            AnyScenario::Grid(_) => Err(JsError::new("this call needs a free-form world")),
        }
    }
}

/// Each run of equal entries in the first list with its length, and then the runs in the second.
fn piles<T: Copy + PartialEq>(
    singly: &[T],
    in_bulk: &[(T, u64)],
) -> impl Iterator<Item = (T, u64)> {
    let runs = singly.chunk_by(PartialEq::eq).map(|alike| (alike[0], alike.len() as u64));
    runs.chain(in_bulk.iter().copied())
}
