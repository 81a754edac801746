//! What a game's commands do to a running machine, between ticks.

use super::{Changes, Job, MachineState};
use crate::base::item::{Item, Kind};
use crate::base::runs::Run;
use crate::parts::machine::countdown::Countdown;
use crate::parts::machine::program::Program;
use crate::parts::machine::{Adjustment, Exits, Port, Prototype};

/// Where one of a machine's [items](MachineState::items) is.
enum Place {
    Outgoing(u64),
    Job,
    Stored(u64),
}

impl MachineState {
    pub fn reconfigure(&mut self, machine: &Prototype) {
        (self.program, self.wants_update) = (Program::new(machine), true);
        (self.store.alarm, self.store.alarm_is_set) = (Countdown::default(), false);
        self.store.set_faults(None);
    }

    /// Gives it new settings and keeps its state, or reconfigures it if they are for another type
    /// of machine. Returns the items that no longer fit.
    pub fn adjust(&mut self, settings: &Prototype) -> Vec<Run> {
        let mut store = Adjustment { store: &mut self.store, handed_back: Vec::new() };
        let is_same_type = self.program.erased_mut().adjust(settings, &mut store);
        let handed_back = store.handed_back;
        if !is_same_type {
            self.reconfigure(settings);
        }
        if self.in_transit > self.store.outgoing() {
            self.in_transit = 0;
        }
        self.note_command();
        handed_back
    }

    pub fn receive(&mut self, message: &[u8]) {
        self.program.erased_mut().receive(message, &mut self.store);
        self.note_command();
    }

    /// Changes the credit of a port.
    pub fn grant(&mut self, kind: Option<Kind>, items: i64) {
        if let Some(port) = self.program.downcast_mut::<Port>() {
            port.change(kind, |credit| credit.saturating_add_signed(items));
            self.changes.may_take = true;
        }
    }

    /// Queues items that the game has created.
    pub fn send(&mut self, item: Item, count: u32, exits: Exits) {
        self.store.send(item, count, exits);
        self.changes.may_give = true;
    }

    /// Removes the item at an index in [`Self::items`].
    pub fn take_item(&mut self, index: u64, with_job: bool) -> Option<Item> {
        let item = match self.place_of(index, with_job) {
            Place::Outgoing(place) => self.remove_outgoing(place),
            Place::Job => self.drop_job(),
            Place::Stored(place) => self.store.stored.remove(place),
        };
        item.inspect(|_| self.note_command())
    }

    /// Removes all its [items](Self::items), and returns them.
    pub fn take_all(&mut self, with_job: bool) -> Vec<Run> {
        let items: Vec<_> = self.items(with_job).collect();
        if with_job || self.is_peeled {
            self.drop_job();
        }
        (self.store.outgoing, self.store.stored, self.in_transit) = Default::default();
        if !items.is_empty() {
            self.note_command();
        }
        items
    }

    /// Puts another item at an index in [`Self::items`], and returns the one that was there.
    pub fn replace_item(&mut self, index: u64, with_job: bool, new: Item) -> Option<Item> {
        let old = match self.place_of(index, with_job) {
            Place::Outgoing(place) => self.store.outgoing.replace(place, new),
            Place::Job => self.replace_job_item(new),
            Place::Stored(place) => self.store.stored.replace(place, new),
        };
        old.inspect(|_| self.note_command())
    }

    /// Has its job go on with another item, if it has a job. Returns the one that it had.
    pub fn replace_job_item(&mut self, item: Item) -> Option<Item> {
        let job = self.job.take()?;
        self.job.set(Job { item, ..job });
        Some(job.item)
    }

    fn place_of(&self, index: u64, with_job: bool) -> Place {
        let jobs = u64::from((with_job || self.is_peeled) && self.has_job());
        match index.checked_sub(self.store.outgoing()) {
            None => Place::Outgoing(index),
            Some(index) if index < jobs => Place::Job,
            Some(index) => Place::Stored(index - jobs),
        }
    }

    fn note_command(&mut self) {
        (self.wants_update, self.changes) = (true, Changes::ALL);
    }
}
