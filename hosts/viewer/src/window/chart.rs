//! The map, on the graphics card.

use beltwork_art::{Camera, Map};
use macroquad::prelude::{DrawTextureParams, FilterMode, Texture2D, WHITE, draw_texture_ex};

use super::screen;

#[derive(Default)]
pub struct Chart {
    texture: Option<Texture2D>,
}

impl Chart {
    pub fn draw(&mut self, map: &Map, is_new: bool, camera: &Camera) {
        if is_new {
            let ([width, height], bytes) = (map.size(), map.pixels().as_flattened());
            let upload = || Texture2D::from_rgba8(width as u16, height as u16, bytes);
            self.texture = (width > 0).then(upload);
        }
        let Some(texture) = &self.texture else { return };
        let ([x, y], pixels) = map.placement(camera);
        let is_coarse = pixels * screen::density() > 3.0;
        texture.set_filter(if is_coarse { FilterMode::Nearest } else { FilterMode::Linear });
        let dest_size = Some(texture.size() * pixels);
        draw_texture_ex(
            texture,
            x,
            y,
            WHITE,
            DrawTextureParams { dest_size, ..Default::default() },
        );
    }
}
