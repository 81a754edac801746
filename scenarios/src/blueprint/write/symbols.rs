//! Choosing the characters of a map.

use std::collections::BTreeSet;

use beltwork::Direction;

use crate::blueprint::piece::Tier;

/// For the tier that the map's own arrows stand for, and then for each tier where it is not that.
const PLAIN_ARROWS: [char; 4] = ['^', '>', 'v', '<'];
const ARROWS: [[char; 4]; 4] =
    [['⇡', '⇢', '⇣', '⇠'], ['⇑', '⇒', '⇓', '⇐'], ['⇧', '⇨', '⇩', '⇦'], ['△', '▷', '▽', '◁']];

/// How many sources, or sinks, can each have a letter of their own.
pub(super) const MOST_ENDS: usize = 16;

/// Letters that stand alone and stay as they are when composed, narrow ones first.
const SPARE: [(char, char); 8] = [
    ('À', 'Ö'),
    ('Ø', 'ö'),
    ('ø', 'ſ'),
    ('α', 'ω'),
    ('А', 'я'),
    ('Ḁ', 'ẕ'),
    ('\u{4e00}', '\u{9fa5}'),
    ('\u{3400}', '\u{4db5}'),
];

/// `None` for the tier of a mod.
pub(super) fn arrow(facing: Direction, tier: Option<Tier>) -> Option<char> {
    let arrows = match tier {
        Some(tier) => ARROWS[Tier::USUAL.iter().position(|&it| it == tier)?],
        None => PLAIN_ARROWS,
    };
    Some(arrows[Direction::ALL.iter().take_while(|&&it| it != facing).count()])
}

pub(super) struct Symbols {
    used: BTreeSet<char>,
    spare: Box<dyn Iterator<Item = char>>,
}

impl Symbols {
    pub fn new() -> Self {
        let spare = SPARE.into_iter().flat_map(|(first, last)| first..=last);
        Self { used: BTreeSet::new(), spare: Box::new(spare) }
    }

    /// A character for a part, such as `sink`, that no other has. `None` once all are taken.
    pub fn fresh(&mut self, part: &str) -> Option<char> {
        let own = match part {
            "source" => "ABCDEFGHIJKLMNOP",
            "sink" => "abcdefghijklmnop",
            "splitter" => "STQRstqr",
            "tunnel-in" => "UWXYZ([{",
            "tunnel-out" => "uwxyz)]}",
            "inserter" => "1234567890!?/|+*",
            _ => "#@%&$=",
        };
        own.chars().find(|&it| self.used.insert(it)).or_else(|| self.spare.next())
    }
}
