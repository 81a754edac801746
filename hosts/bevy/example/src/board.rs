//! Draws the ground and the parts as sprites, and has the plugin draw the items.

use bevy::camera::ScalingMode;
use bevy::prelude::*;
use bevy_beltwork::beltwork::{Direction, Figure, Rect};
use bevy_beltwork::{BatchOutcome, BeltWorld, ItemSprites, Look, TileGrid};

use crate::SCREEN;
use crate::art::{Art, COPPER, Cell, GOLD, IRON};
use crate::level::{self, COPPER_BAR, COPPER_ORE, GEAR, IRON_BAR, IRON_ORE, Tool};

/// The width of a tile in Bevy's units.
pub const TILE: f32 = 48.0;

// The `z` of each layer. Items ride on the belts, and pass under the machines.
const GROUND: f32 = 0.0;
const BELTS: f32 = 1.0;
const ITEMS: f32 = 2.0;
const MACHINES: f32 = 3.0;
const ARROWS: f32 = 4.0;

/// Marks a sprite of a part that the player has built.
#[derive(Component)]
pub struct PartSprite;

pub fn spawn(mut commands: Commands, art: Res<Art>, grid: Res<TileGrid>) {
    let [min_width, min_height] = SCREEN.as_vec2().into();
    let scaling_mode = ScalingMode::AutoMin { min_width, min_height };
    commands.spawn((
        Camera2d,
        Msaa::Off,
        Projection::from(OrthographicProjection {
            scaling_mode,
            ..OrthographicProjection::default_2d()
        }),
        // There is one row of the display above the map, and there are two below it.
        Transform::from_translation(grid.to_world([10.0, 6.0]).extend(0.0)),
    ));

    let look =
        |cell: Cell, color| Look::from_cell(cell as usize).with_color(color).with_size([0.5; 2]);
    commands.spawn((
        ItemSprites::from_atlas(art.image.clone(), art.layout.clone())
            .with_look(IRON_ORE, look(Cell::Ore, IRON))
            .with_look(COPPER_ORE, look(Cell::Ore, COPPER))
            .with_look(IRON_BAR, look(Cell::Bar, IRON.lighter(0.25)).rotating())
            .with_look(COPPER_BAR, look(Cell::Bar, COPPER.lighter(0.15)).rotating())
            .with_look(GEAR, look(Cell::Gear, GOLD)),
        Transform::from_xyz(0.0, 0.0, ITEMS),
    ));

    for (tile, symbol) in level::tiles() {
        let at = |z| Transform::from_translation(grid.center(tile).extend(z));
        let shade = if (tile.x + tile.y) % 2 == 0 { 0 } else { 4 };
        let grass = Color::srgb_u8(62 + shade, 92 + shade, 66 + shade);
        commands.spawn((Sprite::from_color(grass, Vec2::splat(TILE)), at(GROUND)));
        let sprite = match symbol {
            'I' => Sprite { color: IRON.darker(0.05), ..art.sprite(Cell::Mine) },
            'C' => Sprite { color: COPPER.darker(0.05), ..art.sprite(Cell::Mine) },
            'D' => art.sprite(Cell::Depot),
            '#' => art.sprite(Cell::Rock),
            _ => continue,
        };
        commands.spawn((sprite, at(MACHINES)));
    }
}

/// Spawns the parts' sprites anew after an edit, or in a new game. On a large map, redraw only the
/// tiles in the outcome's `reshaped`.
pub fn redraw_parts(
    mut commands: Commands,
    mut outcomes: MessageReader<BatchOutcome>,
    world: Res<BeltWorld>,
    old_sprites: Query<Entity, With<PartSprite>>,
    art: Res<Art>,
    grid: Res<TileGrid>,
) {
    if outcomes.read().count() == 0 && !world.is_added() {
        return;
    }
    old_sprites.iter().for_each(|entity| commands.entity(entity).despawn());

    let mut records = Vec::new();
    world.view_tiles(Rect::EVERYWHERE, &mut records);
    for record in records {
        let mut spawn = |sprite: Sprite, z, facing| {
            let transform = Transform::from_translation(grid.center(record.tile).extend(z));
            commands.spawn((PartSprite, sprite, transform.with_rotation(rotation(facing))));
        };
        let tool = world.part(record.tile).and_then(|(_, part)| Tool::of(part));
        for output in record.outputs.iter() {
            match (tool, record.figure()) {
                (Some(Tool::Belt), Figure::CurveRight) => {
                    spawn(art.sprite(Cell::Curve), BELTS, output)
                }
                (Some(Tool::Belt), Figure::CurveLeft) => {
                    spawn(Sprite { flip_y: true, ..art.sprite(Cell::Curve) }, BELTS, output);
                }
                (Some(Tool::Belt), _) => spawn(art.sprite(Cell::Belt), BELTS, output),
                _ => spawn(art.sprite(Cell::Arrow), ARROWS, output),
            }
        }
        if let Some(machine) = tool.filter(|&tool| tool != Tool::Belt) {
            spawn(art.sprite(machine.into()), MACHINES, Direction::East);
        }
    }
}

/// Turns a sprite that is drawn facing east.
pub fn rotation(facing: Direction) -> Quat {
    let (east, south) = facing.offset();
    Quat::from_rotation_z(Vec2::new(east as f32, -south as f32).to_angle())
}
