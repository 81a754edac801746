//! What a game can ask about a world, besides its items.

use beltwork::{ChainEnd, Direction, Kind, Misbehaviour, Oddity, Tile};

use super::Model;
use super::chain::{Chain, End, Start};
use super::layout::{Layout, across};
use super::piece::Piece;
use crate::part::Part;

impl Model {
    /// How many items of each kind the sink that covers a tile has taken.
    pub fn delivered(&self, tile: Tile) -> Option<Vec<(Kind, u64)>> {
        Some(self.sinks.get(&self.layout.part(tile)?.0)?.counts())
    }

    /// Each machine that has misbehaved, with its name, its first fault and how many it has had.
    pub fn faults(&self) -> Vec<(Tile, &'static str, Misbehaviour, u64)> {
        let machines = self.machines.iter();
        let faults = machines.filter_map(|(&(tile, _), machine)| {
            let faults = &machine.store.faults;
            Some((tile, machine.program.name(), *faults.first()?, faults.len() as u64))
        });
        faults.collect()
    }

    /// The chains that a tile is in, left lanes first, each with the tile's index in it.
    pub fn chains_at(&self, tile: Tile) -> Vec<(&Chain, u64)> {
        let mut belts = self.belt.get(&tile).cloned().unwrap_or_default();
        belts.sort_by_key(|(_, piece)| (piece.lane, piece.from));
        let place = |(index, piece): (usize, Piece)| {
            let chain = &self.chains[index];
            Some((chain, chain.listed().position(|it| it.name() == piece.name())? as u64))
        };
        belts.into_iter().filter_map(place).collect()
    }

    /// What a chain starts at, and what it ends at.
    pub fn ends(&self, chain: &Chain) -> [ChainEnd; 2] {
        let part = |tile| ChainEnd::Part(self.layout.cover[&tile]);
        let start = match chain.start {
            Start::Nothing => ChainEnd::Open,
            Start::Terminal((tile, _)) | Start::Connector((tile, _), _) => part(tile),
        };
        match chain.end {
            End::Ring => [ChainEnd::Ring, ChainEnd::Ring],
            End::Dead => [start, ChainEnd::Open],
            End::Terminal((tile, _)) | End::Connector((tile, _), _) => [start, part(tile)],
        }
    }

    /// The parts that lead nowhere, in reading order.
    pub fn diagnostics(&self) -> Vec<(Tile, Oddity)> {
        let layout = &self.layout;
        let oddity = |(&tile, part): (&Tile, &Part)| {
            let (outputs, linked) = (layout.outputs(tile), layout.linked_outputs(tile));
            let is_odd = match part {
                Part::Sink(_) | Part::Station(_) => false,
                Part::Tunnel(_) | Part::Link(_) if layout.partner(tile).is_none() => {
                    return Some((tile, Oddity::Unpaired));
                }
                Part::Splitter(_) => {
                    part.tiles(tile).all(|it| layout.linked_outputs(it).is_empty())
                }
                Part::Inserter(it) => layout.part(it.drop(tile)).is_none(),
                Part::Source(_) => linked.is_empty(),
                _ => outputs.is_empty() || outputs != linked,
            };
            let loose = leads(layout, tile).into_iter();
            let faces_back = loose.filter(|side| !linked.contains(side)).any(|side| {
                let (next, back) = across((tile, side));
                leads(layout, next).contains(&back)
            });
            is_odd.then_some((
                tile,
                if faces_back { Oddity::FacesBack } else { Oddity::PointsNowhere },
            ))
        };
        layout.parts.iter().filter_map(oddity).collect()
    }
}

/// A tile's outputs, as the diagnostics count them.
fn leads(layout: &Layout, tile: Tile) -> Vec<Direction> {
    let Some((at, part @ (Part::Source(_) | Part::Station(_)))) = layout.part(tile) else {
        return layout.outputs(tile);
    };
    part.declared(at).into_iter().filter(|port| port.0 == tile).map(|port| port.1).collect()
}
