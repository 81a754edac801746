//! The C interface of the Beltwork engine.
