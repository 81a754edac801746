//! What the rows make, and which belts bring their ingredients.

use std::collections::HashMap;

use beltwork::{Assembler, Kind, Station};
use fastrand::Rng;

use crate::factories::{COAL, COPPER, GEAR, IRON, LOG, PLANK, STONE, WIRE};

/// The tiles along each side of a machine.
pub const MACHINE_SIZE: i32 = 3;

/// How many speeds the machines of one recipe come in. They differ by up to a tenth either way, so
/// that crafts which start together soon end in different ticks.
const SPEEDS: u8 = 24;

/// A machine starts with up to this many products more than one craft makes. Its first craft waits
/// until they have left, so machines of one speed are out of step too.
const MOST_BACKLOG: u32 = 3;

/// An empty machine for each recipe and craft time. As in a game, the others are clones of these.
pub type Catalogue = HashMap<(&'static [(Kind, u32)], (Kind, u32), u64), Station>;

/// One machine's ingredients and product, each with how many.
pub struct Recipe {
    pub needs: &'static [(Kind, u32)],
    pub makes: (Kind, u32),
}

/// One sort of row.
pub struct Design {
    /// How many rows in a hundred are of this sort.
    share: u32,
    /// How long a craft takes, on average.
    pub seconds: f64,
    /// The machines that stand one behind another, from the outer belts inwards. Each but the last
    /// feeds the next by an inserter.
    pub stages: &'static [Recipe],
    /// The first machine takes its first one or two ingredients from this many outer belts.
    pub outer_belts: usize,
    /// Whether the last machine takes its last ingredient from a belt beside the product's.
    pub has_middle_belt: bool,
}

const fn recipe(needs: &'static [(Kind, u32)], makes: (Kind, u32)) -> Recipe {
    Recipe { needs, makes }
}

const SMELTER: Design = Design {
    share: 25,
    seconds: 1.6,
    stages: &[recipe(&[(STONE, 1)], (IRON, 1))],
    outer_belts: 1,
    has_middle_belt: false,
};

const DESIGNS: [Design; 7] = [
    SMELTER,
    Design { share: 10, stages: &[recipe(&[(IRON, 2)], (GEAR, 1))], seconds: 1.9, ..SMELTER },
    Design { share: 8, stages: &[recipe(&[(LOG, 1)], (PLANK, 2))], seconds: 2.4, ..SMELTER },
    Design {
        share: 15,
        seconds: 1.5,
        stages: &[recipe(&[(STONE, 1), (COAL, 1)], (COPPER, 1))],
        outer_belts: 2,
        has_middle_belt: false,
    },
    Design {
        share: 10,
        seconds: 2.1,
        stages: &[recipe(&[(IRON, 1), (WIRE, 1), (PLANK, 1)], (GEAR, 1))],
        outer_belts: 2,
        has_middle_belt: true,
    },
    Design {
        share: 20,
        seconds: 1.3,
        stages: &[recipe(&[(COPPER, 1)], (WIRE, 2)), recipe(&[(WIRE, 2), (IRON, 1)], (GEAR, 1))],
        outer_belts: 1,
        has_middle_belt: true,
    },
    Design {
        share: 12,
        stages: &[recipe(&[(LOG, 1)], (PLANK, 1)), recipe(&[(PLANK, 1)], (COAL, 1))],
        seconds: 1.4,
        ..SMELTER
    },
];

impl Design {
    /// Draws one, by the shares.
    pub fn random(rng: &mut Rng) -> &'static Self {
        let (drawn, mut total) = (rng.u32(..100), 0);
        let is_drawn = |design: &&Self| {
            total += design.share;
            drawn < total
        };
        DESIGNS.iter().find(is_drawn).expect("the shares add up to a hundred")
    }

    /// The recipe whose product goes onto the belt.
    pub fn last_stage(&self) -> &Recipe {
        &self.stages[self.stages.len() - 1]
    }
}

impl Recipe {
    /// A machine of a random speed. It starts with two crafts' worth of every ingredient but
    /// `lacks`, and with some products. With `carries`, its products get its first ingredient's
    /// payload.
    pub fn machine(
        &self,
        seconds: f64,
        lacks: Option<Kind>,
        carries: bool,
        rng: &mut Rng,
        catalogue: &mut Catalogue,
    ) -> Station {
        let factor = 0.9 + 0.2 * f64::from(rng.u8(..SPEEDS)) / f64::from(SPEEDS - 1);
        let (product, count) = self.makes;
        let key = (self.needs, self.makes, (seconds * factor).to_bits());
        let empty = catalogue.entry(key).or_insert_with(|| {
            let recipe = beltwork::Recipe::new(seconds * factor).makes(product, count);
            let recipe = self.needs.iter().fold(recipe, |it, &(kind, n)| it.needs(kind, n));
            let assembler =
                Assembler::from(if carries { recipe.carries(self.needs[0].0) } else { recipe });
            Station::sized(MACHINE_SIZE.cast_unsigned(), MACHINE_SIZE.cast_unsigned(), assembler)
        });

        let ingredients = self.needs.iter().filter(|&&(kind, _)| Some(kind) != lacks);
        let products = (product, count + rng.u32(..=MOST_BACKLOG));
        let stock = ingredients.map(|&(kind, n)| (kind, 2 * n)).chain([products]);
        stock.fold(empty.clone(), |it, (kind, n)| it.stock(kind, n))
    }
}
