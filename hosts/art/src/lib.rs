//! How Beltwork's worlds look, in the viewer, the playground and the pictures of `beltwork render`.
//!
//! A [`Painter`] turns what a [`Camera`] sees into a [`Scene`]: a list of tinted quads, each of one
//! [`Sprite`]. Sprites are drawn in code, at any size. Where items would be too small to see, a
//! [`Map`] shows their density instead. A graphics card draws both with an [`Atlas`], and a
//! [`Studio`] makes pixels of them with no window. All of it is on the engine's public API.
//!
//! ```
//! use beltwork_art::{Camera, Studio};
//! use beltwork_scenarios::Scenario;
//!
//! let scenario = Scenario::parse("belt.toml", b"map = '>>>'")?;
//! let camera = Camera { origin: [0.0, 0.0], scale: 32.0, size: [96.0, 32.0] };
//! assert_eq!(Studio::new(camera).shoot(&scenario, 1.0).len(), 96 * 32);
//! # Ok::<(), beltwork_scenarios::Error>(())
//! ```

mod atlas;
mod camera;
pub mod colour;
mod looks;
mod map;
mod paint;
mod scene;
mod sprites;
mod studio;

pub use atlas::Atlas;
pub use camera::{Camera, footprint};
pub use colour::Colour;
pub use looks::{Look, Looks};
pub use map::Map;
pub use paint::{Painter, Style};
pub use scene::{Quad, Scene, Spot};
pub use sprites::Sprite;
pub use studio::Studio;
