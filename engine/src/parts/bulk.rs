//! Limits how much memory a save may expand to, as a guard against decompression bombs.
//!
//! A save writes a repeated tile, part or machine only once, so a few bytes could describe a huge
//! world. A save's *bulk* estimates the loaded size by counting every copy, and the loader refuses
//! a body that is too short for its bulk. The writer pads such a body with zeros, so every save
//! that the engine wrote can be loaded. The constants here are part of the file format.

use crate::base::geometry::Curve;
use crate::base::wire::{Read, require};
use crate::parts::config::Config;
use crate::parts::part::Part;

/// The bulk that is allowed however short the body is.
const FREE: u64 = 1 << 20;

/// The further bulk that each byte of the body allows.
const PER_BYTE: u64 = 8;

/// This many bytes of a part or a machine count as one unit of bulk, as one tile does.
const BYTES_PER_TILE: usize = 8;

/// Belts reserve memory for all the items that they could hold. Room for this many items counts as
/// one unit of bulk.
const ROOM_PER_TILE: u64 = 8;

/// The least length of a body with this bulk.
pub(crate) fn least_length(bulk: u64) -> u64 {
    bulk.saturating_sub(FREE).div_ceil(PER_BYTE)
}

/// The bulk of one copy of a part. `bytes` is its saved size, including its machine.
pub(crate) fn of_part(part: &Part, bytes: usize, config: &Config) -> u64 {
    let (width, height) = part.size();
    let path = if let Part::Link(link) = part { link.get_path() } else { None };
    let belt = of_belt(part.outline().belts.into(), path.map_or(0.0, Curve::length), config);
    of_bytes(bytes).max(u64::from(width) * u64::from(height)).max(belt)
}

/// The bulk of so many tiles of belt, which are drawn along a line of `extent` tiles.
pub(crate) fn of_belt(tiles: u64, extent: f64, config: &Config) -> u64 {
    (tiles * u64::from(config.lanes * config.items_per_tile) / ROOM_PER_TILE).max(extent as u64)
}

pub(crate) fn of_bytes(bytes: usize) -> u64 {
    (bytes / BYTES_PER_TILE) as u64
}

/// Adds up the bulk of a save while it loads, and fails once the body is too short for it.
pub(crate) struct BulkBudget {
    length: u64,
    bulk: u64,
}

impl BulkBudget {
    pub fn new(body_length: usize) -> Self {
        Self { length: body_length as u64, bulk: 0 }
    }

    pub fn spend(&mut self, bulk: u64) -> Read<()> {
        self.bulk = self.bulk.saturating_add(bulk);
        require(least_length(self.bulk) <= self.length, "its length, for so large a world,")
    }

    /// Checks that what is left of the body is padding, and no more than was needed.
    pub fn finish(self, rest: &[u8]) -> Read<()> {
        let is_padding = least_length(self.bulk) == self.length && rest.iter().all(|&it| it == 0);
        require(rest.is_empty() || is_padding, "a length")
    }
}
