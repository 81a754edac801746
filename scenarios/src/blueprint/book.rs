//! What a blueprint file holds, and finding a page in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Blueprint, Options, entity, json, unpack};
use crate::error::{Error, quoted};
use crate::game::{GameData, Role};

/// Those of nested books count too.
const MAX_PAGES: usize = 100_000;

/// The contents of a blueprint file: one blueprint, or a book of them.
///
/// ```
/// use beltwork_scenarios::Blueprints;
///
/// let file = r#"{ "blueprint": { "entities": [
///     { "name": "fast-transport-belt", "position": { "x": 0.5, "y": 0.5 } }
/// ] } }"#;
/// let blueprint = Blueprints::parse("belt.json", file.as_bytes())?.blueprint(&[])?;
/// let mut scenario = blueprint.import()?.scenario;
/// (0..600).for_each(|_| scenario.step());
/// assert!(scenario.world().stats().consumed > 290);
/// # Ok::<(), beltwork_scenarios::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Blueprints {
    name: String,
    root: Node,
}

/// An entry in a book's table of contents.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// Its place in each book around it, outermost first, counting from 0 in the file's order.
    pub path: Vec<usize>,
    /// What its author called it, which may be any text.
    pub label: Option<String>,
    /// What it is.
    pub contents: Contents,
}

/// What is on a [`Page`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    /// A blueprint.
    Blueprint {
        /// How many entities it has.
        entities: usize,
        /// How many of them are belts, undergrounds or splitters of the game's own tiers.
        belts: usize,
    },
    /// A book, with this many pages of its own.
    Book(usize),
    /// An upgrade planner.
    UpgradePlanner,
    /// A deconstruction planner.
    DeconstructionPlanner,
    /// Something else, or a blueprint whose entities cannot be read.
    Unreadable,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "an object with a `blueprint` or a `blueprint_book`")]
struct Node {
    blueprint: Option<Box<Sheet>>,
    #[serde(alias = "blueprint-book")]
    blueprint_book: Option<Box<Sheet>>,
    upgrade_planner: Option<Box<Sheet>>,
    deconstruction_planner: Option<Box<Sheet>>,
}

/// Any of the four. Entities stay unread until they are wanted, so a bad page spoils no other.
#[derive(Clone, Debug, Deserialize)]
#[serde(expecting = "an object")]
pub(super) struct Sheet {
    pub label: Option<String>,
    /// A tool that holds all numbers as decimals may have written it as one.
    pub version: Option<f64>,
    pub entities: Option<Box<RawValue>>,
    pub tiles: Option<Box<RawValue>>,
    #[serde(default)]
    blueprints: Vec<Node>,
}

impl Blueprints {
    /// How far into a file its blueprint may start, and so all that [`Self::is_blueprint`] reads.
    pub const START_BYTES: usize = 16 << 10;

    /// Whether a file that starts with these bytes is for this type, and is no scenario or save.
    pub fn is_blueprint(contents: &[u8]) -> bool {
        unpack::starts_like_one(&contents[..contents.len().min(Self::START_BYTES)])
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, or as [`Blueprints::parse`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let file = File::open(path).map_err(|error| unreadable(&name, &error))?;
        Self::read(&name, file)
    }

    /// Reads a stream to its end, or until it is too long. `name` is what messages call it.
    ///
    /// # Errors
    /// If it cannot be read, or as [`Blueprints::parse`].
    pub fn read(name: &str, stream: impl Read) -> Result<Self, Error> {
        let mut contents = Vec::new();
        let read = stream.take(unpack::MAX_BYTES + 1).read_to_end(&mut contents);
        read.map_err(|error| unreadable(name, &error))?;
        Self::parse(name, &contents)
    }

    /// Unpacks a blueprint string, or takes its JSON. `name` is what messages call it.
    ///
    /// # Errors
    /// If it is cut short, damaged, too large or too deep, or is no blueprint and no book.
    pub fn parse(name: &str, contents: &[u8]) -> Result<Self, Error> {
        let text = unpack::json(contents).map_err(|why| Error::new(name, why))?;
        let root: Node = serde_json::from_str(&text).map_err(|it| Error::new(name, fault(&it)))?;
        if root.blueprint.is_none() && root.blueprint_book.is_none() {
            return Err(Error::new(name, root.refusal()));
        }
        if root.page_count() > MAX_PAGES {
            return Err(Error::new(name, format!("a book may have at most {MAX_PAGES} pages")));
        }
        Ok(Self { name: name.to_owned(), root })
    }

    /// The pages of the book at a path, each nested book followed by its own. The empty path is the
    /// whole file. `None` if there is no book there.
    pub fn pages(&self, path: &[usize]) -> Option<Vec<Page>> {
        let book = self.find(path).ok()?.0.blueprint_book.as_ref()?;
        let mut pages = Vec::new();
        list(book, path, &mut pages);
        Some(pages)
    }

    /// The blueprint at a [path](Page::path), which is empty if the file is no book.
    ///
    /// # Errors
    /// If there is no such page, it is no blueprint, or an entity has no name or no real position.
    pub fn blueprint(&self, path: &[usize]) -> Result<Blueprint, Error> {
        self.blueprint_with(path, &Options::default())
    }

    /// The same, for a player with other research, inputs or game data.
    ///
    /// # Errors
    /// As [`Blueprints::blueprint`], or if an option is out of range.
    pub fn blueprint_with(&self, path: &[usize], options: &Options) -> Result<Blueprint, Error> {
        let (node, version) = self.find(path)?;
        let name = self.name_of(path);
        options.check(&name)?;
        let sheet = node.blueprint.as_ref().ok_or_else(|| Error::new(&name, node.refusal()))?;
        entity::read(&name, sheet, sheet.version.or(version), options)
            .map_err(|why| Error::new(name, why))
    }

    /// A page, and the version of the nearest book around it that has one.
    fn find(&self, path: &[usize]) -> Result<(&Node, Option<f64>), Error> {
        let (mut node, mut version) = (&self.root, None);
        for (depth, &number) in path.iter().enumerate() {
            let missing = |why: &str| {
                let message = format!("{why}, so there is no page {}", Page::number_of(path));
                Error::new(self.name_of(&path[..depth]), message)
            };
            let book = node.blueprint_book.as_ref().ok_or_else(|| missing("this is no book"))?;
            version = book.version.or(version);
            node = book.blueprints.get(number).ok_or_else(|| match book.blueprints.len() {
                0 => missing("this book is empty"),
                count => missing(&format!("this book's pages run from 0 to {}", count - 1)),
            })?;
        }
        Ok((node, version))
    }

    fn name_of(&self, path: &[usize]) -> String {
        match path {
            [] => self.name.clone(),
            _ => format!("{}, page {}", self.name, Page::number_of(path)),
        }
    }
}

impl Page {
    /// Its path as it is typed, such as `1/4`.
    pub fn number(&self) -> String {
        Self::number_of(&self.path)
    }

    /// Reads a [number](Page::number) as a path.
    ///
    /// # Errors
    /// What was expected.
    pub fn parse_number(text: &str) -> Result<Vec<usize>, &'static str> {
        let numbers: Option<_> = text.split('/').map(|it| it.trim().parse().ok()).collect();
        numbers.ok_or("expected a number from 0 up, or several as in 1/4")
    }

    fn number_of(path: &[usize]) -> String {
        path.iter().map(usize::to_string).collect::<Vec<_>>().join("/")
    }
}

impl Node {
    fn sheet(&self) -> Option<&Sheet> {
        [&self.blueprint, &self.blueprint_book, &self.upgrade_planner, &self.deconstruction_planner]
            .into_iter()
            .find_map(Option::as_deref)
    }

    fn page_count(&self) -> usize {
        let pages = self.blueprint_book.iter().flat_map(|book| &book.blueprints);
        pages.map(|page| 1 + page.page_count()).sum()
    }

    fn contents(&self) -> Contents {
        match self {
            Self { blueprint: Some(sheet), .. } => match json::names(sheet.entities.as_deref()) {
                Ok(names) => Contents::Blueprint {
                    entities: names.len(),
                    belts: names.iter().filter(|name| is_belt(name)).count(),
                },
                Err(_) => Contents::Unreadable,
            },
            Self { blueprint_book: Some(book), .. } => Contents::Book(book.blueprints.len()),
            Self { upgrade_planner: Some(_), .. } => Contents::UpgradePlanner,
            Self { deconstruction_planner: Some(_), .. } => Contents::DeconstructionPlanner,
            _ => Contents::Unreadable,
        }
    }

    /// Why it is no blueprint.
    fn refusal(&self) -> &'static str {
        match self.contents() {
            Contents::Book(_) => "this is a book; choose one of its pages",
            Contents::UpgradePlanner => "this is an upgrade planner, and no blueprint",
            Contents::DeconstructionPlanner => "this is a deconstruction planner, and no blueprint",
            _ => "this is no blueprint: its JSON has no `blueprint` and no `blueprint_book`",
        }
    }
}

fn list(book: &Sheet, path: &[usize], pages: &mut Vec<Page>) {
    for (number, node) in book.blueprints.iter().enumerate() {
        let path = [path, &[number]].concat();
        let label = node.sheet().and_then(|sheet| sheet.label.clone());
        pages.push(Page { path: path.clone(), label, contents: node.contents() });
        if let Some(book) = &node.blueprint_book {
            list(book, &path, pages);
        }
    }
}

fn is_belt(name: &str) -> bool {
    use Role::{Belt, LaneSplitter, Splitter, Underground};
    let table = &GameData::built_in(true).0;
    let role = table.entities.get(name).or(entity::also_built_in(table, name)).map(|it| &it.role);
    matches!(role, Some(Belt { .. } | Underground { .. } | Splitter { .. } | LaneSplitter { .. }))
}

fn unreadable(name: &str, error: &std::io::Error) -> Error {
    Error::new(name, format!("cannot be read: {error}"))
}

fn fault(error: &serde_json::Error) -> String {
    if error.is_eof() {
        return unpack::CUT_SHORT.to_owned();
    }
    if error.to_string().starts_with("recursion limit") {
        return "its books are nested too deep; the limit is 41".to_owned();
    }
    format!("this is no blueprint: {}", json_fault(error))
}

/// Where JSON is wrong, and how.
pub(crate) fn json_fault(error: &serde_json::Error) -> String {
    format!("at line {}, column {} of its JSON, {}", error.line(), error.column(), cause(error))
}

/// What is wrong, without where. It may quote the file, and so is cut and escaped if it is odd.
pub(crate) fn cause(error: &serde_json::Error) -> String {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let is_plain = cause.len() < 120 && cause.bytes().all(|it| (b' '..=b'~').contains(&it));
    if is_plain { cause.to_owned() } else { quoted(cause) }
}
