//! Tests of the plugin in an app with no window or renderer.

mod batches;
mod game;
mod reports;
mod time;
