//! Undo and redo.

use beltwork::{Command, Error};
use beltwork_scenarios::{Edit, Scenario};

#[derive(Debug, Default)]
pub struct History {
    undos: Vec<Edit>,
    redos: Vec<Edit>,
    /// How many steps have been made, undone or redone.
    pub edits: u64,
}

impl History {
    pub fn apply(&mut self, scenario: &mut Scenario, commands: Vec<Command>) -> Result<(), Error> {
        self.undos.push(scenario.edit(&commands.into())?);
        self.redos.clear();
        self.edits += 1;
        Ok(())
    }

    pub fn can_travel(&self, back: bool) -> bool {
        !if back { &self.undos } else { &self.redos }.is_empty()
    }

    /// Takes a step back or forward, or returns `None` if there is none. One that a scenario's
    /// events have made impossible is dropped, so that it does not bar the way to the others.
    pub fn travel(&mut self, scenario: &mut Scenario, back: bool) -> Option<Result<(), Error>> {
        let Self { undos, redos, edits } = self;
        let (from, to) = if back { (undos, redos) } else { (redos, undos) };
        Some(scenario.edit(&from.pop()?).map(|inverse| {
            to.push(inverse);
            *edits += 1;
        }))
    }
}
