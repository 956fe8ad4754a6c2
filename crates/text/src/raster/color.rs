//! Colour glyphs made of layered outlines (`COLR`, versions 0 and 1).
//!
//! The Porter-Duff modes are exact. The blend modes, which emoji fonts use only for subtle shading, leave
//! the backdrop as it is.

use read_fonts::model::Font;
use read_fonts::model::glyph::color::{Brush, Color, ColorStop, CompositeMode, Extend, PaintSink};
use read_fonts::types::{BoundingBox, GlyphId, Matrix, Point};

use super::outline::Shape;
use super::{Area, GlyphFormat, GlyphImage, invert, to_byte};

/// Each layer takes 16 bytes a pixel, and a font can nest dozens. No atlas page would hold a larger glyph.
const MAX_PIXELS: usize = 1 << 20;

/// Premultiplied RGBA.
type Pixel = [f32; 4];

/// Each stack starts with one entry, and the font library balances pushes and pops.
struct Canvas<'a> {
    font: &'a Font,
    palette: &'a [Color],
    area: Area,
    transforms: Vec<Matrix<f32>>,
    clips: Vec<Vec<u8>>,
    layers: Vec<Vec<Pixel>>,
}

pub(super) fn draw(font: &Font, glyph: GlyphId, transform: Matrix<f32>) -> Option<GlyphImage> {
    let glyph = font.color_glyphs().get(glyph)?;
    let extents = glyph.extents().ok()?;
    let (left, top) = (extents.x_bearing, extents.y_bearing);
    let area = Area::around_box(transform, [left, left + extents.width], [top, top - extents.height.abs()])
        .filter(|area| area.width * area.height <= MAX_PIXELS)?;
    let mut canvas = Canvas {
        font,
        palette: font.palettes().get(0).map_or(&[], |palette| palette.colors()),
        area,
        transforms: vec![transform],
        clips: vec![vec![255; area.width * area.height]],
        layers: vec![vec![[0.0; 4]; area.width * area.height]],
    };
    glyph.paint(&mut canvas).ok()?;
    let channels = canvas.layers.first()?.iter().flatten();
    Some(area.image(GlyphFormat::Color, channels.copied().map(to_byte).collect()))
}

fn combine(first: Pixel, first_share: f32, second: Pixel, second_share: f32) -> Pixel {
    std::array::from_fn(|channel| first[channel] * first_share + second[channel] * second_share)
}

impl Canvas<'_> {
    fn transform(&self) -> Matrix<f32> {
        self.transforms.last().copied().unwrap_or_default()
    }

    fn narrow_clip(&mut self, mut coverage: Vec<u8>) {
        for (inner, &outer) in coverage.iter_mut().zip(self.clips.last().into_iter().flatten()) {
            *inner = (u16::from(*inner) * u16::from(outer) / 255) as u8;
        }
        self.clips.push(coverage);
    }

    /// An image cannot depend on the text's colour, so entries that ask for it are mid grey.
    fn color(&self, index: u16, alpha: f32) -> Pixel {
        let [red, green, blue, opacity] = self
            .palette
            .get(usize::from(index))
            .map_or([128, 128, 128, 255], |color| [color.red, color.green, color.blue, color.alpha])
            .map(|channel| f32::from(channel) / 255.0);
        [red, green, blue, 1.0].map(|channel| channel * opacity * alpha.clamp(0.0, 1.0))
    }

    fn gradient(&self, stops: &[ColorStop], extend: Extend, position: f32) -> Pixel {
        let position = match extend {
            Extend::Repeat => position.rem_euclid(1.0),
            Extend::Reflect => 1.0 - (position.rem_euclid(2.0) - 1.0).abs(),
            _ => position,
        };
        let (before, after) = stops.split_at(stops.partition_point(|stop| stop.offset <= position));
        let color = |stop: &ColorStop| self.color(stop.palette_index, stop.alpha);
        match (before.last(), after.first()) {
            _ if position.is_nan() => [0.0; 4],
            (Some(from), Some(to)) => {
                let share = (position - from.offset) / (to.offset - from.offset);
                combine(color(from), 1.0 - share, color(to), share)
            }
            (from, to) => from.or(to).map_or([0.0; 4], color),
        }
    }

    fn sample(&self, brush: &Brush<'_>, point: Point<f32>) -> Pixel {
        let dot = |a: Point<f32>, b: Point<f32>| a.x * b.x + a.y * b.y;
        match *brush {
            Brush::Solid { palette_index, alpha } => self.color(palette_index, alpha),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                self.gradient(color_stops, extend, dot(point - p0, p1 - p0) / dot(p1 - p0, p1 - p0))
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                // The largest position whose interpolated circle passes through the point.
                let (axis, offset, widening) = (c1 - c0, point - c0, r1 - r0);
                let a = dot(axis, axis) - widening * widening;
                let b = dot(offset, axis) + r0 * widening;
                let c = dot(offset, offset) - r0 * r0;
                let root = (b * b - a * c).sqrt();
                let roots =
                    if a.abs() < 1e-3 { [c / (2.0 * b); 2] } else { [(b + root) / a, (b - root) / a] };
                let position =
                    roots.into_iter().filter(|t| r0 + t * widening >= 0.0).fold(f32::NAN, f32::max);
                self.gradient(color_stops, extend, position)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                let angle = (c0.y - point.y).atan2(point.x - c0.x).to_degrees().rem_euclid(360.0);
                self.gradient(color_stops, extend, (angle - start_angle) / (end_angle - start_angle))
            }
        }
    }
}

impl PaintSink for Canvas<'_> {
    fn push_transform(&mut self, transform: Matrix<f32>) {
        self.transforms.push(self.transform() * transform);
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        let shape =
            Shape::of_glyph(self.font, glyph, self.transform()).filter(|shape| shape.area().is_some());
        self.narrow_clip(shape.unwrap_or_default().coverage(self.area));
    }

    fn push_clip_box(&mut self, bounds: BoundingBox<f32>) {
        let to_font = invert(self.transform());
        let coverage = self.area.corners().map(|(x, y)| {
            let (x, y) = to_font.transform(x + 0.5, y + 0.5);
            // A pixel of slack leaves the smooth edges of the shapes inside alone.
            let slack = to_font.xx.hypot(to_font.yx);
            let outside =
                (bounds.x_min - x).max(x - bounds.x_max).max(bounds.y_min - y).max(y - bounds.y_max);
            if outside < slack { 255 } else { 0 }
        });
        self.narrow_clip(coverage.collect());
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn fill(&mut self, brush: Brush<'_>) {
        let Some(mut layer) = self.layers.pop() else { return };
        let to_font = invert(self.transform());
        let clip = self.clips.last().into_iter().flatten();
        for ((pixel, &coverage), (x, y)) in layer.iter_mut().zip(clip).zip(self.area.corners()) {
            if coverage > 0 {
                let coverage = f32::from(coverage) / 255.0;
                let source = self.sample(&brush, to_font * Point::new(x + 0.5, y + 0.5));
                *pixel = combine(source, coverage, *pixel, 1.0 - source[3] * coverage);
            }
        }
        self.layers.push(layer);
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.layers.push(vec![[0.0; 4]; self.area.width * self.area.height]);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let (Some(layer), Some(backdrop)) = (self.layers.pop(), self.layers.last_mut()) else { return };
        for (source, target) in layer.into_iter().zip(backdrop) {
            let (above, below) = (source[3], target[3]);
            let (source_share, target_share) = match mode {
                CompositeMode::Clear => (0.0, 0.0),
                CompositeMode::Src => (1.0, 0.0),
                CompositeMode::Dest => (0.0, 1.0),
                CompositeMode::SrcOver => (1.0, 1.0 - above),
                CompositeMode::SrcIn => (below, 0.0),
                CompositeMode::DestIn => (0.0, above),
                CompositeMode::SrcOut => (1.0 - below, 0.0),
                CompositeMode::DestOut => (0.0, 1.0 - above),
                CompositeMode::SrcAtop => (below, 1.0 - above),
                CompositeMode::DestAtop => (1.0 - below, above),
                CompositeMode::Xor => (1.0 - below, 1.0 - above),
                CompositeMode::Plus => (1.0, 1.0),
                _ => (1.0 - below, 1.0),
            };
            *target = combine(source, source_share, *target, target_share).map(|channel| channel.min(1.0));
        }
    }
}
