//! A test on an item's kind and payload, by which a connector or splitter routes it.

use std::ops::RangeInclusive;

use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::item::{Item, Kind};
use crate::base::wire::{Read, Reader, Wire};

/// A test that an item passes or fails, for [`Connector::route`](crate::Connector::route).
///
/// ```
/// use beltwork::{Filter, Item, Kind};
///
/// // Anything but kind 3, whose payload has a quality of 2 or more in its low four bits.
/// let fine = Filter::except([Kind(3)]).payloads(2..=15).mask(0xf);
/// assert!(fine.passes(Item::new(Kind(0)).with_payload(0x72)));
/// assert!(!fine.passes(Item::new(Kind(0)).with_payload(0x71)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Filter {
    /// Sorted, with each kind once.
    kinds: Box<[Kind]>,
    is_except: bool,
    mask: u64,
    least: u64,
    most: u64,
}

impl Filter {
    /// Passes the items of these kinds.
    pub fn only(kinds: impl IntoIterator<Item = Kind>) -> Self {
        let mut kinds = Vec::from_iter(kinds);
        kinds.sort_unstable();
        kinds.dedup();
        Self { kinds: kinds.into(), is_except: false, mask: u64::MAX, least: 0, most: u64::MAX }
    }

    /// Passes the items of every kind but these.
    pub fn except(kinds: impl IntoIterator<Item = Kind>) -> Self {
        Self { is_except: true, ..Self::only(kinds) }
    }

    /// Passes the items of every kind.
    pub fn any() -> Self {
        Self::except([])
    }

    /// Passes only those whose payload is in a range.
    #[must_use]
    pub fn payloads(self, range: RangeInclusive<u64>) -> Self {
        Self { least: *range.start(), most: *range.end(), ..self }
    }

    /// Has that test see only these bits of the payload. The others count as zero.
    #[must_use]
    pub fn mask(self, bits: u64) -> Self {
        Self { mask: bits, ..self }
    }

    /// Whether an item passes.
    #[inline]
    pub fn passes(&self, item: Item) -> bool {
        self.kinds.binary_search(&item.kind()).is_ok() != self.is_except
            && self.get_payloads().contains(&(item.payload() & self.mask))
    }

    /// The kinds that it lists, in order.
    pub fn get_kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Whether those are the kinds that fail.
    pub fn is_except(&self) -> bool {
        self.is_except
    }

    /// The payloads that pass.
    pub fn get_payloads(&self) -> RangeInclusive<u64> {
        self.least..=self.most
    }

    /// The bits of the payload that it tests.
    pub fn get_mask(&self) -> u64 {
        self.mask
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.least <= self.most.min(self.mask) {
            true => Ok(()),
            false => {
                Err(Error::invalid("payloads", "has a least value above its most, or above `mask`"))
            }
        }
    }

    pub(super) fn digest(&self) -> Digest {
        let start =
            Digest::default().and(self.is_except).and(self.mask).and(self.least).and(self.most);
        self.kinds.iter().fold(start, |digest, kind| digest.and(kind.0))
    }
}

impl Wire for Filter {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.kinds.put(bytes);
        ((self.is_except, self.mask), (self.least, self.most)).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let listed = Self::only(reader.get::<Vec<Kind>>()?);
        let ((is_except, mask), (least, most)) = reader.get()?;
        Ok(Self { is_except, mask, least, most, ..listed })
    }
}
