//! A world that a player builds in and watches, with no window, panels or files.
//!
//! A [`Sandbox`] takes [`Input`] and says what there is to show, and a [`Stage`] turns that into
//! quads. The viewer and the playground are its two *hosts*: each adds a screen, controls and a
//! place for saves. It is written as a game would be, on the engine's public API alone. The
//! viewer's tests play it.
//!
//! ```
//! use beltwork_sandbox::{Action, Button, Input, Sandbox, Tool};
//! use beltwork_scenarios::Scenario;
//!
//! let scenario = Scenario::empty(Default::default(), &["log"])?;
//! let mut sandbox = Sandbox::new(scenario, [1280.0, 800.0], Default::default());
//! let [start, end] = [[2.5, 3.5], [6.5, 3.5]].map(|point| sandbox.camera().pixel(point));
//! for input in [
//!     Input::Key(Action::Take(Tool::Belt)),
//!     Input::Moved(start),
//!     Input::Pressed(Button::Left),
//!     Input::Moved(end),
//!     Input::Released(Button::Left),
//! ] {
//!     sandbox.handle(input);
//! }
//! assert_eq!(sandbox.world().parts().len(), 5);
//! # Ok::<(), beltwork::Error>(())
//! ```

mod clock;
mod editor;
mod hover;
mod icons;
mod input;
pub mod keys;
mod navigation;
mod power;
mod probe;
mod production;
mod sandbox;
mod stage;
mod timings;

pub use clock::Clock;
pub use editor::{Editor, Ghost, Plan, Settings, Tool};
pub use hover::Hover;
pub use icons::Icons;
pub use input::{Action, Button, Input};
pub use navigation::Margins;
pub use production::Curve;
pub use sandbox::{Notice, Sandbox};
pub use stage::{Drawn, Stage};
pub use timings::{Mean, Timings};

/// What there is to make in a new world.
pub const ITEMS: [&str; 8] = ["log", "plank", "chair", "iron", "gear", "copper", "wire", "stone"];

/// The most of a frame that a host lets ticks take.
pub const TICK_BUDGET: std::time::Duration = std::time::Duration::from_millis(25);
