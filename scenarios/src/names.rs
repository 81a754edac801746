//! Names for what the engine knows only by number, such as the kinds of item.

use std::borrow::Cow;
use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// By number, as first written.
    spellings: Vec<String>,
    /// By composed form, since `é` can be saved as one character or as two.
    numbers: BTreeMap<String, u16>,
    /// A game's own save has no place for names, so all goes by number there, as in `#7`.
    pub goes_by_number: bool,
}

impl Names {
    pub fn by_number() -> Self {
        Self { goes_by_number: true, ..Self::default() }
    }

    /// Forgets all but the first so many.
    pub fn truncate(&mut self, count: usize) {
        for name in self.spellings.drain(count..) {
            self.numbers.remove(&name.nfc().collect::<String>());
        }
    }

    pub fn find(&self, name: &str) -> Option<u16> {
        if self.goes_by_number {
            return name.strip_prefix('#')?.parse().ok();
        }
        self.numbers.get(&name.nfc().collect::<String>()).copied()
    }

    /// The number of a name, which is given one if it is new. `None` once all are taken.
    pub fn number(&mut self, name: &str) -> Option<u16> {
        self.find(name).or_else(|| {
            let number = self.spellings.len().try_into().ok().filter(|_| !self.goes_by_number)?;
            self.spellings.push(name.to_owned());
            self.numbers.insert(name.nfc().collect(), number);
            Some(number)
        })
    }

    /// A number that has no name is called as in `#7`.
    pub fn name(&self, number: u16) -> Cow<'_, str> {
        self.spellings
            .get(usize::from(number))
            .map_or_else(|| format!("#{number}").into(), Cow::from)
    }

    pub fn numbers(&self) -> impl Iterator<Item = u16> {
        (0..=u16::MAX).take(self.spellings.len())
    }

    pub fn spellings(&self) -> &[String] {
        &self.spellings
    }

    /// `None` if two are the same name, or they are too many.
    pub fn from_spellings(spellings: &[String]) -> Option<Self> {
        let mut names = Self::default();
        let mut numbered = spellings.iter().enumerate();
        numbered
            .all(|(index, name)| names.number(name).map(usize::from) == Some(index))
            .then_some(names)
    }
}
