//! Listing, placing and taking items by tile.

use std::iter::repeat;

use beltwork::{Item, Tile};

use super::chain::Stage;
use super::numbers;
use super::{Model, sites};
use crate::part::Part;
use crate::script::Fill;

impl Model {
    /// A tile's items, in order.
    pub fn items_on(&self, tile: Tile) -> Vec<Item> {
        let riders = self.riders_on(tile).into_iter();
        let mut items: Vec<Item> =
            riders.map(|(chain, index)| self.chains[chain].items[index].item).collect();
        if let Some((at, _)) = self.layout.part(tile) {
            items.extend(self.machines.range(sites(at)).flat_map(|(_, machine)| machine.items()));
            items.extend(self.inserters.get(&at).into_iter().flat_map(|it| &it.arm.hand));
        }
        items
    }

    /// The chain and index of each single item on a tile's belts, in order.
    fn riders_on(&self, tile: Tile) -> Vec<(usize, usize)> {
        let mut riders = Vec::new();
        for (id, piece) in self.belt.get(&tile).into_iter().flatten() {
            let side = (!piece.is_processor).then(|| piece.side());
            for (index, rider) in self.chains[*id].items.iter().enumerate() {
                if piece.has(rider.at) {
                    riders.extend(rider.singles().map(|_| (piece.lane, side, *id, index)));
                }
            }
        }
        riders.sort_unstable();
        riders.into_iter().map(|(.., chain, index)| (chain, index)).collect()
    }

    /// Removes the one of a tile's items that has an index.
    pub(super) fn take(&mut self, tile: Tile, nth: usize) -> Option<(Tile, Item)> {
        let (at, _) = self.layout.part(tile)?;
        if let Some(inserter) = self.inserters.get_mut(&at) {
            return (nth < inserter.arm.hand.len()).then(|| (tile, inserter.arm.hand.remove(nth)));
        }
        let riders = self.riders_on(tile);
        let Some(&(chain, index)) = riders.get(nth) else {
            let places = self.machines.range(sites(at));
            let mut places = places.flat_map(|(&site, it)| repeat(site).zip(0..it.items().len()));
            let (site, index) = places.nth(nth - riders.len())?;
            return Some((tile, self.machines.get_mut(&site)?.give_up(index)?));
        };
        let rider = self.chains[chain].items[index];
        self.chains[chain].take_off(index, 1);
        if rider.stage == Stage::InJob {
            let site = self.chains[chain].piece_at(rider.at).site();
            self.machines.entry(site).and_modify(|machine| machine.job = None);
        }
        Some((tile, rider.item))
    }

    /// Creates an item on a tile if there is room, and says whether there was.
    pub(super) fn put(&mut self, tile: Tile, item: Item) -> bool {
        let spacing = self.spacing();
        let belts = self.belt.get(&tile).into_iter().flatten();
        let mut has_room = self.layout.lanes().iter().any(|&lane| {
            let inward = belts.clone().filter(|(_, it)| it.lane == lane && it.from.is_some());
            let first = inward.min_by_key(|(_, it)| it.from);
            first.is_some_and(|(chain, it)| {
                self.chains[*chain].place(it.aim(spacing), item, spacing)
            })
        });
        if let Some((at, Part::Station(_) | Part::Processor(_))) = self.layout.part(tile)
            && self.layout.is_terminal(at)
            && self.would_take(at, item)
        {
            self.deliver(at, item);
            has_room = true;
        }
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
