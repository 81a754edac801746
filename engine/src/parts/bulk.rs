//! What keeps a short save from standing for a vast world.
//!
//! A save writes rows of tiles, parts and machines once, however many copies there are. Its *bulk*
//! counts every copy, and its body must be long enough for that. A world that would save shorter is
//! padded, so the limit refuses no save that the engine wrote. The figures are part of the format.

use crate::base::wire::{Read, require};
use crate::parts::config::Config;
use crate::parts::part::Part;

/// What a body of any length may stand for.
const FREE: u64 = 1 << 20;

/// What each of its bytes may stand for beyond that.
const PER_BYTE: u64 = 8;

/// So many bytes of a part or a machine count as one tile does.
const BYTES_PER_TILE: usize = 8;

/// Belts reserve memory for all the items that they could hold. Room for so many counts likewise.
const ROOM_PER_TILE: u64 = 8;

/// The least length of a body with this bulk.
pub(crate) fn least_length(bulk: u64) -> u64 {
    bulk.saturating_sub(FREE).div_ceil(PER_BYTE)
}

/// Of one copy of a part that takes so many bytes, with its machine's.
pub(crate) fn of_part(part: &Part, bytes: usize, config: &Config) -> u64 {
    let (width, height) = part.size();
    let belts = match part {
        Part::Source(_) | Part::Sink(_) | Part::Station(_) | Part::Inserter(_) => 0,
        Part::Tunnel(tunnel) if !tunnel.is_exit => tunnel.reach.into(),
        Part::Connector(_) | Part::Splitter(_) => 4,
        _ => 1,
    };
    let room = belts * u64::from(config.lanes * config.items_per_tile);
    of_bytes(bytes).max(u64::from(width) * u64::from(height)).max(room / ROOM_PER_TILE)
}

pub(crate) fn of_bytes(bytes: usize) -> u64 {
    (bytes / BYTES_PER_TILE) as u64
}

/// The bulk of a body that is being read.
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
