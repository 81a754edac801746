//! The container format that saves and logs share.
//!
//! A file is a header, a body, a table of machines, the game's extra bytes, and a CRC-32. This
//! module writes and checks the container, and [`save`](super::save) and [`log`](super::log) supply
//! the bodies. `docs/saves.md` describes the format.

use crate::base::error::LoadError;
use crate::base::wire::{Read, Reader, put_blob};
use crate::parts::machine::{MachineTable, MachineTableWriter, Registry};

/// The version of the format that is written. All earlier ones are read.
const VERSION: u32 = 2;

/// Where the header's fields start. They, and the checksum, are the same in every version.
const VERSION_AT: usize = 8;
const LENGTH_AT: usize = 12;
const BODY_LENGTH_AT: usize = 20;
const BODY_AT: usize = 28;

/// The signature at the start of a file. As in PNG, its first byte is not text, and it ends in CR
/// LF so that a conversion of line ends is detected.
#[derive(Clone, Copy)]
pub(crate) struct Magic(&'static [u8; 8]);

pub(crate) const SAVE: Magic = Magic(b"\x89BWSAV\r\n");
pub(crate) const LOG: Magic = Magic(b"\x89BWLOG\r\n");
/// The same two for a free-form world.
pub(crate) const FREE_SAVE: Magic = Magic(b"\x89BWFSV\r\n");
pub(crate) const FREE_LOG: Magic = Magic(b"\x89BWFLG\r\n");

pub(crate) struct Contents<'a> {
    pub version: u32,
    pub body: Reader<'a>,
    pub machines: MachineTable,
    pub extra: &'a [u8],
}

impl Magic {
    /// Whether `bytes` starts with this signature, or with a prefix of it. The line end is ignored,
    /// so that a damaged file is still recognised.
    pub fn starts(self, bytes: &[u8]) -> bool {
        !bytes.is_empty() && bytes.iter().zip(&self.0[..6]).all(|(a, b)| a == b)
    }

    /// Replaces `bytes` with a file.
    pub fn write(
        self,
        extra: &[u8],
        bytes: &mut Vec<u8>,
        body: impl FnOnce(&mut MachineTableWriter, &mut Vec<u8>),
    ) {
        bytes.clear();
        bytes.extend(self.0);
        bytes.extend(VERSION.to_le_bytes());
        bytes.resize(BODY_AT, 0);
        let mut machines = MachineTableWriter::default();
        body(&mut machines, bytes);
        let body_length = bytes.len() - BODY_AT;
        machines.write(bytes);
        put_blob(extra, bytes);
        for (at, length) in [(LENGTH_AT, bytes.len() + 4), (BODY_LENGTH_AT, body_length)] {
            bytes[at..at + 8].copy_from_slice(&(length as u64).to_le_bytes());
        }
        bytes.extend(crc32fast::hash(bytes).to_le_bytes());
    }

    pub fn read<'a>(self, bytes: &'a [u8], registry: &Registry) -> Read<Contents<'a>> {
        if !self.starts(bytes) && !bytes.is_empty() {
            return Err(LoadError::WrongFormat);
        }
        if !bytes.iter().zip(self.0).all(|(a, b)| a == b) {
            return Err(LoadError::Damaged);
        }
        let length = |at| field(bytes, at).map(u64::from_le_bytes);
        let (covered, checksum) = bytes.split_last_chunk().ok_or(LoadError::Truncated)?;
        if length(LENGTH_AT)? > bytes.len() as u64 {
            return Err(LoadError::Truncated);
        }
        if length(LENGTH_AT)? < bytes.len() as u64
            || crc32fast::hash(covered).to_le_bytes() != *checksum
        {
            return Err(LoadError::Damaged);
        }
        let version = u32::from_le_bytes(field(bytes, VERSION_AT)?);
        match version {
            0 => return Err(LoadError::Invalid("the version")),
            1..=VERSION => {}
            newer => return Err(LoadError::Newer(newer)),
        }

        let mut rest = Reader(covered);
        rest.take(BODY_AT)?;
        let body = Reader(rest.take(length(BODY_LENGTH_AT)?.try_into().unwrap_or(usize::MAX))?);
        let (machines, extra) = (registry.read(&mut rest)?, rest.blob()?);
        rest.finish().map(|()| Contents { version, body, machines, extra })
    }
}

fn field<const N: usize>(bytes: &[u8], at: usize) -> Read<[u8; N]> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).copied().ok_or(LoadError::Truncated)
}
