//! The built-in machine that acts as a chest.

use super::{Adjustment, Exits, Machine, MachineStatus, Store, Transform, Transforms};
use crate::base::item::Item;
use crate::base::wire::{self, Wire};

/// Takes any item while it has space, and gives them up first in, first out.
///
/// Its items are [outgoing](Store::outgoing) and not stored, so count them with [`Store::held`].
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
        store.held() < self.capacity
    }

    fn progress(&mut self, _: Item) -> Transforms {
        [Transform::Store].into()
    }

    #[inline]
    fn update(&mut self, store: &mut Store) {
        store.release_all(Exits::ANY);
    }

    fn adjust(&mut self, settings: &Self, store: &mut Adjustment) {
        self.capacity = settings.capacity;
        store.hand_back_all_but(self.capacity);
    }

    fn status(&self, store: &Store) -> MachineStatus {
        if store.held() < self.capacity { MachineStatus::Idle } else { MachineStatus::OutputFull }
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        self.capacity.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        wire::decode(bytes).map(Self::new)
    }
}
