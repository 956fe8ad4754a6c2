//! Filled and stroked paths.
//!
//! A path is one primitive that holds its flattened outline. The shader sums the area that the segments cover in
//! each pixel, as a CPU rasteriser does, where triangles would need a fringe or multisampling. So edges are
//! smooth under any transform, and a path can be a mask. Lists of the segments near each horizontal band keep
//! the sum short.

use std::cell::Cell;

use glam::{Affine2, Vec2};
use kurbo::{BezPath, PathEl, Point, Shape, Stroke, StrokeOpts};
use uitk_asset::{Color, PathStep, VectorPaint, VectorShape};

use super::{Cut, Painter};
use crate::Rect;
use crate::geometry::{COORDINATE_LIMIT, saturate};
use crate::store::blocks::HEAP_LIMIT;
use crate::store::record::{Gradient, PathHead, Stop, Word, flag, kind};

/// How far, in pixels, the outline may stray from a curve: little enough to bear a node's magnification.
pub(crate) const TOLERANCE: f64 = 0.03;
const BAND_HEIGHT: f32 = 4.0;
const BAND_LIMIT: usize = 256;
/// A path of many tall segments gets fewer bands, so that their lists have about this many entries at most.
const BAND_ENTRY_LIMIT: f32 = 4e6;
/// A band lists the segments this close to it, which is half the tallest pixel that the shader filters over.
const BAND_MARGIN: f32 = 2.0;
/// A stroke with more dashes than this is drawn solid.
const DASH_LIMIT: f64 = 20_000.0;

/// Which points are inside a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FillRule {
    /// Those that the outline winds around.
    #[default]
    NonZero,
    /// Those that it winds around an odd number of times.
    EvenOdd,
}

pub(crate) fn point(point: Vec2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

pub(crate) fn affine(transform: Affine2) -> kurbo::Affine {
    kurbo::Affine::new(transform.to_cols_array().map(f64::from))
}

fn is_within_limit(element: PathEl) -> bool {
    // Scaling turns every coordinate beyond the limit into an infinity.
    (kurbo::Affine::scale(f64::MAX / f64::from(COORDINATE_LIMIT)) * element).is_finite()
}

impl Painter<'_> {
    /// Fills a path, which `transform` takes to the painter's space. Open outlines are closed.
    pub fn fill_path(&mut self, path: &BezPath, transform: Affine2, rule: FillRule, paint: &VectorPaint) {
        let everywhere = Rect::default().grown(COORDINATE_LIMIT).into();
        self.push_path(path.iter(), transform, rule, paint, everywhere, Color::WHITE);
    }

    /// Strokes a path, with its joins, caps and dashes. `transform` acts on the stroke too.
    pub fn stroke_path(&mut self, path: &BezPath, transform: Affine2, stroke: &Stroke, paint: &VectorPaint) {
        let is_sound = |length: f64| (0.0..f64::from(COORDINATE_LIMIT)).contains(&length);
        let starts = matches!(path.elements(), [PathEl::MoveTo(_), ..]);
        if !(starts && is_sound(stroke.width) && stroke.width > 0.0 && path.iter().all(is_within_limit)) {
            return;
        }
        let mut stroke = stroke.clone();
        let period: f64 = stroke.dash_pattern.iter().sum();
        if period > 0.0
            && stroke.dash_pattern.iter().all(|&dash| is_sound(dash))
            && path.perimeter(1.0) / period < DASH_LIMIT
        {
            stroke.dash_offset = if stroke.dash_offset.is_finite() {
                stroke.dash_offset.rem_euclid(2.0 * period)
            } else {
                0.0
            };
        } else {
            stroke.dash_pattern.clear();
        }
        let magnification = transform.matrix2.x_axis.length().max(transform.matrix2.y_axis.length());
        let tolerance = (TOLERANCE / f64::from(magnification)).max(1e-6);
        let outline = kurbo::stroke(path, &stroke, &StrokeOpts::default(), tolerance);
        self.fill_path(&outline, transform, FillRule::NonZero, paint);
    }

    pub(super) fn vector_shape(&mut self, shape: &VectorShape, transform: Affine2, cut: Cut, tint: Color) {
        let at = |at: [f32; 2]| point(at.into());
        let elements = shape.path.iter().map(move |step| match *step {
            PathStep::Move(to) => PathEl::MoveTo(at(to)),
            PathStep::Line(to) => PathEl::LineTo(at(to)),
            PathStep::Quadratic(control, to) => PathEl::QuadTo(at(control), at(to)),
            PathStep::Cubic(first, second, to) => PathEl::CurveTo(at(first), at(second), at(to)),
            PathStep::Close => PathEl::ClosePath,
        });
        let rule = if shape.even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
        self.push_path(elements, transform, rule, &shape.paint, cut, tint);
    }

    fn push_path(
        &mut self,
        elements: impl Iterator<Item = PathEl> + Clone,
        transform: Affine2,
        rule: FillRule,
        paint: &VectorPaint,
        cut: Cut,
        tint: Color,
    ) {
        self.push_outlined(elements, transform, rule, cut, |painter, cut| {
            painter.push_paint(paint, transform, cut, tint)
        });
    }

    /// Cuts the record that `push` adds to a path.
    pub(super) fn push_outlined(
        &mut self,
        elements: impl Iterator<Item = PathEl> + Clone,
        transform: Affine2,
        rule: FillRule,
        cut: Cut,
        push: impl FnOnce(&mut Self, Cut) -> Option<usize>,
    ) {
        let elements = elements.map(|element| affine(transform) * element);
        // Tiles multiply paths, so a block that can no longer be stored must stop growing.
        if cut.rect.is_empty() || self.words.len() > HEAP_LIMIT || !elements.clone().all(is_within_limit) {
            return;
        }
        let (mut segments, mut bands) =
            (std::mem::take(&mut self.data.scratch.segments), std::mem::take(&mut self.data.scratch.bands));
        flatten(elements, &mut segments);
        let bounds = Rect::around(segments.iter().map(|&[from, _]| from));
        // The margin keeps the rectangle's own soft edge off the path's.
        if let Some(start) = push(self, cut.within(bounds.grown(BAND_MARGIN))) {
            self.head_mut(start).add(if rule == FillRule::EvenOdd {
                flag::PATH | flag::EVEN_ODD
            } else {
                flag::PATH
            });
            self.extend(start, &[sort_into_bands(&segments, bounds, &mut bands)]);
            self.extend(start, &segments);
            self.extend(start, &bands);
        }
        (self.data.scratch.segments, self.data.scratch.bands) = (segments, bands);
    }

    fn push_paint(
        &mut self,
        paint: &VectorPaint,
        transform: Affine2,
        cut: Cut,
        tint: Color,
    ) -> Option<usize> {
        let gradient = match paint {
            VectorPaint::Solid(color) => {
                return self.push(kind::SOLID, cut, multiplied(*color, tint), &[] as &[Word]);
            }
            VectorPaint::Linear(gradient) | VectorPaint::Radial(gradient) => gradient,
        };
        let last = VectorPaint::Solid(gradient.stops.last()?.1);
        let to_unit = (transform * Affine2::from_cols_array(&gradient.transform)).inverse();
        if !to_unit.is_finite() {
            return self.push_paint(&last, transform, cut, tint);
        }
        let flags = if matches!(paint, VectorPaint::Radial(_)) { Gradient::RADIAL } else { 0 };
        let body = Gradient::new(to_unit, flags, gradient.stops.len());
        let start = self.push(kind::GRADIENT, cut, tint, &[body])?;
        for &(offset, color) in &gradient.stops {
            self.extend(start, &[Stop::new(saturate(offset), color.to_array())]);
        }
        Some(start)
    }
}

pub(super) fn multiplied(a: Color, b: Color) -> Color {
    let (a, b) = (a.to_array(), b.to_array());
    Color::from(std::array::from_fn(|channel| {
        ((u16::from(a[channel]) * u16::from(b[channel]) + 127) / 255) as u8
    }))
}

/// Replaces `segments` with the path's outlines, each closed. It stops when there are too many to store.
fn flatten(elements: impl Iterator<Item = PathEl>, segments: &mut Vec<[Vec2; 2]>) {
    segments.clear();
    let (mut start, mut pen) = (Vec2::ZERO, Vec2::ZERO);
    // A curve after a close goes on from the outline's start, which flattening learns from a line to it.
    let elements = elements.scan(Point::ZERO, |start, element| {
        if let PathEl::MoveTo(to) = element {
            *start = to;
        }
        Some(if element == PathEl::ClosePath { PathEl::LineTo(*start) } else { element })
    });
    let is_full = Cell::new(false);
    let elements = elements.take_while(|_| !is_full.get());
    kurbo::flatten(elements.chain([PathEl::MoveTo(Point::ZERO)]), TOLERANCE, |element| {
        let to = element.end_point().map_or(start, |to| Vec2::new(to.x as f32, to.y as f32));
        let is_move = matches!(element, PathEl::MoveTo(_));
        let end = if is_move { std::mem::replace(&mut start, to) } else { to };
        if end != pen {
            segments.push([pen, end]);
            is_full.set(segments.len() > HEAP_LIMIT);
        }
        pen = to;
    });
}

/// Replaces `table` with the band table that [`PathHead`] describes, padded to whole words.
fn sort_into_bands(segments: &[[Vec2; 2]], bounds: Rect, table: &mut Vec<u32>) -> PathHead {
    let height = bounds.size().y.max(1.0);
    let segments_per_band = segments.iter().map(|[from, to]| (to.y - from.y).abs()).sum::<f32>() / height;
    let count = (height / BAND_HEIGHT).min(BAND_ENTRY_LIMIT / segments_per_band) as usize;
    let count = count.min(segments.len() / 2).clamp(1, BAND_LIMIT);
    let bands_per_pixel = count as f32 / height;
    let band = |y: f32| (((y - bounds.min.y) * bands_per_pixel) as usize).min(count - 1);
    let memberships = || {
        let sloped = segments.iter().enumerate().filter(|(_, [from, to])| from.y != to.y);
        sloped.flat_map(|(index, [from, to])| {
            (band(from.y.min(to.y) - BAND_MARGIN)..=band(from.y.max(to.y) + BAND_MARGIN))
                .map(move |band| (band, index))
        })
    };
    // A counting sort: each band's entry runs back from the end of its list to its start.
    table.clear();
    table.resize(count + 1, 0);
    memberships().for_each(|(band, _)| table[band] += 1);
    let mut end = count as u32 + 1;
    for entry in table.iter_mut() {
        end += *entry;
        *entry = end;
    }
    table.resize((end as usize).next_multiple_of(4), 0);
    for (band, index) in memberships() {
        table[band] -= 1;
        let at = table[band] as usize;
        table[at] = index as u32;
    }
    PathHead {
        segment_count: segments.len() as u32,
        band_count: count as u32,
        top: bounds.min.y,
        bands_per_pixel,
    }
}
