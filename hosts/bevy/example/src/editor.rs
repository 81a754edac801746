//! Turns the player's actions into batches, and keeps their inverses for undo.

use bevy::prelude::*;
use bevy_beltwork::beltwork::{self, Command, Direction, Tile};
use bevy_beltwork::{Batch, BatchOutcome, BeltWorld};

use crate::controls::Action;
use crate::level::{Tool, is_open};

/// The id of a batch that undoes others. Every other batch has the number of its stroke.
const UNDO: u64 = u64::MAX;

#[derive(Resource)]
pub struct Editor {
    pub tool: Tool,
    pub facing: Direction,
    /// Counts clicks and drags.
    stroke: u64,
    /// The inverse of each batch, with its stroke.
    history: Vec<(u64, Vec<Command>)>,
}

impl Default for Editor {
    fn default() -> Self {
        Self { tool: Tool::Belt, facing: Direction::East, stroke: 0, history: Vec::new() }
    }
}

pub fn edit(
    mut actions: MessageReader<Action>,
    mut batches: MessageWriter<Batch>,
    mut editor: ResMut<Editor>,
    world: Res<BeltWorld>,
) {
    for &action in actions.read() {
        let id = if matches!(action, Action::Undo) { UNDO } else { editor.stroke };
        let commands = editor.commands_for(action, &world);
        if !commands.is_empty() {
            batches.write(Batch::new(commands).with_id(id));
        }
    }
}

pub fn record_undo(mut outcomes: MessageReader<BatchOutcome>, mut editor: ResMut<Editor>) {
    for outcome in outcomes.read() {
        match &outcome.result {
            Ok(_) if outcome.batch.id == UNDO => {}
            Ok(applied) => editor.history.push((outcome.batch.id, applied.inverse.clone())),
            Err(error) => warn!("an edit was refused: {error}"),
        }
    }
}

impl Editor {
    fn commands_for(&mut self, action: Action, world: &beltwork::World) -> Vec<Command> {
        let tool_on = |tile: Tile| world.part(tile).and_then(|(_, part)| Tool::of(part));
        match action {
            Action::Choose(tool) => self.tool = tool,
            // A click on a part of the chosen sort turns it.
            Action::Build(tile) if tool_on(tile) == Some(self.tool) => {
                return vec![Command::Rotate(tile)];
            }
            Action::Build(tile) if is_open(tile) => {
                // A machine that replaces a belt carries on in the belt's direction.
                let replaced = world.part(tile).and_then(|(_, part)| part.facing());
                return vec![Command::Build(tile, self.tool.part(replaced.unwrap_or(self.facing)))];
            }
            Action::Drag(from, direction) if self.tool == Tool::Belt => {
                self.facing = direction;
                return [from, from.neighbour(direction)]
                    .into_iter()
                    .filter(|&tile| {
                        is_open(tile) && matches!(tool_on(tile), None | Some(Tool::Belt))
                    })
                    .map(|tile| Command::Build(tile, Tool::Belt.part(direction)))
                    .collect();
            }
            Action::Remove(tile) if tool_on(tile).is_some() => return vec![Command::Remove(tile)],
            Action::Rotate(tile) if tool_on(tile).is_some() => {
                self.stroke += 1;
                return vec![Command::Rotate(tile)];
            }
            Action::Rotate(_) => self.facing = self.facing.clockwise(),
            Action::EndStroke => self.stroke += 1,
            Action::Undo => return self.pop_stroke(),
            Action::Build(_) | Action::Drag(..) | Action::Remove(_) => {}
        }
        Vec::new()
    }

    /// The commands that undo the last stroke, from its last batch to its first.
    fn pop_stroke(&mut self) -> Vec<Command> {
        let last = self.history.last().map(|&(stroke, _)| stroke);
        let mut commands = Vec::new();
        while let Some((_, inverse)) = self.history.pop_if(|(stroke, _)| Some(*stroke) == last) {
            commands.extend(inverse);
        }
        commands
    }
}
