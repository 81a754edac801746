//! The hot data: all that a tick reads and writes.
//!
//! A world is divided into [shards](shard), which threads step on their own. A shard holds
//! [segments] of belt with their [items], the [nodes] at their ends, and the [inserters] and
//! [contacts] that move items by no belt. Each of these sleeps until one of its [timers] is due,
//! and measures distance and time by the [clocks] of its power group. Nothing here knows where on
//! the grid a belt lies.

pub mod arms;
pub mod clocks;
pub mod contacts;
pub mod inserters;
pub mod items;
pub mod kernel;
pub mod loops;
pub mod nodes;
pub mod rate_limiter;
pub mod reports;
pub mod segments;
pub mod shard;
pub mod table;
pub mod timers;
