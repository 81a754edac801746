//! Items. Long ones lie across the belt, so that a packed row of them does not overlap.

use super::pen::{Pen, circle, grey, line, polygon, rectangle, rounded, toothed};
use crate::colour::{Colour, INK, WHITE};

const CENTRE: [f32; 2] = [0.0; 2];

pub fn log(pen: &mut Pen) {
    let [bark, lit, grain, cut] = [0x96603a, 0xb57a4a, 0x6b4127, 0xf0cf9a].map(Colour::hex);
    pen.solid(&rounded([-0.165, -0.455], [0.165, 0.455], 0.13), bark);
    pen.stroke(&line([[-0.06, -0.35], [-0.06, 0.2]]), 0.08, lit);
    pen.stroke(&line([[0.08, -0.32], [0.08, -0.14]]), 0.03, grain);
    pen.stroke(&line([[0.06, -0.03], [0.06, 0.12]]), 0.03, grain);
    pen.fill(&circle([0.0, 0.295], 0.15), cut);
    pen.stroke(&circle([0.0, 0.295], 0.07), 0.028, lit);
}

pub fn plank(pen: &mut Pen) {
    let [wood, grain] = [0xf2d39b, 0xcfa263].map(Colour::hex);
    pen.solid(&rounded([-0.135, -0.455], [0.135, 0.455], 0.025), wood);
    pen.fill(&rectangle([0.085, -0.445], [0.135, 0.445]), grain);
    pen.stroke(&line([[-0.06, -0.36], [-0.06, 0.0]]), 0.025, grain);
    pen.stroke(&line([[0.01, -0.08], [0.01, 0.35]]), 0.025, grain);
}

pub fn nail(pen: &mut Pen) {
    let side = [[0.0, 0.4], [0.05, 0.24], [0.05, -0.3], [0.14, -0.3], [0.14, -0.39]];
    let outline = side.into_iter().chain(side.into_iter().rev().map(|[x, y]| [-x, y]));
    pen.solid(&polygon(outline), WHITE);
}

/// From the front, as nobody knows a chair from above.
pub fn chair(pen: &mut Pen) {
    for x in [-0.2, 0.2] {
        pen.rod(&line([[x, -0.38], [x, 0.42]]), 0.08, grey(205));
    }
    pen.solid(&rounded([-0.25, -0.44], [0.25, -0.16], 0.07), WHITE);
    pen.solid(&rounded([-0.31, 0.02], [0.31, 0.17], 0.06), WHITE);
}

pub fn a_crate(pen: &mut Pen) {
    pen.solid(&rounded([-0.31; 2], [0.31; 2], 0.04), WHITE);
    pen.fill(&rectangle([-0.22; 2], [0.22; 2]), grey(170));
    pen.stroke(&line([[-0.22, -0.22], [0.22, 0.22]]), 0.09, grey(225));
    pen.stroke(&line([[-0.22, 0.22], [0.22, -0.22]]), 0.09, WHITE);
}

pub fn gear(pen: &mut Pen) {
    pen.solid(&toothed(8, &[(0.0, 0.27), (0.1, 0.37), (0.45, 0.37), (0.55, 0.27)]), WHITE);
    pen.fill(&circle(CENTRE, 0.18), grey(190));
    pen.fill(&circle(CENTRE, 0.1), INK);
}

pub fn ingot(pen: &mut Pen) {
    pen.solid(&rounded([-0.2, -0.39], [0.2, 0.39], 0.05), grey(185));
    pen.fill(&rounded([-0.16, -0.33], [0.1, 0.31], 0.04), WHITE);
}

pub fn lump(pen: &mut Pen) {
    let [a, b, c, d] = [[-0.31, 0.08], [-0.21, -0.24], [0.09, -0.33], [0.3, -0.1]];
    pen.solid(&polygon([a, b, c, d, [0.24, 0.24], [-0.08, 0.33]]), grey(175));
    pen.fill(&polygon([a, b, c, d, [0.04, 0.1]]), grey(220));
    pen.fill(&polygon([b, c, [0.1, -0.09], [-0.13, -0.01]]), WHITE);
}

pub fn coil(pen: &mut Pen) {
    pen.rod(&circle(CENTRE, 0.22), 0.2, WHITE);
    pen.stroke(&circle(CENTRE, 0.22), 0.035, grey(160));
}

pub fn chip(pen: &mut Pen) {
    pen.solid(&rounded([-0.27, -0.34], [0.27, 0.34], 0.05), grey(215));
    for y in [-0.2, 0.0, 0.2] {
        pen.stroke(&line([[-0.2, y], [0.2, y]]), 0.05, WHITE);
    }
    pen.fill(&rectangle([-0.1, -0.25], [0.1, 0.25]), grey(70));
}

pub fn ball(pen: &mut Pen) {
    pen.solid(&circle(CENTRE, 0.31), grey(200));
    pen.fill(&circle([-0.04, -0.05], 0.235), WHITE);
}

pub fn gem(pen: &mut Pen) {
    let [west, north, east, south] = [[-0.3, 0.0], [0.0, -0.4], [0.3, 0.0], [0.0, 0.4]];
    pen.solid(&polygon([west, north, east, south]), grey(180));
    pen.fill(&polygon([west, north, south]), grey(220));
    pen.fill(&polygon([west, north, CENTRE]), WHITE);
}
