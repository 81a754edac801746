//! The distinct parts of a world, so that a tile need only hold a number.

use std::num::NonZero;

use slab::Slab;

use crate::digest::Digest;
use crate::memory::{self, HeapSize, Map};
use crate::spec::Spec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PartId(NonZero<u32>);

impl PartId {
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone)]
struct Entry {
    spec: Spec,
    digest: Digest,
    uses: usize,
}

#[derive(Clone, Default)]
pub(super) struct Palette {
    entries: Slab<Entry>,
    ids: Map<Spec, PartId>,
}

impl Palette {
    /// Counts one more tile with this part.
    pub fn acquire(&mut self, spec: Spec) -> PartId {
        let id = *self.ids.entry(spec).or_insert_with_key(|spec| {
            let entry = Entry { spec: spec.clone(), digest: spec.digest(), uses: 0 };
            PartId(NonZero::<u32>::MIN.saturating_add(memory::insert(&mut self.entries, entry)))
        });
        self.entries[id.index()].uses += 1;
        id
    }

    /// Counts one tile fewer, and forgets a part that none has.
    pub fn release(&mut self, id: PartId) {
        self.entries[id.index()].uses -= 1;
        if self.entries[id.index()].uses == 0 {
            self.ids.remove(&self.entries.remove(id.index()).spec);
        }
    }

    pub fn spec(&self, id: PartId) -> &Spec {
        &self.entries[id.index()].spec
    }

    pub fn digest(&self, id: PartId) -> Digest {
        self.entries[id.index()].digest
    }
}

impl HeapSize for Palette {
    fn heap_size(&self) -> usize {
        self.entries.heap_size() + self.ids.heap_size()
    }
}
