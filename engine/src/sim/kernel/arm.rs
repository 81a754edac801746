//! The prefetch instruction of 64-bit ARM, for which stable Rust has no intrinsic.

#[inline(always)]
pub fn prefetch(address: *const u8) {
    // SAFETY: a prefetch is only a hint. It never faults, and changes no register or memory.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, readonly, preserves_flags),
        );
    }
}
