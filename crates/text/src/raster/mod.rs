//! Glyph images, unhinted. A [`GlyphKey`] holds all that decides one, so an atlas can keep it.

mod bitmap;
mod color;
mod effects;
mod outline;

use read_fonts::model::Font;
use read_fonts::types::{GlyphId, Matrix};

/// Larger glyphs are drawn at this many pixels per em and stretched, so that one always fits an atlas page.
pub(crate) const MAX_RASTER_SIZE: f32 = 512.0;
/// Steps per pixel of the lengths in a key.
pub(crate) const KEY_STEPS: f32 = 32.0;
/// Horizontal positions per pixel.
pub(crate) const SUBPIXEL_BINS: i32 = 4;
/// A glyph wider or taller than this comes from a broken font, and is not drawn.
const MAX_IMAGE_SIDE: f32 = 4096.0;

/// Names one glyph image. Equal keys from one engine always give equal images.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GlyphKey {
    pub(crate) face: u32,
    pub(crate) glyph: u16,
    /// Pixels per em. This, `growth` and `spread` are in [`KEY_STEPS`].
    pub(crate) size: u16,
    /// How far the edge moves outward.
    pub(crate) growth: i16,
    /// The width of a ring, or the blur radius of a shadow.
    pub(crate) spread: u16,
    /// Anticlockwise, in degrees.
    pub(crate) rotation: u16,
    /// Shear, in hundredths.
    pub(crate) slant: i8,
    pub(crate) subpixel: u8,
    pub(crate) form: Form,
}

/// What an image shows of its glyph.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Body,
    Ring,
    Shadow,
}

impl GlyphKey {
    /// The glyph's index in its font; 0 is the box shown for a missing character.
    pub fn glyph_id(self) -> u16 {
        self.glyph
    }

    /// From font units, y up, to pixels from the glyph's origin, y down.
    fn transform(self, font: &Font, oversampling: f32) -> Matrix<f32> {
        let em = f32::from(font.units_per_em().max(1));
        let scale = f32::from(self.size) / KEY_STEPS / em * oversampling;
        let shift = f32::from(self.subpixel) / SUBPIXEL_BINS as f32 * oversampling;
        let mut shape = Matrix::from_elements([1.0, 0.0, f32::from(self.slant) / 100.0, 1.0, 0.0, 0.0]);
        if self.rotation != 0 {
            let (x, y) = (font.glyph_metrics().h_advance(self.glyph.into()) / 2.0, em / 3.0);
            let (sin, cos) = f32::from(self.rotation).to_radians().sin_cos();
            let turn = [cos, sin, -sin, cos, x - cos * x + sin * y, y - sin * x - cos * y];
            shape = Matrix::from_elements(turn) * shape;
        }
        Matrix::from_elements([scale, 0.0, 0.0, -scale, shift, 0.0]) * shape
    }
}

impl From<GlyphKey> for u128 {
    #[inline]
    fn from(key: GlyphKey) -> u128 {
        let small = u16::from(key.slant as u8) << 8 | u16::from(key.subpixel) << 4 | key.form as u16;
        [key.glyph, key.size, key.growth as u16, key.spread, key.rotation, small]
            .into_iter()
            .fold(key.face.into(), |bits, field| bits << 16 | u128::from(field))
    }
}

/// How the pixels of a [`GlyphImage`] are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlyphFormat {
    /// One byte of coverage a pixel, to be multiplied by the glyph's colour.
    Coverage,
    /// Premultiplied sRGB RGBA, to be multiplied by the alpha of the glyph's colour only.
    Color,
}

/// The pixels of one glyph. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlyphImage {
    /// From the glyph's origin to the image's left edge.
    pub left: i32,
    /// From the glyph's origin down to the image's top edge: negative above the baseline.
    pub top: i32,
    /// Pixels in a row.
    pub width: u32,
    /// Rows.
    pub height: u32,
    /// What `pixels` holds.
    pub format: GlyphFormat,
    /// Rows from the top, without padding.
    pub pixels: Vec<u8>,
}

/// A rectangle of whole pixels, relative to a glyph's origin.
#[derive(Clone, Copy)]
struct Area {
    left: i32,
    top: i32,
    width: usize,
    height: usize,
}

impl Area {
    /// The pixels that hold all of `points`, or `None` if that is none or absurdly many.
    fn around(points: impl IntoIterator<Item = (f32, f32)>) -> Option<Self> {
        let (mut left, mut top, mut right, mut bottom) = (f32::MAX, f32::MAX, f32::MIN, f32::MIN);
        for (x, y) in points {
            if !(x.abs() < 4.0 * MAX_IMAGE_SIDE && y.abs() < 4.0 * MAX_IMAGE_SIDE) {
                return None;
            }
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let (left, top) = (left.floor(), top.floor());
        let (width, height) = (right.ceil() - left, bottom.ceil() - top);
        let fits = |side| (1.0..=MAX_IMAGE_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Self {
            left: left as i32,
            top: top as i32,
            width: width as usize,
            height: height as usize,
        })
    }

    fn around_box(transform: Matrix<f32>, x: [f32; 2], y: [f32; 2]) -> Option<Self> {
        Self::around(x.into_iter().flat_map(|x| y.map(|y| transform.transform(x, y))))
    }

    /// The top left corner of each pixel, row by row.
    fn corners(self) -> impl Iterator<Item = (f32, f32)> {
        (0..self.height as i32).flat_map(move |y| {
            (0..self.width as i32).map(move |x| ((self.left + x) as f32, (self.top + y) as f32))
        })
    }

    fn image(self, format: GlyphFormat, pixels: Vec<u8>) -> GlyphImage {
        let Self { left, top, width, height } = self;
        GlyphImage { left, top, width: width as u32, height: height as u32, format, pixels }
    }
}

fn to_byte(value: f32) -> u8 {
    (value * 255.0 + 0.5) as u8
}

fn invert(matrix: Matrix<f32>) -> Matrix<f32> {
    let Matrix { xx, yx, xy, yy, dx, dy } = matrix;
    let determinant = xx * yy - xy * yx;
    Matrix::from_elements(
        [yy, -yx, -xy, xx, xy * dy - yy * dx, yx * dx - xx * dy].map(|value| value / determinant),
    )
}

fn draw_in_color(font: &Font, glyph: GlyphId, transform: Matrix<f32>) -> Option<GlyphImage> {
    color::draw(font, glyph, transform).or_else(|| bitmap::draw(font, glyph, transform))
}

/// Draws `key` with `font`. Blank and broken glyphs give `None`.
pub(crate) fn rasterize(font: &Font, key: GlyphKey) -> Option<GlyphImage> {
    let glyph = key.glyph.into();
    if key.form == Form::Body {
        let transform = key.transform(font, 1.0);
        if let Some(image) = draw_in_color(font, glyph, transform) {
            return Some(image);
        }
        if key.growth == 0 {
            return outline::draw(font, glyph, transform);
        }
    }
    let oversampling = effects::oversampling(key);
    let transform = key.transform(font, oversampling as f32);
    let source = draw_in_color(font, glyph, transform).or_else(|| outline::draw(font, glyph, transform))?;
    Some(effects::apply(&source, key))
}
