//! Interns parts, so that each tile need only store a small id.
//!
//! A factory has many tiles but few distinct parts. The [`Palette`] keeps one reference-counted
//! entry for each, with the part as the game gave it, its spec and its digest.

use std::hash::BuildHasher;
use std::num::NonZero;
use std::sync::Arc;

use slab::Slab;

use crate::base::digest::Digest;
use crate::base::error::Error;
use crate::base::geometry::{Size, Tile};
use crate::base::memory::{self, HeapSize, Map, Scratch, clone_in_place};
use crate::parts::config::Config;
use crate::parts::part::Part;
use crate::parts::spec::Spec;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PartId(NonZero<u32>);

impl PartId {
    /// The low and high halves of an id. Both are zero for none.
    pub fn split(id: Option<Self>) -> [u16; 2] {
        let bits = id.map_or(0, |id| id.0.get());
        [bits as u16, (bits >> 16) as u16]
    }

    #[inline]
    pub fn join([low, high]: [u16; 2]) -> Option<Self> {
        NonZero::new(u32::from(high) << 16 | u32::from(low)).map(Self)
    }

    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// A part as the game described it, with the spec that checking it produced.
pub(crate) struct CheckedPart<'a> {
    pub part: &'a Part,
    pub spec: Spec,
}

impl<'a> CheckedPart<'a> {
    pub fn new(part: &'a Part, config: &Config) -> Result<Self, Error> {
        Ok(Self { part, spec: Spec::new(part, config)? })
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    /// Shared, so that a snapshot need not copy its lists.
    pub part: Arc<Part>,
    pub spec: Spec,
    pub digest: Digest,
    phase: Phase,
    uses: usize,
}

/// A part's north-west tile, modulo its width and height. Copies of a large part share an entry
/// only if they have the same phase, which lets any of their tiles work out its corner. For
/// example, if a part is 3 wide and has phase 1, its copies start at x = 1, 4, 7 and so on, so a
/// tile at x = 6 belongs to the copy at x = 4.
type Phase = [u16; 2];

fn phase(Tile { x, y }: Tile, size: Size) -> Phase {
    [x.rem_euclid(size.width as i32) as u16, y.rem_euclid(size.height as i32) as u16]
}

impl Entry {
    /// The north-west tile of the copy that covers a tile.
    #[inline]
    pub fn corner(&self, tile: Tile) -> Tile {
        if self.spec.size == Size::ONE {
            return tile;
        }
        let [x, y] = self.phase.map(i32::from);
        let [east, south] = phase(tile.minus(Tile::new(x, y)), self.spec.size).map(i32::from);
        tile.minus(Tile::new(east, south))
    }
}

#[derive(Default)]
pub(super) struct Palette {
    entries: Slab<Entry>,
    /// Finds an entry by its [key](Self::key). If two keys collide, the later entry is just not
    /// shared.
    ids: Map<u64, PartId>,
    scratch: Scratch<Vec<u8>>,
}

clone_in_place!(Palette { entries, ids, scratch });

impl Palette {
    /// A hash of everything that tells entries apart. It covers the settings as the game gave them,
    /// and not as they are rounded, because the game must read back exactly what it built.
    fn key(&mut self, part: &Part, phase: Phase) -> u64 {
        let bytes = &mut self.scratch.0;
        bytes.clear();
        part.put_settings(bytes);
        self.ids.hasher().hash_one((&*bytes, part.prototype(), phase))
    }

    /// Finds or adds a part's entry, and counts one more use of it.
    pub fn acquire(&mut self, corner: Tile, CheckedPart { part, spec }: CheckedPart) -> PartId {
        let phase = phase(corner, spec.size);
        let key = self.key(part, phase);
        let is_alike = |it: &Entry| *it.part == *part && it.phase == phase;
        if let Some(&id) = self.ids.get(&key).filter(|&&id| is_alike(&self[id])) {
            return self.share(id);
        }
        let entry =
            Entry { part: part.clone().into(), digest: spec.digest(), spec, phase, uses: 1 };
        let id =
            PartId(NonZero::<u32>::MIN.saturating_add(memory::insert(&mut self.entries, entry)));
        self.ids.entry(key).or_insert(id);
        id
    }

    /// Counts one more use of a part that has an entry.
    pub fn share(&mut self, id: PartId) -> PartId {
        self.entries[id.index()].uses += 1;
        id
    }

    /// Counts one use fewer, and forgets a part that has none.
    pub fn release(&mut self, id: PartId) {
        self.entries[id.index()].uses -= 1;
        if self.entries[id.index()].uses == 0 {
            let Entry { part, phase, .. } = self.entries.remove(id.index());
            let key = self.key(&part, phase);
            if self.ids.get(&key) == Some(&id) {
                self.ids.remove(&key);
            }
        }
    }
}

impl std::ops::Index<PartId> for Palette {
    type Output = Entry;

    fn index(&self, id: PartId) -> &Entry {
        &self.entries[id.index()]
    }
}

impl HeapSize for Entry {
    fn heap_size(&self) -> usize {
        let lists = match &*self.part {
            Part::Source(it) => it.items.heap_size(),
            Part::Inserter(it) => size_of_val(it.get_any_of().unwrap_or(it.get_except())),
            Part::Processor(it) => it.machine.heap_size(),
            Part::Station(it) => {
                it.machine.heap_size() + it.exits.heap_size() + it.stock.heap_size()
            }
            _ => 0,
        };
        self.part.heap_size() + lists + self.spec.heap_size()
    }
}

impl HeapSize for Palette {
    fn heap_size(&self) -> usize {
        let owned: usize = self.entries.iter().map(|(_, entry)| entry.heap_size()).sum();
        self.entries.heap_size() + self.ids.heap_size() + owned
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::parts::part::Sink;

    #[test]
    fn large_parts_share_entries_and_each_tile_finds_its_corner() {
        let (mut palette, part) = (Palette::default(), Part::from(Sink::new().size(3, 2)));
        for middle in [-Tile::LIMIT + 9, 0, Tile::LIMIT - 20] {
            for corner in (Size { width: 9, height: 9 }).tiles(Tile::new(middle - 4, middle - 4)) {
                let id =
                    palette.acquire(corner, CheckedPart::new(&part, &Config::default()).unwrap());
                assert!(part.extent().tiles(corner).all(|tile| palette[id].corner(tile) == corner));
            }
        }
        assert_eq!(palette.entries.len(), 6);
    }
}
