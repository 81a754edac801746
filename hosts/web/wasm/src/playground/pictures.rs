//! The playground's small pictures, which are made without the graphics card.

use beltwork_art::{Camera, Scene, Studio};
use beltwork_sandbox::{Icons, Tool};
use wasm_bindgen::prelude::*;

use super::Playground;

#[wasm_bindgen]
impl Playground {
    /// The tools' icons from top to bottom, each in a square of this side, unless they are as they
    /// were at the last call.
    pub fn new_icons(&mut self, side: f32) -> Option<Vec<u8>> {
        let settings = *self.sandbox.editor().settings();
        if self.icons.as_ref().is_some_and(|it| *it.settings() == settings) {
            return None;
        }
        let (icons, mut scene) = (self.icons.insert(Icons::new(settings)), Scene::default());
        for (row, tool) in (0_u8..).zip(Tool::ALL) {
            let centre = [0.5 * side, (f32::from(row) + 0.5) * side];
            icons.draw(&mut scene, self.sandbox.looks(), tool, centre, 0.8 * side);
        }
        let size = [side, side * Tool::ALL.len() as f32];
        let mut studio = Studio::new(Camera { origin: [0.0; 2], scale: 1.0, size });
        Some(studio.shoot_scene(&scene).as_flattened().to_vec())
    }

    /// What the camera sees.
    pub fn thumbnail(&self) -> Vec<u8> {
        let mut studio = Studio::new(*self.sandbox.camera());
        let pixels = match self.sandbox.free() {
            Some(free) => studio.shoot_free(free, 1.0),
            None => studio.shoot(self.sandbox.scenario(), 1.0),
        };
        pixels.as_flattened().to_vec()
    }
}
