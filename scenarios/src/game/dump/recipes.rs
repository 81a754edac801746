//! A dump's recipes.

use serde_json::Value;

use super::fields::{self, Fields, Read};
use crate::game::{Amounts, Recipe};

pub(super) fn recipe(fields: &Fields, is_version_2: bool) -> Read<Recipe> {
    let mut categories =
        fields.names(&["categories", "category"])?.unwrap_or_else(|| vec!["crafting".to_owned()]);
    categories.extend(fields.names(&["additional_categories"])?.into_iter().flatten());
    // Up to 1.1 a recipe may have a normal and an expensive form.
    let form = ["normal", "expensive"]
        .into_iter()
        .find_map(|key| fields.table(key).ok().filter(|it| !it.0.is_empty()));
    let form = form.as_ref().unwrap_or(fields);

    let mut recipe = Recipe {
        categories,
        seconds: form.amount("energy_required", 0.5)?,
        allows_productivity: fields.flag("allow_productivity")?,
        ..products(form, "result_count")?
    };
    if is_version_2 {
        recipe.max_productivity = Some(fields.amount("maximum_productivity", 3.0)?);
    }
    for value in form.list("ingredients")? {
        let entry = Entry::read(&value).ok_or("an ingredient has no name or no amount")?;
        let amounts = if entry.is_fluid { &mut recipe.needs_fluids } else { &mut recipe.needs };
        add(amounts, &entry.name, entry.amount);
    }
    // Up to 1.1 the game takes whatever is both needed and made for a catalyst.
    if !is_version_2 {
        for (item, &needed) in &recipe.needs {
            if let Some(&made) = recipe.makes.get(item) {
                recipe.catalysts.entry(item.clone()).or_insert(needed.min(made));
            }
        }
    }
    Ok(recipe)
}

/// A recipe that has only the products in `results`, or else the one in `result`, whose amount is
/// in the field `count`.
pub(super) fn products(fields: &Fields, count: &str) -> Read<Recipe> {
    let mut recipe = Recipe::default();
    if fields.raw("results").is_none() {
        for name in fields.names(&["result"])?.into_iter().flatten() {
            add(&mut recipe.makes, &name, fields.amount(count, 1.0)?);
        }
    }
    for value in fields.list("results")? {
        let entry = Entry::read(&value).ok_or("a product has no name or no amount")?;
        let number = |key: &str| value[key].as_f64();
        let shared = |key: &str| value["shared_probability"][key].as_f64();
        let chance = number("probability").or(number("independent_probability")).unwrap_or(1.0)
            * (shared("max").unwrap_or(1.0) - shared("min").unwrap_or(0.0));
        let chance = chance.clamp(0.0, 1.0);
        let amount = entry.amount + number("extra_count_fraction").unwrap_or(0.0).clamp(0.0, 1.0);
        if entry.is_fluid {
            add(&mut recipe.makes_fluids, &entry.name, amount * chance);
            continue;
        }
        add(&mut recipe.makes, &entry.name, amount * chance);
        let catalyst = ["ignored_by_productivity", "ignored_by_stats", "catalyst_amount"];
        let catalyst = catalyst.into_iter().find_map(number).unwrap_or(0.0);
        add(&mut recipe.catalysts, &entry.name, catalyst.min(amount) * chance);
    }
    Ok(recipe)
}

fn add(amounts: &mut Amounts, name: &str, amount: f64) {
    if amount > 0.0 {
        *amounts.entry(name.to_owned()).or_default() += amount;
    }
}

/// An ingredient or a product.
struct Entry {
    name: String,
    amount: f64,
    is_fluid: bool,
}

impl Entry {
    /// Up to 1.1 it may be a list of the name and the amount.
    fn read(value: &Value) -> Option<Self> {
        let field = |key: &str, at: usize| {
            value.get(key).or(value.get(at)).or(value.get((at + 1).to_string()))
        };
        let range = || Some(value["amount_min"].as_f64()?.midpoint(value["amount_max"].as_f64()?));
        let amount = field("amount", 1).and_then(Value::as_f64).or_else(range);
        Some(Self {
            name: fields::name(field("name", 0)?)?,
            amount: amount.filter(|it| (0.0..=1e15).contains(it))?,
            is_fluid: value["type"] == "fluid",
        })
    }
}
