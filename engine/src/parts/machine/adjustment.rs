//! What a machine may do with its store while its settings change.

use std::ops::Deref;

use super::Store;
use super::countdown::Countdown;
use crate::base::item::Kind;
use crate::base::runs::Run;

/// A machine's store during [`Machine::adjust`](super::Machine::adjust). It can be read as a
/// [`Store`]. The items that it hands back become the game's, in
/// [`Applied::displaced`](crate::Applied::displaced).
#[derive(Debug)]
pub struct Adjustment<'a> {
    pub(super) store: &'a mut Store,
    pub(super) handed_back: Vec<Run>,
}

impl Adjustment<'_> {
    /// Hands back the stored items of some kinds.
    pub fn hand_back_kinds(&mut self, test: impl Fn(Kind) -> bool) {
        self.handed_back.extend(self.store.stored.remove_kinds(test));
    }

    /// Hands back the newest items until it [holds](Store::held) no more than this many. Stored
    /// items go before outgoing ones.
    pub fn hand_back_all_but(&mut self, count: u64) {
        let Store { stored, outgoing, .. } = self.store;
        self.handed_back.extend(stored.split_off(count.saturating_sub(outgoing.len())));
        self.handed_back.extend(outgoing.split_off(count));
    }

    /// Keeps the share of the alarm that is done, for work that took `from` seconds in all and now
    /// takes `to`. It does nothing if no alarm is set, or if either time is out of range.
    pub fn scale_alarm(&mut self, from: f64, to: f64) {
        if self.store.alarm_is_set && Countdown::allows(from) && Countdown::allows(to) {
            self.store.alarm.scale(from, to);
        }
    }

    /// Clears the alarm.
    pub fn cancel_alarm(&mut self) {
        (self.store.alarm, self.store.alarm_is_set) = (Countdown::default(), false);
    }
}

impl Deref for Adjustment<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store
    }
}
