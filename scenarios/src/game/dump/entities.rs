//! A dump's entities.

use serde_json::Value;

use super::fields::{Fields, Read, vector};
use crate::game::{Beacon, Burner, Inserter, Machine, Prototype, Role, Trade};

/// The types that move, or whose box is no guide to the tiles that they cover. So are all that have
/// `curved` or `elevated` in their names.
const LOOSE: [&str; 9] = [
    "locomotive",
    "cargo-wagon",
    "fluid-wagon",
    "artillery-wagon",
    "infinity-cargo-wagon",
    "car",
    "spider-vehicle",
    "half-diagonal-rail",
    "linked-belt",
];

/// `None` if it is no entity that a blueprint can hold.
pub(super) fn entity(sort: &str, fields: &Fields) -> Read<Option<Prototype>> {
    let speed = || fields.amount("speed", None);
    let role = match sort {
        "transport-belt" => Role::Belt { speed: speed()? },
        "underground-belt" => Role::Underground {
            speed: speed()?,
            reach: fields.amount("max_distance", None)? as u32,
        },
        "splitter" => Role::Splitter { speed: speed()? },
        "lane-splitter" => Role::LaneSplitter { speed: speed()? },
        "loader" | "loader-1x1" => Role::Loader { speed: speed()? },
        "inserter" => Role::Inserter(inserter(fields)?),
        "container" | "logistic-container" => {
            Role::Chest { slots: fields.amount("inventory_size", None)? as u64 }
        }
        "infinity-container" => Role::InfinityChest,
        "assembling-machine" => machine(Trade::Assembler, fields)?,
        "furnace" => machine(Trade::Furnace, fields)?,
        "rocket-silo" => machine(Trade::Silo, fields)?,
        "mining-drill" => machine(Trade::Drill, fields)?,
        "lab" => machine(Trade::Lab, fields)?,
        "beacon" => Role::Beacon(beacon(fields)?),
        "constant-combinator" => Role::Label,
        _ if !is_built_by_players(fields) => return Ok(None),
        _ if LOOSE.contains(&sort) || sort.contains("curved") || sort.contains("elevated") => {
            Role::Loose
        }
        _ => Role::Solid,
    };
    Ok(Some(Prototype { size: size(fields)?, role }))
}

fn is_built_by_players(fields: &Fields) -> bool {
    let flags = fields.names(&["flags"]).ok().flatten().unwrap_or_default();
    flags.iter().any(|it| it == "player-creation")
}

fn size(fields: &Fields) -> Read<[u32; 2]> {
    let read = |it: Value| {
        let corner = |at: usize, key| vector(it.get(at).or(it.get(key))?);
        corner(0, "left_top").zip(corner(1, "right_bottom")).ok_or("`collision_box` is no box")
    };
    let corners = fields.get("collision_box")?.map(read).transpose()?;
    let side = |axis: usize, key| {
        let covered = corners.map_or(1.0, |(first, last)| (last[axis] - first[axis]).ceil());
        fields.amount(key, covered.max(1.0)).map(|it| (it as u32).clamp(1, 256))
    };
    Ok([side(0, "tile_width")?, side(1, "tile_height")?])
}

fn inserter(fields: &Fields) -> Read<Inserter> {
    let position = |key| fields.vector(key)?.ok_or_else(|| format!("it has no `{key}`"));
    Ok(Inserter {
        turns_a_tick: fields.amount("rotation_speed", None)?,
        pickup: position("pickup_position")?,
        drop: position("insert_position")?,
        is_bulk: fields.flag("bulk")? || fields.flag("stack")?,
        hand_bonus: fields.amount("stack_size_bonus", 0.0)? as u32,
        waits_for_full_hand: fields.flag("wait_for_full_hand")?,
        belt_stack: fields.amount("max_belt_stack_size", 1.0)? as u32,
        has_filters: fields.amount("filter_count", 0.0)? > 0.0,
        burns_fuel: is_burner(&fields.table("energy_source")?)?,
    })
}

fn machine(trade: Trade, fields: &Fields) -> Read<Role> {
    let (speed, categories) = match trade {
        Trade::Drill => (fields.amount("mining_speed", None)?, "resource_categories"),
        Trade::Lab => (fields.amount("researching_speed", 1.0)?, "inputs"),
        _ => (fields.amount("crafting_speed", None)?, "crafting_categories"),
    };
    let (receiver, module_slots) = (fields.table("effect_receiver")?, module_slots(fields)?);
    let allows_speed = fields
        .names(&["allowed_effects"])?
        .map_or(module_slots > 0, |all| all.iter().any(|it| it == "speed"));
    let drop = fields.vector("vector_to_place_result")?.filter(|&it| it != [0.0; 2]);
    Ok(Role::Machine(Machine {
        trade,
        speed,
        categories: fields.names(&[categories])?.unwrap_or_default(),
        module_slots,
        uses_beacons: allows_speed
            && receiver.get("uses_beacon_effects")?.unwrap_or(module_slots > 0),
        base_effect: {
            let mut effect = super::effect(&receiver.table("base_effect")?)?;
            effect.productivity += fields.amount("base_productivity", 0.0)?;
            effect
        },
        fixed_recipe: fields.get::<String>("fixed_recipe")?.filter(|it| !it.is_empty()),
        burner: burner(fields)?,
        drop,
        stacks: fields.flag("drops_full_belt_stacks")? || (drop.is_some() && trade != Trade::Drill),
    }))
}

fn beacon(fields: &Fields) -> Read<Beacon> {
    let share = |it: &Value| it.as_f64().filter(|it| (0.0..=1e6).contains(it));
    let profile: Option<_> = fields.list("profile")?.iter().map(share).collect();
    Ok(Beacon {
        module_slots: module_slots(fields)?,
        reach: fields.amount("supply_area_distance", None)?.min(64.0),
        strength: fields.amount("distribution_effectivity", None)?,
        strength_a_level: fields.amount("distribution_effectivity_bonus_per_quality_level", 0.0)?,
        profile: profile.ok_or("`profile` is no list of factors")?,
    })
}

fn module_slots(fields: &Fields) -> Read<u32> {
    let before_2 = fields.table("module_specification")?.amount("module_slots", 0.0)?;
    Ok(fields.amount("module_slots", before_2)? as u32)
}

fn is_burner(source: &Fields) -> Read<bool> {
    Ok(source.get::<String>("type")?.is_some_and(|it| it == "burner"))
}

fn burner(fields: &Fields) -> Read<Option<Burner>> {
    let source = fields.table("energy_source")?;
    if !is_burner(&source)? {
        return Ok(None);
    }
    let watts =
        fields.energy("energy_usage")?.unwrap_or(0.0) / source.amount("effectivity", 1.0)?;
    let categories = source.names(&["fuel_categories", "fuel_category"])?;
    let categories = categories.unwrap_or_else(|| vec!["chemical".to_owned()]);
    Ok(watts.is_normal().then_some(Burner { watts, categories }))
}
