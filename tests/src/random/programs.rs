//! Random machines.

use beltwork::{Exits, Transform};

use super::dice::Dice;
use super::palette::{KINDS, Palette};
use crate::machines::{Program, Recipe, Rogue, Sorter};

impl Palette {
    /// Any machine, which mostly keeps to so many exits.
    pub fn program(&self, dice: &mut Dice, exits: u32) -> Program {
        let exits = if dice.percent(10) { 3 } else { exits.max(1) };
        match dice.below(12) {
            0..=3 => Program::Transformer(self.transforms(dice, exits)),
            4 | 5 => Program::Storage(dice.pick(&[0, 1, 1, 2, 5, 40])),
            6 | 7 => Program::Assembler(self.recipe(dice)),
            8 | 9 => Program::Sorter(Sorter::new(exits, self.time(dice), self.time(dice))),
            _ => Program::Rogue(Rogue {
                dice: Dice::new(dice.bits()),
                tick: 1.0 / f64::from(self.config.tick_rate),
                is_restless: dice.percent(8),
            }),
        }
    }

    /// Seconds: none, whole ticks, fractions of a tick, or hundreds of ticks.
    fn time(&self, dice: &mut Dice) -> f64 {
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
            1 => Some(Transform::Destroy),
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
        }
    }
}
