//! The small types that the settings of several parts have.

use crate::base::wire::{wire_fields, wire_variants};

/// Parts that share a power level. The game chooses what each number means.
///
/// It is that number and no more. A group is at full power until it is
/// [set](crate::Command::SetPower).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PowerGroup(pub u32);

/// How a belt that is fed from several sides merges them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// The sides take turns.
    #[default]
    Fair,
    /// The belt from behind goes first, and the sides fill its gaps.
    SideLoad,
}

/// One of a splitter's two tiles, as seen facing the way that it does. There will be no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Half {
    /// The north tile of a splitter that faces east.
    Left,
    /// The south tile of a splitter that faces east.
    Right,
}

/// The lane that an inserter drops on, in a world with two lanes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DropLane {
    /// The one further from the inserter. If the belt runs towards it or away, the right one.
    #[default]
    Far,
    /// The other one.
    Near,
    /// The left one, as seen along the belt.
    Left,
    /// The right one.
    Right,
}

wire_variants!(DropLane, "a lane" { 0 => Far, 1 => Near, 2 => Left, 3 => Right, });
wire_fields!(PowerGroup { 0 });
wire_variants!(Join, "a way of joining" { 0 => Fair, 1 => SideLoad, });
wire_variants!(Half, "a half" { 0 => Left, 1 => Right, });
