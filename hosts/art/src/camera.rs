//! From tiles to pixels and back.

use beltwork::{Bounds, Config, Rect, Tile, free};

use crate::looks::item_size;

/// An item that is fewer pixels across than this cannot be made out.
const LEAST_ITEM: f64 = 2.5;

/// Which part of a world is in the picture.
///
/// Places in the world are `f64`s, which are exact enough anywhere on the grid. Only their
/// differences become `f32` pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The point at the picture's top left corner, in tiles.
    pub origin: [f64; 2],
    /// Pixels to a tile.
    pub scale: f64,
    /// The picture's width and height, in pixels.
    pub size: [f32; 2],
}

impl Camera {
    /// The pixel at which a point of the world is.
    pub fn pixel(&self, point: [f64; 2]) -> [f32; 2] {
        [0, 1].map(|axis| ((point[axis] - self.origin[axis]) * self.scale) as f32)
    }

    /// The point of the world at a pixel.
    pub fn point(&self, pixel: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| self.origin[axis] + f64::from(pixel[axis]) / self.scale)
    }

    /// The tile at a pixel, or the nearest that can be built on.
    pub fn tile(&self, pixel: [f32; 2]) -> Tile {
        let [x, y] =
            self.point(pixel).map(|it| (it.floor() as i32).clamp(-Tile::LIMIT, Tile::LIMIT));
        Tile::new(x, y)
    }

    /// What is in the picture, and so many tiles more on each side.
    ///
    /// # Panics
    /// If a field is no number.
    pub fn rect(&self, margin: f64) -> Rect {
        let ([x0, y0], [x1, y1]) = (self.origin, self.point(self.size));
        Rect::new(x0 - margin, y0 - margin, x1 + margin, y1 + margin)
            .expect("a camera's fields are numbers")
    }

    /// As [`Camera::rect`], at every height. The positions in a view of it count from the origin.
    ///
    /// # Panics
    /// If a field is no number.
    pub fn bounds(&self, margin: f64) -> Bounds {
        let ([x0, y0, x1, y1], [x, y]) = (self.rect(margin).edges(), self.origin);
        let bounds = Bounds::new([x0, y0, f64::NEG_INFINITY], [x1, y1, f64::INFINITY]);
        bounds.expect("a camera's fields are numbers").relative_to([x, y, 0.0])
    }

    /// Whether a world's items can be seen. If not, a [`Map`](crate::Map) stands in for them. This
    /// also bounds how many are in the picture.
    pub fn shows_items(&self, config: &Config) -> bool {
        self.scale * f64::from(item_size(config)) >= LEAST_ITEM
    }
}

/// The whole tiles that a free-form world is drawn on, unless it is empty.
pub fn footprint(world: &free::World) -> Option<Rect> {
    let [min, max] = world.bounds()?.corners();
    Rect::new(
        (min[0] - 1.0).floor(),
        (min[1] - 1.0).floor(),
        (max[0] + 1.0).ceil(),
        (max[1] + 1.0).ceil(),
    )
    .ok()
}
