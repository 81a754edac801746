//! Puts the systems in Bevy's schedules.

use beltwork::{World, free};
use bevy_app::RunFixedMainLoopSystems::{AfterFixedMainLoop, BeforeFixedMainLoop};
use bevy_app::{App, FixedFirst, FixedUpdate, Plugin, RunFixedMainLoop};
use bevy_ecs::prelude::{IntoScheduleConfigs, SystemSet, resource_exists};
use bevy_time::TimePlugin;

use crate::batch::apply_batches;
use crate::step::step;
use crate::{Batch, BatchOutcome, BeltArrival, BeltEvent, BeltWorld, Simulation, clock};

/// Runs the [`BeltWorld`], once the game has inserted one.
///
/// The plugin sets the timestep of `Time<Fixed>` to the world's tick rate in every frame. To pause
/// or to change the game's speed, use `Time<Virtual>`. If an app has both sorts of world, both step
/// at the rate of the one on a grid.
///
/// # Panics
/// When the app starts, if it lacks Bevy's `TimePlugin`. `DefaultPlugins` and `MinimalPlugins` both
/// have that.
#[derive(Clone, Copy, Debug, Default)]
pub struct BeltworkPlugin;

/// The plugin's systems. In `FixedUpdate`, they run in this order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BeltworkSystems {
    /// Applies each [`Batch`], and writes its [`BatchOutcome`].
    ///
    /// This also runs once a frame in `RunFixedMainLoop`, before any tick, so that a player can
    /// build while the game is paused.
    Apply,
    /// Runs one tick, and writes each [`BeltEvent`] and [`BeltArrival`].
    Step,
}

impl Plugin for BeltworkPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<clock::TickFraction>()
            .configure_sets(FixedUpdate, (BeltworkSystems::Apply, BeltworkSystems::Step).chain())
            .configure_sets(RunFixedMainLoop, BeltworkSystems::Apply.in_set(BeforeFixedMainLoop))
            .add_systems(FixedFirst, clock::begin_tick)
            .add_systems(FixedUpdate, clock::mark_stepped.in_set(BeltworkSystems::Step))
            .add_systems(
                RunFixedMainLoop,
                (
                    clock::follow_tick_rate.in_set(BeforeFixedMainLoop),
                    clock::record_overstep.in_set(AfterFixedMainLoop),
                ),
            );
        add_simulation::<World>(app);
        add_simulation::<free::World>(app);
        #[cfg(feature = "draw")]
        app.init_resource::<crate::TileGrid>();
    }

    // Bevy's own plugins have all been built by now, in whichever order the game added them.
    fn finish(&self, app: &mut App) {
        assert!(app.is_plugin_added::<TimePlugin>(), "BeltworkPlugin needs Bevy's TimePlugin");
        #[cfg(feature = "draw")]
        crate::draw::add_to_renderer(app);
    }
}

fn add_simulation<W: Simulation>(app: &mut App) {
    app.add_message::<Batch<W>>()
        .add_message::<BatchOutcome<W>>()
        .add_message::<BeltEvent<W>>()
        .add_message::<BeltArrival<W>>()
        .add_systems(RunFixedMainLoop, apply_batches::<W>.in_set(BeltworkSystems::Apply))
        .add_systems(
            FixedUpdate,
            (
                apply_batches::<W>.in_set(BeltworkSystems::Apply),
                step::<W>.run_if(resource_exists::<BeltWorld<W>>).in_set(BeltworkSystems::Step),
            ),
        );
}
