//! One switch for all of a world's power groups.

use std::collections::BTreeMap;

use beltwork::{Command, PowerGroup, World};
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

    pub fn mains(&self) -> PowerGroup {
        self.mains
    }

    /// Whether any group has power.
    pub fn is_on(&self, world: &World) -> bool {
        self.levels.keys().any(|&group| world.power(group) > 0.0)
    }

    /// Cuts all power, or brings back the levels that it cut. If only the mains had any, the
    /// other groups get their last levels, so that a dark world can be switched on.
    pub fn throw(&mut self, world: &mut World) {
        let was_on = self.is_on(world);
        let was_lit = self.levels.keys().any(|&it| it != self.mains && world.power(it) > 0.0);
        let commands = Vec::from_iter(self.levels.iter_mut().map(|(&group, level)| {
            if was_lit || world.power(group) > 0.0 {
                *level = world.power(group);
            }
            Command::SetPower(group, if was_on { 0.0 } else { *level })
        }));
        world.apply(&commands).expect("the levels are the world's own");
    }
}
