//! Hashes, saves and loads a [`MachineState`].
//!
//! A sleeping machine's countdowns are out of date, so copies of them are first advanced to the
//! clock's current reading. The result then does not depend on when the machine last had a turn.

use super::{Job, MachineState, Misbehaviour};
use crate::base::digest::Digest;
use crate::base::error::LoadError;
use crate::base::ledger::MAX_TOTAL;
use crate::base::wire::{Read, Reader, Wire, require, wire_variants};
use crate::parts::machine::countdown::Countdown;
use crate::parts::machine::program::Program;
use crate::parts::machine::{MachineTable, MachineTableWriter, Transform, Transforms};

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
        let is_bad =
            |it: &Transform| matches!(*it, Transform::Wait(time) if !Countdown::allows(time));
        let is_sound =
            |list: &Transforms| !list.is_too_long() && !list.as_slice().iter().any(is_bad);
        Ok(Self { item: reader.get()?, transforms: reader.get_if("a job", is_sound)?, done: 0 })
    }
}

impl MachineState {
    /// The countdowns of the job and the alarm, advanced to a reading of the machine's clock.
    pub(super) fn countdowns(&self, reading: u64) -> [Countdown; 2] {
        [self.wait, self.store.alarm].map(|mut countdown| {
            countdown.advance(reading.wrapping_sub(self.as_of));
            countdown
        })
    }

    pub fn digest(&self, reading: u64, scratch: &mut Vec<u8>) -> Digest {
        let [wait, alarm] = self.countdowns(reading).map(Countdown::bits);
        let state = self.program.erased().digest(scratch).and(self.store.digest());
        scratch.clear();
        self.job.get().copied().put(scratch);
        let digest = state.and_bytes(scratch).and(wait).and(alarm);
        let digest = digest.and(self.in_transit).and(self.wants_update);
        if self.has_peeled() { digest.and(Digest::of("peeled")) } else { digest }
    }

    pub fn save(&self, reading: u64, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) {
        let [wait, alarm] = self.countdowns(reading);
        machines.write_index(self.program.erased(), bytes);
        self.store.stored.put(bytes);
        self.store.outgoing.put(bytes);
        self.in_transit.put(bytes);
        self.job.get().copied().put(bytes);
        (wait, alarm).put(bytes);
        (self.store.alarm_is_set, self.wants_update).put(bytes);
        self.store.faults().put(bytes);
    }

    /// Writes what format 2 adds to a machine's state.
    pub fn save_added(&self, bytes: &mut Vec<u8>) {
        (self.has_peeled(), self.job.get().and_then(Job::wait_seconds)).put(bytes);
    }

    /// Reads that, after the rest.
    pub fn load_added(&mut self, reader: &mut Reader) -> Read<()> {
        self.is_peeled = reader.get()?;
        if let Some(seconds) = reader.get()? {
            let job = self.job.take().filter(|_| Countdown::allows(seconds));
            let job = job.ok_or(LoadError::Invalid("a job"))?;
            let rest = job.transforms.as_slice().iter().copied();
            let transforms: Transforms =
                [Transform::Wait(seconds)].into_iter().chain(rest).collect();
            require(!transforms.is_too_long(), "a job")?;
            self.job.set(Job { transforms, done: 1, ..job });
        }
        Ok(())
    }

    /// Loads a saved state into a machine that has just been built.
    pub fn load(&mut self, reader: &mut Reader, machines: &MachineTable) -> Read<()> {
        let store = &mut self.store;
        let machine = machines.look_up(reader)?;
        // Only built-in machines are checked. A game's machine may, by running, have reached a
        // state that its own `check` would refuse.
        require(!machine.0.is_built_in() || machine.0.check().is_ok(), "a machine's settings")?;
        self.program = Program::new(&machine);
        (store.stored, store.outgoing) = reader.get()?;
        self.in_transit = reader.get_if("an item in transit", |&it| it <= store.outgoing())?;
        if let Some(job) = reader.get()? {
            self.job.set(job);
        }
        (self.wait, store.alarm) = reader.get()?;
        (store.alarm_is_set, self.wants_update) = reader.get()?;
        let is_sound = |it: &Option<(_, u64)>| it.is_none_or(|(_, count)| count <= MAX_TOTAL);
        store.set_faults(reader.get_if("a count of faults", is_sound)?);
        Ok(())
    }
}
