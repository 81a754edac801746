//! Views: what a game needs to draw one rectangle of the world.
//!
//! [`items`] places the items, [`arms`] poses the inserters, [`tiles`] describes the parts,
//! [`summary`] gives totals for a distant camera, and [`pick`](mod@pick) finds the item under a
//! point. The first four fill a buffer of plain records that the game owns. Their cost follows what
//! is in the rectangle, and not the size of the world.

mod arms;
mod centres;
mod items;
mod pick;
mod place;
mod records;
mod rect;
mod summary;
mod tiles;

pub use arms::VisibleArm;
pub(crate) use arms::{swing_progress, view_arms};
pub(crate) use centres::{Found, to_come};
pub(crate) use items::view;
pub use pick::Picked;
pub(crate) use pick::pick;
pub use records::{VisibleItem, VisibleStack};
pub use rect::Rect;
pub use summary::ChunkSummary;
pub(crate) use summary::summarise;
pub use tiles::VisibleTile;
pub(crate) use tiles::{describe, view_tiles};
