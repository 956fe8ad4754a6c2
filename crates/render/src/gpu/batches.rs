//! Splits a stretch of the draw list into draw calls. One ends only at a filter layer, or at a picture that
//! finds all the texture slots taken.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2};

use super::View;
use super::filters::LayerTarget;
use super::mirror::Uploader;
use super::pipeline::{Pipelines, bind_group};
use super::textures::Textures;
use crate::layers::Step;
use crate::mask_limit::SLOT_COUNT;
use crate::{Rect, RenderData};

const VERTICES_PER_ENTRY: u32 = 6;
const NO_PICTURE: u32 = u32::MAX;
/// Holds the first slot for the layer that a batch draws.
const LAYER: u32 = u32::MAX - 1;

/// `Batch` in `draw.wgsl`.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    to_clip_space: [f32; 16],
    pub area: Rect,
    pictures: [u32; SLOT_COUNT],
    layer: Rect,
    target_size: Vec2,
    layer_clip: u32,
    panel_size: [u16; 2],
}

impl Uniforms {
    /// For drawing an area of the panel, pixel for pixel, at the top left of a target.
    pub fn flat(area: Rect, target_size: Vec2) -> Self {
        let Rect { min, max } = Rect::at(area.min, target_size.max(Vec2::ONE));
        let to_clip_space = Mat4::orthographic_lh(min.x, max.x, max.y, min.y, 0.0, 1.0).to_cols_array();
        Self { to_clip_space, area, ..Self::zeroed() }
    }

    pub fn for_view(view: View) -> Self {
        match view {
            View::Screen(size) => Self::flat(Rect::at(Vec2::ZERO, size.as_vec2()), size.as_vec2()),
            View::World { panel_size, matrix, viewport_size } => Self {
                to_clip_space: matrix.to_cols_array(),
                area: Rect::at(Vec2::ZERO, panel_size.as_vec2()),
                target_size: viewport_size.as_vec2(),
                ..Self::zeroed()
            },
        }
    }
}

type Views = [wgpu::TextureView; SLOT_COUNT];

struct Batch {
    entries: Range<usize>,
    uniforms: Option<Uniforms>,
    buffer: wgpu::Buffer,
    views: Views,
    group: wgpu::BindGroup,
}

/// The pictures with textures of their own that a batch shows.
#[derive(Clone, Copy)]
struct Slots([u32; SLOT_COUNT]);

impl Slots {
    const EMPTY: Self = Self([NO_PICTURE; SLOT_COUNT]);

    /// Takes in as many of the pictures as fit, and says whether all did.
    fn add(&mut self, mut pictures: impl Iterator<Item = u32>) -> bool {
        pictures.all(|id| {
            self.0.iter_mut().find(|slot| [id, NO_PICTURE].contains(slot)).map(|slot| *slot = id).is_some()
        })
    }
}

/// What planning needs.
pub(super) struct Planner<'a, 'b> {
    pub uploader: &'a mut Uploader<'b>,
    pub pipelines: &'a Pipelines,
    pub textures: &'a mut Textures,
    pub data: &'a RenderData,
    pub panel_size: Vec2,
}

/// The draw calls of one pass. Their buffers and bind groups are reused from plan to plan.
#[derive(Default)]
pub(super) struct Batches {
    batches: Vec<Batch>,
    planned: usize,
}

impl Batches {
    pub fn len(&self) -> usize {
        self.batches.len()
    }

    /// Plans a layer, or the whole panel. `targets` holds the layers from the first one nested in it onward.
    pub fn plan(
        &mut self,
        planner: &mut Planner,
        uniforms: Uniforms,
        layer: Option<usize>,
        targets: &[Option<LayerTarget>],
    ) {
        let data = planner.data;
        let mut all = Slots::EMPTY;
        let all_fit = all.add(data.pictures.textures_in_use.iter().copied());
        self.planned = 0;
        for step in data.steps(layer) {
            match step {
                Step::Entries(entries) if all_fit => self.push(planner, entries, uniforms, all, None),
                Step::Entries(entries) => {
                    let (mut start, mut slots) = (entries.start, Slots::EMPTY);
                    for (entry, record) in data.drawn(entries.clone()) {
                        let (needed, before) = (|| data.textures_of(Some(record), record.head.clip), slots);
                        if !slots.add(needed()) {
                            self.push(planner, start..entry, uniforms, before, None);
                            (start, slots) = (entry, Slots::EMPTY);
                            slots.add(needed());
                        }
                    }
                    self.push(planner, start..entries.end, uniforms, slots, None);
                }
                Step::Layer(nested) => {
                    let Some(target) = &targets[nested - layer.map_or(0, |layer| layer + 1)] else {
                        continue;
                    };
                    let layer_clip = data.order.layers[nested].clip.0;
                    let mut slots = Slots::EMPTY;
                    slots.add(std::iter::once(LAYER).chain(data.textures_of(None, layer_clip)));
                    let uniforms = Uniforms { layer: target.area, layer_clip, ..uniforms };
                    self.push(planner, 0..1, uniforms, slots, Some(target.picture()));
                }
            }
        }
        self.batches.truncate(self.planned);
    }

    fn push(
        &mut self,
        planner: &mut Planner,
        entries: Range<usize>,
        uniforms: Uniforms,
        slots: Slots,
        layer: Option<&wgpu::TextureView>,
    ) {
        if entries.is_empty() {
            return;
        }
        let Planner { uploader, pipelines, textures, data, panel_size } = planner;
        let views: Views = std::array::from_fn(|slot| match (slots.0[slot], layer) {
            (LAYER, Some(layer)) => layer.clone(),
            (NO_PICTURE, _) => pipelines.blank.clone(),
            (id, _) => textures.view(uploader, &data.pictures, id).unwrap_or_else(|| pipelines.blank.clone()),
        });
        let bind = |buffer: &wgpu::Buffer| {
            let resources = std::iter::once(buffer.as_entire_binding())
                .chain(views.iter().map(wgpu::BindingResource::TextureView));
            bind_group(uploader.device, &pipelines.batch_layout, resources)
        };
        if self.planned == self.batches.len() {
            let buffer = uploader.buffer(size_of::<Uniforms>() as u64, wgpu::BufferUsages::UNIFORM);
            self.batches.push(Batch {
                entries: 0..0,
                uniforms: None,
                group: bind(&buffer),
                buffer,
                views: views.clone(),
            });
        }
        let batch = &mut self.batches[self.planned];
        if batch.views != views {
            batch.group = bind(&batch.buffer);
            batch.views = views;
        }
        let uniforms = Uniforms { pictures: slots.0, panel_size: panel_size.as_u16vec2().into(), ..uniforms };
        if batch.uniforms.replace(uniforms) != Some(uniforms) {
            uploader.write(&batch.buffer, 0, bytemuck::bytes_of(&uniforms));
        }
        batch.entries = entries;
        self.planned += 1;
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        panel: &wgpu::BindGroup,
    ) {
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, panel, &[]);
        for Batch { entries, group, .. } in &self.batches {
            pass.set_bind_group(1, group, &[]);
            pass.draw(
                entries.start as u32 * VERTICES_PER_ENTRY..entries.end as u32 * VERTICES_PER_ENTRY,
                0..1,
            );
        }
    }
}
