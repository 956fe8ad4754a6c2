//! How a primitive is stored: a run of 16-byte words, read alike by the shader and the CPU submitter.
//!
//! ```text
//! Head | RoundedRect if ROUNDED | Reveal if REVEALED | the body of its kind | a path if PATH
//! ```
//!
//! The kind says how the primitive is coloured. The head's rectangle and the optional parts each cut it, so
//! any paint goes with any shape and a primitive pays only for the parts that it has.
//! `gpu/primitives.wgsl` mirrors these layouts.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use crate::{Rect, RoundedRect};

pub(crate) type Word = [u32; 4];

/// Straight-alpha sRGB.
pub(crate) type Rgba = [u8; 4];

pub(crate) const fn words_in<T>() -> usize {
    size_of::<T>() / size_of::<Word>()
}

pub(crate) fn words_of<T: Pod>(part: &T) -> &[Word] {
    bytemuck::cast_slice(std::slice::from_ref(part))
}

/// What colours a primitive, and so which body it has.
pub(crate) mod kind {
    /// The head's colour alone. No body.
    pub const SOLID: u16 = 1;
    /// Body: [`Border`](super::Border).
    pub const BORDER: u16 = 2;
    /// Body: [`Texels`](super::Texels).
    pub const GLYPH: u16 = 3;
    /// Body: [`Image`](super::Image).
    pub const IMAGE: u16 = 4;
    /// Body: [`Gradient`](super::Gradient), then its stops.
    pub const GRADIENT: u16 = 5;
    /// Body: [`Triangle`](super::Triangle).
    pub const TRIANGLE: u16 = 6;
    /// Body: [`Shadow`](super::Shadow). The rounded rectangle is the box that casts it.
    pub const SHADOW: u16 = 7;
}

/// The optional parts of a primitive.
pub(crate) mod flag {
    pub const ROUNDED: u16 = 1;
    pub const REVEALED: u16 = 2;
    pub const PATH: u16 = 4;
    pub const EVEN_ODD: u16 = 8;
    /// Not drawn itself: triangles take their colours from it.
    pub const SOURCE: u16 = 16;
}

const NODE_BITS: u32 = 24;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Head {
    pub rect: Rect,
    /// The kind in 3 bits, the flags in 5 and the spatial node in 24.
    tag: u32,
    pub clip: u32,
    /// Multiplies whatever the kind gives.
    pub color: Rgba,
    /// Words in the whole record.
    pub length: u32,
}

impl Head {
    pub fn new(kind: u16, flags: u16, rect: Rect, color: Rgba, node: u32, clip: u32) -> Self {
        Self { rect, tag: u32::from(kind | flags << 3) | node << (32 - NODE_BITS), clip, color, length: 0 }
    }

    pub fn kind(&self) -> u16 {
        self.tag as u16 & 7
    }

    pub fn flags(&self) -> u16 {
        u16::from(self.tag as u8 >> 3)
    }

    pub fn has(&self, flag: u16) -> bool {
        self.tag & u32::from(flag << 3) != 0
    }

    pub fn add(&mut self, flag: u16) {
        self.tag |= u32::from(flag << 3);
    }

    pub fn node(&self) -> u32 {
        self.tag >> (32 - NODE_BITS)
    }
}

/// The part of a filled image that shows: where two half planes through `center` overlap, or the rest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Reveal {
    pub center: Vec2,
    /// 1 to show what is outside the overlap, for sweeps of more than half a turn.
    pub inverted: u32,
    pub unused: u32,
    /// Unit vectors pointing into each half plane.
    pub normals: [Vec2; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Border {
    /// Left, top, right, bottom.
    pub widths: [f32; 4],
    pub colors: [Rgba; 4],
}

/// Where a glyph's or a picture's pixels are.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Texels {
    pub origin: [u16; 2],
    pub size: [u16; 2],
    pub page: u16,
    pub flags: u16,
    /// The glyph's or the picture's index in its table.
    pub id: u32,
}

impl Texels {
    /// A glyph in the colour atlas, not the coverage one.
    pub const COLORED: u16 = 1;
    /// A picture with a texture to itself.
    pub const OWN_TEXTURE: u16 = 2;
    pub const POINT_FILTERED: u16 = 4;
    /// A host's texture whose colours are not yet multiplied by alpha.
    pub const STRAIGHT_ALPHA: u16 = 8;
    /// A host's texture that samples to linear light.
    pub const LINEAR: u16 = 16;
    /// The filtered scene, which spans the panel. The axes are not used.
    pub const BACKDROP: u16 = 32;

    pub fn has(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }

    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::from(self.size.map(f32::from))
    }
}

/// Maps one axis of a box onto a picture: a fixed start, a middle that stretches or repeats, a fixed end.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Axis {
    /// The edges of the three parts in the box.
    pub edges: [f32; 4],
    /// The same edges in the picture.
    pub texels: [f32; 4],
    /// Where one copy of the middle starts.
    pub origin: f32,
    /// How long a copy of the middle is.
    pub tile: f32,
    /// From one copy to the next, or 0 for a single one.
    pub period: f32,
    /// 1 to leave out what is in the middle on both axes.
    pub hollow: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Image {
    pub texels: Texels,
    pub axes: [Axis; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Gradient {
    /// Columns of the map to gradient space, where a linear one runs along x from 0 to 1, a radial one ends
    /// on the unit circle and a conic one turns clockwise from up.
    pub to_unit: [Vec2; 3],
    pub flags: u32,
    pub stop_count: u32,
    /// The start and length of the stretch that repeats.
    pub cycle: [f32; 2],
    pub tile: Vec2,
    /// The corner of the tile that `to_unit` is for.
    pub origin: Vec2,
    /// From one tile to the next, or 0 for a single one.
    pub period: Vec2,
}

impl Gradient {
    pub const RADIAL: u32 = 1 << 24;
    /// Colours are mixed premultiplied, as in CSS, and not straight as in SVG.
    pub const PREMULTIPLIES: u32 = 1 << 25;
    pub const CONIC: u32 = 1 << 26;
    /// It has a cycle.
    pub const WRAPS: u32 = 1 << 27;
    /// It has a period.
    pub const TILED: u32 = 1 << 28;
    /// A stop has an exponent.
    pub const HINTED: u32 = 1 << 29;

    pub fn new(to_unit: Affine2, flags: u32, stop_count: usize) -> Self {
        let to_unit = to_unit.to_cols_array_2d().map(Vec2::from);
        Self { to_unit, flags, stop_count: stop_count as u32, ..Self::zeroed() }
    }

    pub fn has(&self, flag: u32) -> bool {
        self.flags & flag != 0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Stop {
    pub offset: f32,
    pub color: Rgba,
    /// Bends the change from the stop before, unless it is 0.
    pub exponent: f32,
    pub unused: u32,
}

impl Stop {
    pub fn new(offset: f32, color: Rgba) -> Self {
        Self { offset, color, ..Self::zeroed() }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Shadow {
    /// What is blurred: the shadow itself, or the part that an inset one leaves lit.
    pub shape: RoundedRect,
    /// The blur's standard deviation, or 0.
    pub sigma: f32,
    pub is_inset: u32,
    pub unused: [u32; 2],
}

impl Shadow {
    /// How many standard deviations a blur shows beyond its shape.
    pub const REACH: f32 = 3.0;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Triangle {
    /// Each corner's position, and the point of the source that it shows.
    pub corners: [[Vec2; 2]; 3],
    pub colors: [Rgba; 3],
    /// Words back to the source record, or 0 for none.
    pub source_distance: u32,
}

/// Starts a path. Its segments follow, a word each, then a table of `u32`: where each band's list starts in
/// the table, and the lists, which name the segments near each horizontal band.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PathHead {
    pub segment_count: u32,
    pub band_count: u32,
    pub top: f32,
    pub bands_per_pixel: f32,
}

/// One stored primitive.
#[derive(Clone, Copy)]
pub(crate) struct Record<'a> {
    pub offset: usize,
    pub head: &'a Head,
    words: &'a [Word],
}

impl<'a> Record<'a> {
    #[inline]
    pub fn at(words: &'a [Word], offset: usize) -> Self {
        Self { offset, head: bytemuck::from_bytes(bytemuck::cast_slice(&words[offset..offset + 2])), words }
    }

    /// The records in a range of words.
    #[inline]
    pub fn all(words: &'a [Word], range: std::ops::Range<usize>) -> impl Iterator<Item = Self> {
        let at = move |offset| (offset < range.end).then(|| Self::at(words, offset));
        std::iter::successors(at(range.start), move |record| at(record.end()))
    }

    #[inline]
    pub fn end(&self) -> usize {
        self.offset + self.head.length as usize
    }

    #[inline]
    fn parts<T: Pod>(&self, offset: usize, count: usize) -> &'a [T] {
        bytemuck::cast_slice(&self.words[offset..offset + count * words_in::<T>()])
    }

    fn reveal_offset(&self) -> usize {
        self.offset
            + words_in::<Head>()
            + usize::from(self.head.has(flag::ROUNDED)) * words_in::<RoundedRect>()
    }

    fn body_offset(&self) -> usize {
        self.reveal_offset() + usize::from(self.head.has(flag::REVEALED)) * words_in::<Reveal>()
    }

    pub fn rounded(&self) -> Option<&'a RoundedRect> {
        self.head.has(flag::ROUNDED).then(|| &self.parts(self.offset + words_in::<Head>(), 1)[0])
    }

    pub fn reveal(&self) -> Option<&'a Reveal> {
        self.head.has(flag::REVEALED).then(|| &self.parts(self.reveal_offset(), 1)[0])
    }

    #[inline]
    pub fn body<T: Pod>(&self) -> &'a T {
        &self.parts(self.body_offset(), 1)[0]
    }

    pub fn stops(&self) -> &'a [Stop] {
        self.parts(self.body_offset() + words_in::<Gradient>(), self.body::<Gradient>().stop_count as usize)
    }

    /// The path's closed outlines, as segments from one point to another.
    pub fn segments(&self) -> Option<&'a [[Vec2; 2]]> {
        self.head.has(flag::PATH).then(|| {
            let start = self.body_offset()
                + match self.head.kind() {
                    kind::GRADIENT => words_in::<Gradient>() + self.stops().len(),
                    kind::IMAGE => words_in::<Image>(),
                    _ => 0,
                };
            self.parts(start + 1, self.parts::<PathHead>(start, 1)[0].segment_count as usize)
        })
    }

    /// The record that a triangle takes its colours from.
    pub fn source(&self) -> Option<Self> {
        let distance =
            if self.head.kind() == kind::TRIANGLE { self.body::<Triangle>().source_distance } else { 0 };
        (distance != 0).then(|| Self::at(self.words, self.offset - distance as usize))
    }

    /// The picture that this shows, itself or through its source.
    pub fn picture(&self) -> Option<&'a Texels> {
        let shown = self.source().unwrap_or(*self);
        (shown.head.kind() == kind::IMAGE).then(|| shown.body())
    }
}
