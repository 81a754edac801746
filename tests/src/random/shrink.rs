//! Scripts as a proptest strategy, which cuts a failing one down to what matters.

use std::ops::Range;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::dice::Dice;
use super::scripts::Theme;
use crate::script::Script;

/// Scripts of any of these themes.
#[derive(Clone, Copy, Debug)]
pub struct Scripts(pub &'static [Theme]);

impl Strategy for Scripts {
    type Tree = Shrinker;
    type Value = Script;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut dice = Dice::any().new_tree(runner)?.current();
        let script = dice.pick(self.0).script(dice);
        Ok(Shrinker { failing: script.clone(), trial: script, next_cut: 0, has_shrunk: false })
    }
}

/// Tries each cut in turn and keeps those that still fail, until a whole round keeps none.
pub struct Shrinker {
    failing: Script,
    trial: Script,
    next_cut: usize,
    has_shrunk: bool,
}

impl Shrinker {
    fn try_next_cut(&mut self) -> bool {
        let cuts = cuts(&self.failing);
        if self.next_cut >= cuts.len() && self.has_shrunk {
            (self.next_cut, self.has_shrunk) = (0, false);
        }
        self.trial = self.failing.clone();
        let Some(cut) = cuts.into_iter().nth(self.next_cut) else { return false };
        match cut {
            Cut::Act(act) => drop(self.trial.acts.remove(act)),
            Cut::Ticks(act, ticks) => self.trial.acts[act].ticks -= ticks,
            Cut::Edits(act, edits) => drop(self.trial.acts[act].edits.drain(edits)),
        }
        true
    }
}

impl ValueTree for Shrinker {
    type Value = Script;

    fn current(&self) -> Script {
        self.trial.clone()
    }

    fn simplify(&mut self) -> bool {
        self.has_shrunk |= self.failing != self.trial;
        self.failing = self.trial.clone();
        self.try_next_cut()
    }

    fn complicate(&mut self) -> bool {
        self.next_cut += 1;
        self.try_next_cut()
    }
}

/// Something to leave out of an act. What is left still runs, though a batch may now be refused.
enum Cut {
    Act(usize),
    Ticks(usize, u32),
    Edits(usize, Range<usize>),
}

/// Every cut, the larger first.
fn cuts(script: &Script) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = (0..script.acts.len()).rev().map(Cut::Act).collect();
    for size in [64, 8, 1] {
        for (index, act) in script.acts.iter().enumerate() {
            if act.ticks as usize >= size {
                cuts.push(Cut::Ticks(index, size as u32));
            }
            let starts = (0..act.edits.len() / size).map(|chunk| chunk * size);
            cuts.extend(starts.map(|start| Cut::Edits(index, start..start + size)));
        }
    }
    cuts
}
