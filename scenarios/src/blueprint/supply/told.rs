//! What the player says of a factory's inputs and outputs, checked against the layout.

use std::collections::{BTreeMap, BTreeSet};

use beltwork::Tile;

use crate::blueprint::layout::Layout;
use crate::blueprint::options::{Given, Options};
use crate::blueprint::piece::{Cargo, Name};
use crate::blueprint::position;
use crate::error::quoted;
use crate::game::{Table, Trade};

#[derive(Default)]
pub(super) struct Told {
    /// By the first tile of each belt that is fed.
    pub belts: BTreeMap<Tile, Cargo>,
    /// By the index of each chest or drill.
    pub buildings: BTreeMap<usize, Vec<Name>>,
    /// The last tile of each belt that is drained.
    pub drained_belts: BTreeSet<Tile>,
    pub drained_chests: BTreeSet<usize>,
}

impl Told {
    pub fn new(layout: &Layout, table: &Table, options: &Options) -> Result<Self, String> {
        let mut told = Self::default();
        for given in &options.feeds {
            told.feed(given, layout, table)
                .map_err(|why| format!("cannot feed {}: {why}", position(given.tile)))?;
        }
        for &tile in &options.drains {
            told.drain(tile, layout)
                .map_err(|why| format!("cannot drain {}: {why}", position(tile)))?;
        }
        Ok(told)
    }

    fn feed(
        &mut self,
        Given { tile, lanes }: &Given,
        layout: &Layout,
        table: &Table,
    ) -> Result<(), String> {
        lanes.iter().flatten().try_for_each(|item| check_item(item, table))?;
        let cargo = lanes.each_ref().map(|it| it.as_deref().map(Name::from));
        let mut items: Vec<_> = cargo.iter().flatten().cloned().collect();
        items.dedup();
        let earlier_differs =
            match layout.buildings.iter().position(|it| it.footprint.contains(*tile)) {
                Some(index) => {
                    if let Some(machine) = layout.buildings[index].machine() {
                        let is_ore = |item: &Name| {
                            table.ores.get(&**item).is_some_and(|it| {
                                machine.prototype.categories.contains(&it.category)
                            })
                        };
                        match (machine.prototype.trade, &items[..]) {
                            (Trade::Drill, [ore]) if is_ore(ore) => {}
                            (Trade::Drill, _) => {
                                return Err("a drill needs one ore that it can mine".to_owned());
                            }
                            _ => {
                                return Err(
                                    "a machine stands there; name the belt or chest that feeds it"
                                        .to_owned(),
                                );
                            }
                        }
                    }
                    self.buildings.insert(index, items.clone()).is_some_and(|it| it != items)
                }
                None => self
                    .belts
                    .insert(start_of(*tile, layout)?, cargo.clone())
                    .is_some_and(|it| it != cargo),
            };
        if earlier_differs {
            Err("it is given twice, with different items".to_owned())
        } else {
            Ok(())
        }
    }

    fn drain(&mut self, tile: Tile, layout: &Layout) -> Result<(), String> {
        if let Some((index, _)) = layout.building(tile).filter(|it| it.1.chest().is_some()) {
            self.drained_chests.insert(index);
            return Ok(());
        }
        layout.conveyor(tile).ok_or_else(|| no_belt(tile, layout))?;
        let onward = |&it: &Tile| {
            layout
                .next(it)
                .filter(|&next| layout.feeders(next).len() == 1 && layout.twin(next).is_none())
        };
        let line = std::iter::successors(Some(tile), onward).take(layout.pieces.len());
        let end = line.last().filter(|&it| layout.next(it).is_none());
        self.drained_belts
            .insert(end.ok_or("that belt runs into others; name the last tile of a belt")?);
        Ok(())
    }
}

/// The first tile of the belt that a tile is on, unless other belts join it on the way.
fn start_of(named: Tile, layout: &Layout) -> Result<Tile, String> {
    let mut tile = named;
    for _ in 0..layout.pieces.len() {
        layout.conveyor(tile).ok_or_else(|| no_belt(named, layout))?;
        let feeders = layout.feeders(tile);
        let is_in_line = |&it: &Tile| !layout.side_loads(it, tile);
        match feeders.iter().find(|it| is_in_line(it)) {
            None if layout.loaded_by(tile, false).is_some() => break,
            None => return Ok(tile),
            Some(&feeder) if feeders.len() == 1 && layout.twin(feeder).is_none() => tile = feeder,
            Some(_) => break,
        }
    }
    Err("other belts or a loader feed that belt; name a tile where a belt starts".to_owned())
}

fn no_belt(tile: Tile, layout: &Layout) -> String {
    let belts = layout.pieces.keys().copied().filter(|&it| layout.conveyor(it).is_some());
    let nearest =
        belts.min_by_key(|it| u64::from(it.x.abs_diff(tile.x)) + u64::from(it.y.abs_diff(tile.y)));
    let hint = nearest.map(|it| format!("; the nearest belt is at {}", position(it)));
    format!("no belt or chest stands there{}", hint.unwrap_or_default())
}

fn check_item(item: &str, table: &Table) -> Result<(), String> {
    if table.has_item(item) {
        return Ok(());
    }
    let typed: String = item.chars().take(60).collect::<String>().to_lowercase();
    let nearest = table.items.keys().map(|it| (strsim::osa_distance(&typed, it), it)).min();
    let advice = match nearest {
        Some((distance, name)) if distance <= name.len().div_ceil(3) => {
            format!("did you mean {}?", quoted(name))
        }
        _ => {
            "use the game's internal name, such as `iron-plate`; Space Age and mods need game data (--data)"
                .to_owned()
        }
    };
    Err(format!("there is no item {}; {advice}", quoted(item)))
}
