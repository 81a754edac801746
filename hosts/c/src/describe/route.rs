//! The tests by which connectors and splitters route items.

use beltwork::{Filter, Kind};

use crate::boundary::{Arena, Failure, Outcome, list, refuse_newer};

/// Has an output take the items that pass a test. An item that passes the tests of several outputs
/// may take any of them, and one that passes none takes the outputs that have no test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct BwRoute {
    /// A connector's `BwDirection`, a splitter's `BwHalf`, or the number of a free-form connector's
    /// port.
    pub output: u32,
    /// 0 if only the `kinds` pass, and 1 if all but those do.
    pub is_except: u32,
    /// The kinds.
    pub kinds: *const u16,
    /// How many `kinds` there are.
    pub kind_count: u64,
    /// The bits of the payload that are tested, while the others count as zero. The default is all.
    pub mask: u64,
    /// The least payload that passes.
    pub payloads_from: u64,
    /// The least payload above those that pass, or 0 for no limit.
    pub payloads_below: u64,
    /// Zero. A later release may give it a meaning.
    pub extension: u64,
}

impl BwRoute {
    /// # Safety
    /// `kinds` is null, or as long as its count says.
    pub(super) unsafe fn parse(&self) -> Outcome<Filter> {
        refuse_newer(self.extension != 0, "routes")?;
        // SAFETY: as the caller promises.
        let kinds = unsafe { list(self.kinds, self.kind_count, "kinds") }?;
        let kinds = kinds.iter().copied().map(Kind);
        let filter = match self.is_except {
            0 => Filter::only(kinds),
            1 => Filter::except(kinds),
            _ => return Err(Failure::invalid("is_except", "must be 0 or 1")),
        };
        let mask = if self.mask == 0 { u64::MAX } else { self.mask };
        Ok(filter.payloads(self.payloads_from..=self.payloads_below.wrapping_sub(1)).mask(mask))
    }

    pub(super) fn describe(output: u32, filter: &Filter, arena: &mut Arena) -> Self {
        let (kinds, count) = arena.list(filter.get_kinds().iter().map(|kind| kind.0));
        let is_except = filter.is_except().into();
        let route = Self { output, is_except, kinds, kind_count: count.into(), ..Self::default() };
        let (mask, payloads) = (filter.get_mask(), filter.get_payloads());
        match mask {
            // Every payload passes a test of no bits.
            0 => route,
            _ => Self {
                mask: if mask == u64::MAX { 0 } else { mask },
                payloads_from: *payloads.start(),
                payloads_below: payloads.end().wrapping_add(1),
                ..route
            },
        }
    }
}
