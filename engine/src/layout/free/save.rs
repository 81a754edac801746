//! Saves and loads a free-form layout.
//!
//! The belts and parts are written in the order of their handles. Each distinct part is written in
//! full only where it first occurs. Loading makes the same edits as a game would, so a file cannot
//! describe a layout that those would refuse.

use std::sync::Arc;

use super::entity::{Design, Entity, Laid, tiles};
use super::{Command, Handle, Layout, Port, Spot};
use crate::base::error::{Error, LoadError};
use crate::base::geometry::{Course, Tile};
use crate::base::memory::Map;
use crate::base::units::{Speed, TILE};
use crate::base::wire::{Read, Reader, Wire, require};
use crate::parts::bulk::{self, BulkBudget};
use crate::parts::free::{Part, check_length};
use crate::parts::machine::{MachineTable, MachineTableWriter};

fn valid<T>(outcome: Result<T, Error>, what: &'static str) -> Read<T> {
    outcome.map_err(|_| LoadError::Invalid(what))
}

impl Layout {
    /// Writes the layout, and returns its [bulk].
    pub fn save(&self, machines: &mut MachineTableWriter, bytes: &mut Vec<u8>) -> u64 {
        let (mut by_design, mut by_bytes) = (Map::default(), Map::<Vec<u8>, usize>::default());
        let (mut last, mut total) = (0, 0);
        self.slots.len().put(bytes);
        for (&Handle(handle), &slot) in &self.slots {
            (handle - std::mem::replace(&mut last, handle)).put(bytes);
            match &self.entities[slot as usize] {
                Entity::Belt(laid) => {
                    0u8.put(bytes);
                    laid.course.put(bytes);
                    (laid.speed.map(|it| it.units() as u16), laid.power).put(bytes);
                    (laid.ends[0].filter(|it| self.part(it.handle).is_some()), laid.ends[1])
                        .put(bytes);
                    total += self.bulk_of(&laid.course);
                }
                Entity::Part(placed) => {
                    let mut unwritten = Vec::new();
                    let &mut (number, bulk) =
                        by_design.entry(Arc::as_ptr(&placed.design)).or_insert_with(|| {
                            let (mut own, next) = (Vec::new(), by_bytes.len() + 1);
                            placed.design.part.save(machines, &mut own);
                            let bulk = bulk::of_bytes(own.len() + machines.take_length());
                            let number = by_bytes.entry(own).or_insert_with_key(|own| {
                                unwritten.clone_from(own);
                                next
                            });
                            (*number, bulk)
                        });
                    number.put(bytes);
                    bytes.append(&mut unwritten);
                    placed.position.put(bytes);
                    if let Part::Inserter(_) = placed.design.part {
                        placed
                            .aim()
                            .iter()
                            .for_each(|it| it.map(|it| (it.handle, it.distance)).put(bytes));
                    }
                    total += bulk;
                }
            }
        }
        total
    }

    fn bulk_of(&self, course: &Course) -> u64 {
        bulk::of_belt((course.length() / TILE) as u64, course.extent(), &self.config)
    }

    /// Fills an empty layout, which is then to be lowered. `meters` are the keys that have one.
    pub fn load(
        &mut self,
        reader: &mut Reader,
        machines: &MachineTable,
        budget: &mut BulkBudget,
        meters: impl Iterator<Item = Tile>,
    ) -> Read<()> {
        let (mut designs, mut links) = (Vec::<(Arc<Design>, u64)>::new(), Vec::new());
        let (mut handle, undo) = (Handle(0), &mut Vec::new());
        for _ in 0..reader.count()? {
            handle.0 = handle.0.checked_add(reader.get()?).ok_or(LoadError::Invalid("a handle"))?;
            let number: usize = reader.get_if("a part's number", |&it| it <= designs.len() + 1)?;
            if number == 0 {
                let laid = self.load_belt(reader)?;
                budget.spend(self.bulk_of(&laid.course))?;
                let (behind, ahead): (Option<Port>, Option<Port>) = reader.get()?;
                links.extend(behind.map(|it| Command::connect(it, handle)));
                links.extend(ahead.map(|it| Command::connect(handle, it)));
                valid(self.add(handle, Entity::Belt(laid), undo), "a handle")?;
            } else {
                if number > designs.len() {
                    let before = reader.0.len();
                    let design =
                        self.designs.0.intern(&Part::load(reader, machines)?, &self.config);
                    let bulk = bulk::of_bytes(before - reader.0.len() + machines.take_length());
                    designs.push((valid(design, "a part")?, bulk));
                }
                let (design, bulk) = designs[number - 1].clone();
                budget.spend(bulk)?;
                let is_inserter = matches!(design.part, Part::Inserter(_));
                valid(self.place(handle, reader.get()?, design, undo), "a part's place")?;
                if is_inserter {
                    let spot = |(handle, distance)| Spot { handle, distance: tiles(distance) };
                    let (pickup, drop): (Option<_>, Option<_>) = reader.get()?;
                    links.push(Command::Aim(handle, pickup.map(spot), drop.map(spot)));
                }
            }
            undo.clear();
        }
        for command in links {
            valid(self.edit(&command, undo), "a connection")?;
            undo.clear();
        }
        for key in meters {
            let belt = Handle::of_key(key).filter(|&it| self.belt(it).is_some());
            require(belt.is_some(), "a meter")?;
            belt.into_iter().for_each(|belt| self.meter(belt, true, undo));
        }
        Ok(())
    }

    fn load_belt(&self, reader: &mut Reader) -> Read<Laid> {
        let (course, (units, power)): (Course, (Option<u16>, _)) = reader.get()?;
        valid(check_length("length", tiles(course.length()), &self.config), "a belt's length")?;
        let speed =
            units.map(|it| Speed::of_units(it).ok_or(LoadError::Invalid("a speed"))).transpose()?;
        Ok(Laid { course, speed, power, ends: [None; 2], is_metered: false })
    }
}
