//! Runs in groups, each stored with its columns, so that one lookup finds all that a run has.

use bytemuck::Zeroable;

use super::{EMPTY, Link, Run};
use crate::ids::{Role, Slot};
use crate::kernel::{Alarms, Block, LANES, prefetch};

/// One end of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum End {
    Entry,
    Exit,
}

/// What an alarm at one end of a run is for. It repeats what the run's link says, so that a tick
/// can sort its alarms without a branch, and before the runs have come from memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    /// The chain goes on, or has a dead end.
    Cross,
    /// It goes on past a processor.
    Process,
    /// The run stands in for its source or sink.
    StandIn,
    /// A node that needs other shards too.
    Remote,
    /// A node of [`Role::Source`] or [`Role::Sink`].
    Plain,
    Join,
    Split,
    Other,
}

impl Duty {
    pub const COUNT: usize = 8;

    pub(super) fn of(run: &Run, end: End) -> Self {
        match run.link(end) {
            Link::Run(_) if end == End::Exit && run.has_machine() => Self::Process,
            Link::Run(_) | Link::None => Self::Cross,
            Link::Spring(_) | Link::Drain(_) => Self::StandIn,
            Link::Node(node) if !node.level.is_local() => Self::Remote,
            Link::Node(node) => match node.role {
                Role::Source | Role::Sink => Self::Plain,
                Role::Join => Self::Join,
                Role::Split => Self::Split,
                Role::Other => Self::Other,
            },
        }
    }
}

/// What has been noted since a rack was last advanced, for [drawing](super::trail). The sets have a
/// bit for each run, and no run is in two.
#[derive(Clone, Copy, Default)]
pub(super) struct Marks {
    /// Its `trail` is where its last item stood.
    pub single: u64,
    /// Its `trail` is the index of a record.
    pub listed: u64,
    /// None of its items has moved. A fill of millions thus takes no memory.
    pub still: u64,
    /// Some lag is not zero.
    pub lagging: bool,
}

/// [`LANES`] runs, which are advanced and fall asleep together.
#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Rack {
    /// The rack sleeps while it is not `restless`.
    pub alarms: Alarms,
    pub marks: Marks,
    /// The runs that are in [`Runs::paced`](super::Runs::paced), a bit each.
    pub paced: u64,
    pub block: Block,
    /// By [`End`].
    pub duties: [[Duty; LANES]; 2],
    /// How far each front has been held back since it was advanced.
    pub lags: [u16; LANES],
    pub runs: [Run; LANES],
}

impl Rack {
    /// How many bytes into it the runs start.
    pub const RUNS: usize = std::mem::offset_of!(Self, runs);

    pub fn vacant() -> Self {
        Self {
            alarms: Alarms::default(),
            marks: Marks::default(),
            paced: 0,
            block: Block { front: [EMPTY; LANES], stop: [EMPTY; LANES], ..Block::zeroed() },
            duties: [[Duty::Cross; LANES]; 2],
            lags: [0; LANES],
            runs: [Run::VACANT; LANES],
        }
    }

    /// Changes a run's links or its machine.
    pub fn relink(&mut self, lane: usize, change: impl FnOnce(&mut Run)) {
        change(&mut self.runs[lane]);
        for end in [End::Entry, End::Exit] {
            self.duties[end as usize][lane] = Duty::of(&self.runs[lane], end);
        }
    }

    /// Asks for some of its runs.
    #[inline(always)]
    pub fn prefetch_runs(&self, mut lanes: u64) {
        // A few too many cost less than to mispredict where the loop ends.
        loop {
            for _ in 0..4 {
                prefetch(&self.runs, lanes.trailing_zeros() as usize);
                lanes &= lanes.wrapping_sub(1);
            }
            if lanes == 0 {
                return;
            }
        }
    }

    /// Holds a run's front back to a limit.
    #[inline(always)]
    pub fn hold_front(&mut self, lane: usize, limit: i32) {
        let front = self.block.front[lane];
        let held = limit.min(front);
        let lag = front.wrapping_sub(held).cast_unsigned().saturating_add(self.lags[lane].into());
        self.block.front[lane] = held;
        self.lags[lane] = lag.min(u16::MAX.into()) as u16;
        self.marks.lagging = true;
    }
}

impl Slot {
    /// The index of its rack, and its lane there.
    #[inline(always)]
    pub(super) fn split(self) -> (usize, usize) {
        (self.index() / LANES, self.index() % LANES)
    }
}
