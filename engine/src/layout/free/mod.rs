//! The layout of a free-form world: parts at points, and belts between their ports.
//!
//! A [command] goes through [`edits`], which changes the [entities](entity) and notes what each was
//! before. From those notes a batch is either reverted or [lowered](mod@lower) to the network.

mod command;
mod edits;
mod entity;
mod handle;
mod inserters;
mod lower;
mod reinsert;
mod save;

use std::collections::{BTreeMap, BTreeSet};

use slab::Slab;

use self::entity::{Attachment, Designs, End, Entity};
use super::course_index::CourseIndex;
use super::renewal::Change;
use crate::base::digest::Digest;
use crate::base::geometry::Tile;
use crate::base::geometry::vector::Vector;
use crate::base::memory::{self, HeapSize, Map, Revision, Scratch};
use crate::parts::config::Config;

pub use command::{Applied, Command, Displaced};
pub(crate) use entity::{Laid, Placed, Target};
pub(crate) use handle::z_order;
pub use handle::{Handle, Port, Spot};

#[derive(Default)]
pub(crate) struct Layout {
    pub config: Config,
    /// The index in `entities` of each handle.
    slots: BTreeMap<Handle, u32>,
    entities: Slab<Entity>,
    /// The part that has each key.
    keys: Map<Tile, Handle>,
    /// Each belt or part that an inserter is aimed at, and that inserter.
    aims: BTreeSet<(Handle, Handle)>,
    /// These two are brought up to date by lowering.
    pub belt_index: CourseIndex<Handle>,
    pub part_index: CourseIndex<Handle>,
    pending: Pending,
    designs: Scratch<Designs>,
    revision: Revision,
}

/// The edits that have yet to be lowered. Between batches there are none.
#[derive(Default)]
struct Pending {
    /// What each handle that has changed stood for before, and its biggest change.
    before: BTreeMap<Handle, (Option<Entity>, Change)>,
    /// In order.
    moves: Vec<Move>,
}

/// What an edit does to the items on a belt.
#[derive(Clone, Copy)]
enum Move {
    /// Those past a distance go to the start of another belt.
    Cut {
        belt: Handle,
        distance: i32,
        rest: Handle,
    },
    /// All go to another belt, and so much further along it.
    Join {
        belt: Handle,
        onto: Handle,
        offset: i32,
    },
    Remove(Handle),
}

impl Clone for Layout {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        if self.revision != source.revision {
            self.slots.clone_from(&source.slots);
            self.entities.clone_from(&source.entities);
            self.keys.clone_from(&source.keys);
            self.aims.clone_from(&source.aims);
            self.belt_index.clone_from(&source.belt_index);
            self.part_index.clone_from(&source.part_index);
            (self.config, self.revision) = (source.config.clone(), source.revision.clone());
        }
    }
}

impl Layout {
    pub fn new(config: Config) -> Self {
        Self { config, ..Self::default() }
    }

    /// In order.
    pub fn handles(&self) -> impl DoubleEndedIterator<Item = Handle> + ExactSizeIterator {
        self.slots.keys().copied()
    }

    #[inline]
    fn get(&self, handle: Handle) -> Option<&Entity> {
        self.slots.get(&handle).map(|&slot| &self.entities[slot as usize])
    }

    #[inline]
    pub fn belt(&self, handle: Handle) -> Option<&Laid> {
        if let Entity::Belt(laid) = self.get(handle)? { Some(laid) } else { None }
    }

    pub fn part(&self, handle: Handle) -> Option<&Placed> {
        if let Entity::Part(placed) = self.get(handle)? { Some(placed) } else { None }
    }

    /// The key under which the network has a belt or a part.
    pub fn key_of(&self, handle: Handle) -> Option<Tile> {
        Some(match self.get(handle)? {
            Entity::Belt(_) => handle.key(),
            Entity::Part(placed) => placed.key(),
        })
    }

    /// The inverse of [`Self::key_of`]. It also names a belt that is gone.
    pub fn handle_of(&self, key: Tile) -> Option<Handle> {
        Handle::of_key(key).or_else(|| self.keys.get(&key).copied())
    }

    pub fn point_of(&self, Target { handle, distance }: Target) -> Option<Vector> {
        Some(match self.get(handle)? {
            Entity::Belt(laid) => laid.course.point_at(distance),
            Entity::Part(placed) => placed.position.tiles(),
        })
    }

    /// Each as the port that gives and the port that takes.
    pub fn connections(&self, handle: Handle) -> Vec<(Port, Port)> {
        match self.get(handle) {
            Some(Entity::Belt(Laid { ends: [from, to], .. })) => {
                let own = handle.into();
                from.map(|it| (it, own)).into_iter().chain(to.map(|it| (own, it))).collect()
            }
            Some(Entity::Part(placed)) => {
                let both = |it: &Attachment| match it.end {
                    End::Start => (handle.port(it.port), it.belt.into()),
                    End::Finish => (it.belt.into(), handle.port(it.port)),
                };
                placed.belts.iter().map(both).collect()
            }
            None => Vec::new(),
        }
    }

    /// The inserters that are aimed at a belt or a part, in order.
    fn inserters_at(&self, target: Handle) -> Vec<Handle> {
        self.aims.range((target, Handle(0))..=(target, Handle(u32::MAX))).map(|it| it.1).collect()
    }

    /// Changes what a handle stands for, and notes what that was. All edits go through this.
    fn change(&mut self, handle: Handle, change: Change, edit: impl FnOnce(&mut Option<Entity>)) {
        self.revision.bump();
        let mut entity = self.take(handle);
        let (_, biggest) =
            self.pending.before.entry(handle).or_insert_with(|| (entity.clone(), change));
        *biggest = change.max(*biggest);
        edit(&mut entity);
        entity.into_iter().for_each(|it| self.put(handle, it));
    }

    /// Takes back all the edits that have not been lowered.
    pub fn revert(&mut self) {
        let before = std::mem::take(&mut self.pending).before;
        before.keys().for_each(|&handle| drop(self.take(handle)));
        for (handle, (entity, _)) in before {
            entity.into_iter().for_each(|it| self.put(handle, it));
        }
    }

    fn take(&mut self, handle: Handle) -> Option<Entity> {
        let entity = self.entities.remove(self.slots.remove(&handle)? as usize);
        if let Entity::Part(placed) = &entity {
            self.keys.remove(&placed.key());
            placed
                .aim()
                .into_iter()
                .flatten()
                .for_each(|it| _ = self.aims.remove(&(it.handle, handle)));
        }
        Some(entity)
    }

    fn put(&mut self, handle: Handle, entity: Entity) {
        if let Entity::Part(placed) = &entity {
            self.keys.insert(placed.key(), handle);
            self.aims.extend(placed.aim().into_iter().flatten().map(|it| (it.handle, handle)));
        }
        self.slots.insert(handle, memory::insert(&mut self.entities, entity));
    }

    /// Its share of the state hash. Of a belt's path, that has only what decides a result: its
    /// length, and the side on which each inserter stands.
    pub fn digest(&self) -> Digest {
        let mut sum = Digest::default();
        for (&handle, &slot) in &self.slots {
            let own = match &self.entities[slot as usize] {
                Entity::Belt(laid) => {
                    let drive = self.drive(laid);
                    let digest = Digest::of("belt")
                        .and(laid.course.length().cast_unsigned())
                        .and(drive.speed.units().cast_unsigned())
                        .and_maybe(drive.power.map(|group| group.0));
                    let bits = |it: Port| u64::from(it.handle.0) << 8 | u64::from(it.number);
                    laid.ends.iter().fold(digest, |digest, end| digest.and_maybe(end.map(bits)))
                }
                Entity::Part(placed) => {
                    let digest = placed.design.checked.digest().and(placed.key().to_bits());
                    let bits = |it: Target| {
                        let place =
                            Digest::default().and(it.handle.0).and(it.distance.cast_unsigned());
                        place.and(self.far_lane(placed, it) as u8)
                    };
                    placed.aim().iter().fold(digest, |digest, it| digest.and_maybe(it.map(bits)))
                }
            };
            sum += own.and(handle.0);
        }
        sum
    }
}

impl HeapSize for Layout {
    fn heap_size(&self) -> usize {
        // A B-tree that is filled in order has nodes that are about half full.
        let trees = 2 * (self.slots.len() + self.aims.len()) * size_of::<(Handle, u32)>();
        let owned: usize = self.entities.iter().map(|(_, entity)| entity.heap_size()).sum();
        let indices =
            self.belt_index.heap_size() + self.part_index.heap_size() + self.keys.heap_size();
        trees + self.entities.heap_size() + owned + indices + self.designs.0.heap_size()
    }
}
