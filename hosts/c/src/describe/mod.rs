//! The structs in which a host describes things, and their meaning in the engine's terms.
//!
//! One struct serves every type of part, of machine or of command. Parsing takes from it the fields
//! that its type uses, and any that is left over is an error. So a mistake is not ignored, and a
//! later release can give that field a meaning.

mod values;

mod space;

mod config;

mod has;

mod transform;

mod recipe;

mod route;

mod machine;

mod part;

mod command;

mod freeform;

use std::mem::take;

use crate::boundary::{Outcome, list};

pub use command::{BwCommand, BwCommandType};
pub use config::{BwConfig, BwModel};
pub use freeform::{BwFreeformCommand, BwFreeformCommandType, BwFreeformConnector};
pub use has::BwHas;
pub use machine::{BwMachine, BwMachineType};
pub use part::{BwDropLane, BwExit, BwFigure, BwFilter, BwHalf, BwPart, BwPartType};
pub use recipe::{BwChance, BwFuel, BwRecipe};
pub use route::BwRoute;
pub use space::{BwBox3, BwPoint3, BwSpot};
pub use transform::{BwRule, BwTransform, BwTransformType};
pub use values::*;

/// Fails if a field is not zero. The pattern has no `..`, so a new field cannot be forgotten.
macro_rules! none_left {
    ($value:expr, $type:ident { $($field:ident),* } but $($other:ident),*) => {{
        let $type { $($field,)* $($other: _,)* } = $value;
        let fields = [$((stringify!($field), $crate::describe::is_zero($field))),*];
        fields.into_iter().try_for_each(|(name, is_zero)| {
            let reason = concat!("is set, but this ", stringify!($type), " has no use for it");
            if is_zero { Ok(()) } else { Err($crate::boundary::Failure::invalid(name, reason)) }
        })
    }};
}
use none_left;

fn is_zero<T: Default + PartialEq>(value: T) -> bool {
    value == T::default()
}

/// Takes a field for which zero means that it is not given.
fn take_given<T: Default + PartialEq + Copy>(field: &mut T) -> Option<T> {
    Some(take(field)).filter(|&value| !is_zero(value))
}

/// Calls a builder's method if there is a value for it.
trait With: Sized {
    fn with<T>(self, value: Option<T>, set: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => set(self, value),
            None => self,
        }
    }
}

impl<T> With for T {}

/// Takes a list's two fields.
///
/// # Safety
/// As for [`list`].
unsafe fn take_list<'a, T>(first: &mut *const T, count: &mut u32, name: &str) -> Outcome<&'a [T]> {
    // SAFETY: as the caller promises.
    unsafe { list(take(first), take(count), name) }
}
