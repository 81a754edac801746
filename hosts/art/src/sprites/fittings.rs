//! Plain shapes, signs, and the pieces of machines.

use super::pen::{Pen, arc, circle, grey, line, polar, polygon, rectangle, rounded, toothed};
use crate::colour::{Colour, INK, RAIL, RED, STEEL, WHITE, YELLOW};

const CENTRE: [f32; 2] = [0.0; 2];

pub fn solid(pen: &mut Pen) {
    pen.fill(&rectangle([-4.0; 2], [4.0; 2]), WHITE);
}

pub fn corner(pen: &mut Pen) {
    pen.fill(&circle([-0.5; 2], 1.0), WHITE);
}

pub fn disc(pen: &mut Pen) {
    pen.fill(&circle(CENTRE, 0.48), WHITE);
}

pub fn ring(pen: &mut Pen) {
    pen.rod(&circle(CENTRE, 0.42), 0.065, WHITE);
}

pub fn arrow(pen: &mut Pen) {
    let head = polygon([[-0.2, -0.36], [0.24, 0.0], [-0.2, 0.36]]);
    pen.stroke(&head, 0.14, WHITE);
    pen.fill(&head, WHITE);
}

pub fn cancel(pen: &mut Pen) {
    let strokes = [line([[-0.3, -0.3], [0.3, 0.3]]), line([[-0.3, 0.3], [0.3, -0.3]])];
    for (width, colour) in [(0.26, INK), (0.16, WHITE)] {
        strokes.iter().for_each(|it| pen.stroke(it, width, colour));
    }
}

pub fn warning(pen: &mut Pen) {
    let sign = polygon([[0.0, -0.36], [0.38, 0.3], [-0.38, 0.3]]);
    pen.rod(&sign, 0.14, RED);
    pen.fill(&sign, RED);
    pen.stroke(&line([[0.0, -0.17], [0.0, 0.06]]), 0.1, WHITE);
    pen.fill(&circle([0.0, 0.22], 0.06), WHITE);
}

pub fn bolt(pen: &mut Pen) {
    pen.solid(&circle(CENTRE, 0.44), RED);
    let half = [[0.1, -0.35], [-0.21, 0.07], [-0.02, 0.07]];
    pen.fill(&polygon(half.into_iter().chain(half.map(|[x, y]| [-x, -y]))), WHITE);
}

pub fn chute(pen: &mut Pen) {
    pen.fill(&rounded([-0.1, -0.44], [0.34, 0.44], 0.05), INK.faded(0.45));
    pen.fill(&rounded([-0.2, -0.47], [0.29, 0.47], 0.07), INK);
    pen.fill(&rounded([-0.18, -0.445], [0.265, 0.445], 0.05), grey(150));
    pen.fill(&rounded([0.17, -0.445], [0.265, 0.445], 0.04), grey(215));
}

pub fn hood(pen: &mut Pen) {
    let shell = |inset: f32| {
        let (side, back) = (0.49 - inset, 0.5 - inset);
        let round = |y: f32, turns| arc([back - 0.1, y * (side - 0.1)], 0.1, turns);
        let mouth = [[inset - 0.26, side], [inset - 0.26, -side]];
        polygon(round(-1.0, [-0.25, 0.0]).chain(round(1.0, [0.0, 0.25])).chain(mouth))
    };
    pen.fill(&rectangle([-0.33, -0.42], [0.0, 0.42]), INK.faded(0.45));
    pen.fill(&shell(0.0), INK);
    pen.fill(&shell(0.025), grey(165));
    pen.fill(&shell(0.1), grey(205));
    pen.fill(&rectangle([-0.235, -0.465], [-0.12, 0.465]), WHITE);
}

pub fn arm(pen: &mut Pen) {
    pen.solid(&circle(CENTRE, 0.16), grey(130));
    let grip = line([[-0.44, -0.11], [-0.33, -0.11], [-0.33, 0.11], [-0.44, 0.11]]);
    let (shaft, head) =
        (line([[-0.33, 0.0], [0.3, 0.0]]), [[0.28, -0.11], [0.44, 0.0], [0.28, 0.11]]);
    for (width, colour) in [(0.11, INK), (0.055, WHITE)] {
        for piece in [&grip, &shaft, &polygon(head)] {
            pen.stroke(piece, width, colour);
        }
    }
    pen.fill(&polygon(head), WHITE);
    pen.fill(&circle(CENTRE, 0.09), WHITE);
    pen.fill(&circle(CENTRE, 0.04), INK);
}

pub fn turntable(pen: &mut Pen) {
    pen.solid(&polygon([[0.2, -0.19], [0.47, 0.0], [0.2, 0.19]]), grey(215));
    pen.solid(&circle(CENTRE, 0.27), grey(110));
}

pub fn pivot(pen: &mut Pen) {
    pen.fill(&circle(CENTRE, 0.48), INK);
    pen.fill(&circle(CENTRE, 0.39), WHITE);
    pen.fill(&circle(CENTRE, 0.14), INK);
}

pub fn rod(pen: &mut Pen) {
    pen.fill(&rectangle([-4.0, -0.4], [4.0, 0.4]), INK);
    pen.fill(&rectangle([-4.0, -0.25], [4.0, 0.25]), WHITE);
}

pub fn claw(pen: &mut Pen) {
    let fingers = line([[0.1, -0.36], [-0.2, -0.36], [-0.36, 0.0], [-0.2, 0.36], [0.1, 0.36]]);
    for (width, colour) in [(0.22, INK), (0.12, WHITE)] {
        pen.stroke(&fingers, width, colour);
    }
}

pub fn saw(pen: &mut Pen) {
    pen.fill(&toothed(12, &[(0.0, 0.36), (0.85, 0.48), (0.85, 0.37)]), STEEL);
    pen.stroke(&circle(CENTRE, 0.25), 0.025, RAIL.faded(0.6));
    pen.fill(&circle(CENTRE, 0.12), RAIL);
    pen.fill(&circle(CENTRE, 0.05), INK);
}

pub fn cog(pen: &mut Pen) {
    pen.fill(&toothed(12, &[(0.0, 0.41), (0.12, 0.485), (0.42, 0.485), (0.54, 0.41)]), WHITE);
    pen.fill(&circle(CENTRE, 0.33), grey(60));
}

pub fn coin(pen: &mut Pen) {
    let dull = Colour::hex(0xa87c1e);
    pen.solid(&circle(CENTRE, 0.44), YELLOW);
    pen.stroke(&circle(CENTRE, 0.34), 0.04, dull);
    let star = (0..10u8)
        .map(|n| polar(CENTRE, if n % 2 == 0 { 0.24 } else { 0.1 }, f32::from(n) / 10.0 - 0.25));
    pen.fill(&polygon(star), dull);
}

pub fn tray(pen: &mut Pen) {
    pen.stroke(&line([[-0.34, 0.1], [-0.34, 0.32], [0.34, 0.32], [0.34, 0.1]]), 0.11, WHITE);
    pen.stroke(&line([[0.0, -0.36], [0.0, 0.08]]), 0.11, WHITE);
    pen.stroke(&line([[-0.17, -0.08], [0.0, 0.1], [0.17, -0.08]]), 0.11, WHITE);
}
