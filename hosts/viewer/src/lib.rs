//! All of the sandbox but its window: it takes [`Input`], and says what there is to show.
//!
//! It is written as a game would be, on the engine's public API alone.
//!
//! ```
//! use beltwork_scenarios::Scenario;
//! use beltwork_viewer::{Action, Button, Input, Sandbox, SaveFile, Tool};
//!
//! let scenario = Scenario::empty(Default::default(), &["log"])?;
//! let mut sandbox = Sandbox::new(scenario, SaveFile::called("new".as_ref()), [1280.0, 800.0]);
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
mod controls;
mod editor;
mod files;
mod hover;
mod input;
mod navigation;
mod power;
mod probe;
mod production;
mod sandbox;

pub use clock::Clock;
pub use controls::{Area, Control, STATUS_HEIGHT, layout_size};
pub use editor::{Editor, Ghost, Plan, Settings, Tool};
pub use files::SaveFile;
pub use hover::Hover;
pub use input::{Action, Button, Input};
pub use production::Curve;
pub use sandbox::{Notice, Sandbox};
