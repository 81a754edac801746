//! A file's bytes as text, and places in it.

use crate::error::Error;

/// A file's text, with no byte-order mark and only `\n` for line ends.
pub(super) struct Text<'a> {
    name: &'a str,
    pub contents: String,
    /// The offset at which each line starts.
    lines: Vec<usize>,
}

impl<'a> Text<'a> {
    pub fn decode(name: &'a str, bytes: &[u8]) -> Result<Self, Error> {
        let (text, whole) = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            _ => bytes.utf8_chunks().next().map_or((String::new(), true), |chunk| {
                (chunk.valid().to_owned(), chunk.invalid().is_empty())
            }),
        };
        let contents =
            text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let starts = contents.match_indices('\n').map(|(offset, _)| offset + 1);
        let text = Self { name, lines: std::iter::once(0).chain(starts).collect(), contents };
        match text.contents.find('\0').or((!whole).then_some(text.contents.len())) {
            Some(offset) => {
                Err(text.error(offset, "this is not UTF-8 text; save the file as UTF-8"))
            }
            None => Ok(text),
        }
    }

    /// The file, line and column of a byte offset, as editors understand them.
    pub fn place(&self, offset: usize) -> String {
        let line = self.lines.partition_point(|&start| start <= offset);
        let start = self.lines[line - 1];
        let before =
            self.contents[start..].char_indices().take_while(|(at, _)| start + at < offset);
        format!("{}:{line}:{}", self.name, before.count() + 1)
    }

    /// Names a character that a word processor put in place of one that it looks like.
    pub fn lookalike_at(&self, offset: usize) -> Option<&'static str> {
        match self.contents.get(offset..)?.chars().next()? {
            '“' | '”' | '„' | '‘' | '’' => {
                Some("there is a curly quote here; type a straight one")
            }
            '−' | '–' => Some("there is a dash here; type a hyphen"),
            other if other.is_whitespace() && !other.is_ascii() => {
                Some("there is a special space here, such as a no-break one; type a plain space")
            }
            _ => None,
        }
    }

    pub fn error(&self, offset: usize, message: impl std::fmt::Display) -> Error {
        Error::new(self.place(offset), message)
    }
}

/// The text up to the first fault, and whether that is all of it.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    let whole = odd.is_empty() && text.encode_utf16().count() == pairs.len();
    (text, whole)
}
