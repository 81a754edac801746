//! The network's share of the state hash, except for the items on belts.
//!
//! Each record's digest includes its tile, and the digests are added up. So the result does not
//! depend on which shard holds what.

use super::Network;
use crate::base::digest::Digest;
use crate::sim::inserters::Inserter;
use crate::sim::shard::Shard;

impl Network {
    /// The hash of the state of all nodes, contacts, inserters and power groups.
    pub fn digest(&self) -> Digest {
        let (mut sum, mut scratch) = (self.state.levels.digest(), Vec::new());
        for shard in self.state.shards.iter() {
            sum += contacts(shard);
            sum += inserters(shard);
            for (_, site, node) in shard.nodes.iter() {
                let state = node.digest(&shard.segments, &mut scratch);
                sum += state.and(site.tile.to_bits()).and(site.lane as u8);
            }
        }
        sum
    }
}

fn contacts(shard: &Shard) -> Digest {
    let mut sum = Digest::default();
    for (slot, contact) in shard.contacts.iter() {
        let tile = shard.contacts.site(slot).tile;
        sum +=
            Digest::of("contact").and(tile.to_bits()).and(contact.side as u8).and(contact.used_at);
    }
    sum
}

fn inserters(shard: &Shard) -> Digest {
    let mut sum = Digest::default();
    for (slot, Inserter { state, .. }) in shard.inserters.iter() {
        let progress = match shard.arms.get(slot).filter(|arm| arm.spec.swing.is_some()) {
            Some(arm) => arm.digest(state.limiter.time_left(&shard.segments).max(0) as u64).into(),
            None => {
                let credit = state.limiter.credit(&shard.segments.clocks, shard.tick() + 1);
                credit.unwrap_or(0).cast_unsigned()
            }
        };
        let tile = shard.inserters.site(slot).tile;
        sum += Digest::of("inserter").and(tile.to_bits()).and(progress).and(state.used_at);
    }
    sum
}
