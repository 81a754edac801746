//! Telling a factory's name, a scenario file and a save apart.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use beltwork::{LoadError, Log, Registry, World, free};

use crate::error::{Error, quoted};
use crate::factories::Factory;
use crate::free::{FreeScenario, read_save};
use crate::scenario::Scenario;
use crate::{limits, reader, save};

/// A scenario of either sort, for a host that opens whatever it is given.
#[derive(Clone, Debug)]
pub enum AnyScenario {
    /// A world on a grid.
    Grid(Box<Scenario>),
    /// A free-form world.
    Free(Box<FreeScenario>),
}

/// Evaluates an expression for the scenario in an [`AnyScenario`]. The two sorts have methods of
/// the same names, and so have their worlds.
#[macro_export]
macro_rules! either {
    ($any:expr, $it:ident => $body:expr) => {
        match $any {
            $crate::AnyScenario::Grid($it) => $body,
            $crate::AnyScenario::Free($it) => $body,
        }
    };
}

impl From<Scenario> for AnyScenario {
    fn from(scenario: Scenario) -> Self {
        Self::Grid(scenario.into())
    }
}

impl From<FreeScenario> for AnyScenario {
    fn from(scenario: FreeScenario) -> Self {
        Self::Free(scenario.into())
    }
}

impl Scenario {
    /// As [`AnyScenario::load`], for a world on a grid.
    ///
    /// # Errors
    /// As that, and if the world is free-form.
    pub fn load(
        world: &Path,
        items: Option<u64>,
        progress: impl FnMut(u64, u64),
    ) -> Result<Self, Error> {
        AnyScenario::load(world, items, progress)?.on_grid(world.display())
    }

    /// As [`AnyScenario::open`], for a world on a grid.
    ///
    /// # Errors
    /// As that, and if the world is free-form.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        AnyScenario::open(&path)?.on_grid(path.as_ref().display())
    }

    /// As [`AnyScenario::parse`], for a world on a grid.
    ///
    /// # Errors
    /// As that, and if the world is free-form.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, Error> {
        AnyScenario::parse(name, contents)?.on_grid(name)
    }
}

impl AnyScenario {
    /// Generates the [`Factory`] of this name, or else reads the file. `items` scales a factory,
    /// and `progress` is told how many of how many items are in place.
    ///
    /// # Errors
    /// If it is neither, if `items` is given for a file, or as [`AnyScenario::open`].
    pub fn load(
        world: &Path,
        items: Option<u64>,
        mut progress: impl FnMut(u64, u64),
    ) -> Result<Self, Error> {
        let name = world.to_string_lossy();
        match name.parse::<Factory>() {
            Ok(factory) => {
                let items = items.unwrap_or(Factory::DEFAULT_ITEMS);
                let mut scenario =
                    factory.generate_with_progress(items, |placed| progress(placed, items))?;
                if world.is_file() {
                    scenario.warnings.push(format!(
                        "{name}: this is the generated factory; write ./{name} to open the file"
                    ));
                }
                Ok(scenario.into())
            }
            // A bare word may have been meant as either.
            Err(_) if !name.contains(['.', '/', '\\']) && !world.exists() => {
                let advice = Factory::suggestion(&name);
                Err(Error::new(quoted(&name), format!("is no file and no factory; {advice}")))
            }
            Err(_) if items.is_some() => {
                Err(Error::new(name, "only a generated factory can be scaled; leave out --items"))
            }
            Err(_) => Self::open(world),
        }
    }

    /// Reads a scenario file or a save, whatever its name.
    ///
    /// # Errors
    /// If the file cannot be read, or as [`AnyScenario::parse`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        Self::read(&name, File::open(path).map_err(|error| unreadable(&name, &error))?)
    }

    /// Likewise from a stream, which messages call `name`.
    ///
    /// # Errors
    /// As [`AnyScenario::open`].
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Error> {
        Self::parse(name, &read(stream).map_err(|error| unreadable(name, &error))?)
    }

    /// Builds the scenario in the contents of a scenario file or a save. `name` is what messages
    /// call the file.
    ///
    /// # Errors
    /// The first thing that is wrong: in a scenario file, with its line and column.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, Error> {
        if contents.is_empty() {
            return Err(Error::new(name, "the file is empty"));
        }
        let unloadable = |why| Error::new(name, format!("cannot load this save: {why}"));
        if free::World::is_save(contents) {
            return read_save(contents).map(Self::from).map_err(unloadable);
        }
        if World::is_save(contents) {
            return save::read(contents).map(Self::from).map_err(unloadable);
        }
        if is_mangled_save(contents) {
            let why =
                "cannot load this save: its start is damaged, as if it had been saved as text";
            return Err(Error::new(name, why));
        }
        if is_log(contents) {
            return Err(Error::new(
                name,
                "this is a log of commands, and not a save or a scenario",
            ));
        }
        if contents.len() as u64 > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(Error::new(name, format!("a scenario file may be at most {most} MiB")));
        }
        reader::read(name, contents)
    }

    /// Runs one tick, and then the events that were waiting for it.
    pub fn step(&mut self) {
        either!(self, it => it.step());
    }

    fn on_grid(self, name: impl Display) -> Result<Scenario, Error> {
        match self {
            Self::Grid(scenario) => Ok(*scenario),
            Self::Free(_) => {
                Err(Error::new(name, "this is a free-form world, and one on a grid is needed"))
            }
        }
    }
}

/// All of a save, and of any other file enough to show that it is too long.
fn read(mut file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.by_ref().take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if World::is_save(&bytes) || free::World::is_save(&bytes) {
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

fn unreadable(name: &str, error: &io::Error) -> Error {
    Error::new(name, format!("cannot be read: {error}"))
}

/// Told to save it as UTF-8, as for any other binary file, its owner would spoil it further.
fn is_mangled_save(contents: &[u8]) -> bool {
    let start = &contents[..contents.len().min(32)];
    start.contains(&0) && start.windows(5).any(|word| word == b"BWSAV" || word == b"BWFSV")
}

fn is_log(contents: &[u8]) -> bool {
    let registry = Registry::default();
    let errors = [Log::load(contents, &registry).err(), free::Log::load(contents, &registry).err()];
    errors.iter().any(|error| *error != Some(LoadError::WrongFormat))
}
