//! Filter layers: each is drawn to a texture of its own, filtered there, and kept until it changes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};

use super::batches::{Batches, Planner, Uniforms};
use super::mirror::{Uploader, texture_descriptor};
use super::pipeline::{Pipelines, bind_group, cleared_pass};
use super::variant::Variant;
use crate::filter::Effect;
use crate::{Rect, RenderData};

/// Textures grow in steps of this many pixels, so that a moving layer keeps its own.
const SIZE_STEP: u32 = 64;
/// The largest standard deviation of one blur pass, in strides.
const STAGE_SIGMA: f32 = 4.0;

/// `Effect` in `filter.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct EffectUniforms {
    matrix: [f32; 16],
    offset: [f32; 4],
    stride: Vec2,
    sigma: f32,
    unused: f32,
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

pub(super) struct LayerTarget {
    /// The part of the panel that it holds, from its textures' top left.
    pub area: Rect,
    entries: Range<usize>,
    effects: Vec<Effect>,
    /// The first holds the picture. Each filter pass draws to the second, and then they swap.
    views: [wgpu::TextureView; 2],
    uniforms: wgpu::Buffer,
    batches: Batches,
}

impl LayerTarget {
    /// A target that can hold `area`, which is `old` if that has the right size.
    pub fn fitting(old: Option<Self>, uploader: &Uploader, pipelines: &Pipelines, area: Rect) -> Self {
        let limit = uploader.device.limits().max_texture_dimension_2d;
        let size = area.size().as_uvec2().map(|length| length.next_multiple_of(SIZE_STEP).min(limit));
        old.filter(|old| old.size() == size).unwrap_or_else(|| {
            let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::RENDER_ATTACHMENT;
            let descriptor =
                wgpu::TextureDescriptor { usage, ..texture_descriptor(size.into(), pipelines.layer_format) };
            Self {
                area: Rect::default(),
                entries: 0..0,
                effects: Vec::new(),
                views: [(); 2]
                    .map(|()| uploader.device.create_texture(&descriptor).create_view(&Default::default())),
                uniforms: uploader.buffer(size_of::<EffectUniforms>() as u64, wgpu::BufferUsages::UNIFORM),
                batches: Batches::default(),
            }
        })
    }

    fn size(&self) -> UVec2 {
        UVec2::new(self.picture().texture().width(), self.picture().texture().height())
    }

    pub fn picture(&self) -> &wgpu::TextureView {
        &self.views[0]
    }

    /// Whether it was last drawn over the same area, from the same stretch of the draw list, with these filters.
    pub fn is_set_up_for(&self, data: &RenderData, layer: usize, area: Rect) -> bool {
        self.area == area
            && self.entries == data.order.entries_of(&data.order.layers[layer])
            && self.effects.iter().copied().eq(data.filters(layer))
    }

    /// `nested` holds the layers after this one.
    pub fn draw(
        &mut self,
        planner: &mut Planner,
        panel: &wgpu::BindGroup,
        variant: Variant,
        layer: usize,
        area: Rect,
        nested: &[Option<Self>],
    ) {
        let (data, pipelines) = (planner.data, planner.pipelines);
        (self.area, self.entries) = (area, data.order.entries_of(&data.order.layers[layer]));
        self.effects.clear();
        self.effects.extend(data.filters(layer));
        let uniforms = Uniforms::flat(area, self.size().as_vec2());
        self.batches.plan(planner, uniforms, Some(layer), nested);

        let uploader = &mut *planner.uploader;
        let draw = pipelines.drawing(uploader.device, variant, pipelines.layer_format.into());
        self.batches.draw(
            &mut cleared_pass(uploader.encoder, self.picture(), wgpu::Color::TRANSPARENT),
            &draw,
            panel,
        );
        for effect in data.filters(layer) {
            let none = EffectUniforms::zeroed();
            match effect {
                Effect::Blur(sigma) => {
                    for (stride, sigma) in blur_stages(sigma) {
                        for direction in Vec2::AXES {
                            self.filter(
                                uploader,
                                pipelines,
                                EffectUniforms { stride: direction * stride, sigma, ..none },
                            );
                        }
                    }
                }
                Effect::ColorMatrix { matrix, offset } => {
                    self.filter(
                        uploader,
                        pipelines,
                        EffectUniforms { matrix: matrix.to_cols_array(), offset: offset.into(), ..none },
                    );
                }
            }
        }
    }

    fn filter(&mut self, uploader: &mut Uploader, pipelines: &Pipelines, uniforms: EffectUniforms) {
        uploader.write(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        let resources = [
            self.uniforms.as_entire_binding(),
            wgpu::BindingResource::TextureView(self.picture()),
            wgpu::BindingResource::Sampler(&pipelines.sampler),
        ];
        let group = bind_group(uploader.device, &pipelines.filter_layout, resources);
        let filter = pipelines.filter(uploader.device);
        self.views.swap(0, 1);
        let mut pass = cleared_pass(uploader.encoder, self.picture(), wgpu::Color::TRANSPARENT);
        pass.set_pipeline(filter);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
