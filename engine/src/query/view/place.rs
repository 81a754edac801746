//! Converts a distance along a leg into a position and a heading on the ground.
//!
//! A [`Track`] is set up once for a leg, and then places each item on it: along a line, round a
//! quarter circle, or towards a connector's centre. Positions are integers relative to the leg's
//! first tile, so they are equally precise anywhere on the map.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use super::Rect;
use crate::base::geometry::{Direction, Lane, Tile};
use crate::base::units::{HALF_TILE, TILE};
use crate::graph::{Form, Leg, Piece};

/// How far a lane is from the middle of its belt.
const QUARTER_TILE: i32 = TILE / 4;

/// A point in units from a tile's north-west corner, and the way that items travel there.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub units: [i32; 2],
    pub heading: f32,
}

impl Place {
    /// Whether it is in a rectangle, given the tile that it counts from.
    #[inline]
    pub fn is_in(self, rect: Rect, tile: Tile) -> bool {
        let [across, down] = rect.around(tile);
        across.contains(&self.units[0]) && down.contains(&self.units[1])
    }

    /// The same place, with its heading turned by `quarters` quarter turns clockwise, from -1 to 1.
    #[inline]
    pub fn turned(self, quarters: f32) -> Self {
        let turned = || wrap(self.heading + quarters * FRAC_PI_2 + TAU);
        Self { heading: if quarters == 0.0 { self.heading } else { turned() }, ..self }
    }
}

/// A leg, with the values that all its items need computed once.
#[derive(Clone, Copy)]
pub(super) struct Track {
    piece: Piece,
    /// The distance along its segment at which the leg starts.
    start: i32,
    length: i32,
    /// Where the leg starts. With `step`, its unit direction there, this defines the leg's *line*.
    origin: Place,
    step: [i32; 2],
}

impl Track {
    #[inline(always)]
    pub fn new(leg: Leg) -> Self {
        let (piece, way) = (leg.first(), leg.first().heading());
        let (mut units, (dx, dy)) = (end_point(piece, piece.from, way), way.offset());
        if piece.form == Form::LinkExit {
            units = [units[0] + dx * HALF_TILE, units[1] + dy * HALF_TILE];
        }
        let origin = Place { units, heading: angle(way) };
        Self { piece, start: leg.start, length: leg.length(), origin, step: [dx, dy] }
    }

    /// Whether it lies on its line from end to end, and is all above ground.
    #[inline(always)]
    pub fn is_straight(&self) -> bool {
        let piece = self.piece;
        let is_straight = match piece.form {
            Form::Half(_) => {
                self.on_line(HALF_TILE).units == end_point(piece, piece.to, piece.heading())
            }
            Form::Span => false,
            _ => !piece.is_curve(),
        };
        is_straight && piece.underground == 0
    }

    /// Whether a distance along its segment is on it.
    #[inline(always)]
    pub fn has(&self, distance: i32) -> bool {
        (distance - self.start - 1).cast_unsigned() < self.length.cast_unsigned()
    }

    /// The place at a distance along the segment, or `None` if that is under ground or within a
    /// link. A distance before the leg's start lies on its line, extended backwards.
    #[inline(always)]
    pub fn at(&self, distance: i32) -> Option<Place> {
        let (piece, along) = (self.piece, distance - self.start);
        if piece.underground > 0 && (piece.above_ground()..piece.length()).contains(&along) {
            return None;
        }
        Some(match (piece.form, piece.to) {
            (Form::Span, _) if along > HALF_TILE => return None,
            (Form::Half(_), to) if (1..=HALF_TILE).contains(&along) => {
                let (start, end) = (self.origin.units, end_point(piece, to, piece.heading()));
                let between =
                    |axis: usize| start[axis] + (end[axis] - start[axis]) * along / HALF_TILE;
                Place { units: [between(0), between(1)], ..self.origin }
            }
            (_, Some(to)) if piece.is_curve() && along > 0 => self.on_curve(to, along),
            _ => self.on_line(along),
        })
    }

    /// The place on its line at a distance from its start.
    #[inline(always)]
    pub fn on_line(&self, along: i32) -> Place {
        let ([x, y], [dx, dy]) = (self.origin.units, self.step);
        Place { units: [x + dx * along, y + dy * along], ..self.origin }
    }

    /// A quarter circle about the corner between the two sides.
    #[inline(always)]
    fn on_curve(&self, to: Direction, along: i32) -> Place {
        let inside = Lane::towards(to, self.piece.heading());
        let wider = |lane| if Some(lane) == inside { -QUARTER_TILE } else { QUARTER_TILE };
        let radius = HALF_TILE + self.piece.lane.map_or(0, wider);
        let fraction = along as f32 / self.length as f32;
        let sine = |fraction| (radius as f32 * quarter_sine(fraction) + 0.5) as i32;
        let Place { units: [x, y], heading } = self.on_line(sine(fraction));
        let (aside, (dx, dy)) = (radius - sine(1.0 - fraction), to.offset());
        let turn = if inside == Some(Lane::Right) { FRAC_PI_2 } else { -FRAC_PI_2 };
        Place {
            units: [x + dx * aside, y + dy * aside],
            heading: wrap(heading + turn * fraction + TAU),
        }
    }
}

/// The point at which a piece crosses `side` while heading `way`. With no side, the point at which
/// it meets its node.
#[inline(always)]
fn end_point(piece: Piece, side: Option<Direction>, way: Direction) -> [i32; 2] {
    let quarters = match (side, piece.form) {
        (Some(side), _) => {
            let (x, y) = side.offset();
            let (dx, dy) = piece.lane.map_or((0, 0), |lane| lane.side(way).offset());
            [2 * x + dx, 2 * y + dy]
        }
        (None, Form::Half(hub)) => hub.map(i32::from),
        (None, _) => [0; 2],
    };
    quarters.map(|quarters| HALF_TILE + quarters * QUARTER_TILE)
}

/// Reduces an angle of up to two full turns to less than one.
fn wrap(angle: f32) -> f32 {
    if angle >= 2.0 * TAU {
        0.0
    } else if angle >= TAU {
        angle - TAU
    } else {
        angle
    }
}

pub(super) fn angle(direction: Direction) -> f32 {
    [1.5 * PI, 0.0, FRAC_PI_2, PI][direction.index()]
}

/// The sine of a fraction of a right angle, by its Taylor series. It is accurate to a unit of
/// distance on a curve, and unlike `f32::sin` it gives the same bits on every platform.
#[inline]
fn quarter_sine(fraction: f32) -> f32 {
    let x = fraction * FRAC_PI_2;
    let terms = [1.0 / 72.0, 1.0 / 42.0, 1.0 / 20.0, 1.0 / 6.0];
    x * terms.into_iter().fold(1.0, |rest, term| 1.0 - x * x * term * rest)
}
