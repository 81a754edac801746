//! What a game draws, worked out for a rectangle and nothing outside it.

mod items;
mod pick;
mod place;
mod rect;
mod summary;
mod tiles;

pub use items::VisibleItem;
pub(crate) use items::view;
pub use pick::Picked;
pub(crate) use pick::pick;
pub use rect::Rect;
pub use summary::ChunkSummary;
pub(crate) use summary::summarise;
pub use tiles::{Figure, VisibleTile};
pub(crate) use tiles::{describe, view_tiles};
