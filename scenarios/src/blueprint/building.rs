//! The things that hold items off the belts: chests and machines.

use beltwork::{Direction, Tile};

use super::piece::{Name, TICK_RATE};
use crate::game::{self, Amounts, Effect, Table, Trade};

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    /// The north-west tile.
    pub first: Tile,
    /// The south-east tile.
    pub last: Tile,
}

impl Area {
    pub fn of(tile: Tile) -> Self {
        Self { first: tile, last: tile }
    }

    pub fn size(self) -> [i32; 2] {
        [self.last.x - self.first.x + 1, self.last.y - self.first.y + 1]
    }

    pub fn contains(self, tile: Tile) -> bool {
        (self.first.x..=self.last.x).contains(&tile.x)
            && (self.first.y..=self.last.y).contains(&tile.y)
    }

    /// In reading order.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Tile::new(x, y)))
    }

    /// Each row, as a range for a map that is in reading order.
    pub fn rows(self) -> impl Iterator<Item = std::ops::RangeInclusive<Tile>> {
        let Self { first, last } = self;
        (first.y..=last.y).map(move |y| Tile::new(first.x, y)..=Tile::new(last.x, y))
    }

    /// The middle tile, or the one south-east of the middle.
    pub fn centre(self) -> Tile {
        let [width, height] = self.size();
        Tile::new(self.first.x + width / 2, self.first.y + height / 2)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Building {
    /// All that it covers in the game.
    pub footprint: Area,
    /// The tiles of its station. A machine that drops its own products, as a drill does, gives up
    /// its front row to an inserter that does the dropping.
    pub body: Area,
    /// Its tiles that input loaders fill it by, and their sides.
    pub inputs: Vec<(Tile, Direction)>,
    /// The same for output loaders.
    pub exits: Vec<(Tile, Direction)>,
    pub sort: Sort,
}

#[derive(Clone, Debug)]
pub(crate) enum Sort {
    Chest(Chest),
    Machine(Box<Machine>),
}

impl Building {
    pub fn new(area: Area, sort: Sort) -> Self {
        Self { footprint: area, body: area, inputs: Vec::new(), exits: Vec::new(), sort }
    }

    pub fn machine(&self) -> Option<&Machine> {
        match &self.sort {
            Sort::Machine(machine) => Some(machine),
            Sort::Chest(_) => None,
        }
    }

    pub fn machine_mut(&mut self) -> Option<&mut Machine> {
        match &mut self.sort {
            Sort::Machine(machine) => Some(machine),
            Sort::Chest(_) => None,
        }
    }

    pub fn chest(&self) -> Option<&Chest> {
        match &self.sort {
            Sort::Chest(chest) => Some(chest),
            Sort::Machine(_) => None,
        }
    }

    pub fn chest_mut(&mut self) -> Option<&mut Chest> {
        match &mut self.sort {
            Sort::Chest(chest) => Some(chest),
            Sort::Machine(_) => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chest {
    pub capacity: u64,
    /// The items that it never runs out of.
    pub stock: Vec<Name>,
    /// What it asks robots for.
    pub requests: Vec<Name>,
    /// Whether it takes any number of items.
    pub is_emptied: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub prototype: game::Machine,
    /// Its prototype's speed, with its quality.
    pub speed: f64,
    /// Of its modules and of the beacons in reach.
    pub effect: Effect,
    /// A furnace, a drill and a lab have none until their supplies have been worked out.
    pub crafts: Vec<Craft>,
    /// Each with the seconds of work that it lasts.
    pub fuels: Vec<(Name, f64)>,
}

/// A recipe as one machine crafts it. Mining an ore is one too, and so is using a science pack.
#[derive(Clone, Debug)]
pub(crate) struct Craft {
    pub name: Name,
    /// At a speed of 1.
    pub seconds: f64,
    pub needs: Vec<(Name, f64)>,
    pub makes: Vec<(Name, f64)>,
    /// The share of extra products that is not already in `makes`.
    pub productivity: f64,
}

impl Machine {
    /// The factor on its recipes' speed. Slowing effects stop at −80%.
    pub fn pace(&self) -> f64 {
        let factor = 1.0 + self.prototype.base_effect.speed + self.effect.speed;
        (self.speed * factor.max(0.2)).clamp(0.001, 1000.0)
    }

    /// How many times a second it could finish a craft. A lab has no such limit, and gives 0.
    pub fn rate(&self, craft: &Craft) -> f64 {
        if craft.seconds > 0.0 { self.pace() / craft.seconds } else { 0.0 }
    }

    /// Adds a recipe, an ore or a science pack, whichever its trade calls for.
    pub fn learn(&mut self, name: &str, table: &Table) {
        if self.crafts.iter().any(|it| &*it.name == name) {
            return;
        }
        let one = Amounts::from([(name.to_owned(), 1.0)]);
        let plain = game::Recipe { allows_productivity: true, ..game::Recipe::default() };
        let recipe = match self.prototype.trade {
            Trade::Lab => &game::Recipe { needs: one, ..plain },
            Trade::Drill => {
                &game::Recipe { makes: one, seconds: table.ores[name].seconds, ..plain }
            }
            _ => &table.recipes[name],
        };
        self.crafts.push(self.craft(name, recipe, table.is_version_2));
    }

    /// Adds a fuel that lasts this long in a machine with no modules.
    pub fn burn(&mut self, fuel: &str, seconds: f64) {
        let draw = 1.0 + self.prototype.base_effect.consumption + self.effect.consumption;
        self.fuels.push((fuel.into(), (seconds / draw.max(0.2)).clamp(0.001, 1e6)));
    }

    pub fn productivity(&self, recipe: &game::Recipe) -> f64 {
        let modules = if recipe.allows_productivity { self.effect.productivity } else { 0.0 };
        let most = recipe.max_productivity.unwrap_or(f64::MAX).min(1000.0);
        (self.prototype.base_effect.productivity + modules).clamp(0.0, most)
    }

    fn craft(&self, name: &str, recipe: &game::Recipe, is_version_2: bool) -> Craft {
        let productivity = self.productivity(recipe);
        // The engine has one productivity for all of a recipe's products. A catalyst earns none, so
        // then the bonus becomes part of the amounts.
        let folded = if recipe.catalysts.is_empty() { 0.0 } else { productivity };
        let product = |(item, &amount): (&String, &f64)| {
            let multiplied = amount - recipe.catalysts.get(item).unwrap_or(&0.0);
            (item.as_str().into(), (amount + multiplied * folded).min(999_999.0))
        };
        let ingredient = |(item, amount): (&String, &f64)| {
            (item.as_str().into(), amount.round().clamp(1.0, 1e6))
        };
        // Up to 1.1 a machine finishes at most one craft a tick.
        let is_capped = !is_version_2 && self.prototype.trade != Trade::Lab;
        let least = if is_capped { self.pace() / TICK_RATE } else { 0.0 };
        let keeps_products = self.prototype.trade == Trade::Silo;
        Craft {
            name: name.into(),
            seconds: recipe.seconds.max(least).min(1e6 * self.pace().min(1.0)),
            needs: recipe.needs.iter().map(ingredient).collect(),
            makes: recipe.makes.iter().filter(|_| !keeps_products).map(product).collect(),
            productivity: productivity - folded,
        }
    }
}

impl Craft {
    /// The products of which it gives back more than it takes.
    pub fn gains(&self) -> impl Iterator<Item = &Name> {
        let taken = |item| self.needs.iter().find(|it| it.0 == item).map_or(0.0, |it| it.1);
        self.makes.iter().filter(move |it| it.1 > taken(it.0.clone())).map(|it| &it.0)
    }
}
