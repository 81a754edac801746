//! The history of what the world has made and used, for the production graph.

use std::collections::VecDeque;

use beltwork::{Kind, Production, Topics, World};
use beltwork_art::colour::{ASSORTED, Colour};

/// Each point of a curve is the mean of this many seconds, so that slow machines draw a line.
const SMOOTHING: usize = 5;

/// One kind's line in the graph.
#[derive(Clone, Debug, PartialEq)]
pub struct Curve {
    /// The kind.
    pub kind: Kind,
    /// What to draw it in. Colours go by kind, so they stay the same while the ranking changes.
    pub colour: Colour,
    /// The items made a second, for each second of game time from the oldest.
    pub made: Vec<f64>,
    /// Likewise, the items used.
    pub used: Vec<f64>,
}

impl Curve {
    /// The most points that a curve has.
    pub const SECONDS: usize = 60;
    /// The most curves that the graph has.
    pub const MOST: usize = 6;
}

#[derive(Debug, Default)]
pub struct ProductionHistory {
    /// The world's own topics, if the graph had to add to them.
    topics: Option<Topics>,
    /// A reading for each second of game time.
    readings: VecDeque<Vec<Production>>,
}

impl ProductionHistory {
    /// Has the world count its production during the next tick.
    pub fn subscribe(&mut self, world: &mut World) {
        if !world.topics().contains(Topics::PRODUCTION) {
            self.topics = Some(world.topics());
            world.subscribe(world.topics() | Topics::PRODUCTION);
        }
    }

    /// Gives the world its own topics back, as a save must have them.
    pub fn unsubscribe(&mut self, world: &mut World) {
        if let Some(topics) = self.topics.take() {
            world.subscribe(topics);
        }
    }

    /// Takes a reading, if a second has just ended.
    pub fn read(&mut self, world: &World) {
        if world.tick().is_multiple_of(world.config().tick_rate.into()) {
            let is_full = self.readings.len() == Curve::SECONDS + SMOOTHING;
            let mut tallies =
                is_full.then(|| self.readings.pop_front()).flatten().unwrap_or_default();
            world.production(None, &mut tallies);
            self.readings.push_back(tallies);
        }
    }

    /// The curves of the busiest kinds, from the busiest.
    pub fn curves(&self) -> Vec<Curve> {
        let count = self.readings.len();
        let mut kinds = Vec::from_iter(self.readings.back().into_iter().flatten().map(|it| {
            (self.rate(0, count - 1, it.kind, |it| it.made.saturating_add(it.used)), it.kind)
        }));
        kinds.retain(|it| it.0 > 0.0);
        kinds.sort_by(|a, b| b.0.total_cmp(&a.0));
        let points = |kind, column| {
            let ends = count.saturating_sub(Curve::SECONDS).max(1)..count;
            ends.map(|end| self.rate(end.saturating_sub(SMOOTHING), end, kind, column)).collect()
        };
        kinds.truncate(Curve::MOST);
        let curve = |&(_, kind): &_| Curve {
            kind,
            colour: ASSORTED[kinds.iter().filter(|it| it.1 < kind).count()],
            made: points(kind, |it| it.made),
            used: points(kind, |it| it.used),
        };
        kinds.iter().map(curve).collect()
    }

    /// The items a second between two readings.
    fn rate(&self, start: usize, end: usize, kind: Kind, column: fn(&Production) -> u64) -> f64 {
        let [before, after] = [start, end].map(|index| {
            let tallies = &self.readings[index];
            tallies.binary_search_by_key(&kind, |it| it.kind).map_or(0, |at| column(&tallies[at]))
        });
        after.saturating_sub(before) as f64 / (end - start).max(1) as f64
    }
}
