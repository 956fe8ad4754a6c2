//! One panel's state on the GPU, and the steps that bring it up to date.

use super::batches::{Batches, Planner, Uniforms};
use super::filters::LayerTarget;
use super::mirror::{Mirror, Uploader};
use super::pipeline::{Pipelines, bind_group};
use super::textures::Textures;
use super::variant::Variant;
use super::{Submission, View};
use crate::layers::Step;
use crate::store::pictures::Pixels;
use crate::{Rect, RenderData};

/// How far each of the render data's tables had come.
#[derive(Clone, Copy, Default, PartialEq)]
struct Clocks {
    words: u64,
    entries: u64,
    nodes: u64,
    clips: u64,
    layers: u64,
    pictures: u64,
}

impl Clocks {
    fn of(data: &RenderData) -> Self {
        Self {
            words: data.blocks.words.clock(),
            entries: data.order.entries.clock(),
            nodes: data.nodes.world.clock(),
            clips: data.clips.records.clock(),
            layers: data.order.layer_clock,
            pictures: data.pictures.clock,
        }
    }
}

#[derive(Default)]
pub(super) struct Panel {
    /// The revision and the view that were last prepared.
    prepared: Option<(u64, View)>,
    clocks: Clocks,
    variant: Variant,
    pipeline: Option<wgpu::RenderPipeline>,
    buffers: [Mirror<wgpu::Buffer>; 4],
    atlases: [Mirror<wgpu::TextureView>; 2],
    group: Option<wgpu::BindGroup>,
    textures: Textures,
    batches: Batches,
    layers: Vec<Option<LayerTarget>>,
    layer_areas: Vec<Rect>,
    /// Which layers were drawn by the last call.
    layers_drawn: Vec<bool>,
    /// Whether a layer or a backdrop shows a texture of the host's, which may change at any time.
    is_live: bool,
}

impl Panel {
    /// A panel whose shader has at least what `variant` has.
    pub fn new(variant: Variant) -> Self {
        Self { variant, ..Self::default() }
    }

    pub fn prepare(
        &mut self,
        uploader: &mut Uploader,
        pipelines: &Pipelines,
        data: &RenderData,
        view: View,
    ) -> Submission {
        let (mut layers_drawn, mut backdrops_drawn) = (0, 0);
        let before = self.prepared.replace((data.revision(), view));
        if before != self.prepared || self.is_live {
            let variant = self.variant.grown_for(data, view);
            if std::mem::replace(&mut self.variant, variant) != variant || self.pipeline.is_none() {
                self.pipeline = Some(pipelines.drawing(uploader.device, variant, pipelines.host));
            }
            self.upload(uploader, pipelines, data);
            let (clocks, uniforms) = (Clocks::of(data), Uniforms::for_view(view));
            if clocks.pictures != self.clocks.pictures {
                self.textures.drop_freed(&data.pictures);
            }
            let panel_size = uniforms.area.size();
            backdrops_drawn = self.textures.backdrops.draw(uploader, pipelines, data, panel_size);
            self.is_live = backdrops_drawn > 0 && matches!(data.pictures.scene, Pixels::Host(_));
            layers_drawn = self.draw_layers(uploader, pipelines, data, uniforms.area, backdrops_drawn > 0);
            let has_only_moved =
                Clocks { nodes: clocks.nodes, ..self.clocks } == clocks && backdrops_drawn == 0;
            if !(has_only_moved && self.layers.is_empty() && before.is_some_and(|(_, before)| before == view))
            {
                let mut planner =
                    Planner { uploader, pipelines, textures: &mut self.textures, data, panel_size };
                self.batches.plan(&mut planner, uniforms, None, &self.layers);
            }
            self.clocks = clocks;
        }
        Submission {
            draw_calls: self.batches.len() as u32,
            layers_drawn,
            backdrops_drawn,
            ..Submission::default()
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        if let (Some(pipeline), Some(group)) = (&self.pipeline, &self.group) {
            self.batches.draw(pass, pipeline, group);
        }
    }

    fn upload(&mut self, uploader: &mut Uploader, pipelines: &Pipelines, data: &RenderData) {
        let ([words, entries, nodes, clips], [coverage, color]) = (&mut self.buffers, &mut self.atlases);
        let mut replaced = false;
        let resources = [
            words.update(uploader, &data.blocks.words, &mut replaced).as_entire_binding(),
            entries.update(uploader, &data.order.entries, &mut replaced).as_entire_binding(),
            nodes.update(uploader, &data.nodes.world, &mut replaced).as_entire_binding(),
            clips.update(uploader, &data.clips.records, &mut replaced).as_entire_binding(),
            wgpu::BindingResource::TextureView(coverage.update(
                uploader,
                &data.glyphs.coverage,
                &mut replaced,
            )),
            wgpu::BindingResource::TextureView(color.update(uploader, &data.glyphs.color, &mut replaced)),
            wgpu::BindingResource::Sampler(&pipelines.sampler),
        ];
        if replaced {
            self.group = Some(bind_group(uploader.device, &pipelines.panel_layout, resources));
        }
    }

    /// Draws the layers that changed, innermost first, and counts them.
    fn draw_layers(
        &mut self,
        uploader: &mut Uploader,
        pipelines: &Pipelines,
        data: &RenderData,
        panel: Rect,
        has_new_backdrops: bool,
    ) -> u32 {
        data.layer_areas(panel, &mut self.layer_areas);
        self.layers.resize_with(self.layer_areas.len(), || None);
        self.layers_drawn.resize(self.layer_areas.len(), false);
        let Some(group) = &self.group else { return 0 };
        let mut count = 0;
        for (layer, &area) in self.layer_areas.iter().enumerate().rev() {
            if area.is_empty() {
                self.layers_drawn[layer] = self.layers[layer].take().is_some();
                continue;
            }
            let mut target = LayerTarget::fitting(self.layers[layer].take(), uploader, pipelines, area);
            let is_live = shows_host_texture(data, layer, has_new_backdrops);
            self.is_live |= is_live;
            self.layers_drawn[layer] =
                is_live || !target.is_set_up_for(data, layer, area) || self.has_changed(data, layer);
            if self.layers_drawn[layer] {
                let mut planner = Planner {
                    uploader,
                    pipelines,
                    textures: &mut self.textures,
                    data,
                    panel_size: panel.size(),
                };
                target.draw(&mut planner, group, self.variant, layer, area, &self.layers[layer + 1..]);
                count += 1;
            }
            self.layers[layer] = Some(target);
        }
        count
    }

    /// Whether anything that a layer's content is drawn from was written since the last call.
    fn has_changed(&self, data: &RenderData, layer: usize) -> bool {
        let since = self.clocks;
        let one = |index: u32| index as usize..index as usize + 1;
        let node_changed = |node| data.nodes.world.touched_since(one(node), since.nodes);
        let words_changed = |words| data.blocks.words.touched_since(words, since.words);
        let clip_changed = |clip| {
            data.clips.chain(clip).any(|(id, clip)| {
                data.clips.records.touched_since(one(id), since.clips)
                    || node_changed(clip.node)
                    || clip.mask().is_some_and(words_changed)
            })
        };
        (since.layers, since.pictures) != (data.order.layer_clock, data.pictures.clock)
            || data.steps(Some(layer)).any(|step| match step {
                Step::Layer(nested) => {
                    self.layers_drawn[nested] || clip_changed(data.order.layers[nested].clip.0)
                }
                Step::Entries(entries) => {
                    data.order.entries.touched_since(entries.clone(), since.entries)
                        || data.drawn(entries).any(|(_, record)| {
                            std::iter::once(record)
                                .chain(record.source())
                                .any(|record| words_changed(record.offset..record.end()))
                                || node_changed(record.head.node())
                                || clip_changed(record.head.clip)
                        })
                }
            })
    }
}

fn shows_host_texture(data: &RenderData, layer: usize, has_new_backdrops: bool) -> bool {
    let is_hosts = |id| match data.pictures.get(id).pixels {
        Pixels::Host(_) => true,
        Pixels::Backdrop(_) => has_new_backdrops,
        Pixels::Bitmap(_) | Pixels::Freed => false,
    };
    data.pictures.textures_in_use.iter().copied().any(is_hosts)
        && data.steps(Some(layer)).any(|step| match step {
            Step::Layer(nested) => data.textures_of(None, data.order.layers[nested].clip.0).any(is_hosts),
            Step::Entries(entries) => data
                .drawn(entries)
                .any(|(_, record)| data.textures_of(Some(record), record.head.clip).any(is_hosts)),
        })
}
