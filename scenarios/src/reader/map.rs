//! The picture of a layout.

use beltwork::{Command, Tile};
use unicode_segmentation::UnicodeSegmentation;

use super::legend::Legend;
use super::value::Value;
use crate::error::Error;

/// A command for each part in the map, and the character that drew it.
pub(super) fn read<'a>(
    map: Value<'a>,
    origin: Tile,
    legend: &Legend,
) -> Result<(Vec<Command>, Vec<&'a str>), Error> {
    let picture = Picture::new(map)?;
    let indent_of = |row: &str| row.len() - row.trim_start_matches(' ').len();
    let drawn = picture.rows().filter(|(_, row)| indent_of(row) < row.len());
    let indent = drawn.map(|(_, row)| indent_of(row)).min().unwrap_or(0);

    let (mut commands, mut symbols) = (Vec::new(), Vec::new());
    for (y, (start, row)) in picture.rows().enumerate() {
        for (x, (offset, symbol)) in
            row.get(indent..).unwrap_or("").grapheme_indices(true).enumerate()
        {
            let error = |message: &str| picture.error(start + indent + offset, x, y, message);
            if symbol == "\t" {
                return Err(error("a map cannot hold a tab; use spaces or `.`"));
            }
            let Some(part) = legend.part(symbol).map_err(|why| error(&why))? else { continue };
            let shifted = |origin: i32, by: usize| {
                let at = i32::try_from(by).ok().and_then(|by| origin.checked_add(by));
                at.filter(|&at| at <= Tile::LIMIT).ok_or_else(|| {
                    error(&format!(
                        "this tile is beyond coordinate {}; lower `origin`",
                        Tile::LIMIT
                    ))
                })
            };
            commands
                .push(Command::build((shifted(origin.x, x)?, shifted(origin.y, y)?), part.clone()));
            symbols.push(symbol);
        }
    }
    Ok((commands, symbols))
}

struct Picture<'a> {
    map: Value<'a>,
    text: &'a str,
    /// Where the text starts in the file, unless escapes make the two differ.
    offset: Option<usize>,
}

impl<'a> Picture<'a> {
    fn new(map: Value<'a>) -> Result<Self, Error> {
        let mut text = map.string()?;
        let written = &map.text.contents[map.span()];
        let quotes =
            if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
        let inside = &written[quotes..written.len() - quotes];
        // TOML drops a line end after the opening quotes, but not if spaces trail them.
        if quotes == 3
            && !inside.starts_with('\n')
            && let Some(rest) = text.trim_start_matches([' ', '\t']).strip_prefix('\n')
        {
            text = rest;
        }
        let offset = inside.ends_with(text).then(|| map.span().end - quotes - text.len());
        Ok(Self { map, text, offset })
    }

    /// Each row, with its offset in the text.
    fn rows(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.text.split('\n').scan(0, |start, row| {
            let offset = std::mem::replace(start, *start + row.len() + 1);
            Some((offset, row.trim_end_matches('\r')))
        })
    }

    fn error(&self, offset: usize, x: usize, y: usize, message: &str) -> Error {
        match self.offset {
            Some(start) => self.map.text.error(start + offset, message),
            None => {
                self.map.error(format!("in row {}, column {} of the map, {message}", y + 1, x + 1))
            }
        }
    }
}
