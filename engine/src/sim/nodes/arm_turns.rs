//! How a station's belts take turns with the swinging inserters at it.
//!
//! Belts are served in the Hand over step, before any inserter acts. With a thin supply they would
//! therefore get every item, and at a full station every free place. So once a belt has been
//! served, the station keeps its last item of a kind, or its last place, from the belts for one
//! tick, in which an inserter can use it.

/// One of the two things to share: the station's items, or its free places.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArmTurn(
    /// The number of swinging inserters that want it, times two, plus one if it is their turn.
    u32,
);

impl ArmTurn {
    pub fn add_arm(&mut self) {
        self.0 += 2;
    }

    pub fn remove_arm(&mut self) {
        self.0 -= 2;
    }

    #[inline(always)]
    pub fn has_arms(self) -> bool {
        self.0 >= 2
    }

    /// Whether the belts must let the inserters go first.
    #[inline(always)]
    pub fn is_owed(self) -> bool {
        self.has_arms() && self.is_set()
    }

    #[inline(always)]
    pub fn is_set(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, is_theirs: bool) {
        self.0 = self.0 & !1 | u32::from(is_theirs);
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ArmTurns {
    pub items: ArmTurn,
    pub places: ArmTurn,
}

impl ArmTurns {
    /// Whose turns they are, as two bits.
    pub fn bits(self) -> u8 {
        u8::from(self.items.is_set()) | u8::from(self.places.is_set()) << 1
    }

    pub fn set_bits(&mut self, bits: u8) {
        self.items.set(bits & 1 != 0);
        self.places.set(bits & 2 != 0);
    }
}
