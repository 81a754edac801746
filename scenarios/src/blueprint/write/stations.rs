//! The keys of a legend's entry for each building.

use beltwork::{Direction, Tag, Tile};

use super::entry::NOTHING;
use super::toml::{Keys, compass, list, number, string, table};
use crate::blueprint::building::{Building, Chest, Craft, Machine, Sort};
use crate::blueprint::layout::Layout;
use crate::blueprint::piece::{Name, TICK_RATE};
use crate::blueprint::position;
use crate::game::Trade;

/// Machines count their production under this tag. Sources and sinks have none.
pub(crate) const MACHINES: Tag = Tag(1);

/// The most stock that a station can have, which lasts a blue belt for 60 hours.
const ENDLESS_STOCK: u64 = 10_000_000;

/// The capacity of a chest that never fills.
const BOTTOMLESS: u64 = 1 << 50;

/// The game fetches enough ingredients for this many seconds of crafting, and one craft more.
const FETCHED_SECONDS: f64 = 1.166;

/// A furnace stops only at a full stack of products, which is seldom fewer than this many crafts.
const FURNACE_CRAFTS: u32 = 20;

/// Machines with one seed win and lose together. Each seed takes a line of the legend, though.
const SEEDS: usize = 256;

/// For each building, the seconds an item that its quickest inserter takes to swing back and wait
/// one tick. Infinite if it has none.
pub(super) fn return_times(layout: &Layout) -> Vec<f64> {
    let mut times = vec![f64::INFINITY; layout.buildings.len()];
    for (_, arm) in layout.arms() {
        if let Some((index, _)) = layout.building(arm.to) {
            let seconds = (f64::from(arm.ticks) / 2.0 + 1.0) / TICK_RATE;
            times[index] = times[index].min(seconds / f64::from(arm.hand));
        }
    }
    times
}

/// The part that a building becomes, and that part's keys.
pub(super) fn entry(index: usize, layout: &Layout, return_time: f64) -> (&'static str, Keys) {
    let building = &layout.buildings[index];
    let size = building.body.size();
    let size = (size != [1, 1]).then(|| ("size", position(Tile::new(size[0], size[1]))));
    let (part, mut keys) = match &building.sort {
        Sort::Chest(chest) if can_be_a_sink(building, chest, layout) => {
            return ("sink", size.into_iter().collect());
        }
        Sort::Chest(chest) => ("storage", storage(chest)),
        Sort::Machine(machine) if machine.prototype.trade == Trade::Lab => {
            ("assembler", lab(machine, return_time))
        }
        Sort::Machine(machine) => ("assembler", assembler(machine, index % SEEDS)),
    };
    keys.extend(size);
    let side = |&(tile, side): &(Tile, Direction)| {
        let at = Tile::new(tile.x - building.body.first.x, tile.y - building.body.first.y);
        table([("at", position(at)), ("side", compass(side))])
    };
    // In the game, only a loader leads a belt into a building.
    keys.push(("inputs", list(building.inputs.iter().map(side))));
    keys.extend(
        (!building.exits.is_empty()).then(|| ("exits", list(building.exits.iter().map(side)))),
    );
    (part, keys)
}

/// A sink takes from every belt that points at it, and gives nothing.
fn can_be_a_sink(building: &Building, chest: &Chest, layout: &Layout) -> bool {
    let givers = building.body.tiles().flat_map(|it| layout.givers(it));
    chest.is_emptied && chest.stock.is_empty() && givers.count() == building.inputs.len()
}

fn storage(chest: &Chest) -> Keys {
    let each = ENDLESS_STOCK / chest.stock.len().max(1) as u64;
    let capacity = match chest.is_emptied {
        true => BOTTOMLESS,
        false => chest.capacity + each * chest.stock.len() as u64,
    };
    let mut keys = vec![("capacity", capacity.to_string())];
    let stock = chest.stock.iter().map(|item| (string(item), each.to_string()));
    keys.extend((!chest.stock.is_empty()).then(|| ("stock", table(stock))));
    keys
}

/// An inserter prefers the near lane, so a lab that took every pack at once would get only the
/// packs on that lane. A lab with several packs therefore holds each hand until the inserter is
/// back at the belt, and takes only other packs meanwhile.
fn lab(machine: &Machine, return_time: f64) -> Keys {
    let [first, _, ..] = &machine.crafts[..] else { return recipes(&machine.crafts) };
    // An assembler takes only what shares a recipe with what it holds.
    let needs = machine.crafts.iter().flat_map(|it| it.needs.clone()).collect();
    let together = Craft { needs, ..first.clone() };
    let seconds = if return_time.is_finite() { return_time } else { 0.0 };
    let alone = machine.crafts.iter().map(|it| Craft { seconds, ..it.clone() });
    let mut keys = recipes(&Vec::from_iter([together].into_iter().chain(alone)));
    keys.push(("input_limit", "1".to_owned()));
    keys
}

fn assembler(machine: &Machine, seed: usize) -> Keys {
    let Some(first) = machine.crafts.first() else { return recipes(&[]) };
    // The engine has one productivity for all of a machine's recipes. Where they differ, the rest
    // of the bonus becomes part of the amounts.
    let productivity = machine.crafts.iter().map(|it| it.productivity).fold(f64::MAX, f64::min);
    let mut crafts = machine.crafts.clone();
    for craft in &mut crafts {
        let factor = (1.0 + craft.productivity) / (1.0 + productivity);
        craft.makes.iter_mut().for_each(|it| it.1 = (it.1 * factor).min(999_999.0));
    }
    let mut keys = recipes(&crafts);
    let has_chances = crafts.iter().flat_map(|it| &it.makes).any(|it| it.1.fract() != 0.0);
    keys.extend(has_chances.then(|| ("seed", seed.to_string())));
    keys.push(("speed", number(machine.pace())));
    keys.extend((productivity > 0.0).then(|| ("productivity", number(productivity))));
    keys.extend((!machine.fuels.is_empty()).then(|| ("fuel", amounts(&machine.fuels))));

    let fastest = machine.crafts.iter().map(|it| machine.rate(it)).fold(0.0, f64::max);
    let crafts = ((FETCHED_SECONDS * fastest).ceil() + 1.0).clamp(2.0, 100.0) as u32;
    // The game takes the ingredients when a craft starts, and the engine when it ends.
    keys.push(("input_limit", (crafts + 1).to_string()));
    // The game stops feeding it at `crafts`, and it goes on with as many again in stock.
    let least = if machine.prototype.trade == Trade::Furnace { FURNACE_CRAFTS } else { 0 };
    keys.push(("output_limit", (2 * crafts).max(least).to_string()));

    // A process that breeds its own ingredient, as Kovarex's does, needs some to start.
    let bred = first.needs.iter().filter(|it| first.gains().any(|gain| *gain == it.0));
    let bred: Vec<_> = bred.take(10).cloned().collect();
    keys.extend((!bred.is_empty()).then(|| ("stock", amounts(&bred))));
    keys
}

fn recipes(crafts: &[Craft]) -> Keys {
    let mut keys = match crafts {
        // A machine that nothing reaches waits for ever.
        [] => vec![
            ("needs", table([(string(NOTHING), "1".to_owned())])),
            ("makes", amounts(&[])),
            ("seconds", "1".to_owned()),
        ],
        [craft] => recipe(craft),
        crafts => vec![("recipes", list(crafts.iter().map(|it| table(recipe(it)))))],
    };
    keys.push(("tag", MACHINES.0.to_string()));
    keys
}

fn recipe(craft: &Craft) -> Keys {
    let mut keys = Keys::new();
    keys.extend((!craft.needs.is_empty()).then(|| ("needs", amounts(&craft.needs))));
    keys.extend([("makes", amounts(&craft.makes)), ("seconds", craft.seconds.to_string())]);
    keys
}

fn amounts(amounts: &[(Name, f64)]) -> String {
    table(amounts.iter().map(|(item, amount)| (string(item), number(*amount))))
}
