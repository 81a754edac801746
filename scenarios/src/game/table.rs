//! The figures that the importer needs, in one form for every version of the game.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Table {
    pub is_version_2: bool,
    pub entities: BTreeMap<String, Prototype>,
    pub recipes: BTreeMap<String, Recipe>,
    pub items: BTreeMap<String, Item>,
    pub modules: BTreeMap<String, Effect>,
    /// The level of each quality. Normal is 0, and legendary 5.
    pub qualities: BTreeMap<String, u32>,
    /// What drills can mine, by the name of the item that they get.
    pub ores: BTreeMap<String, Ore>,
}

/// A sort of entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Prototype {
    /// The width and height in tiles, when it faces north.
    pub size: [u32; 2],
    pub role: Role,
}

/// What an entity does with items. The speed of a belt is in tiles a tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Belt {
        speed: f64,
    },
    Underground {
        speed: f64,
        reach: u32,
    },
    Splitter {
        speed: f64,
    },
    LaneSplitter {
        speed: f64,
    },
    Loader {
        speed: f64,
    },
    Inserter(Inserter),
    Chest {
        slots: u64,
    },
    InfinityChest,
    Machine(Machine),
    Beacon(Beacon),
    /// A constant combinator, which players put beside a belt to say what it carries.
    Label,
    /// It only takes up room, as a pole or a pipe does.
    Solid,
    /// A machine of the expansion, of which the built-in table has only the size.
    Unlisted,
    /// It covers no fixed tiles, as a wagon or a curved rail does not.
    Loose,
}

/// Positions are in tiles east and south of its centre, when its direction is north.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Inserter {
    pub turns_a_tick: f64,
    pub pickup: [f64; 2],
    pub drop: [f64; 2],
    /// Whether research gives it the larger hands of a bulk inserter.
    pub is_bulk: bool,
    /// How many items its hand holds beyond those of research.
    pub hand_bonus: u32,
    pub waits_for_full_hand: bool,
    /// The largest stack that it can put on a belt.
    pub belt_stack: u32,
    pub has_filters: bool,
    pub burns_fuel: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub trade: Trade,
    pub speed: f64,
    /// Those of its recipes or ores. For a lab, the science packs that it takes.
    pub categories: Vec<String>,
    pub module_slots: u32,
    pub uses_beacons: bool,
    /// What it has with no modules.
    pub base_effect: Effect,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fixed_recipe: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub burner: Option<Burner>,
    /// Where it puts its products with no inserter, from its centre when it faces north.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drop: Option<[f64; 2]>,
    /// Whether it puts them on a belt in stacks.
    pub stacks: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Trade {
    /// It has the recipe that the player sets.
    Assembler,
    /// It picks a recipe by what it is fed.
    Furnace,
    /// An assembler whose products stay inside.
    Silo,
    Drill,
    Lab,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Burner {
    /// Of fuel, while it works.
    pub watts: f64,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Beacon {
    pub module_slots: u32,
    /// How many tiles it reaches past its edge.
    pub reach: f64,
    /// The share of its modules' effect that it passes on, and what each level of quality adds.
    pub strength: f64,
    pub strength_a_level: f64,
    /// A factor on that, for a machine in reach of one beacon, of two, and so on.
    pub profile: Vec<f64>,
}

/// Changes to a machine, as shares: a `speed` of 0.5 is half as fast again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Effect {
    #[serde(skip_serializing_if = "is_zero")]
    pub speed: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub productivity: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub consumption: f64,
    #[serde(skip_serializing_if = "is_zero")]
    pub quality: f64,
}

/// Amounts are averages over many crafts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Recipe {
    pub categories: Vec<String>,
    pub seconds: f64,
    pub needs: Amounts,
    pub makes: Amounts,
    #[serde(skip_serializing_if = "Amounts::is_empty")]
    pub needs_fluids: Amounts,
    #[serde(skip_serializing_if = "Amounts::is_empty")]
    pub makes_fluids: Amounts,
    /// The part of `makes` that productivity does not multiply.
    #[serde(skip_serializing_if = "Amounts::is_empty")]
    pub catalysts: Amounts,
    /// Whether productivity modules work on it.
    pub allows_productivity: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_productivity: Option<f64>,
}

pub(crate) type Amounts = BTreeMap<String, f64>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Item {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fuel: Option<Fuel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fuel {
    pub joules: f64,
    pub categories: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ore {
    pub category: String,
    pub seconds: f64,
}

impl Table {
    /// Adds what [`GameData::to_table`](super::GameData::to_table) takes from an expansion.
    pub fn extend(&mut self, expansion: &Self) {
        for (name, Prototype { size, role }) in &expansion.entities {
            let role = match role {
                Role::Machine(machine) if machine.trade != Trade::Drill => Role::Unlisted,
                _ => role.clone(),
            };
            self.entities.entry(name.clone()).or_insert(Prototype { size: *size, role });
        }
        for (name, effect) in &expansion.modules {
            self.modules.entry(name.clone()).or_insert(*effect);
        }
        self.qualities.clone_from(&expansion.qualities);
    }

    /// With a line for each entry, so that a new version of the game gives a short diff.
    pub fn to_json(&self) -> String {
        let whole = serde_json::to_value(self).expect("all keys are strings");
        let lines = |entries: &serde_json::Map<_, _>| {
            let line = |(name, value): (&String, _)| {
                format!("    {}: {value}", serde_json::Value::from(name.as_str()))
            };
            format!("{{\n{}\n  }}", entries.iter().map(line).collect::<Vec<_>>().join(",\n"))
        };
        let sections = whole.as_object().into_iter().flatten().map(|(key, value)| {
            format!("  \"{key}\": {}", value.as_object().map_or(value.to_string(), lines))
        });
        let credit = "  \"credit\": \"Names and figures from Factorio, by Wube Software\"";
        format!("{{\n{credit},\n{}\n}}\n", sections.collect::<Vec<_>>().join(",\n"))
    }

    /// Whether there is such an item.
    pub fn has_item(&self, name: &str) -> bool {
        self.items.contains_key(name)
    }

    /// The fuels that a burner takes, each with the seconds that it lasts.
    pub fn fuels<'a>(&'a self, burner: &'a Burner) -> impl Iterator<Item = (&'a str, f64)> {
        self.items.iter().filter_map(move |(name, item)| {
            let fuel = item.fuel.as_ref()?;
            share_one(&fuel.categories, &burner.categories)
                .then(|| (name.as_str(), fuel.joules / burner.watts))
        })
    }
}

impl Machine {
    pub fn can_craft(&self, recipe: &Recipe) -> bool {
        share_one(&self.categories, &recipe.categories)
    }
}

fn share_one(these: &[String], those: &[String]) -> bool {
    these.iter().any(|it| those.contains(it))
}

fn is_zero(value: &f64) -> bool {
    *value == 0.0
}
