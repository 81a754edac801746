//! Drawing a scene from one texture, thousands of quads to a call.

use beltwork_art::{Colour, Quad, Scene, Sprite};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::screen;

/// The most in one call. Their vertices are copied once more, and so many stay in cache for that.
pub const QUADS: usize = 2048;

/// Each sprite is drawn at 4 pixels, and at so many sizes in all, each twice the last. A quad gets
/// the least that is no smaller than it, so nothing shimmers and no sprite bleeds into the next.
const LEVELS: usize = 7;
const ATLAS_WIDTH: u32 = 2048;

const VERTEX: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 color0;
varying highp vec2 uv;
varying lowp vec4 tint;
uniform mat4 Projection;
void main() {
    gl_Position = Projection * vec4(position, 1);
    tint = vec4(color0.rgb * color0.a / 255.0, color0.a) / 255.0;
    uv = texcoord;
}";

const FRAGMENT: &str = "#version 100
varying highp vec2 uv;
varying lowp vec4 tint;
uniform sampler2D Texture;
void main() {
    gl_FragColor = tint * texture2D(Texture, uv);
}";

pub struct Batch {
    /// Blends premultiplied colours, which unlike macroquad's own have no dark fringe.
    material: Material,
    mesh: Mesh,
    /// Where each sprite is in the texture, by level and then by sprite.
    cells: Vec<Rect>,
}

impl Batch {
    pub fn new() -> Self {
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
        let pipeline_params = PipelineParams { color_blend, ..Default::default() };
        let shaders = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        let material =
            load_material(shaders, MaterialParams { pipeline_params, ..Default::default() });
        let (texture, cells) = atlas();
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture) };
        Self { material: material.expect("every driver has GLSL 100"), mesh, cells }
    }

    /// Empties the scene.
    pub fn draw(&mut self, scene: &mut Scene) {
        let density = screen::density();
        gl_use_material(&self.material);
        for quads in scene.quads.chunks(QUADS) {
            self.mesh.vertices.clear();
            let missing = (self.mesh.indices.len() / 6..quads.len()).map(|quad| 4 * quad as u16);
            self.mesh
                .indices
                .extend(missing.flat_map(|first| [0, 1, 2, 0, 2, 3].map(|it| first + it)));
            self.mesh.indices.truncate(6 * quads.len());
            quads.iter().for_each(|quad| self.push(quad, density));
            draw_mesh(&self.mesh);
        }
        gl_use_default_material();
        scene.quads.clear();
    }

    fn push(&mut self, quad: &Quad, density: f32) {
        let pixels = ((quad.size[0] * density) as u32).clamp(4, side(LEVELS - 1));
        let level = (pixels.next_power_of_two() / 4).ilog2() as usize;
        let cell = self.cells[level * Sprite::ALL.len() + quad.sprite as usize];
        let (centre, axis) = (Vec2::from(quad.centre), Vec2::from(quad.axis));
        let (along, across) = (axis * quad.size[0], axis.perp() * quad.size[1]);

        self.mesh.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| Vertex {
            position: (centre + along * (corner.x - 0.5) + across * (corner.y - 0.5)).extend(0.0),
            uv: cell.point() + cell.size() * corner,
            color: quad.tint.0,
            normal: Vec4::ZERO,
        }));
    }
}

pub fn color(Colour(bytes): Colour) -> Color {
    bytes.into()
}

const fn side(level: usize) -> u32 {
    4 << level
}

/// Packs all sprites at all levels in rows.
fn atlas() -> (Texture2D, Vec<Rect>) {
    let (mut bytes, mut cells, stride) = (Vec::new(), Vec::new(), 4 * ATLAS_WIDTH as usize);
    for side in (0..LEVELS).map(side) {
        let whole = (side + 2 * Sprite::MARGIN) as usize;
        for row in Sprite::ALL.chunks(ATLAS_WIDTH as usize / whole) {
            let top = bytes.len() / stride;
            bytes.resize((top + whole) * stride, 0);
            for (column, sprite) in row.iter().enumerate() {
                for (y, line) in sprite.pixels(side).chunks(4 * whole).enumerate() {
                    bytes[(top + y) * stride + 4 * column * whole..][..line.len()]
                        .copy_from_slice(line);
                }
                let [x, y] = [column * whole, top].map(|it| (it as u32 + Sprite::MARGIN) as f32);
                cells.push(Rect::new(x, y, side as f32, side as f32));
            }
        }
    }
    let size = vec2(ATLAS_WIDTH as f32, (bytes.len() / stride) as f32);
    let share = |it: &Rect| Rect::new(it.x / size.x, it.y / size.y, it.w / size.x, it.h / size.y);
    (Texture2D::from_rgba8(size.x as u16, size.y as u16, &bytes), cells.iter().map(share).collect())
}
