//! The flags that tell a field which is zero from one which is not given.

use super::take_given;
use crate::boundary::{Failure, Outcome};

/// Says that a field of a part or machine is given, where zero is a value too.
/// Combine with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwHas(pub u32);

impl BwHas {
    /// It draws from the group `power`.
    pub const POWER: Self = Self(1);
    /// It stops after `count` items.
    pub const COUNT: Self = Self(2);
    /// It moves just the kind `only`.
    pub const ONLY: Self = Self(4);
    /// It moves just the kinds in `any_of`, even if there are none.
    pub const ANY_OF: Self = Self(8);
    /// It takes from belts at just its `inputs`, even if there are none.
    pub const INPUTS: Self = Self(16);
    /// Its exits are independent, with a backlog of `independent_exits`.
    pub const INDEPENDENT_EXITS: Self = Self(32);
    /// The assembler has an `output_limit`.
    pub const OUTPUT_LIMIT: Self = Self(64);
    /// The free-form connector has an `overflow`.
    pub const OVERFLOW: Self = Self(128);
}

impl BwHas {
    /// Takes one of its flags, and the field that the flag speaks for.
    pub(super) fn take<T>(&mut self, flag: Self, field: &mut T, name: &str) -> Outcome<Option<T>>
    where
        T: Default + PartialEq + Copy,
    {
        let is_given = self.0 & flag.0 != 0;
        self.0 &= !flag.0;
        match take_given(field) {
            Some(_) if !is_given => {
                Err(Failure::invalid(name, "is set, but `has` does not say so"))
            }
            value => Ok(is_given.then(|| value.unwrap_or_default())),
        }
    }

    /// Sets a flag if its field is given, and returns the field's value.
    pub(super) fn note<T: Default>(&mut self, flag: Self, value: Option<T>) -> T {
        if value.is_some() {
            self.0 |= flag.0;
        }
        value.unwrap_or_default()
    }
}
