//! The built-in machines, as data.

use std::mem::take;

use beltwork::{Assembler, Kind, Part, Port, Storage, Transformer};

use super::{
    BwFuel, BwHas, BwRecipe, BwRule, BwStack, BwTally, BwTransform, With, none_left, take_given,
    take_list,
};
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
    /// Turns what it `needs` into what it `makes`, in so many `seconds`. It may also have
    /// all the fields from `recipes` on.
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
    /// An assembler's recipes, in place of `needs`, `makes` and `seconds`. It crafts by the first
    /// whose ingredients it has.
    pub recipes: *const BwRecipe,
    /// What it burns, first to last. With any listed, it works only while it has some.
    pub fuels: *const BwFuel,
    /// How many `recipes` there are, up to 256.
    pub recipe_count: u32,
    /// How many `fuels` there are, up to 256.
    pub fuel_count: u32,
    /// How many times as quick its crafts are as its recipes say. The default is 1.
    pub speed: f64,
    /// The share of extra products. With 0.4, five crafts give the products of seven.
    pub productivity: f64,
    /// Seeds the random numbers for the products that have a chance.
    pub seed: u64,
    /// How many crafts' worth of each ingredient it takes in. The default is 2.
    pub input_limit: u32,
    /// It pauses while more than this many crafts' worth of products wait to leave. The default is
    /// 1.
    pub output_limit: u32,
    /// Whether `output_limit` is given.
    pub has: BwHas,
    /// Zero.
    pub spare: u32,
}

// SAFETY: it starts with its size, and has only numbers and raw pointers.
unsafe impl Growable for BwMachine {
    const FIRST_SIZE: usize = 96;
}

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
    /// Each list, and each list of its rules and recipes, is null or as long as its count says.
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
                BwMachineType::ASSEMBLER => BuiltIn::Assembler(self.take_assembler()?),
                BwMachineType::PORT => port(
                    take(&mut self.credit_for_any),
                    take_list(&mut self.credit, &mut self.credit_count, "credit")?,
                ),
                other => return Err(Failure::unknown("type", other)),
            }
        };
        none_left!(self, BwMachine {
            rules, transforms, needs, makes, credit, rule_count, transform_count, need_count,
            make_count, credit_count, reserved, seconds, capacity, credit_for_any, recipes, fuels,
            recipe_count, fuel_count, speed, productivity, seed, input_limit, output_limit, has, spare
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

    /// # Safety
    /// As for [`Self::parse`].
    unsafe fn take_assembler(&mut self) -> Outcome<Assembler> {
        // SAFETY: each call here reads lists, for which the caller vouches.
        let machine = unsafe {
            let recipes = take_list(&mut self.recipes, &mut self.recipe_count, "recipes")?;
            let first = recipes.first().copied().unwrap_or_else(|| BwRecipe {
                needs: take(&mut self.needs),
                makes: take(&mut self.makes),
                need_count: take(&mut self.need_count),
                make_count: take(&mut self.make_count),
                seconds: take(&mut self.seconds),
                ..BwRecipe::default()
            });
            let mut machine = Assembler::from(first.parse()?);
            for recipe in recipes.iter().skip(1) {
                machine = machine.or(recipe.parse()?);
            }
            let fuels = take_list(&mut self.fuels, &mut self.fuel_count, "fuels")?;
            fuels.iter().fold(machine, |machine, it| machine.fuel(Kind(it.kind), it.seconds))
        };
        let limit = self.has.take(BwHas::OUTPUT_LIMIT, &mut self.output_limit, "output_limit")?;
        Ok(machine
            .with(take_given(&mut self.speed), Assembler::speed)
            .with(take_given(&mut self.input_limit), Assembler::input_limit)
            .with(limit, Assembler::output_limit)
            .productivity(take(&mut self.productivity))
            .seed(take(&mut self.seed)))
    }

    /// Leaves each default at zero, so that a plain assembler is readable through the first header.
    fn put_assembler(&mut self, it: &Assembler, arena: &mut Arena) {
        self.r#type = BwMachineType::ASSEMBLER;
        let recipes = it.get_recipes();
        let described = Vec::from_iter(recipes.iter().map(|it| BwRecipe::describe(it, arena)));
        match (recipes, described[0]) {
            ([only], first) if only.get_chances().len() == 0 && only.get_carries().is_none() => {
                (self.needs, self.need_count) = (first.needs, first.need_count);
                (self.makes, self.make_count) = (first.makes, first.make_count);
                self.seconds = first.seconds;
            }
            _ => (self.recipes, self.recipe_count) = arena.list(described),
        }
        let fuel = |&(Kind(kind), seconds): &_| BwFuel { kind, padding: [0; 3], seconds };
        (self.fuels, self.fuel_count) = arena.list(it.get_fuels().iter().map(fuel));
        (self.productivity, self.seed) = (it.get_productivity(), it.get_seed());
        self.speed = Some(it.get_speed()).filter(|&speed| speed != 1.0).unwrap_or(0.0);
        self.input_limit = Some(it.get_input_limit()).filter(|&limit| limit != 2).unwrap_or(0);
        let limit = Some(it.get_output_limit()).filter(|&limit| limit != 1);
        self.output_limit = self.has.note(BwHas::OUTPUT_LIMIT, limit);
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
            out.put_assembler(it, arena);
        } else {
            let it = part.machine::<Port>()?;
            (out.r#type, out.credit_for_any) = (BwMachineType::PORT, it.credit(None));
            (out.credit, out.credit_count) =
                arena.list(it.credit_by_kind().iter().map(BwTally::describe));
        }
        Some(out)
    }
}

fn port(for_any: u64, credit: &[BwTally]) -> BuiltIn {
    let port = Port::new().with_credit(None, for_any);
    BuiltIn::Port(credit.iter().fold(port, |port, it| port.with_credit(Kind(it.kind), it.count)))
}
