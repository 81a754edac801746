//! Where items are drawn.

use std::f64::consts::FRAC_PI_2;

use beltwork::{Direction, Item, Lane, Tile};

use super::Model;
use super::chain::{Chain, End, Start};
use super::layout::Layout;
use super::numbers::TILE;
use super::piece::{LinkEnd, Piece, flank};
use crate::part::Part;

/// An item as it is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Drawn {
    /// What it is.
    pub item: Item,
    /// The `x` and `y` of its centre, in tiles.
    pub centre: [f64; 2],
    /// The way that it travels, in radians clockwise from east.
    pub heading: f64,
    /// How much of that it has turned ahead of time, on the way into a connector.
    pub turn: f64,
    /// The line that it is on.
    pub path: Path,
    /// How far it is drawn to move for each tile that it does.
    pub pace: f64,
    /// Whether it has just come from a source or station, so that only its place at 1 is laid down.
    pub is_emerging: bool,
    /// Whether it is drawn on a straight line because its way into a connector is not known.
    pub is_guessed: bool,
    /// The units that it moved in the last tick, or for one that is emerging the most that it may.
    pub moved: i64,
}

/// How a belt is drawn. Only on a straight one is every centre a whole number of units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Path {
    /// Along its heading.
    Straight,
    /// A half that leans towards its connector or machine.
    Slant,
    /// A quarter circle.
    Curve,
}

/// The steps that a fraction of a tick is rounded to.
const WHOLE: i64 = 4096;
/// The side that an item came by counts while fewer than this many have entered after it.
const REMEMBERED: usize = 10;

impl Model {
    /// Every item that is on a belt and not hidden, a fraction of the way through the last tick.
    pub fn draw(&self, fraction: f64) -> Vec<Drawn> {
        let to_come = ((1.0 - fraction) * WHOLE as f64).round() as i64;
        let mut drawn = Vec::new();
        for chain in &self.chains {
            for (behind, rider) in chain.items.iter().rev().enumerate() {
                let moved = rider.moved.unwrap_or(chain.pieces[0].speed);
                let edge = chain.drawn_at(rider.at) - moved * to_come / WHOLE;
                let (mut on, mut centre) = (chain, edge - self.spacing() / 2);
                let (mut is_guessed, mut turn) = (false, 0.0);
                if let (Start::Connector(site, _), ..=0) = (chain.start, centre) {
                    let side = rider.came_by.filter(|_| behind < REMEMBERED);
                    match side.and_then(|side| self.connectors[&site].inputs.get(&side)) {
                        Some(&input) => {
                            on = &self.chains[input];
                            let way_in = on.pieces[on.pieces.len() - 1].last_heading();
                            let ([ax, ay], [bx, by]) =
                                (vector(way_in), vector(chain.pieces[0].first_heading()));
                            let share = 1.0 + centre as f64 / (self.spacing() / 2) as f64;
                            turn = share.max(0.0) * (ax * by - ay * bx) * FRAC_PI_2;
                            centre += on.length();
                        }
                        None => is_guessed = true,
                    }
                }
                let Some((centre, heading, path, pace)) = self.layout.locate(on, centre) else {
                    continue;
                };
                let (item, is_emerging) = (rider.item, rider.moved.is_none());
                drawn.push(Drawn {
                    item,
                    centre,
                    heading: heading + turn,
                    turn,
                    path,
                    pace,
                    is_emerging,
                    is_guessed,
                    moved,
                });
            }
        }
        drawn
    }
}

impl Layout {
    /// The point at a distance, with the heading, path and pace there, unless it is out of sight.
    fn locate(&self, chain: &Chain, mut distance: i64) -> Option<([f64; 2], f64, Path, f64)> {
        if chain.end == End::Ring && distance <= 0 {
            distance += chain.length();
        }
        let piece = chain.piece_at(distance);
        let along = distance - piece.begins;
        let (first, last) = (piece.first_heading(), piece.last_heading());
        let angle = |[east, south]: [f64; 2]| south.atan2(east);
        if let Some(end) = piece.link_end {
            let past_centre = along - if end == LinkEnd::Entrance { piece.span } else { 0 };
            let centre = aside(middle(piece.tile), piece.lane, first);
            let centre = moved(centre, first, past_centre as f64 / TILE as f64);
            return (along <= piece.span)
                .then(|| (centre, angle(vector(first)), Path::Straight, 1.0));
        }
        if (piece.span..piece.span + piece.depth).contains(&along) {
            return None;
        }
        let [start, end] = [(piece.from, first), (piece.to, last)].map(|(side, way)| match side {
            Some(side) => aside(moved(middle(piece.tile), side, 0.5), piece.lane, way),
            None => self.hub(piece),
        });
        let (share, span) = (along as f64 / piece.span as f64, piece.span as f64 / TILE as f64);

        if !(1..=piece.span).contains(&along) || end == moved(start, first, span) {
            let centre = moved(start, first, along as f64 / TILE as f64);
            Some((centre, angle(vector(first)), Path::Straight, 1.0))
        } else if first == last {
            let centre = [0, 1].map(|i| start[i] + (end[i] - start[i]) * share);
            let pace = (end[0] - start[0]).hypot(end[1] - start[1]) / span;
            Some((centre, angle(vector(first)), Path::Slant, pace))
        } else {
            let (radius, (sin, cos)) = ((end[0] - start[0]).abs(), (share * FRAC_PI_2).sin_cos());
            let centre = moved(moved(start, first, radius * sin), last, radius * (1.0 - cos));
            let heading = angle([0, 1].map(|i| vector(first)[i] * cos + vector(last)[i] * sin));
            Some((centre, heading, Path::Curve, radius * FRAC_PI_2 / span))
        }
    }

    /// The point at which a half meets its connector or machine.
    fn hub(&self, half: &Piece) -> [f64; 2] {
        let ((at, lane), _) = self.socket(half);
        let lane = half.lane.map(|_| lane);
        if let part @ Part::Splitter(it) = &self.parts[&at] {
            let twin = middle(part.tiles(at).last().expect("it has two tiles"));
            return aside([0, 1].map(|i| middle(at)[i].midpoint(twin[i])), lane, it.facing);
        }
        match (self.course(at), &self.outputs(at)[..], &self.inputs(at)[..]) {
            (Some((_, to)), ..) | (_, &[to], _) => aside(middle(at), lane, to),
            (.., &[from]) => aside(middle(at), lane, from.opposite()),
            _ => middle(at),
        }
    }
}

/// A point on the middle of a belt, moved to one of its lanes.
fn aside(point: [f64; 2], lane: Option<Lane>, heading: Direction) -> [f64; 2] {
    lane.map_or(point, |lane| moved(point, flank(lane, heading), 0.25))
}

fn moved(point: [f64; 2], way: Direction, tiles: f64) -> [f64; 2] {
    [0, 1].map(|i| point[i] + vector(way)[i] * tiles)
}

fn vector(direction: Direction) -> [f64; 2] {
    let (east, south) = direction.offset();
    [east.into(), south.into()]
}

fn middle(tile: Tile) -> [f64; 2] {
    [f64::from(tile.x) + 0.5, f64::from(tile.y) + 0.5]
}
