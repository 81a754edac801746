//! Finds likely mistakes in the layout, and answers which tiles feed which.
//!
//! These queries read only the grid, and not the network. They serve `World::diagnostics`,
//! `World::parents`, `World::children` and `World::outputs`.

use super::Grid;
use crate::base::geometry::{Direction, Tile};
use crate::parts::part::PartType;

/// A part of the layout that is legal, but probably not meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Where it is.
    pub tile: Tile,
    /// What is odd about it.
    pub oddity: Oddity,
}

/// Why items stop at a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Oddity {
    /// It leads towards a part that leads back towards it.
    FacesBack,
    /// It leads to nothing that takes items, or has no way out at all.
    PointsNowhere,
    /// It is an end of a tunnel or a link, and has no other end.
    Unpaired,
}

impl Grid {
    /// In reading order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let everywhere = self.parts_within(Tile::FIRST, Tile::LAST);
        let diagnose = |(tile, _)| Some(Diagnostic { tile, oddity: self.oddity(tile)? });
        everywhere.into_iter().filter_map(diagnose).collect()
    }

    fn oddity(&self, tile: Tile) -> Option<Oddity> {
        let (links, (_, spec)) = (self.links(tile), self.spec_at(tile)?);
        match spec.part_type {
            PartType::Tunnel(_) | PartType::Link(_) if self.partner(tile).is_none() => {
                return Some(Oddity::Unpaired);
            }
            PartType::Link(ref link) if !link.is_exit => return None,
            PartType::Tunnel(tunnel) if !tunnel.is_exit => return None,
            PartType::Inserter(ref inserter) => {
                return self
                    .spec_at(inserter.ends(tile)[1])
                    .is_none()
                    .then_some(Oddity::PointsNowhere);
            }
            PartType::Splitter(_) if !self.links(spec.size.last(tile)).outputs().is_empty() => {
                return None;
            }
            _ => {}
        }
        let is_source = matches!(spec.part_type, PartType::Source(_));
        let is_terminal = matches!(spec.part_type, PartType::Sink(_) | PartType::Station(_));
        let (outputs, linked) =
            (if is_source { links.ways_out(spec) } else { self.leads(tile) }, links.outputs());
        let loose = outputs - linked;
        if is_terminal || (!linked.is_empty() && (loose.is_empty() || is_source)) {
            return None;
        }
        let leads_back =
            |side: Direction| self.leads(tile.neighbour(side)).contains(side.opposite());
        Some(if loose.iter().any(leads_back) { Oddity::FacesBack } else { Oddity::PointsNowhere })
    }

    /// The tiles that feed a tile, and those that it feeds, each clockwise from north.
    pub fn relatives(&self, tile: Tile) -> [Vec<Tile>; 2] {
        let (links, leads) = (self.links(tile), self.leads(tile));
        [(links.inputs(), false), (links.outputs(), true)].map(|(linked, is_onward)| {
            let sides = Direction::ALL.into_iter();
            let sides = sides.filter(|&it| linked.contains(it) || leads.contains(it) == is_onward);
            sides.filter_map(|side| Some(self.linked_side(tile, side, linked)?.0)).collect()
        })
    }
}
