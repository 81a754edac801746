//! Worlds for tests, benchmarks and hosts to share: scenario files, large generated factories, and
//! Factorio's blueprints, which [`Blueprints`] reads and a [`Balance`] judges.
//!
//! ```
//! use beltwork_scenarios::Scenario;
//!
//! let file = r#"
//!     map = "A>>>Z"
//!     legend.A = { part = "source", item = "iron", facing = "east", count = 3 }
//!     legend.Z = { part = "sink" }
//! "#;
//! let mut scenario = Scenario::parse("example.toml", file.as_bytes())?;
//! (0..600).for_each(|_| scenario.step());
//! assert_eq!(scenario.deliveries()["Z"]["iron"], 3);
//!
//! let mut save = Vec::new();
//! scenario.save(&mut save);
//! assert_eq!(Scenario::parse("example.save", &save)?.deliveries(), scenario.deliveries());
//! # Ok::<(), beltwork_scenarios::Error>(())
//! ```

mod balance;
mod blueprint;
mod commands;
mod edit;
mod error;
mod factories;
mod free;
mod game;
mod limits;
mod measure;
mod memory;
mod names;
mod open;
mod reader;
mod reports;
mod save;
mod scenario;

pub use balance::{Balance, Feed, Port, Trial, Verdict};
pub use blueprint::{
    Basis, Blueprint, Blueprints, Contents, Drain, Given, Import, Omissions, Options, Origin, Page,
    Supply,
};
pub use commands::{AnyEdit, Outcome};
pub use edit::Edit;
pub use error::Error;
pub use factories::{Factory, Line};
pub use free::FreeScenario;
pub use game::GameData;
pub use measure::{Bottleneck, Cause, Measurement, Measuring, Rates, Utilisation};
pub use open::AnyScenario;
pub use scenario::{Deliveries, Scenario};
