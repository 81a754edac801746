//! The built-in machines, as data.

use std::mem::take;

use beltwork::{Assembler, Kind, Part, Port, Storage, Transformer};

use super::values::narrow;
use super::{BwRule, BwStack, BwTally, BwTransform, none_left, take_list};
use crate::boundary::{Arena, Failure, Growable, Outcome};

/// Which machine a `BwMachine` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct BwMachineType(pub u32);

impl BwMachineType {
    /// Follows its `rules`, and does `transforms` to every item that none covers.
    pub const TRANSFORMER: Self = Self(1);
    /// Follows its `rules`, and refuses every item that none covers.
    pub const SELECTIVE_TRANSFORMER: Self = Self(2);
    /// Takes any item up to its `capacity`, and gives them up first in, first out.
    pub const STORAGE: Self = Self(3);
    /// Turns what it `needs` into what it `makes`, in so many `seconds`.
    pub const ASSEMBLER: Self = Self(4);
    /// Hands items to the game for its `credit` and `credit_for_any`, and gives those it is sent.
    pub const PORT: Self = Self(5);
}

/// What a processor or a station does. The fields that its type does not name must be zero.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwMachine {
    /// The size of this struct.
    pub size: u32,
    /// Which machine it is.
    pub r#type: BwMachineType,
    /// What happens to the items of each kind.
    pub rules: *const BwRule,
    /// What happens to all other items. With none, they pass.
    pub transforms: *const BwTransform,
    /// The ingredients.
    pub needs: *const BwTally,
    /// The products.
    pub makes: *const BwStack,
    /// How many items of some kinds it may take before it is granted more.
    pub credit: *const BwTally,
    /// How many `rules` there are.
    pub rule_count: u32,
    /// How many `transforms` there are, up to 8.
    pub transform_count: u32,
    /// How many `needs` there are, up to 256.
    pub need_count: u32,
    /// How many `makes` there are, up to 256.
    pub make_count: u32,
    /// How many entries `credit` has.
    pub credit_count: u32,
    /// Zero.
    pub reserved: u32,
    /// How long a craft takes.
    pub seconds: f64,
    /// How many items it holds.
    pub capacity: u64,
    /// How many more items it may take, of any kind.
    pub credit_for_any: u64,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwMachine {}

/// A machine of any type that C can describe.
pub(super) enum BuiltIn {
    Transformer(Transformer),
    Storage(Storage),
    Assembler(Assembler),
    Port(Port),
}

/// Evaluates an expression that is generic in the type of a [`BuiltIn`].
macro_rules! with_machine {
    ($built_in:expr, |$machine:ident| $body:expr) => {
        match $built_in {
            BuiltIn::Transformer($machine) => $body,
            BuiltIn::Storage($machine) => $body,
            BuiltIn::Assembler($machine) => $body,
            BuiltIn::Port($machine) => $body,
        }
    };
}
pub(super) use with_machine;

impl BwMachine {
    /// # Safety
    /// Each list, and each of its rules' lists, is null or as long as its count says.
    pub(super) unsafe fn parse(mut self) -> Outcome<BuiltIn> {
        // SAFETY: each call here reads lists, for which the caller vouches.
        let machine = unsafe {
            match self.r#type {
                BwMachineType::TRANSFORMER => {
                    let all =
                        take_list(&mut self.transforms, &mut self.transform_count, "transforms");
                    self.take_rules(Transformer::new(BwTransform::parse_all(all?)?))?
                }
                BwMachineType::SELECTIVE_TRANSFORMER => self.take_rules(Transformer::selective())?,
                BwMachineType::STORAGE => BuiltIn::Storage(Storage::new(take(&mut self.capacity))),
                BwMachineType::ASSEMBLER => assembler(
                    take(&mut self.seconds),
                    take_list(&mut self.needs, &mut self.need_count, "needs")?,
                    take_list(&mut self.makes, &mut self.make_count, "makes")?,
                )?,
                BwMachineType::PORT => port(
                    take(&mut self.credit_for_any),
                    take_list(&mut self.credit, &mut self.credit_count, "credit")?,
                ),
                other => return Err(Failure::unknown("type", other)),
            }
        };
        none_left!(self, BwMachine {
            rules, transforms, needs, makes, credit, rule_count, transform_count, need_count,
            make_count, credit_count, reserved, seconds, capacity, credit_for_any
        } but size, r#type)?;
        Ok(machine)
    }

    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_rules(&mut self, mut machine: Transformer) -> Outcome<BuiltIn> {
        // SAFETY: as the caller promises.
        unsafe {
            for rule in take_list(&mut self.rules, &mut self.rule_count, "rules")? {
                machine = rule.add_to(machine)?;
            }
        }
        Ok(BuiltIn::Transformer(machine))
    }

    /// The machine of a part, if it has one.
    pub(super) fn describe(part: &Part, arena: &mut Arena) -> Option<Self> {
        let mut out = Self { size: size_of::<Self>() as u32, ..Self::default() };
        if let Some(it) = part.machine::<Transformer>() {
            out.r#type = match it.is_selective() {
                true => BwMachineType::SELECTIVE_TRANSFORMER,
                false => BwMachineType::TRANSFORMER,
            };
            let rules = Vec::from_iter(it.get_rules().map(|rule| BwRule::describe(rule, arena)));
            (out.rules, out.rule_count) = arena.list(rules);
            (out.transforms, out.transform_count) =
                arena.list(it.get_transforms().iter().map(BwTransform::describe));
        } else if let Some(it) = part.machine::<Storage>() {
            (out.r#type, out.capacity) = (BwMachineType::STORAGE, it.get_capacity());
        } else if let Some(it) = part.machine::<Assembler>() {
            (out.r#type, out.seconds) = (BwMachineType::ASSEMBLER, it.get_seconds());
            (out.needs, out.need_count) = arena.list(it.get_needs().iter().map(BwTally::describe));
            (out.makes, out.make_count) = arena.list(it.get_makes().iter().map(BwStack::describe));
        } else {
            let it = part.machine::<Port>()?;
            (out.r#type, out.credit_for_any) = (BwMachineType::PORT, it.credit(None));
            (out.credit, out.credit_count) =
                arena.list(it.credit_by_kind().iter().map(BwTally::describe));
        }
        Some(out)
    }
}

fn assembler(seconds: f64, needs: &[BwTally], makes: &[BwStack]) -> Outcome<BuiltIn> {
    let mut machine = Assembler::new(seconds);
    for need in needs {
        machine = machine.needs(Kind(need.kind), narrow(need.count, "needs")?);
    }
    for stack in makes {
        let (item, count) = stack.parse("makes")?;
        machine = machine.makes(item, count);
    }
    Ok(BuiltIn::Assembler(machine))
}

fn port(for_any: u64, credit: &[BwTally]) -> BuiltIn {
    let port = Port::new().with_credit(None, for_any);
    BuiltIn::Port(credit.iter().fold(port, |port, it| port.with_credit(Kind(it.kind), it.count)))
}
