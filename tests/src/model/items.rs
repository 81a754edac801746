//! Listing, placing and taking items by tile.

use std::iter::repeat;

use beltwork::{Item, Lane, Tile};

use super::chain::Stage;
use super::inserters::InserterState;
use super::numbers;
use super::piece::{Piece, Site};
use super::{Model, sites};
use crate::machines::Way;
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
            let (site, index) = self.place_in_machines(at, nth - riders.len())?;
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

    /// Which of a part's machines has the item with an index among them all, and its index there.
    fn place_in_machines(&self, at: Tile, nth: usize) -> Option<(Site, usize)> {
        let machines = self.machines.range(sites(at));
        machines.flat_map(|(&site, it)| repeat(site).zip(0..it.items().len())).nth(nth)
    }

    /// Changes the one of a tile's items that has an index, and returns all that changed.
    pub(super) fn replace(&mut self, tile: Tile, nth: usize, new: Item) -> Option<Vec<Item>> {
        let (at, _) = self.layout.part(tile)?;
        if let Some(InserterState { arm, .. }) = self.inserters.get_mut(&at) {
            let old = arm.hand.clone();
            *arm.hand.get_mut(nth)? = new;
            arm.hand
                .iter_mut()
                .for_each(|it| *it = Item::new(new.kind()).with_payload(it.payload()));
            let changed = (0..old.len()).filter(|&it| it == nth || old[it] != arm.hand[it]);
            return Some(changed.map(|it| old[it]).collect());
        }
        let riders = self.riders_on(tile);
        let Some(&(chain, index)) = riders.get(nth) else {
            let (site, index) = self.place_in_machines(at, nth - riders.len())?;
            return Some(vec![self.machines.get_mut(&site)?.replace(index, new)]);
        };
        let rider = self.chains[chain].items[index];
        self.chains[chain].items[index].item = new;
        if rider.stage == Stage::InJob {
            let site = self.chains[chain].piece_at(rider.at).site();
            self.machines.get_mut(&site)?.job.as_mut()?.item = new;
        }
        Some(rider.singles().collect())
    }

    /// Creates an item on a lane of a tile if there is room, and says whether there was.
    pub(super) fn put_at(&mut self, tile: Tile, lane: Lane, across: f64, item: Item) -> bool {
        let (spacing, belts) = (self.spacing(), self.belt.get(&tile).into_iter().flatten());
        let side = |piece: &Piece| if across <= 0.5 { piece.from } else { piece.to };
        let on_lane =
            belts.filter(|(_, it)| it.lane.unwrap_or(Lane::Left) == lane && side(it).is_some());
        let Some(&(chain, piece)) = on_lane.min_by_key(|(_, it)| side(it)) else { return false };
        let share = match piece.is_whole() {
            true => across,
            false if across <= 0.5 => across * 2.0,
            false => across * 2.0 - 1.0,
        };
        let distance = piece.begins + 1.max((share * piece.span as f64).round() as i64);
        let has_room = self.chains[chain].place(distance, item, spacing);
        self.ledger.created += u64::from(has_room);
        has_room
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
            && self.would_take(at, item, Way::default())
        {
            self.deliver(at, item, Way::default());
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
