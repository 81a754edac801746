//! What the characters of a map stand for.

use std::collections::BTreeMap;

use beltwork::{Belt, Config, Direction, Model, Part};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::value::Value;
use super::vocabulary::Vocabulary;
use super::{links, parts};
use crate::error::{Error, quoted};
use crate::limits;

const ARROWS: [([&str; 2], Direction); 4] = [
    (["^", "↑"], Direction::North),
    ([">", "→"], Direction::East),
    (["v", "↓"], Direction::South),
    (["<", "←"], Direction::West),
];

pub(super) fn arrow(symbol: &str) -> Option<Direction> {
    ARROWS.iter().find(|(symbols, _)| symbols.contains(&symbol)).map(|&(_, way)| way)
}

/// Alike for characters that differ only in letter case, in width, or in being drawn as emoji.
fn folded(symbol: &str) -> String {
    let plain = symbol.nfkc().filter(|it| !matches!(it, '\u{fe0e}' | '\u{fe0f}'));
    plain.flat_map(char::to_lowercase).collect()
}

pub(super) struct Legend {
    pub model: Model,
    /// By each character's composed form. The empty ones have `None`.
    parts: BTreeMap<String, Option<Meaning>>,
}

pub(super) struct Meaning {
    /// The character as the legend spells it, which is what reports call a sink.
    pub label: String,
    pub part: Part,
    /// If the part is an end of a link.
    pub link: Option<links::Plan>,
}

impl Meaning {
    fn entry(symbol: &str, part: impl Into<Part>) -> (String, Option<Self>) {
        (
            symbol.nfc().collect(),
            Some(Self { label: symbol.to_owned(), part: part.into(), link: None }),
        )
    }
}

impl Legend {
    pub fn read(
        table: Option<Value>,
        config: &Config,
        words: &mut Vocabulary,
    ) -> Result<Self, Error> {
        let mut parts = BTreeMap::from([(".".to_owned(), None), (" ".to_owned(), None)]);
        match config.model {
            Model::Tiles => parts.extend(ARROWS.iter().flat_map(|&(symbols, facing)| {
                symbols.map(|symbol| Meaning::entry(symbol, Belt::new(facing)))
            })),
            _ => parts.extend([Meaning::entry("o", Belt::default())]),
        }
        let entries = table.map(Value::entries).transpose()?.unwrap_or_default();
        if let Some(extra) = entries.get(limits::LEGEND_ENTRIES) {
            let most = limits::LEGEND_ENTRIES;
            return Err(extra.key_error(format!("a legend may have at most {most} entries")));
        }
        for entry in entries {
            let symbol = quoted(entry.key);
            if super::KEYS.iter().any(|key| key.eq_ignore_ascii_case(entry.key)) {
                return Err(
                    entry.key_error(format!("{symbol} is a setting; move it above [legend]"))
                );
            }
            if entry.key.len() > limits::NAME_BYTES
                || entry.key.graphemes(true).count() != 1
                || entry.key.starts_with(char::is_control)
            {
                return Err(entry.key_error(format!(
                    "the legend's key {symbol} must be one character that shows"
                )));
            }
            let (key, mut meaning) = Meaning::entry(entry.key, parts::read(entry, config, words)?);
            if let Some(Meaning { part: Part::Link(_), link, .. }) = &mut meaning {
                *link = Some(links::Plan::read(&entry.fields("a link")?)?);
            }
            if parts.insert(key, meaning).is_some() || arrow(entry.key).is_some() {
                let message = format!("{symbol} already has a meaning in a map; choose another");
                return Err(entry.key_error(message));
            }
        }
        Ok(Self { model: config.model, parts })
    }

    /// What a character builds, if it is in the legend.
    pub fn get(&self, symbol: &str) -> Option<Option<&Meaning>> {
        let composed = || self.parts.get(&symbol.nfc().collect::<String>());
        self.parts.get(symbol).or_else(composed).map(Option::as_ref)
    }

    /// What a character builds, or why it cannot.
    pub fn look_up(&self, symbol: &str) -> Result<Option<&Meaning>, String> {
        self.get(symbol).ok_or_else(|| {
            let wanted = folded(symbol);
            let twin = self.parts.keys().find(|known| folded(known) == wanted);
            let advice = match (twin, self.model) {
                _ if arrow(symbol).is_some() => {
                    return "in an `edge_map` an arrow stands between two tiles, and a belt is `o`"
                        .to_owned();
                }
                _ if symbol.trim().is_empty() => {
                    "it is a special space, so type a plain one or `.`".to_owned()
                }
                (Some(twin), _) => format!("did you mean {}?", quoted(twin)),
                (None, Model::Tiles) => {
                    "add it to [legend], or use `>`, `<`, `^`, `v` or `.`".to_owned()
                }
                (None, _) => "add it to [legend], or use `o` or `.`".to_owned(),
            };
            format!("{} is not in the legend; {advice}", quoted(symbol))
        })
    }
}
