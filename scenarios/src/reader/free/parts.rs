//! The parts of a free-form scenario. They have the keys of a legend's parts, less those that speak
//! of tiles and sides.

use std::collections::BTreeMap;

use beltwork::free::{Connector, Part};
use beltwork::{Config, Filter, Kind};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, quoted};
use crate::reader::parts::Sort;
use crate::reader::settings::Reader;
use crate::reader::value::Value;
use crate::reader::vocabulary::Vocabulary;

const SORTS: [&str; 8] =
    ["connector", "source", "sink", "inserter", "machine", "storage", "assembler", "port"];

const GRID_KEYS: [&str; 8] =
    ["facing", "outputs", "size", "exits", "inputs", "reach", "pickup_at", "drop_at"];

/// `ports` has the name of the belt at each of the part's ports, and whether it starts there.
pub(super) fn read(
    entry: Value,
    ports: &[(&str, bool)],
    config: &Config,
    words: &mut Vocabulary,
) -> Result<Part, Error> {
    let mut fields = entry.fields("a part")?;
    let sort = Sort::of(&fields, SORTS)?;
    let (mut keys, _) = sort.keys();
    keys.retain(|key| !GRID_KEYS.contains(key));
    match sort.0 {
        // These have no belt of their own here.
        "connector" => keys.retain(|key| !["speed", "power"].contains(key)),
        "machine" => keys.retain(|&key| key != "speed"),
        "inserter" if !fields.is_command() => keys.extend(["from", "to"]),
        _ => {}
    }
    if !fields.is_command() {
        keys.extend(["at", "later"]);
    }
    let owner = format!("{} in a free-form world", sort.noun());
    fields.owner = &owner;
    fields.allow(&keys)?;
    let most = if sort.0 == "connector" { Connector::PORTS } else { Part::PORTS };
    if ports.len() > most.into() {
        let (name, count) = (quoted(entry.key), ports.len());
        return Err(entry.key_error(format!("{name} has {count} belts, but only {most} ports")));
    }

    let mut reader = Reader::new(fields, config.model, words);
    reader.ports = Some(ports);
    match sort.0 {
        "connector" => connector(&mut reader).map(Part::from),
        _ => sort.read(&mut reader, config)?.try_into().map_err(|error| entry.error(error)),
    }
}

fn connector(reader: &mut Reader) -> Result<Connector, Error> {
    let order = |key, port: fn(&Reader, Value) -> Result<u8, Error>| {
        let names = reader.fields.get(key).map(Value::list).unwrap_or_default();
        names.into_iter().map(|name| port(reader, name)).collect::<Result<Vec<_>, _>>()
    };
    let mut connector = Connector::new()
        .input_order(order("prefer_in", input)?)
        .output_order(order("prefer_out", output)?);
    if let Some(name) = reader.fields.get("overflow") {
        connector = connector.overflow(output(reader, name)?);
    }
    let mut bound = BTreeMap::<u8, Vec<Kind>>::new();
    if let Some(filter) = reader.fields.get("filter") {
        for (kind, port) in reader.bindings(filter, output)? {
            bound.entry(port).or_default().push(kind);
        }
    }
    let routes = bound.into_iter().map(|(port, kinds)| (port, Filter::only(kinds)));
    Ok(routes
        .chain(reader.routes(output)?)
        .fold(connector, |it, (port, filter)| it.route(port, filter)))
}

fn input(reader: &Reader, name: Value) -> Result<u8, Error> {
    port(reader, name, false)
}

fn output(reader: &Reader, name: Value) -> Result<u8, Error> {
    port(reader, name, true)
}

/// The port at which the belt of some name starts, or ends. A command gives its number instead.
fn port(reader: &Reader, name: Value, starts: bool) -> Result<u8, Error> {
    if name.text.is_command {
        return name.whole(0..=Connector::PORTS - 1);
    }
    let (text, ports) = (name.string()?, reader.ports.unwrap_or_default());
    let found = ports.iter().position(|it| it.1 == starts && it.0.nfc().eq(text.nfc()));
    found.map(|it| it as u8).ok_or_else(|| {
        let verb = if starts { "starts" } else { "ends" };
        name.error(format!("no belt called {} {verb} at this connector", quoted(text)))
    })
}
