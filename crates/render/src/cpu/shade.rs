//! The paints that are formulas. Each has a twin in `gpu/primitives.wgsl`.

use glam::{Affine2, Vec2, Vec4};

use super::patch::{Patch, faded, premultiply, product, quantized, unit};
use crate::geometry::{corner_widths, saturate};
use crate::store::clips::ClipRecord;
use crate::store::record::{Border, Record, Reveal, Rgba};

/// How the panel's pixels lie in a primitive's space.
pub(super) struct Frame {
    pub to_local: Affine2,
    /// The size of one pixel.
    pub footprint: Vec2,
}

impl Frame {
    pub fn new(transform: Affine2) -> Self {
        let to_local = transform.inverse();
        let rows = to_local.matrix2.transpose();
        Self { to_local, footprint: Vec2::new(rows.x_axis.length(), rows.y_axis.length()) }
    }

    pub fn is_upright(&self) -> bool {
        self.to_local.x_axis.y == 0.0 && self.to_local.y_axis.x == 0.0
    }

    pub fn local(&self, at: Vec2) -> Vec2 {
        self.to_local.transform_point2(at)
    }

    /// How much something with this slope changes over one pixel.
    pub fn rate(&self, slope: Vec2) -> f32 {
        (self.to_local.matrix2.transpose() * slope).length()
    }

    /// How much of a pixel is on the side that `normal` points to, of a line `offset` away.
    fn side(&self, offset: Vec2, normal: Vec2) -> f32 {
        saturate(0.5 + offset.dot(normal) / self.rate(normal).max(1e-9))
    }
}

/// The colours of a border whose sides differ. The outline is the rasteriser's to cut.
pub(super) fn border(patch: &mut Patch, frame: &Frame, record: Record) {
    let Border { widths, colors } = *record.body();
    let shape = record.rounded().copied().unwrap_or(record.head.rect.into());
    let (corners, radii, widths) = (shape.rect.corners(), shape.radii(), corner_widths(widths));
    let mitres: [Vec2; 4] = std::array::from_fn(|corner| radii[corner].max(widths[corner]));
    let depth = mitres.into_iter().fold(Vec2::ZERO, Vec2::max) + frame.footprint;
    let middle = shape.rect.inset([depth.x, depth.y, depth.x, depth.y]);
    let colors = colors.map(|color| premultiply(unit(color)));
    let color_at = |at: Vec2| {
        let [right, low] = <[bool; 2]>::from(at.cmpgt(shape.rect.center())).map(usize::from);
        let corner = [[0, 1], [3, 2]][low][right];
        let inward = Vec2::new([1.0, -1.0][right], [1.0, -1.0][low]);
        let share = match widths[corner].to_array() {
            [0.0, _] => 1.0,
            [_, 0.0] => 0.0,
            _ => frame.side(at - corners[corner], Vec2::new(mitres[corner].y, -mitres[corner].x) * inward),
        };
        quantized(colors[2 * right].lerp(colors[1 + 2 * low], share))
    };
    // Between the mitres, an upright border has one colour all along a row.
    let to_patch = |x: f32| ((x - frame.local(patch.area.min).x) / frame.to_local.x_axis.x) as usize;
    let has_span = frame.is_upright() && frame.to_local.x_axis.x > 0.0;
    let span = if has_span { to_patch(middle.min.x).saturating_add(1)..to_patch(middle.max.x) } else { 0..0 };
    for (first, row) in patch.rows_mut() {
        let end = span.end.min(row.len());
        let start = span.start.min(end);
        for x in (0..start).chain(end..row.len()) {
            row[x] = color_at(frame.local(first + Vec2::X * x as f32));
        }
        let is_low = frame.local(first).y > shape.rect.center().y;
        row[start..end].fill(quantized(colors[if is_low { 3 } else { 1 }]));
    }
}

pub(super) fn reveal(patch: &mut Patch, frame: &Frame, reveal: &Reveal) {
    let is_narrow = reveal.normals[0].dot(reveal.normals[1]) < 0.0;
    patch.update(|at, pixel| {
        let [first, second] =
            reveal.normals.map(|normal| frame.side(frame.local(at) - reveal.center, normal));
        let overlap = if is_narrow { (first + second - 1.0).max(0.0) } else { first.min(second) };
        faded(pixel, if reveal.inverted != 0 { 1.0 - overlap } else { overlap })
    });
}

pub(super) fn softness(clip: &ClipRecord, at: Vec2) -> f32 {
    let depth = (at - clip.shape.rect.min).min(clip.shape.rect.max - at);
    let fade = |axis: usize| {
        if clip.softness[axis] > 0.0 { saturate(depth[axis] / clip.softness[axis]) } else { 1.0 }
    };
    fade(0) * fade(1)
}

/// Multiplies by the vertex colours, and clears pixels whose centres are outside. A centre on an edge goes to
/// the triangle that has it as a top or left edge, as on a GPU.
pub(super) fn triangle(patch: &mut Patch, corners: [Vec2; 3], colors: [Rgba; 3]) {
    let corners = corners.map(|corner| corner.as_dvec2());
    let area = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]);
    patch.update(|at, pixel| {
        let mut color = Vec4::ZERO;
        for corner in 0..3 {
            let [from, to] = [1, 2].map(|step| corners[(corner + step) % 3] - at.as_dvec2());
            let (weight, edge) = (from.perp_dot(to) / area, (to - from) * area);
            if !(weight > 0.0 || weight == 0.0 && (edge.y < 0.0 || edge.y == 0.0 && edge.x > 0.0)) {
                return [0; 4];
            }
            color += unit(colors[corner]) * weight as f32;
        }
        product(pixel, quantized(premultiply(color)))
    });
}
