//! Listing, placing and taking items by tile.

use beltwork::{Item, Tile};

use super::Model;
use super::chain::Stage;
use super::numbers::{self, TILE};
use crate::script::Fill;

impl Model {
    /// A tile's items, in order.
    pub fn items_on(&self, tile: Tile) -> Vec<Item> {
        let riders = self.riders_on(tile).into_iter();
        let mut items: Vec<Item> =
            riders.map(|(chain, index)| self.chains[chain].items[index].item).collect();
        let machine = self.layout.part(tile).and_then(|(at, _)| self.machines.get(&at));
        items.extend(machine.iter().flat_map(|machine| machine.items()));
        items
    }

    /// The chain and index of each item on a tile's belts, in order.
    fn riders_on(&self, tile: Tile) -> Vec<(usize, usize)> {
        let mut riders = Vec::new();
        for (id, piece) in self.belt.get(&tile).into_iter().flatten() {
            let side = piece.to.or(piece.from).filter(|_| !piece.is_processor);
            for (index, rider) in self.chains[*id].items.iter().enumerate() {
                if rider.at <= piece.ends() && (rider.at > piece.begins || piece.begins == 0) {
                    riders.push((side, *id, index));
                }
            }
        }
        riders.sort_unstable();
        riders.into_iter().map(|(_, chain, index)| (chain, index)).collect()
    }

    /// Removes the first of a tile's items.
    pub(super) fn take(&mut self, tile: Tile) -> Option<Item> {
        let (at, _) = self.layout.part(tile)?;
        let Some(&(chain, index)) = self.riders_on(tile).first() else {
            return self.machines.get_mut(&at)?.take_first();
        };
        let rider = self.chains[chain].items.remove(index);
        if rider.stage == Stage::InJob {
            self.machines.entry(at).and_modify(|machine| machine.job = None);
        }
        Some(rider.item)
    }

    /// Creates an item on a tile if there is room, and says whether there was.
    pub(super) fn put(&mut self, tile: Tile, item: Item) -> bool {
        let spacing = self.spacing();
        let inward = self.belt.get(&tile).into_iter().flatten().filter(|it| it.1.from.is_some());
        let has_room = if let Some(&(chain, piece)) = inward.min_by_key(|it| it.1.from) {
            let drawn_at_centre = piece.begins + TILE / 2 + spacing / 2;
            let distance = if piece.is_plain() { drawn_at_centre } else { piece.ends() };
            self.chains[chain].place(distance, item, spacing)
        } else if let Some((at, _)) = self.layout.part(tile) {
            self.machines.contains_key(&at) && self.deliver(at, item)
        } else {
            false
        };
        self.ledger.created += u64::from(has_room);
        has_room
    }

    pub(super) fn fill(&mut self, fill: &Fill) {
        let spacing = self.spacing();
        let pitch = fill.pitch.map_or(spacing, numbers::distance);
        let setback = numbers::distance(fill.setback);
        for chain in &mut self.chains {
            if fill.through.is_some_and(|tile| chain.pieces.iter().all(|it| it.tile != tile)) {
                continue;
            }
            let length = chain.length();
            for distance in (0..length / spacing).map(|i| length - setback - i * pitch) {
                if distance > 0 && chain.place(distance, fill.item, spacing) {
                    self.ledger.created += 1;
                }
            }
        }
    }
}
