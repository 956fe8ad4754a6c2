//! The render data of one panel.
//!
//! A [`RenderData`] holds
//!
//! - **spatial nodes** ([`NodeId`]): nested transforms and opacities;
//! - **clips** ([`Clip`]): chains of shapes, each in a node's space and with an optional alpha mask;
//! - **blocks** ([`Block`]): each element's primitives, written by a [`Painter`];
//! - **the paint order** ([`OrderBuilder`]): the blocks to draw, and the filter layers among them.
//!
//! Each refers to the others by index, so changing one rewrites and uploads nothing else. The runtime edits
//! them and then commits. Ids are only meaningful to the render data that made them, and nothing may be drawn with
//! a freed node or clip.
//!
//! ```
//! use uitk_asset::Color;
//! use uitk_render::{Block, ClipId, NodeId, Rect, RenderData};
//!
//! let mut data = RenderData::default();
//! let mut block = Block::default();
//! data.paint(&mut block, NodeId::ROOT, ClipId::NONE).fill(Rect::new(8.0, 8.0, 40.0, 20.0), Color::WHITE);
//! data.order().block(&block);
//! data.commit();
//! assert_eq!(data.stats().primitives_written, 1);
//! ```

use std::sync::Arc;

use glam::{Affine2, Vec2};
use image::RgbaImage;
use uitk_asset::{Bundle, Filter, Image, Mask, Name, Overflow, TextureFilter, VisualStyle};

use crate::filter::Effect;
use crate::paint::Scratch;
use crate::store::blocks::Blocks;
use crate::store::clips::Clips;
use crate::store::features::Features;
use crate::store::glyphs::Glyphs;
use crate::store::nodes::Nodes;
use crate::store::order::Order;
use crate::store::pictures::Pictures;
use crate::store::record::{Record, Texels, Word, flag, kind};
use crate::{Block, Clip, ClipId, NodeId, OrderBuilder, Painter, Problem};

/// Work done since the render data was made, and what it holds now.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Primitives in blocks that were painted differently from before.
    pub primitives_written: u64,
    /// Spatial nodes whose place or opacity in the panel changed.
    pub nodes_updated: u64,
    /// Glyphs that were not in the atlas.
    pub glyphs_rasterized: u64,
    /// Picture files decoded.
    pub pictures_decoded: u64,
    /// Bytes of primitives held now.
    pub primitive_bytes: usize,
    /// Pictures held now, in the atlas or as textures.
    pub pictures_held: usize,
    /// Atlas pages held now.
    pub atlas_pages: usize,
}

/// Everything that one panel draws, as its last update left it. Any number of renderers can draw it.
#[derive(Default)]
pub struct RenderData {
    pub(crate) nodes: Nodes,
    pub(crate) clips: Clips,
    pub(crate) blocks: Blocks,
    pub(crate) order: Order,
    pub(crate) glyphs: Glyphs,
    pub(crate) pictures: Pictures,
    /// What has ever been painted into blocks, and into masks.
    pub(crate) features: Features,
    pub(crate) mask_features: Features,
    pub(crate) problems: Vec<Problem>,
    pub(crate) scratch: Scratch,
    /// Tells a renderer which panel this is, and when it is gone.
    pub(crate) identity: Arc<()>,
    stats: Stats,
}

impl RenderData {
    /// A number that stays the same, from one update to another, only if the picture does.
    pub fn revision(&self) -> u64 {
        self.nodes.world.clock()
            + self.nodes.filter_clock
            + self.clips.records.clock()
            + self.blocks.words.clock()
            + self.order.entries.clock()
            + self.order.layer_clock
            + self.pictures.clock
    }

    /// The work done so far, and the memory held now.
    pub fn stats(&self) -> Stats {
        Stats {
            glyphs_rasterized: self.glyphs.rasterized,
            pictures_decoded: self.pictures.decoded,
            pictures_held: self.pictures.count(),
            atlas_pages: self.glyphs.coverage.page_count() + self.glyphs.color.page_count(),
            ..self.stats
        }
    }
}

#[doc(hidden)]
impl RenderData {
    /// Makes a node that does not yet move or fade anything.
    pub fn create_node(&mut self, parent: NodeId) -> NodeId {
        self.nodes.create(parent)
    }

    /// Places a node in its parent. Opacity multiplies down to each primitive. A parent that is the node's own
    /// descendant is ignored, so re-parent from the top down.
    pub fn set_node(&mut self, node: NodeId, parent: NodeId, transform: Affine2, opacity: f32) {
        self.nodes.set(node, parent, transform, opacity);
    }

    /// Sets the filters of the layer that [`OrderBuilder::begin_layer`] makes with this node. `scale` is the
    /// panel's.
    pub fn set_filters(&mut self, node: NodeId, filters: &[Filter], scale: f32) {
        self.nodes.set_filters(node, filters.iter().filter_map(|&filter| Effect::new(filter, scale)));
    }

    /// Frees a node. Its children pass to its parent.
    pub fn free_node(&mut self, node: NodeId) {
        self.nodes.free(node);
    }

    /// Makes a clip, with no mask.
    pub fn create_clip(&mut self, clip: Clip) -> ClipId {
        self.clips.create(clip)
    }

    /// Changes a clip, keeping its mask. No primitive is rewritten.
    pub fn set_clip(&mut self, id: ClipId, clip: Clip) {
        self.clips.set(id, clip);
    }

    /// Paints a clip's mask, in the space of its node: what it lets through is multiplied by the alpha of what
    /// is painted. Meshes and mesh modifiers have no effect on a mask.
    pub fn paint_mask(&mut self, clip: ClipId) -> Painter<'_> {
        let block = self.clips.mask_block(clip).map_or(0, |block| self.blocks.ensure(block));
        Painter::new(self, block, NodeId::ROOT, ClipId::NONE, Some(clip))
    }

    /// Leaves a clip without a mask.
    pub fn clear_mask(&mut self, clip: ClipId) {
        if let Some(block) = self.clips.mask_block(clip).map(std::mem::take) {
            self.release(block);
            self.clips.set_mask(clip, None);
        }
    }

    /// Frees a clip and its mask.
    pub fn free_clip(&mut self, clip: ClipId) {
        self.clear_mask(clip);
        self.clips.free(clip);
    }

    /// Replaces a block's primitives with those given to the painter, in the space of `node` and under `clip`.
    /// The block keeps its place in the paint order, however many there are.
    pub fn paint(&mut self, block: &mut Block, node: NodeId, clip: ClipId) -> Painter<'_> {
        let block = self.blocks.ensure(block);
        Painter::new(self, block, node, clip, None)
    }

    /// Frees a block, and takes it out of the paint order.
    pub fn release(&mut self, block: Block) {
        if block.0 != 0 {
            self.store(block.0, &[], false);
            self.order.vacate(block.0, self.blocks.extents.remove(block.0).place);
        }
    }

    /// Replaces the paint order. Blocks that are left out keep their primitives, and are not drawn.
    pub fn order(&mut self) -> OrderBuilder<'_> {
        self.order.rebuild(&mut self.blocks)
    }

    /// Works out what follows from the edits since the last call. Call it before submitting; with no edits it
    /// does nothing.
    pub fn commit(&mut self) {
        self.stats.nodes_updated += self.nodes.commit();
        self.order.commit(&self.blocks);
        self.check_masks();
        self.pictures.collect_garbage(&mut self.glyphs);
        self.glyphs.collect_garbage();
    }

    /// Has the next commit free the glyphs that nothing shows, for when their fonts have been closed.
    pub fn release_unused_glyphs(&mut self) {
        self.glyphs.needs_sweep = true;
    }

    /// Sets where images are looked up. Decoded files are kept if the new bundle has the same bytes for them.
    /// Elements show the new images once they are painted again.
    pub fn set_bundle(&mut self, bundle: Bundle) {
        self.pictures.set_bundle(bundle);
    }

    /// Sets where the vector images that the bundle lacks are looked up. They stand in for textures, so
    /// unlike the bundle's they do not mask an element that clips.
    pub fn set_built_in_images(&mut self, images: Bundle) {
        self.pictures.set_built_in(images);
    }

    /// Supplies straight-alpha sRGB pixels under an image's name, in place of any that the bundle has.
    ///
    /// Returns whether the elements that show it must be measured and painted again. They need not be when it
    /// replaces pixels of the same size and filter.
    pub fn set_picture(&mut self, name: &Name, pixels: RgbaImage, filter: TextureFilter) -> bool {
        self.pictures.supply(name, Pictures::from_image(pixels.into(), u32::MAX, filter), &mut self.glyphs)
    }

    /// Withdraws what the host supplied under a name, and returns whether there was anything.
    pub fn remove_picture(&mut self, name: &Name) -> bool {
        self.pictures.supply(name, None, &mut self.glyphs)
    }

    /// An image's natural size in UI pixels. Nothing is decoded.
    pub fn image_size(&self, name: &Name) -> Option<Vec2> {
        let supplied = self.pictures.supplied(name).map(|picture| picture.full_size);
        supplied.or_else(|| Some(self.pictures.image(name)?.size().into()))
    }

    /// Whether an element's background masks its descendants: with `mask`, or as a vector image on an element
    /// that clips.
    pub fn background_masks(&self, style: &VisualStyle, overflow: Overflow) -> bool {
        let image = || self.pictures.bundle.images.get(style.background_image.last()?.asset()?.as_str());
        style.mask != Mask::None
            || overflow != Overflow::Visible
                && image().is_some_and(|image| matches!(**image, Image::Vector(_)))
    }

    /// Takes what could not be drawn since the last call.
    pub fn take_problems(&mut self) -> impl Iterator<Item = Problem> {
        self.problems.drain(..)
    }

    pub(crate) fn assert_committed(&self) {
        assert!(
            self.nodes.is_settled() && self.order.is_settled(),
            "call `RenderData::commit` before submitting"
        );
    }

    /// Replaces a block's records with new ones, whose glyphs and pictures are already retained.
    pub(crate) fn store(&mut self, block: u32, words: &[Word], is_mask: bool) {
        let old = self.blocks.extents[block].words();
        release(self.blocks.records(block), &mut self.glyphs, &mut self.pictures);
        if self.blocks.holds(block, words) {
            return;
        }
        self.stats.primitive_bytes -= old.len() * size_of::<Word>();
        if block != 0 && self.blocks.store(block, words) {
            self.stats.primitive_bytes += size_of_val(words);
            let features = if is_mask { &mut self.mask_features } else { &mut self.features };
            let mut stride = None;
            for record in Record::all(words, 0..words.len()) {
                let length = if record.head.has(flag::SOURCE) { 0 } else { record.head.length };
                stride = Some(if stride.is_none_or(|stride| stride == length) { length } else { 0 });
                features.add(record);
                if is_mask && record.picture().is_some_and(|texels| texels.has(Texels::OWN_TEXTURE)) {
                    (self.clips.has_had_large_masks, self.clips.have_large_masks_changed) = (true, true);
                }
                self.stats.primitives_written += 1;
            }
            self.blocks.extents[block].stride = stride.unwrap_or(0);
        } else {
            release(Record::all(words, 0..words.len()), &mut self.glyphs, &mut self.pictures);
            if block != 0 {
                Problem::OutOfRoom.report(&mut self.problems);
            }
        }
        if block != 0 {
            self.order.touch(block, self.blocks.extents[block].place);
        }
    }
}

fn release<'a>(records: impl Iterator<Item = Record<'a>>, glyphs: &mut Glyphs, pictures: &mut Pictures) {
    records.for_each(|record| match record.head.kind() {
        kind::GLYPH => glyphs.release(record.body::<Texels>().id),
        kind::IMAGE => pictures.release(record.body::<Texels>().id),
        _ => {}
    });
}
