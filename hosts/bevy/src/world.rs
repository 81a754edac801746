//! The resource that holds a world, and the trait that lets one set of systems run either sort.

use std::fmt::Debug;
use std::ops::{Deref, DerefMut};

use beltwork::{Error, World, free};
use bevy_ecs::resource::Resource;

/// The world that the plugin steps: a [`World`] on a grid, or a [`free::World`].
///
/// It dereferences to the world, so every query of the engine is a method of the resource. Insert
/// another to start a new game or to load a save. While there is none, nothing is stepped.
#[derive(Resource, Clone, Debug)]
pub struct BeltWorld<W: Simulation = World>(pub W);

impl<W: Simulation> Deref for BeltWorld<W> {
    type Target = W;

    fn deref(&self) -> &W {
        &self.0
    }
}

impl<W: Simulation> DerefMut for BeltWorld<W> {
    fn deref_mut(&mut self) -> &mut W {
        &mut self.0
    }
}

/// A sort of world that the plugin can run: [`World`] or [`free::World`].
///
/// It is sealed, so no other type can implement it.
pub trait Simulation: Clone + Debug + Send + Sync + 'static {
    /// One edit in a [`Batch`](crate::Batch).
    type Command: Clone + Debug + Send + Sync;
    /// What an accepted batch returns.
    type Applied: Clone + Debug + Send + Sync;
    /// What a [`BeltEvent`](crate::BeltEvent) holds.
    type Event: Copy + Debug + Send + Sync;
    /// What a [`BeltArrival`](crate::BeltArrival) holds.
    type Arrival: Copy + Debug + Send + Sync;

    #[doc(hidden)]
    const METHODS: Methods<Self>;
}

/// The methods that both sorts of world have. Other crates cannot name or build this type, which
/// seals [`Simulation`].
pub struct Methods<W: Simulation> {
    pub(crate) apply: Apply<W>,
    pub(crate) step: fn(&mut W),
    pub(crate) tick: fn(&W) -> u64,
    pub(crate) tick_rate: fn(&W) -> u32,
    pub(crate) take_events: fn(&mut W, &mut Vec<W::Event>),
    pub(crate) take_arrivals: fn(&mut W, &mut Vec<W::Arrival>),
}

type Apply<W> =
    fn(&mut W, &[<W as Simulation>::Command]) -> Result<<W as Simulation>::Applied, Error>;

/// Implements [`Simulation`] for the `World` of a module. The two modules use the same names.
macro_rules! impl_simulation {
    ($module:ident) => {
        impl Simulation for $module::World {
            type Command = $module::Command;
            type Applied = $module::Applied;
            type Event = $module::Event;
            type Arrival = $module::Arrival;

            const METHODS: Methods<Self> = Methods {
                apply: Self::apply,
                step: Self::step,
                tick: Self::tick,
                tick_rate: |world| world.config().tick_rate,
                take_events: Self::take_events,
                take_arrivals: Self::take_arrivals,
            };
        }
    };
}

impl_simulation!(beltwork);
impl_simulation!(free);
