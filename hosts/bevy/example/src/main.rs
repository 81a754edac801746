//! Gearworks: smelt ore, make gears, and earn the target at the depot as quickly as you can.

mod art;
mod board;
mod controls;
mod editor;
mod hud;
mod level;
mod score;

use bevy::prelude::*;
use bevy_beltwork::{BeltworkPlugin, BeltworkSystems, TileGrid};

/// The size of the window, and the part of Bevy's space that is always in view.
const SCREEN: UVec2 = UVec2::new(960, 672);

fn main() -> AppExit {
    let window = Window { title: "Gearworks".into(), resolution: SCREEN.into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(BeltworkPlugin)
        .insert_resource(TileGrid::new(board::TILE))
        .insert_resource(ClearColor(Color::srgb_u8(24, 27, 34)))
        .init_resource::<art::Art>()
        .init_resource::<controls::Pointer>()
        .add_message::<controls::Action>()
        .add_systems(Startup, (level::start, board::spawn, hud::spawn))
        // The factory stands still once the game is won.
        .configure_sets(FixedUpdate, BeltworkSystems::Step.run_if(not(score::is_won)))
        .add_systems(FixedUpdate, score::count_deliveries.after(BeltworkSystems::Step))
        .add_systems(
            Update,
            (
                (editor::record_undo, board::redraw_parts, controls::read_input, editor::edit)
                    .chain(),
                (hud::show_score, hud::show_banner, hud::show_tool),
            )
                .chain(),
        )
        .run()
}
