//! The port: a built-in machine that exchanges items with the game's own code.
//!
//! A game uses it for a machine that it simulates itself. Flow control is by credit: the game
//! grants credit between ticks, and the port takes one item for each, so a tick never has to ask
//! the game.

use super::{Adjustment, Machine, Store, Transform, Transforms};
use crate::base::item::{Item, Kind};
use crate::base::memory::clone_in_place;
use crate::base::wire::{self, Wire, wire_fields};

/// A machine that hands items to the game, and gives those that the game sends.
///
/// It takes an item for each credit that it has been [granted](crate::Command::Grant), and the game
/// reads them with [`World::take_arrivals`](crate::World::take_arrivals). What the game
/// [sends](crate::Command::Send) leaves by its exits as they have room.
///
/// Build it in a [`Station`](crate::Station). Grants and sends do not reach one in a processor.
#[derive(Debug, Default, PartialEq)]
pub struct Port {
    any: u64,
    /// The credit for single kinds, sorted by kind. An entry is removed when it falls to zero.
    by_kind: Vec<(Kind, u64)>,
}

clone_in_place!(Port { any, by_kind });
wire_fields!(Port { any, by_kind });

impl Port {
    /// A port with no credit.
    pub fn new() -> Self {
        Self { any: 0, by_kind: Vec::new() }
    }

    /// Adds to the credit that it is built with: for one kind, or with `None` for any.
    #[must_use]
    pub fn with_credit(mut self, kind: impl Into<Option<Kind>>, items: u64) -> Self {
        self.change(kind.into(), |credit| credit.saturating_add(items));
        self
    }

    /// The credit that is left for just this kind, or with `None`, the credit for any kind.
    pub fn credit(&self, kind: impl Into<Option<Kind>>) -> u64 {
        let own = |kind| self.find(kind).map_or(0, |index| self.by_kind[index].1);
        kind.into().map_or(self.any, own)
    }

    /// Each kind for which it has credit of its own, in order, with how much.
    pub fn credit_by_kind(&self) -> &[(Kind, u64)] {
        &self.by_kind
    }

    /// All its credit, of every sort.
    pub(crate) fn total_credit(&self) -> u64 {
        self.by_kind.iter().fold(self.any, |sum, it| sum.saturating_add(it.1))
    }

    pub(crate) fn change(&mut self, kind: Option<Kind>, change: impl FnOnce(u64) -> u64) {
        let credit = change(self.credit(kind));
        let Some(kind) = kind else { return self.any = credit };
        match (self.find(kind), credit) {
            (Ok(index), 0) => _ = self.by_kind.remove(index),
            (Ok(index), _) => self.by_kind[index].1 = credit,
            (Err(_), 0) => {}
            (Err(index), _) => self.by_kind.insert(index, (kind, credit)),
        }
    }

    fn find(&self, kind: Kind) -> Result<usize, usize> {
        self.by_kind.binary_search_by_key(&kind, |&(kind, _)| kind)
    }
}

impl Machine for Port {
    const NAME: &str = "beltwork/port";

    fn accepts(&self, item: Item, _: &Store) -> bool {
        self.any > 0 || self.find(item.kind()).is_ok()
    }

    fn progress(&mut self, item: Item) -> Transforms {
        let own = Some(item.kind()).filter(|&kind| self.find(kind).is_ok());
        self.change(own, |credit| credit.saturating_sub(1));
        [Transform::Deliver].into()
    }

    /// A port has no settings, and keeps its credit.
    fn adjust(&mut self, _: &Self, _: &mut Adjustment) {}

    fn save(&self, bytes: &mut Vec<u8>) {
        self.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        wire::decode(bytes).filter(|Self { by_kind, .. }| {
            by_kind.is_sorted_by(|a, b| a.0 < b.0) && by_kind.iter().all(|it| it.1 > 0)
        })
    }
}
