//! What keys and controls do.

use beltwork::{Command, Error, free};

use super::{Sandbox, power};
use crate::editor::Plan;
use crate::input::Action;
use crate::production::ProductionHistory;

pub(super) const ONLY_WATCHED: &str =
    "That needs a grid. A free-form world can only be watched here";

impl Sandbox {
    pub(super) fn act(&mut self, action: Action) {
        match action {
            Action::Take(_)
            | Action::Erase
            | Action::Copy
            | Action::Cut
            | Action::Paste
            | Action::Overlay
            | Action::Graph
                if self.free.is_some() =>
            {
                self.complain(ONLY_WATCHED);
            }
            Action::Take(tool) => self.editor.take(tool),
            Action::Erase => self.editor.erase(),
            Action::Pick => self.editor.pick(self.scenario.world()),
            Action::Cancel => self.editor.cancel(),
            // An empty hand turns the part pointed at, which must be one that can be seen.
            Action::Rotate(quarters) => {
                let plan = self.editor.rotate(self.scenario.world(), quarters);
                if self.pointed_at().is_some() {
                    self.carry_out(plan);
                }
            }
            Action::Mirror => self.editor.mirror(),
            Action::NextItem => self.editor.settings.next_item(),
            Action::NextFilter => self.editor.settings.next_filter(),
            Action::NextTier => self.editor.settings.next_tier(),
            Action::Copy | Action::Cut => self.editor.frame(action == Action::Cut),
            Action::Paste => {
                if let Err(why) = self.editor.paste() {
                    self.complain(format!("Cannot paste: {why}"));
                }
            }
            Action::Undo | Action::Redo => self.travel(action == Action::Undo),
            Action::Pause => self.clock.toggle(),
            Action::Step => {
                self.clock.halt();
                self.step();
            }
            Action::Faster => self.clock.shift(1),
            Action::Slower => self.clock.shift(-1),
            Action::Power => self.throw_switch(),
            Action::Overlay => self.shows_overlay = !self.shows_overlay,
            Action::Graph => match self.production.take() {
                Some(mut shown) => shown.unsubscribe(self.scenario.world_mut()),
                None => self.production = Some(ProductionHistory::default()),
            },
            Action::Fit => self.fit(),
            Action::Keys | Action::Save | Action::Load | Action::Quit => {}
        }
    }

    pub(super) fn carry_out(&mut self, Plan { commands, obstacle }: Plan) {
        if let Some(why) = obstacle {
            self.complain(format!("Nothing was done: {why}"));
        } else if !commands.is_empty() {
            let outcome = self.history.apply(&mut self.scenario, commands);
            self.edited(outcome);
        }
    }

    fn travel(&mut self, back: bool) {
        match self.history.travel(&mut self.scenario, back) {
            Some(outcome) => self.edited(outcome),
            None => self.tell(if back { "Nothing to undo" } else { "Nothing to redo" }),
        }
    }

    fn edited(&mut self, outcome: Result<(), Error>) {
        if let Err(why) = outcome {
            return self.complain(format!("Nothing was done: {} {}", why.setting(), why.problem()));
        }
        // A message was about the world as it stood, and so were the readings.
        self.notice = None;
        self.probe.watch(self.scenario.world_mut(), None);
        self.revision += 1;
    }

    fn throw_switch(&mut self) {
        let levels =
            self.switch.throw(|group| power(&self.scenario, self.free.as_ref(), group)).into_iter();
        let outcome = match &mut self.free {
            Some(it) => it
                .world_mut()
                .apply(&Vec::from_iter(levels.map(|it| free::Command::SetPower(it.0, it.1))))
                .map(drop),
            None => self
                .scenario
                .world_mut()
                .apply(&Vec::from_iter(levels.map(|it| Command::SetPower(it.0, it.1))))
                .map(drop),
        };
        outcome.expect("the levels are the world's own");
        self.tell(match self.is_on(Action::Power) {
            true => "The power is on",
            false => "The power is off. Parts that are in no power group run on",
        });
    }
}
