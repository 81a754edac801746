//! The functions for free-form worlds, grouped as those for the grid are.

mod world;

mod edits;

mod views;

mod queries;

mod reports;

mod saves;

mod logs;

use beltwork::free::Handle;

use crate::boundary::{BwBuffer, Outcome, Record, required};

pub use edits::*;
pub use logs::*;
pub use queries::*;
pub use reports::*;
pub use saves::*;
pub use views::*;
pub use world::*;

impl Record for u32 {}

fn give_handles(handles: &[Handle], buffer: Option<&mut BwBuffer>) -> Outcome {
    required(buffer, "handles")?.copy::<u32>(bytemuck::cast_slice(handles))
}
