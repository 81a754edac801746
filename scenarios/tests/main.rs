//! Scenario files, their saves, blueprints and the generated factories.

mod edits;
mod factories;
mod factorio;
mod manual;
mod reader;
mod reader_routing;
mod reader_space;
mod saves;
