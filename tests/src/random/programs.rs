//! Random machines.

use beltwork::{Exits, Kind, Tile, Transform};

use super::dice::Dice;
use super::palette::{KINDS, Palette};
use crate::machines::{Assembler, Credits, Memory, Program, Recipe, Rogue, Sorter};
use crate::script::Edit;

impl Palette {
    /// Any machine, which mostly keeps to so many exits.
    pub fn program(&self, dice: &mut Dice, exits: u32) -> Program {
        if dice.percent(self.ports) {
            let credit = |dice: &mut Dice| (any_kind(dice), dice.pick(&[1, 5, 50, u64::MAX]));
            return Program::Port(Credits((0..dice.below(3)).map(|_| credit(dice)).collect()));
        }
        let exits = if dice.percent(10) { 3 } else { exits.max(1) };
        match dice.below(12) {
            0..=3 => Program::Transformer(self.transforms(dice, exits)),
            4 | 5 => Program::Storage(dice.pick(&[0, 1, 1, 2, 5, 40])),
            6 => Program::Assembler(self.recipe(dice).into()),
            7 => Program::Assembler(self.tuned_assembler(dice)),
            8 | 9 => Program::Sorter(Sorter::new(exits, self.time(dice), self.time(dice))),
            _ => Program::Rogue(Rogue {
                dice: Dice::new(dice.bits()),
                tick: 1.0 / f64::from(self.config.tick_rate),
                is_restless: dice.percent(8),
            }),
        }
    }

    /// Any grant or send, for the port on a tile. Some sends name exits that it does not have.
    pub fn port_command(&self, dice: &mut Dice, tile: Tile) -> Edit {
        if dice.percent(50) {
            let items = dice.pick(&[1, 1, 2, 5, 30, 0, -1, -4, i64::MIN, i64::MAX]);
            return Edit::Grant(tile, any_kind(dice), items);
        }
        let [one, other] = [(); 2].map(|()| Exits::only(dice.pick(&[0, 0, 1, 2, 63])));
        let exits = dice.pick(&[Exits::ANY, Exits::ANY, one, one | other]);
        Edit::Send(tile, self.item(dice), dice.pick(&[0, 1, 1, 2, 7, 30]), exits)
    }

    /// Seconds: none, whole ticks, fractions of a tick, or hundreds of ticks.
    pub(super) fn time(&self, dice: &mut Dice) -> f64 {
        let ticks = if dice.percent(self.trickles / 2) {
            200.0 + 350.0 * dice.fraction()
        } else {
            let (short, long) = (dice.fraction(), 12.0 * dice.fraction());
            dice.pick(&[0.0, 0.5, 1.0, 2.0, 5.0, short, long, long])
        };
        ticks / f64::from(self.config.tick_rate)
    }

    fn transforms(&self, dice: &mut Dice, exits: u32) -> Vec<Transform> {
        let step = |dice: &mut Dice| match dice.below(3) {
            0 => Transform::Become(self.item(dice)),
            _ => Transform::Wait(self.time(dice)),
        };
        let mut list: Vec<_> = (0..dice.pick(&[0, 1, 1, 2, 3])).map(|_| step(dice)).collect();
        list.extend(match dice.below(12) {
            0 => Some(Transform::Sell(dice.below(100) as u64)),
            1 => Some(dice.pick(&[Transform::Destroy, Transform::Deliver])),
            2 if dice.percent(30) => Some(Transform::Store),
            3..=5 => Some(Transform::MoveOn(Exits::only(dice.below(exits as usize) as u32))),
            _ => None,
        });
        list.extend(dice.maybe(10, step));
        list
    }

    fn recipe(&self, dice: &mut Dice) -> Recipe {
        // Most recipes need every kind, since one useless item blocks a belt for good.
        let kinds = match dice.below(5) {
            0 => Vec::new(),
            1 => vec![dice.pick(&KINDS), dice.pick(&KINDS)],
            _ => KINDS.to_vec(),
        };
        let products = dice.pick(&[0, 1, 1, 1, 2]);
        Recipe {
            needs: kinds.into_iter().map(|kind| (kind, dice.pick(&[1, 1, 2, 3]))).collect(),
            makes: (0..products).map(|_| (self.item(dice), dice.pick(&[1, 1, 3]))).collect(),
            seconds: self.time(dice),
            ..Recipe::default()
        }
    }

    /// An assembler that may have any of the settings, and often several recipes and a fuel.
    pub(super) fn tuned_assembler(&self, dice: &mut Dice) -> Assembler {
        let mut kinds = KINDS;
        dice.shuffle(&mut kinds);
        let (fuels, ingredients) = kinds.split_at(dice.pick(&[0, 0, 1, 1, 2]));
        let recipe = |dice: &mut Dice| {
            let need = |dice: &mut Dice| (dice.pick(ingredients), dice.pick(&[1, 1, 2]));
            let needs: Vec<_> = (0..dice.roll(1..=2)).map(|_| need(dice)).collect();
            let chance = |dice: &mut Dice| (self.item(dice), 2, dice.pick(&[0.0, 0.3, 0.7, 1.0]));
            Recipe {
                chances: Vec::from_iter(dice.maybe(40, chance)),
                carries: dice.percent(30).then_some(needs[0].0),
                needs,
                ..self.recipe(dice)
            }
        };
        Assembler {
            recipes: (0..dice.pick(&[1, 2, 3])).map(|_| recipe(dice)).collect(),
            speed: dice.pick(&[1.0, 0.75, 2.5]),
            productivity: dice.pick(&[0.0, 0.4, 1.7]),
            limits: [dice.pick(&[1, 2, 5]), dice.pick(&[0, 1, 4])],
            seed: dice.bits(),
            fuels: fuels.iter().map(|&kind| (kind, self.time(dice).max(1e-3))).collect(),
            memory: Memory::default(),
        }
    }
}

/// What a credit is for: one kind, or with `None` any.
fn any_kind(dice: &mut Dice) -> Option<Kind> {
    dice.maybe(50, |dice| dice.pick(&KINDS))
}
