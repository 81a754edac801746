//! Editing a scenario as it runs, with its labels and deliveries kept right.

use std::collections::BTreeMap;

use beltwork::{Command, Config, Kind, Part, PowerGroup, Tile};

use crate::scenario::{Deliveries, Scenario};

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
        let before = self.deliveries();
        let applied = self.world_mut().apply(&edit.commands)?;
        let mut undo = Edit::from(applied.inverse);
        for tile in applied.reshaped {
            if matches!(self.world().part(tile), Some((corner, Part::Sink(_))) if corner == tile) {
                let label = || edit.labels.get(&tile).cloned().unwrap_or_else(|| label_at(tile));
                self.sinks.entry(tile).or_insert_with(label);
            } else {
                undo.labels.extend(self.sinks.remove_entry(&tile));
            }
        }
        self.bank_losses(before);
        Ok(undo)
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

    /// No tick has run since `before`, so what is missing was taken by sinks that have gone.
    fn bank_losses(&mut self, before: Deliveries) {
        let after = self.deliveries();
        for (label, counts) in before {
            for (item, count) in counts {
                let left = after.get(&label).and_then(|it| it.get(&item)).map_or(0, |&it| it);
                if count > left {
                    let banked = self.banked.entry(label.clone()).or_default();
                    *banked.entry(item).or_default() += count - left;
                }
            }
        }
    }
}

/// The label of a sink that no legend names.
pub(crate) fn label_at(tile: Tile) -> String {
    format!("{},{}", tile.x, tile.y)
}
