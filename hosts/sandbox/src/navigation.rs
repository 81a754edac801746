//! Moving the camera.

use beltwork::{Rect, Tile};
use beltwork_art::Camera;
use serde::Deserialize;

/// How many pixels at each side of the window are kept clear when the whole world is shown, for the
/// host's panels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
pub struct Margins {
    /// At the left and at the top.
    pub start: [f32; 2],
    /// At the right and at the bottom.
    pub end: [f32; 2],
}

/// In pixels to a tile: from the whole grid in a small window, to one item in a large part of it.
const FARTHEST: f64 = 1e-7;
const CLOSEST: f64 = 400.0;

/// How much a notch of the wheel zooms by.
pub const NOTCH: f64 = 1.2;

pub fn pan(camera: &mut Camera, pixels: [f32; 2]) {
    camera.origin = camera.point(pixels.map(|it| -it));
    stay_on_grid(camera);
}

/// The point under `pixel` stays there.
pub fn zoom(camera: &mut Camera, pixel: [f32; 2], factor: f64) {
    let point = camera.point(pixel);
    camera.scale = (camera.scale * factor).clamp(FARTHEST, CLOSEST);
    place(camera, point, pixel);
}

/// The point in the middle of the window stays there.
pub fn resize(camera: &mut Camera, size: [f32; 2]) {
    let middle = camera.point(camera.size.map(|it| it / 2.0));
    camera.size = size;
    place(camera, middle, size.map(|it| it / 2.0));
}

/// Shows a rectangle in the middle of what the margins leave, at no more than `closest`.
pub fn fit(camera: &mut Camera, rect: Rect, Margins { start, end }: Margins, closest: f64) {
    let size = [0, 1].map(|axis| (camera.size[axis] - start[axis] - end[axis]).max(1.0));
    let ([x0, y0, x1, y1], [width, height]) = (rect.edges(), size.map(f64::from));
    let scale = (width / (x1 - x0)).min(height / (y1 - y0)).min(closest).clamp(FARTHEST, CLOSEST);
    // Tiles are sharpest on whole pixels. A rectangle that was in view must not lose one to
    // rounding.
    camera.scale = if scale >= 8.0 { (scale + 1e-3).floor() } else { scale };
    place(
        camera,
        [x0.midpoint(x1), y0.midpoint(y1)],
        [0, 1].map(|axis| start[axis] + size[axis] / 2.0),
    );
    camera.origin = camera.origin.map(|tiles| (tiles * camera.scale).round() / camera.scale);
}

fn place(camera: &mut Camera, point: [f64; 2], pixel: [f32; 2]) {
    camera.origin = [0, 1].map(|axis| point[axis] - f64::from(pixel[axis]) / camera.scale);
    stay_on_grid(camera);
}

fn stay_on_grid(camera: &mut Camera) {
    let limit = f64::from(Tile::LIMIT);
    for (origin, pixels) in camera.origin.iter_mut().zip(camera.size) {
        *origin = origin.clamp(-limit - f64::from(pixels) / camera.scale, limit);
    }
}
