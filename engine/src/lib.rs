//! A conveyor-belt engine that factory games embed as their backend.
//!
//! A game lays parts on the grid of a [`World`], calls [`World::step`] each tick, and asks
//! [`World::view`] for the items to draw. All state is integers, so the same inputs give the same
//! world on every processor and any number of threads.
//!
//! ```
//! use beltwork::{Belt, Config, Direction::East, Kind, Rect, Sink, Source, World};
//!
//! const IRON: Kind = Kind(0);
//!
//! let mut world = World::new(Config::default())?;
//! world.build((0, 0), Source::new(East, IRON).count(1))?;
//! world.build((1, 0), Belt::new(East))?;
//! world.build((2, 0), Sink::new())?;
//!
//! let mut visible = Vec::new();
//! world.step_by(15);
//! world.view(Rect::EVERYWHERE, 1.0, &mut visible);
//! assert_eq!(visible[0].position(), [1.375, 0.5]);
//!
//! world.step_by(60);
//! assert_eq!(world.delivered((2, 0)), Some(vec![(IRON, 1)]));
//! # Ok::<(), beltwork::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | choose the tick rate, spacing, lanes, speed and model | [`Config`] |
//! | describe a [`Part`] | [`Belt`], [`Connector`], [`Source`], [`Sink`], [`Processor`], [`Station`] |
//! | route items | [`Splitter`], [`Tunnel`], [`Crossing`], [`Link`], [`Inserter`] |
//! | build in 3D, with no grid | [`free::World`] |
//! | program a [`Machine`] | [`Transform`], [`Store`], or the built-in [`Transformer`], [`Storage`] and [`Assembler`] |
//! | build and edit, also while items flow | [`World::apply`], [`Command`], [`Stamp`] |
//! | switch power, or lay belts by edge | [`Command::SetPower`], [`Model::Edges`] |
//! | draw | [`World::view`], [`World::view_stacks`], [`World::view_arms`], [`World::view_links`], [`World::view_tiles`], [`World::pick`], [`World::summarise`] |
//! | run machines in the game's own code | [`Port`], [`Command::Grant`], [`Command::Send`], [`World::take_arrivals`] |
//! | hear what happened | [`World::subscribe`], [`World::take_events`], [`Command::Meter`], [`World::why_stuck`] |
//! | save and load | [`World::save`], [`World::load`], [`Registry`] |
//! | look inside | [`World::stats`], [`World::part`], [`World::items_on`], [`World::chain_at`], [`World::diagnostics`] |
//! | keep peers in lockstep, and roll back | [`World::state_hash`], [`Snapshot`], [`Log`] |
//!
//! The `parallel` feature, which is on by default, spreads busy ticks over the current rayon pool.
//!
//! A program that is written against one release keeps working in every later one, and so do its
//! saves. Types that may grow are `#[non_exhaustive]` or have private fields, and the others say
//! that they are fixed.

// The layers, from the lowest. Each imports only those before it. The blank lines keep that order.
mod base;

mod parts;

mod sim;

mod graph;

mod step;

mod network;

mod layout;

mod query;

mod world;

pub use base::error::{Error, LoadError, Problem};
pub use base::event::{Arrival, Event, Happening, Topics};
pub use base::geometry::{Curve, Direction, Lane, Sides, Tile};
pub use base::item::{Item, Kind};
pub use base::production::{Production, Tag};
pub use base::units::UNITS_PER_TILE;
pub use layout::command::{Applied, Command, Displaced, Fill};
pub use layout::tiles::{Diagnostic, Figure, Oddity};
pub use parts::config::{Config, Model};
pub use parts::machine::{
    Activity, Adjustment, Assembler, Exits, Inlet, Machine, MachineStatus, Misbehaviour, Port,
    Recipe, Registry, Storage, Store, Transform, Transformer, Transforms,
};
#[doc(hidden)]
pub use parts::part::Setting;
pub use parts::part::public::*;
pub use query::inspect::{Chain, ChainEnd, Fault, Stats};
pub use query::space::{Bounds, VisibleArm3, VisibleItem3};
pub use query::stuck::{Reason, Stuck};
pub use query::view::{
    ChunkSummary, Picked, Rect, VisibleArm, VisibleItem, VisibleStack, VisibleTile,
};
pub use sim::arms::ArmPhase;
pub use sim::kernel::Kernel;
pub use world::{Log, PortState, Reading, Refusal, Snapshot, Stamp, World};

pub mod free {
    //! Free-form worlds, which have no grid.
    //!
    //! A game places [`Part`]s at points in 3D, and joins their ports by [`Belt`]s that follow
    //! polylines or splines. It names each by a [`Handle`]. Distances are still in tiles, so a game
    //! chooses how many of its metres make one.
    //!
    //! ```
    //! use beltwork::free::{Belt, World};
    //! use beltwork::{Bounds, Config, Curve, Kind, Sink, Source};
    //!
    //! let mut world = World::new(Config::default())?;
    //! let (mine, top) = ([0.0, 0.0, 0.0], [4.0, 0.0, 3.0]);
    //! let source = world.place(mine, Source::new(None, Kind(0)).count(1))?;
    //! let sink = world.place(top, Sink::new())?;
    //! world.lay(source.port(0), Belt::new(Curve::line(mine, top)), sink.port(0))?;
    //!
    //! let mut visible = Vec::new();
    //! world.step_by(60);
    //! world.view(Bounds::EVERYWHERE, 1.0, &mut visible);
    //! assert_eq!(visible[0].direction, [0.8, 0.0, 0.6]);
    //!
    //! world.step_by(120);
    //! assert_eq!(world.delivered(sink), Some(vec![(Kind(0), 1)]));
    //! # Ok::<(), beltwork::Error>(())
    //! ```

    pub use crate::layout::free::{Applied, Command, Displaced, Handle, Port, Spot};
    pub use crate::parts::free::{Belt, Connector, Part};
    pub use crate::query::space::Picked;
    pub use crate::world::free::{Arrival, Event, Fault, Log, Snapshot, Stuck, World};
}
