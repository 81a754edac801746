//! The ticks and their scaling, as SVG.

use std::ops::Range;

use anyhow::Result;
use beltwork_bench::Timing;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use crate::report::{ONE_THREAD, Point, Report, TWO_THREADS};
use crate::table::{count, figure};

const WIDTH: u32 = 880;
const ROW_HEIGHT: u32 = 17;
const SCALING_HEIGHT: u32 = 380;
const GREY: RGBColor = RGBColor(100, 100, 100);
const GRID: RGBColor = RGBColor(228, 228, 228);

type Panel<'a> = DrawingArea<SVGBackend<'a>, Shift>;

/// `None` if the run measured nothing that is charted.
pub fn draw(report: &Report) -> Result<Option<String>> {
    let factories: Vec<_> = report.ticks.chunk_by(|a, b| a.factory == b.factory).collect();
    // A blank row parts the factories.
    let rows = (report.ticks.len() + factories.len()) as u32;
    let upper = if rows == 0 { 0 } else { 110 + ROW_HEIGHT * rows };
    let lower = if report.scaling.is_empty() { 0 } else { SCALING_HEIGHT };
    if upper + lower == 0 {
        return Ok(None);
    }
    let mut svg = String::new();
    {
        let page = SVGBackend::with_string(&mut svg, (WIDTH, upper + lower)).into_drawing_area();
        page.fill(&WHITE)?;
        let (top, bottom) = page.split_vertically(upper);
        if upper > 0 {
            ticks(&top, report, &factories, rows)?;
        }
        let factories: Vec<_> = report.scaling.chunk_by(|a, b| a.factory == b.factory).collect();
        for (panel, points) in bottom.split_evenly((1, factories.len())).iter().zip(factories) {
            scaling(panel, points)?;
        }
        page.present()?;
    }
    Ok(Some(svg))
}

/// Dots and not bars, since on a logarithmic axis a bar's length means nothing.
fn ticks(panel: &Panel, report: &Report, factories: &[&[Point]], rows: u32) -> Result<()> {
    let span = span(report.ticks.iter().flat_map(|it| [it.microseconds.mean, it.microseconds.p99]));
    let mut chart = ChartBuilder::on(panel)
        .caption("A tick of Beltwork and of a gap list", font(21))
        .margin(14)
        .margin_left(280)
        .margin_right(50)
        .x_label_area_size(44)
        .build_cartesian_2d(span.clone().log_scale(), 0.0..f64::from(rows))?;
    chart
        .configure_mesh()
        .disable_y_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style(font(15))
        .x_label_formatter(&|&time| label(time))
        .x_desc("microseconds: a dot for the mean, and a line to the 99th percentile")
        .draw()?;

    let text = |text: String, offset: i32, colour: RGBColor| {
        let style = font(15).color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
        Text::new(text, (offset, 0), style)
    };
    let (area, mut y) = (chart.plotting_area(), f64::from(rows) - 0.5);
    for points in factories {
        let edge = |y| EmptyElement::at((span.start, y));
        area.draw(&(edge(y) + text(points[0].factory.clone(), -265, BLACK)))?;
        let size = format!("{} items", count(points[0].items));
        area.draw(&(edge(y - 1.0) + text(size, -265, GREY)))?;
        for &Point { contender, microseconds: Timing { mean, p99 }, .. } in *points {
            let colour = colour(contender);
            let name = match contender {
                ONE_THREAD => "Beltwork",
                TWO_THREADS => "Beltwork, 2 threads",
                baseline => baseline,
            };
            area.draw(&(edge(y) + text(name.to_owned(), -125, colour)))?;
            area.draw(&PathElement::new([(mean, y), (p99, y)], colour.stroke_width(2)))?;
            area.draw(&Circle::new((mean, y), 4, colour.filled()))?;
            area.draw(&(EmptyElement::at((mean.max(p99), y)) + text(figure(mean), 8, colour)))?;
            y -= 1.0;
        }
        y -= 1.0;
    }
    Ok(())
}

fn scaling(panel: &Panel, points: &[Point]) -> Result<()> {
    let place = |point: &Point| (point.items as f64, point.microseconds.mean);
    let sizes = points[0].items as f64 / 1.5..points[points.len() - 1].items as f64 * 1.5;
    let times = span(points.iter().map(|point| point.microseconds.mean));
    let mut chart = ChartBuilder::on(panel)
        .caption(format!("Beltwork in {}", points[0].factory), font(21))
        .margin(14)
        .margin_right(24)
        .x_label_area_size(44)
        .y_label_area_size(76)
        .build_cartesian_2d(sizes.log_scale(), times.log_scale())?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(GRID)
        .label_style(font(15))
        .x_label_formatter(&|&items| label(items))
        .y_label_formatter(&|&time| label(time))
        .x_desc("items")
        .y_desc("microseconds a tick")
        .draw()?;
    for name in [ONE_THREAD, TWO_THREADS] {
        let style = colour(name).filled().stroke_width(2);
        let places = points.iter().filter(|point| point.contender == name).map(place);
        chart
            .draw_series(LineSeries::new(places, style).point_size(3))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    Ok(legend.position(SeriesLabelPosition::UpperLeft).label_font(font(15)).draw()?)
}

/// The powers of ten on either side of some times.
fn span(times: impl Iterator<Item = f64>) -> Range<f64> {
    // The clock may not see a tick that does nothing.
    let powers = times.map(|time| time.max(1e-3).log10());
    let (least, most) = powers.fold((f64::MAX, f64::MIN), |(a, b), it| (a.min(it), b.max(it)));
    10f64.powf(least.floor())..10f64.powf(most.floor() + 1.0)
}

fn label(value: f64) -> String {
    if value < 0.99 { format!("{}", value as f32) } else { count(value.round() as u64) }
}

fn font(size: u32) -> FontDesc<'static> {
    ("sans-serif", size).into_font()
}

/// Blues for the engine, and grey for the baselines.
fn colour(contender: &str) -> RGBColor {
    match contender {
        ONE_THREAD => RGBColor(0, 70, 160),
        TWO_THREADS => RGBColor(30, 145, 215),
        _ => GREY,
    }
}
