//! How a game describes the look of its items.

use std::collections::BTreeMap;

use beltwork::Kind;
use bevy_asset::Handle;
use bevy_camera::visibility::Visibility;
use bevy_color::Color;
use bevy_ecs::component::Component;
use bevy_image::{Image, TextureAtlasLayout};
use bevy_math::Vec2;
use bevy_transform::components::Transform;

/// Draws all the items of the [`BeltWorld`](crate::BeltWorld). Spawn one entity with it. Items on
/// bridges and in a free-form world are drawn as seen from above.
///
/// Each 2D camera draws the items in its view with one instanced draw. The entity behaves as one
/// large sprite: the `z` of its `Transform` orders it among other sprites, and `Visibility` and
/// `RenderLayers` hide it. The rest of its transform moves the items away from where the
/// [`TileGrid`](crate::TileGrid) puts them.
///
/// ```
/// use bevy_beltwork::{ItemSprites, Look, beltwork::Kind};
/// use bevy_color::Color;
///
/// let sprites = ItemSprites::default()
///     .with_look(Kind(0), Look::from_color(Color::BLACK))
///     .with_look(Kind(1), Look::from_color(Color::WHITE).with_size([0.2, 0.6]).rotating());
/// assert!(sprites.looks[&Kind(1)].rotates);
/// ```
#[derive(Component, Clone, Debug, Default)]
#[require(Transform, Visibility)]
#[non_exhaustive]
pub struct ItemSprites {
    /// The image of the atlas. No item is drawn until it has loaded.
    pub image: Handle<Image>,
    /// The cells of the atlas. No item is drawn until it has loaded.
    pub layout: Option<Handle<TextureAtlasLayout>>,
    /// The look of each kind.
    pub looks: BTreeMap<Kind, Look>,
    /// The look of every other kind. The default is a white square.
    pub fallback: Look,
}

impl ItemSprites {
    /// Sprites whose looks can use the cells of a texture atlas.
    pub fn from_atlas(image: Handle<Image>, layout: Handle<TextureAtlasLayout>) -> Self {
        Self { image, layout: Some(layout), ..Self::default() }
    }

    /// Sets the look of one kind.
    #[must_use]
    pub fn with_look(mut self, kind: Kind, look: Look) -> Self {
        self.looks.insert(kind, look);
        self
    }

    /// Sets the look of the kinds that have none of their own.
    #[must_use]
    pub fn with_fallback(self, fallback: Look) -> Self {
        Self { fallback, ..self }
    }
}

/// How one kind of item is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Tints the cell. With no cell, the item is a rectangle of this colour. The default is white.
    pub color: Color,
    /// An index into the atlas's layout. One that the layout lacks is logged, and counts as none.
    pub cell: Option<usize>,
    /// Its width and height in tiles. The default is a quarter of a tile each way.
    pub size: Vec2,
    /// Whether it turns with the belt. If so, draw the cell as it looks when it travels east.
    pub rotates: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self { color: Color::WHITE, cell: None, size: Vec2::splat(0.25), rotates: false }
    }
}

impl Look {
    /// A square of one colour.
    pub fn from_color(color: impl Into<Color>) -> Self {
        Self::default().with_color(color)
    }

    /// A cell of the atlas.
    pub fn from_cell(cell: usize) -> Self {
        Self { cell: Some(cell), ..Self::default() }
    }

    /// Sets its [`color`](Self::color).
    #[must_use]
    pub fn with_color(self, color: impl Into<Color>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// Sets its [`size`](Self::size).
    #[must_use]
    pub fn with_size(self, size: impl Into<Vec2>) -> Self {
        Self { size: size.into(), ..self }
    }

    /// Makes it [turn with the belt](Self::rotates).
    #[must_use]
    pub fn rotating(self) -> Self {
        Self { rotates: true, ..self }
    }
}
