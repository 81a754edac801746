//! Views in 3D: of the items on links, and of all that is in a free-form world.
//!
//! A [`CourseIndex`](crate::layout::course_index) gives the stretches of belt near a box.
//! [`items`] finds the items whose centres are on each, and [`edge`] turns their distances into
//! points. [`arms`] poses the inserters, and [`pick`](mod@pick) finds what a ray touches.

mod arms;
mod bounds;
mod edge;
mod items;
mod pick;

pub use arms::VisibleArm3;
pub(crate) use arms::view_arms;
pub use bounds::Bounds;
pub use items::VisibleItem3;
pub(crate) use items::{view_belts, view_links};
pub use pick::Picked;
pub(crate) use pick::pick;
