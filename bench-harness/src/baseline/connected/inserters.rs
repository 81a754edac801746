//! Inserters. One that waits for a machine sleeps, and one that waits for a moving belt looks at it
//! in every tick.

use super::active::{BitSet, Countdowns};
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

pub struct Inserter {
    pub job: Job,
    /// The kinds that it could ever find to take, with a bit for each.
    pub kinds: u64,
    /// Whether another inserter could take the same item or fill the same space. If not, it does
    /// not matter when in a tick it has its turn.
    pub has_rival: bool,
}

/// What an inserter can do now.
enum Prospect {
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
    limiters: Vec<RateLimiter>,
    /// Those that have the credit to move an item. The others are `resting`.
    rested: BitSet,
    resting: Countdowns,
    /// Those with rivals that can move an item in this tick, after the tick of their last move.
    contending: Vec<(u64, u32)>,
}

impl Inserters {
    pub fn add(&mut self, inserter: Inserter, limiter: RateLimiter) {
        self.rested.grow_and_insert(self.inserters.len() as u32);
        self.inserters.push(inserter);
        self.limiters.push(limiter);
    }

    /// Gives a turn to each inserter that is awake and has credit.
    ///
    /// No move makes another possible in the same tick, since no line is both taken from and
    /// dropped on. So only rivals need the order that the rules give.
    pub fn act(&mut self, lines: &mut Lines, machines: &mut Machines, tick: u64) {
        self.resting.tick(|id| {
            self.rested.insert(id);
            None
        });
        for word in self.rested.words() {
            for id in self.rested.shared_indices(&lines.awake.inserters, word) {
                let inserter = &self.inserters[id as usize];
                match inserter.look(lines, machines) {
                    Prospect::Move(_) if inserter.has_rival => {
                        self.contending.push((self.limiters[id as usize].last_used, id));
                    }
                    Prospect::Move(slot) => self.move_item(id, slot, lines, machines, tick),
                    Prospect::Poll => {}
                    Prospect::Sleep => lines.awake.inserters.remove(id),
                }
            }
        }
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
        tick: u64,
    ) {
        match (self.inserters[id as usize].job, slot) {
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
        let limiter = &mut self.limiters[id as usize];
        limiter.spend(tick);
        self.rested.remove(id);
        self.resting.start(id, (limiter.ready_at - tick) as u32);
    }
}

impl Inserter {
    #[inline(always)]
    fn look(&self, lines: &mut Lines, machines: &Machines) -> Prospect {
        let wanted_by = |machine: u32| machines.machines[machine as usize].wanted & self.kinds;
        let has_product = |machine: u32| machines.machines[machine as usize].outgoing > 0;
        let (slot, lanes) = match self.job {
            Job::Load { lanes: [near, far], start, machine } if wanted_by(machine) != 0 => {
                let mut find = |lane| lines.find_item(lane, start, wanted_by(machine));
                (find(near).or_else(|| if far == near { None } else { find(far) }), [near, far])
            }
            Job::Unload { machine, lane, start } if has_product(machine) => {
                (lines.find_space(lane, start), [lane; 2])
            }
            Job::Pass { from, to } if has_product(from) && wanted_by(to) != 0 => {
                return Prospect::Move(None);
            }
            _ => return Prospect::Sleep,
        };
        if slot.is_some() {
            Prospect::Move(slot)
        } else if lanes.iter().all(|&lane| lines.is_asleep(lane)) {
            lanes.iter().for_each(|&lane| lines.watch(lane));
            Prospect::Sleep
        } else {
            Prospect::Poll
        }
    }
}
