//! Drawing in a sprite's square.

use std::f32::consts::TAU;

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::colour::{Colour, INK};

/// Paths are made this much larger, since the rasteriser's tolerances are meant for pixels.
const GRAIN: f32 = 256.0;

/// How far an outline reaches past its shape.
pub const OUTLINE: f32 = 0.04;

pub type Point = [f32; 2];

pub const fn grey(level: u8) -> Colour {
    Colour([level, level, level, u8::MAX])
}

pub struct Pen {
    pixmap: Pixmap,
    transform: Transform,
}

impl Pen {
    pub fn new(side: u32, margin: u32) -> Self {
        let whole = side + 2 * margin;
        let (scale, centre) = (side as f32 / GRAIN, whole as f32 / 2.0);
        Self {
            pixmap: Pixmap::new(whole, whole).expect("the margin gives it a size"),
            transform: Transform::from_row(scale, 0.0, 0.0, scale, centre, centre),
        }
    }

    pub fn finish(self) -> Pixmap {
        self.pixmap
    }

    pub fn fill(&mut self, shape: &Path, colour: Colour) {
        self.pixmap.fill_path(shape, &paint(colour), FillRule::EvenOdd, self.transform, None);
    }

    pub fn stroke(&mut self, shape: &Path, width: f32, colour: Colour) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width * GRAIN, line_cap, line_join, ..Stroke::default() };
        self.pixmap.stroke_path(shape, &paint(colour), &stroke, self.transform, None);
    }

    /// Fills a shape, with an outline that sets it off from its like.
    pub fn solid(&mut self, shape: &Path, colour: Colour) {
        self.stroke(shape, 2.0 * OUTLINE, INK);
        self.fill(shape, colour);
    }

    /// Strokes a line, with an outline.
    pub fn rod(&mut self, shape: &Path, width: f32, colour: Colour) {
        self.stroke(shape, width + 2.0 * OUTLINE, INK);
        self.stroke(shape, width, colour);
    }
}

fn paint(Colour([red, green, blue, alpha]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, alpha);
    paint
}

/// An open line through two or more points.
pub fn line(points: impl IntoIterator<Item = Point>) -> Path {
    trace(points).finish().expect("a line has two points")
}

pub fn polygon(points: impl IntoIterator<Item = Point>) -> Path {
    let mut path = trace(points);
    path.close();
    path.finish().expect("a polygon has corners")
}

fn trace(points: impl IntoIterator<Item = Point>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for [x, y] in points {
        let step = if path.is_empty() { PathBuilder::move_to } else { PathBuilder::line_to };
        step(&mut path, x * GRAIN, y * GRAIN);
    }
    path
}

pub fn circle([x, y]: Point, radius: f32) -> Path {
    PathBuilder::from_circle(x * GRAIN, y * GRAIN, radius * GRAIN).expect("it has a radius")
}

pub fn rectangle([x0, y0]: Point, [x1, y1]: Point) -> Path {
    polygon([[x0, y0], [x1, y0], [x1, y1], [x0, y1]])
}

pub fn rounded([x0, y0]: Point, [x1, y1]: Point, radius: f32) -> Path {
    let [left, top, right, bottom] = [x0 + radius, y0 + radius, x1 - radius, y1 - radius];
    let centres = [[right, bottom], [left, bottom], [left, top], [right, top]];
    let corner = |(centre, start)| arc(centre, radius, [start, start + 0.25]);
    polygon(centres.into_iter().zip([0.0, 0.25, 0.5, 0.75]).flat_map(corner))
}

/// Points from one angle to another, in turns clockwise from east.
pub fn arc(centre: Point, radius: f32, [from, to]: [f32; 2]) -> impl Iterator<Item = Point> {
    const STEPS: u8 = 32;
    let turns = move |step| from + (to - from) * f32::from(step) / f32::from(STEPS);
    (0..=STEPS).map(move |step| polar(centre, radius, turns(step)))
}

/// A wheel whose teeth each have a profile: shares of a tooth's pitch, with the radius there.
pub fn toothed(teeth: u8, profile: &[(f32, f32)]) -> Path {
    polygon((0..teeth).flat_map(|tooth| {
        profile.iter().map(move |&(share, radius)| {
            polar([0.0; 2], radius, (f32::from(tooth) + share) / f32::from(teeth))
        })
    }))
}

pub fn polar([x, y]: Point, radius: f32, turns: f32) -> Point {
    let (sin, cos) = (turns * TAU).sin_cos();
    [x + radius * cos, y + radius * sin]
}
