//! The reference model of the rules.
