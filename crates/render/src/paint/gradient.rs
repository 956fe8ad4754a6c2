//! Lays a style's gradient over a box, by the rules of <https://www.w3.org/TR/css-images-3/#gradients>.

use std::f32::consts::SQRT_2;

use glam::{Affine2, Vec2};
use uitk_asset::{Color, GradientShape, RadialSize, StyleGradient};

use super::{Cut, Painter};
use crate::BoxGeometry;
use crate::geometry::COORDINATE_LIMIT;
use crate::store::record::{Gradient, Stop, kind};

/// A gradient of no size is drawn this large, in pixels, which shows its last colour.
const LEAST_SIZE: f32 = 1e-3;

impl Painter<'_> {
    /// Paints a gradient that spans the border box.
    pub(super) fn gradient(&mut self, gradient: &StyleGradient, geometry: &BoxGeometry, cut: Cut) {
        let (stops, to_box) = (&gradient.stops, axes(gradient.shape, geometry));
        let to_unit = to_box.inverse();
        if stops.is_empty() || !to_unit.is_finite() {
            return stops.last().into_iter().for_each(|stop| self.fill(cut.rect, stop.color));
        }
        let body = Gradient {
            to_unit: to_unit.to_cols_array_2d().map(Vec2::from),
            radial: matches!(gradient.shape, GradientShape::Radial { .. }).into(),
            stop_count: stops.len() as u32,
        };
        let Some(start) = self.push(kind::GRADIENT, cut, Color::WHITE, &[body]) else { return };

        let (length, last) = (to_box.matrix2.x_axis.length(), stops.len() - 1);
        let given = |index: usize| {
            let written = geometry.resolve(stops[index].position, length).map(|pixels| pixels / length);
            written.or((index == 0).then_some(0.0)).or((index == last).then_some(1.0))
        };
        // The next stop that has a position, and that position. Offsets never run backward.
        let (mut offset, mut anchor) = (-COORDINATE_LIMIT, None);
        for (index, stop) in stops.iter().enumerate() {
            anchor = anchor
                .filter(|&(at, _)| at >= index)
                .or_else(|| (index..).find_map(|at| Some((at, given(at)?))));
            let (at, position) = anchor.unwrap_or((last, 1.0));
            let position = position.max(offset).min(COORDINATE_LIMIT);
            offset =
                if at == index { position } else { offset + (position - offset) / (at - index + 1) as f32 };
            self.extend(start, &[Stop { offset, color: stop.color.to_array(), unused: [0; 2] }]);
        }
    }
}

/// The map from the gradient's own space to the box's.
fn axes(shape: GradientShape, geometry: &BoxGeometry) -> Affine2 {
    let (rect, size) = (geometry.rect, geometry.rect.size());
    let resolve = |[x, y]: [_; 2]| {
        Vec2::new(geometry.resolve(x, size.x).unwrap_or(0.0), geometry.resolve(y, size.y).unwrap_or(0.0))
    };
    let direction = match shape {
        GradientShape::Linear(degrees) => -Vec2::from_angle((degrees % 360.0).to_radians()).perp(),
        GradientShape::ToCorner { is_right, is_bottom } => {
            Vec2::new(if is_right { size.y } else { -size.y }, if is_bottom { size.x } else { -size.x })
                .normalize()
        }
        GradientShape::Radial { size: extent, center } => {
            let center = resolve(center);
            let radii = match extent {
                RadialSize::Radii(radii) => resolve(radii),
                RadialSize::Reach { is_circle, is_farthest, is_corner } => {
                    let (near, far) = (center.abs(), (size - center).abs());
                    let sides = if is_farthest { near.max(far) } else { near.min(far) };
                    match (is_circle, is_corner) {
                        (false, false) => sides,
                        (false, true) => sides * SQRT_2,
                        (true, false) if is_farthest => Vec2::splat(sides.max_element()),
                        (true, false) => Vec2::splat(sides.min_element()),
                        (true, true) => Vec2::splat(sides.length()),
                    }
                }
            };
            return Affine2::from_scale_angle_translation(
                radii.max(Vec2::splat(LEAST_SIZE)),
                0.0,
                rect.min + center,
            );
        }
    };
    let line = direction * size.dot(direction.abs());
    Affine2::from_cols(line, line.perp(), rect.center() - line * 0.5)
}
