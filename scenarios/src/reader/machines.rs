//! The legend's parts that have a built-in machine.

use std::collections::BTreeMap;

use beltwork::{
    Assembler, Direction, Machine, Part, Port, Processor, Recipe, Station, Storage, Tile,
    Transform, Transformer,
};

use super::settings::{Reader, STOCK, counts, size};
use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};

pub(super) struct Sort {
    pub keyword: &'static str,
    pub keys: &'static [&'static [&'static str]],
    pub read: fn(&mut Reader) -> Result<Part, Error>,
}

pub(super) static MACHINES: [Sort; 4] = [
    Sort {
        keyword: "machine",
        keys: &[&["facing", "speed", "transforms", "tag", "power"]],
        read: machine,
    },
    Sort { keyword: "storage", keys: &[STATION, &["capacity", "stock"]], read: storage },
    Sort { keyword: "assembler", keys: &[STATION, RECIPE, ASSEMBLER], read: assembler },
    Sort { keyword: "port", keys: &[STATION], read: |it| station(it, Port::new()) },
];

const STATION: &[&str] =
    &["facing", "size", "exits", "inputs", "independent_exits", "tag", "power"];
const RECIPE: &[&str] = &["needs", "makes", "seconds", "chance", "carries"];
const ASSEMBLER: &[&str] =
    &["recipes", "speed", "productivity", "input_limit", "output_limit", "fuel", "seed", "stock"];

fn station(it: &mut Reader, machine: impl Machine) -> Result<Part, Error> {
    let (width, height) = it.fields.optional("size", size)?.unwrap_or((1, 1));
    let facing = it.fields.optional("facing", Value::direction)?;
    let mut station =
        facing.into_iter().fold(Station::sized(width, height, machine), Station::facing);
    for (tile, side) in it.fields.optional("exits", sides)?.unwrap_or_default() {
        station = match tile {
            Some(tile) => station.exit(tile, side),
            None => station.facing(side),
        };
    }
    if let Some(inputs) = it.fields.optional("inputs", sides)? {
        station = inputs.into_iter().fold(station.shut(), |station, (tile, side)| match tile {
            Some(tile) => station.input(tile, side),
            None => station.fed_from(side),
        });
    }
    it.fill(station)
}

/// A list of a station's sides. Each is that of one tile, or else a whole side.
fn sides(list: Value) -> Result<Vec<(Option<Tile>, Direction)>, Error> {
    let side = |entry: Value| {
        if !entry.is_table() {
            return Ok((None, entry.direction()?));
        }
        let fields = entry.fields("a tile's side")?;
        fields.allow(&["at", "side"])?;
        let tile = fields.require("at")?.pair(0..=255, "[east, south]")?;
        Ok((Some(tile.into()), fields.require("side")?.direction()?))
    };
    let sides = list.list().into_iter().map(side).collect::<Result<Vec<_>, Error>>()?;
    // A whole side stands for up to 256 tiles, so a long list of them would take much memory.
    if sides.iter().filter(|it| it.0.is_none()).count() > 4 {
        return Err(list.must_be("a list that has each side at most once"));
    }
    Ok(sides)
}

fn machine(it: &mut Reader) -> Result<Part, Error> {
    let transforms = it.fields.require("transforms")?.list().into_iter();
    let transforms = transforms.map(|value| transform(value, it.words));
    let machine = Transformer::new(transforms.collect::<Result<Vec<_>, _>>()?);
    it.fill(Processor::new(None, machine))
}

fn transform(value: Value, words: &mut Vocabulary) -> Result<Transform, Error> {
    const KEYS: [&str; 4] = ["wait", "become", "sell", "destroy"];
    let fields = value.fields("a transform")?;
    fields.allow(&KEYS)?;
    Ok(match fields.one_of(&KEYS, "give this a { } of its own")? {
        ("wait", seconds) => {
            let wait = Transform::Wait(seconds.number()?);
            Transformer::new([wait]).check().map_err(|error| seconds.error(error))?;
            wait
        }
        ("become", name) => Transform::Become(words.item(name)?),
        ("sell", price) => Transform::Sell(price.whole(0..=u64::MAX)?),
        (_, flag) => {
            flag.is_true().then_some(Transform::Destroy).ok_or_else(|| flag.must_be("true"))?
        }
    })
}

fn storage(it: &mut Reader) -> Result<Part, Error> {
    let capacity = it.fields.require("capacity")?.whole(1..=u64::MAX)?;
    let mut total = 0;
    for (entry, count) in counts(&it.fields, "stock", STOCK)? {
        total += u64::from(count);
        if total > capacity {
            return Err(
                entry.error(format!("this makes a stock of {total}, but `capacity` is {capacity}"))
            );
        }
    }
    station(it, Storage::new(capacity))
}

fn assembler(it: &mut Reader) -> Result<Part, Error> {
    let Reader { fields, words, .. } = it;
    let mut assembler = match fields.get("recipes") {
        None => recipe(fields, words)?.into(),
        Some(list) => {
            if let Some(stray) = RECIPE.iter().find_map(|key| fields.get(key)) {
                let key = quoted(stray.key);
                return Err(stray.key_error(format!("{key} belongs in each of the `recipes`")));
            }
            let mut recipes = list.list().into_iter().map(|entry| {
                let fields = entry.fields("a recipe")?;
                fields.allow(RECIPE)?;
                recipe(&fields, words)
            });
            let first = recipes.next().ok_or_else(|| list.must_be("a list of recipes"))??;
            recipes.try_fold(Assembler::from(first), |all, next| next.map(|it| all.or(it)))?
        }
    };
    if let Some(factor) = fields.get("speed") {
        assembler = assembler.speed(factor.number()?);
    }
    if let Some(share) = fields.get("productivity") {
        assembler = assembler.productivity(share.number()?);
    }
    if let Some(crafts) = fields.get("input_limit") {
        assembler = assembler.input_limit(crafts.whole(1..=1000)?);
    }
    if let Some(crafts) = fields.get("output_limit") {
        assembler = assembler.output_limit(crafts.whole(0..=1000)?);
    }
    if let Some(seed) = fields.get("seed") {
        assembler = assembler.seed(seed.whole(0..=u64::MAX)?);
    }
    for entry in fields.table("fuel")? {
        assembler = assembler.fuel(words.wanted_key(entry)?, entry.number()?);
    }
    station(it, assembler)
}

fn recipe(fields: &Fields, words: &mut Vocabulary) -> Result<Recipe, Error> {
    let mut recipe = Recipe::new(fields.require("seconds")?.number()?);
    fields.require("makes")?;
    for (entry, count) in counts(fields, "needs", 1..=1_000_000)? {
        recipe = recipe.needs(words.wanted_key(entry)?, count);
    }
    let mut chances = BTreeMap::new();
    for entry in fields.table("chance")? {
        chances.insert(words.made_key(entry)?, entry);
    }
    for entry in fields.table("makes")? {
        let kind = words.made_key(entry)?;
        let is_fraction = |it: &f64| it.fract() != 0.0 && (0.0..1e6).contains(it);
        recipe = match (chances.remove(&kind), entry.number().ok().filter(is_fraction)) {
            (Some(chance), _) => {
                recipe.makes_by_chance(kind, entry.whole(1..=1_000_000)?, chance.fraction()?)
            }
            (None, Some(chance @ ..1.0)) => recipe.makes_by_chance(kind, 1, chance),
            (None, Some(mean)) => {
                recipe.makes(kind, mean as u32).makes_by_chance(kind, 1, mean.fract())
            }
            (None, None) => recipe.makes(kind, entry.whole(1..=1_000_000)?),
        };
    }
    if let Some(stray) = chances.values().next() {
        return Err(stray.key_error(format!("{} is not in `makes`", quoted(stray.key))));
    }
    let carried = fields.optional("carries", |name| words.wanted(name))?;
    Ok(carried.into_iter().fold(recipe, Recipe::carries))
}
