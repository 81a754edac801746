//! The production graph: a line for what is made of each kind, and a faint one for what is used.

use beltwork_art::colour::{GROUND, YELLOW};
use beltwork_art::{Colour, Spot, Sprite};
use beltwork_sandbox::{Curve, Sandbox};
use beltwork_viewer::Area;

use super::cards::PADDING;
use super::hud::{DIM, FONT, LINE, Sheet, TEXT};

const WIDTH: f32 = 380.0;
const PLOT_HEIGHT: f32 = 110.0;

/// At the top of the column for messages.
pub fn draw(sheet: &mut Sheet, sandbox: &Sandbox, curves: &[Curve]) {
    let corner = Area::messages(sandbox.camera().size).corner;
    let rows = curves.len().max(1) as f32;
    sheet.card(Area { corner, size: [WIDTH, PLOT_HEIGHT + (rows + 2.5) * LINE + 2.0 * PADDING] });
    let ([left, top], width) = (corner.map(|it| it + PADDING), WIDTH - 2.0 * PADDING);
    sheet.text("Items a second, over the last minute", [left, top + LINE / 2.0], FONT, YELLOW);

    let plot = Area { corner: [left, top + 1.3 * LINE], size: [width, PLOT_HEIGHT] };
    sheet.panel(plot, 4.0, GROUND);
    let rates = curves.iter().flat_map(|it| it.made.iter().chain(&it.used));
    let ceiling = (rates.copied().fold(0.0, f64::max) * 1.15).ceil().max(1.0);
    sheet.text(ceiling.to_string(), [left + 4.0, plot.corner[1] + 9.0], 12, DIM);

    let columns = [left + width - 150.0, left + width - 70.0];
    let mut y = plot.end()[1] + 0.7 * LINE;
    sheet.text("made", [columns[0], y], 13, DIM);
    sheet.text("used", [columns[1], y], 13, DIM);
    if curves.is_empty() {
        sheet.text("Nothing has been made or used yet", [left, y + LINE], FONT, DIM);
    }
    for curve @ &Curve { colour, .. } in curves {
        line(sheet, plot, &curve.used, ceiling, colour.faded(0.35));
        line(sheet, plot, &curve.made, ceiling, colour);
        y += LINE;
        sandbox.looks().of(curve.kind).draw(sheet.scene, Spot::new([left + 8.0, y], 1.0), 16.0);
        let name = String::from_iter(sandbox.scenario().name_of(curve.kind).chars().take(20));
        sheet.text(name, [left + 22.0, y], FONT, colour);
        for (x, rates) in columns.into_iter().zip([&curve.made, &curve.used]) {
            sheet.text(format!("{:.1}", rates.last().unwrap_or(&0.0)), [x, y], FONT, TEXT);
        }
    }
}

/// The newest point is at the right.
fn line(sheet: &mut Sheet, plot: Area, rates: &[f64], ceiling: f64, colour: Colour) {
    let ([right, bottom], step) = (plot.end(), plot.size[0] / (Curve::SECONDS - 1) as f32);
    let height = |rate: f64| bottom - 1.0 - (rate / ceiling) as f32 * (plot.size[1] - 2.0);
    for (age, pair) in rates.windows(2).rev().enumerate() {
        let (before, after) = (height(pair[0]), height(pair[1]));
        let middle = [right - (age as f32 + 0.5) * step, before.midpoint(after)];
        let at = Spot::new(middle, 1.0).turned((after - before).atan2(step));
        sheet.scene.stretched(at, Sprite::Solid, [step.hypot(after - before), 2.0], colour);
    }
}
