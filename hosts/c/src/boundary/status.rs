//! How a call says that it failed, and why.

use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use beltwork::{Error, LoadError, Problem};
use bytemuck::{Pod, Zeroable};

/// What came of a call. Below zero it failed and changed nothing, and `bw_error_message` says why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
#[must_use]
pub struct BwStatus(pub i32);

impl BwStatus {
    /// It was done.
    pub const OK: Self = Self(0);
    /// What was asked about is not there, and nothing was written. This is no failure.
    pub const NOT_FOUND: Self = Self(1);
    /// A buffer is too small. Its `count` says what is needed, and nothing is lost.
    pub const BUFFER_TOO_SMALL: Self = Self(-1);
    /// A pointer that is needed is null.
    pub const NULL_POINTER: Self = Self(-2);
    /// A value is out of range, missing, or has no meaning where it is given.
    pub const INVALID_ARGUMENT: Self = Self(-3);
    /// A part that is turned would overlap another.
    pub const OCCUPIED: Self = Self(-4);
    /// The command needs a part on the tile, or for an edge, different parts on both its sides.
    pub const NO_PART: Self = Self(-5);
    /// The part is of another type or size than the one that it is to reconfigure.
    pub const MISMATCH: Self = Self(-6);
    /// The command is for the edge model.
    pub const WRONG_MODEL: Self = Self(-7);
    /// This processor cannot run the kernel, or the system cannot start the threads.
    pub const UNSUPPORTED: Self = Self(-8);
    /// The bytes are some other sort of file.
    pub const WRONG_FORMAT: Self = Self(-9);
    /// The file is cut short, or is not as it was written.
    pub const DAMAGED: Self = Self(-10);
    /// The file or the struct needs a later release of the library.
    pub const NEWER: Self = Self(-11);
    /// The file has a machine that is written in a game's own Rust, or cannot be read.
    pub const UNKNOWN_MACHINE: Self = Self(-12);
    /// The engine met a bug of its own. The world can then only be freed.
    pub const PANICKED: Self = Self(-13);
}

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

/// Any status but `OK`, with its message.
#[derive(Debug)]
pub(crate) struct Failure {
    pub status: BwStatus,
    message: Cow<'static, str>,
    command: Option<usize>,
}

impl Failure {
    pub const NOT_FOUND: Self = Self {
        status: BwStatus::NOT_FOUND,
        message: Cow::Borrowed("nothing of that sort is there"),
        command: None,
    };

    pub fn new(status: BwStatus, message: impl Into<Cow<'static, str>>) -> Self {
        Self { status, message: message.into(), command: None }
    }

    /// Reads as the name of the argument or field, and then the reason, as the engine's errors do.
    pub fn invalid(name: &str, reason: impl Display) -> Self {
        Self::new(BwStatus::INVALID_ARGUMENT, format!("`{name}` {reason}"))
    }

    pub fn null(name: &str) -> Self {
        Self::new(BwStatus::NULL_POINTER, format!("`{name}` must not be null"))
    }

    pub fn in_command(self, index: usize) -> Self {
        let message = format!("command {index}: {}", self.message).into();
        Self { message, command: Some(index), ..self }
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no reason given");
        Self::new(BwStatus::PANICKED, format!("the engine panicked: {text}"))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.problem() {
            Problem::Occupied => BwStatus::OCCUPIED,
            Problem::NoPart => BwStatus::NO_PART,
            Problem::Mismatch => BwStatus::MISMATCH,
            Problem::WrongModel => BwStatus::WRONG_MODEL,
            Problem::Unsupported => BwStatus::UNSUPPORTED,
            _ => BwStatus::INVALID_ARGUMENT,
        };
        Self { command: error.command(), ..Self::new(status, error.to_string()) }
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        let status = match error {
            LoadError::WrongFormat => BwStatus::WRONG_FORMAT,
            LoadError::Newer(_) => BwStatus::NEWER,
            LoadError::UnknownMachines { .. } | LoadError::BadMachine { .. } => {
                BwStatus::UNKNOWN_MACHINE
            }
            _ => BwStatus::DAMAGED,
        };
        Self::new(status, error.to_string())
    }
}

const MESSAGE_BYTES: usize = 512;

// Neither has a destructor, so a host can unload the library while its threads live on.
thread_local! {
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
    static COMMAND: Cell<i64> = const { Cell::new(-1) };
}

/// Runs the body of a call, and turns a failure or a panic into a status and a message.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> BwStatus {
    // What a panic may leave half changed is a world, which is refused from then on.
    let outcome = catch_unwind(AssertUnwindSafe(body));
    let Err(failure) = outcome.unwrap_or_else(|payload| Err(Failure::of_panic(&*payload))) else {
        return BwStatus::OK;
    };
    let mut bytes = [0; MESSAGE_BYTES];
    let mut end = 0;
    for character in failure.message.chars() {
        // The last byte stays zero, and no character is cut in two.
        let Some(place) = bytes[..MESSAGE_BYTES - 1].get_mut(end..end + character.len_utf8())
        else {
            break;
        };
        end += character.encode_utf8(place).len();
    }
    MESSAGE.set(bytes);
    COMMAND.set(failure.command.map_or(-1, |index| index as i64));
    failure.status
}

/// Why this thread's last call that did not return `BW_STATUS_OK` did not, in UTF-8. The text is
/// the library's, is never null, and lasts until the thread's next such call.
#[unsafe(no_mangle)]
pub extern "C" fn bw_error_message() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

/// If that call refused a batch, the index of the bad command, and otherwise -1.
#[unsafe(no_mangle)]
pub extern "C" fn bw_error_command() -> i64 {
    COMMAND.get()
}
