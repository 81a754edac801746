//! A picture as a list of quads, which is one batch for a graphics card.

use beltwork::{Direction, Tile};

use crate::camera::Camera;
use crate::colour::Colour;
use crate::sprites::Sprite;

/// A sprite, stretched over a rectangle that may be turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// What it shows.
    pub sprite: Sprite,
    /// What the sprite's colours are multiplied by.
    pub tint: Colour,
    /// In pixels.
    pub centre: [f32; 2],
    /// In pixels, along its axis and across it.
    pub size: [f32; 2],
    /// The unit vector in which the sprite's east points.
    pub axis: [f32; 2],
}

/// A place to draw at, with a unit of length and a way to face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    centre: [f32; 2],
    unit: f32,
    axis: [f32; 2],
    opacity: f32,
}

impl Spot {
    /// At a pixel and facing east, with lengths in so many pixels.
    pub fn new(centre: [f32; 2], unit: f32) -> Self {
        Self { centre, unit, axis: [1.0, 0.0], opacity: 1.0 }
    }

    /// The centre of a tile, with lengths in tiles.
    pub fn on(tile: Tile, camera: &Camera) -> Self {
        Self::new(camera.pixel([tile.x, tile.y].map(|it| f64::from(it) + 0.5)), camera.scale as f32)
    }

    /// Facing a way of the compass.
    #[must_use]
    pub fn facing(self, way: Direction) -> Self {
        let (x, y) = way.offset();
        Self { axis: [x as f32, y as f32], ..self }
    }

    /// Turned clockwise by some radians.
    #[must_use]
    pub fn turned(self, angle: f32) -> Self {
        let ((sin, cos), [x, y]) = (angle.sin_cos(), self.axis);
        Self { axis: [x * cos - y * sin, x * sin + y * cos], ..self }
    }

    /// So far ahead, and so far to the right.
    #[must_use]
    pub fn moved(self, ahead: f32, right: f32) -> Self {
        let ([x, y], [east, south]) = (self.centre, self.axis.map(|it| it * self.unit));
        let centre = [x + east * ahead - south * right, y + south * ahead + east * right];
        Self { centre, ..self }
    }

    /// So far east and south, whichever way it faces.
    #[must_use]
    pub fn nudged(self, east: f32, south: f32) -> Self {
        Self { centre: self.facing(Direction::East).moved(east, south).centre, ..self }
    }

    /// With all that is drawn at it so many times as large.
    #[must_use]
    pub fn scaled(self, factor: f32) -> Self {
        Self { unit: self.unit * factor, ..self }
    }

    /// With a share of its opacity.
    #[must_use]
    pub fn faded(self, share: f32) -> Self {
        Self { opacity: self.opacity * share, ..self }
    }

    /// The top left and bottom right pixels of a rectangle about it, if it faces a way of the
    /// compass.
    fn corners(self, [length, width]: [f32; 2]) -> [[f32; 2]; 2] {
        let [a, b] = [-0.5, 0.5].map(|half| self.moved(length * half, width * half).centre);
        [f32::min, f32::max].map(|pick| [0, 1].map(|axis| pick(a[axis], b[axis]).round()))
    }
}

/// Quads, from the bottom up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// In the order that they are to be drawn.
    pub quads: Vec<Quad>,
}

impl Scene {
    /// Adds a square sprite.
    pub fn sprite(&mut self, at: Spot, sprite: Sprite, size: f32, tint: Colour) {
        self.stretched(at, sprite, [size; 2], tint);
    }

    /// Adds a sprite with a length along the way that the spot faces, and a width across it.
    pub fn stretched(&mut self, at: Spot, sprite: Sprite, size: [f32; 2], tint: Colour) {
        let (tint, size) = (tint.faded(at.opacity), size.map(|it| it * at.unit));
        self.quads.push(Quad { sprite, tint, centre: at.centre, size, axis: at.axis });
    }

    /// Adds a rectangle with round corners. Its edges lie on whole pixels, so that its pieces meet
    /// without a seam.
    pub fn slab(&mut self, at: Spot, size: [f32; 2], radius: f32, colour: Colour) {
        let ([[x0, y0], [x1, y1]], colour) = (at.corners(size), colour.faded(at.opacity));
        let radius = (radius * at.unit + 0.5).min((x1 - x0).min(y1 - y0) / 2.0).floor();
        let [left, top, right, bottom] = [x0 + radius, y0 + radius, x1 - radius, y1 - radius];
        self.fill([x0, top], [x1, bottom], colour);
        if radius > 0.0 {
            self.fill([left, y0], [right, top], colour);
            self.fill([left, bottom], [right, y1], colour);
            let centres = [[right, top], [right, bottom], [left, bottom], [left, top]];
            for (centre, way) in centres.into_iter().zip(Direction::ALL) {
                let corner = Spot::new(centre, radius).facing(way).moved(0.5, 0.5);
                self.sprite(corner, Sprite::Corner, 1.0, colour);
            }
        }
    }

    /// Adds the outline of a rectangle, inside it and so many pixels thick.
    pub fn frame(&mut self, at: Spot, size: [f32; 2], thickness: f32, colour: Colour) {
        let ([[x0, y0], [x1, y1]], colour) = (at.corners(size), colour.faded(at.opacity));
        let (top, bottom) = (y0 + thickness, y1 - thickness);
        self.fill([x0, y0], [x1, top], colour);
        self.fill([x0, bottom], [x1, y1], colour);
        self.fill([x0, top], [x0 + thickness, bottom], colour);
        self.fill([x1 - thickness, top], [x1, bottom], colour);
    }

    /// Adds the rectangle from one pixel to another, unless it is empty.
    pub fn fill(&mut self, [x0, y0]: [f32; 2], [x1, y1]: [f32; 2], tint: Colour) {
        if x0 < x1 && y0 < y1 {
            let (centre, size) = ([x0.midpoint(x1), y0.midpoint(y1)], [x1 - x0, y1 - y0]);
            self.quads.push(Quad { sprite: Sprite::Solid, tint, centre, size, axis: [1.0, 0.0] });
        }
    }
}
