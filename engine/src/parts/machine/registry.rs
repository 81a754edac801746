//! Saves and loads machines, whose types only the game knows.
//!
//! A file has one table of machines, each with its type's name, version and bytes, and parts refer
//! to the entries by index. [`MachineTableWriter`] builds that table while saving. On loading, the
//! game's [`Registry`] maps each name to a type, and makes a [`MachineTable`].

use std::any::TypeId;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::fmt;

use super::erased::DynMachine;
use super::{Assembler, Machine, Port, Prototype, Storage, Transformer, Transforms};
use crate::base::error::LoadError;
use crate::base::item::Item;
use crate::base::memory::Map;
use crate::base::wire::{Read, Reader, Wire, put_blob};

type Loader = fn(&[u8], u32) -> Option<Prototype>;

/// The types of machine that a save may have. The default has the built-in ones.
#[derive(Clone)]
pub struct Registry {
    /// `None` for a name that two types have claimed.
    types: BTreeMap<&'static str, Option<(TypeId, Loader)>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self { types: BTreeMap::new() }
            .with::<Transformer>()
            .with::<Storage>()
            .with::<Assembler>()
            .with::<Port>()
            .with::<Misnamed>()
    }
}

/// Stands in a log for a game's machine that has taken a built-in one's name. A world refused that
/// batch. Read back as the built-in machine it would be accepted, but this is refused just as it
/// was.
#[derive(Clone)]
struct Misnamed;

impl Machine for Misnamed {
    const NAME: &str = "beltwork/misnamed";

    fn progress(&mut self, _: Item) -> Transforms {
        Transforms::default()
    }

    fn save(&self, _: &mut Vec<u8>) {}

    fn load(_: &[u8], _: u32) -> Option<Self> {
        Some(Self)
    }
}

impl Registry {
    /// Adds a type. If two types have the same name, any file that uses the name is refused, since
    /// either might be meant.
    #[must_use]
    pub fn with<M: Machine>(mut self) -> Self {
        let load: Loader = |bytes, version| {
            (version <= M::VERSION).then(|| M::load(bytes, version))?.map(Prototype::new)
        };
        let entry = self.types.entry(M::NAME).or_insert(Some((TypeId::of::<M>(), load)));
        entry.take_if(|(id, _)| *id != TypeId::of::<M>());
        self
    }

    /// Reads what a [`MachineTableWriter`] wrote.
    pub(crate) fn read(&self, reader: &mut Reader) -> Read<MachineTable> {
        let (mut machines, mut unknown) = (Vec::new(), Vec::new());
        for _ in 0..reader.count()? {
            let name = String::from_utf8_lossy(reader.blob()?);
            let (version, state) = (reader.get()?, reader.blob()?);
            match self.types.get(&*name) {
                Some(Some((_, load))) => {
                    let bad = || LoadError::BadMachine { name: name.to_string(), version };
                    machines.push((load(state, version).ok_or_else(bad)?, state.len()));
                }
                Some(None) => return Err(LoadError::AmbiguousMachine { name: name.into() }),
                None => unknown.push(name.into_owned()),
            }
        }
        unknown.sort_unstable();
        unknown.dedup();
        if !unknown.is_empty() {
            return Err(LoadError::UnknownMachines { names: unknown });
        }
        Ok(MachineTable { machines, last_length: Cell::new(0) })
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.types.keys()).finish()
    }
}

/// The table of machines of a file that is being written. Machines that save the same bytes share
/// an entry.
#[derive(Default)]
pub(crate) struct MachineTableWriter {
    numbers: Map<Vec<u8>, usize>,
    entries: Vec<u8>,
    state: Vec<u8>,
    last_length: usize,
}

impl MachineTableWriter {
    /// Adds a machine to the table unless an equal entry is there, and appends the entry's index to
    /// `bytes`.
    pub fn write_index(&mut self, machine: &dyn DynMachine, bytes: &mut Vec<u8>) {
        let Self { numbers, entries, state, last_length } = self;
        let machine = if machine.is_misnamed() { &Misnamed } else { machine };
        state.clear();
        machine.save(state);
        *last_length = state.len();
        let start = entries.len();
        put_blob(machine.name().as_bytes(), entries);
        machine.version().put(entries);
        put_blob(state, entries);
        match numbers.get(&entries[start..]) {
            Some(number) => {
                number.put(bytes);
                entries.truncate(start);
            }
            None => {
                numbers.len().put(bytes);
                numbers.insert(entries[start..].to_vec(), numbers.len());
            }
        }
    }

    /// The size in bytes of the machine that was last written, for counting a save's
    /// [bulk](crate::parts::bulk). A second call returns 0.
    pub fn take_length(&mut self) -> usize {
        std::mem::take(&mut self.last_length)
    }

    pub fn write(self, bytes: &mut Vec<u8>) {
        self.numbers.len().put(bytes);
        bytes.extend(self.entries);
    }
}

/// The machines of a file that is being read.
pub(crate) struct MachineTable {
    /// Each machine, with the size of its state in the file. Saving it again could give another
    /// size, if the game's type has a newer version.
    machines: Vec<(Prototype, usize)>,
    last_length: Cell<usize>,
}

impl MachineTable {
    /// Reads what [`MachineTableWriter::write_index`] wrote.
    pub fn look_up(&self, reader: &mut Reader) -> Read<Prototype> {
        let entry = self.machines.get(reader.get::<usize>()?);
        let (machine, length) = entry.ok_or(LoadError::Invalid("a machine's number"))?;
        self.last_length.set(*length);
        Ok(machine.clone())
    }

    /// The size in bytes of the machine that was last looked up. A second call returns 0.
    pub fn take_length(&self) -> usize {
        self.last_length.take()
    }
}
