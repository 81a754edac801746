//! The status line and the toolbar.

use beltwork::{Tile, World};
use beltwork_art::colour::{BLUE, GREEN, GROUND, RED, YELLOW};
use beltwork_art::{Camera, Painter, Style};
use beltwork_viewer::{Action, Area, Control, STATUS_HEIGHT, Sandbox, Tool};
use indicatif::HumanCount;

use super::hud::{DIM, FONT, PANEL, Sheet, TEXT};
use super::keys;
use super::timings::Timings;

/// The tiles from one tool's part to the next, in the world that their icons are drawn from.
pub const ICON_PITCH: i32 = 8;

/// The pixels across an icon.
const ICON: f64 = 40.0;

/// The time at which a belt of the first tier has its marks in the middle of its halves.
const ICON_MOMENT: f64 = 0.125;

pub fn status(
    sheet: &mut Sheet,
    sandbox: &Sandbox,
    items: u64,
    drawn: Option<usize>,
    timings: &Timings,
) {
    let window = sandbox.camera().size;
    sheet.panel(Area { corner: [0.0; 2], size: [window[0], STATUS_HEIGHT] }, 0.0, PANEL);
    let speed = match sandbox.clock().speed() {
        speed @ 1.0.. => format!("×{speed}"),
        speed => format!("×1/{}", 1.0 / speed),
    };
    // Each has a set width, so that none moves as the figures change.
    let fields = [
        ("items", HumanCount(items).to_string(), 128.0),
        (
            "drawn",
            drawn.map_or("as a map".to_owned(), |it| HumanCount(it as u64).to_string()),
            124.0,
        ),
        ("tick", timings.tick.to_string(), 96.0),
        ("view", timings.view.to_string(), 106.0),
        ("frame", timings.frame.to_string(), 126.0),
        ("speed", speed, 96.0),
        ("at tick", HumanCount(sandbox.tick()).to_string(), 130.0),
    ];
    let switches = Control::all(window).filter(|it| it.area.corner[1] < STATUS_HEIGHT);
    let (end, mut x) = (switches.map(|it| it.area.corner[0]).fold(window[0], f32::min), 14.0);
    for (name, value, width) in fields {
        if x + width <= end {
            sheet.text(name, [x, STATUS_HEIGHT / 2.0], FONT, DIM);
            sheet.text(value, [x + sheet.width(name, FONT) + 7.0, STATUS_HEIGHT / 2.0], FONT, TEXT);
        }
        x += width;
    }
}

pub fn controls(sheet: &mut Sheet, sandbox: &Sandbox, icons: &World, painter: &mut Painter) {
    let window = sandbox.camera().size;
    let has_tools = sandbox.free().is_none();
    if has_tools {
        sheet.card(Area::toolbar(window));
    }
    for Control { area, action } in
        Control::all(window).filter(|it| has_tools || !matches!(it.action, Action::Take(_)))
    {
        let is_on = sandbox.is_on(action);
        let Action::Take(tool) = action else {
            switch(sheet, area, action, is_on);
            continue;
        };
        if is_on {
            sheet.panel(
                Area { corner: area.corner.map(|it| it - 2.0), size: area.size.map(|it| it + 4.0) },
                8.0,
                YELLOW,
            );
        }
        sheet.panel(area, 6.0, GROUND);
        let ([left, top], [middle, _]) = (area.corner, area.centre());
        let place = Tool::ALL.iter().position(|&it| it == tool).unwrap_or(0);
        icon(
            sheet,
            sandbox,
            icons,
            painter,
            Tile::new(place as i32 * ICON_PITCH, 0),
            [middle, top + 32.0],
        );
        sheet.text(keys::TOOLS[place].1, [left + 4.0, top + 9.0], 12, DIM);
        sheet.centred(
            &format!("{tool:?}"),
            [middle, top + 65.0],
            13,
            if is_on { YELLOW } else { TEXT },
        );
    }
}

fn switch(sheet: &mut Sheet, area: Area, action: Action, is_on: bool) {
    let (label, light) = match (action, is_on) {
        (Action::Power, true) => ("Power on".to_owned(), Some(GREEN)),
        (Action::Power, false) => ("Power off".to_owned(), Some(RED)),
        (Action::Slower, _) => ("–".to_owned(), None),
        (Action::Faster, _) => ("+".to_owned(), None),
        _ => (format!("{action:?}"), is_on.then_some(BLUE)),
    };
    sheet.panel(area, 6.0, light.map_or(GROUND, |it| GROUND.mixed(it, 0.5)));
    sheet.centred(&label, area.centre(), 14, TEXT);
}

/// Draws the part whose north-west tile is `corner`, about a pixel.
fn icon(
    sheet: &mut Sheet,
    sandbox: &Sandbox,
    icons: &World,
    painter: &mut Painter,
    corner: Tile,
    [x, y]: [f32; 2],
) {
    let (width, height) = icons.part(corner).map_or((1, 1), |(_, part)| part.size());
    let scale = ICON / f64::from(width.max(height));
    let middle = [f64::from(corner.x) + f64::from(width) / 2.0, f64::from(height) / 2.0];
    let origin = [middle[0] - f64::from(x) / scale, middle[1] - f64::from(y) / scale];
    let tiles = Vec::from_iter(
        (0..width * height).map(|n| Tile::new(corner.x + (n % width) as i32, (n / width) as i32)),
    );
    painter.look_at(icons, &tiles, ICON_MOMENT);
    let camera = Camera { origin, scale, ..*sandbox.camera() };
    painter.paint(sheet.scene, icons, sandbox.looks(), &camera, Style::default());
}
