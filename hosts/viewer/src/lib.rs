//! All of the viewer but its window: a [`Sandbox`](beltwork_sandbox::Sandbox) with panels to click
//! on, and a file to save to.

mod controls;
mod files;
mod viewer;

pub use controls::{Area, Control, STATUS_HEIGHT, layout_size};
pub use files::SaveFile;
pub use viewer::Viewer;
