//! Drawing a scene from one texture, thousands of quads to a call.

use beltwork_art::{Atlas, Colour, Quad, Scene};
use macroquad::miniquad::{BlendFactor, BlendState, BlendValue, Equation};
use macroquad::prelude::*;

use super::screen;

/// The most in one call. Their vertices are copied once more, and so many stay in cache for that.
pub const QUADS: usize = 2048;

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
    atlas: Atlas,
}

impl Batch {
    pub fn new() -> Self {
        let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
        let color_blend = Some(BlendState::new(Equation::Add, BlendFactor::One, rest));
        let pipeline_params = PipelineParams { color_blend, ..Default::default() };
        let shaders = ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT };
        let material =
            load_material(shaders, MaterialParams { pipeline_params, ..Default::default() });
        let atlas = Atlas::draw();
        let texture =
            Texture2D::from_rgba8(Atlas::WIDTH as u16, atlas.height() as u16, atlas.bytes());
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), texture: Some(texture) };
        Self { material: material.expect("every driver has GLSL 100"), mesh, atlas }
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
        let [left, top, side] = self.atlas.cell(quad, density).map(f32::from);
        let whole = vec2(Atlas::WIDTH as f32, self.atlas.height() as f32);
        let (centre, axis) = (Vec2::from(quad.centre), Vec2::from(quad.axis));
        let (along, across) = (axis * quad.size[0], axis.perp() * quad.size[1]);

        self.mesh.vertices.extend([Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|corner| Vertex {
            position: (centre + along * (corner.x - 0.5) + across * (corner.y - 0.5)).extend(0.0),
            uv: (vec2(left, top) + side * corner) / whole,
            color: quad.tint.0,
            normal: Vec4::ZERO,
        }));
    }
}

pub fn color(Colour(bytes): Colour) -> Color {
    bytes.into()
}
