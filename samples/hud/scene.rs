//! The program's own 3D scene: a field of pillars. Nothing here knows about the UI.

use glam::{Mat4, Vec3};
use uitk::render::wgpu;
use uitk::window::Screen;

use crate::hud::Game;

/// `SIDE` in the shader, squared.
const PILLARS: u32 = 36 * 36;
const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SKY: wgpu::Color = wgpu::Color { r: 0.04, g: 0.06, b: 0.13, a: 1.0 };

pub struct Scene {
    pipeline: wgpu::RenderPipeline,
    uniforms: wgpu::Buffer,
    group: wgpu::BindGroup,
    attachments: Option<[wgpu::TextureView; 2]>,
    blitter: wgpu::util::TextureBlitter,
}

impl Scene {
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
                format: DEPTH_FORMAT,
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
        Self {
            pipeline,
            uniforms,
            group,
            attachments: None,
            blitter: wgpu::util::TextureBlitter::new(device, format),
        }
    }

    /// The texture that the scene is drawn to, and its depth buffer.
    pub fn attachments(&mut self, screen: &Screen, size: [u32; 2]) -> [wgpu::TextureView; 2] {
        let size = size.map(|side| side.max(1));
        self.attachments.take_if(|[color, _]| [color.texture().width(), color.texture().height()] != size);
        let create =
            || [screen.format(), DEPTH_FORMAT].map(|format| attachment(&screen.device, size, format));
        self.attachments.get_or_insert_with(create).clone()
    }

    /// Draws the scene to its texture, and copies that to the screen.
    pub fn draw(
        &self,
        screen: &Screen,
        encoder: &mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
        game: &Game,
    ) {
        let Some([view, depth]) = &self.attachments else { return };
        let size = view.texture().size();
        let (sine, cosine) = (0.6 + game.time * 0.08).sin_cos();
        let camera = Mat4::perspective_rh(0.8, size.width as f32 / size.height as f32, 0.5, 80.0)
            * Mat4::look_at_rh(Vec3::new(17.0 * cosine, 9.0, 17.0 * sine), Vec3::Y, Vec3::Y);
        let numbers = [&camera.to_cols_array()[..], &game.since_used, &[game.time]].concat();
        screen.queue.write_buffer(&self.uniforms, 0, bytemuck::cast_slice(&numbers));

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
        drop(pass);
        self.blitter.copy(&screen.device, encoder, view, output);
    }
}

fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("scene"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}
