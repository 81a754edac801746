//! Draws the items in view, with one instanced draw for each camera.
//!
//! In each frame, `extract` finds what each camera sees, and `view` has the engine write its
//! records into a buffer of the render world. `gpu` uploads that, and `phase` queues the draw among
//! the sprites. The shader makes a quad of each record, and finds its kind's look in the texture
//! that `table` lays out.

mod extract;
mod gpu;
mod grid;
mod phase;
mod pipeline;
mod sprites;
mod table;
mod view;
mod viewport;

use bevy_app::App;
use bevy_asset::Assets;
use bevy_core_pipeline::core_2d::Transparent2d;
use bevy_ecs::prelude::IntoScheduleConfigs;
use bevy_render::render_phase::AddRenderCommand;
use bevy_render::render_resource::SpecializedRenderPipelines;
use bevy_render::{
    ExtractSchedule, GpuResourceAppExt, Render, RenderApp, RenderStartup, RenderSystems,
};
use bevy_shader::Shader;
use bevy_sprite_render::{SpriteRenderPlugin, init_mesh_2d_pipeline};

pub use grid::TileGrid;
pub use sprites::{ItemSprites, Look};

/// Does nothing to an app with no 2D renderer, such as a server that shares the game's features.
pub(crate) fn add_to_renderer(app: &mut App) {
    if app.get_sub_app(RenderApp).is_none() || !app.is_plugin_added::<SpriteRenderPlugin>() {
        return;
    }
    let source = Shader::from_wgsl(include_str!("items.wgsl"), "bevy_beltwork/items.wgsl");
    let shader = app.world_mut().resource_mut::<Assets<Shader>>().add(source);
    app.sub_app_mut(RenderApp)
        .insert_resource(pipeline::ItemShader(shader))
        .init_resource::<extract::Draws>()
        .init_gpu_resource::<gpu::GpuDraws>()
        .init_gpu_resource::<SpecializedRenderPipelines<pipeline::ItemPipeline>>()
        .add_render_command::<Transparent2d, phase::DrawItems>()
        .add_systems(RenderStartup, pipeline::init_pipeline.after(init_mesh_2d_pipeline))
        .add_systems(ExtractSchedule, extract::extract_draws)
        .add_systems(
            Render,
            (
                phase::queue_draws.in_set(RenderSystems::Queue),
                gpu::upload_draws.in_set(RenderSystems::PrepareBindGroups),
            ),
        );
}
