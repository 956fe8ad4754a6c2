//! Turns styles, text and custom content into primitives.

mod background;
pub(crate) mod boxes;
mod fill;
mod gradient;
pub(crate) mod image;
pub(crate) mod mesh;
pub(crate) mod path;
mod placement;
mod shadow;

use bytemuck::Pod;
use glam::Vec2;
use uitk_asset::Color;

use self::mesh::Mesh;
use crate::store::record::{Head, Reveal, Stop, Word, flag, kind, words_in, words_of};
use crate::{ClipId, GlyphImage, NodeId, Rect, RenderData, RoundedRect};

/// Buffers that painters reuse, so that painting allocates nothing once they have grown.
#[derive(Default)]
pub(crate) struct Scratch {
    words: Vec<Word>,
    segments: Vec<[Vec2; 2]>,
    bands: Vec<u32>,
    stops: Vec<Stop>,
    mesh: Mesh,
    sources: Vec<usize>,
}

/// What a primitive is cut to.
#[derive(Clone, Copy)]
struct Cut {
    rect: Rect,
    outline: Option<RoundedRect>,
    reveal: Option<Reveal>,
}

impl Cut {
    fn within(self, rect: Rect) -> Self {
        Self { rect: self.rect.intersection(rect.sanitized()), ..self }
    }
}

impl From<RoundedRect> for Cut {
    fn from(shape: RoundedRect) -> Self {
        Self { rect: shape.rect, outline: shape.is_rounded().then_some(shape), reveal: None }
    }
}

impl From<Rect> for Cut {
    fn from(rect: Rect) -> Self {
        Self { rect: rect.sanitized(), outline: None, reveal: None }
    }
}

/// Takes a block's primitives, back to front. Dropping it stores them, if they differ from the block's.
pub struct Painter<'a> {
    data: &'a mut RenderData,
    words: Vec<Word>,
    block: u32,
    node: NodeId,
    clip: ClipId,
    /// The clip whose mask is being painted.
    masked: Option<ClipId>,
}

impl<'a> Painter<'a> {
    pub(crate) fn new(
        data: &'a mut RenderData,
        block: u32,
        node: NodeId,
        clip: ClipId,
        masked: Option<ClipId>,
    ) -> Self {
        Self { words: std::mem::take(&mut data.scratch.words), data, block, node, clip, masked }
    }

    /// Sets the clip of the primitives that follow.
    pub fn set_clip(&mut self, clip: ClipId) {
        self.clip = clip;
    }

    /// Fills a rectangle, rounded or not.
    pub fn fill(&mut self, shape: impl Into<RoundedRect>, color: Color) {
        self.push(kind::SOLID, shape.into().into(), color, &[] as &[Word]);
    }

    /// Draws a glyph with each texel covering `texel_size` pixels. Text that its node magnifies stays crisp when
    /// it is rasterised that much larger and drawn that much smaller.
    ///
    /// `key` stands for all that decides the glyph's image, and `rasterize` is called only if the atlas has none
    /// for it. Coverage is painted in `color`; a coloured glyph takes only its alpha.
    #[inline(always)]
    pub fn scaled_glyph<P: AsRef<[u8]>>(
        &mut self,
        key: u128,
        position: Vec2,
        texel_size: f32,
        color: Color,
        rasterize: impl FnOnce() -> Option<GlyphImage<P>>,
    ) {
        let id = match self.data.glyphs.find(key) {
            Some(id) => id,
            None => self.add_to_atlas(key, rasterize()),
        };
        self.push_glyph(id, position, texel_size, color);
    }

    #[cold]
    fn add_to_atlas<P: AsRef<[u8]>>(&mut self, key: u128, image: Option<GlyphImage<P>>) -> u32 {
        let image = image.as_ref().map(|&GlyphImage { left, top, width, height, colored, ref pixels }| {
            GlyphImage { left, top, width, height, colored, pixels: pixels.as_ref() }
        });
        self.data.glyphs.insert(key, image, &mut self.data.problems)
    }

    #[inline(always)]
    fn push_glyph(&mut self, id: u32, position: Vec2, texel_size: f32, color: Color) {
        let glyph = self.data.glyphs.get(id);
        let (texels, color) = (glyph.texels, glyph.tint(color));
        let rect = Rect::at(position + glyph.offset * texel_size, texels.size() * texel_size);
        if rect.is_empty() || color.a == 0 {
            return;
        }
        self.data.glyphs.retain(id);
        let mut head = Head::new(kind::GLYPH, 0, rect, color.to_array(), self.node.0, self.clip.0);
        head.length = words_in::<Head>() as u32 + 1;
        let [rect, rest]: [Word; 2] = bytemuck::cast(head);
        self.words.extend_from_slice(&[rect, rest, bytemuck::cast(texels)]);
    }

    /// Stores the primitives, as dropping the painter does.
    pub fn finish(self) {}

    /// Adds a record, unless it would show nothing, and returns where it starts.
    fn push<T: Pod>(&mut self, kind: u16, cut: Cut, color: Color, body: &[T]) -> Option<usize> {
        if cut.rect.is_empty() || color.a == 0 {
            return None;
        }
        let start = self.words.len();
        let flags = cut.outline.map_or(0, |_| flag::ROUNDED) | cut.reveal.map_or(0, |_| flag::REVEALED);
        let head = Head::new(kind, flags, cut.rect, color.to_array(), self.node.0, self.clip.0);
        self.words.extend_from_slice(words_of(&head));
        self.words.extend_from_slice(bytemuck::cast_slice(cut.outline.as_slice()));
        self.words.extend_from_slice(bytemuck::cast_slice(cut.reveal.as_slice()));
        self.extend(start, body);
        Some(start)
    }

    /// Adds to the last record, which begins at `start`.
    fn extend<T: Pod>(&mut self, start: usize, parts: &[T]) {
        self.words.extend_from_slice(bytemuck::cast_slice(parts));
        self.head_mut(start).length = (self.words.len() - start) as u32;
    }

    fn head_mut(&mut self, start: usize) -> &mut Head {
        bytemuck::from_bytes_mut(bytemuck::cast_slice_mut(&mut self.words[start..start + words_in::<Head>()]))
    }
}

impl Drop for Painter<'_> {
    fn drop(&mut self) {
        self.data.store(self.block, &self.words, self.masked.is_some());
        if let Some(clip) = self.masked.filter(|_| self.block != 0) {
            self.data.clips.set_mask(clip, Some(self.data.blocks.extents[self.block].words()));
        }
        self.words.clear();
        self.data.scratch.words = std::mem::take(&mut self.words);
    }
}
