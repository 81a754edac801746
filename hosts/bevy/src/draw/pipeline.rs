//! The render pipeline, which reads the engine's view records as its instances.

use std::mem::offset_of;
use std::sync::Arc;

use beltwork::VisibleItem;
use bevy_asset::Handle;
use bevy_ecs::prelude::{Commands, Res, Resource};
use bevy_mesh::{MeshVertexBufferLayout, MeshVertexBufferLayoutRef, VertexBufferLayout};
use bevy_render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy_render::render_resource::{
    BindGroupLayoutDescriptor, BindGroupLayoutEntries, PrimitiveTopology, RenderPipelineDescriptor,
    SamplerBindingType, ShaderStages, SpecializedMeshPipeline, SpecializedRenderPipeline,
    TextureSampleType, VertexAttribute, VertexFormat, VertexStepMode,
};
use bevy_shader::Shader;
use bevy_sprite_render::{Mesh2dPipeline, Mesh2dPipelineKey};

#[derive(Resource)]
pub(super) struct ItemShader(pub Handle<Shader>);

#[derive(Resource)]
pub(super) struct ItemPipeline {
    /// The layout of bind group 1. Group 0 is Bevy's own, for the view.
    pub layout: BindGroupLayoutDescriptor,
    shader: Handle<Shader>,
    mesh_pipeline: Mesh2dPipeline,
}

pub(super) fn init_pipeline(
    mut commands: Commands,
    shader: Res<ItemShader>,
    mesh_pipeline: Res<Mesh2dPipeline>,
) {
    let grid = uniform_buffer_sized(false, None);
    let looks = texture_2d(TextureSampleType::Float { filterable: false });
    let atlas = texture_2d(TextureSampleType::Float { filterable: true });
    let entries = BindGroupLayoutEntries::sequential(
        ShaderStages::VERTEX_FRAGMENT,
        (grid, looks, atlas, sampler(SamplerBindingType::Filtering)),
    );
    commands.insert_resource(ItemPipeline {
        layout: BindGroupLayoutDescriptor::new("beltwork_items", &entries),
        shader: shader.0.clone(),
        mesh_pipeline: mesh_pipeline.clone(),
    });
}

impl SpecializedRenderPipeline for ItemPipeline {
    type Key = Mesh2dPipelineKey;

    /// Starts from Bevy's pipeline for a transparent 2D mesh. That has the view's format,
    /// multisampling, tone mapping and depth test, so the items match the sprites around them.
    fn specialize(&self, view_key: Self::Key) -> RenderPipelineDescriptor {
        let no_attributes = MeshVertexBufferLayout::new(Vec::new(), VertexBufferLayout::default());
        let no_mesh = MeshVertexBufferLayoutRef(Arc::new(no_attributes));
        let mut pipeline = self
            .mesh_pipeline
            .specialize(view_key | Mesh2dPipelineKey::BLEND_ALPHA, &no_mesh)
            .expect("Bevy's 2D pipeline requires no vertex attribute");

        pipeline.label = Some("beltwork_items".into());
        pipeline.layout[1] = self.layout.clone();
        pipeline.primitive.topology = PrimitiveTopology::TriangleStrip;
        pipeline.vertex.buffers = vec![instance_layout()];
        pipeline.vertex.shader = self.shader.clone();
        if let Some(fragment) = &mut pipeline.fragment {
            fragment.shader = self.shader.clone();
        }
        pipeline
    }
}

/// The fields of a [`VisibleItem`] that `Item` in the shader has, in the same order.
fn instance_layout() -> VertexBufferLayout {
    let fields = [
        (offset_of!(VisibleItem, tile), VertexFormat::Sint32x2),
        (offset_of!(VisibleItem, offset), VertexFormat::Float32x2),
        (offset_of!(VisibleItem, heading), VertexFormat::Float32),
        // Two zero bytes follow the kind.
        (offset_of!(VisibleItem, kind), VertexFormat::Uint32),
    ];
    let attributes = fields.into_iter().zip(0..).map(|((offset, format), shader_location)| {
        VertexAttribute { format, offset: offset as u64, shader_location }
    });
    VertexBufferLayout {
        array_stride: size_of::<VisibleItem>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: attributes.collect(),
    }
}
