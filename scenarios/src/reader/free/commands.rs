//! The commands that a program gives as text, for a free-form world. Unlike a file, they go by the
//! numbers of handles and ports.

use beltwork::free::{Belt, Command, Handle, Port, Spot};
use beltwork::{Config, Curve, Lane, PowerGroup};

use super::parts;
use crate::error::Error;
use crate::reader::commands::{each, fill, grant, is_on, power, send};
use crate::reader::events::Entry;
use crate::reader::value::{Fields, Value};
use crate::reader::vocabulary::Vocabulary;

/// Each action, and the other keys that go with it.
const ACTIONS: [(&str, &[&str]); 18] = [
    ("place", &["at", "as"]),
    ("lay", &["as"]),
    ("adjust", &["as"]),
    ("drive", &["as"]),
    ("remove", &[]),
    ("connect", &["to"]),
    ("disconnect", &["to"]),
    ("aim", &["from", "to"]),
    ("cut", &["at", "rest"]),
    ("join", &["rest"]),
    ("put", &["item", "lane"]),
    ("take", &["index"]),
    ("replace", &["item", "index"]),
    ("fill", &["through", "pitch", "setback"]),
    ("power", &["level"]),
    ("meter", &["on"]),
    ("grant", &["item", "count"]),
    ("send", &["item", "count", "exits"]),
];

pub(crate) fn read(
    texts: &[impl AsRef<str>],
    config: &Config,
    words: &mut Vocabulary,
) -> Result<Vec<Command>, Error> {
    each(texts, &ACTIONS, |entry| command(entry, config, words))
}

fn command(entry: &Entry, config: &Config, words: &mut Vocabulary) -> Result<Command, Error> {
    let Entry { ref fields, at, .. } = *entry;
    let need = |key| fields.require(key);
    let index = fields.optional("index", |it| it.whole(0..=u32::MAX))?;
    Ok(match entry.action {
        "place" => {
            let part = parts::read(need("as")?, &[], config, words)?;
            Command::Place(handle(at)?, need("at")?.point()?, part)
        }
        "lay" => Command::Lay(handle(at)?, belt(&need("as")?.fields("a belt")?, words)?),
        "adjust" => Command::Adjust(handle(at)?, parts::read(need("as")?, &[], config, words)?),
        "drive" => {
            let fields = need("as")?.fields("a belt's drive")?;
            fields.allow(&["speed", "power"])?;
            let (speed, group) = drive(&fields, words)?;
            Command::Drive(handle(at)?, speed, group)
        }
        "remove" => Command::Remove(handle(at)?),
        "connect" => Command::Connect(port(at)?, port(need("to")?)?),
        "disconnect" => Command::Disconnect(port(at)?, port(need("to")?)?),
        "aim" => {
            Command::Aim(handle(at)?, fields.optional("from", spot)?, fields.optional("to", spot)?)
        }
        "cut" => Command::Cut(handle(at)?, need("at")?.number()?, handle(need("rest")?)?),
        "join" => Command::Join(handle(at)?, handle(need("rest")?)?),
        "put" => {
            let lane = fields.optional("lane", Value::lane)?.unwrap_or(Lane::Left);
            Command::Put(spot(at)?, lane, words.item(need("item")?)?)
        }
        "take" => match index {
            Some(index) => Command::TakeNth(handle(at)?, index),
            None => Command::Clear(handle(at)?),
        },
        "replace" => Command::Replace(handle(at)?, index.unwrap_or(0), words.item(need("item")?)?),
        "fill" => Command::Fill(fields.optional("through", handle)?, fill(entry, words)?),
        "power" => power(entry, words).map(|(group, level)| Command::SetPower(group, level))?,
        "meter" => Command::Meter(handle(at)?, is_on(fields)?),
        "grant" => {
            let (kind, count) = grant(fields, words)?;
            Command::Grant(handle(at)?, kind, count)
        }
        _ => {
            let (item, count, exits) = send(fields, words)?;
            Command::Send(handle(at)?, item, count, exits)
        }
    })
}

fn belt(fields: &Fields, words: &mut Vocabulary) -> Result<Belt, Error> {
    fields.allow(&["path", "smooth", "length", "speed", "power"])?;
    let points = fields.require("path")?.points()?;
    let is_smooth = fields.optional("smooth", Value::flag)?.unwrap_or(false);
    driven(if is_smooth { Curve::spline(points) } else { Curve::polyline(points) }, fields, words)
}

/// A belt along a path, with the length, speed and power of its table.
pub(super) fn driven(path: Curve, fields: &Fields, words: &mut Vocabulary) -> Result<Belt, Error> {
    let belt =
        fields.optional("length", Value::number)?.into_iter().fold(Belt::new(path), Belt::length);
    let (speed, group) = drive(fields, words)?;
    Ok(group.into_iter().fold(speed.into_iter().fold(belt, Belt::speed), Belt::power))
}

fn drive(
    fields: &Fields,
    words: &mut Vocabulary,
) -> Result<(Option<f64>, Option<PowerGroup>), Error> {
    Ok((fields.optional("speed", Value::number)?, fields.optional("power", |it| words.group(it))?))
}

fn handle(value: Value) -> Result<Handle, Error> {
    value.whole(0..=u32::MAX).map(Handle)
}

fn port(value: Value) -> Result<Port, Error> {
    match value.list()[..] {
        [belt] => handle(belt).map(Port::from),
        [part, number] => Ok(handle(part)?.port(number.whole(0..=u8::MAX)?)),
        _ => Err(value.must_be("a handle, or [handle, port]")),
    }
}

fn spot(value: Value) -> Result<Spot, Error> {
    match value.list()[..] {
        [part] => handle(part).map(Spot::from),
        [belt, distance] => Ok(handle(belt)?.at(distance.number()?)),
        _ => Err(value.must_be("a handle, or [handle, distance]")),
    }
}
