//! The one way in which fluids count: a machine that makes only fluids stops when they back up.

use std::collections::BTreeMap;

use crate::blueprint::building::{Building, Machine};
use crate::game::{Recipe, Table};

/// Slows such machines to what the blueprint's other machines could use of their fluids, so that
/// a plant for acid does not take more iron than it would in the game. If nothing uses its fluids,
/// they are taken to be piped away. Returns the indices of the buildings that were slowed.
pub(super) fn throttle(buildings: &mut [Building], table: &Table) -> Vec<usize> {
    let recipe_of = |machine: &Machine| -> Option<(&Recipe, f64)> {
        let craft = machine.crafts.first()?;
        Some((table.recipes.get(&*craft.name)?, machine.rate(craft)))
    };
    let (mut made, mut used) = (BTreeMap::<_, f64>::new(), BTreeMap::<_, f64>::new());
    for machine in buildings.iter().filter_map(Building::machine) {
        let Some((recipe, rate)) = recipe_of(machine) else { continue };
        let bonus = 1.0 + machine.productivity(recipe);
        for (fluid, amount) in &recipe.makes_fluids {
            *made.entry(fluid).or_default() += amount * rate * bonus;
        }
        for (fluid, amount) in &recipe.needs_fluids {
            *used.entry(fluid).or_default() += amount * rate;
        }
    }
    let mut slowed = Vec::new();
    for (index, building) in buildings.iter_mut().enumerate() {
        let Some(machine) = building.machine_mut() else { continue };
        let Some((recipe, _)) = recipe_of(machine).filter(|it| it.0.makes.is_empty()) else {
            continue;
        };
        let share = |fluid| used.get(fluid).map_or(1.0, |used| used / made[fluid]);
        if let Some(share @ ..1.0) = recipe.makes_fluids.keys().map(share).reduce(f64::max) {
            machine.speed *= share;
            machine.crafts[0].seconds = machine.crafts[0].seconds.min(1e6 * machine.pace());
            slowed.push(index);
        }
    }
    slowed
}
