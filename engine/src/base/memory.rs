//! Helpers that keep a world's memory small, and its snapshots cheap.
//!
//! The functions grow a container by an eighth, where the standard library would double it.
//! `clone_in_place!`, [`DeepMap`] and [`Revision`] let a snapshot reuse its buffers and skip data
//! that has not changed. [`HeapSize`] counts allocated bytes for `World::memory_bytes`.

use std::hash::{BuildHasherDefault, Hash};
use std::sync::Arc;

use slab::Slab;
use smallvec::SmallVec;

pub(crate) type Map<K, V> = std::collections::HashMap<K, V, BuildHasherDefault<ahash::AHasher>>;
pub(crate) type Set<T> = std::collections::HashSet<T, BuildHasherDefault<ahash::AHasher>>;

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

/// Makes room for one more element in a list that mostly has only one or two.
pub(crate) fn reserve_few<T>(vec: &mut Vec<T>) {
    if vec.len() == vec.capacity() {
        vec.reserve_exact(vec.len() / 8 + 1);
    }
}

/// Adds a value to a list that is used as a set. Duplicates are removed only when the list is full,
/// which keeps its capacity in proportion to the number of distinct values.
pub(crate) fn push_to_set<T: Ord>(list: &mut Vec<T>, value: T) {
    if list.len() == list.capacity() {
        list.sort_unstable();
        list.dedup();
        list.reserve(list.len());
    }
    list.push(value);
}

/// Adds a value to a slab, and returns its key.
pub(crate) fn insert<T>(slab: &mut Slab<T>, value: T) -> u32 {
    if slab.len() == slab.capacity() {
        slab.reserve_exact(growth(slab.len()));
    }
    u32::try_from(slab.insert(value)).expect("memory runs out before 32-bit keys do")
}

/// Implements `Clone` with a `clone_from` that copies field by field, and so reuses the fields'
/// buffers. A derived `clone_from` would drop the old value and allocate a new one.
macro_rules! clone_in_place {
    // For a public type that games must not clone: private methods in place of the trait.
    (private $type:ident { $($field:tt),* $(,)? }) => {
        impl $type {
            pub(crate) fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            pub(crate) fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone()),* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
pub(crate) use clone_in_place;

/// A map whose `clone_from` reuses the buffers of its values too.
pub(crate) struct DeepMap<K, V>(Map<K, V>);

impl<K, V> Default for DeepMap<K, V> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<K: Copy + Eq + Hash, V: Clone> Clone for DeepMap<K, V> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.retain(|key, _| source.contains_key(key));
        for (&key, value) in source.iter() {
            self.entry(key).and_modify(|it| it.clone_from(value)).or_insert_with(|| value.clone());
        }
    }
}

impl<K, V> std::ops::Deref for DeepMap<K, V> {
    type Target = Map<K, V>;

    fn deref(&self) -> &Map<K, V> {
        &self.0
    }
}

impl<K, V> std::ops::DerefMut for DeepMap<K, V> {
    fn deref_mut(&mut self) -> &mut Map<K, V> {
        &mut self.0
    }
}

/// Buffers or a cache that no result depends on, so a copy of the world does not copy them.
#[derive(Default)]
pub(crate) struct Scratch<T>(pub T);

impl<T: Default> Clone for Scratch<T> {
    fn clone(&self) -> Self {
        Self::default()
    }

    fn clone_from(&mut self, _: &Self) {}
}

/// A token that identifies one version of some data that seldom changes. If two copies of the data
/// have equal revisions, the copies are equal, and `clone_from` can skip them.
///
/// A counter would not do: two worlds that were cloned and then edited differently could reach the
/// same count. So revisions are compared by the address of an allocation.
#[derive(Clone, Default)]
pub(crate) struct Revision(Arc<()>);

impl Revision {
    /// Makes this revision differ from all its clones. Call it whenever the data changes.
    pub fn bump(&mut self) {
        Arc::make_mut(&mut self.0);
    }
}

impl PartialEq for Revision {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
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

impl<A: smallvec::Array> HeapSize for SmallVec<A> {
    fn heap_size(&self) -> usize {
        if self.spilled() { self.capacity() * size_of::<A::Item>() } else { 0 }
    }
}

/// A box counts what its value owns too.
impl<T: HeapSize> HeapSize for Option<Box<T>> {
    fn heap_size(&self) -> usize {
        self.as_deref().map_or(0, |value| size_of::<T>() + value.heap_size())
    }
}

impl<T: ?Sized> HeapSize for Arc<T> {
    fn heap_size(&self) -> usize {
        // The allocation also holds the strong and weak reference counts.
        2 * size_of::<usize>() + size_of_val(&**self)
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

impl<T> HeapSize for Set<T> {
    fn heap_size(&self) -> usize {
        self.capacity() * 8 / 7 * (size_of::<T>() + 1)
    }
}
