// Draws each of the engine's view records as a quad, with the look of its kind.

#import bevy_sprite::mesh2d_view_bindings::view
#import bevy_render::color_operations::{linear_rgb_to_oklab, linear_to_srgb}
#ifdef TONEMAP_IN_SHADER
#import bevy_core_pipeline::tonemapping::tone_mapping
#endif

// `table.rs` has the same two constants, and says what each texel holds.
const LOOKS_PER_ROW = 256u;
const TEXELS_PER_LOOK = 3u;

struct Grid {
    world_from_tiles: mat4x4f,
    origin: vec2i,
}

@group(1) @binding(0) var<uniform> grid: Grid;
@group(1) @binding(1) var looks: texture_2d<f32>;
@group(1) @binding(2) var atlas: texture_2d<f32>;
@group(1) @binding(3) var atlas_sampler: sampler;

struct Item {
    @location(0) tile: vec2i,
    @location(1) offset: vec2f,
    @location(2) heading: f32,
    @location(3) kind: u32,
}

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) has_cell: f32,
}

fn look_texel(kind: u32, texel: u32) -> vec4f {
    let index = min(kind, textureDimensions(looks).y * LOOKS_PER_ROW - 1u);
    let column = (index % LOOKS_PER_ROW) * TEXELS_PER_LOOK + texel;
    return textureLoad(looks, vec2u(column, index / LOOKS_PER_ROW), 0);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, item: Item) -> Corner {
    let cell = look_texel(item.kind, 1u);
    let shape = look_texel(item.kind, 2u);

    // From (0, 0) at the top left to (1, 1). Here `y` grows southwards, as it does in an image.
    let corner = vec2f(vec2u(index % 2u, index / 2u));
    let angle = item.heading * shape.z;
    let rotation = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle));
    // Subtracting as integers keeps a position exact far from tile (0, 0).
    let center = vec2f(item.tile - grid.origin) + item.offset;
    let position = center + rotation * ((corner - 0.5) * shape.xy);

    return Corner(
        view.clip_from_world * (grid.world_from_tiles * vec4f(position, 0.0, 1.0)),
        mix(cell.xy, cell.zw, corner) / vec2f(textureDimensions(atlas)),
        look_texel(item.kind, 0u),
        shape.w,
    );
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4f {
    let texel = textureSample(atlas, atlas_sampler, corner.uv);
    var color = corner.color * mix(vec4f(1.0), texel, corner.has_cell);

    // The camera's settings decide which of these a sprite gets, and an item must get the same.
#ifdef TONEMAP_IN_SHADER
    color = tone_mapping(color, view.color_grading);
#endif
#ifdef SRGB_OUTPUT
    color = vec4f(linear_to_srgb(color.rgb), color.a);
#endif
#ifdef OKLAB_OUTPUT
    color = vec4f(linear_rgb_to_oklab(color.rgb), color.a);
#endif
    return color;
}
