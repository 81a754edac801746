//! The search for an item at an inserter's pickup, which both sorts of inserter share.

use crate::base::ids::{Handle, Role, Slot};
use crate::base::item::{Item, KindMask};
use crate::base::memory::Set;
use crate::parts::machine::Inlet;
use crate::sim::inserters::{Dropoff, Inserter, Origin, Pickup};
use crate::sim::segments::{Events, Grip, Segments, Wait};
use crate::sim::shard::Shard;
use crate::sim::timers::{NEVER, Ticks};

impl Shard {
    /// Finds an item that an inserter wants and that its target accepts. If there is none, returns
    /// the fewest ticks until there could be one, and sets `wait` to the changes that could make
    /// that sooner. An instant inserter also needs credit, and a target that is ready now.
    ///
    /// It is enough to wait for any one thing that is missing. Parts are checked before belts,
    /// because parts announce their changes, and an inserter that waits for a part needs no timer.
    #[inline(always)]
    pub(super) fn seek_pickup<const IS_INSTANT: bool, const ARMS: bool>(
        &mut self,
        slot: Slot,
        wait: &mut Wait,
    ) -> Result<(Item, Origin), Ticks> {
        let Self { inserters, arms, nodes, segments, scratch, .. } = self;
        let (Inserter { state, pickup, dropoff }, arm) =
            (&mut inserters[slot], arms.get(slot).filter(|_| ARMS));
        let (me, tick) = (Handle::new(Role::Inserter, slot), segments.tick());
        let (mut kinds, mut taker) = (state.wanted_kinds(arm), None);
        match *dropoff {
            Dropoff::Nothing => return Err(NEVER),
            Dropoff::Part(part) => {
                (kinds, taker) = (kinds & nodes.accepted_kinds(part), Some(part))
            }
            Dropoff::Belt(_) => {}
        }
        let may_take = Events::MAY_TAKE.when(taker.is_some());
        if kinds == KindMask::NONE {
            *wait = Wait::until(may_take);
            return Err(NEVER);
        }

        let wanted = |item| {
            state.wants(arm, item)
                && taker.is_none_or(|it| nodes.accepts(it, item, Inlet::default()))
        };
        let (mut offer, mut ticks) = (None, 0);
        if let Pickup::Part(giver) = *pickup {
            let Some((place, item)) = nodes.find_offer(giver, wanted) else {
                *wait = Wait::until(may_take.or(Events::MAY_GIVE));
                return Err(NEVER);
            };
            offer = Some((giver, place, item));
            ticks = nodes.await_ready(giver, me, segments);
        }
        if IS_INSTANT {
            ticks = ticks.max(taker.map_or(0, |taker| nodes.await_ready(taker, me, segments)));
            ticks = ticks.max(state.limiter.await_credit(segments, me));
        }
        if ticks > 0 {
            return Err(ticks);
        }

        match offer {
            Some((giver, place, _)) if place >= nodes.quota(giver, &segments.clocks, tick) => {
                Err(1)
            }
            Some((giver, place, item)) => Ok((item, Origin::Part { giver, place })),
            None => {
                *wait = Wait { kinds, ..Wait::until(may_take) };
                seek_on_belts(segments, pickup.grips_mut(), wait, &scratch.0.dropped, wanted)
            }
        }
    }
}

/// The first item within any of some grips that is `wanted`, or else the fewest ticks until there
/// could be one. The items that inserters have `dropped` in this tick must wait for the next.
#[inline(always)]
fn seek_on_belts(
    segments: &mut Segments,
    grips: &mut [Grip],
    wait: &mut Wait,
    dropped: &Set<(Slot, i32)>,
    wanted: impl Fn(Item) -> bool,
) -> Result<(Item, Origin), Ticks> {
    let mut soonest = NEVER;
    for grip in grips {
        let segment = grip.segment;
        let is_free = |item, distance| {
            if !wanted(item) {
                return false;
            }
            let is_new = !dropped.is_empty() && dropped.contains(&(segment, distance));
            soonest = if is_new { 1 } else { soonest };
            !is_new
        };
        match segments.seek_item(grip, wait, is_free) {
            Ok((index, item)) => return Ok((item, Origin::Belt { segment, index })),
            Err(ticks) => soonest = soonest.min(ticks),
        }
    }
    Err(soonest)
}
