//! Converting the output of `factorio --dump-data` to a table.
//!
//! A dump is a table of types, such as `inserter`, each with a table of prototypes by name. The
//! fields are those of the game's prototype documentation, and some were renamed in 2.0 and 2.1.

mod entities;
pub(crate) mod fields;
mod recipes;

use std::collections::BTreeSet;

use serde_json::Value;

use self::fields::{Fields, Read};
use super::{Effect, Fuel, Item, Ore, Table};
use crate::blueprint::json_fault;
use crate::error::quoted;
use crate::limits::NAME_BYTES;

pub(super) fn convert(text: &str) -> Read<Table> {
    let types: Fields = serde_json::from_str(text).map_err(|error| match error.is_eof() {
        true => "this game data is empty or cut short; dump it again".to_owned(),
        false => format!("this is no game data: {}", json_fault(&error)),
    })?;
    if let Some(missing) = ["recipe", "item"].iter().find(|it| types.raw(it).is_none()) {
        return Err(format!(
            "this is no game data, as it has no `{missing}`; `factorio --dump-data` writes the \
             right file to script-output/data-raw-dump.json"
        ));
    }
    let mut table = Table { is_version_2: types.raw("quality").is_some(), ..Table::default() };
    // Up to 1.1, productivity modules list the recipes that allow them.
    let mut productive = BTreeSet::new();
    for (sort, raw) in &types.0 {
        let damaged = |why| format!("this game data is damaged: in {}, {why}", quoted(sort));
        let prototypes = Fields::parse(raw).map_err(|it| damaged(crate::blueprint::cause(&it)))?;
        for (name, raw) in &prototypes.0 {
            let fields = Fields::parse(raw).map_err(|_| "it is no table".to_owned());
            fields
                .and_then(|fields| add(&mut table, &mut productive, sort, name, &fields))
                .map_err(|why| damaged(format!("at {}, {why}", quoted(name))))?;
        }
    }
    for (name, recipe) in &mut table.recipes {
        recipe.allows_productivity |= productive.contains(name);
    }
    Ok(table)
}

fn add(
    table: &mut Table,
    productive: &mut BTreeSet<String>,
    sort: &str,
    name: &str,
    fields: &Fields,
) -> Read<()> {
    if name.len() > NAME_BYTES || name.trim().is_empty() {
        return Err(format!("a name must have from 1 to {NAME_BYTES} bytes"));
    }
    // These stand for what a player fills in when placing a blueprint.
    if fields.flag("parameter")? {
        return Ok(());
    }
    let name = name.to_owned();
    match sort {
        "recipe" => {
            table.recipes.insert(name, recipes::recipe(fields, table.is_version_2)?);
        }
        "quality" => drop(table.qualities.insert(name, fields.amount("level", None)? as u32)),
        "resource" => table.ores.extend(ore(fields)?),
        _ if fields.raw("stack_size").is_some() => {
            if sort == "module" {
                table.modules.insert(name.clone(), effect(&fields.table("effect")?)?);
                productive.extend(fields.names(&["limitation"])?.into_iter().flatten());
            }
            table.items.insert(name, Item { fuel: fuel(fields)? });
        }
        _ => table.entities.extend(entities::entity(sort, fields)?.map(|it| (name, it))),
    }
    Ok(())
}

fn effect(fields: &Fields) -> Read<Effect> {
    let share = |key| {
        let Some(value) = fields.get::<Value>(key)? else { return Ok(0.0) };
        // Up to 1.1 it is written as `{ "bonus": 0.5 }`.
        let number =
            if value.is_object() { value["bonus"].as_f64().or(Some(0.0)) } else { value.as_f64() };
        number.filter(|it| it.abs() <= 1e6).ok_or_else(|| format!("`{key}` is no effect"))
    };
    Ok(Effect {
        speed: share("speed")?,
        productivity: share("productivity")?,
        consumption: share("consumption")?,
        quality: share("quality")?,
    })
}

fn fuel(fields: &Fields) -> Read<Option<Fuel>> {
    let joules = fields.energy("fuel_value")?.filter(|&it| it > 0.0);
    let categories = fields.names(&["fuel_categories", "fuel_category"])?;
    Ok(joules.zip(categories).map(|(joules, categories)| Fuel { joules, categories }))
}

/// `None` if it gives no item, as oil does not.
fn ore(fields: &Fields) -> Read<Option<(String, Ore)>> {
    let minable = fields.table("minable")?;
    let Some((item, amount)) = recipes::products(&minable, "count")?.makes.pop_first() else {
        return Ok(None);
    };
    let category = fields.get("category")?.unwrap_or_else(|| "basic-solid".to_owned());
    Ok(Some((item, Ore { category, seconds: minable.amount("mining_time", None)? / amount })))
}
