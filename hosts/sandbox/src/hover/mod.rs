//! What there is to say about a tile.

mod free;

use std::collections::BTreeSet;

use beltwork::{
    Activity, Assembler, Chain, ChainEnd, Filter, Item, Kind, Lane, MachineStatus, Part, Port,
    Reason, Storage, Stuck, Tile, Transform, Transformer, World,
};
use beltwork_scenarios::Scenario;

/// A list of kinds is cut short after this many.
const LISTED: usize = 3;

/// The card for the tile under the pointer.
#[derive(Clone, Debug, PartialEq)]
pub struct Hover {
    /// The tile.
    pub tile: Tile,
    /// What stands there, and where.
    pub title: String,
    /// Headings, and the text beside each.
    pub rows: Vec<(&'static str, String)>,
    /// The tiles of its chains.
    pub chains: Vec<Tile>,
    /// The tile that holds its queue up.
    pub cause: Option<Tile>,
}

impl Hover {
    /// `flow` is `None` until it has been measured for long enough.
    pub(crate) fn new(scenario: &Scenario, tile: Tile, flow: Option<f64>) -> Option<Self> {
        let world = scenario.world();
        let (_, part) = world.part(tile)?;
        let (mut rows, mut chains) = (settings(scenario, tile, part), Vec::new());
        if let Some(group) = part.power_group() {
            rows.push(("Power", format!("{:.0}%", world.power(group) * 100.0)));
        }
        for (chain, index) in world.chains_at(tile) {
            let tiles = chain.tiles();
            let items = counted(chain.items().len() as u64, "item");
            let heading = match chain.lane() {
                None => "Chain",
                Some(Lane::Left) => "Left lane",
                Some(Lane::Right) => "Right lane",
            };
            rows.push((heading, format!("tile {} of {}, with {items}", index + 1, tiles.len())));
            rows.push(("", ends(world, &chain)));
            chains.extend(tiles);
        }
        let has_belt =
            !matches!(part, Part::Source(_) | Part::Sink(_) | Part::Station(_) | Part::Inserter(_));
        if has_belt && chains.is_empty() {
            rows.push(("Chain", "none runs through here".to_owned()));
        }
        chains.sort_unstable();
        chains.dedup();
        if let Some(activity) = world.activity(tile).filter(|_| has_status(part)) {
            rows.push(("Status", status(|kind| scenario.name_of(kind).into_owned(), activity)));
        }
        if let Some(store) = world.store(tile).filter(|_| matches!(part, Part::Station(_))) {
            rows.push(("Holds", counted(store.held(), "item")));
        }
        if matches!(part, Part::Inserter(it) if it.get_swing().is_some()) {
            rows.push(("Holds", counted(world.items_on(tile).len() as u64, "item")));
        }
        if let Some(taken) = world.delivered(tile) {
            rows.push(("Taken", list(scenario, taken.into_iter())));
        }
        if has_belt || matches!(part, Part::Sink(_)) {
            let measured = flow.map(|flow| format!("{flow:.1} items a second"));
            rows.push(("Flow", measured.unwrap_or_else(|| "measuring…".to_owned())));
        }
        let stuck = world.why_stuck(tile);
        rows.push(("Stuck", stuck.map_or_else(|| "no".to_owned(), |it| explain(world, it))));
        let label = scenario.label(tile).filter(|it| !it.contains(',')).map(|it| format!(" {it}"));
        let title = format!(
            "{}{} at {}, {}",
            name_at(world, tile),
            label.unwrap_or_default(),
            tile.x,
            tile.y
        );
        Some(Self { tile, title, rows, chains, cause: stuck.map(|it| it.tile) })
    }
}

/// What a player calls a part.
pub(crate) fn name(part: &Part) -> &'static str {
    match part {
        Part::Tunnel(tunnel) if tunnel.is_exit() => "tunnel exit",
        Part::Tunnel(_) => "tunnel entrance",
        Part::Link(link) if link.is_exit() => "link exit",
        Part::Link(_) => "link entrance",
        _ if part.machine::<Storage>().is_some() => "storage",
        _ if part.machine::<Assembler>().is_some() => "assembler",
        _ if part.machine::<Port>().is_some() => "port",
        Part::Processor(_) | Part::Station(_) => "machine",
        _ => part.keyword(),
    }
}

/// A belt at which chains meet is called by what it does there.
fn name_at(world: &World, tile: Tile) -> &'static str {
    match world.part(tile) {
        Some((_, Part::Belt(_))) if world.outputs(tile).len() > 1 => "split",
        Some((_, Part::Belt(_))) if world.parents(tile).len() > 1 => "join",
        Some((_, part)) => name(part),
        None => "tile",
    }
}

/// As in "the sink at 3, 4".
pub(crate) fn the_part_at(world: &World, tile: Tile) -> String {
    let name = name_at(world, tile);
    format!("the {name} at {}, {}", tile.x, tile.y)
}

fn settings(scenario: &Scenario, tile: Tile, part: &Part) -> Vec<(&'static str, String)> {
    let named = |kind| scenario.name_of(kind).into_owned();
    let mut rows = Vec::new();
    match part {
        Part::Source(source) => {
            let mut kinds = Vec::from_iter(source.get_items().iter().map(|item| item.kind()));
            kinds.sort_unstable();
            kinds.dedup();
            rows.push(("Gives", joined(kinds.into_iter().map(named))));
            rows.extend(source.get_rate().map(|rate| ("Rate", format!("{rate} a second"))));
        }
        Part::Inserter(inserter) => {
            let listed = |kinds: &[Kind]| joined(kinds.iter().copied().map(named));
            let moves = match (inserter.get_only(), inserter.get_any_of(), inserter.get_except()) {
                (Some(kind), ..) => named(kind),
                (_, Some(kinds), _) => listed(kinds),
                (.., []) => "any item".to_owned(),
                (.., kinds) => format!("all but {}", listed(kinds)),
            };
            rows.push(("Moves", moves));
            let hand = counted(inserter.get_hand().into(), "item");
            rows.push(match inserter.get_swing() {
                Some(seconds) => ("Swing", format!("{hand} in {seconds:.2} s")),
                None => ("Rate", format!("{} a second", inserter.get_rate())),
            });
        }
        Part::Link(link) => {
            let other =
                scenario.world().parents(tile).into_iter().chain(scenario.world().children(tile));
            let named = link
                .get_other_end()
                .map(|it| Tile::new(tile.x.wrapping_add(it.x), tile.y.wrapping_add(it.y)));
            let other = other.into_iter().find(|&it| Some(it) == named);
            rows.push((
                "Other end",
                other.map_or("none".to_owned(), |it| format!("at {}, {}", it.x, it.y)),
            ));
            rows.extend(
                (!link.is_exit()).then(|| ("Length", format!("{:.2} tiles", link.get_length()))),
            );
        }
        Part::Connector(it) => {
            rows.extend(sorts(scenario, it.get_filter(), it.get_routes()));
            let side = it.get_overflow().map(|side| format!("{side:?}").to_lowercase());
            rows.extend(side.map(|side| ("Overflow", side)));
        }
        Part::Splitter(it) => {
            rows.extend(sorts(scenario, it.get_filter(), it.get_routes()));
            let half = it.get_overflow().map(|half| format!("{half:?}").to_lowercase());
            rows.extend(half.map(|half| ("Overflow", half)));
        }
        _ => {}
    }
    if let Some(assembler) = scenario.world().machine::<Assembler>(tile) {
        let recipe = assembler.current_recipe();
        let sure = recipe.get_makes().iter().copied();
        let products = sure.chain(recipe.get_chances().map(|it| (it.0, it.1)));
        let products = list(scenario, products.map(|(it, n)| (Item::kind(it), n.into())));
        let needs = recipe.get_needs().iter().map(|&(kind, count)| (kind, count.into()));
        let seconds = (recipe.get_seconds() / assembler.get_speed() * 1e3).round() / 1e3;
        rows.push(("Needs", list(scenario, needs)));
        rows.push(("Makes", format!("{products} in {seconds} s")));
        if let fuels @ [_, ..] = assembler.get_fuels() {
            rows.push(("Burns", joined(fuels.iter().map(|it| named(it.0)))));
        }
    }
    for transform in part.machine().map_or(&[][..], Transformer::get_transforms) {
        match *transform {
            Transform::Become(item) => rows.push(("Makes", named(item.kind()))),
            Transform::Sell(price) => rows.push(("Sells", format!("any item for {price}"))),
            _ => {}
        }
    }
    rows
}

/// The row for the kinds that a filter or a route names, if there are any.
fn sorts<T>(
    scenario: &Scenario,
    bound: impl Iterator<Item = (Kind, T)>,
    routes: &[(T, Filter)],
) -> Option<(&'static str, String)> {
    let routed = routes.iter().flat_map(|it| it.1.get_kinds()).copied();
    let kinds = BTreeSet::from_iter(bound.map(|it| it.0).chain(routed));
    let names = kinds.iter().map(|&kind| scenario.name_of(kind).into_owned());
    (!kinds.is_empty()).then(|| ("Sorts", joined(names)))
}

/// A storage or a port has no work to be busy with.
fn has_status(part: &Part) -> bool {
    part.machine::<Storage>().is_none() && part.machine::<Port>().is_none()
}

fn status(name_of: impl Fn(Kind) -> String, Activity { status, progress, .. }: Activity) -> String {
    match status {
        MachineStatus::Working => format!("working, {:.0}% done", progress * 100.0),
        MachineStatus::ShortOf(kind) => format!("short of {}", name_of(kind)),
        MachineStatus::OutputFull => "output full".to_owned(),
        MachineStatus::NoPower => "no power".to_owned(),
        _ => "idle".to_owned(),
    }
}

fn ends(world: &World, chain: &Chain) -> String {
    let end = |end, open: &str| match end {
        ChainEnd::Part(tile) => the_part_at(world, tile),
        _ => open.to_owned(),
    };
    match chain.is_ring() {
        true => "a closed ring".to_owned(),
        false => {
            format!("from {} to {}", end(chain.start(), "nothing"), end(chain.end(), "a dead end"))
        }
    }
}

fn explain(world: &World, Stuck { tile, reason, .. }: Stuck) -> String {
    format!("{} {}", the_part_at(world, tile), because(reason))
}

fn because(reason: Reason) -> &'static str {
    match reason {
        Reason::DeadEnd => "is a dead end",
        Reason::NoPower => "has no power",
        Reason::MachineFull => "is full",
        Reason::Unwanted => "does not want the next item",
        Reason::Filter => "has a filter that leaves the next item no way out",
        Reason::LockedLoop => "is in a loop that waits for itself",
        Reason::FullLoop => "feeds a loop that is full",
        Reason::Busy => "is working as fast as it can",
        Reason::GivesWay => "is letting other traffic go first",
        Reason::NoItem => "has nothing that the inserter can take",
        _ => "is in the way",
    }
}

fn list(scenario: &Scenario, counts: impl Iterator<Item = (Kind, u64)>) -> String {
    joined(counts.map(|(kind, count)| format!("{count} × {}", scenario.name_of(kind))))
}

fn joined(mut entries: impl Iterator<Item = String>) -> String {
    let mut shown = Vec::from_iter(entries.by_ref().take(LISTED));
    shown.extend(entries.next().map(|_| "…".to_owned()));
    if shown.is_empty() { "nothing".to_owned() } else { shown.join(", ") }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
