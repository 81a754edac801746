//! The legend's parts that have a built-in machine.

use beltwork::{Assembler, Machine, Part, Processor, Station, Storage, Transform, Transformer};

use super::settings::{Reader, STOCK, size};
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::error::Error;

pub(super) struct Sort {
    pub keyword: &'static str,
    pub keys: &'static [&'static str],
    pub read: fn(&mut Reader) -> Result<Part, Error>,
}

pub(super) const MACHINES: [Sort; 3] = [
    Sort { keyword: "machine", keys: &["facing", "speed", "transforms", "power"], read: machine },
    Sort {
        keyword: "storage",
        keys: &["facing", "size", "capacity", "stock", "power"],
        read: storage,
    },
    Sort {
        keyword: "assembler",
        keys: &["facing", "size", "needs", "makes", "seconds", "power"],
        read: assembler,
    },
];

fn station(it: &mut Reader, machine: impl Machine) -> Result<Part, Error> {
    let (width, height) = it.fields.optional("size", size)?.unwrap_or((1, 1));
    let facing = it.fields.optional("facing", Value::direction)?;
    it.fill(facing.into_iter().fold(Station::sized(width, height, machine), Station::facing))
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
        ("become", name) => Transform::Become(words.made(name)?.into()),
        ("sell", price) => Transform::Sell(price.whole(0..=u64::MAX)?),
        (_, flag) => {
            flag.is_true().then_some(Transform::Destroy).ok_or_else(|| flag.must_be("true"))?
        }
    })
}

fn storage(it: &mut Reader) -> Result<Part, Error> {
    let capacity = it.fields.require("capacity")?.whole(1..=u64::MAX)?;
    let mut total = 0;
    for (entry, count) in it.counts("stock", STOCK)? {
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
    let mut recipe = Assembler::new(it.fields.require("seconds")?.number()?);
    it.fields.require("makes")?;
    for (entry, count) in it.counts("needs", 1..=1_000_000)? {
        recipe = recipe.needs(it.words.wanted_key(entry)?, count);
    }
    for (entry, count) in it.counts("makes", 1..=1_000_000)? {
        recipe = recipe.makes(it.words.made_key(entry)?, count);
    }
    station(it, recipe)
}
