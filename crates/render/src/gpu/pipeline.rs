//! The pipelines, and what every panel shares.

use std::sync::{Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use wgpu::{BindingType, BufferBindingType, TextureFormat, TextureViewDimension};

use super::Target;
use super::mirror::texture_descriptor;
use super::variant::Variant;
use crate::mask_limit::SLOT_COUNT;

const DRAW_SHADER: &str = concat!(
    include_str!("color.wgsl"),
    include_str!("primitives.wgsl"),
    include_str!("gradient.wgsl"),
    include_str!("shadow.wgsl"),
    include_str!("draw.wgsl")
);
const FILTER_SHADER: &str = concat!(include_str!("color.wgsl"), include_str!("filter.wgsl"));

/// Once this many pipelines exist, one that has more than a panel needs will do. Panels of every mix of content
/// would otherwise compile hundreds.
const EXACT_VARIANTS: usize = 32;

/// Whether shaders read and write a format in linear light.
pub(super) fn is_linear(format: TextureFormat) -> bool {
    use TextureFormat::*;
    format.has_srgb_suffix() || matches!(format, Rgba16Float | Rgba32Float | Rg11b10Ufloat | Rgb9e5Ufloat)
}

pub(super) struct Pipelines {
    pub panel_layout: wgpu::BindGroupLayout,
    pub batch_layout: wgpu::BindGroupLayout,
    pub filter_layout: wgpu::BindGroupLayout,
    pub sampler: wgpu::Sampler,
    /// Fills the slots that a batch does not use.
    pub blank: wgpu::TextureView,
    pub host: Target,
    /// Layers blend as the host's target does.
    pub layer_format: TextureFormat,
    shader: wgpu::ShaderModule,
    /// The drawing pipelines compiled so far.
    variants: Mutex<FxHashMap<(Variant, Target), wgpu::RenderPipeline>>,
    /// Most hosts never need it.
    filter: OnceLock<wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, target: Target) -> Self {
        let buffer = |ty| BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let (storage, uniform) =
            (buffer(BufferBindingType::Storage { read_only: true }), buffer(BufferBindingType::Uniform));
        let sample_type = wgpu::TextureSampleType::Float { filterable: true };
        let [texture, atlas] = [TextureViewDimension::D2, TextureViewDimension::D2Array]
            .map(|view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false });
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let panel_layout = layout(device, [storage, storage, storage, storage, atlas, atlas, sampler]);
        let batch_layout = layout(device, std::iter::once(uniform).chain([texture; SLOT_COUNT]));
        let shader = module(device, DRAW_SHADER);
        let linear = wgpu::FilterMode::Linear;
        Self {
            host: target,
            filter_layout: layout(device, [uniform, texture, sampler]),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: linear,
                min_filter: linear,
                ..Default::default()
            }),
            blank: device
                .create_texture(&texture_descriptor([1, 1], TextureFormat::Rgba8Unorm))
                .create_view(&Default::default()),
            layer_format: if is_linear(target.format) {
                TextureFormat::Rgba8UnormSrgb
            } else {
                TextureFormat::Rgba8Unorm
            },
            variants: Mutex::default(),
            filter: OnceLock::new(),
            panel_layout,
            batch_layout,
            shader,
        }
    }

    /// The pipeline that draws primitives into the host's pass or a layer. It is compiled when first asked for.
    pub fn drawing(&self, device: &wgpu::Device, variant: Variant, target: Target) -> wgpu::RenderPipeline {
        let layouts = [Some(&self.panel_layout), Some(&self.batch_layout)];
        let compile = || pipeline(device, &self.shader, &layouts, target, &variant.constants());
        let mut variants = self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        let able =
            variants.iter().filter(|((known, for_target), _)| *for_target == target && known.covers(variant));
        match able.min_by_key(|((known, _), _)| known.size()) {
            Some((_, pipeline)) if variants.len() >= EXACT_VARIANTS => pipeline.clone(),
            _ => variants.entry((variant, target)).or_insert_with(compile).clone(),
        }
    }

    /// The pipeline that filters a layer.
    pub fn filter(&self, device: &wgpu::Device) -> &wgpu::RenderPipeline {
        self.filter.get_or_init(|| {
            let layouts = [Some(&self.filter_layout)];
            pipeline(device, &module(device, FILTER_SHADER), &layouts, self.layer_format.into(), &[])
        })
    }

    pub fn compiled(&self) -> usize {
        let variants = self.variants.lock().unwrap_or_else(PoisonError::into_inner);
        variants.len() + usize::from(self.filter.get().is_some())
    }
}

fn module(device: &wgpu::Device, source: &'static str) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: Some("uitk"),
        source: wgpu::ShaderSource::Wgsl(source.into()),
    })
}

fn layout(device: &wgpu::Device, types: impl IntoIterator<Item = BindingType>) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries: Vec<_> = (0..)
        .zip(types)
        .map(|(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None })
        .collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("uitk"), entries: &entries })
}

/// Binds resources in the order of their bindings.
pub(super) fn bind_group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("uitk"), layout, entries: &entries })
}

/// Begins a pass on one attachment, which it first clears if given a colour.
pub(super) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations {
        load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear),
        store: wgpu::StoreOp::Store,
    };
    let color_attachments =
        &[Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("uitk"),
        color_attachments,
        ..Default::default()
    })
}

fn pipeline(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    target: Target,
    constants: &[(&str, f64)],
) -> wgpu::RenderPipeline {
    let label = Some("uitk");
    let constants = &[constants, &[("LINEAR", f64::from(is_linear(target.format)))]].concat();
    let compilation_options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label,
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        })),
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: compilation_options.clone(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState::default(),
        depth_stencil: target.depth_stencil.map(|format| wgpu::DepthStencilState {
            format,
            depth_write_enabled: format.has_depth_aspect().then_some(false),
            depth_compare: format.has_depth_aspect().then_some(target.depth_compare),
            stencil: wgpu::StencilState::default(),
            bias: wgpu::DepthBiasState::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.sample_count, ..Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options,
            targets: &[Some(wgpu::ColorTargetState {
                format: target.format,
                blend,
                write_mask: wgpu::ColorWrites::ALL,
            })],
        }),
        multiview_mask: None,
        cache: None,
    })
}
