//! The routing settings of a connector: its preferences, its filters and its overflow.
//!
//! Joins, splits, splitters and the `Connector` part all run as the same connector node. The
//! settings of each become a [`Policy`] for that node.

use std::sync::Arc;

use smallvec::SmallVec;

use super::filter::Filter;
use super::values::{Half, Join};
use crate::base::digest::Digest;
use crate::base::error::{Error, Problem};
use crate::base::geometry::{Direction, Sides};
use crate::base::ids::{Socket, Sockets};
use crate::base::item::{Item, Kind};
use crate::base::memory::HeapSize;

/// Some sides, from the most preferred.
pub(crate) type Preference = SmallVec<[Socket; 4]>;

/// The settings by which a connector picks an input and an output.
#[derive(Clone, Debug, Default)]
pub(crate) struct Policy {
    pub prefer_in: Preference,
    pub prefer_out: Preference,
    pub routes: Option<Arc<Routes>>,
}

/// Which outputs each item may take.
#[derive(Debug)]
pub(crate) struct Routes {
    /// Kinds that are bound to one output, sorted by kind.
    bound: Box<[(Kind, Socket)]>,
    filters: Box<[(Socket, Filter)]>,
    /// The sides for an item that neither of those lists sends anywhere.
    others: Sockets,
    pub overflow: Option<Socket>,
}

impl Policy {
    /// The policy of a belt that is a join or a split.
    pub fn of_belt(join: Join, outputs: Sides) -> Self {
        let only = outputs.first().filter(|_| join == Join::SideLoad && !outputs.has_several());
        Self {
            prefer_in: only.map(|it| it.opposite().into()).into_iter().collect(),
            ..Self::default()
        }
    }

    /// Refuses settings that contradict each other.
    pub(crate) fn checked(self) -> Result<Self, Error> {
        for (setting, sides) in [("prefer_in", &self.prefer_in), ("prefer_out", &self.prefer_out)] {
            if Sockets::from_iter(sides.iter().copied()).iter().count() < sides.len() {
                return Err(Error::invalid(setting, "names a side twice"));
            }
        }
        let Some(routes) = &self.routes else { return Ok(self) };
        if routes.overflow.is_some_and(|side| self.prefer_out.contains(&side)) {
            return Err(Error::invalid(
                "overflow",
                "is used last, so it cannot be in `prefer_out`",
            ));
        }
        if routes.filters.len() > Routes::MOST_FILTERS {
            return Err(Error::new("routes", Problem::TooMany { max: Routes::MOST_FILTERS }));
        }
        routes.filters.iter().try_for_each(|(_, filter)| filter.check())?;
        Ok(self)
    }

    /// The settings that the first release lacked add nothing unless they are used.
    pub(crate) fn digest(&self) -> Digest {
        let first = |sides: &Preference| Sockets::of(sides.first().copied()).0;
        let mut digest = Digest::default().and(first(&self.prefer_in)).and(first(&self.prefer_out));
        for (name, sides) in [("inputs", &self.prefer_in), ("outputs", &self.prefer_out)] {
            digest =
                sides.iter().skip(1).fold(digest, |it, &side| it.and(Digest::of(name).and(side.0)));
        }
        let Some(Routes { bound, filters, overflow, .. }) = self.routes.as_deref() else {
            return digest;
        };
        digest = bound.iter().fold(digest, |it, &(kind, side)| it.and(kind.0).and(side.0));
        digest =
            filters.iter().fold(digest, |it, (side, filter)| it.and(filter.digest().and(side.0)));
        overflow.iter().fold(digest, |it, &side| it.and(Digest::of("overflow").and(side.0)))
    }
}

impl HeapSize for Policy {
    fn heap_size(&self) -> usize {
        self.routes.as_ref().map_or(0, |routes| {
            let kinds: usize = routes.filters.iter().map(|it| size_of_val(it.1.get_kinds())).sum();
            routes.heap_size() + size_of_val(&*routes.bound) + size_of_val(&*routes.filters) + kinds
        })
    }
}

impl Routes {
    /// Each item that passes is tried against every filter, so their number is capped.
    const MOST_FILTERS: usize = 256;

    /// `None` if every item may take every output, and none is an overflow.
    pub(crate) fn new<S: Into<Socket>>(
        bound: impl Iterator<Item = (Kind, S)>,
        filters: impl Iterator<Item = (S, Filter)>,
        overflow: Option<S>,
    ) -> Option<Arc<Self>> {
        let bound: Box<[_]> = bound.map(|(kind, to)| (kind, to.into())).collect();
        let filters: Box<[_]> = filters.map(|(to, filter)| (to.into(), filter)).collect();
        let overflow = overflow.map(S::into);
        let named: Sockets =
            bound.iter().map(|it| it.1).chain(filters.iter().map(|it| it.0)).collect();
        let routes = Self { bound, filters, others: Sockets::ALL - named, overflow };
        (!named.is_empty() || overflow.is_some()).then(|| Arc::new(routes))
    }

    /// The sides that an item may leave by.
    pub fn outputs_for(&self, item: Item) -> Sockets {
        let bound = self.bound.binary_search_by_key(&item.kind(), |&(kind, _)| kind);
        let passed = self.filters.iter().filter(|it| it.1.passes(item)).map(|it| it.0);
        let own = Sockets::of(bound.ok().map(|index| self.bound[index].1)) | passed.collect();
        Sockets::of(self.overflow) | if own.is_empty() { self.others } else { own }
    }
}

/// A splitter runs as a connector with fixed sides, whichever way it faces. North and west stand
/// for its left and right inputs, and east and south for its left and right outputs. The left
/// halves thus come first in a new connector's round-robin order.
impl Half {
    pub(crate) fn input(self) -> Direction {
        if self == Self::Left { Direction::North } else { Direction::West }
    }

    pub(crate) fn output(self) -> Direction {
        if self == Self::Left { Direction::East } else { Direction::South }
    }

    /// Which half a splitter's tile is, given the side on which its other tile lies.
    pub(crate) fn beside(twin: Direction, facing: Direction) -> Self {
        if twin == facing.clockwise() { Self::Left } else { Self::Right }
    }
}
