//! A Bevy plugin for the [`beltwork`] conveyor-belt engine. `docs/bevy.md` is its manual.
//!
//! A game adds [`BeltworkPlugin`] and inserts a [`BeltWorld`]. The plugin then steps that world in
//! `FixedUpdate`, at the world's tick rate.
//!
//! ```
//! use bevy_app::App;
//! use bevy_beltwork::beltwork::{Command, Config, Direction::East, Kind, Sink, Source, World};
//! use bevy_beltwork::{Batch, BeltWorld, BeltworkPlugin};
//! use bevy_time::{TimePlugin, TimeUpdateStrategy};
//!
//! let mut app = App::new();
//! app.add_plugins((TimePlugin, BeltworkPlugin))
//!     .insert_resource(BeltWorld(World::new(Config::default())?))
//!     .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
//!
//! app.world_mut().write_message(Batch::new([
//!     Command::build((0, 0), Source::new(East, Kind(0)).count(3)),
//!     Command::build((1, 0), Sink::new()),
//! ]));
//! (0..60).for_each(|_| app.update());
//! assert_eq!(app.world().resource::<BeltWorld>().delivered((1, 0)), Some(vec![(Kind(0), 3)]));
//! # Ok::<(), bevy_beltwork::beltwork::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | query, save or replace the world | [`BeltWorld`] |
//! | build and edit | [`Batch`], [`BatchOutcome`] |
//! | hear what happened | [`BeltEvent`], [`BeltArrival`] |
//! | order systems around the tick | [`BeltworkSystems`] |
//! | draw between ticks | [`TickFraction`] |
//!
//! The `draw` feature adds `ItemSprites`, which draws the items, and `TileGrid`, which converts
//! between tiles and Bevy's coordinates. The `parallel` feature, which is on by default, spreads
//! busy ticks over rayon's global pool.

mod batch;
mod clock;
#[cfg(feature = "draw")]
mod draw;
mod plugin;
mod step;
mod world;

pub use batch::{Batch, BatchOutcome};
pub use beltwork;
pub use clock::TickFraction;
#[cfg(feature = "draw")]
pub use draw::{ItemSprites, Look, TileGrid};
pub use plugin::{BeltworkPlugin, BeltworkSystems};
pub use step::{BeltArrival, BeltEvent};
pub use world::{BeltWorld, Simulation};
