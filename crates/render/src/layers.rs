//! What both submitters need to know of the paint order: where things land, and where filter layers cut in.

use std::ops::Range;

use crate::filter::Effect;
use crate::store::record::{Record, kind};
use crate::{Rect, RenderData};

/// How far beyond the panel a layer is drawn for the sake of blurs that reach in.
const MARGIN_LIMIT: f32 = 512.0;
/// All the layers of a panel exist at once. This many pixels take about a gigabyte on a GPU.
const PIXEL_BUDGET: f32 = 128e6;
/// A layer's textures grow in steps of this many pixels, so that a moving layer keeps its own.
pub(crate) const SIZE_STEP: u32 = 64;

pub(crate) enum Step {
    /// A stretch of the draw list.
    Entries(Range<usize>),
    /// The filtered picture of the layer with this index.
    Layer(usize),
}

impl RenderData {
    /// What makes up a layer, or the whole panel, back to front.
    pub(crate) fn steps(&self, layer: Option<usize>) -> impl Iterator<Item = Step> {
        let layers = &self.order.layers;
        let (mut entries, mut nested) = match layer {
            Some(index) => (self.order.entries_of(&layers[index]), index + 1..layers[index].nested_end),
            None => (0..self.order.entries.len(), 0..layers.len()),
        };
        std::iter::from_fn(move || {
            let next = (!nested.is_empty()).then(|| self.order.entries_of(&layers[nested.start]));
            let stop = next.as_ref().map_or(entries.end, |next| next.start);
            if entries.start < stop {
                return Some(Step::Entries(std::mem::replace(&mut entries.start, stop)..stop));
            }
            entries.start = next?.end;
            let index = nested.start;
            nested.start = layers[index].nested_end;
            Some(Step::Layer(index))
        })
    }

    /// The primitives in a stretch of the draw list.
    pub(crate) fn drawn(&self, entries: Range<usize>) -> impl Iterator<Item = (usize, Record<'_>)> {
        entries
            .filter(|&entry| self.order.entries[entry] != 0)
            .map(|entry| (entry, Record::at(&self.blocks.words, self.order.entries[entry] as usize)))
    }

    /// A layer's filters, transformed as its node is.
    pub(crate) fn filters(&self, layer: usize) -> impl Iterator<Item = Effect> {
        let node = self.order.layers[layer].node;
        let matrix = self.nodes.world[node.0 as usize].transform().matrix2;
        self.nodes.filters(node).iter().filter_map(move |filter| filter.transformed(matrix))
    }

    /// The part of `area` that a clip chain may let through.
    pub(crate) fn clipped(&self, area: Rect, clip: u32) -> Rect {
        self.clips.chain(clip).fold(area, |area, (_, clip)| {
            area.intersection(clip.shape.rect.transformed(self.nodes.world[clip.node as usize].transform()))
        })
    }

    /// Works out the whole pixels of the panel that each layer needs, which may be none.
    pub(crate) fn layer_areas(&self, panel: Rect, areas: &mut Vec<Rect>) {
        let layers = &self.order.layers;
        let reach = |layer| self.filters(layer).map(|filter| filter.reach()).sum::<f32>();
        areas.clear();
        areas.resize(layers.len(), Rect::NOTHING);
        // Outermost first: what can be seen of each layer.
        for parent in std::iter::once(None).chain((0..layers.len()).map(Some)) {
            let outer = parent.map_or(panel, |parent| areas[parent]);
            for step in self.steps(parent) {
                if let Step::Layer(layer) = step {
                    let seen = self.clipped(outer, layers[layer].clip.0).sanitized();
                    areas[layer] = seen.grown(reach(layer)).intersection(panel.grown(MARGIN_LIMIT));
                }
            }
        }
        // Innermost first: how much of that its content covers.
        for layer in (0..layers.len()).rev() {
            // What is out of reach must not count, as it is stored in one panel and culled in its twin.
            let (mut content, seen) = (Rect::NOTHING, areas[layer].sanitized().rounded_out());
            let mut add = |area: Rect| {
                if !area.intersection(seen).is_empty() {
                    content = content.union(area);
                }
            };
            for step in self.steps(Some(layer)) {
                match step {
                    Step::Layer(nested) => add(areas[nested]),
                    Step::Entries(entries) => self.drawn(entries).for_each(|(_, record)| {
                        let transform = self.nodes.world[record.head.node() as usize].transform();
                        add(self.clipped(record.extent().transformed(transform), record.head.clip));
                    }),
                }
            }
            areas[layer] = areas[layer].intersection(content.grown(reach(layer))).sanitized().rounded_out();
        }
        keep_within_budget(areas);
    }
}

/// Empties the areas that the earlier ones leave no room for.
fn keep_within_budget(areas: &mut [Rect]) {
    let mut room = PIXEL_BUDGET;
    for area in areas.iter_mut().filter(|area| !area.is_empty()) {
        match (area.size() + SIZE_STEP as f32).element_product() {
            pixels if pixels <= room => room -= pixels,
            _ => *area = Rect::default(),
        }
    }
}

impl Record<'_> {
    /// All that it may colour, in its own space. A glyph fades out over half a texel beyond its image.
    pub fn extent(&self) -> Rect {
        self.head.rect.grown(if self.head.kind() == kind::GLYPH { 0.5 } else { 0.0 })
    }
}
