//! What a swinging inserter can move, and how its arm goes through its cycle.
//!
//! The arm sleeps while it swings, and has a turn in the tick in which it arrives. It then fills or
//! empties its hand, one [`Move`] at a time, and leaves when it has no more to do there.

use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, Stack};
use crate::parts::part::Swing;
use crate::sim::arms::{Arm, ArmPhase};
use crate::sim::inserters::{Destination, Dropoff, Move, Origin, Pickup};
use crate::sim::segments::{Events, Grip, Wait};
use crate::sim::shard::Shard;
use crate::sim::timers::{NEVER, Ticks};

impl Shard {
    #[inline(always)]
    fn arm(&mut self, slot: Slot) -> &mut Arm {
        self.arms.get_mut(slot).expect("the inserter swings")
    }

    /// Finds a move. If there is none, returns the fewest ticks until there could be one, and sets
    /// `wait` to the changes that could make that sooner.
    #[inline(always)]
    pub(super) fn seek_arm_move(
        &mut self,
        slot: Slot,
        swing: Swing,
        is_first_pass: bool,
        wait: &mut Wait,
    ) -> Result<Move, Ticks> {
        let (timer, tick) = (self.inserters[slot].state.limiter, self.tick());
        let left = timer.time_left(&self.segments);
        let has_power = timer.is_earning(&self.segments.clocks);
        let arm = self.arm(slot);
        // The count goes on only if the first pass finds a narrow gap again.
        let squeezed = std::mem::take(&mut arm.squeezed);
        if !has_power || (arm.phase.is_swinging() && left > 0) {
            return Err(self.await_timer(slot));
        }
        if arm.phase.is_swinging() {
            (arm.phase, arm.carry, arm.arrived_at) = (arm.phase.next(), -left as u32, tick as u32);
        }
        match (arm.phase, arm.hand.count()) {
            (ArmPhase::AtDrop, 0) => Err(self.leave(slot, swing)),
            (ArmPhase::AtDrop, _) => self.seek_drop(slot, is_first_pass.then_some(squeezed), wait),
            (_, count) if count == swing.hand => Err(self.leave(slot, swing)),
            (_, count) => self.seek_more(slot, swing, count, wait),
        }
    }

    /// The fewest ticks until an arm's timer is done, which are 0 if it is.
    #[inline(always)]
    fn await_timer(&mut self, slot: Slot) -> Ticks {
        let me = Handle::new(Role::Inserter, slot);
        self.inserters[slot].state.limiter.await_credit(&mut self.segments, me)
    }

    /// Starts a swing, and returns the fewest ticks until it ends.
    #[inline(always)]
    fn leave(&mut self, slot: Slot, swing: Swing) -> Ticks {
        let arm = self.arm(slot);
        arm.phase = arm.phase.next();
        let time = swing.half - u64::from(arm.carry);
        self.inserters[slot].state.limiter.start_timer(&self.segments, time);
        time.div_ceil(Swing::TICK).min((NEVER - 1).into()) as Ticks
    }

    /// Looks for another item for a hand that has `count`. It leaves if none is to be expected.
    #[inline(always)]
    fn seek_more(
        &mut self,
        slot: Slot,
        swing: Swing,
        count: u8,
        wait: &mut Wait,
    ) -> Result<Move, Ticks> {
        let inserter = &self.inserters[slot];
        let is_at_belt = !matches!(inserter.pickup, Pickup::Part(_));
        // A belt gives one item or stack a tick.
        if is_at_belt && count > 0 && inserter.state.used_at == self.tick() {
            return Err(1);
        }
        let found = self.seek_pickup::<false, true>(slot, wait);
        if count > 0 && !is_at_belt {
            // Whether it goes on waiting depends on what the part has.
            wait.events = wait.events.or(Events::MAY_GIVE);
        }
        match found {
            Ok((item, from)) => Ok(Move { item, from, to: Destination::Hand }),
            Err(ticks) if count == 0 || (swing.waits && !self.has_only_other_kinds(slot)) => {
                Err(ticks)
            }
            Err(ticks) => match self.await_timer(slot) {
                linger @ 1.. if is_at_belt || self.has_more_at_source(slot) => {
                    Err(ticks.min(linger))
                }
                _ => {
                    *wait = Wait::default();
                    Err(self.leave(slot, swing))
                }
            },
        }
    }

    /// Whether an arm's pickup is a part that has items which the arm would take with an empty
    /// hand, and none of the kind that it holds. Such a part may make no more until those are gone.
    pub(crate) fn has_only_other_kinds(&self, slot: Slot) -> bool {
        let (inserter, arm) = (&self.inserters[slot], self.arms.get(slot));
        let (Pickup::Part(giver), Some(arm)) = (&inserter.pickup, arm) else { return false };
        let is_allowed = |item: Item| inserter.state.wants(None, item) && arm.allows(item.kind());
        self.nodes.find_offer(*giver, is_allowed).is_some()
            && self.nodes.find_offer(*giver, |item| arm.wants(item)).is_none()
    }

    /// Whether an arm's pickup is a source whose next item is of the kind that the arm holds.
    fn has_more_at_source(&self, slot: Slot) -> bool {
        let (Pickup::Part(giver), Some(arm)) = (&self.inserters[slot].pickup, self.arms.get(slot))
        else {
            return false;
        };
        giver.role() == Role::Source
            && self.nodes.find_offer(*giver, |item| arm.wants(item)).is_some()
    }

    /// Looks for a place for the first item in a hand. `squeezed` is given in the first pass.
    #[inline(always)]
    fn seek_drop(
        &mut self,
        slot: Slot,
        squeezed: Option<u32>,
        wait: &mut Wait,
    ) -> Result<Move, Ticks> {
        let item = self.arm(slot).hand.first().expect("the caller has checked the hand");
        let Self { inserters, nodes, segments, loops, .. } = self;
        let (me, inserter) = (Handle::new(Role::Inserter, slot), &mut inserters[slot]);
        let to = match &mut inserter.dropoff {
            Dropoff::Nothing => return Err(NEVER),
            &mut Dropoff::Part(taker) if !nodes.accepts_from_hand(taker, item) => {
                *wait = Wait::until(Events::MAY_TAKE);
                return Err(NEVER);
            }
            &mut Dropoff::Part(taker) => match nodes.await_ready(taker, me, segments) {
                0 => Destination::Part(taker),
                ticks => return Err(ticks),
            },
            // A belt takes one item or stack a tick.
            Dropoff::Belt(_) if inserter.state.used_at == segments.tick() => return Err(1),
            Dropoff::Belt(grip) if !loops.admits(segments.in_loop(grip.segment), me) => {
                return Err(NEVER);
            }
            Dropoff::Belt(grip) => match (segments.seek_place(grip), *grip) {
                (Some((index, distance)), grip) => {
                    Destination::Belt { segment: grip.segment, index, distance }
                }
                (None, grip) => {
                    return Err(squeezed.map_or(1, |it| self.squeeze(slot, grip, it, wait)));
                }
            },
        };
        Ok(Move { item, from: Origin::Hand, to })
    }

    /// Holds back the item behind a narrow gap, if one is passing. Returns how long to sleep.
    ///
    /// A gap needs at most a spacing's travel to open. If it takes longer, the item ahead is
    /// blocked, perhaps round a cycle by this very hold. So the arm then lets go for just as long.
    #[inline(never)]
    fn squeeze(&mut self, slot: Slot, grip: Grip, squeezed: u32, wait: &mut Wait) -> Ticks {
        let Some(barrier) = self.segments.barrier_for(grip) else {
            return self.segments.await_place(grip, wait);
        };
        let speed = self.segments.speed(grip.segment).cast_unsigned();
        let patience = self.segments.spacing().cast_unsigned().div_ceil(speed);
        let arm = self.arm(slot);
        arm.squeezed = squeezed.saturating_add(1) % (2 * patience);
        if squeezed < patience {
            arm.barrier = Some(grip.end - barrier);
            self.arms.holders.push(slot);
        }
        1
    }

    /// Turns the barriers that arms set in the last tick into a list of holds for this one.
    #[inline(always)]
    pub(in crate::step) fn find_holds(&mut self) {
        while let Some(slot) = self.arms.holders.pop() {
            if let Some(short) = self.arms.get_mut(slot).and_then(|arm| arm.barrier.take())
                && let Dropoff::Belt(grip) = self.inserters[slot].dropoff
            {
                self.scratch.0.holds.extend(self.segments.find_hold(grip, grip.end - short));
            }
        }
    }

    #[inline(always)]
    pub(super) fn room_in_hand(&mut self, slot: Slot) -> u8 {
        let arm = self.arm(slot);
        arm.spec.swing.map_or(0, |swing| swing.hand) - arm.hand.count()
    }

    #[inline(always)]
    pub(super) fn put_in_hand(&mut self, slot: Slot, stack: Stack) {
        let arm = self.arm(slot);
        arm.hand.add(stack);
        let linger = arm.spec.swing.map_or(0, |swing| swing.linger);
        self.inserters[slot].state.limiter.start_timer(&self.segments, linger);
    }

    /// Takes out what an arm drops next: a stack for a belt, or else one item.
    #[inline(always)]
    pub(super) fn take_from_hand(&mut self, slot: Slot, for_belt: bool) -> Stack {
        let arm = self.arm(slot);
        arm.hand.take(0, arm.spec.swing.filter(|_| for_belt).map_or(1, |swing| swing.stack))
    }
}
