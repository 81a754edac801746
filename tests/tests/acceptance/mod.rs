//! The scenarios in `cases/`, and what each must do.

mod belts;
mod case;
mod edits;
mod inserters;
mod lanes;
mod machines;
mod production;
