//! The C interface against the Rust API, and the files that are generated from it.

mod header;
mod twins;
mod variants;
