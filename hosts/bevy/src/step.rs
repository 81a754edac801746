//! Steps the world, and passes on what it reports as messages.

use std::ops::Deref;

use beltwork::World;
use bevy_ecs::message::{Message, MessageWriter};
use bevy_ecs::system::{Local, ResMut};

use crate::{BeltWorld, Simulation};

/// A message for each [`beltwork::Event`], to which it dereferences.
///
/// A world records no events until the game [subscribes](World::subscribe) to some topics.
#[derive(Message, Clone, Debug)]
pub struct BeltEvent<W: Simulation = World>(pub W::Event);

/// A message for each [`beltwork::Arrival`] at a [port](beltwork::Port), to which it dereferences.
///
/// The item has left the world, and Bevy drops old messages, so read these in every frame or tick.
#[derive(Message, Clone, Debug)]
pub struct BeltArrival<W: Simulation = World>(pub W::Arrival);

impl<W: Simulation> Deref for BeltEvent<W> {
    type Target = W::Event;

    fn deref(&self) -> &W::Event {
        &self.0
    }
}

impl<W: Simulation> Deref for BeltArrival<W> {
    type Target = W::Arrival;

    fn deref(&self) -> &W::Arrival {
        &self.0
    }
}

pub(crate) fn step<W: Simulation>(
    mut world: ResMut<BeltWorld<W>>,
    mut events: MessageWriter<BeltEvent<W>>,
    mut arrivals: MessageWriter<BeltArrival<W>>,
    mut event_buffer: Local<Vec<W::Event>>,
    mut arrival_buffer: Local<Vec<W::Arrival>>,
) {
    (W::METHODS.step)(&mut world);
    (W::METHODS.take_events)(&mut world, &mut event_buffer);
    (W::METHODS.take_arrivals)(&mut world, &mut arrival_buffer);
    events.write_batch(event_buffer.drain(..).map(BeltEvent));
    arrivals.write_batch(arrival_buffer.drain(..).map(BeltArrival));
}
