//! Calling nodes, and noting what comes of it.

use super::berths::Berths;
use super::{Lender, LoopSeat, Moment, Node, Nodes, VACANT};
use crate::event::{Happening, News, Topics};
use crate::ids::{NodeSlot, Role, ShardId, Slot};
use crate::item::Item;
use crate::kernel::{Kernels, prefetch, prefetch_whole};
use crate::ledger::Ledger;
use crate::machine::Works;
use crate::runs::{Drain, End, Link, Runs, Spring};

fn arrival(item: Item) -> News {
    News::Event(Happening::Arrived { item })
}

impl Nodes {
    /// A node, with the ledger that it writes in.
    fn with_ledger(&mut self, slot: NodeSlot) -> (&mut Node, &mut Ledger) {
        (self.nodes[slot.index()].0.as_mut().expect(VACANT), &mut self.ledger)
    }

    /// Offers a node an item that comes by no belt, and returns whether it took it.
    pub fn receive(&mut self, slot: NodeSlot, item: Item, tick: u64) -> bool {
        let (node, ledger) = self.with_ledger(slot);
        let (is_sink, taken) = (matches!(node, Node::Sink(_)), node.receive(item, tick, ledger));
        if taken {
            if is_sink && self.reports_arrivals() {
                self.notes.news.push((self.sites[slot.index()], arrival(item)));
            }
            self.gather_news(slot);
            self.wake(slot);
        }
        taken
    }

    /// Notes that the item at a place in a node's queue was taken.
    pub fn gave(&mut self, slot: NodeSlot, place: u64, tick: u64) {
        let (node, ledger) = self.with_ledger(slot);
        node.gave(place, tick, ledger);
        self.gather_news(slot);
        self.wake(slot);
    }

    /// Changes a station's works between ticks.
    pub fn operate(&mut self, slot: NodeSlot, change: impl FnOnce(&mut Works)) {
        if let (Node::Station(station), ledger) = self.with_ledger(slot) {
            change(&mut station.works);
            *ledger += station.works.take_ledger();
            self.wake(slot);
        }
    }

    #[inline]
    fn gather_news(&mut self, slot: NodeSlot) {
        if let Some((works, _)) = self.nodes[slot.index()].0.as_mut().and_then(Node::works_mut)
            && works.has_news()
        {
            works.take_news().for_each(|it| self.notes.news.push((self.sites[slot.index()], it)));
        }
    }

    /// The Act step of the processors.
    #[inline(never)]
    pub fn act(&mut self, runs: &mut Runs, kernels: &Kernels, tick: u64) {
        // As in a batch of alarms, each step of the trail is asked for before any is needed.
        for (slot, node) in runs.due() {
            runs.prefetch(slot);
            self.prefetch(node);
        }
        for (slot, node) in runs.due() {
            runs.prefetch_crossing(slot);
            self.prefetch_near(node);
        }
        runs.due().for_each(|(_, node)| self.prefetch_far(node));
        runs.act(|runs, slot, post| {
            let (Node::Processor(it), ledger) = self.with_ledger(post.node) else { return false };
            let (taken, placed) = it.turn((runs, slot), kernels, tick, ledger);
            self.notes
                .releases
                .extend(post.in_loop.filter(|_| taken != placed).map(|id| (id, taken - placed)));
            self.gather_news(post.node);
            taken + placed > 0
        });
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: NodeSlot) {
        prefetch(&self.nodes, slot.index());
    }

    /// Asks for what a node points to, once the node has come.
    #[inline]
    pub fn prefetch_near(&self, slot: NodeSlot) {
        prefetch(&self.sites, slot.index());
        self.clocks.prefetch(slot);
        match &self[slot] {
            Node::Source(source) => source.prefetch(),
            Node::Sink(sink) => sink.prefetch(),
            Node::Station(station) => station.prefetch(),
            Node::Processor(processor) => prefetch_whole(&*processor.works),
            Node::Connector(_) => {}
        }
    }

    /// Asks for what that points to in turn.
    #[inline]
    pub fn prefetch_far(&self, slot: NodeSlot) {
        match &self[slot] {
            Node::Source(source) => source.berths().into_iter().for_each(Berths::prefetch),
            Node::Sink(sink) => sink.berths().into_iter().for_each(Berths::prefetch),
            node => node.works().into_iter().for_each(|(works, _)| works.prefetch_parts()),
        }
    }

    /// Has the node at one end of a run do its own work again, and returns it if it is a sink.
    pub fn take_back(
        &mut self,
        runs: &mut Runs,
        slot: Slot,
        end: End,
        shard: ShardId,
    ) -> Option<NodeSlot> {
        let Drain { node, count, .. } = runs.hand_back(slot, end, shard)?;
        if let Node::Sink(sink) = &mut self[node] {
            sink.count_drained(count);
        }
        Some(node)
    }

    /// Whether sinks must report each item, so that no run can stand in for them.
    pub fn reports_arrivals(&self) -> bool {
        self.topics.contains(Topics::ARRIVED)
    }

    /// Empties some runs that stand in for their sinks.
    #[inline(never)]
    pub fn drain(
        &mut self,
        exits: impl Iterator<Item = Slot>,
        runs: &mut Runs,
        shard: ShardId,
        now: Moment,
    ) {
        let (is_watched, mut total) = (self.reports_arrivals(), 0);
        for exit in exits {
            let (items, needs_node) = if is_watched { (0, true) } else { runs.drain(exit) };
            total += items;
            if needs_node && let Some(sink) = self.take_back(runs, exit, End::Exit, shard) {
                self.call(Role::Sink, [sink], runs, now);
            }
        }
        self.ledger += Ledger { consumed: total, hand_overs: total, ..Ledger::default() };
    }

    /// Feeds some runs that stand in for their sources.
    #[inline(never)]
    pub fn spring(&mut self, entries: impl Iterator<Item = Slot>, runs: &mut Runs) {
        self.ledger.created += entries.map(|entry| runs.spring(entry)).sum::<u64>();
    }

    /// Calls some nodes that all have one role.
    #[inline(never)]
    pub fn call(
        &mut self,
        role: Role,
        slots: impl IntoIterator<Item = NodeSlot>,
        lender: &mut impl Lender,
        now: Moment,
    ) {
        let reports_arrivals = self.reports_arrivals();
        let (slots, nodes, mut ledger) = (slots.into_iter(), &mut self.nodes[..], self.ledger);
        match role {
            Role::Sink if reports_arrivals => {
                return slots.for_each(|slot| self.call_other(slot, lender, now.tick));
            }
            Role::Sink => {
                for slot in slots {
                    let Some(Node::Sink(sink)) = &mut nodes[slot.index()].0 else { continue };
                    sink.consume(lender, &mut ledger, |_| {});
                    if let Some((run, kind)) = sink.as_drain() {
                        let drain = Link::Drain(Drain { node: slot, kind, count: 0 });
                        lender.runs(run.shard).link_ahead(run.slot, drain);
                    }
                }
            }
            Role::Source => {
                for slot in slots {
                    let Some(Node::Source(source)) = &mut nodes[slot.index()].0 else { continue };
                    source.emit(lender, now.tick, &mut ledger);
                    if let Some((run, kind)) = source.as_spring() {
                        let spring = Link::Spring(Spring { node: slot, kind });
                        lender.runs(run.shard).link_behind(run.slot, spring);
                    }
                }
            }
            Role::Join | Role::Split => {
                return slots.for_each(|slot| self.call_connector(slot, lender, now));
            }
            Role::Other => {
                return slots.for_each(|slot| self.call_other(slot, lender, now.tick));
            }
        }
        self.ledger = ledger;
    }

    fn call_other(&mut self, slot: NodeSlot, lender: &mut impl Lender, tick: u64) {
        let Self { nodes, sites, ledger, notes, topics, .. } = self;
        let arrived = |item| {
            if topics.contains(Topics::ARRIVED) {
                notes.news.push((sites[slot.index()], arrival(item)));
            }
        };
        let wait = match &mut nodes[slot.index()].0 {
            Some(Node::Source(source)) => source.deal(lender, tick, ledger),
            Some(Node::Sink(sink)) if sink.is_plain() => {
                return sink.consume(lender, ledger, arrived);
            }
            Some(Node::Sink(sink)) => sink.consume_in_turn(lender, tick, ledger, arrived),
            Some(Node::Station(station)) => station.turn(lender, tick, ledger),
            _ => None,
        };
        self.gather_news(slot);
        wait.into_iter().for_each(|ticks| self.clocks.call_in(slot, ticks));
        if self.clocks.get(slot).is_some_and(|clock| clock.has_contacts) {
            self.notes.contacts.push(self.sites[slot.index()].tile);
        }
    }

    /// A connector whose side items could enter a loop waits for the end of the tick instead.
    fn call_connector(&mut self, slot: NodeSlot, lender: &mut impl Lender, now: Moment) {
        let Some(connector) = self[slot].as_connector() else { return };
        let has_places = |seat: LoopSeat| now.free_places[seat.id.index()] > 0;
        if connector.seat().is_some_and(has_places) && connector.has_side_offer(lender) {
            self.notes.claims.push(slot);
        } else {
            self.route(slot, lender, now.tick, &mut 0);
        }
    }

    /// Calls a connector, which may let up to `allowance` side items into a loop.
    #[inline(always)]
    pub fn route(
        &mut self,
        slot: NodeSlot,
        lender: &mut impl Lender,
        tick: u64,
        allowance: &mut i64,
    ) {
        let Some(Node::Connector(connector)) = &mut self.nodes[slot.index()].0 else { return };
        let released = connector.route(lender, tick, allowance, &mut self.ledger);
        if let Some(seat) = connector.seat().filter(|_| released > 0) {
            self.notes.releases.push((seat.id, released));
        }
    }
}
