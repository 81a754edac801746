//! What an [`Assembler`](super::Assembler) crafts.

use super::Store;
use super::countdown::Countdown;
use crate::base::error::{Error, Problem};
use crate::base::item::{Item, Kind};
use crate::base::memory::{self, HeapSize};
use crate::base::wire::wire_fields;

/// The ingredients, products and time of one craft.
///
/// ```
/// use beltwork::{Kind, Recipe};
///
/// const ORE: Kind = Kind(0);
/// const PLATE: Kind = Kind(1);
/// const GEM: Kind = Kind(2);
///
/// // One craft in fifty also gives a gem.
/// let smelting = Recipe::new(3.2).needs(ORE, 1).makes(PLATE, 1).makes_by_chance(GEM, 1, 0.02);
/// assert_eq!(smelting.get_needs(), [(ORE, 1)]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Recipe {
    /// Sorted by kind, with each kind once.
    pub(super) needs: Vec<(Kind, u32)>,
    pub(super) makes: Vec<(Item, u32)>,
    pub(super) seconds: f64,
    pub(super) chances: Vec<((Item, u32), f64)>,
    pub(super) carries: Option<Kind>,
}

wire_fields!(Recipe { needs, makes, seconds, chances, carries });

/// The most entries in any list of an assembler. The cap is there because each item that comes in
/// causes a scan of the lists.
const MOST_ENTRIES: usize = 256;

pub(super) fn check_entries(setting: &'static str, entries: usize) -> Result<(), Error> {
    let too_many = Error::new(setting, Problem::TooMany { max: MOST_ENTRIES });
    if entries > MOST_ENTRIES { Err(too_many) } else { Ok(()) }
}

impl Recipe {
    /// A recipe whose crafts take this long, with no ingredients or products yet.
    pub fn new(seconds: f64) -> Self {
        Self { needs: Vec::new(), makes: Vec::new(), seconds, chances: Vec::new(), carries: None }
    }

    /// Adds an ingredient, of which there may be up to 256.
    #[must_use]
    pub fn needs(mut self, kind: Kind, count: u32) -> Self {
        match self.needs.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => self.needs[index].1 = self.needs[index].1.saturating_add(count),
            Err(index) => {
                memory::reserve_few(&mut self.needs);
                self.needs.insert(index, (kind, count));
            }
        }
        self
    }

    /// Adds a product, of which there may be up to 256.
    #[must_use]
    pub fn makes(mut self, item: impl Into<Item>, count: u32) -> Self {
        memory::reserve_few(&mut self.makes);
        self.makes.push((item.into(), count));
        self
    }

    /// Adds a product that a craft gives with a chance from 0 to 1. Each such product is drawn for
    /// by itself, from the assembler's [seed](super::Assembler::seed).
    #[must_use]
    pub fn makes_by_chance(mut self, item: impl Into<Item>, count: u32, chance: f64) -> Self {
        self.chances.push(((item.into(), count), chance));
        self
    }

    /// Gives every product the payload of an ingredient of this kind: the oldest that the craft
    /// uses.
    #[must_use]
    pub fn carries(self, ingredient: Kind) -> Self {
        Self { carries: Some(ingredient), ..self }
    }

    /// How long a craft takes at a speed of 1.
    pub fn get_seconds(&self) -> f64 {
        self.seconds
    }

    /// The ingredients, in order of kind, each with how many.
    pub fn get_needs(&self) -> &[(Kind, u32)] {
        &self.needs
    }

    /// The products that every craft gives, each with how many.
    pub fn get_makes(&self) -> &[(Item, u32)] {
        &self.makes
    }

    /// The other products, each with how many and its chance.
    pub fn get_chances(&self) -> impl ExactSizeIterator<Item = (Item, u32, f64)> {
        self.chances.iter().map(|&((item, count), chance)| (item, count, chance))
    }

    /// The ingredient whose payload the products get, if any.
    pub fn get_carries(&self) -> Option<Kind> {
        self.carries
    }

    #[inline]
    pub(super) fn need(&self, kind: Kind) -> u64 {
        self.needs.iter().find(|need| need.0 == kind).map_or(0, |need| need.1.into())
    }

    /// The first ingredient of which a store has too few for a craft.
    #[inline]
    pub(super) fn lack(&self, store: &Store) -> Option<Kind> {
        self.needs.iter().find(|&&(kind, count)| store.count(kind) < count.into()).map(|it| it.0)
    }

    /// The most items that a craft gives, without any bonus.
    #[inline]
    pub(super) fn most_products(&self) -> u64 {
        let sure: u64 = self.makes.iter().map(|it| u64::from(it.1)).sum();
        sure + self.chances.iter().map(|it| u64::from(it.0.1)).sum::<u64>()
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        check_entries("needs", self.needs.len())?;
        check_entries("makes", self.makes.len() + self.chances.len())?;
        let in_range = |setting, count: u32| Error::check_range(setting, count.into(), 1.0, 1e6);
        self.needs.iter().try_for_each(|need| in_range("needs", need.1))?;
        self.makes.iter().try_for_each(|made| in_range("makes", made.1))?;
        for (_, count, chance) in self.get_chances() {
            in_range("makes", count)?;
            Error::check_range("chance", chance, 0.0, 1.0)?;
        }
        if self.carries.is_some_and(|kind| self.need(kind) == 0) {
            return Err(Error::invalid("carries", "must be an ingredient of its recipe"));
        }
        Error::check_range("seconds", self.seconds, 0.0, Countdown::MAX_SECONDS)
    }
}

impl HeapSize for Recipe {
    fn heap_size(&self) -> usize {
        self.needs.heap_size() + self.makes.heap_size() + self.chances.heap_size()
    }
}
