//! The C interface of the Beltwork engine. `docs/c.md` is its manual, and cbindgen makes
//! `include/beltwork.h` from this crate.
//!
//! | Module | Job |
//! |---|---|
//! | `boundary` | Statuses, panics, and every read or write through a raw pointer. |
//! | `describe` | The structs in which a host describes a world, a part, a machine or a command. |
//! | `calls` | The handles, the functions, and the records that they give. |
//!
//! # Safety
//! Every function has the same contract, which the header states. A pointer is null, or points to
//! as much as its type, its count or its `size` says. What a call writes overlaps none of its other
//! arguments, and no other thread uses it meanwhile. A function is `unsafe` where its types cannot
//! say so.

#![allow(unsafe_code)]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

mod boundary;

mod describe;

mod calls;

#[cfg(all(test, target_pointer_width = "64"))]
mod layout;

pub use boundary::*;
pub use calls::*;
pub use describe::*;

/// The version of this header. It is raised when something is added, and nothing is ever removed.
pub const BW_ABI_VERSION: u32 = 2;

/// The version of the library. It serves every header up to that version.
#[unsafe(no_mangle)]
pub extern "C" fn bw_abi_version() -> u32 {
    BW_ABI_VERSION
}
