//! A layout as a scenario file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use beltwork::{Direction, Half, Tile};

use super::layout::{Layout, Piece, Routing, Tier};
use super::omissions::{Omissions, first_few};
use super::position;
use super::symbols::{self, MOST_ENDS, Symbols};
use crate::error::quoted;
use crate::limits;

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
            map.push(symbol.ok_or("it has too many different filters for a map")?);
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

/// The item that the sources give, which no filter names.
pub(crate) fn cargo(layout: &Layout) -> String {
    let filtered = layout.pieces.values().filter_map(|piece| match piece {
        Piece::Splitter { routing, .. } => routing.filter.as_ref().map(|(item, _)| item),
        Piece::Inserter { only, .. } => only.as_ref(),
        _ => None,
    });
    let filtered: BTreeSet<_> = filtered.collect();
    let mut names = std::iter::once("item".to_owned()).chain((2..).map(|n| format!("item-{n}")));
    names.find(|name| !filtered.contains(name)).unwrap_or_default()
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

struct Legend {
    /// The commonest, whose speed is the scenario's.
    tier: Tier,
    cargo: String,
    /// Whether the sources, and the sinks, are few enough to have a character each.
    apart: [bool; 2],
    symbols: Symbols,
    /// By the entry that they stand for.
    known: BTreeMap<String, char>,
    /// Each after the rank of its sort.
    lines: Vec<(u8, String)>,
}

impl Legend {
    fn new(layout: &Layout) -> Self {
        let count =
            |is: &dyn Fn(&Piece) -> bool| layout.pieces.values().filter(|it| is(it)).count();
        let of_tier = |&tier: &Tier| count(&|it| it.conveyor().is_some_and(|it| it.1 == tier));
        let ends = [
            count(&|it| matches!(it, Piece::Source { .. })),
            count(&|it| matches!(it, Piece::Sink { .. })),
        ];
        Self {
            tier: Tier::ALL.into_iter().rev().max_by_key(of_tier).unwrap_or(Tier::Basic),
            cargo: cargo(layout),
            apart: ends.map(|count| count <= MOST_ENDS),
            symbols: Symbols::new(),
            known: BTreeMap::new(),
            lines: Vec::new(),
        }
    }

    fn symbol(&mut self, tile: Tile, piece: &Piece) -> Option<char> {
        let (rank, keys) = match *piece {
            Piece::Belt { facing, tier } if tier == self.tier => {
                return Some(symbols::arrow(facing, None));
            }
            Piece::Obstacle => return Some('.'),
            _ => self.keys(piece),
        };
        let entry = match self.apart.get(usize::from(rank)) {
            Some(true) => format!("{{ {keys} }}  # at {}", position(tile)),
            _ => format!("{{ {keys} }}"),
        };
        if let Some(&symbol) = self.known.get(&entry) {
            return Some(symbol);
        }
        let symbol = match *piece {
            Piece::Belt { facing, tier } => symbols::arrow(facing, Some(tier)),
            _ => self.symbols.fresh(piece)?,
        };
        let quote = if symbol.is_ascii_alphanumeric() { "" } else { "\"" };
        self.lines.push((rank, format!("{quote}{symbol}{quote} = {entry}\n")));
        self.known.insert(entry, symbol);
        Some(symbol)
    }

    /// Where a piece's sort comes in the legend, and what its entry says.
    fn keys(&self, piece: &Piece) -> (u8, String) {
        let number = |key, value: f64| (key, value.to_string());
        let (rank, part, facing, mut keys) = match piece {
            Piece::Source { facing, rate } => {
                let mut keys = vec![("item", string(&self.cargo))];
                keys.extend(rate.map(|it| number("rate", it)));
                (0, "source", Some(facing), keys)
            }
            Piece::Sink { rate } => {
                (1, "sink", None, rate.iter().map(|&it| number("rate", it)).collect())
            }
            Piece::Belt { facing, .. } => (2, "belt", Some(facing), Vec::new()),
            Piece::Splitter { facing, routing, .. } => {
                (3, "splitter", Some(facing), routing_keys(routing))
            }
            Piece::Tunnel { facing, is_exit, reach, .. } => {
                let part = if *is_exit { "tunnel-out" } else { "tunnel-in" };
                (4, part, Some(facing), vec![("reach", reach.to_string())])
            }
            Piece::Inserter { facing, rate, reach, only } => {
                let mut keys = vec![number("rate", *rate)];
                keys.extend((*reach > 1).then(|| ("reach", reach.to_string())));
                keys.extend(only.as_deref().map(|item| ("only", string(item))));
                (5, "inserter", Some(facing), keys)
            }
            Piece::Chest { capacity } => {
                (6, "storage", None, vec![("capacity", capacity.to_string())])
            }
            Piece::Obstacle => unreachable!("it is drawn as an empty tile"),
        };
        let other_tier = piece.conveyor().filter(|&(_, tier)| tier != self.tier);
        keys.extend(other_tier.map(|(_, tier)| number("speed", tier.speed())));
        let facing = facing.map(|&it| ("facing", string(compass(it))));
        let keys = [("part", string(part))].into_iter().chain(facing).chain(keys);
        (rank, keys.map(|(key, value)| format!("{key} = {value}")).collect::<Vec<_>>().join(", "))
    }
}

fn routing_keys(
    Routing { prefer_in, prefer_out, filter }: &Routing,
) -> Vec<(&'static str, String)> {
    let side = |half| string(if half == Half::Left { "left" } else { "right" });
    let filter =
        filter.as_ref().map(|(item, to)| format!("{{ {} = {} }}", string(item), side(*to)));
    [("prefer_in", prefer_in.map(side)), ("prefer_out", prefer_out.map(side)), ("filter", filter)]
        .into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect()
}

fn compass(direction: Direction) -> &'static str {
    match direction {
        Direction::North => "north",
        Direction::East => "east",
        Direction::South => "south",
        Direction::West => "west",
    }
}

/// A TOML string, with all escaped that would end it or that a terminal would act on or hide.
fn string(text: &str) -> String {
    let mut written = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => written.extend(['\\', character]),
            _ if character == '\'' || character.escape_debug().len() == 1 => {
                written.push(character)
            }
            _ => write!(written, "\\U{:08X}", u32::from(character)).expect("a string has room"),
        }
    }
    written + "\""
}
