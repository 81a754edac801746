//! Runs: the pieces of chain that hold items, and all that a tick touches of them.
//!
//! A run has one speed and a capped length. Its distances count from its end, so they are negative
//! but for an item that reaches past it. Three invariants let a tick leave the items alone:
//!
//! - An item's reach is `min(stored + odometer, front - index * spacing)`, where the odometer is
//!   the run's speed times the clock.
//! - It stands at `min(reach, clearance - index * spacing)`. That is the Settle step, and since
//!   anyone can work it out, no pass over the runs performs it.
//! - It is kept in the run in which it will stand if no more items leave the chain this tick.

mod ends;
mod flow;
mod gaps;
mod handle;
mod inlets;
mod items;
mod queues;
mod rack;
mod run;
mod stops;
mod trail;
mod validate;

use crate::ids::{RunId, Slot};
use crate::kernel::LANES;
use crate::memory::{self, HeapSize, clone_in_place};
use crate::pool::{Pool, Ring};
use crate::units::{Speed, TILE};

pub(crate) use ends::{Drain, Spring};
pub(crate) use flow::Taken;
pub(crate) use gaps::Awaited;
pub(crate) use handle::Floor;
use handle::RunMut;
pub(crate) use inlets::Inlets;
pub(crate) use items::Seat;
use rack::Rack;
pub(crate) use rack::{Duty, End};
use run::{Bound, Machine};
pub(crate) use run::{Link, Run};
use stops::Post;
use trail::Trails;

/// About the most tiles in a run, which a tunnel may add to. An edit costs in proportion to it, and
/// an item pays each time it changes runs.
pub(crate) const MAX_TILES: usize = 128;

/// A `stop` that no item gets near.
const FAR: i32 = 1 << 30;

/// The `stop` of an empty run, which the next tick pulls its `front` back to.
const EMPTY: i32 = -FAR;

/// The clearance of a run with nothing to stop it, which no number of passing items uses up.
const UNBOUNDED: i64 = i64::MAX / 2;

/// A run, and the one that it follows.
#[derive(Clone, Copy)]
struct Pace {
    slot: Slot,
    ahead: Slot,
}

/// The runs of one shard. All runs of a chain are in the same one.
pub(crate) struct Runs {
    racks: Vec<Rack>,
    /// By slot, up to the last that has been used.
    ids: Vec<RunId>,
    vacant: Vec<Slot>,
    /// Some rack may be restless.
    is_awake: bool,
    trails: Trails,
    pool: Pool,
    /// The runs that may have a slower one ahead, each after the one that it follows. Only these
    /// can catch up with the item ahead, so only these are corrected after the vector pass.
    paced: Vec<Pace>,
    /// `paced` lists runs that are gone or no longer belong in it.
    paced_is_stale: bool,
    /// By slot, for the runs that end at a processor.
    posts: Vec<Post>,
    /// The runs whose processors have a turn in this tick.
    due: Vec<Slot>,
    /// The runs that those turns have changed, in the order that they did.
    stale: Vec<Slot>,
    /// A tapped run for each item that has passed the end of one in this tick.
    pub passes: Vec<RunId>,
    /// The runs in which something has happened that an inserter waits for.
    pub stirred: Vec<RunId>,
    /// Ticks, wrapping.
    clock: i32,
    spacing: i32,
}

clone_in_place!(Runs {
    racks,
    ids,
    vacant,
    is_awake,
    trails,
    pool,
    paced,
    paced_is_stale,
    posts,
    due,
    stale,
    passes,
    stirred,
    clock,
    spacing
});

impl std::ops::Index<Slot> for Runs {
    type Output = Run;

    #[inline(always)]
    fn index(&self, slot: Slot) -> &Run {
        let (rack, lane) = self.rack(slot);
        &rack.runs[lane]
    }
}

impl Runs {
    pub fn new(spacing: i32) -> Self {
        Self {
            racks: Vec::new(),
            ids: Vec::new(),
            vacant: Vec::new(),
            is_awake: false,
            trails: Trails::default(),
            passes: Vec::new(),
            stirred: Vec::new(),
            pool: Pool::new(spacing),
            paced: Vec::new(),
            paced_is_stale: false,
            posts: Vec::new(),
            due: Vec::new(),
            stale: Vec::new(),
            // So that every world wraps it early on, and not only one that has run for a year.
            clock: i32::MAX - 40,
            spacing,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.ids.len() == self.vacant.len()
    }

    pub fn spacing(&self) -> i32 {
        self.spacing
    }

    pub fn id(&self, slot: Slot) -> RunId {
        self.ids[slot.index()]
    }

    /// Every slot that has been used.
    fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        (0..self.ids.len() as u32).map(Slot)
    }

    /// The runs that have items.
    pub fn occupied(&self) -> impl Iterator<Item = Slot> {
        self.slots().filter(|&slot| self[slot].len() > 0)
    }

    pub fn set_tapped(&mut self, slot: Slot, tapped: bool) {
        self.run_mut(slot).tapped = tapped;
    }

    pub fn item_count(&self) -> u64 {
        self.slots().map(|slot| self[slot].len() as u64).sum()
    }

    /// Adds an empty run that is linked to nothing.
    pub fn add(&mut self, id: RunId, length: i32, speed: Speed) -> Slot {
        // Items are a spacing apart, from a spacing and half a tile before the start, waiting in a
        // connector, to half a tile past the end, on offer.
        let most_items = (length + TILE) / self.spacing + 2;
        let ring = self.pool.allocate(most_items as usize);
        let slot = self.vacant.pop().unwrap_or_else(|| self.new_slot());
        self.ids[slot.index()] = id;
        let RunMut { run, block, lane, .. } = self.get_mut(slot);
        *run = Run { ring, speed, entry_speed: speed, length, ..Run::VACANT };
        block.speed[lane] = speed.narrow();
        slot
    }

    fn new_slot(&mut self) -> Slot {
        if self.ids.len() == self.racks.len() * LANES {
            if self.racks.len() == self.racks.capacity() {
                self.racks.reserve_exact(self.racks.len() / 8 + 1);
            }
            self.racks.push(Rack::vacant());
        }
        memory::reserve(&mut self.ids, 1);
        self.ids.push(RunId::default());
        Slot(self.ids.len() as u32 - 1)
    }

    /// Drops a run with its items.
    pub fn remove(&mut self, slot: Slot) {
        self.detach(slot);
        self.forget_trail(slot);
        self.vacant.push(slot);
        let RunMut { run, block, lane, pool, .. } = self.get_mut(slot);
        pool.release(std::mem::replace(&mut run.ring, Ring::NONE));
        (block.front[lane], block.stop[lane]) = (EMPTY, EMPTY);
    }

    /// Frees a run from its neighbours for an edit. Its items stay where they stand.
    pub fn detach(&mut self, slot: Slot) {
        self.relink(slot, |run| {
            (run.ahead, run.behind, run.machine) = (Link::None, Link::None, Machine::None);
        });
        self.unbind(slot);
        self.paced_is_stale |= self.is_paced(slot);
        let (rack, lane) = self.rack_mut(slot);
        rack.paced &= !(1 << lane);
    }

    pub fn link_ahead(&mut self, slot: Slot, link: Link) {
        self.relink(slot, |run| run.ahead = link);
    }

    pub fn link_behind(&mut self, slot: Slot, link: Link) {
        self.relink(slot, |run| run.behind = link);
    }

    fn relink(&mut self, slot: Slot, change: impl FnOnce(&mut Run)) {
        let (rack, lane) = self.rack_mut(slot);
        rack.relink(lane, change);
    }

    /// Packs the items, if edits have left the pool with too many holes.
    pub fn compact(&mut self) {
        self.limit_trails();
        let runs = self.racks.iter_mut().flat_map(|rack| &mut rack.runs);
        self.pool.compact(runs.map(|run| &mut run.ring));
    }

    /// Has every tick hold a run behind the items ahead of it, after the runs already paced.
    /// An edit detaches all the runs that it is going to before it paces any.
    pub fn pace(&mut self, slot: Slot) {
        let Link::Run(ahead) = self[slot].ahead else { return };
        self.prune_paced();
        let (rack, lane) = self.rack_mut(slot);
        rack.paced |= 1 << lane;
        memory::reserve(&mut self.paced, 1);
        self.paced.push(Pace { slot, ahead });
    }

    fn is_paced(&self, slot: Slot) -> bool {
        let (rack, lane) = self.rack(slot);
        rack.paced & 1 << lane != 0
    }

    fn prune_paced(&mut self) {
        if std::mem::take(&mut self.paced_is_stale) {
            let mut paced = std::mem::take(&mut self.paced);
            paced.retain(|pace| self.is_paced(pace.slot));
            self.paced = paced;
        }
    }

    #[inline(always)]
    fn rack(&self, slot: Slot) -> (&Rack, usize) {
        let (rack, lane) = slot.split();
        (&self.racks[rack], lane)
    }

    /// Unlike [`Self::get_mut`], this and [`Self::run_mut`] wake nothing.
    #[inline(always)]
    fn rack_mut(&mut self, slot: Slot) -> (&mut Rack, usize) {
        let (rack, lane) = slot.split();
        (&mut self.racks[rack], lane)
    }

    #[inline(always)]
    fn run_mut(&mut self, slot: Slot) -> &mut Run {
        let (rack, lane) = self.rack_mut(slot);
        &mut rack.runs[lane]
    }
}

impl HeapSize for Runs {
    fn heap_size(&self) -> usize {
        let runs = self.racks.heap_size() + self.ids.heap_size() + self.pool.heap_size();
        let history = self.trails.heap_size() + self.passes.heap_size();
        let lists = self.vacant.heap_size() + self.paced.heap_size();
        let machines = self.posts.heap_size()
            + self.due.heap_size()
            + self.stale.heap_size()
            + self.stirred.heap_size();
        runs + history + lists + machines
    }
}
