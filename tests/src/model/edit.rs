//! Batches of edits: what becomes of the parts' state, and fills.

use std::collections::BTreeSet;
use std::mem;

use beltwork::{Item, Tile};

use super::chain::{End, Start};
use super::connector::ConnectorState;
use super::layout::Layout;
use super::sink::SinkState;
use super::source::SourceState;
use super::turns::Turns;
use super::{Model, loops, numbers, reseat};
use crate::part::Part;
use crate::script::{Edit, Fill};

impl Model {
    /// Applies a batch of valid edits, and returns the displaced items, sorted.
    pub fn apply(&mut self, edits: &[Edit]) -> Vec<(Tile, Item)> {
        let mut displaced = Vec::new();
        for together in edits.split_inclusive(|edit| matches!(edit, Edit::Fill(_))) {
            if !matches!(together, [Edit::Fill(_)]) {
                displaced.extend(self.rebuild(together));
            }
            if let [.., Edit::Fill(fill)] = together {
                self.fill(fill);
            }
        }
        self.ledger.removed += displaced.len() as u64;
        displaced.sort();
        displaced
    }

    /// Builds, removes and rotates, all at once.
    fn rebuild(&mut self, edits: &[Edit]) -> Vec<(Tile, Item)> {
        let before = self.layout.clone();
        for edit in edits {
            match edit {
                Edit::Build(tile, part) => self.replace(*tile, Some(part)),
                Edit::Remove(tile) => self.replace(*tile, None),
                Edit::Rotate(tile) => {
                    self.layout.parts.entry(*tile).and_modify(Part::rotate);
                    self.connectors.remove(tile);
                }
                Edit::Fill(_) => {}
            }
        }
        let relinked = self.relinked_since(&before);
        for tile in &relinked {
            self.connectors.remove(tile);
            self.sinks.entry(*tile).and_modify(|sink| sink.turns = Turns::default());
        }
        let old_chains = mem::replace(&mut self.chains, self.layout.chains(&self.config));
        self.wire();
        let spacing = self.spacing();
        reseat::reseat(&old_chains, &mut self.chains, &relinked, spacing)
    }

    fn replace(&mut self, tile: Tile, part: Option<&Part>) {
        self.layout.parts.remove(&tile);
        self.connectors.remove(&tile);
        self.sources.remove(&tile);
        self.sinks.remove(&tile);
        let Some(part) = part else { return };
        self.layout.parts.insert(tile, part.clone());
        if let Part::Source(source) = part {
            self.sources.insert(tile, SourceState::new(source, &self.config));
        } else if let Part::Sink(sink) = part {
            self.sinks.insert(tile, SinkState::new(sink, &self.config));
        }
    }

    /// The tiles whose links have changed.
    fn relinked_since(&self, before: &Layout) -> BTreeSet<Tile> {
        let tiles = self.layout.parts.keys().copied();
        tiles.filter(|&tile| self.layout.links(tile) != before.links(tile)).collect()
    }

    /// Starts the connectors that are new, and tells every part its chains.
    fn wire(&mut self) {
        for &tile in self.layout.parts.keys() {
            if let Some(policy) = self.layout.connector(tile, &self.config) {
                self.connectors.entry(tile).or_insert_with(|| ConnectorState::new(policy));
            }
        }
        self.sinks.values_mut().for_each(|sink| sink.inputs.clear());
        for (index, chain) in self.chains.iter().enumerate() {
            if let Start::Connector(tile, side) = chain.start {
                self.connectors.entry(tile).and_modify(|it| _ = it.outputs.insert(side, index));
            }
            if let End::Connector(tile, side) = chain.end {
                self.connectors.entry(tile).and_modify(|it| _ = it.inputs.insert(side, index));
            }
            if let End::Sink(tile, side) = chain.end {
                self.sinks.entry(tile).and_modify(|it| _ = it.inputs.insert(side, index));
            }
        }
        self.loops = loops::find(self);
    }

    fn fill(&mut self, fill: &Fill) {
        let spacing = self.spacing();
        let pitch = fill.pitch.map_or(spacing, numbers::distance);
        let setback = numbers::distance(fill.setback);
        for chain in &mut self.chains {
            if fill.through.is_some_and(|tile| chain.pieces.iter().all(|it| it.tile != tile)) {
                continue;
            }
            let length = chain.length();
            for distance in (0..length / spacing).map(|i| length - setback - i * pitch) {
                if distance > 0 && chain.is_clear(distance, spacing) {
                    chain.insert(distance, fill.item);
                    self.ledger.created += 1;
                }
            }
        }
    }
}
