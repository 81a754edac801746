//! From the pixels that the sandbox is laid out in to the window's own.

use beltwork_viewer::layout_size;
use macroquad::prelude::*;

/// The size that the window is laid out for.
pub fn size() -> [f32; 2] {
    layout_size([screen_width(), screen_height()])
}

/// The window's pixels to each of the layout's, which is 1 unless the window is small.
pub fn shrinkage() -> f32 {
    screen_width().max(1.0) / size()[0]
}

/// The display's pixels to each of the layout's.
pub fn density() -> f32 {
    screen_dpi_scale() * shrinkage()
}

/// Has the rest of the frame drawn in the layout's pixels.
pub fn fit() {
    let size = Vec2::from(size());
    set_camera(&Camera2D { target: size / 2.0, zoom: 2.0 / size, ..Default::default() });
}
