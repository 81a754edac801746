//! The engine's values, in the words that JavaScript gets.

use std::borrow::Cow;
use std::fmt::Debug;

use beltwork::{Item, Kind, Part, Port};
use beltwork_scenarios::either;
use serde_json::{Value, json};

use super::World;

impl World {
    pub(super) fn name(&self, kind: Kind) -> Cow<'_, str> {
        either!(&self.scenario, it => it.name_of(kind))
    }

    /// The payload is text, since JSON's numbers would lose its low bits.
    pub(super) fn item(&self, item: Item) -> Value {
        json!({ "name": self.name(item.kind()), "payload": item.payload().to_string() })
    }
}

/// The name of an enum's variant, so that `DeadEnd` is `dead-end`. The package's tests hold each of
/// these words to its TypeScript type.
pub(super) fn keyword(variant: impl Debug) -> String {
    let (name, mut keyword) = (format!("{variant:?}"), String::new());
    for letter in name.chars().take_while(char::is_ascii_alphabetic) {
        keyword.extend((letter.is_ascii_uppercase() && !keyword.is_empty()).then_some('-'));
        keyword.push(letter.to_ascii_lowercase());
    }
    keyword
}

/// The `part` that would build it.
pub(super) fn sort(part: &Part) -> &'static str {
    match part {
        Part::Processor(_) => "machine",
        Part::Station(_) if part.machine::<beltwork::Storage>().is_some() => "storage",
        Part::Station(_) if part.machine::<beltwork::Assembler>().is_some() => "assembler",
        Part::Station(_) if part.machine::<Port>().is_some() => "port",
        Part::Station(_) => "machine",
        _ => part.keyword(),
    }
}
