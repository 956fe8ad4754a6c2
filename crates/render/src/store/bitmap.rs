//! A picture's pixels: premultiplied sRGB, with mip levels made when first needed.

use std::io::Cursor;
use std::sync::OnceLock;

use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, ImageReader, ImageResult, Limits, RgbaImage};
use uitk_asset::AlphaSource;

/// A larger file is refused, as at import, and the host's pixels are scaled down. Few devices take more, and
/// sizes are stored in 16 bits.
const SIZE_LIMIT: u32 = 16384;

pub(crate) struct Bitmap {
    full: RgbaImage,
    /// Level 1 onward, down to a single texel.
    reduced: Vec<OnceLock<RgbaImage>>,
}

impl Bitmap {
    /// Takes straight alpha, and shrinks the picture so that neither side is above `maximum_size`.
    pub fn new(image: DynamicImage, maximum_size: u32, point_filtered: bool) -> Self {
        let has_alpha = image.has_alpha();
        let mut full = image.into_rgba8();
        if has_alpha {
            for pixel in full.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] != 255) {
                *pixel = premultiplied(*pixel);
            }
        }
        let limit = maximum_size.clamp(1, SIZE_LIMIT);
        if full.width().max(full.height()) > limit {
            let filter = if point_filtered { FilterType::Nearest } else { FilterType::Triangle };
            full = DynamicImage::from(full).resize(limit, limit, filter).into_rgba8();
        }
        let reduced = vec![OnceLock::new(); full.width().max(full.height()).ilog2() as usize];
        Self { full, reduced }
    }

    pub fn size(&self) -> [u32; 2] {
        self.full.dimensions().into()
    }

    pub fn level_count(&self) -> usize {
        self.reduced.len() + 1
    }

    pub fn level(&self, level: usize) -> &RgbaImage {
        match level {
            0 => &self.full,
            _ => self.reduced[level - 1].get_or_init(|| halved(self.level(level - 1))),
        }
    }
}

/// A picture file's pixels, with straight alpha.
pub(super) fn decode(bytes: &[u8], alpha: AlphaSource) -> ImageResult<DynamicImage> {
    // TGA alone has no signature to be recognised by.
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Tga).with_guessed_format()?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(SIZE_LIMIT), Some(SIZE_LIMIT));
    reader.limits(limits);
    let image = reader.decode()?;
    Ok(match alpha {
        AlphaSource::File => image,
        AlphaSource::Opaque => image.into_rgb8().into(),
        AlphaSource::Grey => {
            let mut image = image.into_rgba8();
            for [red, green, blue, alpha] in image.as_chunks_mut().0 {
                *alpha = ((u16::from(*red) + u16::from(*green) + u16::from(*blue)) / 3) as u8;
            }
            image.into()
        }
    })
}

fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// Averages squares of four, and folds an odd last row or column into its neighbour. Each texel of a level then
/// comes from one aligned square of the picture, which lets a sampler stay inside a sprite.
fn halved(image: &RgbaImage) -> RgbaImage {
    let (width, texels) = (image.width() as usize, image.as_chunks::<4>().0);
    let mut half = RgbaImage::new((image.width() / 2).max(1), (image.height() / 2).max(1));
    let half_width = half.width() as usize;
    let lines = |y: usize| &texels[y * width..][..width];
    let sources = |index: usize, length: usize| {
        let last = if 2 * index + 3 >= length { length - 1 } else { 2 * index + 1 };
        [2 * index, last, (2 * index + 1).min(last)]
    };
    for (y, row) in half.as_chunks_mut::<4>().0.chunks_exact_mut(half_width).enumerate() {
        let [upper, lower, middle] = sources(y, image.height() as usize).map(lines);
        // Twice the first of a pair and once each of the others, which are the same unless the side is odd.
        let column =
            |x: usize| 2 * Lanes::from(upper[x]).0 + Lanes::from(middle[x]).0 + Lanes::from(lower[x]).0;
        for (x, texel) in row.iter_mut().enumerate() {
            let [left, right, middle] = sources(x, width);
            *texel = Lanes((2 * column(left) + column(middle) + column(right) + 8 * Lanes::ONES) >> 4).into();
        }
    }
    half
}

/// A pixel with each channel in 16 bits of one integer, so that all four are added or scaled at once.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lanes(u64);

impl Lanes {
    const ONES: u64 = 0x0001_0001_0001_0001;
    const BYTES: u64 = 0xff * Self::ONES;

    /// Blends toward `other` by a weight out of 256.
    #[inline(always)]
    pub fn mix(self, other: Self, weight: u32) -> Self {
        let weight = u64::from(weight);
        Self((self.0 * (256 - weight) + other.0 * weight + 128 * Self::ONES) >> 8 & Self::BYTES)
    }
}

impl From<[u8; 4]> for Lanes {
    #[inline(always)]
    fn from(pixel: [u8; 4]) -> Self {
        let packed = u64::from(u32::from_le_bytes(pixel));
        Self((packed | packed << 24) & Self::BYTES)
    }
}

impl From<Lanes> for [u8; 4] {
    #[inline(always)]
    fn from(lanes: Lanes) -> Self {
        let bytes = lanes.0 & Lanes::BYTES;
        ((bytes | bytes >> 24) as u32).to_le_bytes()
    }
}
