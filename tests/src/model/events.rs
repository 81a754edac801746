//! Which events are recorded, and in what order.

use std::mem;

use beltwork::Topics;

use super::Model;
use crate::reports::{Happening, Reports};

impl Model {
    /// Chooses the events that are recorded from now on.
    pub fn subscribe(&mut self, topics: Topics) {
        self.topics = topics;
        if !topics.contains(Topics::JAMS) {
            self.halts.clear();
        }
    }

    /// Takes the unread events and arrivals, and reads the meters.
    pub fn take_reports(&mut self) -> Reports {
        let meters = self.meters.iter().map(|(&tile, it)| (tile, it.iter().sum())).collect();
        let lanes = self.meters.values().copied().collect();
        Reports { meters, lanes, ..mem::take(&mut self.unread) }
    }

    /// Records all that has happened in a tick, or by a put.
    pub(super) fn publish(&mut self) {
        let mut news = mem::take(&mut self.news);
        for (&tile, sink) in &mut self.sinks {
            news.extend(sink.news.drain(..).map(|item| (tile, Happening::Arrived(item))));
        }
        for (&(tile, _), machine) in &mut self.machines {
            for what in machine.store.news.drain(..) {
                if let Happening::Arrived(item) = what {
                    self.unread.arrivals.push((self.tick, tile, item));
                }
                news.push((tile, what));
            }
        }
        news.retain(|&(_, what)| self.topics.contains(topic(what)));
        news.sort_unstable();
        self.unread.events.extend(news.into_iter().map(|(tile, what)| (self.tick, tile, what)));
    }
}

fn topic(what: Happening) -> Topics {
    match what {
        Happening::Arrived(_) => Topics::ARRIVED,
        Happening::Crafted(..) => Topics::CRAFTED,
        Happening::Sold(..) => Topics::SOLD,
        Happening::Flowing(..) | Happening::Jammed(..) => Topics::JAMS,
        Happening::PickedUp(..) | Happening::Dropped(..) => Topics::INSERTERS,
    }
}
