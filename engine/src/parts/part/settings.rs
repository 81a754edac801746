//! Declaring a part's settings once, and deriving from that all that is mechanical.
//!
//! [`settings!`] makes a part's struct, getters and save encoding. It also lets code go through the
//! settings by name and type, as [`Setting`]s. Rotating a part works that way, and so do the
//! scenario reader and the C interface. None of those needs code for any one type of part.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::filter::Filter;
use super::values::{DropLane, Half, Join, PowerGroup};
use crate::base::geometry::{Curve, Direction, Lane, Sides, Size, Tile};
use crate::base::item::{Item, Kind};
use crate::base::production::Tag;
use crate::base::wire::{Read, Reader, Wire, put_list};
use crate::parts::machine::Prototype;

/// Declares a type of part. Each line gives a setting's name, type and default, then any range of
/// a whole number, and then any getter, which gets the line's doc comment:
///
/// ```text
/// /// How many tiles apart the ends may be.
/// reach: u32 = 5, in 1..=64 => get_reach;
/// ```
///
/// Every part also gets the setting `power`. A save has that first, and then the others in the
/// order of their lines, so released lines must keep their order. A setting that is newer than its
/// part goes at the end of a second block, `added { ... }`. A save has that block only if one of
/// its settings differs from the default, so the bytes of older saves stay valid.
macro_rules! settings {
    ($(#[$meta:meta])* pub struct $part:ident { $($first:tt)* } $(added { $($added:tt)* })?) => {
        super::settings::declare!($(#[$meta])* $part { $($first)* $($($added)*)? });
        super::settings::encode!($part { $($first)* } { $($($added)*)? });
    };
}

/// Makes a part's struct, its getters, its defaults and its visitor.
macro_rules! declare {
    ($(#[$meta:meta])* $part:ident {$(
        $(#[$doc:meta])*
        $name:ident: $type:ty = $default:expr $(, in $range:expr)? $(=> $getter:ident)?;
    )*}) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq)]
        pub struct $part {
            pub(crate) power: Option<super::values::PowerGroup>,
            $(pub(crate) $name: $type,)*
        }

        impl $part {
            /// Has a group's power level scale its speed or rate.
            #[must_use]
            pub fn power(self, group: super::values::PowerGroup) -> Self {
                Self { power: Some(group), ..self }
            }

            $(super::settings::getter!($(#[$doc])* $name: $type $(=> $getter)?);)*

            pub(super) fn blank() -> Self {
                Self { power: None, $($name: $default,)* }
            }

            pub(super) fn visit(&mut self, visit: super::settings::Visitor) {
                use super::settings::Setting;
                $(visit(stringify!($name), Setting::from(&mut self.$name)$(.within($range))?);)*
                visit("power", Setting::from(&mut self.power));
            }
        }
    };
}

/// Makes the methods that write a part's settings as bytes, and read them back.
macro_rules! encode {
    ($part:ident
        {$($(#[$_a:meta])* $first:ident: $_b:ty = $_c:expr $(, in $_d:expr)? $(=> $_e:ident)?;)*}
        {$($(#[$_f:meta])* $added:ident: $_g:ty = $_h:expr $(, in $_i:expr)? $(=> $_j:ident)?;)*}
    ) => {
        impl super::settings::Encode for $part {
            const ADDED: usize = <[&str]>::len(&[$(stringify!($added)),*]);

            fn has_added(&self) -> bool {
                false $(|| self.$added != Self::blank().$added)*
            }

            fn put_settings(&self, with_added: bool, bytes: &mut Vec<u8>) {
                use $crate::base::wire::Wire;
                self.power.put(bytes);
                $(self.$first.put(bytes);)*
                if with_added {
                    Self::ADDED.put(bytes);
                    $(self.$added.put(bytes);)*
                }
            }

            fn get_settings(
                with_added: bool,
                reader: &mut $crate::base::wire::Reader,
            ) -> $crate::base::wire::Read<Self> {
                let mut part = Self::blank();
                part.power = reader.get()?;
                $(part.$first = reader.get()?;)*
                let mut saved = 0..if with_added { reader.count()? } else { 0 };
                $(if saved.next().is_some() {
                    part.$added = reader.get()?;
                })*
                $crate::base::wire::require(saved.next().is_none(), "a setting").map(|()| part)
            }
        }
    };
}

/// Is added to a part's tag if its `added` block follows its first settings.
pub(super) const WITH_ADDED: u8 = 0x80;

/// What [`encode!`] gives a part.
pub(super) trait Encode: Sized {
    /// How many settings its `added` block has.
    const ADDED: usize;

    /// Whether any of those differs from its default.
    fn has_added(&self) -> bool;
    fn put_settings(&self, with_added: bool, bytes: &mut Vec<u8>);
    fn get_settings(with_added: bool, reader: &mut Reader) -> Read<Self>;
}

/// A method that returns a setting as the game gave it, with no rounding and no default filled in.
macro_rules! getter {
    ($name:ident: $type:ty) => {};
    ($(#[$doc:meta])* $name:ident: $type:ty => $getter:ident) => {
        $(#[$doc])*
        pub fn $getter(&self) -> $type {
            self.$name
        }
    };
}
pub(super) use {declare, encode, getter, settings};

/// Is called with each setting of a part, and its name.
pub(super) type Visitor<'a> = &'a mut dyn FnMut(&'static str, Setting);

/// Declares [`Setting`] with a variant for each type, and the conversion from that type.
macro_rules! setting_types {
    ($($variant:ident($type:ty),)*) => {
        /// One setting of a part, lent so that it can be read or changed.
        #[expect(missing_docs, reason = "each variant only names a type")]
        pub enum Setting<'a> {
            $($variant(&'a mut $type),)*
            Whole(&'a mut u32, RangeInclusive<u32>),
            Size { width: &'a mut u32, height: &'a mut u32 },
            /// A setting that only the part's constructor can choose, such as its machine.
            Fixed,
        }

        $(impl<'a> From<&'a mut $type> for Setting<'a> {
            fn from(value: &'a mut $type) -> Self {
                Self::$variant(value)
            }
        })*
    };
}

setting_types! {
    Flag(bool),
    Number(f64),
    OptionalNumber(Option<f64>),
    Count(Option<u64>),
    Direction(Direction),
    OptionalDirection(Option<Direction>),
    Sides(Sides),
    Half(Option<Half>),
    Lane(Option<Lane>),
    DropLane(DropLane),
    Offset(Option<Tile>),
    Join(Option<Join>),
    Power(Option<PowerGroup>),
    Kind(Option<Kind>),
    Kinds(Box<[Kind]>),
    OptionalKinds(Option<Box<[Kind]>>),
    Items(Vec<Item>),
    Stock(Vec<(Item, u32)>),
    Exits(Vec<(Tile, Direction)>),
    SideFilter(BTreeMap<Kind, Direction>),
    HalfFilter(BTreeMap<Kind, Half>),
    Tag(Tag),
    Backlog(Option<u32>),
    Inputs(Option<Vec<(Tile, Direction)>>),
    Order(Vec<Direction>),
    SideRoutes(Vec<(Direction, Filter)>),
    HalfRoutes(Vec<(Half, Filter)>),
    Path(Option<Curve>),
}

impl Setting<'_> {
    pub(super) fn within(self, range: RangeInclusive<u32>) -> Self {
        if let Self::Whole(value, _) = self { Self::Whole(value, range) } else { self }
    }
}

impl<'a> From<&'a mut u32> for Setting<'a> {
    fn from(value: &'a mut u32) -> Self {
        Self::Whole(value, 0..=u32::MAX)
    }
}

impl<'a> From<&'a mut Size> for Setting<'a> {
    fn from(Size { width, height }: &'a mut Size) -> Self {
        Self::Size { width, height }
    }
}

/// Marks a setting as [`Setting::Fixed`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fixed<T>(pub T);

impl<T> From<&mut Fixed<T>> for Setting<'_> {
    fn from(_: &mut Fixed<T>) -> Self {
        Self::Fixed
    }
}

impl From<&mut Prototype> for Setting<'_> {
    fn from(_: &mut Prototype) -> Self {
        Self::Fixed
    }
}

impl<T: Wire> Wire for Fixed<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get().map(Self)
    }
}

/// A machine has no bytes among the settings. `Part::save` writes its number after them.
impl Wire for Prototype {
    fn put(&self, _: &mut Vec<u8>) {}

    fn get(_: &mut Reader) -> Read<Self> {
        Ok(Self::placeholder())
    }
}

impl<T: Wire + Copy> Wire for BTreeMap<Kind, T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        put_list(self.iter().map(|(&kind, &side)| (kind, side)), bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get::<Vec<_>>().map(Self::from_iter)
    }
}
