//! Filter layers: each is drawn to a texture of its own, filtered there, and kept until it changes.

use std::ops::Range;

use super::batches::{Batches, Planner, Uniforms};
use super::effects::Filtered;
use super::mirror::Uploader;
use super::pipeline::{Pipelines, begin_pass};
use super::variant::Variant;
use crate::filter::Effect;
use crate::layers::SIZE_STEP;
use crate::{Rect, RenderData};

pub(super) struct LayerTarget {
    /// The part of the panel that it holds, from its textures' top left.
    pub area: Rect,
    entries: Range<usize>,
    effects: Vec<Effect>,
    filtered: Filtered,
    batches: Batches,
}

impl LayerTarget {
    /// A target that can hold `area`, which is `old` if that has the right size.
    pub fn fitting(old: Option<Self>, uploader: &Uploader, pipelines: &Pipelines, area: Rect) -> Self {
        let limit = uploader.device.limits().max_texture_dimension_2d;
        let size = area.size().as_uvec2().map(|length| length.next_multiple_of(SIZE_STEP).min(limit));
        old.filter(|old| old.filtered.size() == size).unwrap_or_else(|| Self {
            area: Rect::default(),
            entries: 0..0,
            effects: Vec::new(),
            filtered: Filtered::new(uploader, pipelines, size),
            batches: Batches::default(),
        })
    }

    pub fn picture(&self) -> &wgpu::TextureView {
        self.filtered.picture()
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
        let uniforms = Uniforms::flat(area, self.filtered.size().as_vec2());
        self.batches.plan(planner, uniforms, Some(layer), nested);

        let uploader = &mut *planner.uploader;
        let draw = pipelines.drawing(uploader.device, variant, pipelines.layer_format.into());
        self.batches.draw(
            &mut begin_pass(uploader.encoder, self.picture(), Some(wgpu::Color::TRANSPARENT)),
            &draw,
            panel,
        );
        data.filters(layer).for_each(|effect| self.filtered.apply(uploader, pipelines, effect));
    }
}
