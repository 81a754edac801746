//! The window: input goes to the sandbox, and what that has to show is drawn.

mod batch;
mod cards;
mod chart;
mod graph;
mod hud;
mod keys;
mod panels;
mod screen;

use std::panic;
use std::process::{self, ExitCode};
use std::time::Duration;

use beltwork_art::Scene;
use beltwork_art::colour::GROUND;
use beltwork_cli::tell;
use beltwork_sandbox::{Action, Drawn, Stage, TICK_BUDGET, Timings};
use beltwork_viewer::Viewer;
use macroquad::prelude::{clear_background, get_frame_time, next_frame, prevent_quit};
use macroquad::{Window, conf, miniquad};

use self::batch::Batch;
use self::chart::Chart;
use self::hud::Hud;
use self::keys::Listener;

/// The window's first size.
pub const SIZE: [f32; 2] = [1440.0, 810.0];

/// Runs the sandbox until the player quits.
pub fn open(viewer: Viewer, name: &str) -> ExitCode {
    let window = miniquad::conf::Conf {
        window_title: format!("{name} - Beltwork"),
        window_width: SIZE[0] as i32,
        window_height: SIZE[1] as i32,
        high_dpi: true,
        icon: None,
        ..Default::default()
    };
    let conf = conf::Conf {
        draw_call_vertex_capacity: 4 * batch::QUADS + 1,
        draw_call_index_capacity: 6 * batch::QUADS + 1,
        ..window.into()
    };
    // Macroquad reports a missing display or driver by a panic, before it first runs the frames.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|panic| {
        let why = panic.payload().downcast_ref::<String>().map(String::as_str);
        let why = why.or(panic.payload().downcast_ref().copied()).unwrap_or("no reason was given");
        tell("error", format_args!("cannot open a window ({why}). {ADVICE}"));
        process::exit(1);
    }));
    Window::from_config(conf, async move {
        panic::set_hook(usual_hook);
        frames(viewer).await;
    });
    ExitCode::SUCCESS
}

const ADVICE: &str =
    "The viewer needs a display with OpenGL; `beltwork render` draws a world without one";

async fn frames(mut viewer: Viewer) {
    prevent_quit();
    let (mut listener, mut batch, mut hud) = (Listener::new(), Batch::new(), Hud::new());
    let (mut stage, mut chart) = (Stage::default(), Chart::default());
    let (mut scene, mut timings) = (Scene::default(), Timings::default());
    while !viewer.is_on(Action::Quit) {
        listener.report(&mut viewer);
        let seconds = get_frame_time();
        timings.tick.note(viewer.advance(seconds.into(), TICK_BUDGET));
        timings.frame.note(Duration::try_from_secs_f32(seconds).ok());

        screen::fit();
        clear_background(batch::color(GROUND));
        let hover = viewer.hover();
        let drawn = stage.draw(&mut scene, &viewer, hover.as_ref(), &mut timings);
        if let Drawn::Map { is_new } = drawn {
            chart.draw(stage.map(), is_new, viewer.camera());
        }
        hud.compose(&mut scene, &viewer, hover.as_ref(), (stage.items(&viewer), drawn), &timings);
        batch.draw(&mut scene);
        hud.write();
        next_frame().await;
    }
}
