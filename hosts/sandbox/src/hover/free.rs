//! What there is to say about a part or a belt of a free-form world.

use beltwork::free::{Handle, World};
use beltwork::{Bounds, Tile};
use beltwork_scenarios::FreeScenario;

use super::{Hover, because, counted, has_status, joined, name, status};

/// How many tiles from a part's centre, and from the middle of a belt, the pointer may be.
const PART_RADIUS: f64 = 0.85;
const BELT_RADIUS: f64 = 0.47;

/// No part or belt is higher than this, or as deep.
const SKY: f64 = 10_001.0;

impl Hover {
    /// The card for the part at a point of the ground, or else for the highest belt there.
    pub(crate) fn of_free(scenario: &FreeScenario, tile: Tile, [x, y]: [f64; 2]) -> Option<Self> {
        let (world, mut rows) = (scenario.world(), Vec::new());
        let belt = || Some(world.pick([x, y, SKY], [x, y, -SKY], BELT_RADIUS, 1.0)?.belt);
        let handle = part_at(world, [x, y]).or_else(belt)?;
        let name_of = |kind| scenario.name_of(kind).into_owned();
        let part = world.part(handle).and_then(|(_, part)| part.on_grid());
        if let Some(length) = world.belt(handle).and_then(|belt| belt.get_length()) {
            rows.push(("Length", format!("{length:.2} tiles")));
        }
        if let Some(([x, y, z], _)) = world.part(handle) {
            rows.push(("At", format!("{x:.2}, {y:.2}, {z:.2}")));
        }
        if let Some(activity) =
            world.activity(handle).filter(|_| part.as_ref().is_some_and(has_status))
        {
            rows.push(("Status", status(name_of, activity)));
        }
        let held =
            world.store(handle).map_or_else(|| world.items_on(handle).len() as u64, |it| it.held());
        rows.push(match world.delivered(handle) {
            Some(taken) => (
                "Taken",
                joined(taken.into_iter().map(|(kind, n)| format!("{n} × {}", name_of(kind)))),
            ),
            None => ("Holds", counted(held, "item")),
        });
        let stuck = world
            .why_stuck(handle)
            .map(|it| format!("{} {}", title(scenario, it.handle), because(it.reason)));
        rows.push(("Stuck", stuck.unwrap_or_else(|| "no".to_owned())));
        Some(Self { tile, title: title(scenario, handle), rows, chains: Vec::new(), cause: None })
    }
}

/// As in "belt ramp".
fn title(scenario: &FreeScenario, handle: Handle) -> String {
    let sort = scenario
        .world()
        .part(handle)
        .map_or("belt", |(_, it)| it.on_grid().as_ref().map_or("connector", name));
    format!("{sort} {}", scenario.label(handle))
}

/// The highest part that covers a point of the ground.
fn part_at(world: &World, [x, y]: [f64; 2]) -> Option<Handle> {
    let mut near = Vec::new();
    let column = Bounds::new(
        [x - PART_RADIUS, y - PART_RADIUS, -SKY],
        [x + PART_RADIUS, y + PART_RADIUS, SKY],
    );
    world.near(column.ok()?, &mut near);
    let parts = near.into_iter().filter_map(|handle| Some((world.part(handle)?.0, handle)));
    let covering = parts.filter(|(at, _)| (at[0] - x).abs().max((at[1] - y).abs()) <= PART_RADIUS);
    covering.max_by(|one, other| one.0[2].total_cmp(&other.0[2])).map(|it| it.1)
}
