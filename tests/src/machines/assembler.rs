//! The assembler, as its documentation describes it.

use beltwork::{Exits, Item, Kind};

use super::Shelf;

/// What an assembler crafts.
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// The ingredients of one craft. A kind may be named more than once.
    pub needs: Vec<(Kind, u32)>,
    /// The products of one craft.
    pub makes: Vec<(Item, u32)>,
    /// How long a craft takes.
    pub seconds: f64,
}

impl Recipe {
    pub(super) fn accepts(&self, item: Item, store: &impl Shelf) -> bool {
        store.count(item.kind()) < 2 * self.need(item.kind())
    }

    pub(super) fn begin_craft(&self, store: &mut impl Shelf) {
        if store.alarm_is_set() {
            return;
        }
        for item in store.items().into_iter().filter(|item| self.need(item.kind()) == 0) {
            store.release(item.kind(), Exits::ANY);
        }
        let products: u32 = self.makes.iter().map(|(_, count)| count).sum();
        if self.is_met(store) && store.outgoing() <= products.into() {
            store.wake_in(self.seconds);
        }
    }

    pub(super) fn end_craft(&self, store: &mut impl Shelf) {
        if self.is_met(store) {
            for &(kind, count) in &self.needs {
                (0..count).for_each(|_| _ = store.consume(kind));
            }
            self.makes.iter().for_each(|&(item, count)| store.make(item, count, Exits::ANY));
        }
    }

    fn need(&self, kind: Kind) -> u64 {
        self.needs.iter().filter(|need| need.0 == kind).map(|need| u64::from(need.1)).sum()
    }

    fn is_met(&self, store: &impl Shelf) -> bool {
        self.needs.iter().all(|&(kind, _)| store.count(kind) >= self.need(kind))
    }
}
