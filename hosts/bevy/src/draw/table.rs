//! Lays out the looks as a texture that the shader indexes by kind. It is a texture because WebGL 2
//! has no storage buffers, and a uniform buffer is too small for 65,536 kinds.

use beltwork::Kind;
use bevy_color::ColorToComponents;
use bevy_image::TextureAtlasLayout;
use bevy_log::warn_once;
use bevy_math::Vec2;
use bytemuck::{Pod, Zeroable};

use super::{ItemSprites, Look};

/// `items.wgsl` has the same two constants.
pub(super) const LOOKS_PER_ROW: usize = 256;
pub(super) const TEXELS_PER_LOOK: usize = 3;

/// A look as the shader reads it, in texels of four floats.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(super) struct PackedLook {
    /// Linear RGBA.
    color: [f32; 4],
    /// The top left and bottom right corners of the cell, in pixels.
    cell: [f32; 4],
    size: [f32; 2],
    /// These two are 0 or 1.
    rotates: f32,
    has_cell: f32,
}

impl PackedLook {
    fn new(look: &Look, layout: Option<&TextureAtlasLayout>) -> Self {
        let cell = look.cell.and_then(|index| {
            let cell = layout.and_then(|layout| layout.textures.get(index));
            if cell.is_none() {
                warn_once!("a Look uses cell {index}, which the atlas of its ItemSprites lacks");
            }
            cell
        });
        let corners = cell.map(|cell| [cell.min.x, cell.min.y, cell.max.x, cell.max.y]);
        Self {
            color: look.color.to_linear().to_f32_array(),
            cell: corners.unwrap_or_default().map(|pixels| pixels as f32),
            size: look.size.into(),
            rotates: look.rotates.into(),
            has_cell: cell.is_some().into(),
        }
    }
}

/// The looks of one [`ItemSprites`]. It lists only the kinds that have a look, so it is cheap to
/// build and compare in every frame.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct LookTable {
    /// Sorted by kind.
    looks: Vec<(Kind, PackedLook)>,
    fallback: PackedLook,
}

impl LookTable {
    pub fn new(sprites: &ItemSprites, layout: Option<&TextureAtlasLayout>) -> Self {
        let pack = |look| PackedLook::new(look, layout);
        let looks = sprites.looks.iter().map(|(&kind, look)| (kind, pack(look))).collect();
        Self { looks, fallback: pack(&sprites.fallback) }
    }

    /// How far any part of an item can be from its centre, in tiles.
    pub fn radius(&self) -> f32 {
        let looks = self.looks.iter().map(|(_, look)| look).chain([&self.fallback]);
        looks.map(|look| Vec2::from(look.size).length() / 2.0).fold(0.0, f32::max)
    }

    /// The texture's contents, in whole rows. The last look is always the fallback, so the shader
    /// can clamp a higher kind to it.
    pub fn rows(&self) -> Vec<PackedLook> {
        let kinds = self.looks.last().map_or(0, |(kind, _)| usize::from(kind.0) + 1);
        let mut rows = vec![self.fallback; (kinds + 1).next_multiple_of(LOOKS_PER_ROW)];
        for &(kind, look) in &self.looks {
            rows[usize::from(kind.0)] = look;
        }
        rows
    }
}
