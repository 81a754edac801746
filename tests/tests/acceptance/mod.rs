//! The scenarios in `cases/`, and what each must do.

mod belts;
mod case;
mod edits;
mod lanes;
mod machines;
