//! Links that depend on more than a tile's neighbours.
//!
//! There are three sorts: which ends of tunnels and of [`Link`](crate::Link)s pair up, which way a
//! row of crossings flows, and which tiles inserters reach. Edits note what has changed, and these
//! links are then worked out once for the whole batch, just before it is lowered.
//! [`links`](super::links) has the links between neighbours.

use super::Grid;
use super::grid::{RemoteLinks, Tier};
use crate::base::geometry::vector::Vector;
use crate::base::geometry::{Direction, Sides, Tile};
use crate::base::memory::Set;
use crate::layout::course_index::CourseIndex;
use crate::layout::renewal::Change;
use crate::parts::config::Model;
use crate::parts::part::{PartType, REACH};
use crate::parts::spec::Spec;

/// The tier of a tunnel's end, the way that it faces, and whether it is an exit.
fn end_of(spec: &Spec) -> Option<(Tier, Direction, bool)> {
    let PartType::Tunnel(tunnel) = spec.part_type else { return None };
    let facing = spec.outputs(Tile::default()).first()?;
    let axis = Direction::from_index(facing.index() % 2);
    Some((Tier { speed: spec.speed, reach: tunnel.reach, axis }, facing, tunnel.is_exit))
}

/// The point from which the path of a link on a tile counts.
pub(crate) fn centre(tile: Tile) -> Vector {
    [f64::from(tile.x) + 0.5, f64::from(tile.y) + 0.5, 0.0]
}

impl Grid {
    /// Notes that a part has been placed on a tile, or is about to be taken off it.
    pub(super) fn note_remote(&mut self, tile: Tile, is_placed: bool) {
        let Some((_, spec)) = self.spec_at(tile) else { return };
        match spec.part_type {
            PartType::Tunnel(_) => {
                let end = end_of(spec).map(|(tier, ..)| (tile, tier));
                self.remote.moved_ends.extend(end);
            }
            PartType::Link(ref link) => {
                let (link, remote) = (link.clone(), &mut self.remote);
                remote.moved_links.push(tile);
                remote.moved_links.extend(link.other_end.map(|it| tile.wrapping_plus(it)));
                match &link.course {
                    Some(course) if is_placed => remote.paths.add(tile, centre(tile), course),
                    Some(course) => remote.paths.remove(tile, centre(tile), course),
                    None => {}
                }
            }
            PartType::Crossing(()) if is_placed => {
                _ = self.remote.crossings.insert(tile, Sides::NONE)
            }
            PartType::Crossing(()) => _ = self.remote.crossings.remove(&tile),
            PartType::Inserter(ref inserter) => {
                let is_in_line = inserter.is_in_line;
                for (role, end) in inserter.ends(tile).into_iter().enumerate() {
                    let RemoteLinks { inserter_counts, oblique, toggled, .. } = &mut self.remote;
                    if !is_in_line {
                        let others = oblique.entry(end).or_default();
                        match others.iter().position(|&it| it == tile && !is_placed) {
                            Some(index) => _ = others.swap_remove(index),
                            None => others.push(tile),
                        }
                        if others.is_empty() {
                            oblique.remove(&end);
                        }
                    }
                    let counts = inserter_counts.entry(end).or_default();
                    let was_dropped_on = counts[1] > 0;
                    counts[role] = if is_placed { counts[role] + 1 } else { counts[role] - 1 };
                    if was_dropped_on != (counts[1] > 0) && !toggled.remove(&end) {
                        toggled.insert(end);
                    }
                    if *counts == [0; 2] {
                        inserter_counts.remove(&end);
                    }
                }
            }
            _ => {}
        }
    }

    /// The tiles of the inserters that take from a tile, or drop on it.
    pub(super) fn inserters_at(&self, tile: Tile) -> impl Iterator<Item = Tile> {
        let inserter_counts = &self.remote.inserter_counts;
        let counts = if inserter_counts.is_empty() { None } else { inserter_counts.get(&tile) };
        let around = (1..=*REACH.end() as i32)
            .flat_map(move |it| Direction::ALL.map(|way| tile.moved(way, it)));
        let handles_it = move |&other: &Tile| {
            let part_type = self.spec_at(other).map(|(_, spec)| &spec.part_type);
            matches!(part_type, Some(PartType::Inserter(it)) if it.is_in_line && it.ends(other).contains(&tile))
        };
        let oblique = counts.and_then(|_| self.remote.oblique.get(&tile)).map_or(&[][..], |it| it);
        let in_line = usize::from(counts.map_or(0, |[from, to]| from + to)) - oblique.len();
        around.filter(handles_it).take(in_line).chain(oblique.iter().copied())
    }

    /// The extra input of a connector part or a splitter's tile that an inserter drops on and no
    /// belt feeds. Dropped items need a piece before the connector, so that they are routed and
    /// filtered.
    pub(super) fn spare_input(&self, tile: Tile) -> Sides {
        let is_dropped_on =
            self.remote.inserter_counts.get(&tile).is_some_and(|counts| counts[1] > 0);
        Sides::of(self.unfed_side(tile).filter(|_| is_dropped_on))
    }

    fn unfed_side(&self, tile: Tile) -> Option<Direction> {
        let ((_, spec), links) = (self.spec_at(tile)?, self.links(tile));
        let outputs = links.ways_out(spec);
        let side = match spec.part_type {
            PartType::Splitter(_) => outputs.first().map(Direction::opposite),
            PartType::Connector(_) => (Sides::ALL - outputs).first(),
            _ => None,
        };
        side.filter(|_| links.inputs().is_empty())
    }

    pub fn partner(&self, end: Tile) -> Option<Tile> {
        self.remote.partners.get(&end).copied()
    }

    /// The tile that is linked across a side, and the side of it that is met. That is the neighbour
    /// if the side is in `linked`, or else the other end of a tunnel or a link.
    #[inline]
    pub(super) fn linked_side(
        &self,
        tile: Tile,
        side: Direction,
        linked: Sides,
    ) -> Option<(Tile, Direction)> {
        if linked.contains(side) {
            return Some((tile.neighbour(side), side.opposite()));
        }
        let other = self.partner(tile).filter(|_| self.buried_side(tile) == Some(side))?;
        Some((other, self.buried_side(other)?))
    }

    /// The side by which an end of a tunnel or a link leads to its other end.
    pub fn buried_side(&self, tile: Tile) -> Option<Direction> {
        let (_, spec) = self.spec_at(tile)?;
        let is_exit = match &spec.part_type {
            PartType::Tunnel(tunnel) => tunnel.is_exit,
            PartType::Link(link) => link.is_exit,
            _ => return None,
        };
        spec.outputs(Tile::default()).first().map(|it| if is_exit { it.opposite() } else { it })
    }

    /// The paths of the links, each under its entrance.
    pub fn link_paths(&self) -> &CourseIndex<Tile> {
        &self.remote.paths
    }

    /// Whether a tile's links have changed since it was last lowered.
    pub(super) fn is_relinked(&self, tile: Tile) -> bool {
        let relinked = &self.remote.relinked;
        self.has_new_links(tile) || (!relinked.is_empty() && relinked.contains(&tile))
    }

    /// The ways in which a crossing would flow, if its neighbours were willing.
    pub(super) fn crossing_ways(&self, tile: Tile) -> Sides {
        if self.config.model == Model::Tiles {
            return self.remote.crossings.get(&tile).copied().unwrap_or_default();
        }
        let ways: Sides = Direction::ALL.into_iter().filter_map(|it| self.edge(tile, it)).collect();
        ways.iter().filter(|way| !ways.contains(way.opposite())).collect()
    }

    /// Brings all remote links up to date. `changed` is how many tiles the batch has touched so
    /// far.
    pub(super) fn link_remote(&mut self, changed: usize) {
        self.remote.relinked.clear();
        for (tile, tier) in std::mem::take(&mut self.remote.moved_ends) {
            let others =
                [tier.axis, tier.axis.opposite()].map(|way| self.next_end(tile, way, tier));
            others.into_iter().flatten().chain([tile]).for_each(|end| self.pair(end));
        }
        std::mem::take(&mut self.remote.moved_links).into_iter().for_each(|end| self.pair(end));
        if self.config.model == Model::Tiles && !self.remote.crossings.is_empty() {
            let mut seen = Set::default();
            for index in 0..changed {
                let tile = self.changed_tile(index);
                for side in Direction::ALL {
                    self.direct_row(tile, side, &mut seen);
                    self.direct_row(tile.neighbour(side), side, &mut seen);
                }
            }
        }
        for tile in std::mem::take(&mut self.remote.toggled) {
            if self.unfed_side(tile).is_some() {
                self.remote.relinked.insert(tile);
                self.recut(tile);
            }
        }
    }

    fn next_end(&self, from: Tile, way: Direction, tier: Tier) -> Option<Tile> {
        let is_end =
            |tile| self.spec_at(tile).and_then(|it| end_of(it.1)).is_some_and(|it| it.0 == tier);
        (1..=tier.reach).map(|tiles| from.moved(way, tiles.into())).find(|&tile| is_end(tile))
    }

    fn pair(&mut self, tile: Tile) {
        let end = |tile| end_of(self.spec_at(tile)?.1);
        let of_tunnel = end(tile).and_then(|(tier, facing, is_exit)| {
            let other =
                self.next_end(tile, if is_exit { facing.opposite() } else { facing }, tier)?;
            (end(other) == Some((tier, facing, !is_exit))).then_some(other)
        });
        let named = |tile: Tile| match &self.spec_at(tile)?.1.part_type {
            PartType::Link(link) => Some((tile.wrapping_plus(link.other_end?), link.is_exit)),
            _ => None,
        };
        let of_link =
            named(tile).filter(|&(other, is_exit)| named(other) == Some((tile, !is_exit)));
        let partner = of_tunnel.or(of_link.map(|it| it.0));
        let old = match partner {
            Some(partner) => self.remote.partners.insert(tile, partner),
            None => self.remote.partners.remove(&tile),
        };
        if old != partner {
            self.remote.relinked.insert(tile);
            self.touch(tile, Change::Neighbour);
        }
    }

    /// Sets the direction of the row of crossings through a tile, along the axis of `side`. The row
    /// flows away from the end that is fed. If both ends or neither are fed, it does not flow.
    fn direct_row(&mut self, tile: Tile, side: Direction, seen: &mut Set<(Tile, Direction)>) {
        let axis = Direction::from_index(side.index() % 2);
        let is_crossing = |tile: &Tile| self.remote.crossings.contains_key(tile);
        if !is_crossing(&tile) || seen.contains(&(tile, axis)) {
            return;
        }
        let ray = |start, way| {
            std::iter::successors(Some(start), move |it: &Tile| Some(it.neighbour(way)))
        };
        let first = ray(tile, axis.opposite()).take_while(is_crossing).last().unwrap_or(tile);
        let row: Vec<Tile> = ray(first, axis).take_while(is_crossing).collect();
        let feeds =
            |end: Tile, way: Direction| self.gives(end.neighbour(way.opposite())).contains(way);
        let fed = (feeds(first, axis), feeds(row[row.len() - 1], axis.opposite()));

        let mut turned = Vec::new();
        for tile in row {
            seen.insert((tile, axis));
            let ways = self.remote.crossings.entry(tile).or_default();
            let old = *ways;
            ways.set(axis, fed == (true, false));
            ways.set(axis.opposite(), fed == (false, true));
            turned.extend((*ways != old).then_some(tile));
        }
        turned.into_iter().for_each(|tile| self.relink(tile));
    }
}
