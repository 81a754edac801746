//! Importing and judging Factorio's blueprints.

mod balance;
mod drawing;
mod ends;
mod entities;
mod files;
