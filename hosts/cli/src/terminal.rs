//! Keeping other people's text from steering a terminal.

use std::io::{self, Write};
use std::path::Path;

/// Whether a terminal would obey it, or reorder the text around it.
fn is_active(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}')
        || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A file's name, with a mark in place of each such character. An escape's backslash would read as
/// the end of a folder.
pub fn name(path: &Path) -> String {
    path.to_string_lossy().replace(is_active, "\u{fffd}")
}

/// Likewise for a message, which keeps its lines.
pub fn message(text: &str) -> String {
    text.replace(|it| it != '\n' && is_active(it), "\u{fffd}")
}

/// A name from a file, with all escaped that a terminal would act on or hide.
pub fn escaped(text: &str) -> String {
    text.escape_debug().to_string().replace("\\\"", "\"").replace("\\'", "'")
}

/// Compact JSON that escapes all such characters, and not just those that it has to.
pub struct Json;

impl serde_json::ser::Formatter for Json {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        text: &str,
    ) -> io::Result<()> {
        text.chars().try_for_each(|character| match is_active(character) {
            true => write!(out, "\\u{:04x}", u32::from(character)),
            false => write!(out, "{character}"),
        })
    }
}
