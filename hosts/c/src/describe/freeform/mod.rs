//! The descriptions that only a free-form world has.

mod connector;

mod command;

pub use command::{BwFreeformCommand, BwFreeformCommandType};
pub use connector::BwFreeformConnector;
