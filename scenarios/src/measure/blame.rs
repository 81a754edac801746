//! Tracing each machine that waits to what it waits for.
//!
//! For a machine that is short of an item, the blame starts where the item comes from and travels
//! downstream. Each full lane or overworked inserter on the way takes it over. For a machine whose
//! products back up, it travels upstream from where they go. If it ends on another machine that
//! waits, that machine's cause is the cause of both.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use beltwork::{Lane, Tile};

use super::cause::{Bottleneck, Cause};
use super::watch::{Wait, Watch, capacity};
use crate::blueprint::building::Machine;
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{LANES, Name, Piece};
use crate::blueprint::supply::Flows;
use crate::blueprint::supply::graph::{Node, Spot, Way};
use crate::blueprint::{Import, Origin};
use crate::game::Trade;

/// A machine or a lane that does this share of what it could is at its limit.
const AT_LIMIT: f64 = 0.97;

/// How much more a machine's lost time counts if it makes one of the factory's products.
const PRODUCT_WEIGHT: f64 = 10.0;

/// How many tiles of full belt are followed to their start, which a loop does not have.
const LONGEST_RUN: usize = 2000;

type Place = (Tile, Option<Lane>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Blame {
    Found(Bottleneck, Place),
    /// An input, until a meter shows whether it is full.
    Input(Tile),
    /// The machine at the other end of the item's way.
    Machine(usize),
    Nothing,
}

#[derive(Clone)]
struct Verdict {
    bottleneck: Bottleneck,
    item: Name,
    place: Place,
}

pub(super) fn causes(import: &Import, layout: &Layout, flows: &Flows, watch: &Watch) -> Vec<Cause> {
    let mut inquiry = Inquiry::new(import, layout, flows, watch);
    let machines: Vec<_> = inquiry
        .machines()
        .filter(|it| it.1.prototype.trade != Trade::Lab && !it.1.crafts.is_empty())
        .collect();
    let mut peers = BTreeMap::<_, f64>::new();
    machines.iter().for_each(|it| *peers.entry(&it.1.crafts[0].name).or_default() += 1.0);

    #[derive(Default)]
    struct Sum {
        places: BTreeSet<Place>,
        recipes: BTreeSet<String>,
        idle: f64,
        weight: f64,
    }
    let mut sums = BTreeMap::<_, Sum>::new();
    for (index, machine) in machines {
        let Some(Verdict { bottleneck, item, place }) = inquiry.verdict(index) else { continue };
        let (sum, craft) = (sums.entry((bottleneck, item)).or_default(), &machine.crafts[0]);
        let (idle, is_final) =
            (1.0 - watch.busy(index), craft.gains().any(|it| flows.products.contains(it)));
        sum.places.insert(place);
        sum.recipes.insert(craft.name.to_string());
        sum.idle += idle;
        sum.weight += idle / peers[&craft.name] * if is_final { PRODUCT_WEIGHT } else { 1.0 };
    }
    let mut sums: Vec<_> = sums.into_iter().collect();
    let is_harmless = |it: &(Bottleneck, Name)| it.0 == Bottleneck::Surplus;
    sums.sort_by(|a, b| {
        is_harmless(&a.0).cmp(&is_harmless(&b.0)).then(b.1.weight.total_cmp(&a.1.weight))
    });
    let cause = |((bottleneck, item), sum): ((Bottleneck, Name), Sum)| Cause {
        bottleneck,
        item: item.to_string(),
        places: sum.places.into_iter().collect(),
        idle_machines: sum.idle,
        recipes: sum.recipes.into_iter().collect(),
    };
    sums.into_iter().map(cause).collect()
}

struct Inquiry<'a> {
    import: &'a Import,
    layout: &'a Layout,
    flows: &'a Flows,
    watch: &'a Watch,
    /// The largest stack that inserters put on each strand, if they stack.
    stacks: BTreeMap<Node, u32>,
    /// For each item and way, the blame that has reached each machine.
    traced: BTreeMap<(Name, bool), BTreeMap<usize, Blame>>,
    verdicts: BTreeMap<usize, Verdict>,
}

impl<'a> Inquiry<'a> {
    fn new(import: &'a Import, layout: &'a Layout, flows: &'a Flows, watch: &'a Watch) -> Self {
        let (graph, mut stacks) = (&flows.graph, BTreeMap::new());
        for (node, spot) in graph.spots.iter().enumerate() {
            if let Spot::Arm(tile) = *spot
                && let Some(Piece::Inserter(arm)) = layout.get(tile)
            {
                for lane in graph.neighbours(node, Way::Downstream).filter(|_| arm.stack > 1) {
                    let stack = stacks.entry(graph.strand(lane)).or_default();
                    *stack = arm.stack.max(*stack);
                }
            }
        }
        Self {
            import,
            layout,
            flows,
            watch,
            stacks,
            traced: BTreeMap::new(),
            verdicts: BTreeMap::new(),
        }
    }

    fn machines(&self) -> impl Iterator<Item = (usize, &'a Machine)> + use<'a> {
        let buildings = self.layout.buildings.iter().enumerate();
        buildings.filter_map(|(index, it)| Some((index, it.machine()?)))
    }

    /// A lab never counts as waiting, since it has no speed to reach.
    fn waits(&self, index: usize) -> bool {
        let trade = self.layout.buildings[index].machine().map(|it| it.prototype.trade);
        trade != Some(Trade::Lab) && self.watch.busy(index) < AT_LIMIT
    }

    /// `None` if the machine hardly waits.
    fn verdict(&mut self, machine: usize) -> Option<Verdict> {
        self.waits(machine).then_some(())?;
        let (mut at, mut chain) = (machine, BTreeSet::new());
        let verdict = loop {
            if let Some(known) = self.verdicts.get(&at) {
                break known.clone();
            }
            chain.insert(at);
            let (item, way, blame) = self.blame(at)?;
            let layout = self.layout;
            let place = |machine: usize| (layout.buildings[machine].footprint.centre(), None);
            let (bottleneck, place) = match (blame, way) {
                (Some(Blame::Found(bottleneck, place)), _) => (bottleneck, place),
                (Some(Blame::Machine(other)), _)
                    if self.waits(other) && !chain.contains(&other) =>
                {
                    at = other;
                    continue;
                }
                (Some(Blame::Machine(other)), Way::Downstream) if !self.waits(other) => {
                    (Bottleneck::TooFewMachines, place(other))
                }
                (Some(Blame::Machine(other)), Way::Upstream) if !self.waits(other) => {
                    (Bottleneck::Surplus, place(at))
                }
                (Some(_), _) => (Bottleneck::Stuck, place(at)),
                (None, Way::Downstream) => (Bottleneck::NothingBrings, place(at)),
                (None, Way::Upstream) => (Bottleneck::NothingTakes, place(at)),
            };
            break Verdict { bottleneck, item, place };
        };
        self.verdicts.extend(chain.into_iter().map(|it| (it, verdict.clone())));
        Some(verdict)
    }

    /// The item that a machine waits on, the way that blame travels to it, and what arrives.
    fn blame(&mut self, index: usize) -> Option<(Name, Way, Option<Blame>)> {
        let (items, way) = match self.watch.wait(index)? {
            Wait::For(kind) => {
                (vec![Name::from(self.import.scenario.name_of(kind))], Way::Downstream)
            }
            Wait::OutputFull => {
                let crafts = &self.layout.buildings[index].machine()?.crafts;
                (crafts.iter().flat_map(|it| it.gains()).cloned().collect(), Way::Upstream)
            }
        };
        let blames = items.into_iter().map(|item| {
            let key = (item.clone(), way == Way::Downstream);
            if !self.traced.contains_key(&key) {
                self.traced.insert(key.clone(), self.trace(&item, way));
            }
            (item, way, self.traced[&key].get(&index).copied())
        });
        // Of several products, one that has nowhere to go is the likeliest to block the rest.
        blames.min_by_key(|it| match it.2 {
            None => 0,
            Some(Blame::Found(..)) => 1,
            Some(Blame::Machine(_)) => 2,
            Some(_) => 3,
        })
    }

    /// Where an item's blame starts. Machines that wait come first, as they could do more.
    fn origins(&self, item: &Name, way: Way) -> [Vec<(Node, Blame)>; 2] {
        let graph = &self.flows.graph;
        let (mut waiting, mut others) = (Vec::new(), Vec::new());
        for (index, machine) in self.machines() {
            let (node, has_item) = match way {
                Way::Downstream => (
                    graph.outlet(index),
                    machine.crafts.iter().flat_map(|it| it.gains()).any(|it| it == item),
                ),
                Way::Upstream => {
                    let needs = machine.crafts.iter().flat_map(|it| &it.needs);
                    (graph.inlet(index), needs.chain(&machine.fuels).any(|it| it.0 == *item))
                }
            };
            let list = if self.waits(index) { &mut waiting } else { &mut others };
            let is_lab = machine.prototype.trade == Trade::Lab;
            let blame = if is_lab { Blame::Nothing } else { Blame::Machine(index) };
            list.extend(has_item.then_some((node, blame)));
        }
        let ends: Vec<_> = match way {
            Way::Downstream => {
                let supplies = self
                    .import
                    .supplies
                    .iter()
                    .filter(|it| !matches!(it.origin, Origin::Drills(_)));
                supplies.map(|it| (it.tile, Blame::Input(it.tile))).collect()
            }
            Way::Upstream => {
                self.import.drains.iter().map(|it| (it.tile, Blame::Nothing)).collect()
            }
        };
        for (tile, blame) in ends {
            match self.layout.building(tile) {
                Some((chest, _)) => others.push((graph.inlet(chest), Blame::Nothing)),
                None => others.extend(LANES.map(|lane| (graph.lane(tile, lane), blame))),
            }
        }
        [waiting, others]
    }

    /// Returns the blame that reaches each machine. The first to arrive at a node stays there.
    /// Blame goes on from a bottleneck only once it has gone everywhere else, since an inserter at
    /// its limit holds nothing back while there is a way around it.
    fn trace(&self, item: &Name, way: Way) -> BTreeMap<usize, Blame> {
        let Flows { graph, present, .. } = self.flows;
        let (mut seen, mut reached) = (BTreeSet::new(), BTreeMap::new());
        for origins in self.origins(item, way) {
            let mut pending: VecDeque<_> =
                origins.into_iter().map(|(node, blame)| (node, blame, false)).collect();
            let mut held_up = VecDeque::new();
            while let Some((node, blame, was_full)) =
                pending.pop_front().or_else(|| held_up.pop_front())
            {
                if !present.has(node, item) || !seen.insert(node) {
                    continue;
                }
                if let (Spot::Inlet(index), Way::Downstream)
                | (Spot::Outlet(index), Way::Upstream) = (graph.spots[node], way)
                {
                    reached.insert(index, blame);
                }
                let (after, is_full) = self.pass(node, way, blame, was_full);
                let is_bottleneck = after != blame && matches!(after, Blame::Found(..));
                let queue = if is_bottleneck { &mut held_up } else { &mut pending };
                queue.extend(graph.steps(node, way, item).map(|next| (next, after, is_full)));
            }
        }
        reached
    }

    /// The blame once it has passed a node, and whether the last lane with a meter was full.
    fn pass(&self, node: Node, way: Way, blame: Blame, was_full: bool) -> (Blame, bool) {
        match self.flows.graph.spots[node] {
            // A faster inserter would get no more out of machines that never wait.
            Spot::Arm(_) if matches!(blame, Blame::Machine(it) if !self.waits(it)) => {
                (blame, false)
            }
            Spot::Arm(tile) => match self.layout.get(tile) {
                Some(Piece::Inserter(arm)) if self.watch.is_at_limit(tile, arm, self.layout) => {
                    (Blame::Found(Bottleneck::InserterTooSlow, (tile, None)), false)
                }
                _ => (blame, false),
            },
            Spot::Lane(tile, lane) => match (self.is_full(node, tile, lane), blame) {
                (None, _) => (blame, was_full),
                (Some(true), Blame::Input(input)) => {
                    (Blame::Found(Bottleneck::InputShort, (input, None)), true)
                }
                (Some(false), Blame::Input(_)) => (Blame::Nothing, false),
                // A run of full belt is named by its first tile.
                (Some(true), _) if !was_full => {
                    let first = self.start_of_run(node).filter(|_| way == Way::Upstream);
                    (Blame::Found(Bottleneck::LaneFull, first.unwrap_or((tile, Some(lane)))), true)
                }
                (Some(is_full), _) => (blame, is_full),
            },
            _ => (blame, was_full),
        }
    }

    /// The furthest place upstream from which a lane is full all the way to `node`.
    fn start_of_run(&self, node: Node) -> Option<Place> {
        let graph = &self.flows.graph;
        let metered = |node: Node| match graph.spots[node] {
            Spot::Lane(tile, lane) => Some(((tile, Some(lane)), self.is_full(node, tile, lane))),
            _ => None,
        };
        let may_be_full = |&node: &Node| metered(node).is_some_and(|it| it.1 != Some(false));
        let behind = |&node: &Node| graph.neighbours(node, Way::Upstream).find(may_be_full);
        let run = std::iter::successors(Some(node), behind).take(LONGEST_RUN).filter_map(metered);
        run.filter(|it| it.1.is_some()).last().map(|it| it.0)
    }

    /// Whether a lane carries all that it can. `None` if it has no meter.
    fn is_full(&self, node: Node, tile: Tile, lane: Lane) -> Option<bool> {
        let (flow, most) = (self.watch.flow(tile, lane)?, capacity(self.layout, tile)?);
        let stack = self.stacks.get(&self.flows.graph.strand(node)).unwrap_or(&1);
        Some(flow >= AT_LIMIT * most * f64::from(*stack))
    }
}
