//! The list of scenarios, and what each must come to.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use beltwork::World;

/// The text of `pins.txt`, with a [`Pin`] on each line.
pub const PINS: &str = include_str!("../pins.txt");

/// A scenario's name, how long it runs, and its hash at the end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// Letters and hyphens, with which the names of its files begin.
    pub name: String,
    /// The tick at which each host saves it.
    pub middle: u64,
    /// The tick at which it ends.
    pub last: u64,
    /// Its state hash then.
    pub hash: u64,
}

impl Pin {
    /// Those of [`PINS`].
    ///
    /// # Errors
    /// If a line is malformed.
    pub fn all() -> Result<Vec<Self>> {
        PINS.lines().map(|line| line.parse().with_context(|| format!("the pin `{line}`"))).collect()
    }

    /// Holds a world that has come to the last tick to the hash.
    ///
    /// # Errors
    /// If its hash is another.
    pub fn check(&self, world: &World) -> Result<()> {
        let (hash, pinned) = (world.state_hash(), self.hash);
        ensure!(hash == pinned, "the hash is {hash:016x}, and {pinned:016x} is pinned");
        Ok(())
    }
}

impl FromStr for Pin {
    type Err = Error;

    fn from_str(line: &str) -> Result<Self> {
        let [name, middle, last, hash] = Vec::from_iter(line.split_whitespace())[..] else {
            bail!("expected a name, two ticks and a hash");
        };
        let hash = u64::from_str_radix(hash, 16)?;
        Ok(Self { name: name.into(), middle: middle.parse()?, last: last.parse()?, hash })
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, middle, last, hash } = self;
        write!(f, "{name} {middle} {last} {hash:016x}")
    }
}
