//! Belts, which fill a tile.

use super::pen::{Pen, Point, arc, circle, line, polygon, rectangle};
use crate::colour::{Colour, INK, RAIL, RUBBER, WHITE};

/// Half the width of a belt's surface.
pub const BED: f32 = 0.41;

/// The share of its square's width that a strip covers. The rest lets its edges be smooth.
pub const STRIP: f32 = 0.9;

/// Half the width and the colour of each band of a belt, from the outside in.
const BANDS: [(f32, Colour); 4] =
    [(0.485, Colour::hex(0x20272f)), (0.465, RAIL), (BED + 0.012, INK), (BED - 0.01, RUBBER)];

/// The corner that a curve goes round.
const PIVOT: Point = [-0.5, 0.5];

pub fn straight(pen: &mut Pen) {
    for (half, colour) in BANDS {
        pen.fill(&rectangle([-1.0, -half], [1.0, half]), colour);
    }
}

pub fn stub(pen: &mut Pen) {
    for (half, colour) in BANDS {
        pen.fill(&rectangle([0.2, -half], [1.0, half]), colour);
    }
}

pub fn curve(pen: &mut Pen) {
    for (half, colour) in BANDS {
        band(pen, [0.5 - half, 0.5 + half], colour);
    }
}

pub fn deck(pen: &mut Pen) {
    pen.fill(&rectangle([-1.0; 2], [1.0; 2]), RUBBER);
    for corner in [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]] {
        for pair in BANDS.windows(2).rev() {
            pen.fill(&circle(corner, 0.5 - pair[1].0), pair[0].1);
        }
    }
}

pub fn rail(pen: &mut Pen) {
    for pair in BANDS.windows(2).rev() {
        pen.fill(&rectangle([pair[1].0, -1.0], [1.0, 1.0]), pair[0].1);
    }
}

pub fn end(pen: &mut Pen) {
    let [_, (half, colour), ..] = BANDS;
    pen.fill(&rectangle([half - 0.02, -half], [1.0, half]), colour);
}

pub fn strip(pen: &mut Pen) {
    pen.fill(&rectangle([-1.0, -STRIP / 2.0], [1.0, STRIP / 2.0]), WHITE);
}

pub fn chevron(pen: &mut Pen) {
    pen.stroke(&line([[-0.1, -0.38], [0.1, 0.0], [-0.1, 0.38]]), 0.07, WHITE);
}

pub fn bend(pen: &mut Pen) {
    band(pen, [0.5 - BED, 0.5 + BED], WHITE);
}

pub fn inner_bend(pen: &mut Pen) {
    band(pen, [0.5 - BED, 0.5], WHITE);
}

pub fn outer_bend(pen: &mut Pen) {
    band(pen, [0.5, 0.5 + BED], WHITE);
}

/// Between two radii, with straight ends that run on out of the square.
fn band(pen: &mut Pen, [inner, outer]: [f32; 2], colour: Colour) {
    let [x, y] = PIVOT;
    let outside = arc(PIVOT, outer, [-0.25, 0.0]).chain([[x + outer, 1.0], [x + inner, 1.0]]);
    let inside = arc(PIVOT, inner, [0.0, -0.25]).chain([[-1.0, y - inner], [-1.0, y - outer]]);
    pen.fill(&polygon(outside.chain(inside)), colour);
}
