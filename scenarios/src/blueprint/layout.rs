//! A blueprint's pieces on the grid, and which of them feed which.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Direction, Half, Lane, Tile};

use super::building::{Area, Building};
use super::piece::{Arm, Cargo, Name, Piece, Tier};

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub pieces: BTreeMap<Tile, Piece>,
    pub buildings: Vec<Building>,
    /// The tiles at the ends of belts and inserters that a machine or an entity that is not
    /// simulated covers. Those of the latter hold no piece, so a source may stand in for it.
    pub solid: BTreeSet<Tile>,
    /// The items that each constant combinator names.
    pub labels: BTreeMap<Tile, Vec<Name>>,
    /// By the tile of a source. Any other source gives one nameless sort of item.
    pub cargo: BTreeMap<Tile, Cargo>,
    /// By the tile of each sink that takes only one lane.
    pub drained_lanes: BTreeMap<Tile, Lane>,
}

impl Layout {
    pub fn get(&self, tile: Tile) -> Option<&Piece> {
        self.pieces.get(&tile)
    }

    pub fn conveyor(&self, tile: Tile) -> Option<(Direction, Tier)> {
        self.get(tile)?.conveyor()
    }

    /// The north-west and south-east corners of the least rectangle around it.
    pub fn bounds(&self) -> Option<(Tile, Tile)> {
        let (first, last) = (self.pieces.keys().next()?, self.pieces.keys().next_back()?);
        let columns = || self.pieces.keys().map(|tile| tile.x);
        Some((Tile::new(columns().min()?, first.y), Tile::new(columns().max()?, last.y)))
    }

    /// The building on a tile, and its index.
    pub fn building(&self, tile: Tile) -> Option<(usize, &Building)> {
        let &Piece::Building(index) = self.get(tile)? else { return None };
        Some((index, &self.buildings[index]))
    }

    /// Returns its index.
    pub fn add(&mut self, building: Building) -> usize {
        let index = self.buildings.len();
        self.pieces.extend(building.body.tiles().map(|tile| (tile, Piece::Building(index))));
        self.buildings.push(building);
        index
    }

    pub fn has_machines(&self) -> bool {
        self.buildings.iter().any(|it| it.machine().is_some())
    }

    /// Whether items can get into or out of any machine.
    pub fn serves_a_machine(&self) -> bool {
        let ends =
            self.inserters().filter(|&it| self.works(it)).flat_map(|[_, from, to]| [from, to]);
        let by_loaders = self.buildings.iter().filter(|it| it.inputs.len() + it.exits.len() > 0);
        ends.filter_map(|it| Some(self.building(it)?.1))
            .chain(by_loaders)
            .any(|it| it.machine().is_some())
    }

    /// Leaves the machines out, so that they only take up room.
    pub fn remove_machines(&mut self) {
        for building in std::mem::take(&mut self.buildings) {
            match building.machine() {
                Some(_) => building.footprint.tiles().for_each(|it| drop(self.pieces.remove(&it))),
                None => drop(self.add(building)),
            }
        }
    }

    /// Records which tiles are solid.
    pub fn obstruct(&mut self, solids: &[Area]) {
        let conveyors = self.pieces.iter().filter_map(|(tile, it)| Some((tile, it.conveyor()?.0)));
        let in_line =
            conveyors.flat_map(|(it, way)| [way, way.opposite()].map(|to| it.neighbour(to)));
        let ends = in_line.chain(self.arms().map(|(_, arm)| arm.to));
        let ends: BTreeSet<_> = ends.filter(|&it| self.conveyor(it).is_none()).collect();
        for row in solids.iter().flat_map(|it| it.rows()) {
            self.solid.extend(ends.range(row));
        }
    }

    /// The neighbours that point at a tile, whether or not it takes from them, and their facings.
    pub fn givers(&self, tile: Tile) -> impl Iterator<Item = (Tile, Direction)> {
        let behind = Direction::ALL.map(|heading| (tile.neighbour(heading.opposite()), heading));
        behind.into_iter().filter(|&(it, way)| self.get(it).and_then(Piece::gives) == Some(way))
    }

    pub fn feeders(&self, tile: Tile) -> Vec<Tile> {
        let Some(piece) = self.get(tile) else { return Vec::new() };
        let beside = self.givers(tile).filter(|&(_, way)| piece.takes(way)).map(|(it, _)| it);
        let is_exit = matches!(piece, Piece::Tunnel { is_exit: true, .. });
        beside.chain(is_exit.then(|| self.partner(tile)).flatten()).collect()
    }

    /// The tile that this one feeds.
    pub fn next(&self, tile: Tile) -> Option<Tile> {
        let Some(heading) = self.get(tile)?.gives() else { return self.partner(tile) };
        let ahead = tile.neighbour(heading);
        self.get(ahead)?.takes(heading).then_some(ahead)
    }

    /// Whether a tile feeds the side of the next one, so that its items all go to one lane.
    pub fn side_loads(&self, tile: Tile, next: Tile) -> bool {
        let facing = |tile| self.conveyor(tile).map(|(facing, _)| facing);
        let curves =
            || matches!(self.get(next), Some(Piece::Belt { .. })) && self.feeders(next).len() == 1;
        facing(tile) != facing(next) && !curves()
    }

    /// The building that a loader on this tile empties or, if `fills`, that it fills.
    pub fn loaded_by(&self, tile: Tile, fills: bool) -> Option<usize> {
        let (facing, _) = self.conveyor(tile)?;
        let inward = if fills { facing } else { facing.opposite() };
        let (index, building) = self.building(tile.neighbour(inward))?;
        let sides = if fills { &building.inputs } else { &building.exits };
        sides.contains(&(tile.neighbour(inward), inward.opposite())).then_some(index)
    }

    /// Whether there is room to lead a belt up to one side of a tile. The ends of a factory's own
    /// rows seldom have that much.
    pub fn is_clear(&self, tile: Tile, side: Direction) -> bool {
        const TILES: u32 = 5;
        (1..=TILES).all(|tiles| self.get(step(tile, side, tiles)).is_none())
    }

    /// The other tile of a splitter.
    pub fn twin(&self, tile: Tile) -> Option<Tile> {
        let &Piece::Splitter { facing, half, .. } = self.get(tile)? else { return None };
        let right = facing.clockwise();
        Some(tile.neighbour(if half == Half::Left { right } else { right.opposite() }))
    }

    /// The end of a tunnel that this one is paired with.
    pub fn partner(&self, tile: Tile) -> Option<Tile> {
        let &Piece::Tunnel { facing, tier, is_exit, reach } = self.get(tile)? else { return None };
        let wanted = Piece::Tunnel { facing, tier, is_exit: !is_exit, reach };
        self.sight(tile).last().copied().filter(|&it| self.get(it) == Some(&wanted))
    }

    /// Whether it is an unpaired underground that is not side-loaded to filter a lane. One with a
    /// reach of 1 stands for a belt that ends at the side of a loader.
    pub fn is_stray(&self, tile: Tile) -> bool {
        let Some(&Piece::Tunnel { facing, reach: 2.., .. }) = self.get(tile) else {
            return false;
        };
        let is_in_line = |(_, heading)| heading == facing || heading == facing.opposite();
        self.partner(tile).is_none() && self.givers(tile).all(is_in_line)
    }

    /// The tiles over which a tunnel's end looks for its partner, up to the first end of its tier
    /// on its axis.
    pub fn sight(&self, tile: Tile) -> Vec<Tile> {
        let Some(&Piece::Tunnel { facing, tier, is_exit, reach }) = self.get(tile) else {
            return Vec::new();
        };
        let way = if is_exit { facing.opposite() } else { facing };
        let stops = |it: &Tile| {
            matches!(self.get(*it), Some(&Piece::Tunnel { facing, tier: t, reach: r, .. })
                if (t, r) == (tier, reach) && (facing == way || facing == way.opposite()))
        };
        let mut tiles: Vec<_> = (1..=reach).map(|tiles| step(tile, way, tiles)).collect();
        tiles.truncate(tiles.iter().position(stops).map_or(tiles.len(), |at| at + 1));
        tiles
    }

    /// Puts pieces in place of others. Two unpaired ends that a replaced one stood between would
    /// now pair, so their reach is cut.
    pub fn replace(&mut self, pieces: Vec<(Tile, Piece)>) {
        for (tile, piece) in pieces {
            let tunnel = match self.get(tile) {
                Some(&Piece::Tunnel { facing, reach, .. }) => Some((facing, reach)),
                _ => None,
            };
            let ends = tunnel.into_iter().flat_map(|(facing, reach)| {
                (1..=reach).flat_map(move |tiles| {
                    [facing, facing.opposite()].map(|way| step(tile, way, tiles))
                })
            });
            let unpaired: Vec<_> = ends.filter(|&it| self.partner(it).is_none()).collect();
            self.pieces.insert(tile, piece);
            self.keep_unpaired(unpaired);
        }
    }

    /// Takes pieces away. As in [`Self::replace`], no ends pair that did not before.
    pub fn remove(&mut self, tiles: &[Tile]) {
        let ends = self.pieces.iter().filter(|(_, it)| matches!(it, Piece::Tunnel { .. }));
        let unpaired = ends.map(|(&it, _)| it).filter(|&it| self.partner(it).is_none()).collect();
        tiles.iter().for_each(|tile| drop(self.pieces.remove(tile)));
        self.keep_unpaired(unpaired);
    }

    fn keep_unpaired(&mut self, ends: Vec<Tile>) {
        for end in ends {
            if self.partner(end).is_some()
                && let Some(Piece::Tunnel { reach, .. }) = self.pieces.get_mut(&end)
            {
                *reach = 1;
            }
        }
    }

    pub fn arms(&self) -> impl Iterator<Item = (Tile, &Arm)> {
        self.pieces.iter().filter_map(|(&tile, piece)| match piece {
            Piece::Inserter(arm) => Some((tile, &**arm)),
            _ => None,
        })
    }

    /// Each inserter's tile, and those that it takes from and drops on.
    pub fn inserters(&self) -> impl Iterator<Item = [Tile; 3]> {
        self.arms().map(|(tile, arm)| [tile, arm.from, arm.to])
    }

    /// Whether an inserter has something to take from and something to drop on.
    pub fn works(&self, [_, from, to]: [Tile; 3]) -> bool {
        let holds = |tile| {
            self.get(tile)
                .is_some_and(|it| matches!(it, Piece::Building(_)) || it.conveyor().is_some())
        };
        (holds(from) || matches!(self.get(from), Some(Piece::Source { .. })))
            && (holds(to) || matches!(self.get(to), Some(Piece::Sink { .. })))
    }
}

fn step(tile: Tile, way: Direction, tiles: u32) -> Tile {
    let ((dx, dy), tiles) = (way.offset(), tiles.cast_signed());
    Tile::new(tile.x + dx * tiles, tile.y + dy * tiles)
}
