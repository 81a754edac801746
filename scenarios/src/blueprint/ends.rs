//! Finding where a layout is meant to be fed and drained.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;

use super::building::Building;
use super::layout::Layout;
use super::omissions::Omissions;
use super::piece::Piece;
use super::position;

/// The longest run of belt that is taken to be there only to keep another straight.
const STUB_TILES: usize = 2;

/// The first tile of each open input, and the last of each open output, in reading order.
pub(crate) struct Ends {
    pub inputs: Vec<Tile>,
    pub outputs: Vec<Tile>,
}

/// The ends of a factory's belts, of which only some will get a source or a sink.
#[derive(Default)]
pub(crate) struct Openings {
    /// The first tile of each belt, and whether there is a doubt that it is meant as an input.
    pub starts: Vec<(Tile, bool)>,
    /// The last tile of each belt that has nothing ahead of it, and whether an entity that is not
    /// simulated stands there.
    pub ends: Vec<(Tile, bool)>,
}

impl Openings {
    pub fn find(layout: &Layout) -> Self {
        let Some(bounds) = layout.bounds() else { return Self::default() };
        let survey = Survey { layout, bounds, loaded: BTreeSet::new() };
        let mut openings = Self::default();
        for (&tile, piece) in &layout.pieces {
            let Some((facing, _)) = piece.conveyor() else { continue };
            let [behind, ahead] =
                [facing.opposite(), facing].map(|it| layout.get(tile.neighbour(it)));
            // In a crowded factory, something often stands at one half of a splitter.
            let (is_start, is_end) = match layout.twin(tile).map(|twin| [tile, twin]) {
                Some(halves) => (
                    behind.is_none() && halves.iter().all(|&it| layout.feeders(it).is_empty()),
                    ahead.is_none() && halves.iter().all(|&it| layout.next(it).is_none()),
                ),
                None => (survey.is_unfed(tile), survey.is_output(tile)),
            };
            if is_start {
                let is_exit = matches!(piece, Piece::Tunnel { is_exit: true, .. });
                let is_hemmed_in = !is_exit && !layout.is_clear(tile, facing.opposite())
                    || survey.starts_at_solid(tile);
                openings.starts.push((tile, is_hemmed_in || survey.is_stub(tile)));
            }
            openings.ends.extend(is_end.then(|| (tile, survey.ends_at_solid(tile))));
        }
        openings
    }
}

impl Ends {
    /// Finds and [opens](Self::open) the ends of a layout that has no machines.
    pub fn find(layout: &mut Layout, omissions: &mut Omissions) -> Self {
        let ends = Self::of_belts(layout, omissions);
        ends.open(layout, omissions);
        ends
    }

    /// The ends of a layout that has no machines, where every open one is in use.
    pub fn of_belts(layout: &Layout, omissions: &mut Omissions) -> Self {
        let bounds = layout.bounds().unwrap_or_default();
        let survey = Survey { layout, bounds, loaded: loaded_by_inserters(layout) };
        let tiles = || layout.pieces.keys().copied();
        let (blocked, outputs): (Vec<_>, Vec<_>) =
            tiles().filter(|&it| survey.is_output(it)).partition(|&it| survey.ends_at_solid(it));
        omissions.blocked_outputs = blocked;
        let (stubs, starts): (Vec<_>, Vec<_>) =
            tiles().filter(|&tile| survey.is_unfed(tile)).partition(|&tile| survey.is_stub(tile));

        let (blocked, mut inputs): (Vec<_>, Vec<_>) =
            starts.into_iter().partition(|&tile| survey.starts_at_solid(tile));
        let starved = survey.starved(blocked.clone(), &inputs);
        omissions.blocked_inputs = blocked.into_iter().filter(|it| !starved.contains(it)).collect();
        for tile in starved {
            omissions.approximate("belts", "given a source at an entity that is not simulated");
            inputs.push(tile);
        }

        // A short run is an input after all if nothing else could reach the belt that it joins.
        let reached = survey.downstream(inputs.iter().chain(&survey.loaded).copied().collect());
        let joins_nothing =
            |&stub: &Tile| survey.run_from(stub).is_some_and(|(_, join)| !reached.contains(&join));
        let (needed, stubs): (Vec<_>, Vec<_>) = stubs.into_iter().partition(joins_nothing);
        omissions.stubs = stubs;
        inputs.extend(needed);
        inputs.sort_unstable();
        Self { inputs, outputs }
    }

    /// Makes a belt of each exit that is an input, so that it can be fed, and warns of the other
    /// undergrounds that pair with nothing.
    pub fn open(&self, layout: &mut Layout, omissions: &mut Omissions) {
        let Self { inputs, outputs } = self;
        // An exit that is only an output is not excused, as nothing can reach it.
        let is_open = |tile: &Tile| match layout.get(*tile) {
            Some(Piece::Tunnel { is_exit: true, .. }) => inputs.binary_search(tile).is_ok(),
            _ => outputs.binary_search(tile).is_ok(),
        };
        let strays =
            layout.pieces.keys().copied().filter(|it| layout.is_stray(*it) && !is_open(it));
        let strays: Vec<_> = strays.map(position).collect();
        omissions.warn("these undergrounds pair with nothing, so no items pass them", &strays);

        let exits = inputs.iter().filter_map(|&tile| match *layout.get(tile)? {
            Piece::Tunnel { facing, tier, is_exit: true, .. } => {
                Some((tile, Piece::Belt { facing, tier }))
            }
            _ => None,
        });
        let exits = exits.collect();
        layout.replace(exits);
    }
}

struct Survey<'a> {
    layout: &'a Layout,
    bounds: (Tile, Tile),
    loaded: BTreeSet<Tile>,
}

impl Survey<'_> {
    fn is_unfed(&self, tile: Tile) -> bool {
        let layout = self.layout;
        match layout.get(tile) {
            _ if self.loaded.contains(&tile) || layout.loaded_by(tile, false).is_some() => false,
            Some(Piece::Splitter { facing, .. }) => self.both_open(tile, facing.opposite()),
            Some(Piece::Tunnel { is_exit: true, .. }) => {
                layout.givers(tile).next().is_none() && self.leads_outside(tile)
            }
            // An unpaired entrance would take items nowhere.
            Some(Piece::Tunnel { .. }) if layout.partner(tile).is_none() => false,
            Some(Piece::Belt { .. } | Piece::Tunnel { .. }) => layout.feeders(tile).is_empty(),
            _ => false,
        }
    }

    fn is_output(&self, tile: Tile) -> bool {
        let layout = self.layout;
        match layout.get(tile) {
            Some(&Piece::Splitter { facing, .. }) => self.both_open(tile, facing),
            // One that is side-loaded is there to stop a lane.
            Some(&Piece::Tunnel { facing, is_exit: false, reach, .. }) => {
                let from_behind = layout.givers(tile).map(|(_, heading)| heading).eq([facing]);
                from_behind && reach > 1 && self.leads_outside(tile)
            }
            Some(&(Piece::Belt { facing, .. } | Piece::Tunnel { facing, .. })) => {
                layout.get(tile.neighbour(facing)).is_none()
            }
            _ => false,
        }
    }

    /// An exit is fed from under the ground, whatever stands behind it.
    fn starts_at_solid(&self, tile: Tile) -> bool {
        let is_exit = matches!(self.layout.get(tile), Some(Piece::Tunnel { is_exit: true, .. }));
        let behind = self.layout.conveyor(tile).map(|(way, _)| tile.neighbour(way.opposite()));
        !is_exit && behind.is_some_and(|it| self.layout.solid.contains(&it))
    }

    /// An entrance leads under the ground, whatever stands ahead of it.
    fn ends_at_solid(&self, tile: Tile) -> bool {
        let is_entrance =
            matches!(self.layout.get(tile), Some(Piece::Tunnel { is_exit: false, .. }));
        let ahead = self.layout.conveyor(tile).map(|(way, _)| tile.neighbour(way));
        !is_entrance && ahead.is_some_and(|it| self.layout.solid.contains(&it))
    }

    /// Those of some starts whose belts would stay empty without a source of their own.
    fn starved(&self, mut starts: Vec<Tile>, inputs: &[Tile]) -> BTreeSet<Tile> {
        let layout = self.layout;
        let mut drops: BTreeMap<Tile, Vec<Tile>> = BTreeMap::new();
        for [_, from, to] in layout.inserters().filter(|&it| layout.works(it)) {
            drops.entry(from).or_default().push(to);
        }
        let spread = |reached: &mut BTreeSet<Tile>, mut pending: Vec<Tile>| {
            while let Some(tile) = pending.pop() {
                if reached.insert(tile) {
                    pending.extend(layout.next(tile).into_iter().chain(layout.twin(tile)));
                    pending.extend(drops.get(&tile).into_iter().flatten());
                }
            }
        };
        let (mut reached, mut starved) = (BTreeSet::new(), BTreeSet::new());
        let stocked =
            layout.buildings.iter().filter(|it| it.chest().is_some_and(|it| !it.stock.is_empty()));
        spread(
            &mut reached,
            stocked.flat_map(|it| it.body.tiles()).chain(inputs.iter().copied()).collect(),
        );

        // Those that nothing leads onto come first, as they may load the others.
        let is_joined = |it| self.loaded.contains(&it) || layout.feeders(it).len() > 1;
        starts.sort_by_cached_key(|&start| self.line(start).any(is_joined));
        for start in starts {
            if !self.line(start).any(|it| reached.contains(&it)) {
                starved.insert(start);
                spread(&mut reached, vec![start]);
            }
        }
        starved
    }

    /// The tiles from an unfed one up to a splitter, or to a belt that they side-load.
    fn line(&self, start: Tile) -> impl Iterator<Item = Tile> {
        let layout = self.layout;
        let facing = |tile| layout.conveyor(tile).map(|(facing, _)| facing);
        let onward = move |&tile: &Tile| {
            layout
                .next(tile)
                .filter(|&it| facing(it) == facing(tile) || layout.feeders(it).len() == 1)
        };
        std::iter::successors(Some(start), onward).take_while(|&it| layout.twin(it).is_none())
    }

    fn both_open(&self, half: Tile, side: beltwork::Direction) -> bool {
        let mut halves = self.layout.twin(half).into_iter().chain([half]);
        halves.all(|it| self.layout.get(it.neighbour(side)).is_none())
    }

    /// Whether a tunnel's end could have its partner beyond the edge of the blueprint.
    fn leads_outside(&self, tile: Tile) -> bool {
        let (first, last) = self.bounds;
        let inside =
            |it: &Tile| (first.x..=last.x).contains(&it.x) && (first.y..=last.y).contains(&it.y);
        !self.layout.sight(tile).iter().all(inside)
    }

    /// Whether a run is short, and ends at a join that something longer feeds too.
    fn is_stub(&self, start: Tile) -> bool {
        self.run_from(start).is_some_and(|(length, join)| {
            self.layout.feeders(join).into_iter().any(|it| self.is_longer(it, length))
        })
    }

    /// How many tiles it is to a join, and the join, if that is within a stub's length.
    fn run_from(&self, start: Tile) -> Option<(usize, Tile)> {
        let mut tile = start;
        for length in 1..=STUB_TILES {
            self.layout.twin(tile).is_none().then_some(())?;
            tile = self.layout.next(tile)?;
            if self.layout.feeders(tile).len() > 1 {
                return Some((length, tile));
            }
        }
        None
    }

    /// Whether what leads up to and includes a tile is more than an unfed run of this length.
    fn is_longer(&self, tile: Tile, length: usize) -> bool {
        length == 0
            || self.layout.twin(tile).is_some()
            || self.layout.feeders(tile).into_iter().any(|it| self.is_longer(it, length - 1))
    }

    fn downstream(&self, mut pending: Vec<Tile>) -> BTreeSet<Tile> {
        let mut reached = BTreeSet::new();
        while let Some(tile) = pending.pop() {
            if reached.insert(tile) {
                pending.extend(self.layout.next(tile).into_iter().chain(self.layout.twin(tile)));
            }
        }
        reached
    }
}

/// The tiles that an inserter brings items to from a belt or an infinity chest, at once or by way
/// of one chest.
fn loaded_by_inserters(layout: &Layout) -> BTreeSet<Tile> {
    let working = || layout.inserters().filter(|&it| layout.works(it));
    let is_filled = |(_, it): (_, &Building)| {
        !it.inputs.is_empty() || it.chest().is_some_and(|chest| !chest.stock.is_empty())
    };
    let has_items =
        |tile| layout.conveyor(tile).is_some() || layout.building(tile).is_some_and(is_filled);
    let mut loaded: BTreeSet<_> =
        working().filter(|it| has_items(it[1])).map(|[.., to]| to).collect();
    let onward: Vec<_> = working().filter(|[_, from, _]| loaded.contains(from)).collect();
    loaded.extend(onward.into_iter().map(|[.., to]| to));
    loaded
}
