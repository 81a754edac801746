//! Why a scenario could not be had.

use std::fmt;

/// How many characters of someone's own text a message repeats.
const MOST_QUOTED: usize = 60;

/// Bad input: where it is, what is wrong, and what would be right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    place: String,
    message: String,
}

impl Error {
    pub(crate) fn new(place: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self { place: printable(&place.to_string()), message: printable(&message.to_string()) }
    }

    /// The same error, put down to another place.
    pub(crate) fn at(self, place: &str) -> Self {
        Self::new(place, self.message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for Error {}

/// With a mark in place of whatever a terminal would act on. This suits a file's name, where an
/// escape's backslash would read as the end of a folder.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |it| matches!(it, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|it: char| it.is_control() || reorders(it), "\u{fffd}")
}

/// Someone's own text in backticks, with anything that a terminal would act on or hide escaped.
pub(crate) fn quoted(text: &str) -> String {
    let mut shown: String = text.chars().take(MOST_QUOTED).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    let escaped = shown.escape_debug().to_string();
    format!("`{}`", escaped.replace("\\\"", "\"").replace("\\'", "'"))
}

/// Advice for a word that is none of the `choices`: the nearest if one is near, or else all.
pub(crate) fn suggestion(word: &str, choices: &[&str]) -> String {
    let word = word.chars().take(MOST_QUOTED).collect::<String>().to_lowercase();
    let nearest = choices.iter().map(|choice| (strsim::osa_distance(&word, choice), choice)).min();
    let all = alternatives(choices);
    match nearest {
        Some((distance, choice)) if distance <= choice.len().div_ceil(4) => {
            format!("did you mean `{choice}`? Expected {all}")
        }
        _ => format!("expected {all}"),
    }
}

/// As in "`a`, `b` or `c`".
pub(crate) fn alternatives(choices: &[&str]) -> String {
    let all: Vec<String> = choices.iter().map(|choice| format!("`{choice}`")).collect();
    match all.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => all.concat(),
    }
}
