//! Thickening, outlines and shadows.
//!
//! They work on coverage, not on paths, as Unity's distance fields do. Stroking a path would also trace the
//! overlapping contours inside the glyphs of variable fonts, and could not follow the edge of an emoji.

use super::{Area, Form, GlyphFormat, GlyphImage, GlyphKey, KEY_STEPS, to_byte};

/// Source pixels per image pixel, along each axis. An edge is placed to about a fifth of a source pixel.
pub(super) fn oversampling(key: GlyphKey) -> usize {
    match f32::from(key.size) / KEY_STEPS {
        ..=24.0 => 4,
        ..=128.0 => 2,
        _ => 1,
    }
}

/// Turns an oversampled picture of a glyph into the image that `key` asks for.
pub(super) fn apply(source: &GlyphImage, key: GlyphKey) -> GlyphImage {
    let factor = oversampling(key);
    let growth = f32::from(key.growth) / KEY_STEPS;
    let spread = f32::from(key.spread) / KEY_STEPS;
    // As in CSS, a blur radius is two standard deviations.
    let deviation = if key.form == Form::Shadow { spread / 2.0 } else { 0.0 };

    let margin = (growth.max(0.0) + 3.0 * deviation).ceil() as i32 + 1;
    let span = |start: i32, length: u32| {
        let first = start.div_euclid(factor as i32) - margin;
        (first, ((start + length as i32 - 1).div_euclid(factor as i32) + margin + 1 - first) as usize)
    };
    let ((left, width), (top, height)) = (span(source.left, source.width), span(source.top, source.height));
    let area = Area { left, top, width, height };

    let plane = Plane::of(source, area, factor);
    let grown = |growth: f32| plane.grown(growth * factor as f32).reduced(factor);
    let mut result = grown(growth);
    if key.form == Form::Ring {
        // Just enough that the ring with an opaque body over it covers the outer shape without a seam,
        // and no more, so that it does not show through a translucent body.
        for (outer, inner) in result.values.iter_mut().zip(grown(growth - spread).values) {
            *outer = if inner < 0.998 { (*outer - inner) / (1.0 - inner) } else { 0.0 };
        }
    } else if deviation > 0.0 {
        result = result.blurred_and_transposed(deviation).blurred_and_transposed(deviation);
    }
    area.image(GlyphFormat::Coverage, result.values.into_iter().map(to_byte).collect())
}

/// Coverage from 0 to 1, row by row.
#[derive(Clone)]
struct Plane {
    width: usize,
    values: Vec<f32>,
}

impl Plane {
    fn of(source: &GlyphImage, area: Area, factor: usize) -> Self {
        let width = area.width * factor;
        let mut values = vec![0.0; width * area.height * factor];
        let left = (source.left - area.left * factor as i32) as usize;
        let top = (source.top - area.top * factor as i32) as usize;
        let channels = if source.format == GlyphFormat::Color { 4 } else { 1 };
        let rows = source.pixels.chunks_exact(source.width as usize * channels);
        for (target, row) in values.chunks_exact_mut(width).skip(top).zip(rows) {
            for (value, pixel) in target[left..].iter_mut().zip(row.chunks_exact(channels)) {
                *value = f32::from(pixel[channels - 1]) / 255.0;
            }
        }
        Self { width, values }
    }

    fn inverted(mut self) -> Self {
        self.values.iter_mut().for_each(|value| *value = 1.0 - *value);
        self
    }

    /// Moves the edge outward by `distance`, or inward if that is negative.
    fn grown(&self, distance: f32) -> Self {
        if distance < 0.0 {
            return self.clone().inverted().grown(-distance).inverted();
        }
        let mut plane = self.clone();
        if distance > 0.0 {
            // Rounding in the rasteriser leaves specks where contours meet; they must not seed an edge.
            plane
                .values
                .iter_mut()
                .for_each(|value| *value = if *value > 0.03 { *value + distance } else { 0.0 });
            for _ in 0..2 {
                plane.spread_forward();
                plane.values.reverse();
            }
            plane.values.iter_mut().for_each(|value| *value = value.min(1.0));
        }
        plane
    }

    /// Half of a 5 x 5 chamfer distance transform, which is within 3% of the true distance.
    fn spread_forward(&mut self) {
        let width = self.width;
        let steps = [(-1, 1), (0, 1), (1, 1), (-2, 1), (2, 1), (-1, 2), (1, 2)]
            .map(|(right, up): (isize, usize)| (right, up, (right as f32).hypot(up as f32)));
        let larger = |first: f32, second: f32| if first > second { first } else { second };
        for y in 0..self.values.len() / width {
            let (above, rest) = self.values.split_at_mut(y * width);
            let row = &mut rest[..width];
            // Whole rows at a time, which the compiler turns into vector instructions.
            for (right, up, length) in steps.into_iter().filter(|&(_, up, _)| up <= y) {
                let sources = &above[(y - up) * width..][right.max(0) as usize..width];
                for (value, source) in row[(-right).max(0) as usize..].iter_mut().zip(sources) {
                    *value = larger(*value, source - length);
                }
            }
            let mut previous = 0.0;
            for value in row {
                *value = larger(*value, previous - 1.0);
                previous = *value;
            }
        }
    }

    fn reduced(self, factor: usize) -> Self {
        let (width, share) = (self.width / factor, 1.0 / (factor * factor) as f32);
        let mut values = vec![0.0; self.values.len() / (factor * factor)];
        for (y, row) in self.values.chunks_exact(self.width).enumerate() {
            for (sum, block) in values[y / factor * width..].iter_mut().zip(row.chunks_exact(factor)) {
                *sum += block.iter().sum::<f32>() * share;
            }
        }
        Self { width, values }
    }

    fn blurred_and_transposed(self, deviation: f32) -> Self {
        let radius = (3.0 * deviation).ceil() as usize;
        let weights: Vec<f32> = (0..=2 * radius)
            .map(|tap| (-0.5 * ((tap as f32 - radius as f32) / deviation).powi(2)).exp())
            .collect();
        let total: f32 = weights.iter().sum();
        let height = self.values.len() / self.width;
        let mut values = vec![0.0; self.values.len()];
        for (y, row) in self.values.chunks_exact(self.width).enumerate() {
            for x in 0..self.width {
                let taps = row[x.saturating_sub(radius)..].iter().zip(&weights[radius.saturating_sub(x)..]);
                values[x * height + y] = taps.map(|(value, weight)| value * weight).sum::<f32>() / total;
            }
        }
        Self { width: height, values }
    }
}
