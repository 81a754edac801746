//! Paints the texture atlas, so that the game needs no files.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};

use crate::level::Tool;

pub const IRON: Color = Color::srgb_u8(110, 170, 235);
pub const COPPER: Color = Color::srgb_u8(235, 125, 70);
pub const GOLD: Color = Color::srgb_u8(255, 210, 70);

/// The width of a cell in pixels. Each is painted `MARGIN` pixels beyond its edges, so that
/// filtering never mixes it with its neighbour.
const CELL: u32 = 48;
const MARGIN: u32 = 2;
const STRIDE: u32 = CELL + 2 * MARGIN;

/// The cells of the atlas. Whatever has a direction faces east.
#[derive(Clone, Copy)]
pub enum Cell {
    Belt,
    Curve,
    Arrow,
    Splitter,
    Furnace,
    Workshop,
    Mine,
    Depot,
    Rock,
    Ore,
    Bar,
    Gear,
}

const CELLS: [Cell; 12] = {
    use Cell::*;
    [Belt, Curve, Arrow, Splitter, Furnace, Workshop, Mine, Depot, Rock, Ore, Bar, Gear]
};

impl From<Tool> for Cell {
    fn from(tool: Tool) -> Self {
        match tool {
            Tool::Belt => Self::Belt,
            Tool::Splitter => Self::Splitter,
            Tool::Furnace => Self::Furnace,
            Tool::Workshop => Self::Workshop,
        }
    }
}

#[derive(Resource)]
pub struct Art {
    pub image: Handle<Image>,
    pub layout: Handle<TextureAtlasLayout>,
}

impl Art {
    pub fn sprite(&self, cell: Cell) -> Sprite {
        let atlas = TextureAtlas { layout: self.layout.clone(), index: cell as usize };
        Sprite::from_atlas_image(self.image.clone(), atlas)
    }
}

impl FromWorld for Art {
    fn from_world(world: &mut World) -> Self {
        let columns = CELLS.len() as u32;
        let size = Extent3d { width: columns * STRIDE, height: STRIDE, ..default() };
        let mut pixels = Vec::new();
        for y in 0..size.height {
            for x in 0..size.width {
                let from_center = UVec2::new(x % STRIDE, y).as_vec2() - (STRIDE - 1) as f32 / 2.0;
                pixels.extend(paint(CELLS[(x / STRIDE) as usize], from_center).to_u8_array());
            }
        }
        let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::default());
        let image = Image::new(size, TextureDimension::D2, pixels, format, usage);
        let (padding, offset) = (Some(UVec2::splat(2 * MARGIN)), Some(UVec2::splat(MARGIN)));
        let layout = TextureAtlasLayout::from_grid(UVec2::splat(CELL), columns, 1, padding, offset);
        Self { image: world.add_asset(image), layout: world.add_asset(layout) }
    }
}

/// The colour of a cell at a point, which is in pixels east and south of its centre.
fn paint(cell: Cell, p: Vec2) -> Srgba {
    // Each layer is a colour, and the signed distance to a shape, which is negative inside it.
    let building =
        |wall| vec![(0x1c1f26, rounded_box(p, 23.0, 23.0)), (wall, rounded_box(p, 21.0, 21.0))];
    let layers = match cell {
        Cell::Belt => belt(p.x, p.y),
        Cell::Curve => {
            // It comes from the south, and turns about the south-east corner.
            let from_corner = Vec2::splat(24.0) - p;
            let quarters = from_corner.to_angle() / std::f32::consts::FRAC_PI_2;
            belt(48.0 * quarters - 24.0, from_corner.length() - 24.0)
        }
        Cell::Arrow => {
            let triangle = (p.x - 23.0 + p.y.abs()).max(16.0 - p.x);
            vec![(0x1c1f26, triangle - 1.5), (0xffffff, triangle)]
        }
        Cell::Splitter => {
            let diamond = p.abs().element_sum() - 11.0;
            [building(0x7d62b8), vec![(0xdccffa, diamond.abs() - 2.5)]].concat()
        }
        Cell::Furnace => {
            let arch = |radius: f32| (p.with_y(p.y.min(0.0)).length() - radius).max(p.y - 13.0);
            let fire = vec![(0x2a1612, arch(13.0)), (0xf2542d, arch(9.0)), (0xffe08a, arch(4.0))];
            [building(0x9c4a3c), fire].concat()
        }
        Cell::Workshop => [building(0x2f8f8a), vec![(0xd8f3f0, gear(p, 14.0))]].concat(),
        Cell::Mine => {
            [building(0xffffff), vec![(0x555555, p.length() - 14.0), (0xe0e0e0, lump(p, 8.0))]]
                .concat()
        }
        Cell::Depot => {
            let coin =
                vec![(0xf0bd3a, p.length() - 15.0), (0x8a6420, (p.length() - 9.0).abs() - 1.5)];
            [building(0x6b4e2a), coin].concat()
        }
        Cell::Rock => vec![
            (0x33433a, lump(p - 2.0, 19.0)),
            (0x767c82, lump(p, 18.0)),
            (0x92989e, lump(p + 4.0, 10.0)),
        ],
        Cell::Ore => vec![(0x505050, lump(p, 20.0)), (0xffffff, lump(p, 16.0))],
        Cell::Bar => {
            vec![(0x505050, rounded_box(p, 14.0, 23.0)), (0xffffff, rounded_box(p, 10.0, 19.0))]
        }
        Cell::Gear => vec![(0x505050, gear(p, 20.0) - 3.0), (0xffffff, gear(p, 20.0))],
    };

    let rgb = |hex: u32| Srgba::rgb_u8((hex >> 16) as u8, (hex >> 8) as u8, hex as u8);
    let clear = rgb(layers[0].0).with_alpha(0.0);
    let over = |below: Srgba, (hex, distance): (u32, f32)| {
        below.mix(&rgb(hex), (0.5 - distance).clamp(0.0, 1.0))
    };
    layers.into_iter().fold(clear, over)
}

/// The layers of a belt, at some distance along it and to one side of its middle.
fn belt(along: f32, aside: f32) -> Vec<(u32, f32)> {
    let chevron = ((along + aside.abs() + 8.0).rem_euclid(24.0) - 12.0).abs() - 2.0;
    vec![
        (0x8b929e, aside.abs() - 19.0),
        (0x2b2f38, aside.abs() - 16.0),
        (0x565d6b, chevron.max(aside.abs() - 9.0)),
    ]
}

fn rounded_box(p: Vec2, half_width: f32, half_height: f32) -> f32 {
    (p.abs() - Vec2::new(half_width, half_height) + 5.0).max(Vec2::ZERO).length() - 5.0
}

fn lump(p: Vec2, radius: f32) -> f32 {
    let angle = p.to_angle();
    p.length() - radius * (1.0 + 0.07 * (5.0 * angle).sin() + 0.06 * (2.0 * angle + 1.0).cos())
}

fn gear(p: Vec2, radius: f32) -> f32 {
    let tooth = (3.0 * (8.0 * p.to_angle()).cos()).clamp(-1.0, 1.0);
    (p.length() - radius * (0.87 + 0.13 * tooth)).max(0.33 * radius - p.length())
}
