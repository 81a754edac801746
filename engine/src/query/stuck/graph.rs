//! A wait-for graph, and the best cause for each of its vertices.
//!
//! The graph is built one vertex at a time. Causes then spread backwards along its edges by
//! multi-source breadth-first search, the most useful sort first. So the work is linear, and the
//! cause for a vertex depends only on what it can reach, and not on what else was asked.

use std::hash::Hash;
use std::iter::successors;
use std::ops::Range;

use smallvec::SmallVec;

use super::{Reason, Stuck};
use crate::base::geometry::Tile;
use crate::base::memory::Map;

/// How well a cause explains a queue, best first. Among equals, the nearest wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Rank {
    /// It clears by itself, so the queue does move by that way.
    Passing,
    Lasting,
    /// The dead end of a belt that inserters take from.
    Intended,
}

#[derive(Default)]
struct Vertex {
    /// What it waits for, as a range of the graph's edges.
    edges: Range<usize>,
    flows: bool,
    cause: Option<(Stuck, Rank)>,
    /// Where it competes with other traffic, and how many items a tick they bring together.
    contest: Option<(Tile, f64)>,
    /// The tile that is too slow, if nothing further on holds items up.
    bottleneck: Option<Tile>,
    /// The tile to blame if it is on a cycle.
    tile: Option<Tile>,
}

struct Edge {
    to: usize,
    /// The items a tick that can go this way if it flows. Only a contest reads it.
    capacity: f64,
}

/// Vertices are named by keys, and numbered in the order that they are added. The methods that
/// describe a vertex apply to the one that [`Self::visit_next`] last returned.
pub(super) struct WaitGraph<K> {
    numbers: Map<K, usize>,
    keys: Vec<K>,
    /// Those that have been visited.
    vertices: Vec<Vertex>,
    edges: Vec<Edge>,
}

impl<K> Default for WaitGraph<K> {
    fn default() -> Self {
        Self { numbers: Map::default(), keys: Vec::new(), vertices: Vec::new(), edges: Vec::new() }
    }
}

/// Whether a flow of items is more than a capacity, by more than rounding can account for.
pub(super) fn exceeds(flow: f64, capacity: f64) -> bool {
    flow > capacity * (1.0 + 1e-6)
}

impl<K: Copy + Eq + Hash> WaitGraph<K> {
    /// The number of a vertex, which is added if it is new.
    pub fn add(&mut self, key: K) -> usize {
        *self.numbers.entry(key).or_insert_with(|| {
            self.keys.push(key);
            self.keys.len() - 1
        })
    }

    pub fn visit_next(&mut self) -> Option<K> {
        let key = *self.keys.get(self.vertices.len())?;
        let edges = self.edges.len()..self.edges.len();
        self.vertices.push(Vertex { edges, ..Vertex::default() });
        Some(key)
    }

    fn current(&mut self) -> &mut Vertex {
        self.vertices.last_mut().expect("a vertex is being visited")
    }

    pub fn wait_for(&mut self, key: K) {
        self.wait_for_output(key, 0.0);
    }

    /// Adds an edge by which so many items a tick can leave a [contest](Self::contest).
    pub fn wait_for_output(&mut self, key: K, capacity: f64) {
        let to = self.add(key);
        self.edges.push(Edge { to, capacity });
        self.current().edges.end += 1;
    }

    /// Notes that items can move on from here.
    pub fn flow(&mut self) {
        self.current().flows = true;
    }

    pub fn blame(&mut self, cause: Stuck, rank: Rank) {
        self.current().cause = Some((cause, rank));
    }

    /// Notes that items give way at a tile, if they can move on at all, unless the outputs that
    /// flow can carry `demand` items a tick.
    pub fn contest(&mut self, tile: Tile, demand: f64) {
        self.current().contest = Some((tile, demand));
    }

    /// Notes that a tile would hold items up even if they could leave it freely.
    pub fn bottleneck(&mut self, tile: Tile) {
        self.current().bottleneck = Some(tile);
    }

    /// Gives the tile to blame if this vertex waits for itself. Every cycle must have one.
    pub fn locate(&mut self, tile: Tile) {
        self.current().tile = Some(tile);
    }

    /// The cause for each vertex, once all have been visited.
    pub fn causes(&self) -> Vec<Option<Stuck>> {
        let (vertices, waiters) = (&self.vertices, self.waiters());
        let mut flows = vec![None; vertices.len()];
        self.spread(&waiters, &mut flows, |it| vertices[it].flows.then_some(()), |_| true);
        let gives_way = |(vertex, flow): (&Vertex, &Option<()>)| {
            let (tile, demand) = flow.and(vertex.contest)?;
            let open = self.edges[vertex.edges.clone()].iter().filter(|it| flows[it.to].is_some());
            let cause = Stuck { tile, reason: Reason::GivesWay };
            exceeds(demand, open.map(|it| it.capacity).sum()).then_some(cause)
        };
        let gives_way: Vec<_> = vertices.iter().zip(&flows).map(gives_way).collect();

        // A vertex that has a free way on is labelled with no cause.
        let mut labels = vec![None; vertices.len()];
        let is_free = |it: usize| gives_way[it].is_none() && vertices[it].bottleneck.is_none();
        let flows_freely = |it: usize| (vertices[it].flows && is_free(it)).then_some(None);
        self.spread(&waiters, &mut labels, flows_freely, is_free);
        let delay = |it: usize| {
            let is_last = |_: &Tile| self.awaited(it).any(|to| labels[to].is_some());
            let bottleneck = vertices[it].bottleneck.filter(is_last);
            gives_way[it].or(bottleneck.map(|tile| Stuck { tile, reason: Reason::Busy }))
        };
        let delays: Vec<_> = (0..vertices.len()).map(delay).collect();
        self.spread(&waiters, &mut labels, |it| delays[it].map(Some), |_| true);
        for rank in [Rank::Passing, Rank::Lasting, Rank::Intended] {
            let own = |it: usize| vertices[it].cause.filter(|it| it.1 == rank).map(|it| Some(it.0));
            self.spread(&waiters, &mut labels, own, |_| true);
        }
        // A cycle ranks last, since it is locked only if it has no way out.
        let is_on_cycle = self.find_cycles(|it| labels[it].is_none());
        let locked = |it: usize| {
            let tile = vertices[it].tile.filter(|_| is_on_cycle[it])?;
            Some(Some(Stuck { tile, reason: Reason::LockedLoop }))
        };
        self.spread(&waiters, &mut labels, locked, |_| true);
        labels.into_iter().map(Option::flatten).collect()
    }

    fn awaited(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.edges[self.vertices[vertex].edges.clone()].iter().map(|it| it.to)
    }

    /// For each vertex, those that wait for it.
    fn waiters(&self) -> Vec<SmallVec<[usize; 2]>> {
        let mut waiters = vec![SmallVec::new(); self.vertices.len()];
        for vertex in 0..self.vertices.len() {
            self.awaited(vertex).for_each(|to| waiters[to].push(vertex));
        }
        waiters
    }

    /// Labels the vertices that have a label of their `own`, and then, level by level, those that
    /// wait for them and `may_inherit`. Each takes the label of the first labelled vertex that it
    /// waits for. No vertex is labelled twice.
    fn spread<T: Copy>(
        &self,
        waiters: &[SmallVec<[usize; 2]>],
        labels: &mut [Option<T>],
        own: impl Fn(usize) -> Option<T>,
        may_inherit: impl Fn(usize) -> bool,
    ) {
        let unlabelled = (0..labels.len()).filter(|&it| labels[it].is_none());
        let mut level: Vec<_> = unlabelled.filter_map(|it| Some((it, own(it)?))).collect();
        let mut next = Vec::new();
        while !level.is_empty() {
            level.iter().for_each(|&(vertex, label)| labels[vertex] = Some(label));
            next.clear();
            next.extend(level.drain(..).flat_map(|(vertex, _)| &waiters[vertex]).copied());
            next.retain(|&it| labels[it].is_none() && may_inherit(it));
            next.sort_unstable();
            next.dedup();
            let inherit = |&it: &usize| Some((it, self.awaited(it).find_map(|to| labels[to])?));
            level.extend(next.iter().filter_map(inherit));
        }
    }

    /// Which vertices lead back to themselves by way of each one's first edge, among some that wait
    /// only for each other.
    fn find_cycles(&self, is_among: impl Fn(usize) -> bool) -> Vec<bool> {
        let count = self.vertices.len();
        let (mut is_on_cycle, mut reached_from) = (vec![false; count], vec![None; count]);
        let onward = |start| successors(Some(start), |&it| self.awaited(it).next());
        for start in (0..count).filter(|&it| is_among(it)) {
            let again = onward(start).find(|&it| {
                let is_new = reached_from[it].is_none();
                reached_from[it].get_or_insert(start);
                !is_new
            });
            // Meeting an earlier walk finds nothing new. Meeting this one closes a cycle.
            if let Some(first) = again.filter(|&it| reached_from[it] == Some(start)) {
                is_on_cycle[first] = true;
                let rest = onward(first).skip(1).take_while(|&it| it != first);
                rest.for_each(|it| is_on_cycle[it] = true);
            }
        }
        is_on_cycle
    }
}
