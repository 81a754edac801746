//! What a shard's parts have done. Each shard keeps its own, so that threads share nothing.

use crate::base::event::{News, Topics};
use crate::base::geometry::Site;
use crate::base::ledger::Ledger;
use crate::base::memory::clone_in_place;

#[derive(Default)]
pub(crate) struct Reports {
    pub ledger: Ledger,
    /// The events that the game has subscribed to. `news` has this tick's events and arrivals.
    pub topics: Topics,
    pub news: Vec<(Site, News)>,
}

clone_in_place!(Reports { ledger, topics, news });
