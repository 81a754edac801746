//! Why a call was refused.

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

    pub(crate) fn in_command(self, index: usize) -> Self {
        Self { command: Some(index), ..self }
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

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(index) = self.command {
            write!(f, "command {index}: ")?;
        }
        write!(f, "`{}` ", self.setting)?;
        match self.problem {
            Problem::OutOfRange { value, min, max } => {
                // Rounded up, so that the bound as printed is itself allowed.
                let min = if min.fract() == 0.0 { min } else { (min * 1e9).ceil() / 1e9 };
                write!(f, "must be from {min} to {max}, but is ")?;
                if value.abs() < 1e16 { write!(f, "{value}") } else { write!(f, "{value:e}") }
            }
            Problem::Empty => f.write_str("needs at least one entry"),
            Problem::NotAnOutput => f.write_str("must name one of the connector's outputs"),
            Problem::NotAnInput => f.write_str("must name a side that is not an output"),
            Problem::Unsupported => f.write_str("needs instructions that this processor lacks"),
        }
    }
}

impl std::error::Error for Error {}
