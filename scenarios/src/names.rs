//! The names of item kinds, which the engine knows only as numbers.

use std::collections::BTreeMap;

use beltwork::Kind;
use unicode_normalization::UnicodeNormalization;

#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// By kind, as first written.
    spellings: Vec<String>,
    /// By composed form, since `é` can be saved as one character or as two.
    kinds: BTreeMap<String, Kind>,
}

impl Names {
    /// The kind with a name, numbered if it is new. `None` once all numbers are taken.
    pub fn kind(&mut self, name: &str) -> Option<Kind> {
        let composed: String = name.nfc().collect();
        if let Some(&kind) = self.kinds.get(&composed) {
            return Some(kind);
        }
        let kind = Kind(self.spellings.len().try_into().ok()?);
        self.spellings.push(name.to_owned());
        self.kinds.insert(composed, kind);
        Some(kind)
    }

    pub fn name(&self, kind: Kind) -> &str {
        self.spellings.get(usize::from(kind.0)).map_or("?", String::as_str)
    }
}
