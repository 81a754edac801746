//! Where an item can go: a graph of a layout's lanes, inserters, chests and machines.

use std::collections::{BTreeMap, VecDeque};

use beltwork::{Direction, DropLane, Lane, Tile};
use disjoint::DisjointSet;

use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Arm, Filter, LANES, Name, Piece};

pub(crate) type Node = usize;

/// What a node stands for. The numbers are indices of the layout's buildings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spot {
    Lane(Tile, Lane),
    Arm(Tile),
    Chest(usize),
    /// Where a machine's ingredients go in. No edge leads on from it.
    Inlet(usize),
    Outlet(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Downstream,
    Upstream,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    node: Node,
    /// The index of its filter, or 0 if it has none.
    filter: usize,
}

#[derive(Debug)]
pub(crate) struct Graph {
    pub spots: Vec<Spot>,
    /// The node of each inserter, and that of the left lane of each belt. The right lane follows
    /// it.
    on_tile: BTreeMap<Tile, Node>,
    /// The node of each chest, and the inlet of each machine. The outlet follows it.
    of_building: Vec<Node>,
    /// Each node's edges, for each [`Way`].
    edges: [Vec<Vec<Edge>>; 2],
    filters: Vec<Filter>,
    /// A *strand* is all the lanes that run into each other with no filter between. Whatever is
    /// put on one of them mixes with the rest, so a strand is meant to carry one item.
    strands: DisjointSet,
}

impl Graph {
    pub fn new(layout: &Layout) -> Self {
        let (mut spots, mut on_tile, mut of_building) = (Vec::new(), BTreeMap::new(), Vec::new());
        for (&tile, piece) in &layout.pieces {
            if piece.conveyor().is_some() {
                on_tile.insert(tile, spots.len());
                spots.extend(LANES.map(|lane| Spot::Lane(tile, lane)));
            } else if matches!(piece, Piece::Inserter(_)) {
                on_tile.insert(tile, spots.len());
                spots.push(Spot::Arm(tile));
            }
        }
        for (index, building) in layout.buildings.iter().enumerate() {
            of_building.push(spots.len());
            match building.machine() {
                Some(_) => spots.extend([Spot::Inlet(index), Spot::Outlet(index)]),
                None => spots.push(Spot::Chest(index)),
            }
        }
        let edges = [vec![Vec::new(); spots.len()], vec![Vec::new(); spots.len()]];
        let (filters, strands) = (vec![Filter::ALL], DisjointSet::with_len(spots.len()));
        let mut graph = Self { spots, on_tile, of_building, edges, filters, strands };
        for (&tile, piece) in &layout.pieces {
            match piece {
                Piece::Inserter(arm) => graph.join_arm(layout, tile, arm),
                _ if piece.conveyor().is_some() => graph.join_conveyor(layout, tile, piece),
                _ => {}
            }
        }
        graph
    }

    pub fn lane(&self, tile: Tile, lane: Lane) -> Node {
        self.on_tile[&tile] + usize::from(lane == Lane::Right)
    }

    /// For a chest, this and [`Self::outlet`] are one node.
    pub fn inlet(&self, building: usize) -> Node {
        self.of_building[building]
    }

    pub fn outlet(&self, building: usize) -> Node {
        let inlet = self.inlet(building);
        inlet + usize::from(matches!(self.spots[inlet], Spot::Inlet(_)))
    }

    /// A node that stands for the whole strand of a lane. Any other node stands for itself.
    pub fn strand(&self, node: Node) -> Node {
        self.strands.root_of(node)
    }

    pub fn is_lane(&self, node: Node) -> bool {
        matches!(self.spots[node], Spot::Lane(..))
    }

    pub fn neighbours(&self, node: Node, way: Way) -> impl Iterator<Item = Node> {
        self.edges[way as usize][node].iter().map(|edge| edge.node)
    }

    /// The neighbours that no filter keeps an item from.
    pub fn steps(&self, node: Node, way: Way, item: &Name) -> impl Iterator<Item = Node> {
        let edges = self.edges[way as usize][node].iter();
        edges.filter(|edge| self.filters[edge.filter].allows(item)).map(|edge| edge.node)
    }

    /// Follows an item breadth first. It goes on from each node for which `enter` is true.
    pub fn walk(
        &self,
        from: impl IntoIterator<Item = Node>,
        way: Way,
        item: &Name,
        mut enter: impl FnMut(Node) -> bool,
    ) {
        let mut pending: VecDeque<_> = from.into_iter().collect();
        while let Some(node) = pending.pop_front() {
            if enter(node) {
                pending.extend(self.steps(node, way, item));
            }
        }
    }

    /// The first lane that a building's items are put on, by an inserter or a loader.
    pub fn first_lane_from(&self, building: usize) -> Option<Node> {
        let onward = |node| self.neighbours(node, Way::Downstream);
        let mut near =
            onward(self.outlet(building)).flat_map(|it| [it].into_iter().chain(onward(it)));
        near.find(|&it| self.is_lane(it))
    }

    fn join(&mut self, from: Node, to: Node, filter: usize) {
        self.edges[Way::Downstream as usize][from].push(Edge { node: to, filter });
        self.edges[Way::Upstream as usize][to].push(Edge { node: from, filter });
        if filter == 0 && self.is_lane(from) && self.is_lane(to) {
            self.strands.join(from, to);
        }
    }

    fn add_filter(&mut self, filter: Filter) -> usize {
        if filter == Filter::ALL {
            return 0;
        }
        self.filters.push(filter);
        self.filters.len() - 1
    }

    fn join_conveyor(&mut self, layout: &Layout, tile: Tile, piece: &Piece) {
        for lane in LANES.map(|lane| self.lane(tile, lane)) {
            if let Some(building) = layout.loaded_by(tile, true) {
                self.join(lane, self.inlet(building), 0);
            }
            if let Some(building) = layout.loaded_by(tile, false) {
                self.join(self.outlet(building), lane, 0);
            }
        }
        for exit in [tile].into_iter().chain(layout.twin(tile)) {
            let Some(next) = layout.next(exit) else { continue };
            let filter = match (piece, layout.get(exit)) {
                (Piece::Splitter { routing, .. }, Some(Piece::Splitter { half, .. })) => {
                    routing.filter.clone().map_or(0, |(filter, side)| {
                        self.add_filter(if side == *half { filter } else { filter.inverted() })
                    })
                }
                _ => 0,
            };
            for lane in LANES {
                if let Some(onto) = lane_after(layout, exit, lane, next) {
                    self.join(self.lane(tile, lane), self.lane(next, onto), filter);
                }
            }
        }
    }

    fn join_arm(&mut self, layout: &Layout, tile: Tile, arm: &Arm) {
        if !layout.works([tile, arm.from, arm.to]) {
            return;
        }
        let (node, filter) = (self.on_tile[&tile], self.add_filter(arm.filter.clone()));
        match layout.building(arm.from) {
            Some((index, _)) => self.join(self.outlet(index), node, filter),
            None => {
                LANES.into_iter().for_each(|it| self.join(self.lane(arm.from, it), node, filter))
            }
        }
        let target = match (layout.building(arm.to), layout.conveyor(arm.to)) {
            (Some((index, _)), _) => self.inlet(index),
            (_, Some((facing, _))) => self.lane(arm.to, drop_lane(tile, arm, facing)),
            _ => return,
        };
        self.join(node, target, 0);
    }
}

/// The lane of the next tile that a lane runs into. The hood of an underground stops one lane of a
/// side-load.
fn lane_after(layout: &Layout, tile: Tile, lane: Lane, next: Tile) -> Option<Lane> {
    if !layout.side_loads(tile, next) {
        return Some(lane);
    }
    let ((heading, _), (facing, _)) = (layout.conveyor(tile)?, layout.conveyor(next)?);
    let open_half = match layout.get(next)? {
        Piece::Tunnel { is_exit: true, .. } => Some(facing),
        Piece::Tunnel { .. } => Some(facing.opposite()),
        _ => None,
    };
    let passes = open_half.is_none_or(|side| lane_on(side, heading) == lane);
    passes.then(|| lane_on(heading.opposite(), facing))
}

fn drop_lane(tile: Tile, arm: &Arm, facing: Direction) -> Lane {
    use Direction::{East, North, South, West};
    let (east, south) = (arm.to.x - tile.x, arm.to.y - tile.y);
    let away = match east.abs().cmp(&south.abs()) {
        std::cmp::Ordering::Equal => arm.facing,
        std::cmp::Ordering::Greater => {
            if east > 0 {
                East
            } else {
                West
            }
        }
        std::cmp::Ordering::Less => {
            if south > 0 {
                South
            } else {
                North
            }
        }
    };
    match (arm.lane, lane_on(away, facing)) {
        (DropLane::Left, _) | (DropLane::Near, Lane::Right) => Lane::Left,
        (DropLane::Right | DropLane::Near, _) => Lane::Right,
        (_, far) => far,
    }
}

/// The lane that lies on a side of a belt. For a side that is ahead or behind, it is the right.
fn lane_on(side: Direction, facing: Direction) -> Lane {
    if side.clockwise() == facing { Lane::Left } else { Lane::Right }
}

/// For each node, the items that can get there, or that are wanted downstream of it.
#[derive(Clone, Debug)]
pub(crate) struct Spread {
    way: Way,
    items: Vec<Vec<Name>>,
}

impl Spread {
    pub fn new(graph: &Graph, way: Way) -> Self {
        Self { way, items: vec![Vec::new(); graph.spots.len()] }
    }

    /// From these nodes and items.
    pub fn of<'a>(
        graph: &Graph,
        way: Way,
        seeds: impl IntoIterator<Item = (Node, &'a Name)>,
    ) -> Self {
        let mut spread = Self::new(graph, way);
        seeds.into_iter().for_each(|(node, item)| spread.add(graph, node, item));
        spread
    }

    /// Each node is visited once for each item, however often this is called.
    pub fn add(&mut self, graph: &Graph, node: Node, item: &Name) {
        graph.walk([node], self.way, item, |node| {
            let place = self.items[node].binary_search(item);
            place.map_err(|at| self.items[node].insert(at, item.clone())).is_err()
        });
    }

    /// In order of name.
    pub fn at(&self, node: Node) -> &[Name] {
        &self.items[node]
    }

    pub fn has(&self, node: Node, item: &Name) -> bool {
        self.items[node].binary_search(item).is_ok()
    }
}
