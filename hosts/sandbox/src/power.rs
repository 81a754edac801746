//! One switch for all of a world's power groups.

use std::collections::BTreeMap;

use beltwork::{PowerGroup, free};
use beltwork_scenarios::Scenario;

/// The group of the machines that are built in the sandbox.
const MAINS: &str = "mains";

#[derive(Debug)]
pub struct Switch {
    mains: PowerGroup,
    /// The level that each group has when the switch is on.
    levels: BTreeMap<PowerGroup, f64>,
}

impl Switch {
    pub fn new(scenario: &mut Scenario) -> Self {
        let mains = scenario.name_power_group(MAINS).unwrap_or(PowerGroup(u32::MAX));
        // A game's own save has groups with no names.
        let used = scenario.world().parts().into_iter().filter_map(|(_, part)| part.power_group());
        let mut levels = BTreeMap::new();
        levels.extend(used.chain(scenario.power_groups()).chain([mains]).map(|it| (it, 1.0)));
        Self { mains, levels }
    }

    /// For a free-form world, in which nothing is built.
    pub fn of_free(world: &free::World) -> Self {
        let of_part = |handle| world.part(handle)?.1.on_grid()?.power_group();
        let used =
            world.handles().filter_map(|it| of_part(it).or_else(|| world.belt(it)?.power_group()));
        let mains = PowerGroup(u32::MAX);
        Self { mains, levels: used.chain([mains]).map(|it| (it, 1.0)).collect() }
    }

    pub fn mains(&self) -> PowerGroup {
        self.mains
    }

    /// Whether any group has power.
    pub fn is_on(&self, power: impl Fn(PowerGroup) -> f64) -> bool {
        self.levels.keys().any(|&group| power(group) > 0.0)
    }

    /// Cuts all power, or brings back the levels that it cut. If only the mains had any, the
    /// other groups get their last levels, so that a dark world can be switched on.
    ///
    /// Returns the level that each group is to have.
    pub fn throw(&mut self, power: impl Fn(PowerGroup) -> f64) -> Vec<(PowerGroup, f64)> {
        let was_on = self.is_on(&power);
        let was_lit = self.levels.keys().any(|&it| it != self.mains && power(it) > 0.0);
        Vec::from_iter(self.levels.iter_mut().map(|(&group, level)| {
            if was_lit || power(group) > 0.0 {
                *level = power(group);
            }
            (group, if was_on { 0.0 } else { *level })
        }))
    }
}
