//! The parts that a legend describes.

use std::ops::RangeInclusive;

use beltwork::{
    Assembler, Belt, Config, Connector, Direction, Lane, Machine, Model, Part, Processor, Sink,
    Source, Station, Storage, Transform, Transformer, Tunnel,
};

use super::routing::{crossing, inserter, splitter, tunnel};
use super::value::{Fields, Value};
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};

pub(super) struct Reader<'a, 'v> {
    pub fields: Fields<'a>,
    model: Model,
    pub words: &'v mut Vocabulary,
}

type Read = fn(&mut Reader) -> Result<Part, Error>;

/// Each sort of part: its keyword, what messages call it, its own keys, and how it is read.
const SORTS: [(&str, &str, &[&str], Read); 12] = [
    ("belt", "a belt", &["facing", "speed", "join"], belt),
    (
        "connector",
        "a connector",
        &["outputs", "speed", "prefer_in", "prefer_out", "filter"],
        connector,
    ),
    ("source", "a source", &["facing", "item", "rate", "count", "delay", "lane"], source),
    ("sink", "a sink", &["rate", "size", "lane"], sink),
    ("machine", "a machine", &["facing", "speed", "transforms"], machine),
    ("storage", "a storage", &["facing", "size", "capacity", "stock"], storage),
    ("assembler", "an assembler", &["facing", "size", "needs", "makes", "seconds"], assembler),
    ("splitter", "a splitter", &["facing", "speed", "prefer_in", "prefer_out", "filter"], splitter),
    ("tunnel-in", "a tunnel", &["facing", "speed", "reach"], |it| tunnel(it, Tunnel::entrance)),
    ("tunnel-out", "a tunnel", &["facing", "speed", "reach"], |it| tunnel(it, Tunnel::exit)),
    ("crossing", "a crossing", &["speed"], crossing),
    ("inserter", "an inserter", &["facing", "rate", "only", "reach"], inserter),
];

/// The sorts that need a facing even where edges say how items go.
const ALWAYS_FACING: [&str; 4] = ["splitter", "tunnel-in", "tunnel-out", "inserter"];

pub(super) fn read(entry: Value, config: &Config, words: &mut Vocabulary) -> Result<Part, Error> {
    let mut fields = entry.fields("a legend entry")?;
    let (sort, owner, keys, read) =
        fields.require("part")?.keyword(&SORTS.map(|sort| (sort.0, sort)))?;
    fields.owner = owner;
    fields.allow(&[&["part"], keys, &["power"]].concat())?;
    if let Some(key) = fields.get("facing").or(fields.get("outputs"))
        && config.model == Model::Edges
        && !ALWAYS_FACING.contains(&sort)
    {
        return Err(key.key_error("in an `edge_map` the arrows say where items go; leave this out"));
    }

    let mut reader = Reader { fields, model: config.model, words };
    let part = read(&mut reader)?;
    let Reader { fields, words, .. } = reader;
    let part = with(part, fields.optional("power", |name| words.group(name))?, Part::power);
    config.check_part(&part).map_err(|error| fields.refusal(&error))?;
    Ok(part)
}

/// Applies a builder's method if there is a value for it.
pub(super) fn with<P, T>(part: P, value: Option<T>, set: fn(P, T) -> P) -> P {
    value.into_iter().fold(part, set)
}

impl<'a> Reader<'a, '_> {
    /// A key that the tile model needs, and the edge model does without.
    fn direction_key(&self, key: &str) -> Result<Option<Value<'a>>, Error> {
        (self.model == Model::Tiles).then(|| self.fields.require(key)).transpose()
    }

    fn facing(&self) -> Result<Option<Direction>, Error> {
        self.direction_key("facing")?.map(Value::direction).transpose()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        self.fields.optional(key, Value::number)
    }

    fn lane(&self) -> Result<Option<Lane>, Error> {
        self.fields
            .optional("lane", |it| it.keyword(&[("left", Lane::Left), ("right", Lane::Right)]))
    }

    fn size(&self) -> Result<(u32, u32), Error> {
        let size = self.fields.optional("size", |size| size.pair(1..=256, "[width, height]"))?;
        Ok(size.unwrap_or((1, 1)))
    }

    /// A table from item to count, in the file's order.
    fn counts(
        &self,
        key: &str,
        range: RangeInclusive<u32>,
    ) -> Result<Vec<(Value<'a>, u32)>, Error> {
        let mut entries = self.fields.optional(key, Value::entries)?.unwrap_or_default();
        entries.sort_by_key(|entry| entry.key_at);
        entries.into_iter().map(|entry| Ok((entry, entry.whole(range.clone())?))).collect()
    }

    fn station(&self, machine: impl Machine) -> Result<Station, Error> {
        let (width, height) = self.size()?;
        let facing = self.fields.optional("facing", Value::direction)?;
        Ok(with(Station::sized(width, height, machine), facing, Station::facing))
    }
}

fn belt(it: &mut Reader) -> Result<Part, Error> {
    let belt =
        with(it.facing()?.map(Belt::new).unwrap_or_default(), it.number("speed")?, Belt::speed);
    Ok(with(belt, it.fields.optional("join", Value::join)?, Belt::join).into())
}

fn connector(it: &mut Reader) -> Result<Part, Error> {
    let outputs = it.direction_key("outputs")?.map(Value::list).unwrap_or_default();
    let outputs = outputs.into_iter().map(Value::direction).collect::<Result<Vec<_>, _>>()?;
    let side = |key| it.fields.optional(key, Value::direction);
    let mut connector =
        with(Connector::new(outputs.clone()), it.number("speed")?, Connector::speed);
    connector = with(connector, side("prefer_in")?, Connector::prefer_in);
    connector = with(connector, side("prefer_out")?, Connector::prefer_out);
    for entry in it.fields.optional("filter", Value::entries)?.unwrap_or_default() {
        let side = entry.direction()?;
        if it.model == Model::Tiles && !outputs.contains(&side) {
            let (item, side) = (quoted(entry.key), quoted(entry.string()?));
            return Err(
                entry.error(format!("{item} cannot leave by {side}, which is not in `outputs`"))
            );
        }
        connector = connector.filter(it.words.wanted_key(entry)?, side);
    }
    Ok(connector.into())
}

fn source(it: &mut Reader) -> Result<Part, Error> {
    let kinds = it.fields.require("item")?.list().into_iter().map(|name| it.words.made(name));
    let kinds = kinds.collect::<Result<Vec<_>, _>>()?;
    let mut source = with(Source::cycling(it.facing()?, kinds), it.number("rate")?, Source::rate);
    source = with(source, it.fields.optional("count", |it| it.whole(0..=u64::MAX))?, Source::count);
    source = with(source, it.lane()?, Source::lane);
    Ok(with(source, it.number("delay")?, Source::delay).into())
}

fn sink(it: &mut Reader) -> Result<Part, Error> {
    let (width, height) = it.size()?;
    let sink = with(Sink::new().size(width, height), it.lane()?, Sink::lane);
    Ok(with(sink, it.number("rate")?, Sink::rate).into())
}

fn machine(it: &mut Reader) -> Result<Part, Error> {
    let transforms = it.fields.require("transforms")?.list().into_iter();
    let transforms = transforms.map(|value| transform(value, it.words));
    let machine = Transformer::new(transforms.collect::<Result<Vec<_>, _>>()?);
    Ok(with(Processor::new(it.facing()?, machine), it.number("speed")?, Processor::speed).into())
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
    let (mut station, mut total) = (it.station(Storage::new(capacity))?, 0);
    for (entry, count) in it.counts("stock", 0..=10_000_000)? {
        total += u64::from(count);
        if total > capacity {
            return Err(
                entry.error(format!("this makes a stock of {total}, but `capacity` is {capacity}"))
            );
        }
        station = station.stock(it.words.made_key(entry)?, count);
    }
    Ok(station.into())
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
    Ok(it.station(recipe)?.into())
}
