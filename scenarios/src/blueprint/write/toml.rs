//! TOML's values, each on one line.

use std::fmt::{Display, Write};

use beltwork::Direction;

/// The keys of a table with their values, which are already written.
pub(super) type Keys = Vec<(&'static str, String)>;

pub(super) fn table(entries: impl IntoIterator<Item = (impl Display, String)>) -> String {
    let entries: Vec<_> =
        entries.into_iter().map(|(key, value)| format!("{key} = {value}")).collect();
    if entries.is_empty() { "{}".to_owned() } else { format!("{{ {} }}", entries.join(", ")) }
}

pub(super) fn list(values: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", values.into_iter().collect::<Vec<_>>().join(", "))
}

/// To nine places, which hides the errors of arithmetic: 0.1 + 0.2 is written as 0.3.
pub(super) fn number(value: f64) -> String {
    ((value * 1e9).round().max(1.0) / 1e9).to_string()
}

pub(super) fn compass(direction: Direction) -> String {
    string(match direction {
        Direction::North => "north",
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
    })
}

/// With all escaped that would end it or that a terminal would act on or hide.
pub(super) fn string(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => written.extend(['\\', character]),
            _ if character == '\'' || character.escape_debug().len() == 1 => {
                written.push(character)
            }
            _ => write!(written, "\\U{:08X}", u32::from(character)).expect("a string has room"),
        }
    }
    written + "\""
}
