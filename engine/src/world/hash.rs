//! The state hash, by which peers check that their worlds agree.
//!
//! It is a sum of one digest for each part, node and item, so storage order cannot affect it. An
//! item is hashed by its chain and its distance along the chain, so the cuts between segments
//! cannot either.

use super::World;
use super::simulation::Simulation;
use crate::base::digest::Digest;
use crate::network::Network;
use crate::parts::config::{Config, Model};
use crate::parts::part::Join;
use crate::sim::kernel::Kernels;
use crate::sim::shard::Shard;

impl World {
    /// A hash of the tick and all that decides the future, and of nothing about how it is stored.
    /// Peers in a lockstep game compare it to learn that they still agree.
    pub fn state_hash(&self) -> u64 {
        self.sim.state_hash(self.config(), self.grid.digest())
    }
}

impl Simulation {
    /// `sum` is the layout's share.
    pub fn state_hash(&self, config: &Config, mut sum: Digest) -> u64 {
        sum += self.network.digest();
        for shard in self.network.state.shards.iter() {
            sum += items(&self.network, shard, &self.kernels);
        }
        let &Config { tick_rate, items_per_tile, lanes, speed, join, model } = config;
        let config =
            Digest::of("world").and(tick_rate).and(items_per_tile).and(lanes).and(speed.to_bits());
        config.and(join == Join::Fair).and(model == Model::Tiles).and(self.tick).and(sum).into()
    }
}

fn items(network: &Network, Shard { segments, .. }: &Shard, kernels: &Kernels) -> Digest {
    let mut sum = Digest::default();
    for slot in segments.slots().filter(|&slot| !segments[slot].is_empty()) {
        let segment = segments.id(slot);
        let (origin, chain_offset) = (
            network.graph.origin(network.graph.chain_of(segment)),
            network.graph.chain_offset(segment),
        );
        let origin = origin.digest();
        segments.visit_batches(slot, 0..segments[slot].len(), kernels, |_, distances, batch| {
            // A distance takes 48 bits at most, so one round of mixing serves for the kind too.
            let digests = distances.iter().zip(batch.kinds).map(|(&distance, kind)| {
                origin.and(
                    chain_offset.to_chain_distance(distance).cast_unsigned() << 16
                        | u64::from(kind.0),
                )
            });
            if batch.payloads.is_empty() && batch.extras.is_empty() {
                return digests.for_each(|digest| sum += digest);
            }
            for (index, mut digest) in digests.enumerate() {
                let stack = batch.stack(index);
                if stack.item().payload() != 0 {
                    digest = digest.and(stack.item().payload());
                }
                if stack.extra != 0 {
                    digest = digest.and(Digest::of("stack")).and(stack.extra);
                }
                sum += digest;
            }
        });
    }
    sum
}
