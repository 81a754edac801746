//! What the characters of a map stand for.

use std::collections::BTreeMap;

use beltwork::{Belt, Config, Direction, Model, Part};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::parts;
use super::value::Value;
use super::vocabulary::Vocabulary;
use crate::error::{Error, quoted};

const ARROWS: [([&str; 2], Direction); 4] = [
    (["^", "↑"], Direction::North),
    ([">", "→"], Direction::East),
    (["v", "↓"], Direction::South),
    (["<", "←"], Direction::West),
];

pub(super) fn arrow(symbol: &str) -> Option<Direction> {
    ARROWS.iter().find(|(symbols, _)| symbols.contains(&symbol)).map(|&(_, way)| way)
}

pub(super) struct Legend {
    pub model: Model,
    /// The part that each character builds, or `None` for the empty ones.
    parts: BTreeMap<String, Option<Part>>,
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
                symbols.map(|symbol| (symbol.to_owned(), Some(Belt::new(facing).into())))
            })),
            _ => parts.extend([("o".to_owned(), Some(Belt::default().into()))]),
        }
        for entry in table.map(Value::entries).transpose()?.unwrap_or_default() {
            let symbol = quoted(entry.key);
            if super::KEYS.iter().any(|key| key.eq_ignore_ascii_case(entry.key)) {
                return Err(
                    entry.key_error(format!("{symbol} is a setting; move it above [legend]"))
                );
            }
            if entry.key.graphemes(true).count() != 1 || entry.key.starts_with(char::is_control) {
                return Err(entry.key_error(format!(
                    "the legend's key {symbol} must be one character that shows"
                )));
            }
            let part = parts::read(entry, config, words)?;
            if parts.insert(entry.key.nfc().collect(), Some(part)).is_some()
                || arrow(entry.key).is_some()
            {
                let message = format!("{symbol} already has a meaning in a map; choose another");
                return Err(entry.key_error(message));
            }
        }
        Ok(Self { model: config.model, parts })
    }

    /// What a character builds, or why it cannot.
    pub fn part(&self, symbol: &str) -> Result<Option<&Part>, String> {
        let found =
            self.parts.get(symbol).or_else(|| self.parts.get(&symbol.nfc().collect::<String>()));
        found.map(Option::as_ref).ok_or_else(|| {
            let twin =
                self.parts.keys().find(|known| known.to_lowercase() == symbol.to_lowercase());
            let advice = match (twin, self.model) {
                _ if arrow(symbol).is_some() => {
                    return "in an `edge_map` an arrow stands between two tiles, and a belt is `o`"
                        .to_owned();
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
