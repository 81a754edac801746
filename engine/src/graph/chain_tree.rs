//! Which chain each segment is in, and how far along it.
//!
//! An edit may cut a chain of thousands of segments, or join two, and must not visit them all. So
//! the segments of a chain are the nodes of a balanced binary tree, in order, and each node keeps
//! the totals of its subtree. The trees are treaps, which split and join in logarithmic time. See
//! Seidel and Aragon, "Randomized Search Trees" (1996).

use crate::base::digest::Digest;
use crate::base::geometry::Tile;
use crate::base::ids::{ChainId, SegmentId};
use crate::base::memory::{self, HeapSize, clone_in_place};

/// What one segment contributes to its chain's totals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SegmentSummary {
    pub length: i32,
    /// How many tiles it enters by a side. A tile that it enters from the centre is not counted.
    pub tiles: u32,
    /// Of the tiles at which its legs enter by a side, the first in reading order. A ring's origin
    /// is found from this.
    pub first_tile: Tile,
}

/// What some segments add up to.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Totals {
    pub length: i64,
    pub tiles: u32,
}

impl Totals {
    const NONE: Self = Self { length: 0, tiles: 0 };

    fn of(own: SegmentSummary) -> Self {
        Self { length: own.length.into(), tiles: own.tiles }
    }

    fn and(self, other: Self) -> Self {
        Self { length: self.length + other.length, tiles: self.tiles + other.tiles }
    }
}

/// A node's index, which is its segment's id, or [`NIL`].
type Index = u32;
const NIL: Index = u32::MAX;

/// The indices of a node's two children. The left subtree has the segments before it in the chain.
const BEFORE: usize = 0;
const AFTER: usize = 1;

#[derive(Clone, Copy)]
struct Node {
    children: [Index; 2],
    /// Its parent's index. A root has [`ROOT`] plus its chain's id here, or [`NIL`] while an edit
    /// has yet to give it a chain.
    above: u32,
    own: SegmentSummary,
    subtree: Totals,
    /// The node in its subtree whose [`SegmentSummary::first_tile`] comes first.
    first: Index,
}

const ROOT: u32 = 1 << 31;

const _: () = assert!(size_of::<Node>() == 44);

#[derive(Default)]
pub(crate) struct ChainTree(Vec<Node>);

clone_in_place!(ChainTree { 0 });

impl ChainTree {
    /// Adds a segment as a tree of its own.
    pub fn add(&mut self, segment: SegmentId, own: SegmentSummary) {
        assert!(segment.0 < !ROOT, "memory runs out before 31-bit ids do");
        let (subtree, first) = (Totals::of(own), segment.0);
        let node = Node { children: [NIL; 2], above: NIL, own, subtree, first };
        if self.0.len() <= segment.index() {
            memory::reserve(&mut self.0, 1);
            self.0.resize(segment.index() + 1, node);
        }
        self.0[segment.index()] = node;
    }

    fn node(&self, index: Index) -> &Node {
        &self.0[index as usize]
    }

    fn node_mut(&mut self, index: Index) -> &mut Node {
        &mut self.0[index as usize]
    }

    fn parent(&self, index: Index) -> Index {
        let above = self.node(index).above;
        if above < ROOT { above } else { NIL }
    }

    fn subtree(&self, index: Index) -> Totals {
        if index == NIL { Totals::NONE } else { self.node(index).subtree }
    }

    fn root(&self, SegmentId(mut index): SegmentId) -> Index {
        while self.parent(index) != NIL {
            index = self.parent(index);
        }
        index
    }

    pub fn chain(&self, segment: SegmentId) -> Option<ChainId> {
        let above = self.node(self.root(segment)).above;
        (above != NIL).then(|| ChainId(above - ROOT))
    }

    /// Names the chain of a segment's tree. A tree must have no chain when it is split or joined.
    pub fn set_chain(&mut self, segment: SegmentId, chain: Option<ChainId>) {
        self.node_mut(self.root(segment)).above = chain.map_or(NIL, |chain| ROOT + chain.0);
    }

    pub fn are_joined(&self, one: SegmentId, other: SegmentId) -> bool {
        self.root(one) == self.root(other)
    }

    /// The totals of the whole tree that a segment is in.
    pub fn totals(&self, segment: SegmentId) -> Totals {
        self.subtree(self.root(segment))
    }

    /// The totals of the segments that come before a segment in its tree.
    pub fn totals_before(&self, SegmentId(mut index): SegmentId) -> Totals {
        let mut totals = self.subtree(self.node(index).children[BEFORE]);
        while self.parent(index) != NIL {
            let parent = self.parent(index);
            let Node { children, own, .. } = *self.node(parent);
            if children[AFTER] == index {
                totals = totals.and(Totals::of(own)).and(self.subtree(children[BEFORE]));
            }
            index = parent;
        }
        totals
    }

    /// The first and last segments of a segment's tree.
    pub fn ends(&self, segment: SegmentId) -> [SegmentId; 2] {
        let root = self.root(segment);
        [BEFORE, AFTER].map(|side| {
            let mut index = root;
            while self.node(index).children[side] != NIL {
                index = self.node(index).children[side];
            }
            SegmentId(index)
        })
    }

    /// The first [`SegmentSummary::first_tile`] of a segment's tree, with the segment that has it.
    pub fn first_tile(&self, segment: SegmentId) -> (SegmentId, Tile) {
        let first = self.node(self.root(segment)).first;
        (SegmentId(first), self.node(first).own.first_tile)
    }

    /// Cuts a segment's tree just before it.
    pub fn cut_before(&mut self, segment: SegmentId) {
        self.cut(segment.0, BEFORE);
    }

    /// Takes a segment out of its tree, which falls into the parts before and after it.
    pub fn cut_out(&mut self, segment: SegmentId) {
        self.cut(segment.0, BEFORE);
        self.cut(segment.0, AFTER);
    }

    fn cut(&mut self, mut index: Index, side: usize) {
        // Walks from the cut to the root. Each ancestor becomes the root of the tree on its own
        // side of the cut.
        let mut roots = [index; 2];
        roots[side] = self.node(index).children[side];
        let mut parent = self.parent(index);
        self.set_child(index, side, NIL);
        while parent != NIL {
            let from = usize::from(self.node(parent).children[AFTER] == index);
            let grandparent = self.parent(parent);
            self.set_child(parent, from, roots[1 - from]);
            (roots[1 - from], index, parent) = (parent, parent, grandparent);
        }
        for root in roots.into_iter().filter(|&root| root != NIL) {
            self.node_mut(root).above = NIL;
        }
    }

    /// Concatenates the trees of two segments.
    pub fn join(&mut self, before: SegmentId, after: SegmentId) {
        self.merge(self.root(before), self.root(after));
    }

    fn merge(&mut self, before: Index, after: Index) -> Index {
        if before == NIL || after == NIL {
            return before.min(after);
        }
        let priority = |index: Index| u64::from(Digest::default().and(index));
        if priority(before) > priority(after) {
            let child = self.merge(self.node(before).children[AFTER], after);
            self.set_child(before, AFTER, child);
            before
        } else {
            let child = self.merge(before, self.node(after).children[BEFORE]);
            self.set_child(after, BEFORE, child);
            after
        }
    }

    fn set_child(&mut self, parent: Index, side: usize, child: Index) {
        self.node_mut(parent).children[side] = child;
        if child != NIL {
            self.node_mut(child).above = parent;
        }
        let Node { children: [before, after], own, .. } = *self.node(parent);
        let subtree = Totals::of(own).and(self.subtree(before)).and(self.subtree(after));
        let children = [before, after].into_iter().filter(|&it| it != NIL);
        let firsts = children.map(|it| self.node(it).first).chain([parent]);
        let first = firsts.min_by_key(|&it| self.node(it).own.first_tile).unwrap_or(parent);
        let node = self.node_mut(parent);
        (node.subtree, node.first) = (subtree, first);
    }
}

impl HeapSize for ChainTree {
    fn heap_size(&self) -> usize {
        self.0.heap_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_hold_through_cuts_and_joins() {
        let mut tree = ChainTree::default();
        let own = |id: u32| SegmentSummary {
            length: id as i32,
            tiles: 1,
            first_tile: Tile::new(0, id as i32),
        };
        let mut order: Vec<u32> = (0..300).collect();
        order.iter().for_each(|&id| tree.add(SegmentId(id), own(id)));
        (1..300).for_each(|id| tree.join(SegmentId(0), SegmentId(id)));
        for place in (1..300).step_by(37) {
            // Moves the segments before a place to the end.
            let (first, new_first) = (SegmentId(order[0]), SegmentId(order[place]));
            tree.cut_before(new_first);
            assert!(!tree.are_joined(first, new_first));
            tree.join(new_first, first);
            order.rotate_left(place);
            for (index, &id) in order.iter().enumerate() {
                let before: u32 = order[..index].iter().sum();
                assert_eq!({ tree.totals_before(SegmentId(id)).length }, i64::from(before));
            }
            assert_eq!(tree.ends(first).map(|it| it.0), [order[0], order[299]]);
            assert_eq!(tree.first_tile(first), (SegmentId(0), Tile::new(0, 0)));
        }
        tree.cut_out(SegmentId(order[100]));
        let tiles = [0, 100, 299].map(|index| tree.totals(SegmentId(order[index])).tiles);
        assert_eq!(tiles, [100, 1, 199]);
    }
}
