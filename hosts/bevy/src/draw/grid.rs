//! Converts between the engine's tiles and Bevy's coordinates.

use beltwork::Tile;
use bevy_ecs::resource::Resource;
use bevy_math::{DVec2, Vec2};

/// Where the engine's grid lies in Bevy's 2D space. The engine's `y` grows southwards and Bevy's
/// upwards, so north is up on the screen.
///
/// ```
/// use bevy_beltwork::{TileGrid, beltwork::Tile};
/// use bevy_math::Vec2;
///
/// let grid = TileGrid::new(10.0);
/// assert_eq!(grid.center((2, 1)), Vec2::new(25.0, -15.0));
/// assert_eq!(grid.tile_at(Vec2::new(-0.1, 0.1)), Tile::new(-1, -1));
/// ```
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileGrid {
    /// The width of a tile in Bevy's units. The default is 32.
    pub tile_size: f32,
    /// The tile whose north-west corner is at Bevy's origin. An `f32` is too coarse for a position
    /// a million tiles away, so a game with a vast map keeps this near the camera.
    pub origin: Tile,
}

impl Default for TileGrid {
    fn default() -> Self {
        Self::new(32.0)
    }
}

impl TileGrid {
    /// A grid whose tiles are this wide in Bevy's units, and whose origin is tile (0, 0).
    ///
    /// # Panics
    /// If the size is not positive and finite.
    pub fn new(tile_size: f32) -> Self {
        assert!(tile_size > 0.0 && tile_size.is_finite(), "tile_size must be positive and finite");
        Self { tile_size, origin: Tile::new(0, 0) }
    }

    /// Sets its [`origin`](Self::origin).
    #[must_use]
    pub fn with_origin(self, origin: impl Into<Tile>) -> Self {
        Self { origin: origin.into(), ..self }
    }

    /// The centre of a tile, in Bevy's coordinates.
    pub fn center(&self, tile: impl Into<Tile>) -> Vec2 {
        self.to_world((corner(tile.into()) + 0.5).into())
    }

    /// The tile under a point in Bevy's coordinates.
    pub fn tile_at(&self, point: Vec2) -> Tile {
        let [x, y] = self.to_tiles(point);
        Tile::new(x.floor() as i32, y.floor() as i32)
    }

    /// Converts one of the engine's positions, such as an item's, to Bevy's coordinates.
    pub fn to_world(&self, position: [f64; 2]) -> Vec2 {
        ((DVec2::from(position) - corner(self.origin)) * self.scale().as_dvec2()).as_vec2()
    }

    /// Converts a point in Bevy's coordinates to a position for the engine, as
    /// [`pick`](beltwork::World::pick) takes.
    pub fn to_tiles(&self, point: Vec2) -> [f64; 2] {
        (point.as_dvec2() / self.scale().as_dvec2() + corner(self.origin)).into()
    }

    /// How far Bevy's coordinates change for one tile east and one tile south.
    pub(super) fn scale(&self) -> Vec2 {
        Vec2::new(self.tile_size, -self.tile_size)
    }
}

/// The position of a tile's north-west corner.
pub(super) fn corner(tile: Tile) -> DVec2 {
    DVec2::new(tile.x.into(), tile.y.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn conversions_are_exact_near_a_distant_origin() {
        let grid = TileGrid::new(16.0).with_origin((1_000_000_000, -1_000_000_000));
        let (position, point) = ([1e9 + 2.25, -1e9 - 0.5], Vec2::new(36.0, 8.0));
        assert_eq!((grid.to_world(position), grid.to_tiles(point)), (point, position));
        assert_eq!(grid.tile_at(point), Tile::new(1_000_000_002, -1_000_000_001));
    }

    #[test]
    #[should_panic(expected = "tile_size must be positive")]
    fn a_tile_size_of_zero_is_refused() {
        TileGrid::new(0.0);
    }
}
