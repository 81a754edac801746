//! Importing and judging Factorio's blueprints.

mod balance;
mod causes;
mod data;
mod drawing;
mod ends;
mod entities;
mod files;
mod inserters;
mod machines;
mod supplies;
mod works;
