//! Opening the worlds that are not generated.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::Result;
use beltwork_scenarios::{Blueprints, Factory, GameData, Options, Scenario};

/// The options for a world that is a Factorio blueprint.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct BlueprintOptions {
    /// The page of a blueprint book, counting from 0, or as in 1/4 that of a book within it
    #[arg(long, value_name = "P", value_delimiter = '/')]
    page: Vec<usize>,
    /// The output of `factorio --dump-data`, for a blueprint from Space Age or a mod
    #[arg(long, value_name = "FILE")]
    data: Option<PathBuf>,
}

impl BlueprintOptions {
    /// Tiles a blueprint to so many items, or by default to a million. `None` if the file is no
    /// blueprint.
    ///
    /// # Errors
    /// If it cannot be read or tiled.
    pub fn tile(&self, path: &Path, items: Option<u64>) -> Result<Option<Scenario>> {
        let mut start = Vec::new();
        if path.is_file() {
            File::open(path)?.take(1024).read_to_end(&mut start)?;
        }
        if !Blueprints::is_blueprint(&start) {
            return Ok(None);
        }
        let mut options = Options::default();
        options.data = self.data.as_ref().map(GameData::open).transpose()?;
        let blueprint = Blueprints::open(path)?.blueprint_with(&self.page, &options)?;
        Ok(Some(blueprint.tiled(items.unwrap_or(Factory::DEFAULT_ITEMS))?))
    }
}
