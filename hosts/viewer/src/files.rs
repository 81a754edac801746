//! The file that the sandbox saves to and loads from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use beltwork_cli::{Destination, is_factory, is_save};
use beltwork_scenarios::AnyScenario;

/// Where a sandbox is saved.
#[derive(Clone, Debug)]
pub struct SaveFile {
    path: PathBuf,
    /// What was opened, which is never written over unless it is a save.
    world: PathBuf,
    /// Whether the player has opened or written the file, and so means it to be replaced.
    is_claimed: bool,
}

impl SaveFile {
    /// The file that the player named.
    ///
    /// # Errors
    /// If it could not be written, or is the scenario or blueprint at `world`.
    pub fn named(path: &Path, world: &Path) -> Result<Self> {
        Destination::for_save(path, world)?;
        let is_world = path.canonicalize().is_ok_and(|it| world.canonicalize().ok() == Some(it));
        let is_claimed = is_world && !is_factory(world);
        Ok(Self { path: path.to_owned(), world: world.to_owned(), is_claimed })
    }

    /// The file that was opened if that is a save, or else [one of its name](Self::called).
    pub fn after(world: &Path) -> Self {
        match is_save(world) && !is_factory(world) {
            true => Self { path: world.to_owned(), world: world.to_owned(), is_claimed: true },
            false => Self::called(world),
        }
    }

    /// One in the current folder that has the world's name, and ends in `.save`.
    pub fn called(world: &Path) -> Self {
        let name = Path::new(world.file_name().unwrap_or_default());
        let is_taken = name.extension() == Some("save".as_ref());
        let path = name.with_extension(if is_taken { "save.save" } else { "save" });
        Self { path, world: world.to_owned(), is_claimed: false }
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether saving would replace a file that this world did not come from.
    pub(crate) fn is_a_strangers(&self) -> bool {
        !self.is_claimed && self.path.is_file()
    }

    pub(crate) fn write(&mut self, save: &[u8]) -> Result<()> {
        Destination::for_save(&self.path, &self.world)?.replace(save)?;
        self.is_claimed = true;
        Ok(())
    }

    pub(crate) fn read(&self) -> Result<AnyScenario> {
        Ok(AnyScenario::open(&self.path)?)
    }

    pub(crate) fn claim(&mut self) {
        self.is_claimed = true;
    }
}
