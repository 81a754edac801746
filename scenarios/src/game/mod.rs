//! Factorio's figures: how large each entity is, how fast it works, and what each recipe needs.
//!
//! They come from a dump of the game's prototypes, which [`dump`] converts to a [`Table`]. Two
//! tables are built in, and `scenarios/data/README.md` says how to write them again.

mod dump;
mod table;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

pub(crate) use self::dump::fields::vector;
pub(crate) use self::table::*;
use crate::error::Error;

/// The largest dump. That of Space Age is about a tenth of this.
const MAX_BYTES: u64 = 256 << 20;

/// The entities, recipes and items of one version of Factorio, with its mods.
///
/// A blueprint is read with the built-in figures for its version, unless
/// [`Options::data`](crate::Options::data) has others.
#[derive(Clone, Debug, PartialEq)]
pub struct GameData(pub(crate) Arc<Table>);

impl GameData {
    /// Reads the file `data-raw-dump.json`, which `factorio --dump-data` writes.
    ///
    /// # Errors
    /// If it cannot be read, or as [`GameData::parse`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let unreadable = |error| Error::new(&name, format!("cannot be read: {error}"));
        let file = File::open(path).map_err(unreadable)?;
        check_size(&name, file.metadata().map_err(unreadable)?.len())?;
        let mut contents = Vec::new();
        file.take(MAX_BYTES + 1).read_to_end(&mut contents).map_err(unreadable)?;
        Self::parse(&name, &contents)
    }

    /// Converts the contents of such a file. `name` is what messages call it.
    ///
    /// # Errors
    /// If it is too large, cut short, damaged, or no dump of the game's data.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, Error> {
        check_size(name, contents.len() as u64)?;
        let (text, ..) = encoding_rs::UTF_8.decode(contents);
        dump::convert(&text).map(|it| Self(Arc::new(it))).map_err(|why| Error::new(name, why))
    }

    /// The figures in the form of the built-in tables. An `expansion` adds its belts, inserters,
    /// drills, modules and qualities, and the sizes of its other entities.
    pub fn to_table(&self, expansion: Option<&Self>) -> String {
        let mut table = Table::clone(&self.0);
        expansion.into_iter().for_each(|it| table.extend(&it.0));
        table.to_json()
    }

    pub(crate) fn built_in(is_version_2: bool) -> &'static Self {
        fn read(json: &str) -> GameData {
            GameData(Arc::new(serde_json::from_str(json).expect("`to_table` wrote it")))
        }
        static FIRST: LazyLock<GameData> =
            LazyLock::new(|| read(include_str!("../../data/factorio-1.json")));
        static SECOND: LazyLock<GameData> =
            LazyLock::new(|| read(include_str!("../../data/factorio-2.json")));
        if is_version_2 { &SECOND } else { &FIRST }
    }
}

fn check_size(name: &str, bytes: u64) -> Result<(), Error> {
    match bytes > MAX_BYTES {
        true => Err(Error::new(name, format!("game data may take {} MiB", MAX_BYTES >> 20))),
        false => Ok(()),
    }
}
