//! The record of where a scenario differs from its blueprint.

use std::collections::BTreeMap;

use beltwork::Tile;

/// All that a blueprint has and its scenario lacks, or has only roughly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omissions {
    /// How many entities and floor tiles of each name are not simulated. A name may be any text.
    pub left_out: BTreeMap<String, u64>,
    /// How many times each setting was ignored or approximated, as in
    /// `fast-inserter: circuit condition counts as true`.
    pub approximated: BTreeMap<String, u64>,
    /// The first tile of each short run that is taken to keep a belt straight, and has no source.
    pub stubs: Vec<Tile>,
    /// The first tile of each belt that has no source, as it starts at an entity that is not
    /// simulated and something else loads it.
    pub blocked_inputs: Vec<Tile>,
    /// The last tile of each belt that has no sink, as it ends at an entity that is not simulated.
    pub blocked_outputs: Vec<Tile>,
    /// The last tile of each open belt that has no sink, as the factory uses what it carries.
    pub undrained: Vec<Tile>,
    /// What is taken for granted in a factory, as in `Electricity and fluids are always there.`
    pub assumed: Vec<String>,
    /// What may make the layout behave otherwise than in the game.
    pub warnings: Vec<String>,
}

impl Omissions {
    /// Each sort of end that was given no source or sink, if there are any: what to call it, and
    /// its tiles in reading order.
    pub fn shut_ends(&self) -> impl Iterator<Item = (&'static str, &[Tile])> {
        let sorts = [
            ("taken as a stub, with no source", &self.stubs[..]),
            ("starting at an entity that is not simulated, with no source", &self.blocked_inputs),
            ("ending at an entity that is not simulated, with no sink", &self.blocked_outputs),
            ("carrying what machines use, with no sink; --drain X,Y gives it one", &self.undrained),
        ];
        sorts.into_iter().filter(|(_, tiles)| !tiles.is_empty())
    }

    pub(super) fn leave_out(&mut self, name: &str) {
        count(&mut self.left_out, name);
    }

    pub(super) fn approximate(&mut self, name: &str, how: &str) {
        count(&mut self.approximated, &format!("{name}: {how}"));
    }

    /// One warning for all the cases of a problem, which names the first few.
    pub(super) fn warn(&mut self, problem: &str, cases: &[String]) {
        if !cases.is_empty() {
            self.warnings.push(format!("{problem}: {}", first_few(cases)));
        }
    }
}

pub(super) fn count(counts: &mut BTreeMap<String, u64>, name: &str) {
    match counts.get_mut(name) {
        Some(count) => *count += 1,
        None => drop(counts.insert(name.to_owned(), 1)),
    }
}

pub(crate) fn first_few(cases: &[String]) -> String {
    const MOST: usize = 6;
    match cases.split_at_checked(MOST) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => cases.join(", "),
    }
}
