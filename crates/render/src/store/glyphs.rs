//! The glyph cache. Stored primitives hold references, so only glyphs that nothing shows are evicted, and only
//! when their room is needed or fonts change: the atlas is as large as the most text ever held at once.

use glam::Vec2;
use rustc_hash::FxHashMap;
use uitk_asset::Color;

use super::atlas::{Atlas, PAGE_SIZE, Spot};
use super::record::Texels;
use super::slab::Slab;
use crate::Problem;

/// Transparent texels around each glyph, which its edges fade into when it is scaled or turned.
const GUTTER: usize = 1;
/// Glyphs without pixels never fill the atlas, so their number alone triggers an eviction.
const BLANK_LIMIT: usize = 4096;

/// A rasterised glyph.
#[derive(Clone, Debug, Default)]
pub struct GlyphImage<P = Vec<u8>> {
    /// Pixels from the pen position rightward to the image's left edge.
    pub left: i32,
    /// Pixels from the pen position upward to the image's top edge.
    pub top: i32,
    /// Columns.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// Whether `pixels` is premultiplied RGBA, and not one byte of coverage each.
    pub colored: bool,
    /// Rows from the top, without padding.
    pub pixels: P,
}

#[derive(Default)]
pub(crate) struct Glyph {
    /// From the pen position to the top left corner.
    pub offset: Vec2,
    pub texels: Texels,
    users: u32,
    listed_unused: bool,
    spot: Option<Spot>,
    key: u128,
}

impl Glyph {
    /// What its texels are multiplied by in text of a colour.
    #[inline]
    pub fn tint(&self, color: Color) -> Color {
        if self.texels.has(Texels::COLORED) { Color { a: color.a, ..Color::WHITE } } else { color }
    }
}

pub(crate) struct Glyphs {
    pub coverage: Atlas,
    /// Shared with small pictures.
    pub color: Atlas,
    pub rasterized: u64,
    /// Whether the next commit forgets all that nothing shows.
    pub needs_sweep: bool,
    /// 0 for a glyph that draws nothing.
    by_key: FxHashMap<u128, u32>,
    glyphs: Slab<Glyph>,
    unused: Vec<u32>,
    blanks: usize,
}

impl Default for Glyphs {
    fn default() -> Self {
        Self {
            coverage: Atlas::new(1),
            color: Atlas::new(4),
            rasterized: 0,
            needs_sweep: false,
            by_key: FxHashMap::default(),
            glyphs: Slab::reserving_zero(),
            unused: Vec::new(),
            blanks: 0,
        }
    }
}

impl Glyphs {
    #[inline]
    pub fn find(&self, key: u128) -> Option<u32> {
        self.by_key.get(&key).copied()
    }

    /// Glyph 0 has no size.
    #[inline]
    pub fn get(&self, id: u32) -> &Glyph {
        &self.glyphs[id]
    }

    #[inline]
    pub fn retain(&mut self, id: u32) {
        self.glyphs[id].users += 1;
    }

    #[inline]
    pub fn release(&mut self, id: u32) {
        let glyph = &mut self.glyphs[id];
        glyph.users -= 1;
        if glyph.users == 0 && !std::mem::replace(&mut glyph.listed_unused, true) {
            self.unused.push(id);
        }
    }

    /// Returns 0 for a glyph that draws nothing.
    pub fn insert(
        &mut self,
        key: u128,
        image: Option<GlyphImage<&[u8]>>,
        problems: &mut Vec<Problem>,
    ) -> u32 {
        self.rasterized += 1;
        let id = image.filter(|image| image.width > 0 && image.height > 0).map_or(0, |image| {
            self.place(key, &image).unwrap_or_else(|| {
                Problem::GlyphDropped { width: image.width, height: image.height }.report(problems);
                0
            })
        });
        self.blanks += usize::from(id == 0);
        if self.blanks > BLANK_LIMIT + self.glyphs.items.len() {
            self.evict_blanks();
        }
        self.by_key.insert(key, id);
        id
    }

    fn atlas(&mut self, colored: bool) -> &mut Atlas {
        if colored { &mut self.color } else { &mut self.coverage }
    }

    /// Finds room, evicting unused glyphs before adding a page.
    pub fn allocate(&mut self, colored: bool, size: [usize; 2]) -> Option<Spot> {
        self.atlas(colored).allocate(size).or_else(|| {
            self.evict_unused();
            self.atlas(colored).allocate_or_grow(size)
        })
    }

    fn place(&mut self, key: u128, image: &GlyphImage<&[u8]>) -> Option<u32> {
        let size = [image.width as usize, image.height as usize];
        let fits = size.iter().all(|&length| length <= PAGE_SIZE - 2 * GUTTER);
        if !fits || image.pixels.len() != size[0] * size[1] * self.atlas(image.colored).channels {
            return None;
        }
        let padded = size.map(|length| length + 2 * GUTTER);
        let spot = self.allocate(image.colored, padded);
        // A glyph that finds the atlas full counts as blank, but must be tried again later.
        self.needs_sweep |= spot.is_none();
        let spot = spot?;
        let atlas = self.atlas(image.colored);
        atlas.rows_mut(spot, [0, 0], padded).for_each(|row| row.fill(0));
        atlas.write(spot, [GUTTER; 2], size, image.pixels);

        let offset = Vec2::new(image.left as f32, -(image.top as f32));
        let id = self.glyphs.insert(Glyph {
            offset,
            spot: Some(spot),
            key,
            listed_unused: true,
            ..Glyph::default()
        });
        self.unused.push(id);
        self.glyphs[id].texels = Texels {
            origin: spot.origin.map(|at| at + GUTTER as u16),
            size: size.map(|length| length as u16),
            page: spot.page,
            flags: if image.colored { Texels::COLORED } else { 0 },
            id,
        };
        Some(id)
    }

    pub fn collect_garbage(&mut self) {
        if std::mem::take(&mut self.needs_sweep) {
            self.evict_unused();
            self.evict_blanks();
        }
    }

    fn evict_blanks(&mut self) {
        self.by_key.retain(|_, id| *id != 0);
        self.blanks = 0;
    }

    fn evict_unused(&mut self) {
        while let Some(id) = self.unused.pop() {
            self.glyphs[id].listed_unused = false;
            if let Glyph { users: 0, spot: Some(spot), texels, key, .. } = self.glyphs[id] {
                self.atlas(texels.has(Texels::COLORED)).free(spot);
                self.by_key.remove(&key);
                self.glyphs.remove(id);
            }
        }
    }
}
