//! Uploads each draw's records, looks and placement to the graphics card.

use std::collections::HashMap;

use beltwork::Tile;
use bevy_ecs::prelude::{Res, ResMut, Resource};
use bevy_render::render_asset::RenderAssets;
use bevy_render::render_resource::{
    BindGroup, BindGroupEntries, Buffer, BufferDescriptor, BufferUsages, Extent3d, PipelineCache,
    TextureDataOrder, TextureDescriptor, TextureDimension, TextureFormat, TextureUsages,
    TextureView,
};
use bevy_render::renderer::{RenderDevice, RenderQueue};
use bevy_render::texture::GpuImage;
use bytemuck::{Pod, Zeroable};

use super::extract::{DrawKey, Draws};
use super::pipeline::ItemPipeline;
use super::table::{LOOKS_PER_ROW, LookTable, TEXELS_PER_LOOK};

/// `Grid` in the shader.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct GridUniform {
    world_from_tiles: [f32; 16],
    origin: Tile,
    padding: [u32; 2],
}

pub(super) struct GpuDraw {
    pub instances: Buffer,
    pub count: u32,
    pub bind_group: BindGroup,
    grid: Buffer,
    /// The texture of looks, and the table that it was made from.
    looks: (TextureView, LookTable),
}

/// The draws that are ready. One whose image has not loaded is missing.
#[derive(Resource, Default)]
pub(super) struct GpuDraws(pub HashMap<DrawKey, GpuDraw>);

pub(super) fn upload_draws(
    mut gpu_draws: ResMut<GpuDraws>,
    draws: Res<Draws>,
    images: Res<RenderAssets<GpuImage>>,
    pipeline: Res<ItemPipeline>,
    cache: Res<PipelineCache>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    let uploader = Uploader { device: &device, queue: &queue };
    let mut last_frame = std::mem::take(&mut gpu_draws.0);
    for (&key, draw) in &draws.0 {
        let Some(atlas) = images.get(draw.image) else { continue };
        let (instances, grid, looks) = match last_frame.remove(&key) {
            Some(old) => (Some(old.instances), Some(old.grid), Some(old.looks)),
            None => (None, None, None),
        };

        let (instances, count) = uploader.buffer(instances, BufferUsages::VERTEX, &draw.items);
        let world_from_tiles = draw.world_from_tiles.to_cols_array();
        let uniform = GridUniform { world_from_tiles, origin: draw.origin, padding: [0; 2] };
        let (grid, _) = uploader.buffer(grid, BufferUsages::UNIFORM, &[uniform]);
        let looks = looks
            .filter(|(_, table)| *table == draw.looks)
            .unwrap_or_else(|| (uploader.looks(&draw.looks), draw.looks.clone()));

        let bind_group = device.create_bind_group(
            "beltwork_items",
            &cache.get_bind_group_layout(&pipeline.layout),
            &BindGroupEntries::sequential((
                grid.as_entire_binding(),
                &looks.0,
                &atlas.texture_view,
                &atlas.sampler,
            )),
        );
        gpu_draws.0.insert(key, GpuDraw { instances, count, bind_group, grid, looks });
    }
}

struct Uploader<'a> {
    device: &'a RenderDevice,
    queue: &'a RenderQueue,
}

impl Uploader<'_> {
    /// Writes records to the old buffer if they fit, or else to a new one. Also returns how many it
    /// wrote, which is all of them unless they exceed the device's largest buffer.
    fn buffer<T: Pod>(
        &self,
        old: Option<Buffer>,
        usage: BufferUsages,
        records: &[T],
    ) -> (Buffer, u32) {
        let limit = self.device.limits().max_buffer_size.min(u32::MAX.into());
        let count = records.len().min(limit as usize / size_of::<T>());
        if count < records.len() {
            bevy_log::warn_once!("only {count} of the items in view fit in a buffer of this GPU");
        }
        let bytes: &[u8] = bytemuck::cast_slice(&records[..count]);
        let size = bytes.len() as u64;
        let buffer = old.filter(|buffer| buffer.size() >= size).unwrap_or_else(|| {
            self.device.create_buffer(&BufferDescriptor {
                label: Some("beltwork_items"),
                size: size.next_power_of_two().min(limit),
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        (buffer, count as u32)
    }

    fn looks(&self, table: &LookTable) -> TextureView {
        let rows = table.rows();
        let descriptor = TextureDescriptor {
            label: Some("beltwork_looks"),
            size: Extent3d {
                width: (LOOKS_PER_ROW * TEXELS_PER_LOOK) as u32,
                height: (rows.len() / LOOKS_PER_ROW) as u32,
                depth_or_array_layers: 1,
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: TextureDimension::D2,
            format: TextureFormat::Rgba32Float,
            usage: TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let (order, bytes) = (TextureDataOrder::default(), bytemuck::cast_slice(&rows));
        let texture = self.device.create_texture_with_data(self.queue, &descriptor, order, bytes);
        texture.create_view(&Default::default())
    }
}
