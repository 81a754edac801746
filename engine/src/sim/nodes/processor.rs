//! The processor node, which lies within a chain. It has its turn in the Act step.

use super::clocked::ClockedMachine;
use super::{Flow, NodeState, PortList, SegmentRef};
use crate::base::digest::Digest;
use crate::base::geometry::Site;
use crate::base::ids::{Handle, Socket};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::units::PowerLevel;
use crate::base::wire::{Read, Reader};
use crate::parts::machine::{
    Activity, Exits, Inlet, JobOutcome, MachineState, MachineTable, MachineTableWriter,
};
use crate::sim::clocks::{Clocks, RateClockKey};
use crate::sim::kernel::Kernels;
use crate::sim::reports::Reports;
use crate::sim::segments::Segments;
use crate::sim::timers::{NEVER, Ticks};

/// A processor that lies in a chain. It is always in that chain's shard.
#[derive(Debug)]
pub(crate) struct Processor {
    pub machine: ClockedMachine,
    /// The segment that ends at its centre.
    pub segment: SegmentRef,
    inlet: Inlet,
}

clone_in_place!(Processor { machine, segment, inlet });

impl Processor {
    pub fn new(mut state: MachineState, inlet: Inlet) -> Self {
        state.set_exits(1);
        Self { machine: ClockedMachine::new(state), segment: SegmentRef::NONE, inlet }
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
                && let Some(stack) =
                    segments.arrival(slot).filter(|it| machine.accepts(it.item(), self.inlet))
            {
                machine.set_peeled(stack.extra > 0);
                if stack.extra > 0 {
                    segments.thin(slot, 0, 1);
                }
                machine.begin_job(stack.item(), self.inlet, segments.tick())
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

    fn save_added(&self, _: &Segments, bytes: &mut Vec<u8>) {
        self.machine.state.save_added(bytes);
    }

    fn load_added(&mut self, reader: &mut Reader, _: &Segments) -> Read<()> {
        self.machine.state.load_added(reader)
    }

    fn activity(&self, segments: &Segments) -> Option<Activity> {
        Some(self.machine.activity(segments))
    }

    fn inlet(&self, _: Socket) -> Option<Inlet> {
        Some(self.inlet)
    }
}

impl HeapSize for Processor {
    fn heap_size(&self) -> usize {
        self.machine.state.heap_size()
    }
}
