//! The program's own 3D scene: a field of pillars. Nothing here knows about the UI.

use glam::{Mat4, Vec3};
use uitk::render::wgpu;
use uitk::window::Screen;

use crate::hud::Game;

/// `SIDE` in the shader, squared.
const PILLARS: u32 = 36 * 36;
const SKY: wgpu::Color = wgpu::Color { r: 0.04, g: 0.06, b: 0.13, a: 1.0 };

pub struct Scene {
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    depth: Option<wgpu::TextureView>,
}

impl Scene {
    pub const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some("scene"),
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: Self::DEPTH_FORMAT,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            multiview_mask: None,
            cache: None,
        });
        let uniforms = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("scene"),
            size: size_of::<[f32; 20]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("scene"),
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        });
        Self { pipeline, uniforms, group, depth: None }
    }

    /// Begins the frame's one render pass, draws the scene, and leaves the pass open.
    pub fn draw<'a>(
        &mut self,
        screen: &Screen,
        encoder: &'a mut wgpu::CommandEncoder,
        view: &wgpu::TextureView,
        game: &Game,
    ) -> wgpu::RenderPass<'a> {
        let size = view.texture().size();
        let (sine, cosine) = (0.6 + game.time * 0.08).sin_cos();
        let camera = Mat4::perspective_rh(0.8, size.width as f32 / size.height as f32, 0.5, 80.0)
            * Mat4::look_at_rh(Vec3::new(17.0 * cosine, 9.0, 17.0 * sine), Vec3::Y, Vec3::Y);
        let numbers = [&camera.to_cols_array()[..], &game.since_used, &[game.time]].concat();
        screen.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&numbers));

        self.depth.take_if(|depth| depth.texture().size() != size);
        let depth = self.depth.get_or_insert_with(|| depth_buffer(&screen.device, size));
        let store = wgpu::StoreOp::Store;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(SKY), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..30, 0..PILLARS);
        pass
    }
}

fn depth_buffer(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("depth"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: Scene::DEPTH_FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
