//! Collects the events and arrivals of all shards, for the game to read.
//!
//! Each shard records its own news during a tick. Afterwards the [`Journal`] gathers the news and
//! sorts it by tile, so the game sees the same order however the world is divided into shards.

use crate::base::event::{Arrival, Event, Happening, News, Topics};
use crate::base::geometry::Site;
use crate::base::memory::{HeapSize, clone_in_place};
use crate::sim::shard::Shard;

#[derive(Default)]
pub(crate) struct Journal {
    pub topics: Topics,
    pub events: Vec<Event>,
    pub arrivals: Vec<Arrival>,
    /// This tick's news, each with a sequence number that keeps the sort stable.
    fresh: Vec<(Site, News, usize)>,
}

clone_in_place!(Journal { topics, events, arrivals, fresh });

impl Journal {
    pub fn topics(&self) -> Topics {
        self.topics
    }

    pub fn note(&mut self, site: impl Into<Site>, news: News) {
        self.fresh.push((site.into(), news, self.fresh.len()));
    }

    /// Takes a shard's news. One part's news is in order, but the order of the shards is arbitrary.
    pub fn gather(&mut self, shard: &mut Shard) {
        shard.reports.news.drain(..).for_each(|(site, news)| self.note(site, news));
    }

    /// Turns the news of a tick, or of a command after it, into events and arrivals. Their order
    /// depends only on the layout, and not on the shards.
    pub fn publish(&mut self, tick: u64) {
        let Self { events, arrivals, fresh, .. } = self;
        fresh.sort_unstable_by_key(|&(site, news, order)| -> (_, Option<Happening>, _) {
            let what = if let News::Event(what) = news { Some(what) } else { None };
            (site.tile, what, (site.lane, order))
        });
        fresh.dedup_by(|later, earlier| match (later.1, &mut earlier.1) {
            (News::Event(more), News::Event(what)) => {
                later.0.tile == earlier.0.tile && what.absorb(more)
            }
            _ => false,
        });
        for (Site { tile, .. }, news, _) in fresh.drain(..) {
            match news {
                News::Event(what) => events.push(Event { tick, tile, what }),
                News::Arrival(item) => arrivals.push(Arrival { tick, tile, item }),
            }
        }
    }
}

/// Replaces the contents of the game's list `out` with those of `list`.
///
/// If the entries span only a few ticks, `list` keeps its capacity and need not allocate again. If
/// they span more, the game has let a backlog build up, and the spare memory is freed.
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
