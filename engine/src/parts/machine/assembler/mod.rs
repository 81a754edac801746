//! The built-in machine that crafts by recipes. [`settings`] has what a game chooses, and this
//! module what the assembler does.
//!
//! It implements [`Machine`] as a game's own machine would. It is quicker only because
//! [`program`](super::program) calls it directly.

mod settings;

use self::settings::{MILLION, State, Terms};
use super::{Adjustment, Exits, Machine, MachineStatus, Recipe, Store, Transform, Transforms};
use crate::base::error::Error;
use crate::base::item::{Item, Kind, KindMask};
use crate::base::wire::{self, Wire};

pub use settings::Assembler;

impl Assembler {
    /// The recipe that it is crafting by, or that it began last.
    pub fn current_recipe(&self) -> &Recipe {
        &self.0.design.recipes[usize::from(self.state().recipe)]
    }

    /// The seconds of work that are left in the fuel that it has already burned.
    pub fn fuel_left(&self) -> f64 {
        self.state().heat as f64 / 1e9
    }

    /// Its recipe, if it has just one and burns no fuel. Most assemblers are such, and inserters
    /// ask them what they accept far more often than they craft, so those questions have a short
    /// path.
    #[inline(always)]
    fn sole_recipe(&self) -> Option<&Recipe> {
        match (self.get_recipes(), self.get_fuels()) {
            ([recipe], []) => Some(recipe),
            _ => None,
        }
    }

    /// The kinds that it accepts now.
    #[inline(always)]
    pub(super) fn accepted_kinds(&self, store: &Store) -> KindMask {
        let Some(recipe) = self.sole_recipe() else { return self.kinds_for_any_recipe(store) };
        let (mut kinds, limit) = (KindMask::NONE, u64::from(self.get_input_limit()));
        for &(kind, count) in &recipe.needs {
            if store.count(kind) < limit * u64::from(count) {
                kinds = kinds | KindMask::of(kind);
            }
        }
        kinds
    }

    #[inline(never)]
    fn kinds_for_any_recipe(&self, store: &Store) -> KindMask {
        let (mut kinds, limit) = (KindMask::NONE, u64::from(self.get_input_limit()));
        let oldest = self.oldest_ingredient(store);
        for recipe in self.get_recipes() {
            for &(kind, count) in &recipe.needs {
                if store.count(kind) < limit * u64::from(count) && goes_with(recipe, oldest) {
                    kinds = kinds | KindMask::of(kind);
                }
            }
        }
        if !self.get_fuels().is_empty() && self.wants_fuel(store) {
            kinds = self.get_fuels().iter().fold(kinds, |kinds, it| kinds | KindMask::of(it.0));
        }
        kinds
    }

    #[inline(never)]
    fn has_space_for(&self, kind: Kind, store: &Store) -> bool {
        let (held, oldest) = (store.count(kind), self.oldest_ingredient(store));
        let has_space = |recipe: &Recipe| {
            held < u64::from(self.get_input_limit()) * recipe.need(kind)
                && goes_with(recipe, oldest)
        };
        self.get_recipes().iter().any(has_space) || (self.is_fuel(kind) && self.wants_fuel(store))
    }

    /// The kind of the ingredient that it has held longest, if it has a choice of recipes.
    #[inline(always)]
    fn oldest_ingredient(&self, store: &Store) -> Option<Kind> {
        match self.get_recipes() {
            [_] => None,
            _ => store.oldest(|kind| self.is_ingredient(kind)).map(Item::kind),
        }
    }

    #[inline]
    fn is_ingredient(&self, kind: Kind) -> bool {
        self.get_recipes().iter().any(|recipe| recipe.need(kind) > 0)
    }

    #[inline]
    fn is_fuel(&self, kind: Kind) -> bool {
        self.get_fuels().iter().any(|fuel| fuel.0 == kind)
    }

    #[inline]
    fn has_use_for(&self, kind: Kind) -> bool {
        self.is_ingredient(kind) || self.is_fuel(kind)
    }

    #[inline]
    fn seconds(&self, recipe: &Recipe) -> f64 {
        recipe.seconds / self.get_speed()
    }

    /// The nanoseconds of heat that a craft takes.
    fn heat_for(&self, recipe: &Recipe) -> u64 {
        let own =
            if self.get_fuels().is_empty() { 0 } else { nanoseconds_down(self.seconds(recipe)) };
        own + self.state().terms.more_heat
    }

    /// The millionths of a free craft that a craft earns.
    #[inline]
    fn bonus(&self) -> u32 {
        let own = (self.get_productivity() * f64::from(MILLION) + 0.5) as u32;
        own.saturating_sub(self.state().terms.less_bonus)
    }

    /// The nanoseconds of work in the fuel that it has yet to burn.
    fn stored_fuel(&self, store: &Store) -> u64 {
        let fuels = self.get_fuels().iter();
        let each = fuels.map(|&(kind, lasts)| store.count(kind).saturating_mul(nanoseconds(lasts)));
        each.fold(0, u64::saturating_add)
    }

    fn wants_fuel(&self, store: &Store) -> bool {
        let longest = self.get_recipes().iter().map(|it| self.seconds(it)).fold(0.0, f64::max);
        self.stored_fuel(store) < u64::from(self.get_input_limit()) * nanoseconds(longest)
    }

    /// The first fuel in its list, if it has too little fuel for a craft.
    #[inline]
    fn lack_of_fuel(&self, recipe: &Recipe, store: &Store) -> Option<Kind> {
        let &(first, _) = self.get_fuels().first()?;
        let heat = self.state().heat.saturating_add(self.stored_fuel(store));
        (heat < self.heat_for(recipe)).then_some(first)
    }

    #[inline]
    fn is_output_full(&self, recipe: &Recipe, store: &Store) -> bool {
        store.outgoing() > u64::from(self.get_output_limit()) * recipe.most_products()
    }

    /// The index of the first recipe whose ingredients it has.
    #[inline]
    fn ready_recipe(&self, store: &Store) -> Option<usize> {
        self.get_recipes().iter().position(|recipe| recipe.lack(store).is_none())
    }

    /// Begins a craft if it can.
    #[inline(never)]
    fn begin_craft(&mut self, store: &mut Store) {
        store.release_kinds(|kind| !self.has_use_for(kind));
        let Some(index) = self.ready_recipe(store) else { return };
        let recipe = &self.get_recipes()[index];
        if self.is_output_full(recipe, store) || self.lack_of_fuel(recipe, store).is_some() {
            return;
        }
        store.wake_in(self.seconds(recipe));
        if index != usize::from(self.state().recipe) {
            // A bonus that was earned on a cheap recipe must not pay for a dear one.
            self.set_state(State { recipe: index as u16, bonus: 0, ..self.state() });
        }
    }

    /// Burns whole items of fuel until they cover a craft, and takes that craft's share.
    #[inline(never)]
    fn burn(&self, recipe: &Recipe, state: &mut State, store: &mut Store) {
        let needed = self.heat_for(recipe);
        for &(kind, lasts) in self.get_fuels() {
            let missing = needed.saturating_sub(state.heat);
            let burned = store.consume_many(kind, missing.div_ceil(nanoseconds(lasts)));
            state.heat += burned * nanoseconds(lasts);
        }
        state.heat -= needed;
    }

    /// Makes the products of one craft, and of any free ones that it has earned.
    #[inline]
    fn make(&self, recipe: &Recipe, carried: Option<Item>, state: &mut State, store: &mut Store) {
        let stamp = |item: Item| carried.map_or(item, |it| item.with_payload(it.payload()));
        state.bonus += self.bonus();
        let crafts = 1 + state.bonus / MILLION;
        state.bonus %= MILLION;
        for &(item, count) in &recipe.makes {
            store.make(stamp(item), crafts * count, Exits::ANY);
        }
        for (item, count, chance) in recipe.get_chances() {
            let wins = (0..crafts).filter(|_| draw(self.get_seed(), &mut state.draws) < chance);
            store.make(stamp(item), wins.count() as u32 * count, Exits::ANY);
        }
    }
}

/// Whether a recipe may be fed while the oldest stored ingredient is this one.
#[inline(always)]
fn goes_with(recipe: &Recipe, oldest: Option<Kind>) -> bool {
    oldest.is_none_or(|kind| recipe.need(kind) > 0)
}

/// Rounded down, so that 2 seconds of fuel last for three crafts of ⅔ of a second. The thousandth
/// allows for the error in a float such as 0.3.
fn nanoseconds_down(seconds: f64) -> u64 {
    (seconds * 1e9 + 0.001) as u64
}

fn nanoseconds(seconds: f64) -> u64 {
    (seconds * 1e9).round() as u64
}

/// The next number of the SplitMix64 sequence for a seed, scaled to be from 0 to below 1. The rules
/// fix the sequence, so no library's generator can stand in for it.
fn draw(seed: u64, draws: &mut u64) -> f64 {
    *draws = draws.wrapping_add(1);
    let mut bits = seed.wrapping_add(draws.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    ((bits ^ bits >> 31) >> 11) as f64 / (1u64 << 53) as f64
}

impl Machine for Assembler {
    const NAME: &str = "beltwork/assembler";

    #[inline(always)]
    fn accepts(&self, item: Item, store: &Store) -> bool {
        let Some(recipe) = self.sole_recipe() else {
            return self.has_space_for(item.kind(), store);
        };
        store.count(item.kind()) < u64::from(self.get_input_limit()) * recipe.need(item.kind())
    }

    fn progress(&mut self, _: Item) -> Transforms {
        [Transform::Store].into()
    }

    #[inline(always)]
    fn update(&mut self, store: &mut Store) {
        if !store.alarm_is_set() {
            self.begin_craft(store);
        }
    }

    #[inline]
    fn wake(&mut self, store: &mut Store) {
        let (recipe, mut state) = (self.current_recipe(), self.state());
        state.terms = Terms::default();
        // The game may have taken ingredients or fuel out since the craft began.
        if recipe.lack(store).or(self.lack_of_fuel(recipe, store)).is_some() {
            return self.set_state(state);
        }
        let carried = recipe.carries.and_then(|carrier| store.oldest(|kind| kind == carrier));
        for &(kind, count) in &recipe.needs {
            store.consume_many(kind, count.into());
        }
        if !self.get_fuels().is_empty() {
            self.burn(recipe, &mut state, store);
        }
        self.make(recipe, carried, &mut state, store);
        self.set_state(state);
    }

    fn adjust(&mut self, settings: &Self, store: &mut Adjustment) {
        let (old, mut state, new) = (self.current_recipe(), self.state(), settings.fresh());
        // Of the recipes with the same ingredients, only the first is ever crafted by.
        let same = new.get_recipes().iter().enumerate().find(|it| it.1.needs == old.needs);
        state.terms = Terms::default();
        match same.filter(|(_, it)| it.makes == old.makes && it.chances == old.chances) {
            Some((index, recipe)) => {
                store.scale_alarm(self.seconds(old), new.seconds(recipe));
                state.recipe = index as u16;
                if store.alarm_is_set() {
                    state.terms = Terms {
                        less_bonus: new.bonus().saturating_sub(self.bonus()),
                        more_heat: self.heat_for(old).saturating_sub(new.heat_for(recipe)),
                    };
                }
            }
            None => {
                store.cancel_alarm();
                (state.recipe, state.bonus) = (0, 0);
            }
        }
        self.0.design.clone_from(&settings.0.design);
        self.set_state(state);
        store.hand_back_kinds(|kind| !self.has_use_for(kind));
    }

    fn status(&self, store: &Store) -> MachineStatus {
        if store.alarm_is_set() {
            return MachineStatus::Working;
        }
        let (recipes, oldest) = (self.get_recipes(), self.oldest_ingredient(store));
        let begun = || recipes.iter().position(|it| oldest.is_some() && goes_with(it, oldest));
        let next = self.ready_recipe(store).or_else(begun);
        let recipe = next.map_or(self.current_recipe(), |index| &recipes[index]);
        match recipe.lack(store).or(self.lack_of_fuel(recipe, store)) {
            _ if self.is_output_full(recipe, store) => MachineStatus::OutputFull,
            Some(kind) => MachineStatus::ShortOf(kind),
            None => MachineStatus::Idle,
        }
    }

    fn alarm_seconds(&self) -> Option<f64> {
        Some(self.seconds(self.current_recipe()))
    }

    fn save(&self, bytes: &mut Vec<u8>) {
        self.put(bytes);
    }

    fn load(bytes: &[u8], _: u32) -> Option<Self> {
        wire::decode(bytes)
    }

    fn check(&self) -> Result<(), Error> {
        self.check_settings()
    }
}
