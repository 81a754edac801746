//! What each command does to the layout, and when it is refused.

use std::collections::BTreeSet;
use std::mem::discriminant;

use beltwork::{Direction, Tile};

use super::layout::{Layout, across};
use super::numbers::{self, FULL_POWER, TILE};
use crate::part::{Inserter, Part, Port, Station, Tunnel};
use crate::script::Edit;

const MOST_SENT: u32 = 1_000_000;

impl Layout {
    /// Whether a command would be carried out.
    pub fn allows(&self, edit: &Edit) -> bool {
        edit.tile().is_none_or(is_on_grid)
            && match edit {
                Edit::Build(at, part) => self.is_valid(part) && part.tiles(*at).all(is_on_grid),
                Edit::Rotate(tile) => self.part(*tile).is_none_or(|(at, part)| {
                    let is_own = |tile| self.cover.get(&tile).is_none_or(|&owner| owner == at);
                    rotated(part).tiles(at).all(|tile| is_on_grid(tile) && is_own(tile))
                }),
                Edit::Reconfigure(tile, new) | Edit::Adjust(tile, new) => {
                    self.part(*tile).is_some_and(|(_, old)| {
                        let is_alike = discriminant(old) == discriminant(new);
                        is_alike && old.size() == new.size() && self.is_valid(new)
                    })
                }
                Edit::Connect(tile, side) => self.has_edges() && self.is_between((*tile, *side)),
                Edit::Disconnect(..) => self.has_edges(),
                Edit::SetPower(_, level) => (0.0..=1.0).contains(level),
                Edit::Fill(fill) => fill.setback >= 0.0,
                Edit::Send(_, _, count, exits) => {
                    *count <= MOST_SENT && (0..64).any(|exit| exits.contains(exit))
                }
                Edit::PutAt(_, _, across, _) => (0.0..=1.0).contains(across),
                Edit::Message(_, bytes) => bytes.len() <= 65_536,
                Edit::Remove(_) | Edit::Meter(..) | Edit::Grant(..) | Edit::Replace(..) => true,
                Edit::Put(..) | Edit::Take(_) | Edit::TakeNth(..) | Edit::Clear(_) => true,
            }
    }

    /// Whether a port covers a tile.
    pub fn is_port(&self, tile: Tile) -> bool {
        self.part(tile).is_some_and(|(_, part)| part.is_port())
    }

    /// The parts that a command builds over or removes.
    pub(super) fn victims(&self, edit: &Edit) -> Vec<Tile> {
        let tiles = match edit {
            Edit::Build(at, part) => part.tiles(*at).collect(),
            Edit::Remove(tile) => vec![*tile],
            _ => Vec::new(),
        };
        let owners: BTreeSet<Tile> =
            tiles.iter().filter_map(|tile| self.cover.get(tile).copied()).collect();
        owners.into_iter().collect()
    }

    /// Carries out a command that it allows, and returns the tiles built on, cleared, turned or
    /// reconfigured.
    pub fn change(&mut self, edit: &Edit) -> Vec<Tile> {
        let mut touched: Vec<Tile> =
            self.victims(edit).into_iter().flat_map(|at| self.lift(at)).collect();
        let old = edit.tile().and_then(|tile| self.part(tile)).map(|(at, it)| (at, it.clone()));
        match (edit, old) {
            (Edit::Build(at, part), _) => touched.extend(self.lay(*at, part.clone())),
            (Edit::Reconfigure(_, part) | Edit::Adjust(_, part), Some((at, _))) => {
                touched = self.lay(at, part.clone())
            }
            (Edit::Rotate(_), Some((at, part))) => {
                touched = [self.lift(at), self.lay(at, rotated(&part))].concat();
                if part.size() == (1, 1) {
                    self.rotate_edges(at);
                }
            }
            (&Edit::Connect(tile, side), _) => {
                self.disconnect((tile, side));
                self.edges.insert((tile, side));
            }
            (&Edit::Disconnect(tile, side), _) => self.disconnect((tile, side)),
            (&Edit::SetPower(group, level), _) => {
                self.levels.insert(group, numbers::level(level));
            }
            _ => {}
        }
        for port in touched.iter().flat_map(|&tile| Direction::ALL.map(|side| (tile, side))) {
            if !self.is_between(port) {
                self.disconnect(port);
            }
        }
        touched
    }

    /// A batch that builds this layout in an empty world.
    pub fn to_edits(&self) -> Vec<Edit> {
        let parts = self.parts.iter().map(|(&at, part)| Edit::Build(at, part.clone()));
        let edges = self.edges.iter().map(|&(tile, side)| Edit::Connect(tile, side));
        let levels = self.levels.iter();
        let levels =
            levels.map(|(&it, &level)| Edit::SetPower(it, level as f64 / FULL_POWER as f64));
        parts.chain(edges).chain(levels).collect()
    }

    /// Whether an edge lies between two parts.
    fn is_between(&self, port: Port) -> bool {
        let owners = [port, across(port)].map(|(tile, _)| self.cover.get(&tile));
        matches!(owners, [Some(one), Some(other)] if one != other)
    }

    fn disconnect(&mut self, port: Port) {
        self.edges.remove(&port);
        self.edges.remove(&across(port));
    }

    fn rotate_edges(&mut self, tile: Tile) {
        let is_free = |port: &Port| self.is_between(*port) && !self.edges.contains(&across(*port));
        let free: Vec<Port> =
            Direction::ALL.map(|side| (tile, side)).into_iter().filter(is_free).collect();
        let flowed: Vec<bool> = free.iter().map(|port| self.edges.remove(port)).collect();
        for index in (0..free.len()).filter(|&index| flowed[index]) {
            self.edges.insert(free[(index + 1) % free.len()]);
        }
    }

    fn lift(&mut self, at: Tile) -> Vec<Tile> {
        let tiles: Vec<Tile> = self.parts.remove(&at).iter().flat_map(|it| it.tiles(at)).collect();
        tiles.iter().for_each(|tile| _ = self.cover.remove(tile));
        tiles
    }

    fn lay(&mut self, at: Tile, part: Part) -> Vec<Tile> {
        let tiles: Vec<Tile> = part.tiles(at).collect();
        self.cover.extend(tiles.iter().map(|&tile| (tile, at)));
        self.parts.insert(at, part);
        tiles
    }

    /// Finds the faults that scripts give to parts. The engine's own tests have the others.
    fn is_valid(&self, part: &Part) -> bool {
        let (at, (width, height)) = (Tile::default(), part.size());
        let declared = part.declared(at);
        let declares = matches!(
            part,
            Part::Belt(_) | Part::Connector(_) | Part::Source(_) | Part::Processor(_)
        );
        let reach = match part {
            Part::Tunnel(Tunnel { reach, .. }) | Part::Inserter(Inserter { reach, .. }) => *reach,
            _ => 1,
        };
        (1..=TILE / 2).contains(&numbers::speed(part.speed(), &self.config))
            && [width, height].iter().all(|length| (1..=256).contains(length))
            && declared.iter().all(|port| part.border(at).any(|other| other == *port))
            && (1..=64).contains(&reach)
            && !matches!(part, Part::Link(it) if !(1.0..=if it.is_exit { 1.0 } else { 10_000.0 }).contains(&it.length))
            && !matches!(part, Part::Station(Station { inputs: Some(inputs), .. }) if inputs.iter().any(|it| declared.contains(it)))
            && (self.has_edges() || !declares || !declared.is_empty())
    }
}

fn is_on_grid(tile: Tile) -> bool {
    tile.x.abs() <= Tile::LIMIT && tile.y.abs() <= Tile::LIMIT
}

fn rotated(part: &Part) -> Part {
    let mut part = part.clone();
    part.rotate_alone();
    part
}
