//! The transformer: a built-in machine that looks up each item's transforms in a table of rules.
//!
//! A game can describe a simple machine this way, as data, without implementing [`Machine`]. Clones
//! share one table.

use std::ops::{Bound, RangeBounds, RangeInclusive};
use std::sync::Arc;

use super::countdown::Countdown;
use super::{Machine, Store, Transform, Transforms};
use crate::base::error::{Error, Problem};
use crate::base::item::{Item, Kind};
use crate::base::memory::{self, HeapSize};
use crate::base::wire::{self, Read, Reader, Wire, wire_fields};

/// Does the same to every item, or what its rules say for the item's kind and payload.
///
/// ```
/// use beltwork::Transform::{Become, MoveOn, Wait};
/// use beltwork::{Exits, Kind, Transformer};
///
/// const LOG: Kind = Kind(0);
/// const PLANK: Kind = Kind(1);
///
/// // Saws thick logs, sends thin ones out by another exit, and takes nothing else.
/// let sawmill = Transformer::selective()
///     .rule(LOG, 30.., [Wait(0.2), Become(PLANK.into()), MoveOn(Exits::only(0))])
///     .rule(LOG, .., [MoveOn(Exits::only(1))]);
/// assert_eq!(sawmill.get_rules().len(), 2);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Transformer(Arc<RuleTable>);

#[derive(Clone, Debug, Default, PartialEq)]
struct RuleTable {
    /// Sorted by kind, and otherwise in the order given.
    rules: Vec<Rule>,
    is_selective: bool,
    /// For the items that no rule covers.
    others: Transforms,
}

#[derive(Clone, Debug, PartialEq)]
struct Rule {
    kind: Kind,
    least: u64,
    most: u64,
    transforms: Transforms,
}

wire_fields!(Rule { kind, least, most, transforms });

impl Transformer {
    /// A machine that applies these transforms to every item that no rule covers.
    pub fn new(transforms: impl IntoIterator<Item = Transform>) -> Self {
        Self(Arc::new(RuleTable {
            others: transforms.into_iter().collect(),
            ..RuleTable::default()
        }))
    }

    /// A machine that refuses every item that no rule covers. It needs at least one rule.
    pub fn selective() -> Self {
        Self(Arc::new(RuleTable { is_selective: true, ..RuleTable::default() }))
    }

    /// Adds the transforms for the items of a kind whose payloads are in a range, such as `..` for
    /// all. Where rules overlap, the one that was added first counts.
    #[must_use]
    pub fn rule(
        mut self,
        kind: Kind,
        payloads: impl RangeBounds<u64>,
        transforms: impl IntoIterator<Item = Transform>,
    ) -> Self {
        let inclusive = |bound: Bound<&u64>, inwards: i64, limit: u64| match bound {
            Bound::Included(&payload) => Some(payload),
            Bound::Excluded(&payload) => payload.checked_add_signed(inwards),
            Bound::Unbounded => Some(limit),
        };
        let least = inclusive(payloads.start_bound(), 1, u64::MIN);
        let most = inclusive(payloads.end_bound(), -1, u64::MAX);
        // A bound can overflow, as in `..0`. Such a range is stored as empty, and `check` refuses
        // it.
        let (least, most) = least.zip(most).unwrap_or((1, 0));
        let rules = &mut Arc::make_mut(&mut self.0).rules;
        let place = rules.partition_point(|rule| rule.kind <= kind);
        memory::reserve_few(rules);
        rules.insert(
            place,
            Rule { kind, least, most, transforms: transforms.into_iter().collect() },
        );
        self
    }

    /// The transforms for the items that no rule covers.
    pub fn get_transforms(&self) -> &[Transform] {
        self.0.others.as_slice()
    }

    /// Its rules in order of kind, each with its payloads and its transforms.
    pub fn get_rules(
        &self,
    ) -> impl ExactSizeIterator<Item = (Kind, RangeInclusive<u64>, &[Transform])> {
        self.0.rules.iter().map(|it| (it.kind, it.least..=it.most, it.transforms.as_slice()))
    }

    /// Whether it refuses the items that no rule covers.
    pub fn is_selective(&self) -> bool {
        self.0.is_selective
    }

    fn rule_for(&self, item: Item) -> Option<&Rule> {
        let rules = &self.0.rules;
        let later = &rules[rules.partition_point(|rule| rule.kind < item.kind())..];
        let mut of_kind = later.iter().take_while(|rule| rule.kind == item.kind());
        of_kind.find(|rule| (rule.least..=rule.most).contains(&item.payload()))
    }
}

impl HeapSize for Transformer {
    fn heap_size(&self) -> usize {
        self.0.heap_size() + self.0.rules.heap_size()
    }
}

impl Machine for Transformer {
    const NAME: &str = "beltwork/transformer";

    fn accepts(&self, item: Item, _: &Store) -> bool {
        !self.0.is_selective || self.rule_for(item).is_some()
    }

    fn progress(&mut self, item: Item) -> Transforms {
        *self.rule_for(item).map_or(&self.0.others, |rule| &rule.transforms)
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        wire::decode(bytes).map(Arc::new).map(Self)
    }

    fn check(&self) -> Result<(), Error> {
        let RuleTable { rules, is_selective, others } = &*self.0;
        if *is_selective && rules.is_empty() {
            return Err(Error::new("rules", Problem::Empty));
        }
        if rules.iter().any(|rule| rule.least > rule.most) {
            return Err(Error::invalid("payloads", "must not be an empty range"));
        }
        rules.iter().map(|rule| &rule.transforms).chain([others]).try_for_each(check_transforms)
    }
}

fn check_transforms(transforms: &Transforms) -> Result<(), Error> {
    if transforms.is_too_long() {
        return Err(Error::new("transforms", Problem::TooMany { max: Transforms::MAX }));
    }
    transforms.as_slice().iter().try_for_each(|transform| match *transform {
        Transform::Wait(seconds) => {
            Error::check_range("wait", seconds, 0.0, Countdown::MAX_SECONDS)
        }
        _ => Ok(()),
    })
}

/// A table that has no rules and is not selective is saved as just its transforms.
impl Wire for RuleTable {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.others.put(bytes);
        if self.is_selective || !self.rules.is_empty() {
            self.is_selective.put(bytes);
            self.rules.put(bytes);
        }
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let others = reader.get()?;
        if reader.0.is_empty() {
            return Ok(Self { others, ..Self::default() });
        }
        let is_selective: bool = reader.get()?;
        let is_sound = |rules: &Vec<Rule>| {
            (is_selective || !rules.is_empty()) && rules.is_sorted_by_key(|it| it.kind)
        };
        Ok(Self { others, is_selective, rules: reader.get_if("rules", is_sound)? })
    }
}
