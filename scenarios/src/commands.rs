//! Editing a world by commands that are text, for a host in another language.

use beltwork::{Applied, free};

use crate::edit::Edit;
use crate::error::Error;
use crate::names::Names;
use crate::open::AnyScenario;
use crate::reader::{self, Vocabulary};

/// What came of a batch, less its inverse. Its indices are those of the texts.
#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    /// On a grid.
    Grid(Applied),
    /// In a free-form world.
    Free(free::Applied),
}

/// A batch that has been read, or one that undoes another.
#[derive(Clone, Debug, PartialEq)]
pub enum AnyEdit {
    /// On a grid.
    Grid(Edit),
    /// In a free-form world.
    Free(Vec<free::Command>),
}

impl AnyScenario {
    /// An empty world. The text is TOML, with the settings that `docs/web.md` lists.
    ///
    /// # Errors
    /// If a key is unknown, or a setting is out of range.
    pub fn with_settings(settings: &str) -> Result<Self, Error> {
        reader::commands::empty_world(settings)
    }

    /// Applies a batch. Each text is a TOML table, with the keys that `docs/web.md` lists.
    ///
    /// ```
    /// let mut world = beltwork_scenarios::AnyScenario::with_settings("lanes = 2")?;
    /// let (_, undo) = world.apply(&["build = [0, 0]\nas = { part = 'belt', facing = 'east' }"])?;
    /// world.undo(&undo)?;
    /// let refusal = world.apply(&["rotate = [0, 0]", "remove = 3"]).unwrap_err().to_string();
    /// assert_eq!(refusal, "command 1: `remove` must be a tile, written as [x, y], but is `3`");
    /// # Ok::<(), beltwork_scenarios::Error>(())
    /// ```
    ///
    /// # Errors
    /// If any command is bad. Nothing has then changed, and no new name has been given a number.
    pub fn apply(&mut self, texts: &[impl AsRef<str>]) -> Result<(Outcome, AnyEdit), Error> {
        let (items, groups) = self.names_mut();
        let counts = [&items, &groups].map(|names| names.spellings().len());
        let mut words = Vocabulary::new(std::mem::take(items), std::mem::take(groups));
        let batch = self.read_batch(texts, &mut words);
        let (items, groups) = self.names_mut();
        (*items, *groups) = (words.items, words.groups);

        let outcome = batch.and_then(|(batch, sources)| self.carry_out(&batch, |it| sources[it]));
        if outcome.is_err() {
            let (items, groups) = self.names_mut();
            items.truncate(counts[0]);
            groups.truncate(counts[1]);
        }
        outcome
    }

    /// Applies a batch that an earlier one returned.
    ///
    /// # Errors
    /// If later edits have made it impossible, or it is from a world of the other sort.
    pub fn undo(&mut self, undo: &AnyEdit) -> Result<(Outcome, AnyEdit), Error> {
        self.carry_out(undo, |index| index)
    }

    /// The names of the items, and of the power groups.
    pub(crate) fn names_mut(&mut self) -> (&mut Names, &mut Names) {
        crate::either!(self, it => (&mut it.names, &mut it.groups))
    }

    /// With the index of the text that each command is from.
    fn read_batch(
        &self,
        texts: &[impl AsRef<str>],
        words: &mut Vocabulary,
    ) -> Result<(AnyEdit, Vec<usize>), Error> {
        Ok(match self {
            Self::Grid(it) => {
                let read = reader::commands::read(texts, it.world().config(), words)?;
                let (sources, commands): (_, Vec<_>) = read.into_iter().unzip();
                (AnyEdit::Grid(commands.into()), sources)
            }
            Self::Free(it) => {
                let commands = reader::free::commands::read(texts, it.world().config(), words)?;
                (AnyEdit::Free(commands), Vec::from_iter(0..texts.len()))
            }
        })
    }

    fn carry_out(
        &mut self,
        batch: &AnyEdit,
        source: impl Fn(usize) -> usize,
    ) -> Result<(Outcome, AnyEdit), Error> {
        let refuse = |error: beltwork::Error| {
            let place = error.command().map(|index| reader::commands::name(source(index)));
            let why = format!("`{}` {}", error.setting(), error.problem());
            Error::new(place.as_deref().unwrap_or("the batch"), why)
        };
        match (self, batch) {
            (Self::Grid(it), AnyEdit::Grid(edit)) => {
                let (mut applied, undo) = it.edit_in_full(edit).map_err(refuse)?;
                let lists = [&mut applied.no_room, &mut applied.no_port, &mut applied.no_target];
                lists.into_iter().flatten().for_each(|index| *index = source(*index));
                Ok((Outcome::Grid(applied), AnyEdit::Grid(undo)))
            }
            (Self::Free(it), AnyEdit::Free(commands)) => {
                let mut applied = it.edit(commands).map_err(refuse)?;
                let undo = AnyEdit::Free(std::mem::take(&mut applied.inverse));
                Ok((Outcome::Free(applied), undo))
            }
            _ => Err(Error::new("undo", "this is from a world of another sort")),
        }
    }
}
