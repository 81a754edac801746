//! Tests on items.

use beltwork::{Item, Kind};

/// See [`beltwork::Filter`].
#[derive(Clone, Debug, PartialEq)]
pub struct Filter {
    /// The kinds that it lists.
    pub kinds: Vec<Kind>,
    /// Whether those are the ones that fail.
    pub is_except: bool,
    /// The bits of the payload that it sees, and the least and the most that they may be.
    pub payload: Option<[u64; 3]>,
}

impl Filter {
    /// Whether an item passes.
    pub fn passes(&self, item: Item) -> bool {
        let is_in_range = |[mask, least, most]: [u64; 3]| {
            least <= item.payload() & mask && item.payload() & mask <= most
        };
        (self.kinds.contains(&item.kind()) ^ self.is_except) && self.payload.is_none_or(is_in_range)
    }

    pub(crate) fn to_engine(&self) -> beltwork::Filter {
        let listing =
            if self.is_except { beltwork::Filter::except } else { beltwork::Filter::only };
        let filter = listing(self.kinds.clone());
        self.payload
            .into_iter()
            .fold(filter, |it, [mask, least, most]| it.mask(mask).payloads(least..=most))
    }
}
