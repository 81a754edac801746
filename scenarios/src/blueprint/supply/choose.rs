//! Choosing an item for each place that could bring several, so that every need is met.
//!
//! Say one belt passes machines for gears, which need iron, and both it and a second belt pass
//! machines for circuits, which need iron and copper. Only the first can bring the gears' iron, so
//! that need is met first. Then only copper is missing, and the second belt gets it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::Basis;
use super::graph::{Graph, Node, Spot, Spread, Way};
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Name, Piece};

/// How many nodes all searches may visit together, and how many each may visit in any case. The
/// nearest machines say the most about a belt, so a search that is cut short loses little.
const VISITS: usize = 20_000_000;
const LEAST_VISITS: usize = 200;

/// An item that a machine needs, and that no other machine brings it.
pub(super) struct Need {
    pub node: Node,
    pub item: Name,
    /// In items a second, at full speed.
    pub rate: f64,
}

/// How readily a supplier is used, the most readily first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    /// It is plainly there to bring something, so it always does.
    Plain,
    /// A plain lane whose belt already has another item.
    SecondLane,
    /// A chest that nothing fills.
    Chest,
    /// A belt that starts in a tight place.
    Doubtful,
    /// A lane that inserters load.
    Loaded,
    /// The second lane of a belt whose label names one item.
    Labelled,
}

/// Places that all bring the same item, such as the inputs of one balancer.
pub(super) struct Supplier {
    pub nodes: Vec<Node>,
    /// What it can bring, if that is not everything.
    pub only: Option<Vec<Name>>,
    pub rank: Rank,
    /// The suppliers of the other lanes of its belts, by index.
    pub siblings: Vec<usize>,
    /// Whether it can bring several items, as a chest beside a machine can.
    pub holds_many: bool,
    pub items: Vec<Name>,
    pub basis: Basis,
}

impl Supplier {
    pub fn new(rank: Rank) -> Self {
        let (nodes, siblings, items) = Default::default();
        Self { nodes, only: None, rank, siblings, holds_many: false, items, basis: Basis::Needed }
    }

    pub fn assign(&mut self, item: &Name, graph: &Graph, present: &mut Spread) {
        if !self.items.contains(item) {
            self.items.push(item.clone());
        }
        self.nodes.iter().for_each(|&node| present.add(graph, node, item));
    }
}

/// What a supplier could do with one item.
struct Offer {
    item: Name,
    /// The needs that it would reach, by index.
    needs: Vec<usize>,
    /// How many of those no supplier that is certain meets.
    open: usize,
    /// In items a tick, of the inserters that would take it to them.
    capacity: f64,
}

pub(super) struct Chooser<'a> {
    pub layout: &'a Layout,
    pub graph: &'a Graph,
    pub needs: &'a [Need],
    pub suppliers: &'a mut [Supplier],
    pub present: &'a mut Spread,
}

impl Chooser<'_> {
    /// Gives items to the suppliers that have none. One that reaches no need may get none.
    pub fn choose(mut self) {
        let wanted =
            Spread::of(self.graph, Way::Upstream, self.needs.iter().map(|it| (it.node, &it.item)));
        let mut undecided = Vec::new();
        for (index, supplier) in
            self.suppliers.iter_mut().enumerate().filter(|it| it.1.items.is_empty())
        {
            let reached = supplier.nodes.iter().flat_map(|&node| wanted.at(node));
            let can_bring =
                |item: &&Name| supplier.only.as_ref().is_none_or(|it| it.contains(item));
            let candidates: BTreeSet<_> = reached.filter(can_bring).cloned().collect();
            match candidates.first() {
                Some(item) if candidates.len() == 1 && supplier.rank == Rank::Plain => {
                    supplier.assign(item, self.graph, self.present);
                }
                _ => undecided.push((index, candidates)),
            }
        }
        let offers = self.survey(undecided, &wanted);
        let mut demand = BTreeMap::<_, f64>::new();
        self.needs.iter().for_each(|it| *demand.entry(&it.item).or_default() += it.rate);
        self.meet_needs(&offers, &demand);
        self.fill_the_rest(&offers, &demand);
        for (&index, offers) in &offers {
            let supplier = &mut self.suppliers[index];
            let (chosen, others): (Vec<_>, Vec<_>) =
                offers.iter().partition(|it| supplier.items.contains(&it.item));
            let is_rivalled = |it: &&Offer| others.iter().any(|other| other.open >= it.open.max(1));
            if chosen.iter().any(is_rivalled)
                || matches!(supplier.rank, Rank::Doubtful | Rank::Loaded)
            {
                supplier.basis = Basis::Guessed;
            }
        }
    }

    fn survey(
        &self,
        undecided: Vec<(usize, BTreeSet<Name>)>,
        wanted: &Spread,
    ) -> BTreeMap<usize, Vec<Offer>> {
        let needs: BTreeMap<_, _> =
            self.needs.iter().enumerate().map(|(at, it)| ((it.node, &it.item), at)).collect();
        let searches: usize = undecided.iter().map(|it| it.1.len()).sum();
        let most_visits = (VISITS / searches.max(1)).max(LEAST_VISITS);
        let (mut last_search, mut search) = (vec![0; self.graph.spots.len()], 0);
        let mut offer = |supplier: &Supplier, item: Name| {
            let (mut reached, mut capacity, mut visits) = (Vec::new(), 0.0, 0);
            search += 1;
            self.graph.walk(supplier.nodes.iter().copied(), Way::Downstream, &item, |node| {
                if last_search[node] == search || visits == most_visits || !wanted.has(node, &item)
                {
                    return false;
                }
                (last_search[node], visits) = (search, visits + 1);
                reached.extend(needs.get(&(node, &item)));
                if let Spot::Arm(tile) = self.graph.spots[node]
                    && let Some(Piece::Inserter(arm)) = self.layout.get(tile)
                {
                    capacity += f64::from(arm.hand) / f64::from(arm.ticks);
                }
                true
            });
            let open = reached
                .iter()
                .filter(|&&it: &&usize| !self.present.has(self.needs[it].node, &item))
                .count();
            Offer { item, needs: reached, open, capacity }
        };
        let offers = undecided.into_iter().map(|(index, candidates)| {
            (
                index,
                candidates.into_iter().map(|item| offer(&self.suppliers[index], item)).collect(),
            )
        });
        offers.collect()
    }

    /// Takes first the needs that the fewest suppliers can meet, and of those the hungriest.
    fn meet_needs(&mut self, offers: &BTreeMap<usize, Vec<Offer>>, demand: &BTreeMap<&Name, f64>) {
        let mut bids = vec![Vec::new(); self.needs.len()];
        for (&index, offers) in offers {
            let widest = offers.iter().map(|it| it.needs.len()).max().unwrap_or(0).max(1);
            for offer in offers {
                let fit = 100 * offer.needs.len() / widest;
                offer.needs.iter().for_each(|&need| bids[need].push((index, fit, offer)));
            }
        }
        let mut order: Vec<_> = self.needs.iter().zip(bids).collect();
        order.sort_by_cached_key(|(need, bids)| {
            let ranks = || bids.iter().map(|it| self.rank(it.0, &need.item));
            let best = ranks().min();
            let rivals = ranks().filter(|&it| Some(it) == best).count();
            (best, rivals, Reverse(in_order(demand[&need.item])))
        });
        for (Need { node, item, .. }, bids) in order {
            if self.present.has(*node, item) {
                continue;
            }
            let suppliers = &*self.suppliers;
            let free = bids
                .iter()
                .filter(|it| suppliers[it.0].items.is_empty() || suppliers[it.0].holds_many);
            let best = free.min_by_key(|&&(index, fit, offer)| {
                // The item that must give up a lane should be one that is little used.
                let beside = self.beside(index).filter(|&it| it != item);
                let displaced = beside.map(|it| in_order(*demand.get(it).unwrap_or(&0.0))).max();
                let rank = self.rank(index, item);
                let width = suppliers[index].nodes.len();
                (rank, Reverse(fit), displaced, Reverse((in_order(offer.capacity), width)))
            });
            if let Some(&(index, ..)) = best {
                self.suppliers[index].assign(item, self.graph, self.present);
            }
        }
    }

    /// The items on the other lanes of a supplier's belts.
    fn beside(&self, supplier: usize) -> impl Iterator<Item = &Name> {
        self.suppliers[supplier].siblings.iter().flat_map(|&it| &self.suppliers[it].items)
    }

    /// How readily a supplier brings an item, given what its belts already carry.
    fn rank(&self, supplier: usize, item: &Name) -> Rank {
        match self.suppliers[supplier].rank {
            Rank::Labelled if self.beside(supplier).any(|it| it == item) => Rank::Plain,
            Rank::Plain if self.beside(supplier).any(|it| it != item) => Rank::SecondLane,
            rank => rank,
        }
    }

    /// A plain supplier that no need has claimed brings what its belt's other lane does, or else
    /// what the most machines could use. So does a doubtful one whose other lane a need has
    /// claimed.
    fn fill_the_rest(
        &mut self,
        offers: &BTreeMap<usize, Vec<Offer>>,
        demand: &BTreeMap<&Name, f64>,
    ) {
        for (&index, offers) in offers {
            let supplier = &self.suppliers[index];
            let is_on_a_fed_belt = supplier.rank == Rank::Doubtful
                && supplier.siblings.iter().map(|&it| &self.suppliers[it]).any(|it| {
                    it.rank == Rank::Doubtful
                        && offers
                            .iter()
                            .any(|offer| it.items.contains(&offer.item) && !it.nodes.is_empty())
                });
            if supplier.rank != Rank::Plain && !is_on_a_fed_belt || !supplier.items.is_empty() {
                continue;
            }
            let is_beside = |item| self.beside(index).any(|it| it == item);
            let best = offers
                .iter()
                .max_by_key(|it| (is_beside(&it.item), it.needs.len(), in_order(demand[&it.item])));
            if let Some(offer) = best {
                self.suppliers[index].assign(&offer.item, self.graph, self.present);
            }
        }
    }
}

/// A key that sorts as a number that is not negative does, blind to rounding errors.
fn in_order(number: f64) -> u64 {
    (number * 1e6).round() as u64
}
