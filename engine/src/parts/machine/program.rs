//! A *program* is a running machine's own value: its code, settings and private state.
//!
//! A game's machine is boxed, and called through a trait object. The built-in machines that
//! factories are full of are stored inline and called directly, which saves a cache miss and lets
//! the compiler inline them.

use std::any::Any;

use super::erased::{DynMachine, Prototype};
use super::{Assembler, Inlet, Machine, Storage, Store, Transformer, Transforms};
use crate::base::item::{Item, KindMask};
use crate::base::memory::{HeapSize, Map};

#[derive(Debug)]
pub(super) enum Program {
    Assembler(Assembler),
    Storage(Storage),
    Transformer(Transformer),
    Boxed(Box<dyn DynMachine>),
}

/// Calls a method of [`Machine`] on a program.
macro_rules! dispatch {
    ($program:expr, $method:ident($($argument:expr),*)) => {
        match $program {
            Program::Assembler(it) => Machine::$method(it, $($argument),*),
            Program::Storage(it) => Machine::$method(it, $($argument),*),
            Program::Transformer(it) => Machine::$method(it, $($argument),*),
            Program::Boxed(it) => it.$method($($argument),*),
        }
    };
}

impl Program {
    pub fn new(prototype: &Prototype) -> Self {
        (prototype.downcast().cloned().map(Self::Assembler))
            .or_else(|| prototype.downcast().cloned().map(Self::Storage))
            .or_else(|| prototype.downcast().cloned().map(Self::Transformer))
            .unwrap_or_else(|| Self::Boxed(prototype.0.boxed()))
    }

    pub fn erased(&self) -> &dyn DynMachine {
        match self {
            Self::Assembler(it) => it,
            Self::Storage(it) => it,
            Self::Transformer(it) => it,
            Self::Boxed(it) => &**it,
        }
    }

    pub fn erased_mut(&mut self) -> &mut dyn DynMachine {
        match self {
            Self::Assembler(it) => it,
            Self::Storage(it) => it,
            Self::Transformer(it) => it,
            Self::Boxed(it) => &mut **it,
        }
    }

    /// The machine, if it is boxed and of this type.
    pub fn downcast_mut<M: Any>(&mut self) -> Option<&mut M> {
        let Self::Boxed(machine) = self else { return None };
        (&mut **machine as &mut dyn Any).downcast_mut()
    }

    /// Whether the engine may skip `progress` and store the item directly. That holds for machines
    /// that always return [`Transform::Store`](super::Transform::Store), and that never start to
    /// accept a refused item because they have stored another.
    #[inline(always)]
    pub fn stores_everything(&self) -> bool {
        matches!(self, Self::Assembler(_) | Self::Storage(_))
    }

    /// The kinds that it may accept now. It is sure to refuse all others.
    #[inline(always)]
    pub fn accepted_kinds(&self, store: &Store) -> KindMask {
        match self {
            Self::Assembler(it) => it.accepted_kinds(store),
            Self::Storage(it) if !Machine::accepts(it, Item::default(), store) => KindMask::NONE,
            _ => KindMask::ALL,
        }
    }

    #[inline(always)]
    pub fn accepts(&self, item: Item, inlet: Inlet, store: &Store) -> bool {
        dispatch!(self, accepts_from(item, inlet, store))
    }

    #[inline(always)]
    pub fn progress(&mut self, item: Item, inlet: Inlet, tick: u64) -> Transforms {
        dispatch!(self, progress_from(item, inlet, tick))
    }

    #[inline(always)]
    pub fn update(&mut self, store: &mut Store) {
        dispatch!(self, update(store));
    }

    #[inline(always)]
    pub fn wake(&mut self, store: &mut Store) {
        dispatch!(self, wake(store));
    }
}

/// Interns the recipes of assemblers and the rule tables of transformers.
///
/// A game may construct the same recipe anew for every machine. Machines with equal recipes are
/// made to share one copy, which then stays in cache.
#[derive(Default)]
pub(crate) struct SharedPrograms {
    by_digest: Map<u64, Program>,
    scratch: Vec<u8>,
}

impl SharedPrograms {
    /// The map is cleared at this size, so that unused programs do not pile up.
    const MOST: usize = 1024;

    pub(super) fn share(&mut self, program: &mut Program) {
        let fresh = match program {
            Program::Assembler(it) => Program::Assembler(it.fresh()),
            Program::Transformer(_) => program.clone(),
            _ => return,
        };
        if self.by_digest.len() == Self::MOST {
            self.by_digest.clear();
        }
        let digest = fresh.erased().digest(&mut self.scratch).into();
        match (self.by_digest.entry(digest).or_insert(fresh), program) {
            (Program::Assembler(shared), Program::Assembler(own)) => own.share_design(shared),
            (Program::Transformer(shared), Program::Transformer(own)) if shared == own => {
                own.clone_from(shared)
            }
            _ => {}
        }
    }
}

impl HeapSize for SharedPrograms {
    fn heap_size(&self) -> usize {
        self.by_digest.heap_size() + self.scratch.heap_size()
    }
}

impl Clone for Program {
    fn clone(&self) -> Self {
        match self {
            Self::Assembler(it) => Self::Assembler(it.clone()),
            Self::Storage(it) => Self::Storage(it.clone()),
            Self::Transformer(it) => Self::Transformer(it.clone()),
            Self::Boxed(it) => Self::Boxed(it.clone()),
        }
    }

    fn clone_from(&mut self, source: &Self) {
        match (self, source) {
            (Self::Boxed(it), Self::Boxed(source)) => it.clone_from(source),
            (Self::Assembler(it), Self::Assembler(source)) => it.clone_from(source),
            (program, _) => *program = source.clone(),
        }
    }
}

impl HeapSize for Program {
    fn heap_size(&self) -> usize {
        match self {
            Self::Boxed(machine) => size_of_val(&**machine),
            Self::Assembler(assembler) => assembler.state_size(),
            _ => 0,
        }
    }
}
