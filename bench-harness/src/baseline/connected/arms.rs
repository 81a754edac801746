//! Swinging inserters. An arm that is on its way is only counted down. At either end it sleeps or
//! polls as [an instant inserter](super::inserters) does.

use std::hint::black_box;

use super::active::{BATCH, BitSet, Countdowns};
use super::inserters::{Inserter, Job, Prospect};
use super::lines::{Barrier, Lines, Slot};
use super::machines::Machines;

/// Time is counted in millionths of a tick.
pub const TICK: u32 = 1_000_000;

/// What makes an inserter a swinging one.
#[derive(Clone, Copy)]
pub struct Swing {
    /// The time from one end to the other.
    pub half: u32,
    /// The most items that it carries.
    pub hand: u8,
}

#[repr(align(64))]
struct Arm {
    job: Job,
    kinds: u64,
    has_rival: bool,
    swing: Swing,
    /// By how much the last swing ended before its tick did, which the next makes up.
    time_ahead: u32,
    last_move: u32,
    is_at_drop: bool,
    /// What its hand holds.
    kind: u8,
    count: u8,
    /// For how many ticks in a row it has seen a narrow gap, counted round.
    squeezed: u16,
}

const _: () = assert!(size_of::<Arm>() == 64);

#[derive(Default)]
pub struct Arms {
    /// In reading order.
    arms: Vec<Arm>,
    /// Those that are at an end. The others are `swinging`.
    arrived: BitSet,
    swinging: Countdowns,
    due: Vec<u32>,
    /// Those with rivals that can move an item in this tick, after the tick of their last move.
    contending: Vec<(u32, u32)>,
    /// What holds items back in the next tick.
    pub barriers: Vec<Barrier>,
    /// The ticks that a part-filled hand stays at a belt.
    linger: u32,
}

impl Arms {
    pub fn new(inserters: impl Iterator<Item = (Inserter, Swing)>, tick_rate: u32) -> Self {
        let mut all = Self { linger: (tick_rate * 15).div_ceil(100), ..Self::default() };
        for (Inserter { job, kinds, has_rival, .. }, swing) in inserters {
            all.arrived.grow_and_insert(all.arms.len() as u32);
            let (time_ahead, last_move, is_at_drop, kind, count, squeezed) = Default::default();
            all.arms.push(Arm {
                job,
                kinds,
                has_rival,
                swing,
                time_ahead,
                last_move,
                is_at_drop,
                kind,
                count,
                squeezed,
            });
        }
        all
    }

    /// Gives a turn to each arm that is awake and at an end.
    pub fn act(&mut self, lines: &mut Lines, machines: &mut Machines, tick: u32) {
        self.swinging.tick(|id| {
            self.arrived.insert(id);
            None
        });
        let mut due = std::mem::take(&mut self.due);
        due.clear();
        for word in self.arrived.words() {
            self.arrived.shared_indices(&lines.awake.inserters, word).for_each(|id| due.push(id));
        }
        for batch in due.chunks(BATCH) {
            // This only reads ahead.
            for &id in batch {
                black_box(machines.machines[self.arms[id as usize].job.machine() as usize].wanted);
            }
            for &id in batch {
                let arm = &mut self.arms[id as usize];
                match arm.look(lines, machines) {
                    Prospect::Move(_) if arm.has_rival => {
                        arm.squeezed = 0;
                        self.contending.push((arm.last_move, id));
                    }
                    Prospect::Move(slot) => self.move_items(id, slot, lines, machines, tick),
                    Prospect::Poll if arm.is_at_drop => self.barriers.extend(arm.squeeze(lines)),
                    _ if arm.count > 0 && !arm.is_at_drop => self.leave_if_done(id, tick),
                    Prospect::Poll => {}
                    Prospect::Sleep => {
                        arm.squeezed = 0;
                        lines.awake.inserters.remove(id);
                    }
                }
            }
        }
        self.due = due;
        self.contending.sort_unstable_by(|a, b| b.cmp(a));
        while let Some((_, id)) = self.contending.pop() {
            match self.arms[id as usize].look(lines, machines) {
                Prospect::Move(slot) => self.move_items(id, slot, lines, machines, tick),
                _ => self.leave_if_done(id, tick),
            }
        }
    }

    #[inline(always)]
    fn move_items(
        &mut self,
        id: u32,
        slot: Option<Slot>,
        lines: &mut Lines,
        machines: &mut Machines,
        tick: u32,
    ) {
        let arm = &mut self.arms[id as usize];
        match (arm.job, arm.is_at_drop, slot) {
            (_, false, Some(slot)) => (arm.kind, arm.count) = (lines.remove(slot), arm.count + 1),
            (_, true, Some(slot)) => {
                lines.insert(slot, arm.kind);
                arm.count -= 1;
            }
            (Job::Unload { machine, .. } | Job::Pass { from: machine, .. }, false, None) => {
                while arm.count < arm.swing.hand && machines.machines[machine as usize].outgoing > 0
                {
                    (arm.kind, arm.count) = (machines.unload(machine), arm.count + 1);
                }
            }
            (job, ..) => {
                (0..arm.count).for_each(|_| machines.load(job.machine(), arm.kind));
                arm.count = 0;
            }
        }
        (arm.last_move, arm.squeezed) = (tick, 0);
        self.leave_if_done(id, tick);
    }

    /// Starts a swing, if an arm has no reason to stay.
    #[inline(always)]
    fn leave_if_done(&mut self, id: u32, tick: u32) {
        let arm = &mut self.arms[id as usize];
        let expects_more = matches!(arm.job, Job::Load { .. })
            && arm.count < arm.swing.hand
            && tick - arm.last_move < self.linger;
        let is_done = if arm.is_at_drop { arm.count == 0 } else { arm.count > 0 && !expects_more };
        if is_done {
            let time = arm.swing.half - arm.time_ahead;
            let ticks = time.div_ceil(TICK);
            (arm.is_at_drop, arm.time_ahead) = (!arm.is_at_drop, ticks * TICK - time);
            self.arrived.remove(id);
            self.swinging.start(id, ticks);
        }
    }
}

impl Arm {
    #[inline(always)]
    fn look(&self, lines: &mut Lines, machines: &Machines) -> Prospect {
        let kinds = if self.count == 0 { self.kinds } else { 1 << self.kind };
        match (self.job, self.is_at_drop) {
            (Job::Unload { lane, start, .. }, true) => {
                Prospect::at_belt(lines.find_space_for_arm(lane, start), [lane; 2], lines)
            }
            (_, true) => Prospect::Move(None),
            (job, false) if job.waits_for_machine(kinds, machines) => Prospect::Sleep,
            (Job::Load { lanes, start, machine }, false) => {
                let wanted = machines.machines[machine as usize].wanted & kinds;
                Prospect::at_belt(lines.find_item_in(lanes, start, wanted), lanes, lines)
            }
            (_, false) => Prospect::Move(None),
        }
    }

    /// The barrier for a narrow gap at its drop, unless it is letting the items behind catch up.
    #[inline(always)]
    fn squeeze(&mut self, lines: &mut Lines) -> Option<Barrier> {
        let Job::Unload { lane, start, .. } = self.job else { return None };
        let (barrier, squeezed) = (lines.find_narrow_gap(lane, start), self.squeezed);
        self.squeezed = 0;
        let barrier = barrier?;
        let patience =
            lines.gauge.spacing.cast_unsigned().div_ceil(lines.gauge.speed.cast_unsigned());
        self.squeezed = ((u32::from(squeezed) + 1) % (2 * patience)) as u16;
        (u32::from(squeezed) < patience).then_some(barrier)
    }
}
