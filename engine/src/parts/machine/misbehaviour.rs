//! The faults that a machine can have, which `World::faults` reports.

/// Something that a machine asked for, and the engine could not do. No item is lost by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Misbehaviour {
    /// It answered with more than [`Transforms::MAX`](crate::Transforms::MAX) transforms.
    TooManyTransforms,
    /// A wait or an alarm was negative, not a number, or over a million seconds.
    TimeOutOfRange,
    /// A set of exits was empty, or named one that the part does not have.
    NoSuchExit,
}
