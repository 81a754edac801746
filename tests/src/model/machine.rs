//! A machine's jobs, and its turn as a station or as a processor in a chain.

use std::collections::VecDeque;
use std::mem;

use beltwork::{Exits, Item, MachineStatus, Misbehaviour, Transform};

use super::chain::{Chain, Stage};
use super::dock::Dock;
use super::flow::Flow;
use super::layout::Layout;
use super::piece::Piece;
use super::store::{Leaver, Store};
use super::timer::Timer;
use crate::machines::{Program, Way};
use crate::reports::Happening;

const MOST_TRANSFORMS: usize = 8;
const MOST_WAKES: u32 = 64;

#[derive(Clone, Debug)]
pub struct MachineState {
    pub program: Program,
    pub store: Store,
    pub job: Option<Job>,
    pub is_in_chain: bool,
    /// Whether a processor's last job was for an item off a stack.
    pub is_peeled: bool,
    /// Whether swinging inserters are owed a turn at a station's last item, and at its last place.
    pub owes_item: bool,
    pub owes_place: bool,
    wait: Timer,
    begins_with_update: bool,
}

#[derive(Clone, Debug)]
pub struct Job {
    pub item: Item,
    to_come: VecDeque<Transform>,
    /// The whole time of the wait that it is in.
    wait: f64,
}

/// Whether any swinging inserter takes from a station, and whether any drops on it.
#[derive(Clone, Copy, Default)]
pub struct Visitors {
    pub take: bool,
    pub drop: bool,
}

/// Where a job's item is when the job stops.
enum Outcome {
    HeldUp(Item),
    MovedOn(Item, Exits),
    Gone,
}

impl MachineState {
    pub fn new(program: Program, stock: &[(Item, u32)], tick_rate: u32) -> Self {
        let mut store = Store::new(tick_rate);
        store.stored.extend(stock.iter().flat_map(|&(item, count)| (0..count).map(move |_| item)));
        store.ledger.created = store.stored.len() as u64;
        let wait = Timer::new(tick_rate);
        let (is_in_chain, is_peeled, owes_item, owes_place) = Default::default();
        Self {
            program,
            store,
            job: None,
            is_in_chain,
            is_peeled,
            owes_item,
            owes_place,
            wait,
            begins_with_update: true,
        }
    }

    pub fn reconfigure(&mut self, program: Program, tick_rate: u32) {
        (self.program, self.begins_with_update) = (program, true);
        (self.store.alarm, self.store.alarm_is_set) = (Timer::new(tick_rate), false);
        self.store.faults.clear();
    }

    /// Takes other settings, and returns the items that no longer fit.
    pub fn adjust(&mut self, new: &Program, tick_rate: u32) -> Vec<Item> {
        let (store, mut lost) = (&mut self.store, Vec::new());
        self.begins_with_update = true;
        match (&mut self.program, new) {
            (Program::Port(_), Program::Port(_)) => {}
            (Program::Storage(capacity), &Program::Storage(new)) => {
                *capacity = new;
                while store.stored.len() + store.outgoing.len() > new as usize {
                    lost.extend(
                        store.stored.pop_back().or_else(|| Some(store.outgoing.pop_back()?.item)),
                    );
                }
            }
            (Program::Assembler(own), Program::Assembler(new)) => {
                match own.adjust(new, store.alarm_is_set) {
                    Some(times) if store.alarm_is_set => store.alarm.scale(times),
                    Some(_) => {}
                    None => (store.alarm, store.alarm_is_set) = (Timer::new(tick_rate), false),
                }
                lost.extend(store.stored.iter().filter(|it| !own.uses(it.kind())));
                store.stored.retain(|it| own.uses(it.kind()));
            }
            (own, _) if mem::discriminant(own) == mem::discriminant(new) => *own = new.clone(),
            _ => self.reconfigure(new.clone(), tick_rate),
        }
        lost
    }

    pub fn receive(&mut self, message: &[u8]) {
        self.program.receive(message, &mut self.store);
        self.begins_with_update = true;
    }

    /// Its status if it has power, and its progress.
    pub fn activity(&self) -> (MachineStatus, f64) {
        let progress = match (&self.job, &self.program) {
            (Some(job), _) => return (MachineStatus::Working, self.wait.progress(job.wait)),
            (_, Program::Assembler(it)) if self.store.alarm_is_set => {
                self.store.alarm.progress(it.craft_time())
            }
            _ => 0.0,
        };
        (
            if self.is_free() {
                self.program.status(&self.store)
            } else {
                MachineStatus::OutputFull
            },
            progress,
        )
    }

    /// Changes the one of its own items that has an index, and returns the old one.
    pub fn replace(&mut self, index: usize, new: Item) -> Item {
        let has_own_job = !self.is_in_chain || self.is_peeled;
        let outgoing = self.store.outgoing.iter_mut().map(|leaver| &mut leaver.item);
        let job = self.job.iter_mut().filter(|_| has_own_job).map(|job| &mut job.item);
        let item = outgoing.chain(job).chain(&mut self.store.stored).nth(index);
        self.begins_with_update = true;
        mem::replace(item.expect("the caller has counted its items"), new)
    }

    /// Its own items: the outgoing queue, a job's item that is on no belt, and the store.
    pub fn items(&self) -> Vec<Item> {
        let outgoing = self.store.outgoing.iter().map(|leaver| leaver.item);
        let job =
            self.job.iter().filter(|_| !self.is_in_chain || self.is_peeled).map(|job| job.item);
        outgoing.chain(job).chain(self.store.stored.iter().copied()).collect()
    }

    /// Gives up the one of its own items that has an index.
    pub fn give_up(&mut self, index: usize) -> Option<Item> {
        let first_stored = self.items().len() - self.store.stored.len();
        self.begins_with_update = true;
        if index >= first_stored {
            self.store.stored.remove(index - first_stored)
        } else if index < self.store.outgoing.len() {
            self.store
                .outgoing
                .remove(index)
                .map(|leaver| leaver.item)
                .inspect(|_| self.store.ease())
        } else {
            self.job.take().map(|job| job.item)
        }
    }

    pub fn pass_time(&mut self, level: i64) {
        self.wait.pass_time(level);
        self.store.alarm.pass_time(level);
    }

    fn is_free(&self) -> bool {
        self.job.is_none() && self.store.outgoing.iter().all(|it| !it.moved_on)
    }

    /// Whether a station is free and accepts an item.
    pub fn can_take(&self, item: Item, way: Way) -> bool {
        self.is_free() && self.program.accepts(item, way, &self.store)
    }

    /// Whether a station takes an item out of an inserter's hand.
    pub fn can_take_from_hand(&self, item: Item) -> bool {
        self.can_take(item, Way::default())
            || (self.is_free() && matches!(self.program, Program::Assembler(_)))
    }

    /// Has a station begin a job.
    pub fn take(&mut self, item: Item, way: Way, tick: u64) {
        self.begin(item, way, tick);
        self.work_as_station();
    }

    /// Lets the item at a place in the outgoing queue go.
    pub fn give(&mut self, place: usize) -> Item {
        let leaver = self.store.outgoing.remove(place).expect("only outgoing items are given");
        self.store.ease();
        self.program.update(&mut self.store);
        leaver.item
    }

    pub fn turn_as_station(
        &mut self,
        dock: &mut Dock,
        flows: &mut [Flow],
        visitors: Visitors,
        (layout, tick): (&Layout, u64),
    ) {
        let mut wakes = self.begin_turn();
        let mut kept_item = false;
        let kept_place = loop {
            let way_out = |place, port, chain: usize| {
                flows[chain].is_open() && self.store.may_leave_by(place, port)
            };
            let way_in = |(port, lane), chain: usize| {
                flows[chain]
                    .offer()
                    .is_some_and(|it| self.can_take(it.1, layout.way_in(port, lane)))
            };
            let leaver = self
                .store
                .leavers()
                .find(|&it| dock.has_output(|port, chain| way_out(it, port, chain)));
            let is_last_of_its_kind = |place: usize| {
                let kind = self.store.outgoing[place].item.kind();
                self.store.outgoing.iter().filter(|it| it.item.kind() == kind).count() == 1
            };
            let keeps_item =
                visitors.take && self.owes_item && leaver.is_some_and(is_last_of_its_kind);
            let keeps_place = visitors.drop && self.owes_place;
            let (can_give, can_take) = (leaver.is_some(), dock.has_input(way_in));
            let is_due = self.store.alarm_is_set && self.store.alarm.is_done() && wakes > 0;
            if self.can_go_on() {
                self.work_as_station();
            } else if is_due {
                self.wake(&mut wakes);
            } else if let Some(place) = leaver.filter(|_| !keeps_item) {
                let served = dock.serve_output(|port, chain| way_out(place, port, chain));
                flows[served.expect("it can give").1].enter_from_terminal(self.give(place), 1);
                self.owes_item |= visitors.take;
            } else if can_take && !keeps_place {
                kept_item |= can_give;
                let ((port, lane), chain) = dock.serve_input(way_in).expect("it can take");
                let (item, way) = (flows[chain].take_one(), layout.way_in(port, lane));
                self.take(item, way, tick);
                self.owes_place |= visitors.drop && !self.can_take(item, way);
            } else {
                kept_item |= can_give;
                break can_take;
            }
        };
        (self.owes_item, self.owes_place) =
            (self.owes_item & !kept_item, self.owes_place & !kept_place);
    }

    /// Returns a piece for each time that an item passed the end of one.
    pub fn turn_in_chain(
        &mut self,
        chain: &mut Chain,
        centre: i64,
        spacing: i64,
        (way, tick): (Way, u64),
    ) -> Vec<Piece> {
        let (mut wakes, mut passed) = (self.begin_turn(), Vec::new());
        loop {
            if self.can_go_on() {
                passed.extend(self.work_in_chain(chain, centre));
            } else if self.wake(&mut wakes) {
            } else if let Some(first) = self.store.outgoing.front()
                && let Some(between) = chain.emit(centre, first.item, spacing)
            {
                passed.extend(between);
                self.give(0);
            } else if (if self.is_peeled { self.is_free() } else { self.job.is_none() })
                && let Some(held) = chain.held_at(centre)
                && self.program.accepts(chain.items[held].item, way, &self.store)
            {
                self.begin(chain.items[held].item, way, tick);
                self.is_peeled = chain.items[held].count > 1;
                chain.items[held].count -= usize::from(self.is_peeled);
                passed.extend(self.work_in_chain(chain, centre));
            } else {
                return passed;
            }
        }
    }

    /// Returns how many times the machine may be woken in this turn.
    fn begin_turn(&mut self) -> u32 {
        if mem::take(&mut self.begins_with_update) {
            self.program.update(&mut self.store);
        }
        MOST_WAKES
    }

    /// Answers the alarm if it is done, and says whether it did.
    fn wake(&mut self, wakes_left: &mut u32) -> bool {
        let is_due = self.store.alarm_is_set && self.store.alarm.is_done() && *wakes_left > 0;
        if is_due {
            *wakes_left -= 1;
            self.store.alarm_is_set = false;
            self.program.wake(&mut self.store);
            self.program.update(&mut self.store);
        }
        is_due
    }

    fn can_go_on(&self) -> bool {
        self.job.is_some() && self.wait.is_done()
    }

    fn begin(&mut self, item: Item, way: Way, tick: u64) {
        let mut transforms = self.program.progress(item, way, tick);
        if let Some(fault) = self.first_fault(&transforms) {
            self.store.faults.push(fault);
            transforms.clear();
        }
        self.job = Some(Job { item, to_come: transforms.into(), wait: 0.0 });
    }

    fn first_fault(&self, transforms: &[Transform]) -> Option<Misbehaviour> {
        if transforms.len() > MOST_TRANSFORMS {
            return Some(Misbehaviour::TooManyTransforms);
        }
        transforms.iter().find_map(|transform| match *transform {
            Transform::Wait(time) if !Timer::allows(time) => Some(Misbehaviour::TimeOutOfRange),
            Transform::MoveOn(exits) if !self.store.has(exits) => Some(Misbehaviour::NoSuchExit),
            _ => None,
        })
    }

    fn work_as_station(&mut self) {
        if let Outcome::MovedOn(item, exits) = self.work() {
            self.store.outgoing.push_back(Leaver { item, exits, moved_on: true });
            self.store.ease();
        }
    }

    /// If the job ends, its item has passed the centre, and the piece leading there is returned.
    fn work_in_chain(&mut self, chain: &mut Chain, centre: i64) -> Option<Piece> {
        if self.is_peeled {
            self.work_as_station();
            return self.job.is_none().then(|| *chain.piece_at(centre));
        }
        let held = chain.held_at(centre).expect("a job's item stays on the belt");
        let rider = &mut chain.items[held];
        match self.work() {
            Outcome::HeldUp(item) => (rider.item, rider.stage) = (item, Stage::InJob),
            Outcome::MovedOn(item, _) => (rider.item, rider.stage) = (item, Stage::Riding),
            Outcome::Gone => drop(chain.items.remove(held)),
        }
        self.job.is_none().then(|| *chain.piece_at(centre))
    }

    /// Goes through the job's transforms until it ends or a wait holds it up.
    fn work(&mut self) -> Outcome {
        let Job { mut item, mut to_come, .. } = self.job.take().expect("there is a job");
        loop {
            match to_come.pop_front().unwrap_or(Transform::MoveOn(Exits::ANY)) {
                Transform::Become(other) => {
                    self.store.news.push(Happening::Ended(mem::replace(&mut item, other), 1));
                    self.store.news.push(Happening::Crafted(item, 1));
                }
                Transform::Wait(seconds) => {
                    self.wait.start(seconds);
                    if !self.wait.is_done() {
                        self.job = Some(Job { item, to_come, wait: seconds });
                        return Outcome::HeldUp(item);
                    }
                }
                Transform::MoveOn(exits) => return Outcome::MovedOn(item, exits),
                Transform::Store => {
                    self.store.stored.push_back(item);
                    self.program.update(&mut self.store);
                    return Outcome::Gone;
                }
                Transform::Sell(price) => {
                    self.store.news.push(Happening::Sold(item, price));
                    return self.consume(item, price);
                }
                Transform::Deliver => {
                    self.store.news.push(Happening::Arrived(item));
                    return self.consume(item, 0);
                }
                Transform::Destroy => return self.consume(item, 0),
                unknown => panic!("the rules have no {unknown:?}"),
            }
        }
    }

    fn consume(&mut self, item: Item, price: u64) -> Outcome {
        self.store.end(item);
        self.store.ledger.sold += price;
        Outcome::Gone
    }
}
