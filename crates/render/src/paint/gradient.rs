//! Lays a style's gradient over a box, by the rules of <https://www.w3.org/TR/css-images-3/#gradients>.

use std::f32::consts::{PI, SQRT_2};

use glam::{Affine2, Vec2, Vec4};
use uitk_asset::{BackgroundPosition, Color, Edge, GradientShape, GradientStop, RadialSize, StyleGradient};

use super::path::multiplied;
use super::placement::Placement;
use super::{Cut, Painter};
use crate::geometry::{COORDINATE_LIMIT, saturate};
use crate::store::record::{Gradient, Stop, Word, kind};
use crate::{BoxGeometry, Rect};

/// A gradient of no size is drawn this large, in pixels, which shows its last colour.
const LEAST_SIZE: f32 = 1e-3;

impl Painter<'_> {
    /// Paints a gradient in each of the tiles.
    pub(super) fn gradient(
        &mut self,
        gradient: &StyleGradient,
        geometry: &BoxGeometry,
        tiles: Placement,
        cut: Cut,
        tint: Color,
    ) {
        let ([x, y], cut) = (tiles.0, cut.within(tiles.rect()));
        let tile = Rect::new(x.origin, y.origin, x.tile, y.tile);
        let geometry = BoxGeometry { rect: tile, ..*geometry };
        let to_box = axes(gradient.shape, &geometry);
        let length = to_box.matrix2.x_axis.length();
        let mut stops = std::mem::take(&mut self.data.scratch.stops);
        place_stops(
            &gradient.stops,
            |stop| Some(geometry.resolve(stop.position, length)? / length),
            &mut stops,
        );

        if let (Some(first), Some(last)) = (stops.first(), stops.last()) {
            let mut body = Gradient::new(to_box.inverse(), Gradient::PREMULTIPLIES, stops.len());
            (body.origin, body.tile) = (tile.min, Vec2::new(x.tile, y.tile));
            if tile.intersection(cut.rect) != cut.rect {
                body.period = Vec2::new(x.period, y.period);
            }
            let is_conic = matches!(gradient.shape, GradientShape::Conic { .. });
            body.cycle =
                if gradient.repeats { [first.offset, last.offset - first.offset] } else { [0.0, 1.0] };
            for (flag, is_set) in [
                (Gradient::RADIAL, matches!(gradient.shape, GradientShape::Radial { .. })),
                (Gradient::CONIC, is_conic),
                // A plain conic gradient wraps only to have its seam smoothed.
                (Gradient::WRAPS, gradient.repeats || is_conic && first.offset >= 0.0 && last.offset <= 1.0),
                (Gradient::TILED, body.period != Vec2::ZERO),
                (Gradient::HINTED, stops.iter().any(|stop| stop.exponent != 0.0)),
            ] {
                body.flags |= if is_set { flag } else { 0 };
            }

            let is_too_fine = gradient.repeats && body.cycle[1] * length < 1.0;
            if is_too_fine || !body.to_unit.iter().all(|column| column.is_finite()) {
                let color = if is_too_fine { average(&stops) } else { last.color.into() };
                self.push(kind::SOLID, cut, multiplied(color, tint), &[] as &[Word]);
            } else if let Some(start) = self.push(kind::GRADIENT, cut, tint, &[body]) {
                self.extend(start, &stops);
            }
        }
        self.data.scratch.stops = stops;
    }
}

/// Gives every colour an offset, and turns each hint into an exponent. Offsets never run backward.
fn place_stops(
    written: &[GradientStop],
    position: impl Fn(&GradientStop) -> Option<f32>,
    stops: &mut Vec<Stop>,
) {
    let written = &written[..written.len().min(StyleGradient::STOP_LIMIT)];
    let given = |index: usize| {
        position(&written[index])
            .or((index == 0).then_some(0.0))
            .or((index + 1 == written.len()).then_some(1.0))
    };
    stops.clear();
    // The next stop that has a position, and that position.
    let (mut offset, mut anchor, mut hint) = (-COORDINATE_LIMIT, None, None);
    for (index, stop) in written.iter().enumerate() {
        anchor =
            anchor.filter(|&(at, _)| at >= index).or_else(|| (index..).find_map(|at| Some((at, given(at)?))));
        let (at, position) = anchor.unwrap_or((index, 1.0));
        let position = position.max(offset).min(COORDINATE_LIMIT);
        offset = if at == index { position } else { offset + (position - offset) / (at - index + 1) as f32 };
        let Some(color) = stop.color else {
            hint = Some(offset);
            continue;
        };
        let exponent = hint.take().zip(stops.last()).map_or(0.0, |(hint, before)| {
            let halfway = saturate((hint - before.offset) / (offset - before.offset));
            if offset > before.offset { 0.5_f32.ln() / halfway.clamp(1e-30, 1.0 - 1e-4).ln() } else { 0.0 }
        });
        stops.push(Stop { exponent, ..Stop::new(offset, color.to_array()) });
    }
}

/// The colour of a pattern that is too fine to draw.
fn average(stops: &[Stop]) -> Color {
    let weighted = |stop: &Stop| {
        let color = Vec4::from(stop.color.map(f32::from)) / 255.0;
        color.with_w(1.0) * color.w
    };
    let (mut total, mut length) = (Vec4::ZERO, 0.0);
    for (from, to) in stops.iter().zip(&stops[1.min(stops.len() - 1)..]) {
        // Stops that all lie at one point count alike.
        let width = (to.offset - from.offset).max(1e-12);
        (total, length) = (total + (weighted(from) + weighted(to)) * 0.5 * width, length + width);
    }
    Color::from_fractions((total / total.w).with_w(total.w / length).into())
}

/// The map from the gradient's own space to the box's.
fn axes(shape: GradientShape, geometry: &BoxGeometry) -> Affine2 {
    let (rect, size) = (geometry.rect, geometry.rect.size());
    let locate = |point: [BackgroundPosition; 2]| {
        Vec2::from([0, 1].map(|axis| {
            let inward = geometry.resolve(point[axis].offset, size[axis]).unwrap_or(0.0);
            match point[axis].edge {
                Edge::Center => size[axis] * 0.5,
                Edge::Left | Edge::Top => inward,
                Edge::Right | Edge::Bottom => size[axis] - inward,
            }
        }))
    };
    let resolve = |[x, y]: [_; 2]| {
        Vec2::new(geometry.resolve(x, size.x).unwrap_or(0.0), geometry.resolve(y, size.y).unwrap_or(0.0))
    };
    let direction = match shape {
        GradientShape::Linear(degrees) => -Vec2::from_angle((degrees % 360.0).to_radians()).perp(),
        GradientShape::ToCorner { is_right, is_bottom } => {
            Vec2::new(if is_right { size.y } else { -size.y }, if is_bottom { size.x } else { -size.x })
                .normalize()
        }
        GradientShape::Conic { degrees, center } => {
            // Any scale gives the same angles. This one makes the gradient's length about its longest turn.
            let (scale, angle) = (Vec2::splat(size.length() * PI), (degrees % 360.0).to_radians());
            return Affine2::from_scale_angle_translation(scale, angle, rect.min + locate(center));
        }
        GradientShape::Radial { size: extent, center } => {
            let center = locate(center);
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
