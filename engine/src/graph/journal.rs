//! Gathering what the parts have noted, for the game to read.

use super::Network;
use crate::base::event::{Arrival, Event, Happening, News, Topics};
use crate::base::geometry::Site;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::sim::shard::Shard;

#[derive(Default)]
pub(crate) struct Journal {
    pub(super) topics: Topics,
    pub events: Vec<Event>,
    pub arrivals: Vec<Arrival>,
    /// What has happened in this tick, with the order in which it was noted.
    fresh: Vec<(Site, News, usize)>,
}

clone_in_place!(Journal { topics, events, arrivals, fresh });

impl Journal {
    pub fn topics(&self) -> Topics {
        self.topics
    }

    pub(super) fn note(&mut self, site: impl Into<Site>, news: News) {
        self.fresh.push((site.into(), news, self.fresh.len()));
    }

    /// Takes a shard's news. That is in order, but the shards are in none.
    pub(super) fn gather(&mut self, shard: &mut Shard) {
        shard.reports.news.drain(..).for_each(|(site, news)| self.note(site, news));
    }
}

/// Moves all that a list has to the game's. One that is read every few ticks keeps its room, and so
/// need not allocate again. One that had been left for longer gives the room back.
pub(crate) fn drain_reports<T>(list: &mut Vec<T>, tick_of: fn(&T) -> u64, out: &mut Vec<T>) {
    const FEW_TICKS: u64 = 64;
    const ALWAYS_KEPT: usize = 1024;
    let span = list.first().zip(list.last()).map(|(old, new)| tick_of(old).abs_diff(tick_of(new)));
    out.clear();
    out.append(list);
    if span > Some(FEW_TICKS) {
        list.shrink_to(ALWAYS_KEPT);
    }
}

impl HeapSize for Journal {
    fn heap_size(&self) -> usize {
        self.events.heap_size() + self.arrivals.heap_size() + self.fresh.heap_size()
    }
}

impl Network {
    pub fn subscribe(&mut self, topics: Topics) {
        self.journal.topics = topics;
        self.shards.iter_mut().for_each(|shard| shard.subscribe(topics));
        if !topics.contains(Topics::JAMS) {
            self.taps.forget_halts();
        }
    }

    /// Ends a tick in which parts have had news, or items have passed taps.
    pub fn gather_reports(&mut self) {
        self.count_passes();
        self.shards.iter_mut().for_each(|shard| self.journal.gather(shard));
    }

    /// Files all that was noted in a tick, or by a command after it, in an order that follows the
    /// layout alone.
    pub fn publish(&mut self) {
        let tick = self.shards.tick();
        let Journal { events, arrivals, fresh, .. } = &mut self.journal;
        fresh.sort_unstable_by_key(|&(site, news, order)| -> (_, Option<Happening>, _) {
            let what = if let News::Event(what) = news { Some(what) } else { None };
            (site.tile, what, (site.lane, order))
        });
        for (Site { tile, .. }, news, _) in fresh.drain(..) {
            match news {
                News::Event(what) => events.push(Event { tick, tile, what }),
                News::Arrival(item) => arrivals.push(Arrival { tick, tile, item }),
            }
        }
    }
}
