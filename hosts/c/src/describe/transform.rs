//! What a transformer does to items.

use std::mem::take;
use std::ops::RangeInclusive;

use beltwork::{Kind, Transform, Transformer};

use super::values::{describe_exits, parse_exits};
use super::{BwItem, none_left};
use crate::boundary::{Arena, Failure, Outcome, list};

/// What a `BwTransform` does to an item.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwTransformType(pub u32);

impl BwTransformType {
    /// It leaves by whichever of `exits` has room. A list that runs out moves it on by any.
    pub const MOVE_ON: Self = Self(1);
    /// It stays for `seconds`, and the queue forms behind it.
    pub const WAIT: Self = Self(2);
    /// It turns into `item`.
    pub const BECOME: Self = Self(3);
    /// It goes into the machine's store.
    pub const STORE: Self = Self(4);
    /// It is consumed, and adds `price` to the world's `sold`.
    pub const SELL: Self = Self(5);
    /// It is consumed.
    pub const DESTROY: Self = Self(6);
    /// It is consumed, and goes to the game as a `BwArrival`.
    pub const DELIVER: Self = Self(7);
}

/// One step of what happens to an item. The fields that its type does not name must be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwTransform {
    /// What it does.
    pub r#type: BwTransformType,
    /// Zero.
    pub reserved: u32,
    /// Bit `n` stands for exit `n`. Zero is any exit.
    pub exits: u64,
    /// Up to a million.
    pub seconds: f64,
    /// The item that it becomes.
    pub item: BwItem,
    /// What it fetches.
    pub price: u64,
}

impl BwTransform {
    pub(super) fn parse_all(all: &[Self]) -> Outcome<Vec<Transform>> {
        all.iter().map(|transform| transform.parse()).collect()
    }

    fn parse(mut self) -> Outcome<Transform> {
        let transform = match self.r#type {
            BwTransformType::MOVE_ON => Transform::MoveOn(parse_exits(take(&mut self.exits))),
            BwTransformType::WAIT => Transform::Wait(take(&mut self.seconds)),
            BwTransformType::BECOME => Transform::Become(take(&mut self.item).into()),
            BwTransformType::STORE => Transform::Store,
            BwTransformType::SELL => Transform::Sell(take(&mut self.price)),
            BwTransformType::DESTROY => Transform::Destroy,
            BwTransformType::DELIVER => Transform::Deliver,
            other => return Err(Failure::unknown("type", other)),
        };
        none_left!(self, BwTransform { reserved, exits, seconds, item, price } but r#type)?;
        Ok(transform)
    }

    pub(super) fn describe(transform: &Transform) -> Self {
        let of = |r#type| Self { r#type, ..Self::default() };
        match *transform {
            Transform::MoveOn(exits) => {
                Self { exits: describe_exits(exits), ..of(BwTransformType::MOVE_ON) }
            }
            Transform::Wait(seconds) => Self { seconds, ..of(BwTransformType::WAIT) },
            Transform::Become(item) => Self { item: item.into(), ..of(BwTransformType::BECOME) },
            Transform::Store => of(BwTransformType::STORE),
            Transform::Sell(price) => Self { price, ..of(BwTransformType::SELL) },
            Transform::Destroy => of(BwTransformType::DESTROY),
            Transform::Deliver => of(BwTransformType::DELIVER),
            other => panic!("{other:?} has no form in C"),
        }
    }
}

/// The transforms for the items of one kind. Where rules overlap, the first counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwRule {
    /// The kind.
    pub kind: u16,
    /// Ignored.
    pub padding: u16,
    /// How many `transforms` there are, up to 8.
    pub transform_count: u32,
    /// What happens to each such item.
    pub transforms: *const BwTransform,
    /// The least payload that it covers.
    pub payloads_from: u64,
    /// It covers payloads below this one. Zero is no limit.
    pub payloads_below: u64,
}

impl BwRule {
    /// # Safety
    /// `transforms` is null, or points to `transform_count` of them.
    pub(super) unsafe fn add_to(&self, machine: Transformer) -> Outcome<Transformer> {
        // SAFETY: as the caller promises.
        let transforms = unsafe { list(self.transforms, self.transform_count, "transforms") }?;
        let payloads = self.payloads_from..=self.payloads_below.wrapping_sub(1);
        Ok(machine.rule(Kind(self.kind), payloads, BwTransform::parse_all(transforms)?))
    }

    pub(super) fn describe(
        (kind, payloads, transforms): (Kind, RangeInclusive<u64>, &[Transform]),
        arena: &mut Arena,
    ) -> Self {
        let (transforms, transform_count) =
            arena.list(transforms.iter().map(BwTransform::describe));
        let (payloads_from, payloads_below) = (*payloads.start(), payloads.end().wrapping_add(1));
        Self {
            kind: kind.0,
            padding: 0,
            transform_count,
            transforms,
            payloads_from,
            payloads_below,
        }
    }
}
