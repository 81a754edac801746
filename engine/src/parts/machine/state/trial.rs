//! A trial run of a copy of a machine, to learn whether it keeps pace with what it is fed.

use smallvec::SmallVec;

use super::{JobOutcome, MachineState};
use crate::base::item::Item;
use crate::parts::machine::Inlet;

/// How many ticks a trial looks ahead.
const TICKS: u32 = 240;

/// A trial ends early after this many actions, which bounds the cost of a very fast machine.
const ACTIONS: u32 = 1024;

/// A stream of like items that come at even intervals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feed {
    pub item: Item,
    pub inlet: Inlet,
    /// The ticks until the next item comes.
    pub due: f64,
    /// The ticks from one item to the next.
    pub period: f64,
}

impl MachineState {
    /// Runs a copy of the machine, and returns that copy as soon as it holds up the first of the
    /// `feeds`. Returns `None` if it keeps pace.
    ///
    /// `tick` is the last tick, and `reading` gives the machine's clock at any later one. `drain`
    /// is how many outgoing items can leave in a tick.
    pub fn trial(
        &self,
        (tick, reading): (u64, impl Fn(u64) -> u64),
        is_station: bool,
        feeds: &[Feed],
        drain: f64,
    ) -> Option<Self> {
        let (mut copy, mut feeds) = (self.clone(), SmallVec::<[Feed; 4]>::from_slice(feeds));
        let (mut credit, mut actions) = (1.0_f64, 0..ACTIONS);
        for elapsed in 1..=TICKS {
            let (tick, now) = (tick + u64::from(elapsed), f64::from(elapsed));
            copy.begin_turn(reading(tick));
            credit = if drain > 0.0 { credit.min(1.0) + drain } else { 0.0 };
            // The actions of a machine's turn, in the order of the rules.
            loop {
                let takes = |it: &&mut Feed| {
                    it.due < now && copy.is_free() && copy.accepts(it.item, it.inlet)
                };
                // The item that came first goes first, much as a station serves its belts in turn.
                let next = feeds.iter_mut().filter(takes).min_by(|a, b| a.due.total_cmp(&b.due));
                let outcome = if let Some(outcome) = copy.resume() {
                    Some(outcome)
                } else if copy.fire_alarm() {
                    None
                } else if credit >= 1.0 && copy.outgoing().is_some() {
                    credit -= 1.0;
                    copy.sent(0);
                    None
                } else if let Some(feed) = next {
                    // A belt that has been held up brings no burst afterwards.
                    feed.due = feed.due.max(now - 2.0) + feed.period;
                    Some(copy.begin_job(feed.item, feed.inlet, tick))
                } else {
                    break;
                };
                match outcome {
                    Some(outcome) if is_station => copy.queue(outcome),
                    // A processor stops the belt for a job of any length.
                    Some(JobOutcome::Waits(_)) => return Some(copy),
                    _ => {}
                }
                actions.next()?;
            }
            // Jobs and items are both rounded to ticks, so an item may be one tick late.
            if feeds.first()?.due < now - 1.0 {
                return Some(copy);
            }
        }
        None
    }
}
