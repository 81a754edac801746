//! Links, whose ends a file pairs by name.
//!
//! In the engine, each end of a link says where the other is. So the reader follows the map and
//! then the events in the order that they happen, and tells each end about the other once both
//! stand.

use std::collections::BTreeMap;

use beltwork::{Command, Config, Curve, Link, Part, Setting, Tile};
use unicode_normalization::UnicodeNormalization;

use super::value::Fields;
use crate::error::{Error, quoted};
use crate::limits::Copies;

/// The keys of an end's legend entry.
pub(super) fn keys(end: &Link) -> &'static [&'static str] {
    match end.is_exit() {
        true => &["part", "facing", "name", "speed", "power"],
        false => &["part", "facing", "name", "length", "via", "smooth", "speed", "power"],
    }
}

/// The points that a link or a free-form belt passes between its ends.
pub(super) struct Route {
    via: Vec<[f64; 3]>,
    is_smooth: bool,
}

impl Route {
    pub fn read(fields: &Fields) -> Result<Self, Error> {
        let via = fields.get("via").map(|it| it.points()).transpose()?.unwrap_or_default();
        Ok(Self { via, is_smooth: fields.optional("smooth", |it| it.flag())?.unwrap_or(false) })
    }

    pub fn curve(&self, start: [f64; 3], end: [f64; 3]) -> Curve {
        let points = [start].into_iter().chain(self.via.iter().copied()).chain([end]);
        if self.is_smooth { Curve::spline(points) } else { Curve::polyline(points) }
    }
}

/// What a legend entry says of a link, besides the settings of its part.
pub(super) struct Plan {
    name: String,
    /// Where the file gives that.
    place: String,
    route: Route,
    is_drawn: bool,
    has_length: bool,
}

impl Plan {
    pub fn read(fields: &Fields) -> Result<Self, Error> {
        let name = fields.require("name")?;
        Ok(Self {
            name: name.string()?.nfc().collect(),
            place: name.text.place(name.span().start),
            route: Route::read(fields)?,
            is_drawn: fields.get("via").is_some(),
            has_length: fields.get("length").is_some(),
        })
    }
}

#[derive(Clone)]
struct End<'a> {
    plan: &'a Plan,
    /// As the legend has it, but turned as it has been since.
    link: Link,
}

/// The ends that stand at some moment.
pub(super) struct Ends<'a> {
    config: Config,
    by_tile: BTreeMap<Tile, End<'a>>,
    /// By name, and by whether it is the exit.
    by_name: BTreeMap<(&'a str, bool), Tile>,
    /// For each name that has been built, the place of its first end until both have stood at once.
    unpaired: BTreeMap<&'a str, Option<&'a str>>,
}

impl<'a> Ends<'a> {
    pub fn new(config: &Config) -> Self {
        let (by_tile, by_name, unpaired) = Default::default();
        Self { config: config.clone(), by_tile, by_name, unpaired }
    }

    /// Follows a command, whose part has a `plan` if it is an end. If that completes a link, the
    /// end is told of the other, and the command that tells the other is returned.
    pub fn follow(
        &mut self,
        command: &mut Command,
        plan: Option<&'a Plan>,
        copies: &mut Copies,
    ) -> Result<Option<Command>, String> {
        match command {
            _ if plan.is_none() && self.by_tile.is_empty() => {}
            Command::Remove(tile) => self.remove(*tile),
            Command::Rotate(tile) => {
                self.by_tile.get_mut(tile).into_iter().for_each(|end| turn(&mut end.link));
            }
            Command::Build(corner, part) if plan.is_none() => {
                let (width, height) = part.size();
                for n in 0..width * height {
                    let [east, south] = [n % width, n / width].map(u32::cast_signed);
                    self.remove(Tile::new(corner.x + east, corner.y + south));
                }
            }
            Command::Adjust(tile, _) if !self.by_tile.contains_key(tile) => {}
            Command::Build(tile, part) | Command::Adjust(tile, part) => {
                if let (Some(plan), Part::Link(link)) = (plan, &*part) {
                    let end = End { plan, link: link.clone() };
                    return self.add(*tile, end, part, copies);
                }
            }
            _ => {}
        }
        Ok(None)
    }

    /// Each name that has had only one end, with the place of that.
    pub fn unpaired(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.unpaired.iter().filter_map(|(&name, &place)| Some((name, place?)))
    }

    /// One for each of those, which may be a slip.
    pub fn warnings(&self) -> Vec<String> {
        let why = "never has both its ends, so it is a dead end";
        let warning = |(name, place)| format!("{place}: the link {} {why}", quoted(name));
        let mut warnings = Vec::from_iter(self.unpaired().map(warning));
        warnings.sort();
        warnings
    }

    fn remove(&mut self, tile: Tile) {
        if let Some(End { plan, link }) = self.by_tile.remove(&tile) {
            self.by_name.remove(&(plan.name.as_str(), link.is_exit()));
        }
    }

    fn add(
        &mut self,
        tile: Tile,
        end: End<'a>,
        part: &mut Part,
        copies: &mut Copies,
    ) -> Result<Option<Command>, String> {
        self.remove(tile);
        let (name, is_exit) = (end.plan.name.as_str(), end.link.is_exit());
        if let Some(Tile { x, y }) = self.by_name.insert((name, is_exit), tile) {
            let (name, sort) = (quoted(name), if is_exit { "exit" } else { "entrance" });
            return Err(format!(
                "the link {name} already has its {sort} at [{x}, {y}]; give each link its own name"
            ));
        }
        self.unpaired.entry(name).or_insert(Some(&end.plan.place));
        self.by_tile.insert(tile, end);
        let Some(&other) = self.by_name.get(&(name, !is_exit)) else { return Ok(None) };
        self.unpaired.insert(name, None);
        let [entrance, exit] = self.pair(if is_exit { [other, tile] } else { [tile, other] });
        self.config
            .check_part(&entrance)
            .map_err(|why| format!("in the link {}, {why}", quoted(name)))?;
        copies.count(&entrance)?;
        let (own, others) = if is_exit { (exit, entrance) } else { (entrance, exit) };
        *part = own;
        Ok(Some(Command::Adjust(other, others)))
    }

    /// The entrance and the exit that stand on two tiles, each told of the other.
    fn pair(&self, [from, to]: [Tile; 2]) -> [Part; 2] {
        let [End { plan, link: start }, End { link: end, .. }] =
            [from, to].map(|it| &self.by_tile[&it]);
        let offset = Tile::new(to.x.wrapping_sub(from.x), to.y.wrapping_sub(from.y));
        let path = plan.route.curve([0.0; 3], [offset.x.into(), offset.y.into(), 0.0]);
        let length = if plan.has_length { start.get_length() } else { path.length() + 1.0 };
        let mut entrance = Link::entrance(start.get_facing(), offset).length(length);
        if plan.is_drawn {
            entrance = entrance.path(path);
        }
        let exit = Link::exit(end.get_facing(), (offset.x.wrapping_neg(), offset.y.wrapping_neg()));
        // An exit has the entrance's speed and power, unless it has its own.
        let power = |link: &Link| Part::from(link.clone()).power_group();
        [(entrance, start), (exit, end)].map(|(link, own)| {
            let link = own.get_speed().or(start.get_speed()).into_iter().fold(link, Link::speed);
            power(own).or(power(start)).into_iter().fold(link.into(), Part::power)
        })
    }
}

fn turn(link: &mut Link) {
    let mut part = Part::from(link.clone());
    part.visit_settings(|_, setting| {
        if let Setting::Direction(facing) = setting {
            *facing = facing.clockwise();
        }
    });
    if let Part::Link(turned) = part {
        *link = turned;
    }
}
