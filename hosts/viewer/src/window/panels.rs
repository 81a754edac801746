//! The status line and the toolbar.

use beltwork_art::colour::{BLUE, GREEN, GROUND, RED, YELLOW};
use beltwork_sandbox::{Action, Drawn, Icons, Sandbox, Timings, keys};
use beltwork_viewer::{Area, Control, STATUS_HEIGHT, Viewer};
use indicatif::HumanCount;

use super::hud::{DIM, FONT, PANEL, Sheet, TEXT};

/// The pixels across an icon.
const ICON: f32 = 40.0;

pub fn status(sheet: &mut Sheet, sandbox: &Sandbox, items: u64, drawn: Drawn, timings: &Timings) {
    let window = sandbox.camera().size;
    sheet.panel(Area { corner: [0.0; 2], size: [window[0], STATUS_HEIGHT] }, 0.0, PANEL);
    let speed = match sandbox.clock().speed() {
        speed @ 1.0.. => format!("×{speed}"),
        speed => format!("×1/{}", 1.0 / speed),
    };
    let drawn = match drawn {
        Drawn::CloseUp(items) => HumanCount(items as u64).to_string(),
        Drawn::Map { .. } => "as a map".to_owned(),
    };
    // Each has a set width, so that none moves as the figures change.
    let fields = [
        ("items", HumanCount(items).to_string(), 128.0),
        ("drawn", drawn, 124.0),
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

pub fn controls(sheet: &mut Sheet, sandbox: &Viewer, icons: &mut Icons) {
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
        icons.draw(sheet.scene, sandbox.looks(), tool, [middle, top + 32.0], ICON);
        sheet.text(keys::key_for(action), [left + 4.0, top + 9.0], 12, DIM);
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
