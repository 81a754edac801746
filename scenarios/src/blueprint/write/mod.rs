//! A layout as a scenario file.

mod entry;
mod stations;
mod symbols;
mod toml;

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;

pub(crate) use self::stations::MACHINES;
use self::symbols::{MOST_ENDS, Symbols};
use self::toml::{Keys, string, table};
use super::layout::Layout;
use super::omissions::{Omissions, first_few};
use super::piece::{Name, Piece, Tier};
use super::position;
use crate::error::quoted;
use crate::limits;

/// The parts in the order of the legend.
const ORDER: [&str; 7] = ["source", "sink", "belt", "splitter", "tunnel", "inserter", "storage"];

/// The largest map, in tiles. At three bytes to a character it still fits in a scenario file.
const MAX_AREA: i64 = limits::TILES as i64;

/// How many lines of each list of omissions the file's heading holds.
const MOST_REMARKS: usize = 100;

pub(crate) fn scenario(
    layout: &Layout,
    label: Option<&str>,
    omissions: &Omissions,
) -> Result<String, String> {
    let (first, last) = layout.bounds().unwrap_or_default();
    let [width, height] = [(first.x, last.x), (first.y, last.y)]
        .map(|(first, last)| i64::from(last) - i64::from(first) + 1);
    if width * height > MAX_AREA {
        return Err(format!(
            "its belts lie from {} to {}, so its map would be {width} by {height} tiles; \
             the limit is {MAX_AREA} tiles in all",
            position(first),
            position(last)
        ));
    }

    let mut legend = Legend::new(layout);
    let mut map = String::new();
    let mut pieces = layout.pieces.iter().peekable();
    for y in first.y..=last.y {
        for tile in (first.x..=last.x).map(|x| Tile::new(x, y)) {
            let piece = pieces.next_if(|&(&at, _)| at == tile);
            let symbol = piece.map_or(Some('.'), |(_, piece)| legend.symbol(tile, piece));
            map.push(symbol.ok_or("it has too many different filters and machines for a map")?);
        }
        map.push('\n');
    }

    let mut text = heading(label, omissions);
    let (speed, origin) = (legend.tier.speed(), position(first));
    text += &format!("\nlanes = 2\nspeed = {speed}\norigin = {origin}\nmap = '''\n{map}'''\n");
    text += "\n[legend]\n";
    legend.lines.sort();
    text.extend(legend.lines.into_iter().map(|(_, line)| line));
    Ok(text)
}

/// The item of the sources that have no cargo of their own, which no filter names.
pub(crate) fn cargo(layout: &Layout) -> Name {
    let filtered = layout.pieces.values().filter_map(|piece| match piece {
        Piece::Splitter { routing, .. } => routing.filter.as_ref().map(|(filter, _)| filter),
        Piece::Inserter(arm) => Some(&arm.filter),
        _ => None,
    });
    let filtered: BTreeSet<&str> = filtered.flat_map(|it| it.names()).map(|it| &**it).collect();
    let mut names = std::iter::once("item".to_owned()).chain((2..).map(|n| format!("item-{n}")));
    names.find(|name| !filtered.contains(&**name)).unwrap_or_default().into()
}

fn heading(label: Option<&str>, omissions: &Omissions) -> String {
    let mut text = match label {
        Some(label) => format!("# The Factorio blueprint {}.\n", quoted(label)),
        None => "# A Factorio blueprint.\n".to_owned(),
    };
    let left_out = omissions.left_out.iter().map(|(name, n)| format!("{n} {}", quoted(name)));
    let approximated = omissions.approximated.iter().map(|(what, n)| format!("{n} {what}"));
    let shut = omissions.shut_ends().map(|(how, tiles)| {
        let tiles: Vec<_> = tiles.iter().copied().map(position).collect();
        format!("{} {how}: {}", tiles.len(), first_few(&tiles))
    });
    for (title, lines) in [
        ("Assumed", omissions.assumed.clone()),
        ("Not simulated", left_out.collect()),
        ("Approximated", approximated.collect()),
        ("Ends left shut", shut.collect()),
        ("Warnings", omissions.warnings.clone()),
    ] {
        if !lines.is_empty() {
            text += &format!("#\n# {title}:\n");
        }
        text.extend(lines.iter().take(MOST_REMARKS).map(|line| format!("#   {line}\n")));
        if lines.len() > MOST_REMARKS {
            text += &format!("#   and {} more\n", lines.len() - MOST_REMARKS);
        }
    }
    text
}

struct Legend<'a> {
    layout: &'a Layout,
    /// The commonest, whose speed is the scenario's.
    tier: Tier,
    cargo: Name,
    /// Whether the sources, and the sinks, are few enough to have a character each.
    apart: [bool; 2],
    symbols: Symbols,
    /// By the entry that they stand for.
    known: BTreeMap<String, char>,
    /// The character of each building that has been written.
    buildings: Vec<Option<char>>,
    /// As [`stations::return_times`] gives them.
    return_times: Vec<f64>,
    /// Each after its part's place in [`ORDER`].
    lines: Vec<(usize, String)>,
}

impl<'a> Legend<'a> {
    fn new(layout: &'a Layout) -> Self {
        let (mut tiers, mut ends) = (BTreeMap::<_, usize>::new(), [0; 2]);
        for piece in layout.pieces.values() {
            piece.conveyor().into_iter().for_each(|(_, tier)| *tiers.entry(tier).or_default() += 1);
            ends[0] += usize::from(matches!(piece, Piece::Source { .. }));
            ends[1] += usize::from(matches!(piece, Piece::Sink { .. }));
        }
        ends[1] +=
            layout.buildings.iter().filter(|it| it.chest().is_some_and(|it| it.is_emptied)).count();
        Self {
            layout,
            tier: tiers.into_iter().rev().max_by_key(|it| it.1).map_or(Tier::USUAL[0], |it| it.0),
            cargo: cargo(layout),
            apart: ends.map(|count| count <= MOST_ENDS),
            symbols: Symbols::new(),
            known: BTreeMap::new(),
            buildings: vec![None; layout.buildings.len()],
            return_times: stations::return_times(layout),
            lines: Vec::new(),
        }
    }

    fn symbol(&mut self, tile: Tile, piece: &Piece) -> Option<char> {
        let layout = self.layout;
        let (part, mut keys) = match *piece {
            Piece::Obstacle => return Some('.'),
            Piece::Belt { facing, tier } if tier == self.tier => {
                return symbols::arrow(facing, None);
            }
            Piece::Building(index) => {
                if self.buildings[index].is_none() {
                    let (part, keys) = stations::entry(index, layout, self.return_times[index]);
                    self.buildings[index] = self.declare(tile, part, keys, None);
                }
                return self.buildings[index];
            }
            Piece::Source { rate, .. } => {
                let plain = [Some(self.cargo.clone()), Some(self.cargo.clone())];
                ("source", entry::source(layout.cargo.get(&tile).unwrap_or(&plain), rate))
            }
            Piece::Sink { rate } => {
                ("sink", entry::sink(layout.drained_lanes.get(&tile).copied(), rate))
            }
            Piece::Belt { .. } => ("belt", Keys::new()),
            Piece::Splitter { ref routing, .. } => ("splitter", entry::splitter(routing)),
            Piece::Tunnel { is_exit, reach, .. } => (
                if is_exit { "tunnel-out" } else { "tunnel-in" },
                vec![("reach", reach.to_string())],
            ),
            Piece::Inserter(ref arm) => ("inserter", entry::inserter(tile, arm)),
        };
        let (facing, arrow) = match *piece {
            Piece::Inserter(ref arm) => (Some(arm.facing), None),
            Piece::Source { facing, .. } => (Some(facing), None),
            Piece::Belt { facing, tier } => (Some(facing), symbols::arrow(facing, Some(tier))),
            _ => (piece.conveyor().map(|it| it.0), None),
        };
        keys.splice(..0, facing.map(entry::facing));
        let other_tier = piece.conveyor().filter(|&(_, tier)| tier != self.tier);
        keys.extend(other_tier.map(|(_, tier)| ("speed", tier.speed().to_string())));
        self.declare(tile, part, keys, arrow)
    }

    /// The character for a part with these keys. If it is new, it is `arrow` or else a fresh one.
    fn declare(&mut self, tile: Tile, part: &str, keys: Keys, arrow: Option<char>) -> Option<char> {
        let rank = ORDER.iter().position(|it| part.starts_with(it)).unwrap_or(ORDER.len());
        let mut entry = table([("part", string(part))].into_iter().chain(keys));
        if self.apart.get(rank) == Some(&true) {
            entry += &format!("  # at {}", position(tile));
        }
        if let Some(&symbol) = self.known.get(&entry) {
            return Some(symbol);
        }
        let symbol = arrow.or_else(|| self.symbols.fresh(part))?;
        let quote = if symbol.is_ascii_alphanumeric() { "" } else { "\"" };
        self.lines.push((rank, format!("{quote}{symbol}{quote} = {entry}\n")));
        self.known.insert(entry, symbol);
        Some(symbol)
    }
}
