//! The chains that a tile is in.

use beltwork::{Chain, ChainEnd, World};
use bytemuck::{Pod, Zeroable};

use super::give_tiles;
use super::handle::{BwWorld, ask};
use crate::boundary::{BwBuffer, BwStatus, Code, Failure, Outcome, Record, required};
use crate::describe::{BwDirection, BwItem, BwLane, BwTile};

/// Distances along a chain are in these parts of a tile.
pub const BW_UNITS_PER_TILE: i32 = 57600;

const _: () = assert!(BW_UNITS_PER_TILE == beltwork::UNITS_PER_TILE);

/// What a chain starts or ends at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct BwChainEnd(pub u32);

impl BwChainEnd {
    /// Nothing: it is not fed, or has a dead end.
    pub const OPEN: Self = Self(0);
    /// Its own other end.
    pub const RING: Self = Self(1);
    /// A connector, source, sink or station.
    pub const PART: Self = Self(2);
}

/// A series of belts with one start and one end, or a closed ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwChain {
    /// The tile that it starts on.
    pub first_tile: BwTile,
    /// The way that items travel at its start.
    pub heading: BwDirection,
    /// Which lane it is.
    pub lane: BwLane,
    /// What it starts at.
    pub start: BwChainEnd,
    /// What it ends at.
    pub end: BwChainEnd,
    /// If it starts at a part, that part's north-west tile.
    pub start_part: BwTile,
    /// Likewise for its end.
    pub end_part: BwTile,
    /// The distance of its end.
    pub length: i64,
    /// The place among its tiles of the one that was asked about.
    pub index: u64,
}

impl Record for BwChain {}

impl From<(Chain<'_>, u64)> for BwChain {
    fn from((chain, index): (Chain, u64)) -> Self {
        let [(start, start_part), (end, end_part)] =
            [chain.start(), chain.end()].map(|it| match it {
                ChainEnd::Open => (BwChainEnd::OPEN, BwTile::default()),
                ChainEnd::Ring => (BwChainEnd::RING, BwTile::default()),
                ChainEnd::Part(tile) => (BwChainEnd::PART, tile.into()),
                other => panic!("{other:?} has no form in C"),
            });
        let (first_tile, length) = (chain.first_tile().into(), chain.length());
        let (heading, lane) = (Code::of(chain.heading()), Code::of(chain.lane()));
        Self { first_tile, heading, lane, start, end, start_part, end_part, length, index }
    }
}

/// An item on a chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct BwChainItem {
    /// How far its leading edge is from the start. At zero or less it waits inside the part there.
    pub distance: i64,
    /// The item.
    pub item: BwItem,
}

impl Record for BwChainItem {}

fn nth_chain(world: &World, tile: (i32, i32), nth: u32) -> Outcome<Chain<'_>> {
    world.chains_at(tile).get(nth as usize).map(|it| it.0).ok_or(Failure::NOT_FOUND)
}

/// Gives each `BwChain` that a tile is in, left lanes first. A connector is in none, and a crossing
/// in one for each axis and lane.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_chains_at(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    chains: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        required(chains, "chains")?
            .fill(host.world.chains_at((x, y)).into_iter().map(BwChain::from))
    })
}

/// Gives each `BwTile` of the `nth` of those chains, from start to end; or `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_chain_tiles(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    nth: u32,
    tiles: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let tiles = required(tiles, "tiles")?;
        give_tiles(&nth_chain(&host.world, (x, y), nth)?.tiles(), Some(tiles))
    })
}

/// Gives each `BwChainItem` of the `nth` of those chains, front to back; or `BW_STATUS_NOT_FOUND`.
#[unsafe(no_mangle)]
pub extern "C" fn bw_world_chain_items(
    world: Option<&BwWorld>,
    x: i32,
    y: i32,
    nth: u32,
    items: Option<&mut BwBuffer>,
) -> BwStatus {
    ask(world, |host| {
        let items = required(items, "items")?;
        let found = nth_chain(&host.world, (x, y), nth)?.items().into_iter();
        items.fill(found.map(|(distance, item)| BwChainItem { distance, item: item.into() }))
    })
}
