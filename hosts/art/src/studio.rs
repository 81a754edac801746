//! Pictures of a world, made with no window or graphics card.

use std::collections::HashMap;

use beltwork::{Tile, World};
use beltwork_scenarios::{FreeScenario, Scenario};
use tiny_skia::{
    Color, FilterQuality, Paint, Pattern, Pixmap, PixmapPaint, PixmapRef, Rect, SpreadMode,
    Transform,
};

use crate::camera::Camera;
use crate::colour::{Colour, GREEN, GROUND, RED, YELLOW};
use crate::looks::Looks;
use crate::map::Map;
use crate::paint::{Painter, Style};
use crate::scene::{Quad, Scene};
use crate::sprites::Sprite;

/// Takes pictures through one camera. They are sharpest if tiles lie on whole pixels.
#[derive(Debug)]
pub struct Studio {
    camera: Camera,
    has_overlay: bool,
    /// A tile of each machine to colour, and the share of the time that it works.
    busy: Vec<(Tile, f64)>,
    painter: Painter,
    scene: Scene,
    canvas: Pixmap,
    /// By sprite, opaque tint and side.
    sprites: HashMap<(Sprite, Colour, u32), Pixmap>,
}

impl Studio {
    /// A studio for pictures of the camera's size.
    ///
    /// # Panics
    /// If the camera's picture has no pixels, or too many to address.
    pub fn new(camera: Camera) -> Self {
        let [width, height] = camera.size.map(|pixels| pixels as u32);
        Self {
            camera,
            has_overlay: false,
            busy: Vec::new(),
            painter: Painter::default(),
            scene: Scene::default(),
            canvas: Pixmap::new(width, height).expect("a picture has a size"),
            sprites: HashMap::new(),
        }
    }

    /// Sets whether its pictures have the [overlay](Style::overlay).
    #[must_use]
    pub fn overlay(self, has_overlay: bool) -> Self {
        Self { has_overlay, ..self }
    }

    /// Sets the machines that are coloured by how busy they are: a tile of each, and the share of
    /// the time that it works. The colour goes from red through yellow to green, and fills that
    /// share of the machine from the bottom.
    #[must_use]
    pub fn busy(self, busy: Vec<(Tile, f64)>) -> Self {
        Self { busy, ..self }
    }

    /// The opaque RGBA pixels of a scenario in reading order, a `fraction` of the way from the last
    /// tick to this one.
    pub fn shoot(&mut self, scenario: &Scenario, fraction: f32) -> &[[u8; 4]] {
        self.canvas.fill(skia(GROUND));
        if self.camera.shows_items(scenario.world().config()) {
            self.close_up(scenario, fraction);
        } else {
            self.map(scenario);
        }
        self.colour_machines(scenario.world());
        self.canvas.data().as_chunks().0
    }

    /// As [`Studio::shoot`], for a free-form world, which is seen from above.
    pub fn shoot_free(&mut self, scenario: &FreeScenario, fraction: f32) -> &[[u8; 4]] {
        let (looks, mut scene) = (Looks::of_free(scenario), Scene::default());
        self.painter.paint_free(&mut scene, scenario.world(), &looks, &self.camera, fraction);
        self.shoot_scene(&scene)
    }

    /// The pixels of a scene of the caller's, on the colour of the ground.
    pub fn shoot_scene(&mut self, scene: &Scene) -> &[[u8; 4]] {
        self.canvas.fill(skia(GROUND));
        scene.quads.iter().for_each(|&quad| self.draw(quad));
        self.canvas.data().as_chunks().0
    }

    fn colour_machines(&mut self, world: &World) {
        let mut scene = std::mem::take(&mut self.scene);
        for &(tile, share) in &self.busy {
            let Some((corner, part)) = world.part(tile) else { continue };
            let ((width, height), share) = (part.size(), share as f32);
            let [x, y] = [corner.x, corner.y].map(f64::from);
            let [left, top] = self.camera.pixel([x + 0.1, y + 0.1]);
            let [right, bottom] =
                self.camera.pixel([x + f64::from(width) - 0.1, y + f64::from(height) - 0.1]);
            // Most machines are nearly always busy, so yellow comes late.
            let colour = match share {
                ..0.75 => RED.mixed(YELLOW, share / 0.75),
                _ => YELLOW.mixed(GREEN, (share - 0.75) / 0.25),
            };
            let level = bottom + (top - bottom) * share;
            scene.fill([left, top], [right, level], colour.faded(0.55));
            scene.fill([left, level], [right, bottom], colour.faded(0.85));
        }
        scene.quads.drain(..).for_each(|quad| self.draw(quad));
        self.scene = scene;
    }

    fn close_up(&mut self, scenario: &Scenario, fraction: f32) {
        let (world, mut scene) = (scenario.world(), std::mem::take(&mut self.scene));
        let oddities = self.has_overlay.then(|| world.diagnostics());
        let style = Style { overlay: oddities.as_deref(), ..Style::default() };
        Painter::grid(&mut scene, &self.camera);
        self.painter.look(world, &self.camera, fraction);
        // However small they are, so that equal worlds give equal pixels.
        self.painter.sort_items();
        self.painter.paint(&mut scene, world, &Looks::new(scenario), &self.camera, style);
        scene.quads.drain(..).for_each(|quad| self.draw(quad));
        self.scene = scene;
    }

    fn map(&mut self, scenario: &Scenario) {
        let mut map = Map::default();
        map.survey(scenario.world(), self.camera.rect(0.0), Map::cell_for(&self.camera));
        let ([width, height], ([x, y], cell)) = (map.size(), map.placement(&self.camera));
        let bytes = map.pixels().as_flattened();
        if let Some(image) = PixmapRef::from_bytes(bytes, width as u32, height as u32) {
            let quality =
                if cell.fract() == 0.0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
            let paint = PixmapPaint { quality, ..PixmapPaint::default() };
            let placed = Transform::from_row(cell, 0.0, 0.0, cell, x, y);
            self.canvas.draw_pixmap(0, 0, image, &paint, placed, None);
        }
    }

    fn draw(&mut self, Quad { sprite, tint, centre: [x, y], size, axis: [cos, sin] }: Quad) {
        let mut paint = Paint { anti_alias: false, ..Paint::default() };
        let [length, width] = size;
        if sprite == Sprite::Solid {
            paint.set_color(skia(tint));
        } else {
            let (Colour([red, green, blue, alpha]), side) =
                (tint, length.max(width).round().max(1.0));
            let key = (sprite, Colour([red, green, blue, u8::MAX]), side as u32);
            let pixmap = self.sprites.entry(key).or_insert_with(|| tinted(key));
            let middle = side / 2.0 + Sprite::MARGIN as f32;
            let fit =
                Transform::from_translate(-middle, -middle).post_scale(length / side, width / side);
            let (quality, opacity) = (FilterQuality::Bilinear, f32::from(alpha) / 255.0);
            paint.shader =
                Pattern::new(Pixmap::as_ref(pixmap), SpreadMode::Pad, quality, opacity, fit);
        }
        if let Some(rect) = Rect::from_xywh(-length / 2.0, -width / 2.0, length, width) {
            let placed = Transform::from_row(cos, sin, -sin, cos, x, y);
            self.canvas.fill_rect(rect, &paint, placed, None);
        }
    }
}

fn skia(Colour([red, green, blue, alpha]): Colour) -> Color {
    Color::from_rgba8(red, green, blue, alpha)
}

fn tinted((sprite, tint, side): (Sprite, Colour, u32)) -> Pixmap {
    let mut pixmap = sprite.pixmap(side);
    for (byte, tint) in pixmap.data_mut().iter_mut().zip(tint.0.into_iter().cycle()) {
        *byte = (u16::from(*byte) * u16::from(tint) / 255) as u8;
    }
    pixmap
}
