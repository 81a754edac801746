//! An assembler's settings: their builder methods, their checks and their bytes.

use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use crate::base::error::Error;
use crate::base::item::{Item, Kind};
use crate::base::memory::{HeapSize, clone_in_place};
use crate::base::wire::{Read, Reader, Wire, put_list, require, wire_fields};
use crate::parts::machine::countdown::Countdown;
use crate::parts::machine::recipe::{Recipe, check_entries};

/// Crafts by a recipe, or by whichever of several it is fed for.
///
/// It takes only what a recipe needs, and by default two crafts' worth at most. Ingredients and
/// fuel are used up when a craft ends, so removing the assembler loses none. It pauses while more
/// than one craft's products are waiting to leave, and sends out any stored item that it has no use
/// for.
///
/// ```
/// use beltwork::{Assembler, Kind, Recipe};
///
/// let [iron_ore, iron, copper_ore, copper, coal] = [0, 1, 2, 3, 4].map(Kind);
/// let furnace = Assembler::from(Recipe::new(3.2).needs(iron_ore, 1).makes(iron, 1))
///     .or(Recipe::new(3.2).needs(copper_ore, 1).makes(copper, 1))
///     .fuel(coal, 44.0)
///     .speed(2.0);
/// assert_eq!(furnace.get_recipes().len(), 2);
/// ```
#[derive(Debug, PartialEq)]
pub struct Assembler(pub(super) Inner);

#[derive(Debug)]
pub(super) struct Inner {
    pub design: Arc<Design>,
    /// `None` while it is the default, which it always is for most assemblers.
    pub state: Option<Box<State>>,
}

clone_in_place!(Assembler { 0 });
clone_in_place!(Inner { design, state });

impl PartialEq for Inner {
    fn eq(&self, other: &Self) -> bool {
        let state = |it: &Self| it.state.as_deref().copied().unwrap_or_default();
        self.design == other.design && state(self) == state(other)
    }
}

/// The settings, which assemblers share.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Design {
    /// It has at least one.
    pub recipes: SmallVec<[Recipe; 1]>,
    pub tuning: Tuning,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tuning {
    pub speed: f64,
    pub productivity: f64,
    pub input_limit: u32,
    pub output_limit: u32,
    pub seed: u64,
    /// Each with the seconds of work that one item gives.
    pub fuels: Vec<(Kind, f64)>,
}

/// What an assembler remembers from craft to craft.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct State {
    /// The index of the recipe that it began last.
    pub recipe: u16,
    /// How far it is towards its next free craft, in millionths.
    pub bonus: u32,
    /// How many random numbers it has drawn.
    pub draws: u64,
    /// The nanoseconds of work that are left in the fuel that it has burned.
    pub heat: u64,
    pub terms: Terms,
}

/// How much worse than the present settings a craft pays, because it was adjusted part of the way
/// through. Without this, a player could craft at high speed and then finish at high productivity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Terms {
    /// The millionths of bonus that it does not earn.
    pub less_bonus: u32,
    /// The extra nanoseconds of heat that it takes.
    pub more_heat: u64,
}

wire_fields!(Tuning { speed, productivity, input_limit, output_limit, seed, fuels });
wire_fields!(Terms { less_bonus, more_heat });

const PLAIN: Tuning = Tuning {
    speed: 1.0,
    productivity: 0.0,
    input_limit: 2,
    output_limit: 1,
    seed: 0,
    fuels: Vec::new(),
};

impl From<Recipe> for Assembler {
    fn from(recipe: Recipe) -> Self {
        let design = Arc::new(Design { recipes: smallvec![recipe], tuning: PLAIN });
        Self(Inner { design, state: None })
    }
}

impl Assembler {
    /// An assembler whose crafts take this long, with nothing in its recipe yet.
    pub fn new(seconds: f64) -> Self {
        Recipe::new(seconds).into()
    }

    /// Adds an ingredient to its first recipe, which may have up to 256.
    #[must_use]
    pub fn needs(self, kind: Kind, count: u32) -> Self {
        self.with_first(|recipe| recipe.needs(kind, count))
    }

    /// Adds a product to its first recipe, which may have up to 256.
    #[must_use]
    pub fn makes(self, item: impl Into<Item>, count: u32) -> Self {
        self.with_first(|recipe| recipe.makes(item, count))
    }

    /// Adds another recipe, up to 256 in all. It crafts by the first whose ingredients it has.
    /// While it holds an ingredient, it takes only what goes with the oldest one.
    #[must_use]
    pub fn or(mut self, recipe: Recipe) -> Self {
        Arc::make_mut(&mut self.0.design).recipes.push(recipe);
        self
    }

    /// Makes its crafts this many times as quick: from a thousandth to 1,000, and 1 by default.
    #[must_use]
    pub fn speed(self, factor: f64) -> Self {
        self.tuned(|it| it.speed = factor)
    }

    /// Has it give extra products for free, as a share from 0 to 1,000. With 0.4, five crafts give
    /// the products of seven.
    #[must_use]
    pub fn productivity(self, share: f64) -> Self {
        self.tuned(|it| it.productivity = share)
    }

    /// Has it take up to this many crafts' worth of each ingredient and of fuel: 1 to 1,000, and 2
    /// by default.
    #[must_use]
    pub fn input_limit(self, crafts: u32) -> Self {
        self.tuned(|it| it.input_limit = crafts)
    }

    /// Has it pause while more than this many crafts' worth of products are waiting to leave: 0 to
    /// 1,000, and 1 by default.
    #[must_use]
    pub fn output_limit(self, crafts: u32) -> Self {
        self.tuned(|it| it.output_limit = crafts)
    }

    /// Seeds the random numbers for products that have a [chance](Recipe::makes_by_chance).
    /// Assemblers with one seed draw the same numbers. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        self.tuned(|it| it.seed = seed)
    }

    /// Adds a fuel, of which one item lasts for this many seconds of work. An assembler that has
    /// any fuel listed works only while it has some, and burns those that were added first, first.
    #[must_use]
    pub fn fuel(self, kind: Kind, seconds: f64) -> Self {
        self.tuned(|it| it.fuels.push((kind, seconds)))
    }

    /// How long a craft of its first recipe takes, at a speed of 1.
    pub fn get_seconds(&self) -> f64 {
        self.0.design.recipes[0].seconds
    }

    /// The ingredients of its first recipe, in order of kind, each with how many.
    pub fn get_needs(&self) -> &[(Kind, u32)] {
        &self.0.design.recipes[0].needs
    }

    /// The products of its first recipe, each with how many.
    pub fn get_makes(&self) -> &[(Item, u32)] {
        &self.0.design.recipes[0].makes
    }

    /// All its recipes.
    pub fn get_recipes(&self) -> &[Recipe] {
        &self.0.design.recipes
    }

    /// How many times as quick its crafts are as its recipes say.
    pub fn get_speed(&self) -> f64 {
        self.0.design.tuning.speed
    }

    /// The share of extra products.
    pub fn get_productivity(&self) -> f64 {
        self.0.design.tuning.productivity
    }

    /// How many crafts' worth it takes in.
    pub fn get_input_limit(&self) -> u32 {
        self.0.design.tuning.input_limit
    }

    /// How many crafts' worth of products may wait before it pauses.
    pub fn get_output_limit(&self) -> u32 {
        self.0.design.tuning.output_limit
    }

    /// The seed of its random numbers.
    pub fn get_seed(&self) -> u64 {
        self.0.design.tuning.seed
    }

    /// Its fuels, each with the seconds that one item lasts.
    pub fn get_fuels(&self) -> &[(Kind, f64)] {
        &self.0.design.tuning.fuels
    }

    fn tuned(mut self, change: impl FnOnce(&mut Tuning)) -> Self {
        change(&mut Arc::make_mut(&mut self.0.design).tuning);
        self
    }

    fn with_first(mut self, change: impl FnOnce(Recipe) -> Recipe) -> Self {
        let first = &mut Arc::make_mut(&mut self.0.design).recipes[0];
        *first = change(std::mem::replace(first, Recipe::new(0.0)));
        self
    }

    /// A new assembler with the same settings.
    pub(in crate::parts::machine) fn fresh(&self) -> Self {
        Self(Inner { design: self.0.design.clone(), state: None })
    }

    /// Uses another's copy of its settings, if they are equal.
    pub(in crate::parts::machine) fn share_design(&mut self, other: &Self) {
        if self.0.design == other.0.design {
            self.0.design.clone_from(&other.0.design);
        }
    }

    pub(super) fn check_settings(&self) -> Result<(), Error> {
        let Design { recipes, tuning } = &*self.0.design;
        check_entries("recipes", recipes.len())?;
        check_entries("fuel", tuning.fuels.len())?;
        recipes.iter().try_for_each(Recipe::check)?;
        Error::check_range("speed", tuning.speed, 1e-3, 1e3)?;
        Error::check_range("productivity", tuning.productivity, 0.0, 1e3)?;
        Error::check_range("input_limit", tuning.input_limit.into(), 1.0, 1e3)?;
        Error::check_range("output_limit", tuning.output_limit.into(), 0.0, 1e3)?;
        if !recipes.iter().all(|it| Countdown::allows(it.seconds / tuning.speed)) {
            return Err(Error::invalid("speed", "makes a craft last over a million seconds"));
        }
        for (index, &(kind, seconds)) in tuning.fuels.iter().enumerate() {
            Error::check_range("fuel", seconds, 1e-3, Countdown::MAX_SECONDS)?;
            if recipes.iter().any(|it| it.need(kind) > 0) {
                return Err(Error::invalid("fuel", "cannot be an ingredient too"));
            } else if tuning.fuels[..index].iter().any(|it| it.0 == kind) {
                return Err(Error::invalid("fuel", "lists a kind twice"));
            }
        }
        Ok(())
    }
}

/// An assembler that has only the first release's settings has only that release's bytes, so its
/// hash is as it was.
impl Wire for Assembler {
    fn put(&self, bytes: &mut Vec<u8>) {
        let Design { recipes, tuning } = &*self.0.design;
        let (first, others) = (&recipes[0], &recipes[1..]);
        first.needs.put(bytes);
        first.makes.put(bytes);
        first.seconds.put(bytes);
        let is_simple = others.is_empty() && first.chances.is_empty() && first.carries.is_none();
        if !is_simple || *tuning != PLAIN || self.state() != State::default() {
            first.chances.put(bytes);
            first.carries.put(bytes);
            put_list(others.iter().cloned(), bytes);
            tuning.put(bytes);
            let State { recipe, bonus, draws, heat, terms } = self.state();
            ((recipe, bonus), (draws, heat)).put(bytes);
            if terms != Terms::default() {
                terms.put(bytes);
            }
        }
    }

    fn get(reader: &mut Reader) -> Read<Self> {
        let (needs, makes, seconds) = (reader.get()?, reader.get()?, reader.get()?);
        let mut assembler = Self::from(Recipe { needs, makes, ..Recipe::new(seconds) });
        let Design { recipes, tuning } = Arc::make_mut(&mut assembler.0.design);
        let mut state = State::default();
        if !reader.0.is_empty() {
            (recipes[0].chances, recipes[0].carries) = reader.get()?;
            recipes.extend(reader.get::<Vec<Recipe>>()?);
            *tuning = reader.get()?;
            ((state.recipe, state.bonus), (state.draws, state.heat)) = reader.get()?;
        }
        if !reader.0.is_empty() {
            let is_in_range = |it: &Terms| it.more_heat as f64 <= Countdown::MAX_SECONDS * 1e9;
            state.terms = reader.get_if("an assembler", is_in_range)?;
        }
        let is_sorted = recipes.iter().all(|it| it.needs.is_sorted_by(|a, b| a.0 < b.0));
        let is_in_range = usize::from(state.recipe) < recipes.len() && state.bonus < MILLION;
        require(is_sorted && is_in_range, "an assembler")?;
        assembler.set_state(state);
        Ok(assembler)
    }
}

pub(super) const MILLION: u32 = 1_000_000;

impl Assembler {
    #[inline]
    pub(super) fn state(&self) -> State {
        self.0.state.as_deref().copied().unwrap_or_default()
    }

    /// The heap memory that it does not share with others.
    pub(in crate::parts::machine) fn state_size(&self) -> usize {
        self.0.state.as_deref().map_or(0, size_of_val)
    }

    #[inline]
    pub(super) fn set_state(&mut self, state: State) {
        if state != self.state() {
            **self.0.state.get_or_insert_default() = state;
        }
    }
}

impl HeapSize for Assembler {
    fn heap_size(&self) -> usize {
        let Design { recipes, tuning } = &*self.0.design;
        let lists: usize = recipes.iter().map(Recipe::heap_size).sum();
        self.0.design.heap_size() + recipes.heap_size() + lists + tuning.fuels.heap_size()
    }
}
