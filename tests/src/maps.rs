//! Layouts that a reader can see.

use beltwork::{Direction, Tile};

use crate::part::{Belt, Part};
use crate::script::Edit;

/// The edits that build a map, whose first character is tile (0, 0).
///
/// `^ > v <` are belts, `.` is an empty tile, and the legend gives any other character.
/// White space separates the rows.
///
/// ```
/// use beltwork::{Direction::East, Kind};
/// use beltwork_tests::{Edit, Sink, Source, map};
///
/// let edits = map(
///     "S>v
///      ..K",
///     &[('S', Source::new(East, Kind(0)).into()), ('K', Sink::default().into())],
/// );
/// assert_eq!(edits[3], Edit::build((2, 1), Sink::default()));
/// ```
pub fn map(rows: &str, legend: &[(char, Part)]) -> Vec<Edit> {
    let part = |glyph: char| match "^>v<".find(glyph) {
        Some(index) => Belt::new(Direction::ALL[index]).into(),
        None => match legend.iter().find(|(key, _)| *key == glyph) {
            Some((_, part)) => part.clone(),
            None => panic!("the legend has no {glyph:?}"),
        },
    };
    let mut edits = Vec::new();
    for (y, row) in (0..).zip(rows.split_whitespace()) {
        for (x, glyph) in (0..).zip(row.chars()).filter(|&(_, glyph)| glyph != '.') {
            edits.push(Edit::Build(Tile::new(x, y), part(glyph)));
        }
    }
    edits
}
