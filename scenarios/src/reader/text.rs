//! A file's bytes as text, and places in it.

use std::iter::once;

use crate::error::{Error, printable};

/// How many bytes apart the counts of characters are kept.
const STRIDE: usize = 256;

/// A file's text, with no byte-order mark and only `\n` for line ends.
pub(super) struct Text {
    name: String,
    pub contents: String,
    /// Whether a program wrote it as a command. Nobody has seen its lines, so none is cited.
    pub is_command: bool,
    /// The offset at which each line starts.
    lines: Vec<u32>,
    /// How many characters come before each stride, so that a column costs little on a long line.
    characters: Vec<usize>,
}

impl Text {
    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Error> {
        let (text, whole) = match bytes {
            [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
            [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
            _ => bytes.utf8_chunks().next().map_or((String::new(), true), |chunk| {
                (chunk.valid().to_owned(), chunk.invalid().is_empty())
            }),
        };
        let text = text.trim_start_matches('\u{feff}');
        // DOS ends a file with Ctrl-Z.
        let contents = with_plain_line_ends(text.trim_end().strip_suffix('\x1a').unwrap_or(text));
        let starts = contents.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let counts = contents.as_bytes().chunks(STRIDE).scan(0, |before, stride| {
            *before += characters_in(stride);
            Some(*before)
        });
        let (lines, characters) =
            (once(0).chain(starts).collect(), once(0).chain(counts).collect());
        let text = Self { name: printable(name), contents, is_command: false, lines, characters };
        match text.contents.find('\0').or((!whole).then_some(text.contents.len())) {
            Some(offset) => {
                Err(text.error(offset, "this is not UTF-8 text; save the file as UTF-8"))
            }
            None => Ok(text),
        }
    }

    pub fn command(name: String, contents: &str) -> Self {
        let (lines, characters) = Default::default();
        Self { name, contents: contents.to_owned(), is_command: true, lines, characters }
    }

    /// The file, line and column of a byte offset, as editors understand them.
    pub fn place(&self, offset: usize) -> String {
        if self.is_command {
            return self.name.clone();
        }
        let offset = offset.min(self.contents.len());
        let line = self.lines.partition_point(|&start| start as usize <= offset);
        let before = |at: usize| {
            let rest = &self.contents.as_bytes()[at - at % STRIDE..at];
            self.characters[at / STRIDE] + characters_in(rest)
        };
        let column = before(offset) - before(self.lines[line - 1] as usize) + 1;
        format!("{}:{line}:{column}", self.name)
    }

    /// Names what came with pasted text: a fence, or a word processor's look-alike character.
    pub fn pasted_at(&self, offset: usize) -> Option<&'static str> {
        let line = self.contents.get(..offset)?.rfind('\n').map_or(0, |end| end + 1);
        if self.contents[line..].trim_start_matches(' ').starts_with("```") {
            return Some("this line is a Markdown code fence; delete it");
        }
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

fn with_plain_line_ends(text: &str) -> String {
    // Where a file has the usual ones, Unicode's may be part of a name.
    if !text.trim_end().contains(['\n', '\r']) {
        return text.replace(['\u{85}', '\u{2028}', '\u{2029}', '\r'], "\n");
    }
    // A feed may have returns on either side, and gains one each time it is converted for Windows.
    let lines: Vec<&str> = text.split('\n').map(|line| line.trim_matches('\r')).collect();
    lines.join("\n").replace('\r', "\n")
}

/// How many characters start in some UTF-8.
fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count()
}

/// The text up to the first fault, and whether that is all of it.
fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let (pairs, odd) = bytes.as_chunks();
    let text: String =
        char::decode_utf16(pairs.iter().copied().map(unit)).map_while(Result::ok).collect();
    let whole = odd.is_empty() && text.encode_utf16().count() == pairs.len();
    (text, whole)
}
