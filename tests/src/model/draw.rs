//! Where items are drawn.

use std::f64::consts::FRAC_PI_2;

use beltwork::{Direction, Item, Tile};

use super::Model;
use super::chain::{Chain, End};
use super::numbers::TILE;

/// An item as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// What it is.
    pub item: Item,
    /// The `x` and `y` of its centre, in tiles.
    pub centre: [f64; 2],
    /// The way that it travels, in radians clockwise from east.
    pub heading: f64,
    /// Whether it is on a curve, where its centre is no whole number of units.
    pub is_on_curve: bool,
}

impl Model {
    /// Every item that is on a belt.
    pub fn draw(&self) -> Vec<Drawn> {
        let mut drawn = Vec::new();
        for chain in &self.chains {
            let centres = chain.items.iter().map(|it| (it.at - self.spacing() / 2, it.item));
            drawn.extend(centres.map(|(centre, item)| draw(chain, centre, item)));
        }
        drawn
    }
}

fn draw(chain: &Chain, mut distance: i64, item: Item) -> Drawn {
    if chain.end == End::Ring && distance <= 0 {
        distance += chain.length();
    }
    let piece = chain.piece_at(distance);
    let across = (piece.inset() + distance - piece.begins) as f64 / TILE as f64;
    let first = piece.first_heading();
    let last = piece.to.unwrap_or(first);
    let is_on_curve = first != last && distance > 0;

    // Both paths are so far along the first heading and so far along the last, from the side of
    // the tile that the first heading comes in by.
    let (turned, along_first, along_last) = if is_on_curve {
        let angle = across * FRAC_PI_2;
        (angle, angle.sin() / 2.0, (1.0 - angle.cos()) / 2.0)
    } else {
        (0.0, across, 0.0)
    };
    let (first, last, middle) = (vector(first), vector(last), middle(piece.tile));
    let centre = [0, 1].map(|i| middle[i] + first[i] * (along_first - 0.5) + last[i] * along_last);
    let [east, south] = [0, 1].map(|i| first[i] * turned.cos() + last[i] * turned.sin());
    Drawn { item, centre, heading: south.atan2(east), is_on_curve }
}

fn vector(direction: Direction) -> [f64; 2] {
    let (east, south) = direction.offset();
    [east.into(), south.into()]
}

fn middle(tile: Tile) -> [f64; 2] {
    [f64::from(tile.x) + 0.5, f64::from(tile.y) + 0.5]
}
