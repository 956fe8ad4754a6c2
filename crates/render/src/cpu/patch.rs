//! Premultiplied pixels for a part of the panel.

use std::sync::Arc;

use glam::{Vec2, Vec4};
use image::imageops::FilterType;
use image::{DynamicImage, RgbaImage};
use vello_cpu::peniko::{ImageAlphaType, ImageQuality, ImageSampler};
use vello_cpu::{Image, ImageSource, Pixmap};

use crate::Rect;
use crate::filter::Effect;

/// A blur runs on a reduced picture if its standard deviation is still this many pixels there.
const REDUCED_SIGMA: f32 = 8.0;

pub(super) type Pixel = [u8; 4];

pub(super) struct Patch {
    /// Whole pixels, and at least one.
    pub area: Rect,
    pub pixmap: Pixmap,
}

impl Patch {
    pub fn new(area: Rect) -> Self {
        Self { area, pixmap: Pixmap::new(area.size().x as u16, area.size().y as u16) }
    }

    pub fn pixels_mut(&mut self) -> &mut [Pixel] {
        self.pixmap.set_may_have_transparency(true);
        self.pixmap.data_as_u8_slice_mut().as_chunks_mut().0
    }

    /// Each row, with the centre of its first pixel.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = (Vec2, &mut [Pixel])> {
        let (first, width) = (self.area.min + 0.5, usize::from(self.pixmap.width()));
        self.pixels_mut()
            .chunks_exact_mut(width)
            .enumerate()
            .map(move |(y, row)| (first + Vec2::Y * y as f32, row))
    }

    /// Replaces each pixel, given its centre and its value.
    pub fn update(&mut self, mut shade: impl FnMut(Vec2, Pixel) -> Pixel) {
        for (first, row) in self.rows_mut() {
            for (x, pixel) in row.iter_mut().enumerate() {
                *pixel = shade(first + Vec2::X * x as f32, *pixel);
            }
        }
    }

    pub fn fill(&mut self, color: Pixel) {
        self.pixels_mut().fill(color);
    }

    pub fn tint(&mut self, color: Pixel) {
        if color != [255; 4] {
            self.pixels_mut().iter_mut().for_each(|pixel| *pixel = product(*pixel, color));
        }
    }

    /// The pixels from the one with this centre to the end of the patch.
    pub fn pixels_from(&self, center: Vec2) -> &[Pixel] {
        let at = (center - self.area.min).as_usizevec2();
        &self.pixmap.data_as_u8_slice().as_chunks().0[at.y * usize::from(self.pixmap.width()) + at.x..]
    }

    /// Multiplies by the alpha of a patch that covers this one.
    pub fn mask(&mut self, mask: &Patch) {
        for (first, row) in self.rows_mut() {
            for (pixel, mask) in row.iter_mut().zip(mask.pixels_from(first)) {
                *pixel = product(*pixel, [mask[3]; 4]);
            }
        }
    }

    pub fn filtered(mut self, effect: Effect) -> Self {
        match effect {
            Effect::Blur(sigma) => {
                let mut blurred = Self::new(self.area);
                let image = DynamicImage::from(self.into_image(ImageAlphaType::AlphaPremultiplied));
                blurred.pixmap.data_as_u8_slice_mut().copy_from_slice(blur(&image, sigma).as_bytes());
                // Rounding must not leave a channel above alpha.
                blurred.update(|_, pixel| pixel.map(|channel| channel.min(pixel[3])));
                blurred
            }
            Effect::ColorMatrix { matrix, offset } => {
                self.update(|_, pixel| {
                    let color = unit(pixel);
                    let straight = (color.truncate() / color.w.max(1e-6)).extend(color.w);
                    quantized(premultiply((matrix * straight + offset).clamp(Vec4::ZERO, Vec4::ONE)))
                });
                self
            }
            Effect::DropShadow { shift, sigma, color } => {
                let (mut shadow, color) = (Self::new(self.area), quantized(premultiply(color)));
                shadow.update(|at, _| {
                    let from = at - shift.round();
                    let is_inside = from.cmpgt(self.area.min).all() && from.cmplt(self.area.max).all();
                    if is_inside { product(color, [self.pixels_from(from)[0][3]; 4]) } else { [0; 4] }
                });
                let shadow = if sigma > 0.0 { shadow.filtered(Effect::Blur(sigma)) } else { shadow };
                for (pixel, beneath) in self.pixels_mut().iter_mut().zip(shadow.pixels_from(shadow.area.min))
                {
                    let beneath = product(*beneath, [255 - pixel[3]; 4]);
                    *pixel = std::array::from_fn(|channel| pixel[channel].saturating_add(beneath[channel]));
                }
                self
            }
        }
    }

    pub fn into_image(self, alpha: ImageAlphaType) -> RgbaImage {
        let (width, height) = (self.pixmap.width().into(), self.pixmap.height().into());
        RgbaImage::from_raw(width, height, self.pixmap.take_rgba8(alpha))
            .expect("a pixmap has all its pixels")
    }

    pub fn into_paint(mut self) -> Image {
        // The rasteriser skips what lies beneath an opaque paint.
        self.pixmap.recompute_may_have_transparency();
        let sampler = ImageSampler::new().with_quality(ImageQuality::Low);
        Image { image: ImageSource::Pixmap(Arc::new(self.pixmap)), sampler }
    }
}

fn blur(image: &DynamicImage, sigma: f32) -> DynamicImage {
    let (width, height, factor) = (image.width(), image.height(), (sigma / REDUCED_SIGMA) as u32);
    if factor < 2 {
        return image.blur(sigma);
    }
    let reduced = image.resize_exact(width.div_ceil(factor), height.div_ceil(factor), FilterType::Triangle);
    reduced.blur(sigma / factor as f32).resize_exact(width, height, FilterType::Triangle)
}

#[inline(always)]
pub(super) fn product(a: Pixel, b: Pixel) -> Pixel {
    std::array::from_fn(|channel| {
        let product = u16::from(a[channel]) * u16::from(b[channel]) + 128;
        ((product + (product >> 8)) >> 8) as u8
    })
}

pub(super) fn faded(pixel: Pixel, coverage: f32) -> Pixel {
    product(pixel, [(coverage * 255.0 + 0.5) as u8; 4])
}

pub(super) fn unit(pixel: Pixel) -> Vec4 {
    Vec4::from(pixel.map(f32::from)) / 255.0
}

pub(super) fn premultiply(color: Vec4) -> Vec4 {
    (color.truncate() * color.w).extend(color.w)
}

pub(super) fn quantized(color: Vec4) -> Pixel {
    (color * 255.0 + 0.5).to_array().map(|channel| channel as u8)
}
