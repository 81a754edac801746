//! The panels that come and go: the keys, the card for a tile, a map's legend, and messages.

use beltwork_art::Map;
use beltwork_art::colour::{INK, RED, YELLOW};
use beltwork_sandbox::{Hover, Sandbox, keys};
use beltwork_viewer::{Area, STATUS_HEIGHT};

use super::hud::{DIM, FONT, LINE, Sheet, TEXT};

pub const PADDING: f32 = 14.0;

/// The width of the headings on the card for a tile.
const HEADINGS: f32 = 76.0;

const OWN_KEYS: &[(&str, &str)] =
    &[("Ctrl+S, O", "save, load"), ("Ctrl+Q", "quit"), ("H", "hide these keys")];

pub fn keys(sheet: &mut Sheet) {
    sheet.card(Area::KEYS);
    let ([left, top], [_, height]) = (Area::KEYS.corner, Area::KEYS.size);
    let rows = [keys::LIST, &[OWN_KEYS]].concat().join(&("", ""));
    let pitch = (height - 2.0 * PADDING) / rows.len() as f32;
    for (row, (key, effect)) in rows.into_iter().enumerate() {
        let y = top + PADDING + (row as f32 + 0.5) * pitch;
        sheet.text(key, [left + PADDING, y], 14, YELLOW);
        sheet.text(effect, [left + PADDING + 92.0, y], 14, TEXT);
    }
}

/// At the bottom right, or at the top if it would hide its own tile there.
pub fn hover(sheet: &mut Sheet, sandbox: &Sandbox, hover: &Hover) {
    let (camera, column) = (sandbox.camera(), Area::cards(sandbox.camera().size));
    let width = column.size[0] - HEADINGS - 2.0 * PADDING;
    let rows =
        Vec::from_iter(hover.rows.iter().map(|(name, text)| (*name, sheet.wrap(text, width))));
    let lines: usize = rows.iter().map(|(_, lines)| lines.len()).sum();
    let size = [column.size[0], (lines as f32 + 1.3) * LINE + 2.0 * PADDING];
    let ([left, top], [_, bottom]) = (column.corner, column.end());
    let [x, y] = camera.pixel([hover.tile.x, hover.tile.y].map(|it| f64::from(it) + 1.0));
    let is_in_way = x > left && y > bottom - size[1];
    let area = Area { corner: [left, if is_in_way { top } else { bottom - size[1] }], size };
    sheet.card(area);

    let [left, top] = area.corner.map(|it| it + PADDING);
    let mut title = hover.title.clone();
    title[..1].make_ascii_uppercase();
    sheet.text(title, [left, top + LINE / 2.0], 17, YELLOW);
    let mut y = top + 1.8 * LINE;
    for (name, lines) in rows {
        sheet.text(name, [left, y], FONT, DIM);
        let is_trouble = name == "Stuck" && hover.cause.is_some();
        for line in lines {
            sheet.text(
                line,
                [left + HEADINGS, y],
                FONT,
                if is_trouble { RED.mixed(TEXT, 0.4) } else { TEXT },
            );
            y += LINE;
        }
    }
}

pub fn legend(sheet: &mut Sheet, sandbox: &Sandbox) {
    const WIDTH: u8 = 170;
    let size = [f32::from(WIDTH) + 2.0 * PADDING, 86.0];
    let area =
        Area { corner: [sandbox.camera().size[0] - size[0] - 10.0, STATUS_HEIGHT + 10.0], size };
    sheet.card(area);
    let [left, top] = area.corner.map(|it| it + PADDING);
    sheet.text("Density of items", [left, top + 8.0], FONT, TEXT);
    for x in (0..WIDTH).map(f32::from) {
        let colour = Map::colour(x / f32::from(WIDTH));
        sheet.scene.fill([left + x, top + 26.0], [left + x + 1.0, top + 38.0], colour);
    }
    sheet.text("empty", [left, top + 52.0], 13, DIM);
    sheet.text(
        "packed",
        [left + f32::from(WIDTH) - sheet.width("packed", 13), top + 52.0],
        13,
        DIM,
    );
}

/// Above the toolbar: what is in hand, and then any notice.
pub fn messages(sheet: &mut Sheet, sandbox: &Sandbox) {
    let (editor, window) = (sandbox.editor(), sandbox.camera().size);
    let hand = editor.describe(sandbox.scenario()).map(|(name, settings)| {
        let phrases = settings.iter().map(|it| format!("     [{}] {}", keys::key_for(it.0), it.1));
        name + &String::from_iter(phrases)
    });
    let hand = hand.as_deref().map(|text| (text, false));
    let notice = sandbox.notice().map(|notice| (notice.text.as_str(), notice.is_error));
    let column = Area::messages(window);
    let [right, mut bottom] = column.end();
    for (text, is_error) in hand.into_iter().chain(notice) {
        let lines = sheet.wrap(text, column.size[0] - 2.0 * PADDING);
        let width = lines.iter().map(|line| sheet.width(line, FONT)).fold(0.0, f32::max);
        let size = [width + 2.0 * PADDING, lines.len() as f32 * LINE + 10.0];
        let middle = (window[0] / 2.0).min(right - size[0] / 2.0);
        let area = Area { corner: [middle - size[0] / 2.0, bottom - size[1]], size };
        sheet.card(area);
        if is_error {
            sheet.panel(area, 10.0, RED.mixed(INK, 0.4));
        }
        for (row, line) in lines.iter().enumerate() {
            sheet.centred(
                line,
                [middle, area.corner[1] + 5.0 + (row as f32 + 0.5) * LINE],
                FONT,
                TEXT,
            );
        }
        bottom = area.corner[1] - 8.0;
    }
}
