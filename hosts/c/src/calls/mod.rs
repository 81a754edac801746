//! The functions of the interface, with their handles and records, in the order of the header.

mod handle;
mod threads;

mod world;

mod edits;

mod stamps;

mod views;

mod events;

mod reports;

mod queries;

mod production;

mod chains;

mod survey;

mod saves;

mod logs;

mod space;

mod freeform;

use beltwork::Tile;

use crate::boundary::{BwBuffer, Outcome, required};
use crate::describe::BwTile;

pub use chains::*;
pub use edits::*;
pub use events::*;
pub use freeform::*;
pub use handle::BwWorld;
pub use logs::*;
pub use production::*;
pub use queries::*;
pub use reports::*;
pub use saves::*;
pub use space::*;
pub use stamps::*;
pub use survey::*;
pub use views::*;
pub use world::*;

fn give_tiles(tiles: &[Tile], buffer: Option<&mut BwBuffer>) -> Outcome {
    required(buffer, "tiles")?.copy::<BwTile>(bytemuck::cast_slice(tiles))
}
