//! What a shard's parts have done. Each shard keeps its own, so that threads share nothing.

use crate::base::event::{Happening, News, Topics};
use crate::base::geometry::Site;
use crate::base::item::Item;
use crate::base::ledger::Ledger;
use crate::base::memory::clone_in_place;
use crate::base::production::{Column, ProductionCounts, Tag};

#[derive(Default)]
pub(crate) struct Reports {
    pub ledger: Ledger,
    /// The events that the game has subscribed to. `news` has this tick's events and arrivals.
    pub topics: Topics,
    pub news: Vec<(Site, News)>,
    pub production: ProductionCounts,
}

clone_in_place!(Reports { ledger, topics, news, production });

impl Reports {
    /// Reports an item that a sink has taken, to whichever topics are subscribed to.
    #[inline(never)]
    pub fn sank(&mut self, site: Site, tag: Tag, item: Item) {
        let events = [Happening::Arrived { item }, Happening::Ended { item, count: 1 }];
        let wanted = events.into_iter().filter(|it| self.topics.contains(it.topic()));
        self.news.extend(wanted.map(|it| (site, News::Event(it))));
        if self.topics.contains(Topics::PRODUCTION) {
            self.production.add(tag, item.kind(), Column::Used, 1);
        }
    }
}
