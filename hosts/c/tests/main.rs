//! The C interface against the Rust API, and the files that are generated from it.

mod csharp;
mod generated;
mod twins;
mod variants;
