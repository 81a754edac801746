//! The sizes that games have been compiled with.

use super::*;

macro_rules! assert_sizes {
    ($($type:ty = $size:literal),* $(,)?) => {
        $(assert_eq!(size_of::<$type>(), $size, stringify!($type));)*
    };
}

#[test]
#[cfg(target_pointer_width = "64")]
fn these_never_change() {
    assert_sizes! {
        BwBuffer = 32, BwTile = 8, BwRect = 32, BwItem = 16, BwStack = 24, BwTally = 16,
        BwFilter = 8, BwExit = 12, BwTransform = 48, BwRule = 32, BwStuck = 12, BwVisibleItem = 32,
    }
}

/// When one grows, write the size that it has here as its `FIRST_SIZE`, and raise `BW_ABI_VERSION`.
#[test]
#[cfg(target_pointer_width = "64")]
fn these_may_grow_at_their_ends() {
    assert_sizes! {
        BwConfig = 32, BwPart = 144, BwMachine = 96, BwCommand = 96, BwPicked = 48, BwStats = 88,
        BwStore = 24, BwVisibleTile = 28, BwChunkSummary = 20, BwDisplaced = 24, BwEvent = 56,
        BwArrival = 32, BwPortState = 24, BwReading = 32, BwChain = 56, BwChainItem = 24,
        BwDiagnostic = 12, BwFault = 24, BwLogEntry = 16, BwRefusal = 24,
    }
}
