//! What makes it safe to be called from C.

mod buffer;
mod code;
mod pointer;
mod status;

pub use buffer::BwBuffer;
pub(crate) use buffer::{Arena, Record};
pub(crate) use code::{Code, codes};
pub(crate) use pointer::{Growable, Reply, answer, list, read, read_each, refuse_newer, required};
pub use status::{BwStatus, bw_error_command, bw_error_message};
pub(crate) use status::{Failure, Outcome, guard};
