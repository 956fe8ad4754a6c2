//! A picture in a texture, and the passes that filter it.

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec2, Vec2, Vec4};

use super::mirror::{Uploader, texture_descriptor};
use super::pipeline::{Pipelines, begin_pass, bind_group};
use crate::filter::Effect;

/// The largest standard deviation of one blur pass, in strides.
const STAGE_SIGMA: f32 = 4.0;

/// `Effect` in `filter.wgsl`, which describes the operations.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pass {
    matrix: [f32; 16],
    offset: [f32; 4],
    stride: Vec2,
    sigma: f32,
    operation: u32,
}

impl Pass {
    const MATRIX: u32 = 0;
    const BLUR: u32 = 1;
    const COPY: u32 = 2;
    const REDUCE_ENCODED: u32 = 3;
    const REDUCE_LINEAR: u32 = 4;

    fn new(operation: u32, stride: Vec2) -> Self {
        Self { operation, stride, ..Self::zeroed() }
    }

    fn matrix(matrix: Mat4, offset: Vec4, shift: Vec2) -> Self {
        Self { matrix: matrix.to_cols_array(), offset: offset.into(), ..Self::new(Self::MATRIX, shift) }
    }
}

/// Splits a blur into stages whose variances add up to its own, each as a stride and a deviation in strides.
/// What one stage has smoothed the next can sample sparsely, so a wide blur costs little more than a narrow one.
fn blur_stages(sigma: f32) -> impl Iterator<Item = (f32, f32)> {
    let (mut variance_left, mut widest) = (sigma * sigma, 1.0);
    std::iter::from_fn(move || {
        widest *= STAGE_SIGMA;
        let stage = (variance_left > 0.005).then(|| variance_left.sqrt().min(widest))?;
        variance_left -= stage * stage;
        let stride = (stage / STAGE_SIGMA).ceil();
        Some((stride, stage / stride))
    })
}

pub(super) struct Filtered {
    /// The first holds the picture. Each pass draws to the second, and then they swap.
    views: [wgpu::TextureView; 2],
    /// Holds the picture while its shadow is made.
    aside: Option<wgpu::TextureView>,
    uniforms: wgpu::Buffer,
}

fn target(uploader: &Uploader, pipelines: &Pipelines, size: UVec2) -> wgpu::TextureView {
    let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
    let descriptor =
        wgpu::TextureDescriptor { usage, ..texture_descriptor(size.into(), pipelines.layer_format) };
    uploader.device.create_texture(&descriptor).create_view(&Default::default())
}

impl Filtered {
    pub fn new(uploader: &Uploader, pipelines: &Pipelines, size: UVec2) -> Self {
        Self {
            views: [(); 2].map(|()| target(uploader, pipelines, size)),
            aside: None,
            uniforms: uploader.buffer(size_of::<Pass>() as u64, wgpu::BufferUsages::UNIFORM),
        }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.picture().texture().width(), self.picture().texture().height())
    }

    pub fn picture(&self) -> &wgpu::TextureView {
        &self.views[0]
    }

    /// Replaces the picture by an opaque copy of a texture of any size.
    pub fn reduce(
        &mut self,
        uploader: &mut Uploader,
        pipelines: &Pipelines,
        source: &wgpu::TextureView,
        is_linear: bool,
    ) {
        let operation = if is_linear { Pass::REDUCE_LINEAR } else { Pass::REDUCE_ENCODED };
        self.draw(uploader, pipelines, source, Pass::new(operation, self.size().as_vec2().recip()));
    }

    pub fn apply(&mut self, uploader: &mut Uploader, pipelines: &Pipelines, effect: Effect) {
        match effect {
            Effect::Blur(sigma) => {
                for (stride, sigma) in blur_stages(sigma) {
                    for direction in Vec2::AXES {
                        self.filter(
                            uploader,
                            pipelines,
                            Pass { sigma, ..Pass::new(Pass::BLUR, direction * stride) },
                        );
                    }
                }
            }
            Effect::ColorMatrix { matrix, offset } => {
                self.filter(uploader, pipelines, Pass::matrix(matrix, offset, Vec2::ZERO));
            }
            Effect::DropShadow { shift, sigma, color } => {
                let alpha = Mat4::from_diagonal(Vec4::W * color.w);
                self.filter(uploader, pipelines, Pass::matrix(alpha, color.with_w(0.0), shift.round()));
                let spare = self.aside.take().unwrap_or_else(|| target(uploader, pipelines, self.size()));
                let original = std::mem::replace(&mut self.views[1], spare);
                self.apply(uploader, pipelines, Effect::Blur(sigma));
                self.draw(uploader, pipelines, &original, Pass::new(Pass::COPY, Vec2::ZERO));
                self.aside = Some(original);
            }
        }
    }

    fn filter(&mut self, uploader: &mut Uploader, pipelines: &Pipelines, pass: Pass) {
        self.views.swap(0, 1);
        self.draw(uploader, pipelines, &self.views[1], pass);
    }

    /// A copy goes over the picture, and any other pass replaces it.
    fn draw(
        &self,
        uploader: &mut Uploader,
        pipelines: &Pipelines,
        source: &wgpu::TextureView,
        uniforms: Pass,
    ) {
        uploader.write(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let resources = [
            self.uniforms.as_entire_binding(),
            wgpu::BindingResource::TextureView(source),
            wgpu::BindingResource::Sampler(&pipelines.sampler),
        ];
        let group = bind_group(uploader.device, &pipelines.filter_layout, resources);
        let filter = pipelines.filter(uploader.device);
        let clear = (uniforms.operation != Pass::COPY).then_some(wgpu::Color::TRANSPARENT);
        let mut pass = begin_pass(uploader.encoder, self.picture(), clear);
        pass.set_pipeline(filter);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
