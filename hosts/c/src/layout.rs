//! The sizes that games have been compiled with. No number here is ever changed.

use crate::*;

macro_rules! assert_sizes {
    ($($type:ty = $size:literal),* $(,)?) => {
        $(assert_eq!(size_of::<$type>(), $size, "{} may not grow", stringify!($type));)*
    };
}

macro_rules! assert_first_sizes {
    ($($type:ty = $size:literal),* $(,)?) => {
        let advice = "has grown: give it its `FIRST_SIZE`, and raise `BW_ABI_VERSION`";
        $(assert_eq!(<$type>::FIRST_SIZE, $size, "{} {advice}", stringify!($type));)*
    };
}

#[test]
fn these_never_change() {
    assert_sizes! {
        BwBuffer = 32, BwTile = 8, BwRect = 32, BwItem = 16, BwStack = 24, BwTally = 16,
        BwFilter = 8, BwExit = 12, BwTransform = 48, BwRule = 32, BwVisibleItem = 32,
        BwVisibleTile = 28, BwChunkSummary = 20, BwVisibleStack = 32, BwVisibleArm = 32,
        BwRoute = 56, BwRecipe = 56, BwChance = 32, BwFuel = 16, BwPoint3 = 24, BwBox3 = 72,
        BwSpot = 16, BwVisibleItem3 = 40, BwVisibleArm3 = 56,
    }
}

#[test]
fn these_may_grow_and_are_still_taken_at_their_first_sizes() {
    assert_first_sizes! {
        BwConfig = 32, BwPart = 144, BwMachine = 96, BwCommand = 96, BwPicked = 48, BwStats = 88,
        BwStore = 24, BwDisplaced = 24, BwEvent = 56, BwArrival = 32, BwPortState = 24,
        BwReading = 32, BwStuck = 12, BwChain = 56, BwChainItem = 24, BwDiagnostic = 12,
        BwFault = 24, BwLogEntry = 16, BwRefusal = 24, BwActivity = 16, BwProduction = 24,
        BwFreeformConnector = 48, BwFreeformCommand = 208, BwFreeformPicked = 88, BwConnection = 16,
        BwFreeformDisplaced = 24, BwFreeformEvent = 48, BwFreeformArrival = 32,
        BwFreeformFault = 16, BwFreeformStuck = 8, BwDisplacedRun = 32, BwFreeformDisplacedRun = 32,
    }
}
