//! A running machine's own code and settings.
//!
//! A game's machine is boxed, and called through a trait object. The built-in machines that
//! factories are full of are stored inline and called directly, which saves a cache miss and lets
//! the compiler inline them.

use std::any::Any;

use super::erased::{Erased, Prototype};
use super::{Assembler, Machine, Storage, Store, Transformer, Transforms};
use crate::item::{Item, KindMask};
use crate::memory::HeapSize;

#[derive(Debug)]
pub(super) enum Program {
    Assembler(Assembler),
    Storage(Storage),
    Transformer(Transformer),
    Boxed(Box<dyn Erased>),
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

    pub fn erased(&self) -> &dyn Erased {
        match self {
            Self::Assembler(it) => it,
            Self::Storage(it) => it,
            Self::Transformer(it) => it,
            Self::Boxed(it) => &**it,
        }
    }

    /// The machine, if it is boxed and of this type.
    pub fn downcast_mut<M: Any>(&mut self) -> Option<&mut M> {
        let Self::Boxed(machine) = self else { return None };
        (&mut **machine as &mut dyn Any).downcast_mut()
    }

    /// Whether it is known to answer every item with [`Transform::Store`](super::Transform::Store),
    /// and to accept no more items for having stored one.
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
    pub fn accepts(&self, item: Item, store: &Store) -> bool {
        dispatch!(self, accepts(item, store))
    }

    #[inline(always)]
    pub fn progress(&mut self, item: Item) -> Transforms {
        dispatch!(self, progress(item))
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
            (program, _) => *program = source.clone(),
        }
    }
}

impl HeapSize for Program {
    fn heap_size(&self) -> usize {
        if let Self::Boxed(machine) = self { size_of_val(&**machine) } else { 0 }
    }
}
