//! Colour glyphs stored as PNG pictures (`CBDT` and `sbix`), resampled to the size shown.

use std::io::Cursor;

use png::{ColorType, Decoder, Transformations};
use read_fonts::model::Font;
use read_fonts::model::glyph::bitmap::Pixels;
use read_fonts::types::{GlyphId, Matrix};

use super::{Area, GlyphFormat, GlyphImage, invert, to_byte};

/// Emoji pictures are at most a few hundred pixels wide.
const MAX_DECODED_BYTES: usize = 4 << 20;

struct Picture {
    width: i32,
    height: i32,
    premultiplied: Vec<[f32; 4]>,
}

impl Picture {
    fn decode(png: &[u8]) -> Option<Self> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
        let mut reader = decoder.read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size().filter(|&size| size <= MAX_DECODED_BYTES)?];
        let frame = reader.next_frame(&mut bytes).ok()?;
        let channels = if frame.color_type == ColorType::Rgba { [0, 1, 2, 3] } else { [0, 0, 0, 1] };
        let premultiplied = bytes
            .chunks_exact(channels[3] + 1)
            .map(|pixel| {
                let [red, green, blue, alpha] = channels.map(|channel| f32::from(pixel[channel]) / 255.0);
                [red * alpha, green * alpha, blue * alpha, alpha]
            })
            .collect();
        Some(Self { width: frame.width as i32, height: frame.height as i32, premultiplied })
    }

    /// Adds the bilinear sample at a point, times `weight`, to `sum`.
    fn accumulate(&self, (x, y): (f32, f32), weight: f32, sum: &mut [f32; 4]) {
        let taps = |centre: f32| {
            let first = (centre - 0.5).floor();
            let share = centre - 0.5 - first;
            [(first as i32, 1.0 - share), ((first + 1.0) as i32, share)]
        };
        for (row, row_share) in taps(y) {
            for (column, column_share) in taps(x) {
                if (0..self.width).contains(&column)
                    && (0..self.height).contains(&row)
                    && let Some(texel) = self.premultiplied.get((row * self.width + column) as usize)
                {
                    for (sum, channel) in sum.iter_mut().zip(texel) {
                        *sum += channel * weight * row_share * column_share;
                    }
                }
            }
        }
    }
}

pub(super) fn draw(font: &Font, glyph: GlyphId, transform: Matrix<f32>) -> Option<GlyphImage> {
    let size = transform.xx.hypot(transform.yx) * f32::from(font.units_per_em());
    let bitmap = font.bitmap_strikes().select_bitmap(glyph, Some(size))?;
    let Pixels::Png(png) = bitmap.pixels() else { return None };
    let picture = Picture::decode(png)?;

    let extents = bitmap.extents();
    let texel = f32::from(font.units_per_em()) / f32::from(bitmap.ppem());
    let placement =
        transform * Matrix::from_elements([texel, 0.0, 0.0, -texel, extents.x_bearing, extents.y_bearing]);
    let area = Area::around_box(placement, [0.0, picture.width as f32], [0.0, picture.height as f32])?;
    let to_picture = invert(placement);

    // One sample per texel under the pixel keeps small emoji from sparkling.
    let samples = (f32::from(bitmap.ppem()) / size).ceil().clamp(1.0, 16.0);
    let steps = || (0..samples as u32).map(|step| (step as f32 + 0.5) / samples);
    let pixels = area.corners().flat_map(|(x, y)| {
        let mut sum = [0.0; 4];
        for (right, down) in steps().flat_map(|down| steps().map(move |right| (right, down))) {
            picture.accumulate(to_picture.transform(x + right, y + down), samples.powi(-2), &mut sum);
        }
        sum.map(to_byte)
    });
    Some(area.image(GlyphFormat::Color, pixels.collect()))
}
