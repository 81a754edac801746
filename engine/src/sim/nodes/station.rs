//! The station node, at which chains end and start. It has its turn in the Hand over step.

use super::arm_turns::ArmTurns;
use super::clocked::ClockedMachine;
use super::ports::BeltPorts;
use super::{Border, Flow, NodeState, PortList, SegmentAccess, SegmentRef, Watchers};
use crate::base::digest::Digest;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Socket};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader, Wire, require};
use crate::parts::machine::{
    Activity, Exits, Inlet, MachineState, MachineTable, MachineTableWriter,
};
use crate::sim::clocks::{Clocks, RateClockKey};
use crate::sim::reports::Reports;
use crate::sim::segments::Segments;
use crate::sim::timers::{NEVER, Ticks};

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
            if let Some((place, item, exits)) = machine.next_leaver(|it| outputs.has_room(it)) {
                if turns.items.is_owed() && machine.is_last_outgoing(item.kind()) {
                    keeps_item = true;
                } else {
                    outputs.give(access, |_| item.into(), exits);
                    machine.sent(place);
                    turns.items.set(turns.items.is_set() | turns.items.has_arms());
                    continue;
                }
            }
            if !machine.is_free() {
                break;
            }
            let is_wanted = |item, inlet| machine.accepts(item, inlet);
            keeps_place = turns.places.is_owed() && inputs.has_offer(access, is_wanted);
            let offer = (!keeps_place).then(|| inputs.take(access, is_wanted, Segments::take_one));
            let Some((item, inlet)) = offer.flatten() else { break };
            reports.ledger.hand_overs += 1;
            let outcome = machine.begin_job(item, inlet, access.home().tick());
            machine.queue(outcome);
            if turns.places.has_arms() {
                turns.places.set(!(machine.is_free() && machine.accepts(item, inlet)));
            }
        }
        if keeps_item | keeps_place {
            turns.items.set(turns.items.is_set() & !keeps_item);
            turns.places.set(turns.places.is_set() & !keeps_place);
            return 1;
        }
        let exits = machine.leavers().map(|it| it.1).reduce(|all, exits| all | exits);
        let room = exits.map_or(NEVER, |exits| outputs.await_room(access, exits));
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

    fn save_added(&self, _: &Segments, bytes: &mut Vec<u8>) {
        self.machine.state.save_added(bytes);
        self.arm_turns.bits().put(bytes);
    }

    fn load_added(&mut self, reader: &mut Reader, _: &Segments) -> Read<()> {
        self.machine.state.load_added(reader)?;
        require(!self.machine.state.is_peeled(), "a job")?;
        reader.get_if("an order of turns", |&it| it < 4).map(|bits| self.arm_turns.set_bits(bits))
    }

    fn activity(&self, segments: &Segments) -> Option<Activity> {
        Some(self.machine.activity(segments))
    }

    fn inlet(&self, socket: Socket) -> Option<Inlet> {
        self.belts.as_ref()?.inputs.inlet(socket)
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
