//! What happens to runs during a tick.

use super::{Bound, Duty, EMPTY, End, Link, Pace, Rack, Runs};
use crate::ids::Slot;
use crate::item::Item;
use crate::kernel::{Alarms, Kernels, LANES, lanes_of, prefetch_within};
use crate::ledger::Ledger;
use crate::units::{HALF_TILE, TILE};

/// Stored distances are rewritten this often. In a jam they run ahead of their items by up to half
/// a tile a tick, and would overflow after 2^16 ticks.
const REBASE_TICKS: usize = 1 << 14;

/// An item that has left its chain. Both distances count from the chain's end.
pub(crate) struct Taken {
    pub item: Item,
    /// Where it stood a tick ago.
    pub former: i32,
    /// The overshoot of the next offer, or 0.
    pub next_offer: i32,
}

impl Runs {
    /// The Reach step, which also asks for the runs that have alarms. Returns how many racks were
    /// awake.
    pub fn reach(&mut self, kernels: &Kernels) -> usize {
        let mut index = self.clock.cast_unsigned() as usize % REBASE_TICKS;
        while index < self.ids.len() {
            self.rebase(Slot(index as u32), kernels);
            index += REBASE_TICKS;
        }
        self.clock = self.clock.wrapping_add(1);
        if !std::mem::take(&mut self.is_awake) {
            return 0;
        }
        self.trails.begin_tick();
        let mut awake = 0;
        for rack in self.racks.iter_mut().filter(|rack| rack.alarms.restless) {
            if std::mem::take(&mut rack.marks).lagging {
                rack.lags.fill(0);
            }
            // Copied whole, the flag would be read wider than it was just written, which stalls.
            let Alarms { exits, entries, restless } = kernels.advance(&mut rack.block);
            rack.alarms = Alarms { exits, entries, restless };
            rack.prefetch_runs(exits | entries);
            self.is_awake |= restless;
            awake += 1;
        }
        self.hold_back_paced();
        awake
    }

    #[inline(never)]
    fn hold_back_paced(&mut self) {
        self.prune_paced();
        let paced = std::mem::take(&mut self.paced);
        for (index, &Pace { slot, ahead }) in paced.iter().enumerate() {
            if let Some(later) = paced.get(index + 16) {
                self.prefetch(later.ahead);
            }
            let room = self.room(ahead);
            let (rack, lane) = self.rack_mut(slot);
            rack.hold_front(lane, room);
        }
        self.paced = paced;
    }

    pub fn rack_count(&self) -> usize {
        self.racks.len()
    }

    /// Clears a rack's alarms, and passes on each with what it is for. It answers by itself those
    /// of stand-ins that are packed and flow freely, which need nothing but their run, and returns
    /// how many those were.
    #[inline(always)]
    pub fn take_alarms(
        &mut self,
        index: usize,
        may_drain: bool,
        ledger: &mut Ledger,
        mut pass_on: impl FnMut(End, Duty, Slot),
    ) -> u64 {
        let Self { clock, spacing, .. } = *self;
        let Rack { alarms, duties, block, runs, .. } = &mut self.racks[index];
        let slot = |lane| Slot((index * LANES + lane) as u32);
        let (mut drained, mut sprung) = (0, 0);
        for lane in lanes_of(std::mem::take(&mut alarms.exits)) {
            let (duty, front) = (duties[End::Exit as usize][lane], &mut block.front[lane]);
            match duty == Duty::StandIn && may_drain && runs[lane].drain_packed(front, spacing) {
                true => drained += 1,
                false => pass_on(End::Exit, duty, slot(lane)),
            }
        }
        for lane in lanes_of(std::mem::take(&mut alarms.entries)) {
            let duty = duties[End::Entry as usize][lane];
            if duty == Duty::StandIn
                && let Some(ticks) = runs[lane].spring_packed(block.front[lane], clock, spacing)
            {
                (block.entry_timer[lane], sprung) = (ticks, sprung + 1);
            } else {
                pass_on(End::Entry, duty, slot(lane));
            }
        }
        if drained + sprung > 0 {
            (alarms.restless, self.is_awake) = (true, true);
            *ledger += Ledger { created: sprung, consumed: drained, hand_overs: drained, sold: 0 };
        }
        drained + sprung
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        let (rack, lane) = slot.split();
        prefetch_within(&self.racks, rack, Rack::RUNS + lane * size_of::<super::Run>());
    }

    /// Asks for the cells that an item leaving a run will touch.
    #[inline(always)]
    pub fn prefetch_exit(&self, slot: Slot) {
        self.pool.prefetch_first(&self[slot].ring);
    }

    /// Asks for the cells that an item entering a run will touch.
    #[inline(always)]
    pub fn prefetch_entry(&self, slot: Slot) {
        self.pool.prefetch_next(&self[slot].ring);
    }

    /// Asks for a run's first item, and for the run that it may cross into.
    #[inline(always)]
    pub fn prefetch_crossing(&self, slot: Slot) {
        self.prefetch_exit(slot);
        if let Link::Run(ahead) = self[slot].ahead {
            self.prefetch(ahead);
        }
    }

    /// The overshoot of the item on offer at the end of a chain's last run, or 0 if there is none.
    /// This reads the columns alone.
    #[inline(always)]
    pub fn offer(&self, exit: Slot) -> i32 {
        let (rack, lane) = self.rack(exit);
        let is_empty = rack.block.stop[lane] == EMPTY;
        std::hint::select_unpredictable(is_empty, 0, rack.block.front[lane].max(0))
    }

    #[inline(always)]
    pub fn first_item(&self, slot: Slot) -> Item {
        self.pool.first_item(&self[slot].ring)
    }

    /// Takes the item on offer out of its chain.
    #[inline(always)]
    pub fn take(&mut self, exit: Slot) -> Taken {
        let mut run = self.get_mut(exit);
        let (former, item) = (run.former_front(), run.pop());
        let next_offer = run.overshoot().unwrap_or(0);
        if run.run.is_watched() {
            self.pass_clearance_back(exit, 1);
        }
        Taken { item, former, next_offer }
    }

    /// Takes every item on offer out of a chain.
    #[inline(always)]
    pub fn take_all(&mut self, exit: Slot, mut receive: impl FnMut(Item)) {
        let (mut run, mut items) = (self.get_mut(exit), 0);
        while run.overshoot().is_some() {
            receive(run.pop());
            items += 1;
        }
        if run.run.is_watched() && items > 0 {
            self.pass_clearance_back(exit, items);
        }
    }

    #[inline(always)]
    pub(super) fn note_passes(&mut self, slot: Slot, items: i32) {
        if self[slot].tapped {
            self.passes.extend(std::iter::repeat_n(self.ids[slot.index()], items as usize));
        }
    }

    /// Tells the rest of a chain that items have left it.
    pub(super) fn pass_clearance_back(&mut self, mut slot: Slot, items: i32) {
        self.note_passes(slot, items);
        let mut link = self[slot].behind;
        while let Link::Run(behind) = link {
            let mut run = self.get_mut(behind);
            if run.run.bound == Bound::Own {
                return;
            }
            run.add_clearance(items);
            (slot, link) = (behind, run.run.behind);
            if run.has_crosser() {
                self.cross(behind);
            }
        }
        if let Some(floor) = self.run_mut(slot).starved.take() {
            let room = self.intake(slot);
            self.get_mut(slot).await_room(room, floor);
        }
    }

    /// Moves into the next run each item that is sure to stand there, unless a processor must
    /// see it first.
    #[inline(always)]
    pub fn cross(&mut self, slot: Slot) {
        loop {
            let mut run = self.get_mut(slot);
            let (true, Link::Run(ahead)) = (run.has_crosser(), run.run.ahead) else { return };
            if run.run.has_machine() {
                return self.make_due(slot);
            }
            let (distance, inlet) = (run.block.front[run.lane], run.run.inlet(0));
            let (former, item) = (run.former_front(), run.pop());
            run.add_clearance(-1);
            let has_more = run.has_crosser();
            self.note_passes(slot, 1);
            self.admit(ahead, distance, former, inlet, item);
            // A ring of one run is its own next.
            if !has_more && ahead != slot {
                return;
            }
        }
    }

    /// The room at the start of a chain, of which there is none without power.
    #[inline(always)]
    pub fn intake(&self, entry: Slot) -> i32 {
        if self[entry].speed.units() > 0 { self.room(entry) } else { EMPTY }
    }

    /// How far from a run's start an item could come in behind the others.
    /// Nothing overshoots by more than half a tile, so any greater room is as good as another.
    #[inline(always)]
    fn room(&self, slot: Slot) -> i32 {
        self.own_room(slot).unwrap_or_else(|| self.room_beyond(slot))
    }

    /// The room that a run's own items leave, if it has any.
    #[inline(always)]
    fn own_room(&self, slot: Slot) -> Option<i32> {
        self[slot].room(self.front(slot), self.clock, self.spacing)
    }

    #[inline(never)]
    fn room_beyond(&self, mut empty: Slot) -> i32 {
        let mut skipped = self[empty].length;
        while let Link::Run(ahead) = self[empty].ahead
            && skipped - self.spacing < HALF_TILE
        {
            if let Some(room) = self.own_room(ahead) {
                return skipped + room;
            }
            (empty, skipped) = (ahead, skipped + self[ahead].length);
        }
        TILE
    }

    #[inline(always)]
    pub(super) fn front(&self, slot: Slot) -> i32 {
        let (rack, lane) = self.rack(slot);
        rack.block.front[lane]
    }
}
