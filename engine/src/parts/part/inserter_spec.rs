//! An inserter's settings in the engine's units. All inserters that are built alike share one spec.

use super::describe::REACH;
use super::values::DropLane;
use crate::base::digest::Digest;
use crate::base::error::{Error, Problem};
use crate::base::geometry::{Direction, Tile};
use crate::base::item::{Kind, KindMask};
use crate::base::memory::HeapSize;
use crate::base::units::{PowerLevel, Rate};

#[derive(Debug)]
pub(crate) struct InserterSpec {
    /// The rate of its clock: of an instant inserter's credit, or else [`Swing::TIME`].
    pub rate: Rate,
    pub swing: Option<Swing>,
    pub only: Option<Kind>,
    pub filter: Option<KindFilter>,
    pub(super) reach: u8,
    pub pickup: End,
    pub drop: End,
    /// Whether both ends are where its facing and reach put them.
    pub is_in_line: bool,
    pub drop_lane: DropLane,
}

impl InserterSpec {
    /// The tile that the inserter takes from and the tile that it drops on, if it stands on `tile`.
    pub fn ends(&self, tile: Tile) -> [Tile; 2] {
        [self.pickup, self.drop].map(|end| tile.plus(end.offset))
    }

    /// Settings at their defaults add nothing, so an inserter of the first release keeps its hash.
    pub(super) fn digest(&self, digest: Digest) -> Digest {
        let only = self.only.map(|kind| kind.0);
        let mut digest = digest.and(self.rate.per_tick).and(self.reach).and_maybe(only);
        if let Some(Swing { half, hand, stack, waits, .. }) = self.swing {
            digest = digest.and(Digest::of("swing")).and(half).and(hand).and(stack).and(waits);
        }
        if let Some(KindFilter { kinds, allows, .. }) = &self.filter {
            let start = digest.and(Digest::of("kinds")).and(*allows);
            digest = kinds.iter().fold(start, |digest, kind| digest.and(kind.0));
        }
        if !self.is_in_line || self.drop_lane != DropLane::Far {
            let [pickup, drop] = self.ends(Tile::default()).map(Tile::to_bits);
            digest = digest.and(Digest::of("ends")).and(pickup).and(drop).and(self.drop_lane as u8);
        }
        digest
    }
}

impl HeapSize for InserterSpec {
    fn heap_size(&self) -> usize {
        self.filter.as_ref().map_or(0, |filter| size_of_val(&*filter.kinds))
    }
}

/// The settings of an arm. Times are in millionths of a tick at full power.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    /// The time that it takes to swing one way.
    pub half: u64,
    /// How long a part-filled hand stays at a belt after its last item.
    pub linger: u64,
    pub hand: u8,
    pub stack: u8,
    /// Whether it waits for a full hand.
    pub waits: bool,
}

impl Swing {
    pub const TICK: u64 = PowerLevel::FULL.0 as u64;

    /// The rate of the clock that arms run by. Scaling it by a power level loses nothing.
    pub const TIME: Rate = Rate { per_tick: Self::TICK, per_item: Self::TICK };

    pub(super) fn new(seconds: f64, tick_rate: u32) -> Result<Self, Error> {
        Error::check_range("swing", seconds, 2.0 / f64::from(tick_rate), 1e6)?;
        let half = (seconds * f64::from(tick_rate) * (Self::TICK / 2) as f64).round() as u64;
        // 0.15 seconds, which is long enough for the next item of a slow packed belt to come.
        let linger = (3 * u64::from(tick_rate)).div_ceil(20) * Self::TICK;
        Ok(Self { half, linger, hand: 1, stack: 1, waits: false })
    }
}

/// A list of the kinds that an inserter moves, or of those that it leaves.
#[derive(Debug)]
pub(crate) struct KindFilter {
    /// Sorted, with each kind once.
    kinds: Box<[Kind]>,
    allows: bool,
    /// A superset of the kinds that pass.
    pub mask: KindMask,
}

impl KindFilter {
    const MOST: usize = 1 << 16;

    pub(super) fn new(setting: &'static str, kinds: &[Kind], allows: bool) -> Result<Self, Error> {
        if kinds.len() > Self::MOST {
            return Err(Error::new(setting, Problem::TooMany { max: Self::MOST }));
        }
        let mut kinds = kinds.to_vec();
        kinds.sort_unstable();
        kinds.dedup();
        let listed = kinds.iter().fold(KindMask::NONE, |mask, &kind| mask | KindMask::of(kind));
        Ok(Self { kinds: kinds.into(), allows, mask: if allows { listed } else { KindMask::ALL } })
    }

    #[inline]
    pub fn passes(&self, kind: Kind) -> bool {
        self.kinds.binary_search(&kind).is_ok() == self.allows
    }
}

/// Where an inserter takes, or where it drops.
#[derive(Clone, Copy, Debug)]
pub(crate) struct End {
    /// The tile, counted from the inserter's own.
    pub offset: Tile,
    /// The way from the inserter to that tile, which decides the near and far lanes. It is along
    /// the axis on which the tile is further away, or on a diagonal, along the inserter's facing.
    pub way: Direction,
}

impl End {
    pub(super) fn new(
        setting: &'static str,
        offset: Tile,
        facing: Direction,
    ) -> Result<Self, Error> {
        let most = f64::from(*REACH.end());
        Error::check_range(setting, offset.x.into(), -most, most)?;
        Error::check_range(setting, offset.y.into(), -most, most)?;
        if offset == Tile::default() {
            return Err(Error::invalid(setting, "is the inserter's own tile"));
        }
        let along = |way: &Direction| way.offset().0 * offset.x + way.offset().1 * offset.y;
        // Of equal maxima, the last is returned.
        let ways = [facing.clockwise(), facing.clockwise().opposite(), facing.opposite(), facing];
        Ok(Self { offset, way: ways.into_iter().max_by_key(along).unwrap_or(facing) })
    }
}
