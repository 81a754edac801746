//! The scenarios in `cases/`, and what each must do.

mod belts;
mod case;
mod edits;
mod inserters;
mod lanes;
mod links;
mod machines;
mod production;
