//! The `[parts]` and `[belts]` of a free-form scenario, and the commands that build each.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use beltwork::free::{Command, Handle, Part, Port, Spot, World};
use beltwork::{Config, PowerGroup};
use unicode_normalization::UnicodeNormalization;

use super::{commands, parts};
use crate::error::{Error, quoted};
use crate::limits;
use crate::reader::links::Route;
use crate::reader::value::{Fields, Value};
use crate::reader::vocabulary::Vocabulary;

const BELT_KEYS: &[&str] = &["from", "to", "via", "smooth", "length", "speed", "power", "later"];

struct Entry<'a> {
    /// The entry in its table, whose key is its name.
    value: Value<'a>,
    fields: Fields<'a>,
    /// The command that places or lays it.
    command: Option<Command>,
    /// Its connections, each as the port that gives and the port that takes.
    joints: Vec<(Port, Port)>,
    /// An inserter's pickup and drop.
    aim: Option<[Spot; 2]>,
    /// The inserters that are aimed at it.
    inserters: Vec<Handle>,
}

pub(super) struct Layout<'a> {
    /// By handle. The parts come first.
    entries: Vec<Entry<'a>>,
    parts: usize,
    /// By the composed form of each name.
    handles: BTreeMap<String, Handle>,
}

impl<'a> Layout<'a> {
    pub fn read(file: &Fields<'a>, config: &Config, words: &mut Vocabulary) -> Result<Self, Error> {
        let (parts, belts) = (file.table("parts")?, file.table("belts")?);
        let mut layout = Self { entries: Vec::new(), parts: parts.len(), handles: BTreeMap::new() };
        parts.into_iter().try_for_each(|entry| layout.add(entry, "a part"))?;
        belts.into_iter().try_for_each(|entry| layout.add(entry, "a belt"))?;
        let (parts, belts): (Vec<_>, Vec<_>) =
            layout.handles().partition(|&it| !layout.is_belt(it));
        belts.into_iter().try_for_each(|belt| layout.read_belt(belt, words))?;
        parts.into_iter().try_for_each(|part| layout.read_part(part, config, words))?;
        Ok(layout)
    }

    pub fn handles(&self) -> impl Iterator<Item = Handle> + use<> {
        (0..self.entries.len() as u32).map(Handle)
    }

    pub fn name(&self, handle: Handle) -> &'a str {
        self.entry(handle).value.key
    }

    /// The part or the belt that a value names.
    pub fn find(&self, name: Value) -> Result<Handle, Error> {
        let text = name.string()?;
        let found = self.handles.get(&String::from_iter(text.nfc())).copied();
        found.ok_or_else(|| name.error(format!("no part or belt is called {}", quoted(text))))
    }

    /// Whether it waits for an event to build it.
    pub fn is_later(&self, handle: Handle) -> bool {
        self.entry(handle).fields.get("later").is_some_and(Value::is_true)
    }

    /// The commands that build it, connect it to all else that stands, and aim inserters at it.
    pub fn build(&self, handle: Handle, standing: &mut BTreeSet<Handle>) -> Vec<Command> {
        standing.insert(handle);
        let Entry { command, joints, inserters, .. } = self.entry(handle);
        let stands = |it: &Handle| standing.contains(it);
        let joints = joints.iter().filter(|(from, to)| stands(&from.handle) && stands(&to.handle));
        let aims = inserters.iter().chain([&handle]).filter(|it| stands(it)).filter_map(|&it| {
            let [pickup, drop] =
                self.entry(it).aim?.map(|spot| stands(&spot.handle).then_some(spot));
            Some(Command::Aim(it, pickup, drop))
        });
        let joints = joints.map(|&(from, to)| Command::Connect(from, to));
        command.iter().cloned().chain(joints).chain(aims).collect()
    }

    pub fn error(&self, handle: Handle, message: impl Display) -> Error {
        self.entry(handle).value.key_error(message)
    }

    /// Applies a batch that [`Self::build`] gave.
    pub fn apply(&self, world: &mut World, batch: &[Command]) -> Result<(), Error> {
        world.apply(batch).map(drop).map_err(|error| self.refusal(batch, &error))
    }

    /// Finds out whether such a batch would be refused, and leaves the world as it is.
    pub fn check(&self, world: &mut World, mut batch: Vec<Command>) -> Result<(), Error> {
        // A batch is all or nothing, and this last command is always refused.
        let last = batch.len();
        batch.push(Command::SetPower(PowerGroup(0), f64::NAN));
        let error = world.apply(&batch).err().filter(|error| error.command() != Some(last));
        error.map_or(Ok(()), |error| Err(self.refusal(&batch, &error)))
    }

    /// One for each belt that starts where another ends, and is not connected to it.
    pub fn warnings(&self) -> Vec<String> {
        let open_end = |belt, key| {
            Some(self.end(belt, key).ok().filter(|it| it.1.is_none())?.0.map(f64::to_bits))
        };
        let belts = || self.handles().filter(|&it| self.is_belt(it));
        let is_continued =
            |belt: Handle| self.entry(belt).joints.iter().any(|it| it.0.handle == belt);
        let ends = belts()
            .filter(|&it| !is_continued(it))
            .filter_map(|it| Some((open_end(it, "to")?, it)));
        let ends = BTreeMap::from_iter(ends);
        let warning = |belt| {
            let [own, other] =
                [belt, *ends.get(&open_end(belt, "from")?)?].map(|it| quoted(self.name(it)));
            let why = format!(
                "{own} starts where {other} ends; to connect them, give it that name as its `from`"
            );
            Some(self.error(belt, why).to_string())
        };
        belts().filter_map(warning).collect()
    }

    /// The engine's complaint about a batch, in the file's terms.
    fn refusal(&self, batch: &[Command], error: &beltwork::Error) -> Error {
        let (name, problem) = (|handle| quoted(self.name(handle)), error.problem());
        match batch[error.command().unwrap_or(0)] {
            Command::Connect(from, to) => {
                let belt = if self.is_belt(to.handle) { to.handle } else { from.handle };
                self.error(
                    belt,
                    format!(
                        "{} cannot feed {}: a port {problem}",
                        name(from.handle),
                        name(to.handle)
                    ),
                )
            }
            Command::Aim(inserter, ..) => self.error(
                inserter,
                format!("{} cannot be aimed: a {} {problem}", name(inserter), error.setting()),
            ),
            Command::Place(handle, ..) | Command::Lay(handle, _) => self.error(
                handle,
                format!("{} cannot be built: its {} {problem}", name(handle), error.setting()),
            ),
            ref other => unreachable!("{other:?} is never refused"),
        }
    }

    fn entry(&self, handle: Handle) -> &Entry<'a> {
        &self.entries[handle.0 as usize]
    }

    fn entry_mut(&mut self, handle: Handle) -> &mut Entry<'a> {
        &mut self.entries[handle.0 as usize]
    }

    fn is_belt(&self, handle: Handle) -> bool {
        handle.0 as usize >= self.parts
    }

    fn add(&mut self, value: Value<'a>, owner: &'static str) -> Result<(), Error> {
        let name = quoted(value.key);
        if !value.is_table() && super::KEYS.iter().any(|key| key.eq_ignore_ascii_case(value.key)) {
            return Err(value.key_error(format!("{name} is a setting; move it above the tables")));
        } else if value.key.len() > limits::NAME_BYTES {
            return Err(
                value.key_error(format!("a name may be at most {} bytes long", limits::NAME_BYTES))
            );
        } else if self
            .handles
            .insert(value.key.nfc().collect(), Handle(self.entries.len() as u32))
            .is_some()
        {
            return Err(
                value.key_error(format!("{name} is the name of a part too; choose another"))
            );
        }
        let (fields, (command, joints, aim, inserters)) =
            (value.fields(owner)?, Default::default());
        fields.optional("later", Value::flag)?;
        self.entries.push(Entry { value, fields, command, joints, aim, inserters });
        Ok(())
    }

    /// The point at which a belt starts or ends, and the part or belt that it meets there.
    fn end(&self, belt: Handle, key: &str) -> Result<([f64; 3], Option<Handle>), Error> {
        let value = self.entry(belt).fields.require(key)?;
        if value.is_list() {
            return Ok((value.point()?, None));
        }
        let other = self.find(value)?;
        let fields = &self.entry(other).fields;
        let point = match (self.is_belt(other), fields.get("to")) {
            (false, _) => fields.require("at")?,
            (true, Some(end)) if key == "from" && end.is_list() => end,
            (true, _) => {
                let advice =
                    "end the first at a point, and give the second `from` with the first's name";
                return Err(value.error(format!("to join two belts, {advice}")));
            }
        };
        Ok((point.point()?, Some(other)))
    }

    fn read_belt(&mut self, handle: Handle, words: &mut Vocabulary) -> Result<(), Error> {
        let fields = &self.entry(handle).fields;
        fields.allow(BELT_KEYS)?;
        let ((start, from), (end, to)) = (self.end(handle, "from")?, self.end(handle, "to")?);
        let belt = commands::driven(Route::read(fields)?.curve(start, end), fields, words)?;
        self.entry_mut(handle).command = Some(Command::Lay(handle, belt));

        for (other, is_start) in [(from, true), (to, false)] {
            let Some(other) = other else { continue };
            let taken = if self.is_belt(other) { 0 } else { self.entry(other).joints.len() };
            let port = other.port(u8::try_from(taken).unwrap_or(u8::MAX));
            let joint = if is_start { (port, handle.into()) } else { (handle.into(), port) };
            for owner in BTreeSet::from([handle, other]) {
                self.entry_mut(owner).joints.push(joint);
            }
        }
        Ok(())
    }

    fn read_part(
        &mut self,
        handle: Handle,
        config: &Config,
        words: &mut Vocabulary,
    ) -> Result<(), Error> {
        let Entry { value, fields, joints, .. } = self.entry(handle);
        let ports = joints.iter().map(|(from, to)| match from.handle == handle {
            true => (self.name(to.handle), true),
            false => (self.name(from.handle), false),
        });
        let part = parts::read(*value, &Vec::from_iter(ports), config, words)?;
        let position = fields.require("at")?.point()?;
        if matches!(part, Part::Inserter(_)) {
            let aim = [self.spot(fields.require("from")?)?, self.spot(fields.require("to")?)?];
            self.entry_mut(handle).aim = Some(aim);
            aim.iter().for_each(|spot| self.entry_mut(spot.handle).inserters.push(handle));
        }
        self.entry_mut(handle).command = Some(Command::Place(handle, position, part));
        Ok(())
    }

    /// A part's name, or a belt's name and a distance along it.
    pub fn spot(&self, value: Value) -> Result<Spot, Error> {
        match value.list()[..] {
            [name, distance] if self.is_belt(self.find(name)?) => {
                Ok(self.find(name)?.at(distance.number()?))
            }
            [name] if !self.is_belt(self.find(name)?) => Ok(self.find(name)?.into()),
            _ => {
                Err(value
                    .must_be("a part's name, or a belt's and a distance as in [\"ramp\", 2.5]"))
            }
        }
    }
}
