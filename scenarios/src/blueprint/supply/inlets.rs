//! The places where items could enter a factory, and what the player and the labels say of them.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::{Lane, Tile};

use super::choose::{Rank, Supplier};
use super::graph::{Graph, Node, Spot, Spread, Way};
use super::{Basis, Origin, Supply, Told};
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Cargo, LANES, Name};
use crate::game::{Table, Trade};

/// One lane of an open belt, one drill, or one chest that nothing fills.
struct Inlet {
    door: Door,
    node: Node,
    rank: Rank,
    /// What the player or a label says that it brings, which may be nothing.
    said: Option<(Vec<Name>, Basis)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Door {
    Lane(Tile, Lane),
    Drill(usize),
    Chest(usize),
}

/// The inlets that lead onto one strand share a supplier.
pub(super) struct Inlets {
    /// Each with the index of its supplier.
    inlets: Vec<(Inlet, usize)>,
    pub suppliers: Vec<Supplier>,
}

/// What is known when the inlets are listed.
pub(super) struct Survey<'a> {
    pub layout: &'a Layout,
    pub graph: &'a Graph,
    pub table: &'a Table,
    pub told: &'a Told,
    /// What machines downstream could use, by any recipe or fuel that they might have.
    pub usable: &'a Spread,
}

impl Survey<'_> {
    /// `starts` are as in [`Openings`](crate::blueprint::ends::Openings), and `labels` are by
    /// start.
    pub fn inlets(&self, starts: &[(Tile, bool)], labels: &BTreeMap<Tile, Vec<Name>>) -> Inlets {
        let mut inlets = self.buildings();
        let loaded = self.loaded_strands(&inlets);
        let mut starts: BTreeMap<_, _> = starts.iter().copied().collect();
        starts.extend(self.told.belts.keys().map(|&tile| (tile, false)));
        for (tile, is_doubtful) in starts {
            let mut lanes = LANES.map(|lane| {
                let node = self.graph.lane(tile, lane);
                let rank = match loaded.contains(&self.graph.strand(node)) {
                    true => Rank::Loaded,
                    false if is_doubtful => Rank::Doubtful,
                    false => Rank::Plain,
                };
                Inlet { door: Door::Lane(tile, lane), node, rank, said: None }
            });
            if let Some(cargo) = self.told.belts.get(&tile) {
                for (inlet, item) in lanes.iter_mut().zip(cargo) {
                    inlet.said = Some((item.iter().cloned().collect(), Basis::Given));
                }
            } else if let Some(items) = labels.get(&tile) {
                self.read_label(&mut lanes, items, &loaded);
            }
            inlets.extend(lanes);
        }
        self.group(inlets)
    }

    fn buildings(&self) -> Vec<Inlet> {
        let mut inlets = Vec::new();
        for (index, building) in self.layout.buildings.iter().enumerate() {
            let node = self.graph.outlet(index);
            let given = self.told.buildings.get(&index).map(|it| (it.clone(), Basis::Given));
            if building.machine().is_some_and(|it| it.prototype.trade == Trade::Drill) {
                inlets.push(Inlet {
                    door: Door::Drill(index),
                    node,
                    rank: Rank::Plain,
                    said: given,
                });
                continue;
            }
            let Some(chest) = building.chest() else { continue };
            let is_filled = self.graph.neighbours(node, Way::Upstream).next().is_some();
            let requests: Vec<_> =
                chest.requests.iter().filter(|it| self.usable.has(node, it)).cloned().collect();
            let said = match given {
                Some(given) => Some(given),
                None if !chest.stock.is_empty() => Some((chest.stock.clone(), Basis::Label)),
                None if is_filled || chest.is_emptied || self.usable.at(node).is_empty() => {
                    continue;
                }
                None => (!requests.is_empty()).then_some((requests, Basis::Label)),
            };
            inlets.push(Inlet { door: Door::Chest(index), node, rank: Rank::Chest, said });
        }
        inlets
    }

    /// The strands that inserters or loaders put items on, other than their own or those of chests
    /// that may well stay empty.
    fn loaded_strands(&self, buildings: &[Inlet]) -> BTreeSet<Node> {
        let graph = self.graph;
        let unsure = buildings.iter().filter(|it| it.rank == Rank::Chest && it.said.is_none());
        let unsure: BTreeSet<_> = unsure.map(|it| it.node).collect();
        let behind = |node| graph.neighbours(node, Way::Upstream);
        let loads = |lane: Node, from: Node| match graph.spots[from] {
            Spot::Lane(..) => false,
            Spot::Arm(_) => behind(from)
                .all(|it| graph.strand(it) != graph.strand(lane) && !unsure.contains(&it)),
            _ => !unsure.contains(&from),
        };
        let lanes = (0..graph.spots.len()).filter(|&it| graph.is_lane(it));
        lanes
            .filter(|&it| behind(it).any(|from| loads(it, from)))
            .map(|it| graph.strand(it))
            .collect()
    }

    /// A label names items and not lanes. Each item goes to a lane from which it can be used.
    fn read_label(&self, lanes: &mut [Inlet; 2], items: &[Name], loaded: &BTreeSet<Node>) {
        let is_free = lanes.each_ref().map(|it| !loaded.contains(&self.graph.strand(it.node)));
        // Where both strands are loaded, the belt may join others that carry the same.
        let is_free = match is_free {
            [false, false] => lanes.each_ref().map(|it| !self.is_loaded_before_a_join(it.node)),
            _ => is_free,
        };
        let suits = |lanes: &[Inlet; 2], at: usize, item| {
            is_free[at] && self.usable.has(lanes[at].node, item)
        };
        let mut items: Vec<_> =
            items.iter().filter(|it| (0..2).any(|at| suits(lanes, at, it))).collect();
        items.sort_by_key(|it| (0..2).all(|at| suits(lanes, at, it)));
        for item in items {
            if let Some(at) = (0..2).find(|&at| lanes[at].said.is_none() && suits(lanes, at, item))
            {
                lanes[at].said = Some((vec![item.clone()], Basis::Label));
            }
        }
        for at in 0..2 {
            if lanes[at].said.is_none() && lanes[1 - at].said.is_some() {
                match is_free[at] {
                    true => lanes[at].rank = Rank::Labelled,
                    false => lanes[at].said = Some((Vec::new(), Basis::Label)),
                }
            }
        }
    }

    fn is_loaded_before_a_join(&self, start: Node) -> bool {
        let graph = self.graph;
        let lanes = |node, way| graph.neighbours(node, way).filter(|&it| graph.is_lane(it));
        let onward = |&node: &Node| match lanes(node, Way::Downstream).collect::<Vec<_>>()[..] {
            [next] if lanes(next, Way::Upstream).count() == 1 => Some(next),
            _ => None,
        };
        let mut line = std::iter::successors(Some(start), onward);
        line.any(|node| graph.neighbours(node, Way::Upstream).any(|it| !graph.is_lane(it)))
    }

    fn group(&self, inlets: Vec<Inlet>) -> Inlets {
        let graph = self.graph;
        let lane_of = |inlet: &Inlet| match inlet.door {
            Door::Lane(..) => Some(inlet.node),
            Door::Drill(building) | Door::Chest(building) => graph.first_lane_from(building),
        };
        let (mut by_strand, mut suppliers) = (BTreeMap::new(), Vec::new());
        let mut grouped = Vec::new();
        for inlet in inlets {
            let strand = graph.strand(lane_of(&inlet).unwrap_or(inlet.node));
            let index = *by_strand.entry(strand).or_insert(suppliers.len());
            suppliers.resize_with(by_strand.len(), || Supplier::new(Rank::Labelled));
            grouped.push((inlet, index));
        }
        // Of the inlets of a strand, only the likeliest are used.
        let is_open = |inlet: &Inlet| inlet.said.is_none();
        for (inlet, index) in grouped.iter().filter(|it| is_open(&it.0)) {
            suppliers[*index].rank = suppliers[*index].rank.min(inlet.rank);
        }
        for (_, index) in grouped.iter().filter(|it| is_open(&it.0) && it.0.rank == Rank::Labelled)
        {
            if suppliers[*index].rank != Rank::Plain {
                suppliers[*index].rank = Rank::Labelled;
            }
        }
        grouped.retain(|(it, index)| {
            !is_open(it) || it.rank == suppliers[*index].rank || it.rank == Rank::Labelled
        });
        for (inlet, index) in &grouped {
            let supplier = &mut suppliers[*index];
            supplier.nodes.extend(is_open(inlet).then_some(inlet.node));
            supplier.holds_many = matches!(inlet.door, Door::Chest(_)) && lane_of(inlet).is_none();
            if let Door::Drill(building) = inlet.door {
                supplier.only.get_or_insert_with(|| self.ores(building));
            }
            if let Some(Spot::Lane(tile, lane)) = lane_of(inlet).map(|it| graph.spots[it]) {
                let other =
                    graph.lane(tile, if lane == Lane::Left { Lane::Right } else { Lane::Left });
                let sibling = by_strand.get(&graph.strand(other)).filter(|&it| it != index);
                supplier.siblings.extend(sibling.filter(|it| supplier.siblings.last() != Some(it)));
            }
        }
        Inlets { inlets: grouped, suppliers }
    }

    /// What a drill can mine. Iron comes first, as the guess where nothing tells.
    fn ores(&self, drill: usize) -> Vec<Name> {
        let machine = self.layout.buildings[drill].machine();
        let categories = machine.map_or(&[][..], |it| &it.prototype.categories);
        let ores = self.table.ores.iter().filter(|(_, ore)| categories.contains(&ore.category));
        let mut ores: Vec<Name> = ores.map(|(name, _)| name.as_str().into()).collect();
        ores.sort_by_key(|it| &**it != "iron-ore");
        ores
    }
}

impl Inlets {
    /// Spreads what is said of some inlets. The other inlets of their strands bring the same.
    pub fn spread_what_is_said(&mut self, graph: &Graph, present: &mut Spread) {
        for (inlet, index) in &self.inlets {
            let supplier = &mut self.suppliers[*index];
            let Some((items, basis)) = &inlet.said else { continue };
            for item in items {
                present.add(graph, inlet.node, item);
                if supplier.items.is_empty() {
                    if !matches!(supplier.rank, Rank::Plain | Rank::Labelled)
                        || supplier.only.as_ref().is_some_and(|it| !it.contains(item))
                    {
                        supplier.nodes.clear();
                    }
                    supplier.assign(item, graph, present);
                    supplier.basis = *basis;
                }
            }
        }
    }

    /// The second lane of a labelled belt that nothing else has claimed gets the label's item, and
    /// drills whose ore nothing needs get a guess.
    pub fn finish(&mut self, graph: &Graph, present: &mut Spread) {
        let mut labelled = BTreeMap::new();
        for (inlet, _) in &self.inlets {
            if let (Door::Lane(tile, _), Some((items, _))) = (inlet.door, &inlet.said) {
                labelled.extend(items.first().map(|item| (tile, item.clone())));
            }
        }
        for (inlet, index) in self.inlets.iter_mut().filter(|it| it.0.said.is_none()) {
            let supplier = &self.suppliers[*index];
            let is_unused = supplier.items.is_empty() || supplier.nodes.is_empty();
            inlet.said = match inlet.door {
                Door::Lane(tile, _) if inlet.rank == Rank::Labelled => {
                    let item =
                        labelled.get(&tile).filter(|&it| is_unused || supplier.items.contains(it));
                    item.map(|it| (vec![it.clone()], Basis::Label))
                }
                Door::Drill(_) if is_unused => {
                    let ores = supplier.only.as_deref().unwrap_or_default();
                    let beside = supplier.siblings.iter().flat_map(|&it| &self.suppliers[it].items);
                    let ore = beside.filter(|it| ores.contains(it)).chain(ores).next();
                    ore.map(|it| (vec![it.clone()], Basis::Guessed))
                }
                _ => None,
            };
            inlet
                .said
                .iter()
                .flat_map(|it| &it.0)
                .for_each(|it| present.add(graph, inlet.node, it));
        }
    }

    /// Stocks the chests and sets the drills. Returns the cargo of each belt that is fed, and the
    /// report. An item in `guessed` is needed only because of a guess.
    pub fn apply(
        self,
        layout: &mut Layout,
        table: &Table,
        guessed: &BTreeSet<Name>,
    ) -> (BTreeMap<Tile, Cargo>, Vec<Supply>) {
        let (mut cargo, mut supplies) = (BTreeMap::<_, Cargo>::new(), BTreeMap::new());
        let mut first_drills = BTreeMap::new();
        for (inlet, index) in self.inlets {
            let supplier = &self.suppliers[index];
            let (items, basis) = inlet.said.unwrap_or_else(|| {
                let items =
                    if supplier.nodes.is_empty() { Vec::new() } else { supplier.items.clone() };
                let is_guessed = items.iter().any(|it| guessed.contains(it));
                (items, if is_guessed { Basis::Guessed } else { supplier.basis })
            });
            let Some(item) = items.first().cloned() else { continue };
            let (tile, origin, items) = match inlet.door {
                Door::Lane(tile, lane) => {
                    let lanes = cargo.entry(tile).or_default();
                    lanes[usize::from(lane == Lane::Right)] = Some(item);
                    (tile, Origin::Belt, lanes.to_vec())
                }
                Door::Chest(building) => {
                    let building = &mut layout.buildings[building];
                    building.chest_mut().into_iter().for_each(|it| it.stock.clone_from(&items));
                    (building.body.first, Origin::Chest, items.into_iter().map(Some).collect())
                }
                Door::Drill(building) => {
                    let building = &mut layout.buildings[building];
                    if let Some(drill) =
                        building.machine_mut().filter(|_| table.ores.contains_key(&*item))
                    {
                        drill.learn(&item, table);
                    }
                    let first = (building.footprint.centre(), 0);
                    let (tile, count) = first_drills.entry((index, item.clone())).or_insert(first);
                    *count += 1;
                    (*tile, Origin::Drills(*count), vec![Some(item)])
                }
            };
            let basis = supplies.get(&tile).map_or(basis, |it: &Supply| it.basis.max(basis));
            supplies.insert(tile, Supply::new(tile, origin, &items, basis));
        }
        (cargo, supplies.into_values().collect())
    }
}
