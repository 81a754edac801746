//! The state of a machine's works, for a hash or a file.

use super::{Job, Misbehaviour, Works};
use crate::digest::Digest;
use crate::ledger::MAX_TOTAL;
use crate::machine::timer::Timer;
use crate::machine::{Catalogue, Table, Transform, Transforms};
use crate::wire::{Read, Reader, Wire, require, wire_variants};

wire_variants!(Misbehaviour, "a fault" {
    0 => TooManyTransforms,
    1 => TimeOutOfRange,
    2 => NoSuchExit,
});

/// Its item, and the transforms that are still to come.
impl Wire for Job {
    fn put(&self, bytes: &mut Vec<u8>) {
        let rest: Transforms = self.transforms.as_slice()[self.done..].iter().copied().collect();
        (self.item, rest).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let is_bad = |it: &Transform| matches!(*it, Transform::Wait(time) if !Timer::allows(time));
        let is_sound =
            |list: &Transforms| !list.is_too_long() && !list.as_slice().iter().any(is_bad);
        Ok(Self { item: reader.get()?, transforms: reader.get_if("a job", is_sound)?, done: 0 })
    }
}

impl Works {
    /// The timers of the job and the alarm, once `tick` ticks have run.
    fn timers(&self, tick: u64) -> [Timer; 2] {
        [self.wait, self.store.alarm].map(|mut timer| {
            timer.advance(tick - self.as_of, self.level);
            timer
        })
    }

    pub fn digest(&self, tick: u64, scratch: &mut Vec<u8>) -> Digest {
        let [wait, alarm] = self.timers(tick).map(Timer::bits);
        let state = self.machine.digest(scratch).and(self.store.digest());
        scratch.clear();
        self.job.get().put(scratch);
        state.and_bytes(scratch).and(wait).and(alarm).and(self.in_transit).and(self.wants_update)
    }

    pub fn save(&self, tick: u64, catalogue: &mut Catalogue, bytes: &mut Vec<u8>) {
        let [wait, alarm] = self.timers(tick);
        catalogue.refer(&*self.machine, bytes);
        self.store.stored.put(bytes);
        self.store.outgoing.put(bytes);
        self.in_transit.put(bytes);
        self.job.get().put(bytes);
        (wait, alarm).put(bytes);
        (self.store.alarm_is_set, self.wants_update).put(bytes);
        self.store.faults.put(bytes);
    }

    /// Takes on a saved state, in works that have just been built.
    pub fn load(&mut self, reader: &mut Reader, machines: &Table) -> Read<()> {
        let store = &mut self.store;
        let machine = machines.look_up(reader)?.0;
        // A game's machine may have come to a state in which it could not be built.
        require(!machine.is_built_in() || machine.check().is_ok(), "a machine's settings")?;
        machine.copy_over(&mut self.machine);
        (store.stored, store.outgoing) = reader.get()?;
        self.in_transit = reader.get_if("an item in transit", |&it| it <= store.outgoing())?;
        self.job.replace(reader.get()?);
        (self.wait, store.alarm) = reader.get()?;
        (store.alarm_is_set, self.wants_update) = reader.get()?;
        let is_sound = |it: &Option<(_, u64)>| it.is_none_or(|(_, count)| count <= MAX_TOTAL);
        store.faults = reader.get_if("a count of faults", is_sound)?;
        Ok(())
    }
}
