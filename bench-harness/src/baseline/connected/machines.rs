//! Assemblers, which only inserters load and unload.

use super::active::{BitSet, Countdowns};

pub const MAX_INGREDIENTS: usize = 4;
pub const MAX_INSERTERS: usize = 5;

/// Time is counted in billionths of a tick.
pub const TICK: u64 = 1_000_000_000;

#[derive(Clone, Copy, Default)]
pub struct Ingredient {
    pub kind: u8,
    /// How many a craft uses. It is zero in the entries that a recipe leaves over.
    pub needed: u8,
    pub stored: u8,
}

#[derive(Default)]
#[repr(align(64))]
pub struct Machine {
    /// The kinds that it has space for, with a bit for each.
    pub wanted: u64,
    pub craft_time: u64,
    /// By how much the last craft ended before its tick did, which the next makes up.
    pub time_ahead: u32,
    pub ingredients: [Ingredient; MAX_INGREDIENTS],
    pub product: u8,
    pub products_per_craft: u8,
    /// How many products wait to be taken.
    pub outgoing: u16,
    pub is_crafting: bool,
    pub inserter_count: u8,
    pub inserters: [u32; MAX_INSERTERS],
}

const _: () = assert!(size_of::<Machine>() == 64);

impl Machine {
    /// Follows up a change to its items. If a craft begins, this returns how many ticks it takes.
    #[inline(always)]
    fn update(&mut self) -> Option<u32> {
        let has_space = |it: &Ingredient| u64::from(it.stored < 2 * it.needed) << it.kind;
        self.wanted = self.ingredients.iter().fold(0, |kinds, it| kinds | has_space(it));
        let can_begin = !self.is_crafting
            && self.outgoing <= self.products_per_craft.into()
            && self.ingredients.iter().all(|it| it.stored >= it.needed);
        can_begin.then(|| {
            let time = self.craft_time - u64::from(self.time_ahead);
            let ticks = time.div_ceil(TICK);
            (self.is_crafting, self.time_ahead) = (true, (ticks * TICK - time) as u32);
            ticks as u32
        })
    }
}

#[derive(Default)]
pub struct Machines {
    pub machines: Vec<Machine>,
    pub crafting: Countdowns,
}

impl Machines {
    /// Adds a machine that has its first turn in the next tick, and returns its index.
    pub fn add(&mut self, mut machine: Machine) -> u32 {
        let id = self.machines.len() as u32;
        if let Some(ticks) = machine.update() {
            self.crafting.start(id, ticks + 1);
        }
        self.machines.push(machine);
        id
    }

    /// Runs the crafts for a tick. A machine that ends one wakes its inserters, since it now has
    /// products, and space for ingredients.
    pub fn craft(&mut self, awake_inserters: &mut BitSet) {
        self.crafting.tick(|id| {
            let machine = &mut self.machines[id as usize];
            machine.ingredients.iter_mut().for_each(|it| it.stored -= it.needed);
            machine.outgoing += u16::from(machine.products_per_craft);
            machine.is_crafting = false;
            let inserters = &machine.inserters[..machine.inserter_count.into()];
            inserters.iter().for_each(|&inserter| awake_inserters.insert(inserter));
            machine.update()
        });
    }

    /// Gives a machine an item that it wants.
    #[inline(always)]
    pub fn load(&mut self, id: u32, kind: u8) {
        for ingredient in &mut self.machines[id as usize].ingredients {
            ingredient.stored += u8::from(ingredient.kind == kind && ingredient.needed > 0);
        }
        self.update(id);
    }

    /// Takes a product that a machine has.
    #[inline(always)]
    pub fn unload(&mut self, id: u32) -> u8 {
        self.machines[id as usize].outgoing -= 1;
        self.update(id);
        self.machines[id as usize].product
    }

    #[inline(always)]
    fn update(&mut self, id: u32) {
        if let Some(ticks) = self.machines[id as usize].update() {
            self.crafting.start(id, ticks);
        }
    }
}
