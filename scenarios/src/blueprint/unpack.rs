//! From a file's bytes to the JSON in them.

use std::borrow::Cow;
use std::io::{self, ErrorKind, Read};

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::bufread::ZlibDecoder;

use crate::error::quoted;

/// The most that a file may hold, packed or unpacked.
pub(super) const MAX_BYTES: u64 = 64 << 20;

/// What any string may unpack to, and how many times its packed size a long one may.
const FREE_BYTES: u64 = 4 << 20;
const MAX_RATIO: u64 = 100;

pub(super) const CUT_SHORT: &str = "this blueprint is cut short; copy all of it again";

/// A string that is cut anywhere must get as far as zlib, which can tell that it is.
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true),
);

pub(super) fn json(bytes: &[u8]) -> Result<String, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("a blueprint file may be at most {} MiB", MAX_BYTES >> 20));
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.chars().take(2).any(|it| it == '\0') {
        return Err(
            "this is no blueprint, or is UTF-16 with no byte-order mark; save it as UTF-8".into()
        );
    }
    let text = unquoted(&text);
    let text = unwrapped(below_title(&text));
    match text.chars().next() {
        Some('{') => Ok(text.to_owned()),
        Some('0') => inflate(&digits(&text[1..])?),
        Some(_) => Err(format!(
            "this is no blueprint: a blueprint string starts with `0` and its JSON with `{{`, \
             but this starts with {}",
            quoted(text.lines().next().unwrap_or_default())
        )),
        None => Err("this is empty, and no blueprint".to_owned()),
    }
}

/// Whether the first bytes are those of a string or of JSON, as no scenario file's or save's are.
pub(super) fn starts_like_one(bytes: &[u8]) -> bool {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = unquoted(&text);
    ["0e", "{"].iter().any(|start| unwrapped(below_title(&text)).starts_with(start))
}

/// Without the `>` that mail and forums put in front of each line that is quoted.
fn unquoted(text: &str) -> Cow<'_, str> {
    let is_quoted = |line: &str| line.trim_start_matches(is_blank).starts_with('>');
    if !text.lines().any(is_quoted) {
        return text.into();
    }
    text.lines()
        .flat_map(|line| [line.trim_start_matches(|it| it == '>' || is_blank(it)), "\n"])
        .collect()
}

/// From the first line that starts as a blueprint does, or from the string in a line such as
/// `Balancer: 0eN…`. Neither counts within a scenario's map or comment.
fn below_title(text: &str) -> &str {
    let is_string =
        |it: &str| ["0eN", "0eJ", "0eA", "0eF"].iter().any(|h| unwrapped(it).starts_with(h));
    let mut rest = text;
    for line in text.split_inclusive('\n') {
        if is_string(line) {
            return rest;
        }
        if line.trim_start_matches(is_blank).starts_with('{') {
            let inside = rest.trim_start_matches(is_blank)[1..].trim_start();
            match inside.strip_prefix('"') {
                Some(key) if key.starts_with("blueprint") => return rest,
                Some(_) => break,
                None => {}
            }
        }
        if ["'''", "\"\"\""].iter().any(|quotes| line.contains(quotes)) {
            break;
        }
        if let Some((title, string)) = line.rsplit_once(':')
            && is_string(string)
            && !title.contains(['#', '='])
        {
            return &rest[title.len() + 1..];
        }
        rest = &rest[line.len()..];
    }
    text
}

/// Without the quotes or code fence that it was pasted in.
fn unwrapped(text: &str) -> &str {
    let fenced = text.trim_start_matches(is_blank).strip_prefix("```");
    let text = fenced.map_or(text, |it| it.trim_start_matches(char::is_alphabetic));
    text.trim_matches(|it| is_blank(it) || matches!(it, '"' | '\'' | '`'))
}

/// Web pages break long words with characters of no width, and DOS ends a file with Ctrl-Z.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}' | '\u{ad}' | '\u{1a}')
}

fn digits(text: &str) -> Result<Vec<u8>, String> {
    let mut digits: String = text.chars().filter(|&it| !is_blank(it)).collect();
    digits.truncate(digits.trim_end_matches('=').len());
    match digits.chars().find(|&it| !it.is_ascii_alphanumeric() && it != '+' && it != '/') {
        Some('=') => return Err(MORE.to_owned()),
        Some(stray) => {
            let stray = quoted(&stray.to_string());
            return Err(format!("this is no blueprint string, as it has {stray} in it"));
        }
        None => {}
    }
    // One digit is less than a byte.
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    BASE64.decode(digits).map_err(|error| format!("this is no blueprint string: {error}"))
}

const MORE: &str = "there is more text after the blueprint string; keep one string to a file";

fn inflate(packed: &[u8]) -> Result<String, String> {
    let (mut decoder, mut json) = (ZlibDecoder::new(packed), Vec::new());
    let most = (MAX_RATIO * packed.len() as u64).clamp(FREE_BYTES, MAX_BYTES);
    // The rest is only counted, to tell which of the limits it is past.
    let length = decoder.by_ref().take(most).read_to_end(&mut json).and_then(|kept| {
        let rest = io::copy(&mut decoder.by_ref().take(MAX_BYTES + 1 - most), &mut io::sink())?;
        Ok(kept as u64 + rest)
    });
    match length {
        Err(error) if error.kind() == ErrorKind::UnexpectedEof => Err(CUT_SHORT.to_owned()),
        Err(error) if error.kind() == ErrorKind::OutOfMemory => {
            Err(format!("this cannot be unpacked: {error}"))
        }
        Err(_) => Err("this is a damaged blueprint string, or none: it does not unpack".to_owned()),
        Ok(length) if length > MAX_BYTES => Err(format!(
            "this unpacks to more than {} MiB, which is the limit; export fewer pages",
            MAX_BYTES >> 20
        )),
        Ok(length) if length > most => Err(format!(
            "this unpacks to more than {MAX_RATIO} times its size, which is the limit; \
             export fewer pages, or give it as plain JSON"
        )),
        Ok(0) => Err(CUT_SHORT.to_owned()),
        Ok(_) if !decoder.get_ref().is_empty() => Err(MORE.to_owned()),
        Ok(_) => Ok(encoding_rs::UTF_8.decode(&json).0.into_owned()),
    }
}
