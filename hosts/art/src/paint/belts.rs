//! The belt on a tile, and the marks that move with it.

use std::f32::consts::FRAC_PI_2;

use beltwork::{Direction, Figure, Sides, VisibleTile};

use super::Brush;
use super::routing::buried_side;
use crate::colour::{BLUE, Colour, RAIL, RED, STEEL, WHITE, YELLOW};
use crate::scene::Spot;
use crate::sprites::Sprite;

/// The side of a mark's sprite, in tiles.
pub const MARK: f32 = 0.84;

/// How the belt on a tile lies.
#[derive(Clone, Copy)]
pub enum Course {
    Straight(Direction),
    /// A right turn for an item that comes in heading this way, whichever way the belt runs.
    Curve(Direction),
    /// Open on several sides.
    Deck,
}

impl Course {
    pub fn of(tile: &VisibleTile) -> Option<Self> {
        let (from, to) = (tile.inputs.iter().next(), tile.outputs.iter().next());
        match tile.figure() {
            Figure::Source | Figure::Sink | Figure::Station | Figure::Inserter => None,
            Figure::Processor
                if tile.inputs.iter().count().max(tile.outputs.iter().count()) > 1 =>
            {
                None
            }
            Figure::Splitter => to.map(Self::Straight),
            Figure::CurveRight => from.map(|from| Self::Curve(from.opposite())),
            Figure::CurveLeft => to.map(|to| Self::Curve(to.opposite())),
            _ if (tile.inputs | tile.outputs).iter().count() == 2
                && from == to.map(Direction::opposite) =>
            {
                to.map(Self::Straight)
            }
            _ => Some(Self::Deck),
        }
    }
}

/// A belt's tier, by its speed at full power against the world's.
pub fn tier(brush: &Brush, tile: &VisibleTile) -> Colour {
    tier_of(tile.speed / tile.power / brush.world.config().speed as f32)
}

/// The tier of a belt that is so many times as fast as the world's.
pub fn tier_of(ratio: f32) -> Colour {
    match ratio {
        ..0.9 => STEEL,
        0.9..1.4 => YELLOW,
        1.4..2.4 => RED,
        2.4.. => BLUE,
        // It has no power.
        _ => RAIL,
    }
}

pub fn surface(brush: &mut Brush, tile: &VisibleTile) {
    let (Some(course), at) = (Course::of(tile), brush.on(tile.tile)) else { return };
    let mut lay = |sprite, sides: Sides| {
        sides.iter().for_each(|side| brush.scene.sprite(at.facing(side), sprite, 1.0, WHITE));
    };
    let only = Sides::only;
    match (tile.figure(), course, buried_side(tile)) {
        // These are covered, and belt shows only where it leads to a neighbour.
        (Figure::Processor | Figure::Connector | Figure::Splitter | Figure::Crossing, ..) => {
            lay(Sprite::Stub, tile.linked);
        }
        (.., Some(buried)) => {
            let mouth = only(buried.opposite());
            lay(Sprite::Stub, (tile.linked - only(buried)) | mouth);
            lay(Sprite::End, mouth - tile.linked);
        }
        (_, Course::Straight(way), _) => {
            lay(Sprite::Straight, only(way));
            lay(Sprite::End, (tile.inputs | tile.outputs) - tile.linked);
        }
        (_, Course::Curve(way), _) => {
            lay(Sprite::Curve, only(way));
            lay(Sprite::End, (tile.inputs | tile.outputs) - tile.linked);
        }
        (_, Course::Deck, _) => {
            lay(Sprite::Deck, only(Direction::East));
            lay(Sprite::Rail, Sides::from_iter(Direction::ALL) - tile.linked);
        }
    }
}

/// Each half of a tile has one mark, which passes to the next half as another takes its place.
pub fn marks(brush: &mut Brush, tile: &VisibleTile) {
    let (Some(course), at) = (Course::of(tile), brush.on(tile.tile)) else { return };
    let (colour, phase) = (tier(brush, tile).faded(0.3), brush.phase(2.0 * tile.speed));
    let inward = tile.inputs.iter().map(|side| (side, side.opposite(), phase - 1.0));
    let outward = tile.outputs.iter().map(|side| (side, side, phase));
    for (side, way, halves) in inward.chain(outward) {
        // Marks fade at open ends, and where they would run into the side of another belt.
        let is_through = tile.inputs.contains(way.opposite()) && tile.outputs.contains(way);
        let is_seen = tile.linked.contains(side) && buried_side(tile) != Some(side);
        let mut opacity = if is_seen { 1.0 } else { (0.7 - halves.abs()) * 3.0 };
        let spot = match course {
            Course::Curve(_) => on_curve(at, tile, halves),
            _ => {
                opacity =
                    if is_through { opacity } else { opacity.min((halves.abs() - 0.5) * 3.0) };
                at.facing(way).moved(halves / 2.0, 0.0)
            }
        };
        if opacity > 0.0 {
            brush.scene.sprite(spot.faded(opacity.min(1.0)), Sprite::Chevron, MARK, colour);
        }
    }
}

/// From -1 at the curve's start to 1 at its end.
fn on_curve(centre: Spot, tile: &VisibleTile, halves: f32) -> Spot {
    let right = if tile.figure() == Figure::CurveRight { 1.0 } else { -1.0 };
    let heading = tile.inputs.iter().next().map_or(Direction::East, Direction::opposite);
    let pivot = centre.facing(heading).moved(-0.5, right / 2.0);
    pivot.turned(right * FRAC_PI_2 * (halves + 1.0) / 2.0).moved(0.0, -right / 2.0)
}
