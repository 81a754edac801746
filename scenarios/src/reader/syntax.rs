//! A file's text as a tree of TOML.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::text::Text;
use crate::error::Error;
use crate::limits;

pub(super) fn parse(text: &Text) -> Result<Spanned<DeValue<'_>>, Error> {
    check_size(text)?;
    let document = DeTable::parse(&text.contents).map_err(|error| {
        let offset = error.span().unwrap_or_default().start;
        let cause = text.pasted_at(offset).unwrap_or(error.message());
        text.error(offset, format!("this is not valid TOML: {cause}"))
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(document.into_inner())))
}

/// Measures the tree before it is built, since a table takes a kilobyte and `a.` opens one.
fn check_size(text: &Text) -> Result<(), Error> {
    let mut lexer = Source::new(&text.contents).lex();
    let tokens: Vec<_> = lexer.by_ref().take(limits::TOKENS).collect();
    if let Some(extra) = lexer.next() {
        let why = format!("a scenario may have at most {} words and signs", limits::TOKENS);
        return Err(text.error(extra.span().start(), why));
    }

    let (mut tables, mut extra) = (0, None);
    let mut count = |event: Event| {
        use EventKind::{ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        if matches!(event.kind(), StdTableOpen | ArrayTableOpen | InlineTableOpen | KeySep) {
            tables += 1;
            extra = extra.or((tables > limits::TABLES).then_some(event.span().start()));
        }
    };
    parse_document(&tokens, &mut RecursionGuard::new(&mut count, limits::NESTING), &mut ());
    let why = || format!("a scenario may have at most {} tables and dots in keys", limits::TABLES);
    extra.map_or(Ok(()), |offset| Err(text.error(offset, why())))
}
