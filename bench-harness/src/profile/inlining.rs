//! Makes pprof charge each sample to the inlined functions that it really fell in.
//!
//! pprof 0.15 merges two samples if their frames have the same `symbol_address`, and keeps the
//! instruction addresses of the first (see `UnresolvedFrames` in its `frames.rs`). On macOS that is
//! the instruction's own address, and all is well. Elsewhere it is the start of the enclosing
//! function, so one sample's inlined functions are charged with the time of the whole function.
//!
//! pprof has no setting for this, and merges inside its signal handler. But it gets the address
//! from the unwinder's `_Unwind_FindEnclosingFunction`, and a program's own definition of a symbol
//! takes precedence over a shared library's. So we define it to give what macOS gives.

/// Returns the instruction's address in place of its function's, so that only samples at the same
/// instructions are merged.
///
/// Unwinding does not call this. Its one other use is to trim the frames that capture a backtrace,
/// so an error's backtrace in these programs may start with a few of those.
#[cfg(not(any(target_vendor = "apple", target_feature = "crt-static")))]
#[expect(unsafe_code)]
// SAFETY: The signature is the unwinder's, and its callers only compare or look up the address.
#[unsafe(export_name = "_Unwind_FindEnclosingFunction")]
extern "C" fn keep_address(instruction: *mut std::ffi::c_void) -> *mut std::ffi::c_void {
    instruction
}

/// A static build cannot replace the unwinder's function, so there each frame keeps only its
/// enclosing function, which pprof lists last.
pub fn drop_if_unreliable(stack: &mut pprof::Frames) {
    if cfg!(target_feature = "crt-static") {
        for symbols in &mut stack.frames {
            symbols.drain(..symbols.len().saturating_sub(1));
        }
    }
}
