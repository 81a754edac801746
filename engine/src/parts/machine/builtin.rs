//! The two built-in machines that store items: the storage (a chest) and the assembler.
//!
//! Both implement [`Machine`], and do nothing that a game's own machine could not. They are only
//! quicker, because [`program`](super::program) calls them directly.

use std::sync::Arc;

use super::countdown::Countdown;
use super::{Exits, Machine, Store, Transform, Transforms};
use crate::base::error::{Error, Problem};
use crate::base::item::{Item, Kind, KindMask};
use crate::base::memory::{self, HeapSize};
use crate::base::wire::{self, Wire, wire_fields};

/// Takes any item while it has space, and gives them up first in, first out.
///
/// Its items are [outgoing](Store::outgoing) and not stored.
/// [`World::items_on`](crate::World::items_on) lists them.
#[derive(Clone, Debug, PartialEq)]
pub struct Storage {
    capacity: u64,
}

impl Storage {
    /// A storage that holds this many items.
    pub fn new(capacity: u64) -> Self {
        Self { capacity }
    }

    /// How many items it holds.
    pub fn get_capacity(&self) -> u64 {
        self.capacity
    }
}

impl Machine for Storage {
    const NAME: &str = "beltwork/storage";

    #[inline]
    fn accepts(&self, _: Item, store: &Store) -> bool {
        store.stored() + store.outgoing() < self.capacity
    }

    fn progress(&mut self, _: Item) -> Transforms {
        [Transform::Store].into()
    }

    #[inline]
    fn update(&mut self, store: &mut Store) {
        store.release_all(Exits::ANY);
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        self.capacity.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        wire::decode(bytes).map(Self::new)
    }
}

/// Crafts by a recipe.
///
/// It takes only what the recipe needs, and two crafts' worth at most. Ingredients are used up when
/// a craft ends, so removing the assembler loses none. It pauses while more than one craft's
/// products are waiting to leave, and sends out any stored item that its recipe has no use for.
#[derive(Clone, Debug, PartialEq)]
pub struct Assembler(Arc<Recipe>);

#[derive(Clone, Debug, PartialEq)]
struct Recipe {
    /// Sorted by kind, with each kind once.
    needs: Vec<(Kind, u32)>,
    makes: Vec<(Item, u32)>,
    seconds: f64,
}

wire_fields!(Recipe { needs, makes, seconds });

impl Assembler {
    /// The most ingredients that a recipe may have, and the most products. The cap is there because
    /// each item that comes in causes a scan of both lists.
    const MOST_ENTRIES: usize = 256;

    /// An assembler whose crafts take this long, with nothing in its recipe yet.
    pub fn new(seconds: f64) -> Self {
        Self(Arc::new(Recipe { needs: Vec::new(), makes: Vec::new(), seconds }))
    }

    /// Adds an ingredient to the recipe, which may have up to 256.
    #[must_use]
    pub fn needs(mut self, kind: Kind, count: u32) -> Self {
        let needs = &mut Arc::make_mut(&mut self.0).needs;
        match needs.binary_search_by_key(&kind, |&(kind, _)| kind) {
            Ok(index) => needs[index].1 = needs[index].1.saturating_add(count),
            Err(index) => {
                memory::reserve_few(needs);
                needs.insert(index, (kind, count));
            }
        }
        self
    }

    /// Adds a product to the recipe, which may have up to 256.
    #[must_use]
    pub fn makes(mut self, item: impl Into<Item>, count: u32) -> Self {
        let makes = &mut Arc::make_mut(&mut self.0).makes;
        memory::reserve_few(makes);
        makes.push((item.into(), count));
        self
    }

    /// How long a craft takes.
    pub fn get_seconds(&self) -> f64 {
        self.0.seconds
    }

    /// The ingredients, in order of kind, each with how many.
    pub fn get_needs(&self) -> &[(Kind, u32)] {
        &self.0.needs
    }

    /// The products, each with how many.
    pub fn get_makes(&self) -> &[(Item, u32)] {
        &self.0.makes
    }

    #[inline]
    fn need(&self, kind: Kind) -> u64 {
        let needs = &self.0.needs;
        needs.binary_search_by_key(&kind, |need| need.0).map_or(0, |index| needs[index].1.into())
    }

    /// The kinds that it accepts now.
    #[inline(always)]
    pub(super) fn accepted_kinds(&self, store: &Store) -> KindMask {
        let is_short = |&&(kind, count): &&(Kind, u32)| store.count(kind) < 2 * u64::from(count);
        let wanted = self.0.needs.iter().filter(is_short);
        wanted.fold(KindMask::NONE, |mask, &(kind, _)| mask | KindMask::of(kind))
    }

    #[inline]
    fn has_ingredients(&self, store: &Store) -> bool {
        self.0.needs.iter().all(|&(kind, count)| store.count(kind) >= count.into())
    }
}

impl HeapSize for Assembler {
    fn heap_size(&self) -> usize {
        self.0.heap_size() + self.0.needs.heap_size() + self.0.makes.heap_size()
    }
}

impl Machine for Assembler {
    const NAME: &str = "beltwork/assembler";

    #[inline]
    fn accepts(&self, item: Item, store: &Store) -> bool {
        store.count(item.kind()) < 2 * self.need(item.kind())
    }

    fn progress(&mut self, _: Item) -> Transforms {
        [Transform::Store].into()
    }

    #[inline]
    fn update(&mut self, store: &mut Store) {
        if store.alarm_is_set() {
            return;
        }
        store.release_kinds(|kind| self.need(kind) == 0);
        let products = self.0.makes.iter().map(|&(_, count)| u64::from(count)).sum();
        if self.has_ingredients(store) && store.outgoing() <= products {
            store.wake_in(self.0.seconds);
        }
    }

    #[inline]
    fn wake(&mut self, store: &mut Store) {
        // The game may have taken ingredients out since the craft began.
        if self.has_ingredients(store) {
            self.0.needs.iter().for_each(|&(kind, count)| store.consume_many(kind, count.into()));
            self.0.makes.iter().for_each(|&(item, count)| store.make(item, count, Exits::ANY));
        }
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        let is_sound = |it: &Self| it.0.needs.is_sorted_by(|a, b| a.0 < b.0);
        Some(Self(Arc::new(wire::decode(bytes)?))).filter(is_sound)
    }

    fn check(&self) -> Result<(), Error> {
        for (setting, entries) in [("needs", self.0.needs.len()), ("makes", self.0.makes.len())] {
            if entries > Self::MOST_ENTRIES {
                return Err(Error::new(setting, Problem::TooMany { max: Self::MOST_ENTRIES }));
            }
        }
        let in_range = |setting, count: u32| Error::check_range(setting, count.into(), 1.0, 1e6);
        self.0.needs.iter().try_for_each(|need| in_range("needs", need.1))?;
        self.0.makes.iter().try_for_each(|made| in_range("makes", made.1))?;
        Error::check_range("seconds", self.0.seconds, 0.0, Countdown::MAX_SECONDS)
    }
}
