//! Keeps Bevy's fixed timestep at the world's tick rate, and tracks the time between ticks.

use std::time::Duration;

use beltwork::free;
use bevy_ecs::resource::Resource;
use bevy_ecs::system::{Res, ResMut};
use bevy_time::{Fixed, Time};

use crate::{BeltWorld, Simulation};

/// How far this frame is between the last two ticks. Pass it to views such as
/// [`view_arms`](beltwork::World::view_arms), from `Update` or later.
///
/// It is Bevy's overstep fraction, except while a run condition holds back
/// [`BeltworkSystems::Step`](crate::BeltworkSystems::Step). Then it stays at 1, because the
/// overstep would make the items shake between their last two positions.
#[derive(Resource, Debug, Default)]
pub struct TickFraction {
    overstep: f32,
    /// Whether the last run of the fixed schedules stepped the world.
    has_stepped: bool,
}

impl TickFraction {
    /// The fraction, from 0 to 1.
    pub fn get(&self) -> f32 {
        if self.has_stepped { self.overstep } else { 1.0 }
    }
}

pub(crate) fn begin_tick(mut fraction: ResMut<TickFraction>) {
    fraction.has_stepped = false;
}

pub(crate) fn mark_stepped(mut fraction: ResMut<TickFraction>) {
    fraction.has_stepped = true;
}

pub(crate) fn record_overstep(mut fraction: ResMut<TickFraction>, time: Res<Time<Fixed>>) {
    fraction.overstep = time.overstep_fraction();
}

pub(crate) fn follow_tick_rate(
    grid: Option<Res<BeltWorld>>,
    free: Option<Res<BeltWorld<free::World>>>,
    mut time: ResMut<Time<Fixed>>,
) {
    let Some(timestep) = timestep_of(grid).or(timestep_of(free)) else { return };
    if timestep != time.timestep() {
        // Time that was left over from a long timestep would pay for a burst of short ones, so
        // keep it as a fraction of a tick.
        let (overstep, fraction) = (time.overstep(), time.overstep_fraction_f64());
        time.discard_overstep(overstep);
        time.set_timestep(timestep);
        time.accumulate_overstep(timestep.mul_f64(fraction));
    }
}

fn timestep_of<W: Simulation>(world: Option<Res<BeltWorld<W>>>) -> Option<Duration> {
    world.map(|world| Duration::from_secs(1) / (W::METHODS.tick_rate)(&world))
}
