//! Editing a scenario as it runs, with its labels and deliveries kept right.

use std::collections::BTreeMap;

use beltwork::{Applied, Command, Config, Kind, Part, PowerGroup, Tile};

use crate::scenario::{Scenario, add_deliveries};

/// A batch of commands for [`Scenario::edit`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    commands: Vec<Command>,
    /// What the sinks that it builds again were called.
    labels: BTreeMap<Tile, String>,
}

impl From<Vec<Command>> for Edit {
    fn from(commands: Vec<Command>) -> Self {
        Self { commands, labels: BTreeMap::new() }
    }
}

impl Scenario {
    /// An empty world, with names for its first kinds of item.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn empty(config: Config, items: &[&str]) -> Result<Self, beltwork::Error> {
        let mut scenario = Self::new(config)?;
        for name in items {
            scenario.names.number(name);
        }
        Ok(scenario)
    }

    /// Applies a batch, and returns the one that undoes it. What a sink had taken stays in the
    /// [deliveries](Scenario::deliveries) when it goes, and a new sink is called by its tile.
    ///
    /// # Errors
    /// If any command is bad. Nothing has then changed.
    pub fn edit(&mut self, edit: &Edit) -> Result<Edit, beltwork::Error> {
        self.edit_in_full(edit).map(|(_, undo)| undo)
    }

    /// Likewise, and also returns the rest of what the engine said.
    pub(crate) fn edit_in_full(&mut self, edit: &Edit) -> Result<(Applied, Edit), beltwork::Error> {
        let touched = edit.commands.iter().flat_map(|command| match *command {
            Command::Rotate(tile) => self.parts_under(&Command::Remove(tile)),
            // The tiles under a part are visited before the world has checked its size.
            Command::Build(_, ref part) if self.world().config().check_part(part).is_err() => {
                [].into()
            }
            _ => self.parts_under(command),
        });
        let sinks = BTreeMap::from_iter(touched.filter_map(|tile| {
            Some((tile, (self.sinks.get(&tile)?.clone(), self.world().delivered(tile)?)))
        }));
        let mut applied = self.world_mut().apply(&edit.commands)?;
        // No tick has run, so a sink whose counts differ has gone, or has been built anew.
        for (tile, (label, counts)) in sinks {
            if !counts.is_empty() && self.world().delivered(tile).as_ref() != Some(&counts) {
                add_deliveries(&mut self.banked, &self.names, &label, counts);
            }
        }
        let mut undo = Edit::from(std::mem::take(&mut applied.inverse));
        for &tile in &applied.reshaped {
            if matches!(self.world().part(tile), Some((corner, Part::Sink(_))) if corner == tile) {
                let label = || edit.labels.get(&tile).cloned().unwrap_or_else(|| label_at(tile));
                self.sinks.entry(tile).or_insert_with(label);
            } else {
                undo.labels.extend(self.sinks.remove_entry(&tile));
            }
        }
        Ok((applied, undo))
    }

    /// The kinds of item that have names, in order.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> {
        self.names.numbers().map(Kind)
    }

    /// The power groups that have names, in order.
    pub fn power_groups(&self) -> impl Iterator<Item = PowerGroup> {
        self.groups.numbers().map(|group| PowerGroup(group.into()))
    }

    /// The power group that is called so, which is a new one if none is. `None` if all are taken.
    pub fn name_power_group(&mut self, name: &str) -> Option<PowerGroup> {
        self.groups.number(name).map(|group| PowerGroup(group.into()))
    }

    /// What the sink that covers a tile is called in the [deliveries](Scenario::deliveries).
    pub fn label(&self, tile: Tile) -> Option<&str> {
        self.sinks.get(&self.world().part(tile)?.0).map(String::as_str)
    }

    /// How many events are still to come. When this falls, the layout may have changed.
    pub fn pending_events(&self) -> usize {
        self.events.len()
    }
}

/// The label of a sink that no legend names.
pub(crate) fn label_at(tile: Tile) -> String {
    format!("{},{}", tile.x, tile.y)
}
