//! The two error types of the public API.
//!
//! [`Error`] reports a bad argument, and names the setting at fault. [`LoadError`] reports a save
//! or a log that cannot be read.

use std::fmt;

/// A bad argument. The call that returned it changed nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Error {
    setting: &'static str,
    problem: Problem,
    command: Option<usize>,
}

/// What was wrong with the setting that an [`Error`] names.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Problem {
    /// A number lies outside `min..=max`, or is no number.
    #[non_exhaustive]
    OutOfRange {
        /// What was given.
        value: f64,
        /// The least that is allowed.
        min: f64,
        /// The most that is allowed.
        max: f64,
    },
    /// A list that needs an entry has none.
    Empty,
    /// A list is longer than it may be.
    #[non_exhaustive]
    TooMany {
        /// The most entries that are allowed.
        max: usize,
    },
    /// The tile model needs this setting.
    Missing,
    /// An exit is not on the part's border, or is listed twice.
    BadExit,
    /// The part would overlap another.
    Occupied,
    /// The command needs a part on the tile, or for an edge, different parts on both its sides.
    NoPart,
    /// The part is of another sort or size than the one that it is to reconfigure.
    Mismatch,
    /// The command is for the edge model.
    WrongModel,
    /// A machine's own check failed, or the world's.
    #[non_exhaustive]
    Invalid {
        /// The rest of a sentence that starts with the setting's name, such as "must be even".
        reason: &'static str,
    },
    /// The side is none of the connector's outputs.
    NotAnOutput,
    /// The side is one of the connector's outputs, so it takes nothing in.
    NotAnInput,
    /// This processor cannot run the kernel.
    Unsupported,
}

impl Error {
    pub(crate) fn new(setting: &'static str, problem: Problem) -> Self {
        Self { setting, problem, command: None }
    }

    /// For [`Machine::check`](crate::Machine::check). It reads as the setting, and then the reason.
    pub fn invalid(setting: &'static str, reason: &'static str) -> Self {
        Self::new(setting, Problem::Invalid { reason })
    }

    pub(crate) fn check_range(
        setting: &'static str,
        value: f64,
        min: f64,
        max: f64,
    ) -> Result<(), Self> {
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Self::new(setting, Problem::OutOfRange { value, min, max }))
        }
    }

    pub(crate) fn in_command(self, command: Option<usize>) -> Self {
        Self { command, ..self }
    }

    /// The name of the argument or setting at fault, such as `"speed"`.
    pub fn setting(&self) -> &'static str {
        self.setting
    }

    /// What was wrong with it.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// For a refused batch, the index of the first bad command.
    pub fn command(&self) -> Option<usize> {
        self.command
    }
}

/// Fails with the message `otherwise` unless an invariant holds. It serves
/// [`World::validate`](crate::World::validate).
pub(crate) fn ensure(holds: bool, otherwise: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::invalid("world", otherwise)) }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.command {
            write!(f, "command {index}: ")?;
        }
        write!(f, "`{}` {}", self.setting, self.problem)
    }
}

/// The rest of a sentence that starts with a setting's name.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Problem::OutOfRange { value, min, max } => {
                // Rounded up, so that the bound as printed is itself allowed.
                let min = if min.fract() == 0.0 { min } else { (min * 1e9).ceil() / 1e9 };
                write!(f, "must be from {min} to {max}, but is ")?;
                if value == 0.0 || (1e-9..1e16).contains(&value.abs()) {
                    write!(f, "{value}")
                } else {
                    write!(f, "{value:e}")
                }
            }
            Problem::Empty => f.write_str("needs at least one entry"),
            Problem::TooMany { max } => write!(f, "may have at most {max} entries"),
            Problem::Missing => f.write_str("is needed in the tile model"),
            Problem::BadExit => f.write_str("must be outer sides of the part, each listed once"),
            Problem::Occupied => f.write_str("would overlap another part"),
            Problem::NoPart => {
                f.write_str("needs a part on the tile, and an edge another beside it")
            }
            Problem::Mismatch => f.write_str("must be of the same sort and size as the one there"),
            Problem::WrongModel => f.write_str("can be set only in the edge model"),
            Problem::Invalid { reason } => f.write_str(reason),
            Problem::NotAnOutput => f.write_str("must name one of the connector's outputs"),
            Problem::NotAnInput => f.write_str("must name a side that is not an output"),
            Problem::Unsupported => f.write_str("needs instructions that this processor lacks"),
        }
    }
}

impl std::error::Error for Error {}

/// Why a save or a [`Log`](crate::Log) could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadError {
    /// The bytes are some other sort of file.
    WrongFormat,
    /// The end is missing.
    Truncated,
    /// The checksum does not match, or the file has gained bytes or other line ends.
    Damaged,
    /// A later release wrote it, in this version of the format. Nothing else of it can be read, so
    /// this variant gains no field.
    Newer(u32),
    /// It has types of machine that are not in the [`Registry`](crate::Registry).
    #[non_exhaustive]
    UnknownMachines {
        /// The name of each, in order.
        names: Vec<String>,
    },
    /// A machine is newer than the registered one, or could not be loaded.
    #[non_exhaustive]
    BadMachine {
        /// The name of its type.
        name: String,
        /// The version that it was saved in.
        version: u32,
    },
    /// The registry was given two types with the name of one of its machines.
    #[non_exhaustive]
    AmbiguousMachine {
        /// That name.
        name: String,
    },
    /// The checksum matches, but this value is one that the engine never writes. A game may
    /// construct it for its own [extra bytes](crate::World::load_with), so it gains no field.
    Invalid(&'static str),
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongFormat => f.write_str("this is another sort of file"),
            Self::Truncated => f.write_str("the file is cut short"),
            Self::Damaged => f.write_str("the file is damaged: it is not as it was written"),
            Self::Newer(version) => {
                write!(f, "the file has format version {version}, and needs a newer Beltwork")
            }
            Self::UnknownMachines { names } => {
                write!(f, "the file has types of machine that are not registered: {names:?}")
            }
            Self::BadMachine { name, version } => {
                write!(f, "a machine of type {name:?}, version {version}, could not be loaded")
            }
            Self::AmbiguousMachine { name } => {
                write!(f, "two types of machine are registered as {name:?}")
            }
            Self::Invalid(what) => write!(f, "the file is not valid: {what} is wrong"),
        }
    }
}

impl std::error::Error for LoadError {}
