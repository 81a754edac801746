//! The assembler, as the rules describe it.

use beltwork::{Exits, Item, Kind, MachineStatus};

use super::Shelf;

/// What an assembler crafts.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recipe {
    /// The ingredients of one craft. A kind may be named more than once.
    pub needs: Vec<(Kind, u32)>,
    /// The products of one craft.
    pub makes: Vec<(Item, u32)>,
    /// How long a craft takes.
    pub seconds: f64,
    /// The products that come by chance.
    pub chances: Vec<(Item, u32, f64)>,
    /// The ingredient whose payload the products get.
    pub carries: Option<Kind>,
}

/// See [`beltwork::Assembler`].
#[derive(Clone, Debug, PartialEq)]
pub struct Assembler {
    /// There is at least one.
    pub recipes: Vec<Recipe>,
    /// How many times as quick its crafts are.
    pub speed: f64,
    /// The share of extra products.
    pub productivity: f64,
    /// The crafts' worth that it takes in, and that may wait to leave.
    pub limits: [u64; 2],
    /// The seed of its random numbers.
    pub seed: u64,
    /// Each fuel, and the seconds that one item lasts.
    pub fuels: Vec<(Kind, f64)>,
    /// What it has done so far.
    pub memory: Memory,
}

/// What an assembler keeps from craft to craft.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    recipe: usize,
    millionths: u64,
    draws: u64,
    nanoseconds_of_fuel: i128,
    /// The bonus and the cost in fuel under each of the earlier settings of the present craft.
    earlier_terms: Vec<(u64, i128)>,
}

impl From<Recipe> for Assembler {
    fn from(recipe: Recipe) -> Self {
        let (seed, fuels, memory) = Default::default();
        Self {
            recipes: vec![recipe],
            speed: 1.0,
            productivity: 0.0,
            limits: [2, 1],
            seed,
            fuels,
            memory,
        }
    }
}

impl Recipe {
    fn need(&self, kind: Kind) -> u64 {
        self.needs.iter().filter(|need| need.0 == kind).map(|need| u64::from(need.1)).sum()
    }

    /// The least kind of which there are too few.
    fn shortage(&self, store: &impl Shelf) -> Option<Kind> {
        self.needs.iter().map(|it| it.0).filter(|&kind| store.count(kind) < self.need(kind)).min()
    }

    fn has_same_needs(&self, other: &Self) -> bool {
        self.needs.iter().chain(&other.needs).all(|it| self.need(it.0) == other.need(it.0))
    }
}

fn nanoseconds(seconds: f64) -> i128 {
    (seconds * 1e9).round() as i128
}

impl Assembler {
    pub(super) fn accepts(&self, item: Item, store: &impl Shelf) -> bool {
        let (kind, [crafts, _]) = (item.kind(), self.limits);
        if self.fuels.iter().any(|fuel| fuel.0 == kind) {
            let longest = self.recipes.iter().map(|it| nanoseconds(self.time(it))).max();
            return Some(self.unburned(store)) < longest.map(|it| it * i128::from(crafts));
        }
        self.being_fed(store).any(|recipe| store.count(kind) < crafts * recipe.need(kind))
    }

    pub(super) fn begin_craft(&mut self, store: &mut impl Shelf) {
        if store.alarm_is_set() {
            return;
        }
        for item in store.items().into_iter().filter(|item| !self.uses(item.kind())) {
            store.release(item.kind(), Exits::ANY);
        }
        let Some(index) = self.recipes.iter().position(|it| it.shortage(store).is_none()) else {
            return;
        };
        if self.hindrance(&self.recipes[index], store).is_none() {
            store.wake_in(self.time(&self.recipes[index]));
            if std::mem::replace(&mut self.memory.recipe, index) != index {
                self.memory.millionths = 0;
            }
        }
    }

    pub(super) fn end_craft(&mut self, store: &mut impl Shelf) {
        let recipe = self.recipes[self.memory.recipe].clone();
        if self.shortage(&recipe, store).is_some() {
            return self.memory.earlier_terms.clear();
        }
        let (millionths, cost) = self.worst_terms(&recipe);
        self.memory.earlier_terms.clear();
        let carrier = store.items().into_iter().find(|it| Some(it.kind()) == recipe.carries);
        for &(kind, count) in &recipe.needs {
            (0..count).for_each(|_| _ = store.consume(kind));
        }
        if !self.fuels.is_empty() {
            self.memory.nanoseconds_of_fuel -= cost;
        }
        for &(kind, lasts) in &self.fuels {
            while self.memory.nanoseconds_of_fuel < 0 && store.consume(kind).is_some() {
                self.memory.nanoseconds_of_fuel += nanoseconds(lasts);
            }
        }
        self.memory.millionths += millionths;
        let mut sets = 1;
        while self.memory.millionths >= 1_000_000 {
            (sets, self.memory.millionths) = (sets + 1, self.memory.millionths - 1_000_000);
        }
        let mut products = Vec::from_iter(recipe.makes.iter().map(|&(item, n)| (item, sets * n)));
        for &(item, count, chance) in &recipe.chances {
            products.push((
                item,
                (0..sets).map(|_| if self.draw() < chance { count } else { 0 }).sum(),
            ));
        }
        for (item, count) in products {
            let payload = carrier.unwrap_or(item).payload();
            store.make(item.with_payload(payload), count, Exits::ANY);
        }
    }

    /// Takes on other settings. If its craft goes on, returns the seconds that it took and now
    /// takes.
    pub(crate) fn adjust(&mut self, new: &Self, is_crafting: bool) -> Option<[f64; 2]> {
        let old = std::mem::replace(self, Self { memory: self.memory.clone(), ..new.clone() });
        let was = &old.recipes[old.memory.recipe];
        let kept = self.recipes.iter().position(|it| it.has_same_needs(was));
        let kept = kept.filter(|&index| {
            self.recipes[index].makes == was.makes && self.recipes[index].chances == was.chances
        });
        match kept {
            Some(_) if is_crafting => self.memory.earlier_terms.push(old.worst_terms(was)),
            _ => self.memory.earlier_terms.clear(),
        }
        self.memory.recipe = kept.unwrap_or(0);
        self.memory.millionths *= u64::from(kept.is_some());
        kept.map(|index| [old.time(was), self.time(&self.recipes[index])])
    }

    pub(super) fn status(&self, store: &impl Shelf) -> MachineStatus {
        let ready = self.recipes.iter().find(|it| it.shortage(store).is_none());
        let begun = self.oldest_ingredient(store).and_then(|_| self.being_fed(store).next());
        let recipe = ready.or(begun).unwrap_or(&self.recipes[self.memory.recipe]);
        if store.alarm_is_set() {
            MachineStatus::Working
        } else {
            self.hindrance(recipe, store).unwrap_or(MachineStatus::Idle)
        }
    }

    /// The seconds of the craft that it began last.
    pub(crate) fn craft_time(&self) -> f64 {
        self.time(&self.recipes[self.memory.recipe])
    }

    pub(crate) fn uses(&self, kind: Kind) -> bool {
        self.recipes.iter().any(|it| it.need(kind) > 0) || self.fuels.iter().any(|it| it.0 == kind)
    }

    fn time(&self, recipe: &Recipe) -> f64 {
        recipe.seconds / self.speed
    }

    /// The least bonus and the greatest cost in fuel that the present craft has had.
    fn worst_terms(&self, recipe: &Recipe) -> (u64, i128) {
        let whole_nanoseconds = (self.time(recipe) * 1e9 + 0.001).floor() as i128;
        let cost = whole_nanoseconds * i128::from(!self.fuels.is_empty());
        let present = ((self.productivity * 1e6).round() as u64, cost);
        let earlier = self.memory.earlier_terms.iter();
        earlier.fold(present, |worst, it| (worst.0.min(it.0), worst.1.max(it.1)))
    }

    fn oldest_ingredient(&self, store: &impl Shelf) -> Option<Kind> {
        let mut kinds = store.items().into_iter().map(Item::kind);
        kinds.find(|&kind| self.recipes.iter().any(|it| it.need(kind) > 0))
    }

    /// The recipes for which it takes ingredients now.
    fn being_fed(&self, store: &impl Shelf) -> impl Iterator<Item = &Recipe> {
        let oldest = self.oldest_ingredient(store);
        self.recipes.iter().filter(move |it| oldest.is_none_or(|kind| it.need(kind) > 0))
    }

    fn unburned(&self, store: &impl Shelf) -> i128 {
        self.fuels
            .iter()
            .map(|&(kind, lasts)| i128::from(store.count(kind)) * nanoseconds(lasts))
            .sum()
    }

    /// The ingredient or the fuel that a craft lacks.
    fn shortage(&self, recipe: &Recipe, store: &impl Shelf) -> Option<Kind> {
        let is_cold =
            self.memory.nanoseconds_of_fuel + self.unburned(store) < self.worst_terms(recipe).1;
        recipe.shortage(store).or(self.fuels.first().filter(|_| is_cold).map(|fuel| fuel.0))
    }

    /// Why a craft cannot begin.
    fn hindrance(&self, recipe: &Recipe, store: &impl Shelf) -> Option<MachineStatus> {
        let products: u32 =
            recipe.makes.iter().map(|it| it.1).chain(recipe.chances.iter().map(|it| it.1)).sum();
        let is_full = store.outgoing() > self.limits[1] * u64::from(products);
        is_full
            .then_some(MachineStatus::OutputFull)
            .or(self.shortage(recipe, store).map(MachineStatus::ShortOf))
    }

    /// SplitMix64, cut to 53 bits.
    fn draw(&mut self) -> f64 {
        self.memory.draws += 1;
        let mut z =
            (u128::from(self.seed) + u128::from(self.memory.draws) * 0x9e37_79b9_7f4a_7c15) as u64;
        for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)] {
            z = (z ^ (z >> shift)).wrapping_mul(factor);
        }
        (z >> 11) as f64 * 0.5f64.powi(53)
    }
}
