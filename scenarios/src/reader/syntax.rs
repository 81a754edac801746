//! A file's text as a tree of TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::text::Text;
use crate::error::Error;
use crate::{limits, memory};

/// The bytes that parsing takes for each token, and for each table besides.
const TOKEN_BYTES: u64 = 110;
const TABLE_BYTES: u64 = 950;

pub(super) fn parse(text: &Text) -> Result<Spanned<DeValue<'_>>, Error> {
    memory::check(measure(text)?, "reading this file").map_err(|why| text.error(0, why))?;
    let document = DeTable::parse(&text.contents).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        let cause = text.pasted_at(offset).unwrap_or(error.message());
        text.error(offset, format!("this is not valid TOML: {cause}"))
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(document.into_inner())))
}

/// Measures the tree before it is built, since a table takes a kilobyte and `a.` opens one.
/// Returns about how many bytes it will take, if it is within the limits.
fn measure(text: &Text) -> Result<u64, Error> {
    let mut lexer = Source::new(&text.contents).lex();
    let tokens: Vec<_> = lexer.by_ref().take(limits::TOKENS).collect();
    if let Some(extra) = lexer.next() {
        let why = format!("a scenario may have at most {} words and signs", limits::TOKENS);
        return Err(text.error(extra.span().start(), why));
    }

    let (mut size, mut excess) = (Size::default(), None);
    let mut follow = |event: Event| {
        size.add(event.kind());
        if excess.is_none() {
            excess = size.excess().map(|why| text.error(event.span().start(), why));
        }
    };
    parse_document(&tokens, &mut RecursionGuard::new(&mut follow, limits::NESTING), &mut ());
    let bytes = TOKEN_BYTES * tokens.len() as u64 + TABLE_BYTES * u64::from(size.tables);
    excess.map_or(Ok(bytes), Err)
}

#[derive(Default)]
struct Size {
    tables: u32,
    lists: u32,
    depth: u32,
}

impl Size {
    fn add(&mut self, event: EventKind) {
        match event {
            EventKind::StdTableOpen | EventKind::ArrayTableOpen | EventKind::KeySep => {
                self.tables += 1;
            }
            EventKind::InlineTableOpen => {
                (self.tables, self.depth) = (self.tables + 1, self.depth + 1)
            }
            EventKind::ArrayOpen => (self.lists, self.depth) = (self.lists + 1, self.depth + 1),
            EventKind::InlineTableClose | EventKind::ArrayClose => {
                self.depth = self.depth.saturating_sub(1);
            }
            _ => {}
        }
    }

    fn excess(&self) -> Option<String> {
        let measures = [
            (self.tables, limits::TABLES, "tables and dots in keys"),
            (self.lists, limits::LISTS, "lists"),
            (self.depth, limits::NESTING, "lists and tables within each other"),
        ];
        let (_, most, what) = measures.into_iter().find(|(count, most, _)| count > most)?;
        Some(format!("a scenario may have at most {most} {what}"))
    }
}
