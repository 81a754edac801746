//! Finds the part of the grid that a camera sees.

use beltwork::{Rect, Tile};
use bevy_math::{DMat3, DMat4, DVec2, Vec3Swizzles, Vec4Swizzles};

use super::grid::corner;

/// The rectangle of tiles that covers a camera's view, widened by `margin` tiles on each side.
///
/// `clip_from_tiles` takes positions that count from `origin` to the camera's clip space. The
/// result is `None` if the grid covers no area on the screen, as when a scale is 0.
pub(super) fn visible_rect(clip_from_tiles: DMat4, origin: Tile, margin: f64) -> Option<Rect> {
    // The grid is the plane z = 0, and depth does not move a point on the screen. What is left
    // without those two is a homography, whose inverse takes the screen's corners to the grid.
    let DMat4 { x_axis, y_axis, w_axis, .. } = clip_from_tiles;
    let screen_from_tiles = DMat3::from_cols(x_axis.xyw(), y_axis.xyw(), w_axis.xyw());
    if !screen_from_tiles.determinant().is_normal() {
        return None;
    }
    let tiles_from_screen = screen_from_tiles.inverse();

    let (mut min, mut max) = (DVec2::INFINITY, DVec2::NEG_INFINITY);
    for screen in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
        let point = tiles_from_screen * DVec2::from(screen).extend(1.0);
        if point.z <= 0.0 {
            // A camera with perspective is looking over the horizon.
            return Some(Rect::EVERYWHERE);
        }
        let position = point.xy() / point.z + corner(origin);
        (min, max) = (min.min(position - margin), max.max(position + margin));
    }
    Rect::new(min.x, min.y, max.x, max.y).ok()
}

#[cfg(test)]
mod tests {
    use std::f64::consts::FRAC_PI_2;

    use bevy_math::DVec3;

    use super::*;

    /// A camera that sees 16 tiles by 8.
    fn projection() -> DMat4 {
        DMat4::orthographic_rh(-8.0, 8.0, -4.0, 4.0, -1.0, 1.0)
    }

    #[test]
    fn the_rectangle_is_the_view_and_its_margin() {
        let moved = projection() * DMat4::from_translation(DVec3::new(-10.0, 0.0, 0.0));
        let rect = visible_rect(moved, Tile::new(0, 100), 0.5).unwrap();
        assert_eq!(rect.edges(), [1.5, 95.5, 18.5, 104.5]);
    }

    #[test]
    fn a_quarter_turn_swaps_width_and_height() {
        let turned = projection() * DMat4::from_rotation_z(FRAC_PI_2);
        let rect = visible_rect(turned, Tile::new(0, 0), 0.0).unwrap();
        assert_eq!(rect.edges(), [-4.0, -8.0, 4.0, 8.0]);
    }

    #[test]
    fn a_view_of_the_horizon_has_no_bounds() {
        let level = DMat4::look_to_rh(DVec3::Z, DVec3::Y, DVec3::Z);
        let camera = DMat4::perspective_rh(1.0, 1.0, 0.1, 100.0) * level;
        let rect = visible_rect(camera, Tile::new(0, 0), 0.0).unwrap();
        assert_eq!(rect.edges(), Rect::EVERYWHERE.edges());
    }

    #[test]
    fn a_broken_transform_shows_nothing() {
        for scale in [0.0, f64::NAN, f64::INFINITY] {
            let broken = projection() * DMat4::from_scale(DVec3::splat(scale));
            assert!(visible_rect(broken, Tile::new(0, 0), 0.0).is_none(), "{scale}");
        }
    }
}
