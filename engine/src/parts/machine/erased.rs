//! Type erasure for machines.
//!
//! [`Machine`] cannot be a trait object, because it has constants and requires `Clone`.
//! [`DynMachine`] is a version that can, and every machine implements it. The engine can thus store
//! any game's machine behind a pointer.

use std::any::{Any, TypeId};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{
    Adjustment, Assembler, Inlet, Machine, MachineStatus, Port, Storage, Store, Transformer,
    Transforms,
};
use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::item::Item;
use crate::base::memory::HeapSize;

/// The dyn-compatible form of [`Machine`].
pub(crate) trait DynMachine: Any + Send + Sync {
    fn name(&self) -> &'static str;
    fn is_built_in(&self) -> bool;
    /// Whether it has a name that only a built-in machine may have, and is none.
    fn is_misnamed(&self) -> bool {
        self.name().starts_with("beltwork/") && !self.is_built_in()
    }
    fn progress_from(&mut self, item: Item, inlet: Inlet, tick: u64) -> Transforms;
    fn accepts_from(&self, item: Item, inlet: Inlet, store: &Store) -> bool;
    fn receive(&mut self, message: &[u8], store: &mut Store);
    /// Returns false, and does nothing, if `settings` is another type of machine.
    fn adjust(&mut self, settings: &Prototype, store: &mut Adjustment) -> bool;
    fn status(&self, store: &Store) -> MachineStatus;
    fn alarm_seconds(&self) -> Option<f64>;
    fn update(&mut self, store: &mut Store);
    fn wake(&mut self, store: &mut Store);
    fn check(&self) -> Result<(), Error>;
    fn version(&self) -> u32;
    fn save(&self, bytes: &mut Vec<u8>);
    fn digest(&self, scratch: &mut Vec<u8>) -> Digest;
    fn boxed(&self) -> Box<dyn DynMachine>;
    /// Overwrites `other` with a copy of this machine. If both have the same type, it reuses the
    /// box.
    fn copy_over(&self, other: &mut Box<dyn DynMachine>);
}

impl<M: Machine> DynMachine for M {
    fn name(&self) -> &'static str {
        M::NAME
    }

    fn is_built_in(&self) -> bool {
        let built_in = [
            TypeId::of::<Transformer>(),
            TypeId::of::<Storage>(),
            TypeId::of::<Assembler>(),
            TypeId::of::<Port>(),
        ];
        built_in.contains(&TypeId::of::<M>())
    }

    fn progress_from(&mut self, item: Item, inlet: Inlet, tick: u64) -> Transforms {
        Machine::progress_from(self, item, inlet, tick)
    }

    fn accepts_from(&self, item: Item, inlet: Inlet, store: &Store) -> bool {
        Machine::accepts_from(self, item, inlet, store)
    }

    fn receive(&mut self, message: &[u8], store: &mut Store) {
        Machine::receive(self, message, store);
    }

    fn adjust(&mut self, settings: &Prototype, store: &mut Adjustment) -> bool {
        settings.downcast().map(|settings| Machine::adjust(self, settings, store)).is_some()
    }

    fn status(&self, store: &Store) -> MachineStatus {
        Machine::status(self, store)
    }

    fn alarm_seconds(&self) -> Option<f64> {
        Machine::alarm_seconds(self)
    }

    fn update(&mut self, store: &mut Store) {
        Machine::update(self, store);
    }

    fn wake(&mut self, store: &mut Store) {
        Machine::wake(self, store);
    }

    fn check(&self) -> Result<(), Error> {
        if self.is_misnamed() {
            return Err(Error::invalid(
                "NAME",
                "starts with `beltwork/`, as only built-in ones may",
            ));
        }
        Machine::check(self)
    }

    fn version(&self) -> u32 {
        M::VERSION
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        Machine::save(self, bytes);
    }

    fn digest(&self, scratch: &mut Vec<u8>) -> Digest {
        scratch.clear();
        Machine::save(self, scratch);
        Digest::of(M::NAME).and(M::VERSION).and_bytes(scratch)
    }

    fn copy_over(&self, other: &mut Box<dyn DynMachine>) {
        match (&mut **other as &mut dyn Any).downcast_mut::<M>() {
            Some(other) => other.clone_from(self),
            None => *other = self.boxed(),
        }
    }

    fn boxed(&self) -> Box<dyn DynMachine> {
        Box::new(self.clone())
    }
}

impl Clone for Box<dyn DynMachine> {
    fn clone(&self) -> Self {
        self.boxed()
    }

    fn clone_from(&mut self, source: &Self) {
        source.copy_over(self);
    }
}

impl fmt::Debug for dyn DynMachine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A machine as the game gave it. Each part that is built from it starts with a clone.
///
/// Prototypes are compared by pointer. Comparing their saved bytes would not be safe, since two
/// machines could differ in something that they do not save.
#[derive(Clone, Debug)]
pub(crate) struct Prototype(pub Arc<dyn DynMachine>);

impl Prototype {
    pub fn new(machine: impl Machine) -> Self {
        Self(Arc::new(machine))
    }

    /// Stands in for a part's machine until that is known.
    pub fn placeholder() -> Self {
        Self::new(Storage::new(0))
    }

    pub fn downcast<M: Machine>(&self) -> Option<&M> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl HeapSize for Prototype {
    fn heap_size(&self) -> usize {
        let recipe = self.downcast().map_or(0, Assembler::heap_size);
        self.0.heap_size() + recipe + self.downcast().map_or(0, Transformer::heap_size)
    }
}

impl PartialEq for Prototype {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Prototype {}

impl Hash for Prototype {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).cast::<()>().hash(hasher);
    }
}
