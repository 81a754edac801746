//! Enums as C has them: integers, which may hold any value.

use std::fmt::Debug;

use super::{Failure, Outcome};

/// A number that stands for a value of the engine's.
pub(crate) trait Code: Copy + PartialEq + Debug + 'static {
    type Value: Copy + PartialEq + Debug + 'static;

    const TABLE: &[(Self, Self::Value)];

    /// What it stands for. `name` is that of the field or argument, for the message.
    fn value(self, name: &str) -> Outcome<Self::Value> {
        let row = Self::TABLE.iter().find(|row| row.0 == self);
        row.map(|row| row.1).ok_or_else(|| Failure::unknown(name, self))
    }

    fn of(value: impl Into<Self::Value>) -> Self {
        let value = value.into();
        let row = Self::TABLE.iter().find(|row| row.1 == value);
        row.unwrap_or_else(|| panic!("{value:?} has no number in C")).0
    }

    /// What it stands for, where zero will not do.
    fn needed<T>(self, name: &str) -> Outcome<T>
    where
        Self: Code<Value = Option<T>>,
    {
        self.value(name)?.ok_or_else(|| Failure::invalid(name, "is needed"))
    }
}

impl Failure {
    pub fn unknown(name: &str, code: impl Debug) -> Self {
        Self::invalid(name, format_args!("is out of range: there is no {code:?}"))
    }
}

/// Implements [`Code`]. The constants are written out by hand, since cbindgen expands no macro.
macro_rules! codes {
    ($code:ty => $value:ty { $($name:ident => $meaning:expr,)* }) => {
        impl $crate::boundary::Code for $code {
            type Value = $value;

            const TABLE: &[(Self, $value)] = &[$((Self::$name, $meaning)),*];
        }
    };
}
pub(crate) use codes;
