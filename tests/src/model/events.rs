//! Which events are recorded, and in what order.

use std::mem;

use beltwork::{Kind, Tag, Tile, Topics};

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

    /// Records all that has happened in a tick, or by a put or a message.
    pub(super) fn publish(&mut self) {
        let mut news = mem::take(&mut self.news);
        for (&tile, sink) in &mut self.sinks {
            let both = |item| [(tile, Happening::Arrived(item)), (tile, Happening::Ended(item, 1))];
            news.extend(sink.news.drain(..).flat_map(both));
        }
        for (&(tile, _), machine) in &mut self.machines {
            for what in machine.store.news.drain(..) {
                if let Happening::Arrived(item) = what {
                    self.unread.arrivals.push((self.tick, tile, item));
                }
                news.push((tile, what));
            }
        }
        self.count_production(&news);
        news.retain(|&(_, what)| self.topics.contains(topic(what)));
        news.sort_unstable();
        news.dedup_by(|later, earlier| match (*later, earlier) {
            ((at, Happening::Ended(item, more)), (tile, Happening::Ended(same, count)))
                if (at, item) == (*tile, *same) =>
            {
                *count += more;
                true
            }
            _ => false,
        });
        self.unread.events.extend(news.into_iter().map(|(tile, what)| (self.tick, tile, what)));
    }

    /// What has been made and used of each kind, by the parts that have a tag or by all.
    pub fn production(&self, tag: Option<Tag>) -> Vec<(Kind, [u64; 2])> {
        Vec::from_iter(self.production.get(&tag).cloned().unwrap_or_default())
    }

    fn count_production(&mut self, news: &[(Tile, Happening)]) {
        let mut flows = Vec::new();
        for (&tile, source) in &mut self.sources {
            flows.extend(source.news.drain(..).map(|item| (tile, item, 0, 1)));
        }
        flows.extend(news.iter().filter_map(|&(tile, what)| match what {
            Happening::Crafted(item, count) => Some((tile, item, 0, u64::from(count))),
            Happening::Ended(item, count) => Some((tile, item, 1, count)),
            _ => None,
        }));
        flows.retain(|_| self.topics.contains(Topics::PRODUCTION));
        for (tile, item, column, count) in flows {
            for tag in [None, Some(self.layout.parts[&tile].tag())] {
                self.production.entry(tag).or_default().entry(item.kind()).or_default()[column] +=
                    count;
            }
        }
    }
}

fn topic(what: Happening) -> Topics {
    match what {
        Happening::Arrived(_) => Topics::ARRIVED,
        Happening::Crafted(..) => Topics::CRAFTED,
        Happening::Sold(..) => Topics::SOLD,
        Happening::Flowing(..) | Happening::Jammed(..) => Topics::JAMS,
        Happening::PickedUp(..) | Happening::Dropped(..) => Topics::INSERTERS,
        Happening::Ended(..) => Topics::ENDED,
    }
}
