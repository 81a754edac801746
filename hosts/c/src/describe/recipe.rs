//! An assembler's recipes and fuels.

use beltwork::{Kind, Recipe};

use super::values::narrow;
use super::{BwStack, BwTally};
use crate::boundary::{Arena, Failure, Outcome, list, refuse_newer};

/// A product that only some crafts give.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwChance {
    /// What such a craft gives.
    pub product: BwStack,
    /// The share of crafts that give it, from 0 to 1.
    pub probability: f64,
}

/// A kind of item that an assembler burns while it works.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwFuel {
    /// The kind.
    pub kind: u16,
    /// Ignored.
    pub padding: [u16; 3],
    /// The seconds of work that one item lasts.
    pub seconds: f64,
}

/// The ingredients, products and time of one craft.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct BwRecipe {
    /// The ingredients.
    pub needs: *const BwTally,
    /// The products of every craft.
    pub makes: *const BwStack,
    /// The other products.
    pub chances: *const BwChance,
    /// How many `needs` there are, up to 256.
    pub need_count: u32,
    /// How many `makes` there are, up to 256 with the `chances`.
    pub make_count: u32,
    /// How many `chances` there are.
    pub chance_count: u32,
    /// 1 if every product gets the payload of the ingredient that `carries` names.
    pub has_carries: u16,
    /// That ingredient's kind.
    pub carries: u16,
    /// How long a craft takes at a speed of 1.
    pub seconds: f64,
    /// Zero. A later release may give it a meaning.
    pub extension: u64,
}

impl BwRecipe {
    /// # Safety
    /// Each list is null, or as long as its count says.
    pub(super) unsafe fn parse(&self) -> Outcome<Recipe> {
        refuse_newer(self.extension != 0, "recipes")?;
        let mut recipe = Recipe::new(self.seconds);
        // SAFETY: as the caller promises.
        let (needs, makes, chances) = unsafe {
            (
                list(self.needs, self.need_count, "needs")?,
                list(self.makes, self.make_count, "makes")?,
                list(self.chances, self.chance_count, "chances")?,
            )
        };
        for need in needs {
            recipe = recipe.needs(Kind(need.kind), narrow(need.count, "needs")?);
        }
        for stack in makes {
            let (item, count) = stack.parse("makes")?;
            recipe = recipe.makes(item, count);
        }
        for chance in chances {
            let (item, count) = chance.product.parse("chances")?;
            recipe = recipe.makes_by_chance(item, count, chance.probability);
        }
        match (self.has_carries, self.carries) {
            (0, 0) => Ok(recipe),
            (1, kind) => Ok(recipe.carries(Kind(kind))),
            _ => Err(Failure::invalid("has_carries", "must be 1 if `carries` is set, or else 0")),
        }
    }

    pub(super) fn describe(recipe: &Recipe, arena: &mut Arena) -> Self {
        let (needs, need_count) = arena.list(recipe.get_needs().iter().map(BwTally::describe));
        let (makes, make_count) = arena.list(recipe.get_makes().iter().map(BwStack::describe));
        let (chances, chance_count) =
            arena.list(recipe.get_chances().map(|it| BwChance {
                product: BwStack::describe(&(it.0, it.1)),
                probability: it.2,
            }));
        Self {
            needs,
            makes,
            chances,
            need_count,
            make_count,
            chance_count,
            has_carries: recipe.get_carries().is_some().into(),
            carries: recipe.get_carries().map_or(0, |kind| kind.0),
            seconds: recipe.get_seconds(),
            extension: 0,
        }
    }
}
