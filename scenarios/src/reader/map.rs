//! The picture of a layout.

use std::collections::BTreeMap;

use beltwork::{Command, Config, Model, Part, Tile, World};
use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use super::estimate::estimate;
use super::legend::{Legend, Meaning, arrow};
use super::links::Ends;
use super::value::Value;
use crate::error::{Error, quoted};
use crate::limits::{self, Copies};
use crate::memory;

/// A character of a map that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Mark<'a> {
    pub symbol: &'a str,
    /// In characters.
    pub at: Tile,
    /// In bytes, from the start of the map's text.
    offset: usize,
}

/// A map that is wrong all over needs no more warnings than this.
const MOST_WARNINGS: usize = 20;

/// What a map draws.
pub(super) struct Drawing<'a> {
    /// One for each part, then for each link, and then for each edge.
    pub commands: Vec<Command>,
    /// The character that drew each part.
    pub symbols: Vec<&'a str>,
    /// Each edge, with the tiles that it leads from and to.
    arrows: Vec<(Mark<'a>, Tile, Tile)>,
    picture: Picture<'a>,
}

impl Drawing<'_> {
    /// One for each arrow that links nothing, in the world that was built from this.
    pub fn warnings(&self, world: &World) -> Vec<String> {
        let idle = self.arrows.iter().filter(|(_, from, to)| !world.children(*from).contains(to));
        let why = "no item can follow this arrow, since a part does not give or take by that side";
        idle.take(MOST_WARNINGS).map(|it| self.picture.error(it.0, why).to_string()).collect()
    }
}

pub(super) fn read<'a>(
    map: Value<'a>,
    origin: Tile,
    legend: &'a Legend,
    config: &Config,
    is_filled: bool,
    ends: &mut Ends<'a>,
) -> Result<Drawing<'a>, Error> {
    let picture = Picture::new(map)?;
    // How many characters it is from one tile to the next.
    let pitch = if legend.model == Model::Edges { 2 } else { 1 };
    let mut tiles = picture.marks()?;
    let is_edge = |Mark { at, .. }: &mut Mark| at.x % pitch != 0 || at.y % pitch != 0;
    let edges: Vec<Mark> = tiles.extract_if(.., is_edge).collect();
    let need = estimate(&tiles, &edges, legend, config, is_filled)
        .map_err(|(mark, why)| picture.error(mark, &why))?;
    need.check().map_err(|why| map.error(why))?;
    let index_at = |x, y| tiles.binary_search_by_key(&Tile::new(x, y), |mark| mark.at).ok();
    let in_world = |mark: Mark, at: Tile| {
        let [x, y] = [(origin.x, at.x), (origin.y, at.y)].map(|(origin, at)| origin + at / pitch);
        let beyond = || format!("this tile is beyond coordinate {}; lower `origin`", Tile::LIMIT);
        (x.max(y) <= Tile::LIMIT)
            .then_some(Tile::new(x, y))
            .ok_or_else(|| picture.error(mark, &beyond()))
    };

    let (mut commands, mut symbols, mut copies) = (Vec::new(), Vec::new(), Copies::new(config));
    // For the tiles of large parts, the index of the north-west one.
    let (mut corners, mut other_ends) = (BTreeMap::new(), Vec::new());
    for (index, &mark) in tiles.iter().enumerate() {
        let tile = in_world(mark, mark.at)?;
        let meaning = legend.look_up(mark.symbol).map_err(|why| picture.error(mark, &why))?;
        let Some(Meaning { label, part, link }) = meaning.filter(|_| !corners.contains_key(&index))
        else {
            continue;
        };
        let (width, height) = part.size();
        for n in 1..width * height {
            let [x, y] = [n % width, n / width].map(|tiles| tiles.cast_signed() * pitch);
            let other = index_at(mark.at.x + x, mark.at.y + y)
                .filter(|&it| tiles[it].symbol.nfc().eq(mark.symbol.nfc()));
            if other.is_none_or(|other| corners.insert(other, index).is_some()) {
                return Err(picture.error(mark, &how_to_draw(mark.symbol, part)));
            }
        }
        copies.count(part).map_err(|why| picture.error(mark, &why))?;
        let mut command = Command::Build(tile, part.clone());
        let other_end = ends.follow(&mut command, link.as_ref(), &mut copies);
        other_ends.extend(other_end.map_err(|why| picture.error(mark, &why))?);
        commands.push(command);
        symbols.push(label.as_str());
    }
    commands.extend(other_ends);

    let mut arrows = Vec::new();
    for mark @ Mark { at, .. } in edges {
        let part_at =
            |it: Tile| index_at(it.x, it.y).map(|it| corners.get(&it).copied().unwrap_or(it));
        let Some(way) = arrow(mark.symbol) else {
            return Err(picture.error(
                mark,
                "tiles stand on even rows and columns, with only arrows between them",
            ));
        };
        let (from, to) = (at.neighbour(way.opposite()), at.neighbour(way));
        if part_at(from).zip(part_at(to)).is_none_or(|(from, to)| from == to) {
            return Err(
                picture.error(mark, "this arrow must lead from one part to another beside it")
            );
        }
        let from = in_world(mark, from)?;
        commands.push(Command::Connect(from, way));
        arrows.push((mark, from, from.neighbour(way)));
    }
    Ok(Drawing { commands, symbols, arrows, picture })
}

/// Advice for a large part that lacks one of its tiles.
fn how_to_draw(symbol: &str, part: &Part) -> String {
    let (symbol, (width, height)) = (quoted(symbol), part.size());
    if matches!(part, Part::Splitter(_)) {
        let (ways, side) =
            if width == 1 { ("east or west", "south") } else { ("north or south", "east") };
        format!(
            "{symbol} is a splitter that faces {ways}; write it on this tile and the one {side}"
        )
    } else {
        format!(
            "{symbol} has size [{width}, {height}]; write it on all of its tiles, from here east and south"
        )
    }
}

struct Picture<'a> {
    map: Value<'a>,
    text: &'a str,
    /// Where the text starts in the file, unless escapes make the two differ.
    offset: Option<usize>,
}

impl<'a> Picture<'a> {
    fn new(map: Value<'a>) -> Result<Self, Error> {
        let mut text = map.string()?;
        let written = &map.text.contents[map.span()];
        let quotes =
            if written.starts_with("'''") || written.starts_with("\"\"\"") { 3 } else { 1 };
        let inside = &written[quotes..written.len() - quotes];
        // TOML drops a line end after the opening quotes, but not if spaces trail them.
        if quotes == 3
            && !inside.starts_with('\n')
            && let Some(rest) = text.trim_start_matches([' ', '\t']).strip_prefix('\n')
        {
            text = rest;
        }
        let offset = inside.ends_with(text).then(|| map.span().end - quotes - text.len());
        Ok(Self { map, text, offset })
    }

    /// In reading order, with the rows' common indent dropped.
    fn marks(&self) -> Result<Vec<Mark<'a>>, Error> {
        let indent_of = |row: &str| row.len() - row.trim_start_matches(' ').len();
        let drawn = self.rows().filter(|(_, row)| indent_of(row) < row.len());
        let indent = drawn.map(|(_, row)| indent_of(row)).min().unwrap_or(0);
        let most =
            self.text.chars().filter(|it| !". \r\n".contains(*it)).take(limits::TILES).count();
        memory::check((most * size_of::<Mark>()) as u64, "reading this map")
            .map_err(|why| self.map.error(why))?;
        let mut marks = Vec::with_capacity(most);
        for ((start, row), y) in self.rows().zip(0..) {
            for ((offset, symbol), x) in
                row.get(indent..).unwrap_or("").grapheme_indices(true).zip(0..)
            {
                let mark = Mark { symbol, at: Tile::new(x, y), offset: start + indent + offset };
                match symbol {
                    "\t" => {
                        return Err(self.error(mark, "a map cannot hold a tab; use spaces or `.`"));
                    }
                    "." | " " => {}
                    _ if marks.len() == limits::TILES => {
                        let why = format!("a map may draw at most {} characters", limits::TILES);
                        return Err(self.error(mark, &why));
                    }
                    _ => marks.push(mark),
                }
            }
        }
        Ok(marks)
    }

    /// Each row, with its offset in the text.
    fn rows(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        self.text.split('\n').scan(0, |start, row| {
            let offset = std::mem::replace(start, *start + row.len() + 1);
            Some((offset, row.trim_end_matches('\r')))
        })
    }

    fn error(&self, Mark { at: Tile { x, y }, offset, .. }: Mark, message: &str) -> Error {
        match self.offset {
            Some(start) => self.map.text.error(start + offset, message),
            None => {
                self.map.error(format!("in row {}, column {} of the map, {message}", y + 1, x + 1))
            }
        }
    }
}
