//! Power levels that keep changing, as when a factory draws more than it generates.

use super::site::Site;
use crate::model::TILE;
use crate::part::Part;
use crate::script::{Act, Edit};

impl Site {
    /// Spells of flickering power, with edits between them, and often one long steady spell.
    pub(super) fn run_brownout(&mut self) -> Vec<Act> {
        let mut acts = vec![Act { edits: self.take_batch(), ticks: self.dice.pick(&[0, 1, 20]) }];
        let spells = self.dice.roll(1..=3);
        let steady = self.dice.maybe(45, |dice| dice.roll(1..=spells));
        for spell in 1..=spells {
            self.flicker(&mut acts);
            if steady == Some(spell) {
                self.hold_steady(&mut acts);
            }
            if self.dice.percent(50) {
                self.take_from_processor();
            }
            (0..self.dice.pick(&[0, 0, 1, 2])).for_each(|_| self.tamper());
        }
        acts.push(Act { edits: self.take_batch(), ticks: self.dice.pick(&[1, 10, 30]) });
        acts
    }

    /// Changes the levels of one group or of all, every tick or every few.
    fn flicker(&mut self, acts: &mut Vec<Act>) {
        let mut groups = self.palette.groups.to_vec();
        if self.dice.percent(40) {
            groups = vec![self.dice.pick(&groups)];
        }
        let pauses = self.dice.pick::<&[u32]>(&[&[1], &[1], &[2], &[0, 1, 2, 3], &[3, 5, 8]]);
        let changes = if self.dice.percent(6) { 40..=90 } else { 4..=14 };
        let changes = self.dice.roll(changes);
        let levels: Vec<_> = groups.iter().map(|_| self.levels(changes)).collect();
        for change in 0..changes as usize {
            for (&group, levels) in groups.iter().zip(&levels) {
                self.push(Edit::SetPower(group, levels[change]));
            }
            // A part that is built now starts its timers midway through its group's changes.
            if self.dice.percent(4) {
                self.tamper();
            }
            acts.push(Act { edits: self.take_batch(), ticks: self.dice.pick(pauses) });
        }
    }

    /// Leaves one group's level alone for some hundreds of ticks, so that parts fall asleep, and
    /// then changes that level or one other thing.
    fn hold_steady(&mut self, acts: &mut Vec<Act>) {
        let group = self.dice.pick(self.palette.groups);
        let levels = [0.0, self.tiny_level(), 0.01, self.level()];
        let level = self.dice.pick(&levels);
        self.push(Edit::SetPower(group, level));
        acts.push(Act { edits: self.take_batch(), ticks: self.dice.roll(260..=560) as u32 });
        if self.dice.percent(70) {
            let level = self.dice.maybe(50, |dice| dice.fraction()).unwrap_or(1.0);
            self.push(Edit::SetPower(group, level));
        } else {
            self.disturb();
        }
        acts.push(Act { edits: self.take_batch(), ticks: self.dice.pick(&[20, 60]) });
    }

    /// Takes an item from any processor, which may cancel a timer that the levels have stretched.
    fn take_from_processor(&mut self) {
        let processors =
            self.layout.parts().iter().filter(|(_, it)| matches!(it, Part::Processor(_)));
        if let Some((&tile, _)) = self.dice.choose(processors) {
            self.push(Edit::Take(tile));
        }
    }

    /// So many levels in a row: two in turn, a slide from one to another, a jitter, or any at all.
    fn levels(&mut self, count: i32) -> Vec<f64> {
        let (shape, first, second) = (self.dice.below(5), self.level(), self.level());
        let level = |index| match shape {
            0 if index % 2 == 0 => first,
            0 => second,
            1 => first + (second - first) * f64::from(index) / f64::from(count - 1),
            2 => first + 0.02 * (self.dice.fraction() - 0.5),
            _ => self.level(),
        };
        (0..count).map(level).map(|level| level.clamp(0.0, 1.0)).collect()
    }

    fn level(&mut self) -> f64 {
        let levels = [0.0, self.tiny_level(), 0.5, self.dice.fraction(), self.dice.fraction(), 1.0];
        self.dice.pick(&levels)
    }

    /// A level at which the world's speed rounds to zero, or only just does not.
    fn tiny_level(&mut self) -> f64 {
        let config = &self.palette.config;
        let units_a_tick = config.speed * TILE as f64 / f64::from(config.tick_rate);
        let half_a_unit = 0.5 / units_a_tick;
        self.dice.pick(&[1e-6, half_a_unit - 1e-6, half_a_unit + 1e-6, 1.9 * half_a_unit])
    }
}
