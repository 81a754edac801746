//! Serialisation: turns values into bytes that are the same on every platform, and back.
//!
//! Saves, logs and the built-in machines are all written with the [`Wire`] trait, in the encoding
//! that `docs/saves.md` describes. Integers wider than a byte are LEB128 varints, and signed ones
//! are zigzag-encoded first. Reading treats the bytes as untrusted, and returns an error for bad
//! ones.

use crate::base::error::LoadError;
use crate::base::geometry::{Direction, Lane, Sides, Size, Tile};
use crate::base::item::{Item, Kind};

/// Reading either gives a value, or says what is wrong with the bytes.
pub(crate) type Read<T> = Result<T, LoadError>;

/// A value that can be appended to a buffer with `put`, and read back with `get`.
pub(crate) trait Wire: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    fn get(reader: &mut Reader) -> Read<Self>;
}

/// The bytes that are yet to be read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline]
    pub fn get<T: Wire>(&mut self) -> Read<T> {
        T::get(self)
    }

    /// Reads a value, and fails unless it passes `test`. `what` names the value in the error.
    pub fn get_if<T: Wire>(&mut self, what: &'static str, test: impl Fn(&T) -> bool) -> Read<T> {
        let value = self.get()?;
        require(test(&value), what).map(|()| value)
    }

    /// Reads the length of a list. Each entry takes at least a byte, so a length greater than the
    /// number of bytes left is refused. A small file thus cannot ask for much memory.
    pub fn count(&mut self) -> Read<usize> {
        let count: u64 = self.get()?;
        require(count <= self.0.len() as u64, "a count").map(|()| count as usize)
    }

    pub fn take(&mut self, len: usize) -> Read<&'a [u8]> {
        self.0.split_off(..len).ok_or(LoadError::Invalid("a length"))
    }

    /// Reads a length, and then that many bytes.
    pub fn blob(&mut self) -> Read<&'a [u8]> {
        let len = self.count()?;
        self.take(len)
    }

    pub fn finish(self) -> Read<()> {
        require(self.0.is_empty(), "a length")
    }
}

#[inline]
pub(crate) fn require(holds: bool, what: &'static str) -> Read<()> {
    if holds { Ok(()) } else { Err(LoadError::Invalid(what)) }
}

pub(crate) fn put_blob(blob: &[u8], bytes: &mut Vec<u8>) {
    blob.len().put(bytes);
    bytes.extend(blob);
}

/// Writes an iterator's entries in the encoding of a [`Vec`].
pub(crate) fn put_list<T: Wire>(list: impl ExactSizeIterator<Item = T>, bytes: &mut Vec<u8>) {
    list.len().put(bytes);
    list.for_each(|entry| entry.put(bytes));
}

/// Reads one value. Returns `None` if the bytes are invalid, or if any are left over.
pub(crate) fn decode<T: Wire>(bytes: &[u8]) -> Option<T> {
    let mut reader = Reader(bytes);
    reader.get().ok().filter(|_| reader.0.is_empty())
}

/// Implements [`Wire`] for a struct, as its fields in the order given.
macro_rules! wire_fields {
    ($type:ty { $($field:tt),* $(,)? }) => {
        impl $crate::base::wire::Wire for $type {
            #[inline]
            fn put(&self, bytes: &mut Vec<u8>) {
                $($crate::base::wire::Wire::put(&self.$field, bytes);)*
            }

            #[inline]
            fn get(reader: &mut $crate::base::wire::Reader) -> $crate::base::wire::Read<Self> {
                Ok(Self { $($field: reader.get()?),* })
            }
        }
    };
}

/// Implements [`Wire`] for an enum, as each variant's tag and then its fields.
macro_rules! wire_variants {
    ($type:ty, $what:literal {
        $($tag:literal => $variant:ident $(($($at:ident),*))? $({ $($field:ident),* })?,)*
    }) => {
        impl $crate::base::wire::Wire for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                match self {$(
                    Self::$variant $(($($at),*))? $({ $($field),* })? => {
                        bytes.push($tag);
                        $($($crate::base::wire::Wire::put($at, bytes);)*)?
                        $($($crate::base::wire::Wire::put($field, bytes);)*)?
                    }
                )*}
            }

            fn get(reader: &mut $crate::base::wire::Reader) -> $crate::base::wire::Read<Self> {
                match reader.get::<u8>()? {
                    $($tag => {
                        $($(let $at = reader.get()?;)*)?
                        $($(let $field = reader.get()?;)*)?
                        Ok(Self::$variant $(($($at),*))? $({ $($field),* })?)
                    })*
                    _ => Err($crate::base::error::LoadError::Invalid($what)),
                }
            }
        }
    };
}
pub(crate) use {wire_fields, wire_variants};

impl Wire for u8 {
    #[inline]
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push(*self);
    }

    #[inline]
    fn get(reader: &mut Reader) -> Read<Self> {
        // `ok_or` would construct and drop an error for every byte that is read.
        let Some(&byte) = reader.0.split_off_first() else {
            return Err(LoadError::Invalid("a length"));
        };
        Ok(byte)
    }
}

/// LEB128: seven bits to a byte, the lowest first, with the top bit set in all bytes but the last.
impl Wire for u64 {
    #[inline]
    fn put(&self, bytes: &mut Vec<u8>) {
        let mut rest = *self;
        while rest >= 0x80 {
            bytes.push(rest as u8 | 0x80);
            rest >>= 7;
        }
        bytes.push(rest as u8);
    }

    #[inline]
    fn get(reader: &mut Reader) -> Read<Self> {
        let mut number = 0;
        for shift in (0..Self::BITS).step_by(7) {
            let byte: u8 = reader.get()?;
            number |= Self::from(byte & 0x7f) << shift;
            if byte < 0x80 && (shift < 63 || byte < 2) {
                return Ok(number);
            }
        }
        Err(LoadError::Invalid("a number"))
    }
}

/// Zigzag encoding: 0, -1, 1, -2 are written as 0, 1, 2, 3, so numbers near zero are short.
impl Wire for i64 {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self << 1 ^ self >> 63).cast_unsigned().put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let number: u64 = reader.get()?;
        Ok((number >> 1).cast_signed() ^ -(number & 1).cast_signed())
    }
}

macro_rules! narrow {
    ($($narrow:ty as $wide:ty),*) => {$(
        impl Wire for $narrow {
            #[inline]
            fn put(&self, bytes: &mut Vec<u8>) {
                (*self as $wide).put(bytes);
            }

            #[inline]
            fn get(reader: &mut Reader) -> Read<Self> {
                reader.get::<$wide>()?.try_into().map_err(|_| LoadError::Invalid("a number"))
            }
        }
    )*};
}
narrow!(u16 as u64, u32 as u64, usize as u64, i32 as i64);

impl Wire for f64 {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.to_le_bytes());
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let bits = reader.take(8)?.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte));
        Ok(Self::from_bits(bits))
    }
}

impl Wire for bool {
    fn put(&self, bytes: &mut Vec<u8>) {
        bytes.push((*self).into());
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        Ok(reader.get_if::<u8>("a flag", |&byte| byte < 2)? == 1)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.is_some().put(bytes);
        self.iter().for_each(|value| value.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get::<bool>()?.then(|| reader.get()).transpose()
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        self.iter().for_each(|entry| entry.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        (0..reader.count()?).map(|_| reader.get()).collect()
    }
}

impl<T: Wire> Wire for Box<[T]> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        self.iter().for_each(|entry| entry.put(bytes));
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get::<Vec<T>>().map(Self::from)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        Ok((reader.get()?, reader.get()?))
    }
}

impl Wire for Item {
    fn put(&self, bytes: &mut Vec<u8>) {
        (self.kind(), self.payload()).put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        Ok(Self::new(reader.get()?).with_payload(reader.get()?))
    }
}

impl Wire for Sides {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.bits().put(bytes);
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        reader.get_if("a set of sides", |&bits| bits <= Self::ALL.bits()).map(Self::from_bits)
    }
}

wire_variants!(Lane, "a lane" { 0 => Left, 1 => Right, });
wire_fields!(Kind { 0 });
wire_fields!(Tile { x, y });
wire_fields!(Size { width, height });
wire_variants!(Direction, "a direction" { 0 => North, 1 => East, 2 => South, 3 => West, });

#[cfg(test)]
mod tests {
    use super::*;

    fn encode(value: impl Wire) -> Vec<u8> {
        let mut bytes = Vec::new();
        value.put(&mut bytes);
        bytes
    }

    #[test]
    fn numbers_have_the_bytes_that_the_format_gives() {
        assert_eq!(encode(300u64), [0xac, 0x02]);
        assert_eq!(encode(Tile::new(-1, 64)), [0x01, 0x80, 0x01]);
        assert_eq!(encode(Some(1.0)), [1, 0, 0, 0, 0, 0, 0, 0xf0, 0x3f]);
    }

    #[test]
    fn the_extremes_come_back_and_what_is_beyond_them_is_refused() {
        assert_eq!(decode(&encode(u64::MAX)), Some(u64::MAX));
        assert_eq!(decode(&encode(i64::MIN)), Some(i64::MIN));
        assert_eq!(decode::<u16>(&encode(65_536u32)), None);
        assert_eq!(decode::<u64>(&[[0xff; 9].as_slice(), &[2]].concat()), None);
        assert_eq!(decode::<Vec<u8>>(&encode(u64::MAX)), None);
    }
}
