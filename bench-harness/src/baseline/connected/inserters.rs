//! Instant inserters. One that waits for a machine sleeps, and one that waits for a moving belt
//! looks at it in every tick.

use std::hint::black_box;

use super::active::{BATCH, BitSet, Countdowns};
use super::lines::{Lines, Slot};
use super::machines::Machines;
use super::rate_limiter::RateLimiter;

/// What an inserter moves items between. `start` is the distance at which the belt's tile begins.
#[derive(Clone, Copy)]
pub enum Job {
    /// From a belt to a machine. The near lane is listed first, and a single lane twice.
    Load { lanes: [u32; 2], start: i32, machine: u32 },
    /// From a machine to a belt.
    Unload { machine: u32, lane: u32, start: i32 },
    /// From one machine to another.
    Pass { from: u32, to: u32 },
}

#[repr(align(64))]
pub struct Inserter {
    pub job: Job,
    pub limiter: RateLimiter,
    /// The kinds that it could ever find to take, with a bit for each.
    pub kinds: u64,
    /// Whether another inserter could take the same item or fill the same space. If not, it does
    /// not matter when in a tick it has its turn.
    pub has_rival: bool,
}

const _: () = assert!(size_of::<Inserter>() == 64);

/// What an inserter can do now.
pub enum Prospect {
    /// It can move an item. One that serves a belt has found its slot there.
    Move(Option<Slot>),
    /// It must look again in the next tick.
    Poll,
    /// Nothing, until a machine or a line wakes it.
    Sleep,
}

#[derive(Default)]
pub struct Inserters {
    /// In reading order.
    pub inserters: Vec<Inserter>,
    /// Those that have the credit to move an item. The others are `resting`.
    rested: BitSet,
    resting: Countdowns,
    /// Those that are awake and rested in this tick.
    due: Vec<u32>,
    /// Those with rivals that can move an item in this tick, after the tick of their last move.
    contending: Vec<(u32, u32)>,
}

impl Inserters {
    pub fn add(&mut self, inserter: Inserter) {
        self.rested.grow_and_insert(self.inserters.len() as u32);
        self.inserters.push(inserter);
    }

    /// Gives a turn to each inserter that is awake and has credit.
    ///
    /// No move makes another possible in the same tick, since no line is both taken from and
    /// dropped on. So only rivals need the order that the rules give.
    pub fn act(&mut self, lines: &mut Lines, machines: &mut Machines, tick: u32) {
        self.resting.tick(|id| {
            self.rested.insert(id);
            None
        });
        let mut due = std::mem::take(&mut self.due);
        due.clear();
        for word in self.rested.words() {
            self.rested.shared_indices(&lines.awake.inserters, word).for_each(|id| due.push(id));
        }
        for batch in due.chunks(BATCH) {
            // This only reads ahead.
            for &id in batch {
                let machine = self.inserters[id as usize].job.machine();
                black_box(machines.machines[machine as usize].wanted);
            }
            for &id in batch {
                let inserter = &self.inserters[id as usize];
                match inserter.look(lines, machines) {
                    Prospect::Move(_) if inserter.has_rival => {
                        self.contending.push((inserter.limiter.last_used, id));
                    }
                    Prospect::Move(slot) => self.move_item(id, slot, lines, machines, tick),
                    Prospect::Poll => {}
                    Prospect::Sleep => lines.awake.inserters.remove(id),
                }
            }
        }
        self.due = due;
        self.contending.sort_unstable_by(|a, b| b.cmp(a));
        while let Some((_, id)) = self.contending.pop() {
            if let Prospect::Move(slot) = self.inserters[id as usize].look(lines, machines) {
                self.move_item(id, slot, lines, machines, tick);
            }
        }
    }

    #[inline(always)]
    fn move_item(
        &mut self,
        id: u32,
        slot: Option<Slot>,
        lines: &mut Lines,
        machines: &mut Machines,
        tick: u32,
    ) {
        let inserter = &mut self.inserters[id as usize];
        match (inserter.job, slot) {
            (Job::Load { machine, .. }, Some(slot)) => machines.load(machine, lines.remove(slot)),
            (Job::Unload { machine, .. }, Some(slot)) => {
                lines.insert(slot, machines.unload(machine));
            }
            (Job::Pass { from, to }, _) => {
                let kind = machines.unload(from);
                machines.load(to, kind);
            }
            (_, None) => unreachable!("a move to or from a belt has a slot"),
        }
        inserter.limiter.spend(tick);
        self.rested.remove(id);
        self.resting.start(id, inserter.limiter.ready_at - tick);
        if inserter.job.waits_for_machine(inserter.kinds, machines) {
            lines.awake.inserters.remove(id);
        }
    }
}

impl Inserter {
    #[inline(always)]
    fn look(&self, lines: &mut Lines, machines: &Machines) -> Prospect {
        let (slot, lanes) = match self.job {
            job if job.waits_for_machine(self.kinds, machines) => return Prospect::Sleep,
            Job::Load { lanes, start, machine } => {
                let wanted = machines.machines[machine as usize].wanted;
                (lines.find_item_in(lanes, start, wanted), lanes)
            }
            Job::Unload { lane, start, .. } => (lines.find_space(lane, start), [lane; 2]),
            Job::Pass { .. } => return Prospect::Move(None),
        };
        Prospect::at_belt(slot, lanes, lines)
    }
}

impl Job {
    /// The machine that it fills, or else the one that it empties.
    #[inline(always)]
    pub fn machine(self) -> u32 {
        let (Self::Load { machine, .. }
        | Self::Unload { machine, .. }
        | Self::Pass { to: machine, .. }) = self;
        machine
    }

    /// Whether none of some kinds can be picked up until a machine ends a craft.
    #[inline(always)]
    pub fn waits_for_machine(self, kinds: u64, machines: &Machines) -> bool {
        let is_full = |id: u32| machines.machines[id as usize].wanted & kinds == 0;
        let is_empty = |id: u32| machines.machines[id as usize].outgoing == 0;
        match self {
            Self::Load { machine, .. } => is_full(machine),
            Self::Unload { machine, .. } => is_empty(machine),
            Self::Pass { from, to } => is_empty(from) || is_full(to),
        }
    }
}

impl Prospect {
    /// What follows from a search of some lanes.
    #[inline(always)]
    pub fn at_belt(slot: Option<Slot>, lanes: [u32; 2], lines: &mut Lines) -> Self {
        if slot.is_some() {
            Self::Move(slot)
        } else if lanes.iter().all(|&lane| lines.is_asleep(lane)) {
            lanes.iter().for_each(|&lane| lines.watch(lane));
            Self::Sleep
        } else {
            Self::Poll
        }
    }
}
