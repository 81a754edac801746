//! What a blueprint does not record, and the player may know.

use std::str::FromStr;

use beltwork::Tile;

use crate::error::{Error, quoted};
use crate::game::GameData;

/// How to read a blueprint, for [`Blueprints::blueprint_with`](super::Blueprints::blueprint_with).
///
/// ```
/// let mut options = beltwork_scenarios::Options::default();
/// options.research = 0;
/// options.feeds.push("0,4=iron-ore,coal".parse()?);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// The level of inserter capacity research, from 0 to 7. The default is 7.
    pub research: u32,
    /// The largest stack that stack inserters and big drills put on a belt, from 1 to 4. The
    /// default is 4.
    pub belt_stack: u32,
    /// What enters at some inputs. The other inputs are still worked out.
    pub feeds: Vec<Given>,
    /// Belts and chests to empty, besides those that get the factory's products.
    pub drains: Vec<Tile>,
    /// The game's figures, in place of the built-in ones.
    pub data: Option<GameData>,
}

impl Default for Options {
    fn default() -> Self {
        Self { research: 7, belt_stack: 4, feeds: Vec::new(), drains: Vec::new(), data: None }
    }
}

impl Options {
    /// Reads a tile that is written as `X,Y`, or as reports write it.
    ///
    /// # Errors
    /// What was expected.
    pub fn parse_tile(text: &str) -> Result<Tile, String> {
        let bare = text.trim().trim_start_matches('[').trim_end_matches(']');
        let numbers = bare
            .split_once(',')
            .and_then(|(x, y)| Some(Tile::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
        numbers.ok_or_else(|| {
            format!("{} is no tile; expected two whole numbers, as in 3,-2", quoted(text))
        })
    }

    pub(super) fn check(&self, name: &str) -> Result<(), Error> {
        let problem = match (self.research, self.belt_stack) {
            (8.., _) => "the level of research must be from 0 to 7",
            (_, 0 | 5..) => "the size of stacks on belts must be from 1 to 4",
            _ => return Ok(()),
        };
        Err(Error::new(name, problem))
    }
}

/// What enters at one input. It is parsed from text such as `0,4=iron-ore`, `0,4=iron-ore,coal`
/// or `0,4=-,coal`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Given {
    /// A belt, an underground, a half of a splitter, a chest or a drill.
    pub tile: Tile,
    /// The items of the left and right lanes. A chest gets both.
    pub lanes: [Option<String>; 2],
}

impl Given {
    /// With the items of the left and right lanes.
    pub fn new(tile: Tile, lanes: [Option<String>; 2]) -> Self {
        Self { tile, lanes }
    }
}

impl FromStr for Given {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let expected =
            || "expected X,Y=ITEM, or X,Y=LEFT,RIGHT with - for an empty lane".to_owned();
        let (tile, items) = text.split_once('=').ok_or_else(expected)?;
        let lane = |item: &str| (item != "-").then(|| item.to_owned());
        let items: Vec<_> = items.split(',').map(str::trim).collect();
        let lanes = match items[..] {
            _ if items.contains(&"") => return Err(expected()),
            [both] => [lane(both), lane(both)],
            [left, right] => [lane(left), lane(right)],
            _ => return Err(expected()),
        };
        Ok(Self { tile: Options::parse_tile(tile)?, lanes })
    }
}
