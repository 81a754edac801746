//! Asks the engine for the items that each camera sees, and puts them in the render world.

use std::collections::HashMap;

use beltwork::{Tile, VisibleItem};
use bevy_asset::{AssetId, Assets};
use bevy_camera::visibility::{InheritedVisibility, RenderLayers};
use bevy_camera::{Camera, Camera2d};
use bevy_ecs::prelude::{Entity, Query, Res, ResMut, Resource, With};
use bevy_image::{Image, TextureAtlasLayout};
use bevy_math::Mat4;
use bevy_render::Extract;
use bevy_transform::components::GlobalTransform;

use super::table::LookTable;
use super::view::Worlds;
use super::viewport::visible_rect;
use super::{ItemSprites, TileGrid};

/// Identifies a draw by two entities of the main world.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DrawKey {
    pub camera: Entity,
    pub sprites: Entity,
}

/// What one camera sees of one [`ItemSprites`].
pub(super) struct Draw {
    pub items: Vec<VisibleItem>,
    pub looks: LookTable,
    pub image: AssetId<Image>,
    pub origin: Tile,
    /// Takes positions that count from `origin` to Bevy's world space.
    pub world_from_tiles: Mat4,
}

/// The draws of this frame.
#[derive(Resource, Default)]
pub(super) struct Draws(pub HashMap<DrawKey, Draw>);

type Placement = (Entity, &'static GlobalTransform, Option<&'static RenderLayers>);

pub(super) fn extract_draws(
    mut draws: ResMut<Draws>,
    mut worlds: Worlds,
    grid: Extract<Res<TileGrid>>,
    layouts: Extract<Res<Assets<TextureAtlasLayout>>>,
    cameras: Extract<Query<(Placement, &Camera), With<Camera2d>>>,
    all_sprites: Extract<Query<(Placement, &ItemSprites, &InheritedVisibility)>>,
) {
    let mut last_frame = std::mem::take(&mut draws.0);
    for ((entity, transform, layers), sprites, visibility) in &all_sprites {
        let layout = sprites.layout.as_ref().and_then(|handle| layouts.get(handle));
        let is_loading = sprites.layout.is_some() && layout.is_none();
        if !visibility.get() || is_loading {
            continue;
        }
        let looks = LookTable::new(sprites, layout);
        let world_from_tiles = transform.to_matrix() * Mat4::from_scale(grid.scale().extend(1.0));

        for ((camera_entity, camera_transform, camera_layers), camera) in &cameras {
            let shares_a_layer =
                layers.unwrap_or_default().intersects(camera_layers.unwrap_or_default());
            if !camera.is_active || !shares_a_layer {
                continue;
            }
            let clip_from_tiles = camera.clip_from_view().as_dmat4()
                * camera_transform.to_matrix().as_dmat4().inverse()
                * world_from_tiles.as_dmat4();
            let Some(rect) = visible_rect(clip_from_tiles, grid.origin, looks.radius().into())
            else {
                continue;
            };

            let key = DrawKey { camera: camera_entity, sprites: entity };
            let mut items = last_frame.remove(&key).map(|draw| draw.items).unwrap_or_default();
            worlds.view(rect, grid.origin, &mut items);
            let (looks, image, origin) = (looks.clone(), sprites.image.id(), grid.origin);
            draws.0.insert(key, Draw { items, looks, image, origin, world_from_tiles });
        }
    }
}
