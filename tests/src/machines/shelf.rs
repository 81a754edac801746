//! What a machine can do with its store, be that the engine's or the model's.

use beltwork::{Exits, Item, Kind, Store};

/// See [`Store`].
pub trait Shelf {
    fn items(&self) -> Vec<Item>;
    fn stored(&self) -> u64;
    fn count(&self, kind: Kind) -> u64;
    fn outgoing(&self) -> u64;
    fn consume(&mut self, kind: Kind) -> Option<Item>;
    fn release(&mut self, kind: Kind, exits: Exits) -> Option<Item>;
    fn release_all(&mut self, exits: Exits);
    fn make(&mut self, item: Item, count: u32, exits: Exits);
    fn wake_in(&mut self, seconds: f64);
    fn alarm_is_set(&self) -> bool;
}

impl Shelf for Store {
    fn items(&self) -> Vec<Item> {
        self.items().collect()
    }

    fn stored(&self) -> u64 {
        self.stored()
    }

    fn count(&self, kind: Kind) -> u64 {
        self.count(kind)
    }

    fn outgoing(&self) -> u64 {
        self.outgoing()
    }

    fn consume(&mut self, kind: Kind) -> Option<Item> {
        self.consume(kind)
    }

    fn release(&mut self, kind: Kind, exits: Exits) -> Option<Item> {
        self.release(kind, exits)
    }

    fn release_all(&mut self, exits: Exits) {
        self.release_all(exits);
    }

    fn make(&mut self, item: Item, count: u32, exits: Exits) {
        self.make(item, count, exits);
    }

    fn wake_in(&mut self, seconds: f64) {
        self.wake_in(seconds);
    }

    fn alarm_is_set(&self) -> bool {
        self.alarm_is_set()
    }
}
