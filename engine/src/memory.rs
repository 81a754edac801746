//! Growing containers with little waste, and counting what they hold.

use std::hash::BuildHasherDefault;

use slab::Slab;

pub(crate) type Map<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;

/// How much to add to a full container. Doubling would waste up to half of a large world's memory.
fn growth(len: usize) -> usize {
    len / 8 + 4
}

/// Makes room for `more` elements.
pub(crate) fn reserve<T>(vec: &mut Vec<T>, more: usize) {
    if vec.capacity() - vec.len() < more {
        vec.reserve_exact(more.max(growth(vec.len())));
    }
}

/// Adds a value to a slab, and returns its key.
pub(crate) fn insert<T>(slab: &mut Slab<T>, value: T) -> u32 {
    if slab.len() == slab.capacity() {
        slab.reserve_exact(growth(slab.len()));
    }
    u32::try_from(slab.insert(value)).expect("memory runs out before 32-bit keys do")
}

/// The bytes that a value owns on the heap.
pub(crate) trait HeapSize {
    fn heap_size(&self) -> usize;
}

/// The containers count their own buffer, and not what their elements own in turn.
impl<T> HeapSize for Vec<T> {
    fn heap_size(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

impl<T> HeapSize for Slab<T> {
    fn heap_size(&self) -> usize {
        self.capacity() * size_of::<Option<T>>().max(size_of::<Option<usize>>())
    }
}

impl<K, V> HeapSize for Map<K, V> {
    fn heap_size(&self) -> usize {
        // A table is at most seven eighths full, and has a control byte for each bucket.
        self.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1)
    }
}
