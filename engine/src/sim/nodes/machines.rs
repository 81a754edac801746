//! The two nodes that run a machine: stations and processors.
//!
//! Chains end and start at a station, which has its turn in the Hand over step. A processor lies
//! within a chain, and has its turn in the Act step. Both drive a [`MachineState`], and connect it
//! to belts, a clock and the shard's reports.

use super::arm_turns::ArmTurns;
use super::ports::BeltPorts;
use super::{Border, Flow, NodeState, PortList, SegmentAccess, SegmentRef, Watchers};
use crate::base::digest::Digest;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Socket};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader};
use crate::parts::machine::{Exits, JobOutcome, MachineState, MachineTable, MachineTableWriter};
use crate::sim::clocks::{ClockId, Clocks, RateClockKey};
use crate::sim::kernel::Kernels;
use crate::sim::reports::Reports;
use crate::sim::segments::{Events, Segments};
use crate::sim::timers::{NEVER, Ticks, finite};

/// A machine, with the clock that its countdowns run by.
#[derive(Debug)]
pub(crate) struct ClockedMachine {
    pub state: MachineState,
    clock: ClockId,
}

clone_in_place!(ClockedMachine { state, clock });

impl ClockedMachine {
    fn new(state: MachineState) -> Self {
        Self { state, clock: ClockId::default() }
    }

    #[inline(always)]
    pub fn is_on(&self, clocks: &Clocks) -> bool {
        clocks.rate(self.clock).is_on
    }

    /// Returns 0 if the machine has power. Otherwise returns [`NEVER`], and `waiter` is woken when
    /// the power returns.
    #[inline(always)]
    pub fn await_power(&self, clocks: &mut Clocks, waiter: Handle) -> Ticks {
        if self.is_on(clocks) {
            return 0;
        }
        clocks.stall(clocks.rate(self.clock).clock_key.power, waiter);
        NEVER
    }

    /// The low 64 bits of the clock's reading. They are enough, because only small differences
    /// between readings are used.
    #[inline(always)]
    fn reading(&self, segments: &Segments) -> u64 {
        segments.clocks.rate(self.clock).reading(segments.tick()) as u64
    }

    /// Returns whether it has the power for a turn. `me` is its node's handle.
    #[inline(always)]
    fn begin_turn(&mut self, segments: &mut Segments, me: Handle) -> bool {
        let is_on = self.await_power(&mut segments.clocks, me) == 0;
        if is_on {
            self.state.begin_turn(self.reading(segments));
        }
        is_on
    }

    /// Reports what the machine has done, and returns what its watchers may be waiting for.
    #[inline(always)]
    pub fn flush(&mut self, site: &Site, reports: &mut Reports) -> Events {
        let changes =
            self.state.flush(&mut reports.ledger, |news| reports.news.push((*site, news)));
        Events::MAY_TAKE.when(changes.may_take).or(Events::MAY_GIVE.when(changes.may_give))
    }

    #[inline(always)]
    fn next_turn(&self) -> Ticks {
        self.state.next_turn().map_or(NEVER, finite)
    }

    fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        let tick = segments.tick();
        self.clock = segments.clocks.acquire_rate(clock_key, level, tick);
        self.state.set_clock(self.reading(segments));
    }

    fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.state.run_countdowns(self.reading(segments));
        segments.clocks.release_rate(self.clock);
        segments.clocks.rate(self.clock).clock_key
    }
}

#[derive(Debug)]
pub(crate) struct Station {
    pub machine: ClockedMachine,
    watchers: Watchers,
    /// Its ports. A station that no belt meets has none.
    pub belts: Option<Box<Belts>>,
    pub arm_turns: ArmTurns,
    /// How many more items it may give to inserters and contacts in the tick `quota_tick`. It
    /// starts as the length of the outgoing queue when the station is first operated in that tick.
    quota: u64,
    quota_tick: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Belts {
    pub inputs: BeltPorts,
    pub outputs: BeltPorts,
}

clone_in_place!(Station { machine, watchers, belts, arm_turns, quota, quota_tick });
clone_in_place!(Belts { inputs, outputs });

impl Station {
    pub fn new(state: MachineState) -> Self {
        let machine = ClockedMachine::new(state);
        Self {
            machine,
            watchers: Watchers::new(),
            belts: None,
            arm_turns: ArmTurns::default(),
            quota: 0,
            quota_tick: 0,
        }
    }

    /// Its turn in the Hand over step. Returns the fewest ticks until it needs another.
    #[inline(always)]
    pub fn turn(
        &mut self,
        access: &mut impl SegmentAccess,
        (me, site): (Handle, &Site),
        reports: &mut Reports,
    ) -> Ticks {
        if !self.machine.begin_turn(access.home(), me) {
            return NEVER;
        }
        let machine = &mut self.machine.state;
        let ticks = match &mut self.belts {
            Some(belts) => belts.serve(machine, &mut self.arm_turns, access, reports),
            None => {
                while work(machine) {}
                NEVER
            }
        };
        access.home().announce(&self.watchers, self.machine.flush(site, reports));
        ticks.min(self.machine.next_turn())
    }

    /// How many more items it may give to inserters and contacts in a tick.
    #[inline(always)]
    pub fn quota(&self, tick: u64) -> u64 {
        if self.was_operated(tick) { self.quota } else { u64::MAX }
    }

    /// Whether an inserter or a contact has changed it in a tick.
    #[inline(always)]
    pub fn was_operated(&self, tick: u64) -> bool {
        self.quota_tick == tick
    }

    /// Changes the machine outside its turn, as an inserter, a contact or a command does. `given`
    /// is how many items an inserter or a contact takes from it by this change.
    #[inline(always)]
    pub fn operate<T>(
        &mut self,
        segments: &mut Segments,
        (me, site): (Handle, &Site),
        reports: &mut Reports,
        given: u64,
        change: impl FnOnce(&mut MachineState) -> T,
    ) -> T {
        if std::mem::replace(&mut self.quota_tick, segments.tick()) != segments.tick() {
            self.quota = self.machine.state.store().outgoing();
        }
        self.quota -= given;
        self.machine.state.run_countdowns(self.machine.reading(segments));
        let result = change(&mut self.machine.state);
        segments.announce(&self.watchers, self.machine.flush(site, reports));
        segments.timers.wake(me, if self.belts.is_some() { 1 } else { self.machine.next_turn() });
        result
    }
}

/// Continues a station's job or fires its alarm, and returns whether it could do either.
#[inline(always)]
fn work(machine: &mut MachineState) -> bool {
    machine.resume().map(|outcome| machine.queue(outcome)).is_some() || machine.fire_alarm()
}

impl Belts {
    /// A station's turn. Returns the fewest ticks until a belt could give or take an item.
    fn serve(
        &mut self,
        machine: &mut MachineState,
        turns: &mut ArmTurns,
        access: &mut impl SegmentAccess,
        reports: &mut Reports,
    ) -> Ticks {
        let (mut inputs, mut outputs) = (self.inputs.lend(), self.outputs.lend());
        outputs.measure_room(access);
        let (mut keeps_item, mut keeps_place) = (false, false);
        loop {
            if work(machine) {
                continue;
            }
            if let Some((item, exits)) = machine.outgoing() {
                let is_last = machine.store().outgoing() == 1;
                keeps_item |= is_last && turns.items.is_owed() && outputs.has_room(exits);
                if !(is_last && keeps_item) && outputs.give(access, || item.into(), exits) {
                    machine.sent(0);
                    turns.items.set(turns.items.is_set() | turns.items.has_arms());
                    continue;
                }
            }
            if !machine.is_free() {
                break;
            }
            keeps_place =
                turns.places.is_owed() && inputs.has_offer(access, |it| machine.accepts(it));
            let offer = (!keeps_place).then(|| inputs.take(access, |it| machine.accepts(it)));
            let Some(item) = offer.flatten() else { break };
            reports.ledger.hand_overs += 1;
            let outcome = machine.begin_job(item);
            machine.queue(outcome);
            if turns.places.has_arms() {
                turns.places.set(!(machine.is_free() && machine.accepts(item)));
            }
        }
        if keeps_item | keeps_place {
            turns.items.set(turns.items.is_set() & !keeps_item);
            turns.places.set(turns.places.is_set() & !keeps_place);
            return 1;
        }
        let room = machine.outgoing().map_or(NEVER, |(_, exits)| outputs.await_room(access, exits));
        if machine.is_free() { room.min(inputs.await_offer(access, true)) } else { room }
    }
}

impl NodeState for Station {
    fn ports(&self, exits: Exits) -> PortList {
        let Some(belts) = &self.belts else { return PortList::new() };
        let mut ports = belts.inputs.list(Flow::In, Exits::ANY);
        ports.extend(belts.outputs.list(Flow::Out, exits));
        ports
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        if let Some(belts) = &mut self.belts {
            belts.inputs.rename(rename);
            belts.outputs.rename(rename);
        }
    }

    fn plug(&mut self, socket: Socket, port: SegmentRef) {
        if let Some(belts) = &mut self.belts {
            belts.inputs.plug(socket, port);
            belts.outputs.plug(socket, port);
        }
    }

    fn set_border(&mut self, border: &Border) {
        self.machine.state.set_exits(border.exits);
        if border.inputs.is_empty() && border.outputs.is_empty() {
            return self.belts = None;
        }
        let belts = self.belts.get_or_insert_default();
        belts.inputs.renew_inputs(border);
        belts.outputs.renew_outputs(border);
    }

    fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        self.machine.attach(segments, clock_key, level);
    }

    fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.machine.detach(segments)
    }

    fn is_on(&self, clocks: &Clocks) -> bool {
        self.machine.is_on(clocks)
    }

    fn watchers(&self) -> &[Handle] {
        &self.watchers
    }

    fn watchers_mut(&mut self) -> Option<&mut Watchers> {
        Some(&mut self.watchers)
    }

    fn machine(&self) -> Option<(&MachineState, bool)> {
        Some((&self.machine.state, true))
    }

    fn machine_mut(&mut self) -> Option<(&mut MachineState, bool)> {
        Some((&mut self.machine.state, true))
    }

    fn digest(&self, segments: &Segments, scratch: &mut Vec<u8>) -> Digest {
        let orders = self.belts.as_ref().map(|it| (it.inputs.digest(), it.outputs.digest()));
        let (inputs, outputs) = orders.unwrap_or_default();
        let machine = self.machine.state.digest(self.machine.reading(segments), scratch);
        let digest = machine.and(inputs).and(outputs);
        if self.arm_turns.bits() == 0 { digest } else { digest.and(self.arm_turns.bits()) }
    }

    fn save(&self, segments: &Segments, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        self.machine.state.save(self.machine.reading(segments), machines, bytes);
        if let Some(belts) = &self.belts {
            belts.inputs.save(bytes);
            belts.outputs.save(bytes);
        }
    }

    fn load(&mut self, reader: &mut Reader, _: &Segments, machines: &MachineTable) -> Read<()> {
        self.machine.state.load(reader, machines)?;
        let Some(belts) = &mut self.belts else { return Ok(()) };
        belts.inputs.load(reader)?;
        belts.outputs.load(reader)
    }
}

impl HeapSize for Belts {
    fn heap_size(&self) -> usize {
        self.inputs.heap_size() + self.outputs.heap_size()
    }
}

impl HeapSize for Station {
    fn heap_size(&self) -> usize {
        self.machine.state.heap_size() + self.watchers.heap_size() + self.belts.heap_size()
    }
}

/// A processor that lies in a chain. It is always in that chain's shard.
#[derive(Debug)]
pub(crate) struct Processor {
    pub machine: ClockedMachine,
    /// The segment that ends at its centre.
    pub segment: SegmentRef,
}

clone_in_place!(Processor { machine, segment });

impl Processor {
    pub fn new(mut state: MachineState) -> Self {
        state.set_exits(1);
        Self { machine: ClockedMachine::new(state), segment: SegmentRef::NONE }
    }

    /// Its turn in the Act step. Returns the fewest ticks until it needs another, and how many more
    /// items it took off the belt than it put on.
    #[inline(always)]
    pub fn turn(
        &mut self,
        segments: &mut Segments,
        (me, site): (Handle, &Site),
        reports: &mut Reports,
        kernels: &Kernels,
    ) -> (Ticks, i64) {
        if !self.machine.begin_turn(segments, me) {
            return (NEVER, 0);
        }
        let (machine, slot, mut taken) = (&mut self.machine.state, self.segment.slot(), 0);
        loop {
            let outcome = if let Some(outcome) = machine.resume() {
                outcome
            } else if machine.fire_alarm() {
                continue;
            } else if machine.outgoing().is_some_and(|(item, _)| segments.emit(slot, item, kernels))
            {
                machine.sent(0);
                taken -= 1;
                continue;
            } else if !(machine.has_job() || machine.has_peeled())
                && let Some(stack) = segments.arrival(slot).filter(|it| machine.accepts(it.item()))
            {
                machine.set_peeled(stack.extra > 0);
                if stack.extra > 0 {
                    segments.thin(slot, 0, 1);
                }
                machine.begin_job(stack.item())
            } else {
                break;
            };
            match outcome {
                // The rest of the stack stays held, so the peeled item leaves by the outgoing
                // queue.
                JobOutcome::Waits(_) if machine.is_peeled() => {}
                _ if machine.is_peeled() => {
                    machine.queue(outcome);
                    segments.note_pass(slot, 1);
                }
                JobOutcome::Waits(item) => segments.relabel(slot, item),
                JobOutcome::MovesOn(item, _) => segments.dismiss(slot, Some(item)),
                JobOutcome::Gone => {
                    segments.dismiss(slot, None);
                    taken += 1;
                }
            }
        }
        // Nothing announces a gap in passing traffic, so a processor with an item to place checks
        // every tick.
        let ticks = if machine.outgoing().is_some() { 1 } else { self.machine.next_turn() };
        self.machine.flush(site, reports);
        (ticks, taken)
    }
}

impl NodeState for Processor {
    fn ports(&self, _: Exits) -> PortList {
        [(Flow::Through, self.segment)].into_iter().collect()
    }

    fn map_ports(&mut self, rename: &mut dyn FnMut(SegmentRef) -> SegmentRef) {
        self.segment = rename(self.segment);
    }

    fn plug(&mut self, _: Socket, port: SegmentRef) {
        self.segment = port;
    }

    fn attach(&mut self, segments: &mut Segments, clock_key: RateClockKey, level: PowerLevel) {
        self.machine.attach(segments, clock_key, level);
    }

    fn detach(&mut self, segments: &mut Segments) -> RateClockKey {
        self.machine.detach(segments)
    }

    fn is_on(&self, clocks: &Clocks) -> bool {
        self.machine.is_on(clocks)
    }

    fn machine(&self) -> Option<(&MachineState, bool)> {
        Some((&self.machine.state, false))
    }

    fn machine_mut(&mut self) -> Option<(&mut MachineState, bool)> {
        Some((&mut self.machine.state, false))
    }

    fn digest(&self, segments: &Segments, scratch: &mut Vec<u8>) -> Digest {
        self.machine.state.digest(self.machine.reading(segments), scratch)
    }

    fn save(&self, segments: &Segments, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        self.machine.state.save(self.machine.reading(segments), machines, bytes);
    }

    fn load(&mut self, reader: &mut Reader, _: &Segments, machines: &MachineTable) -> Read<()> {
        self.machine.state.load(reader, machines)
    }
}

impl HeapSize for Processor {
    fn heap_size(&self) -> usize {
        self.machine.state.heap_size()
    }
}
