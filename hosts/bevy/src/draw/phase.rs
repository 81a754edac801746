//! Queues each draw in the render phase that sorts sprites by `z`, and issues it from there.

use bevy_core_pipeline::core_2d::Transparent2d;
use bevy_ecs::prelude::{Entity, Res, ResMut};
use bevy_ecs::query::ROQueryItem;
use bevy_ecs::system::SystemParamItem;
use bevy_ecs::system::lifetimeless::{Read, SRes};
use bevy_math::FloatOrd;
use bevy_render::render_phase::{
    DrawFunctions, PhaseItem, PhaseItemExtraIndex, RenderCommand, RenderCommandResult,
    SetItemPipeline, TrackedRenderPass, ViewSortedRenderPhases,
};
use bevy_render::render_resource::{PipelineCache, SpecializedRenderPipelines};
use bevy_render::sync_world::MainEntity;
use bevy_render::view::RetainedViewEntity;
use bevy_sprite_render::{SetMesh2dViewBindGroup, ViewKeyCache};

use super::extract::{DrawKey, Draws};
use super::gpu::GpuDraws;
use super::pipeline::ItemPipeline;

pub(super) fn queue_draws(
    mut phases: ResMut<ViewSortedRenderPhases<Transparent2d>>,
    mut variants: ResMut<SpecializedRenderPipelines<ItemPipeline>>,
    draws: Res<Draws>,
    functions: Res<DrawFunctions<Transparent2d>>,
    view_keys: Res<ViewKeyCache>,
    pipeline: Res<ItemPipeline>,
    cache: Res<PipelineCache>,
) {
    for (key, draw) in &draws.0 {
        let camera = MainEntity::from(key.camera);
        let phase = phases.get_mut(&RetainedViewEntity::new(camera, None, 0));
        let (Some(phase), Some(&view_key)) = (phase, view_keys.get(&camera)) else { continue };
        phase.add_transient(Transparent2d {
            sort_key: FloatOrd(draw.world_from_tiles.w_axis.z),
            // `ItemSprites` has no entity in the render world.
            entity: (Entity::PLACEHOLDER, key.sprites.into()),
            pipeline: variants.specialize(&cache, &pipeline, view_key),
            draw_function: functions.read().id::<DrawItems>(),
            // This counts entries of the phase, and not instances.
            batch_range: 0..1,
            // No sprite has this index, so Bevy ends its batch of sprites here.
            extracted_index: usize::MAX,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        });
    }
}

pub(super) type DrawItems = (SetItemPipeline, SetMesh2dViewBindGroup<0>, DrawQuads);

pub(super) struct DrawQuads;

impl RenderCommand<Transparent2d> for DrawQuads {
    type Param = SRes<GpuDraws>;
    type ViewQuery = Read<MainEntity>;
    type ItemQuery = ();

    fn render<'w>(
        entry: &Transparent2d,
        camera: ROQueryItem<'w, '_, Self::ViewQuery>,
        _: Option<()>,
        draws: SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let key = DrawKey { camera: camera.id(), sprites: entry.main_entity().id() };
        let Some(draw) = draws.into_inner().0.get(&key).filter(|draw| draw.count > 0) else {
            return RenderCommandResult::Skip;
        };
        pass.set_bind_group(1, &draw.bind_group, &[]);
        pass.set_vertex_buffer(0, draw.instances.slice(..));
        pass.draw(0..4, 0..draw.count);
        RenderCommandResult::Success
    }
}
