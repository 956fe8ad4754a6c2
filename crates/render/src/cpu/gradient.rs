//! Gradients, from the formulas of `gpu/gradient.wgsl`.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, Vec4};

use super::patch::{Patch, premultiply, quantized, unit};
use super::sample::TIE_BREAK;
use super::shade::Frame;
use crate::geometry::saturate;
use crate::store::record::{Gradient, Record};

pub(super) fn gradient(patch: &mut Patch, frame: &Frame, record: Record) {
    let (gradient, stops) = (record.body::<Gradient>(), record.stops());
    let [x_axis, y_axis, translation] = gradient.to_unit;
    let to_unit = Affine2::from_cols(x_axis, y_axis, translation);
    let to_rates = (to_unit.matrix2 * frame.to_local.matrix2).transpose();
    let premultiplies = gradient.has(Gradient::PREMULTIPLIES);
    let mixable = |color| if premultiplies { premultiply(unit(color)) } else { unit(color) };
    let colors: Vec<_> = stops.iter().map(|stop| mixable(stop.color)).collect();

    patch.update(|at, _| {
        let (at, coverage) = gradient.in_first_tile(frame.local(at), frame.footprint);
        let (mut position, slope) = gradient.position(to_unit.transform_point2(at));
        let rate = (to_rates * slope).length().max(1e-9);
        let mut color = colors[0];
        if gradient.has(Gradient::WRAPS) {
            let [start, length] = gradient.cycle;
            let along = fraction((position - start) / length) * length;
            position = start + along;
            let across_seam = saturate(0.5 - along / rate) - saturate(0.5 - (length - along) / rate);
            color += (colors[colors.len() - 1] - color) * across_seam;
        }
        for ([from, to], [previous, next]) in stops.array_windows().zip(colors.array_windows()) {
            let middle = (from.offset + to.offset) * 0.5;
            let share = saturate((position - middle) / (to.offset - from.offset).max(rate) + 0.5);
            color += (next - previous) * if to.exponent == 0.0 { share } else { share.powf(to.exponent) };
        }
        let color = color.max(Vec4::ZERO).min(Vec4::ONE);
        quantized(if premultiplies { color.min(Vec4::splat(color.w)) } else { premultiply(color) } * coverage)
    });
}

fn fraction(number: f32) -> f32 {
    number - number.floor()
}

impl Gradient {
    /// The point that shows at `at`, and how much of the pixel is not in a gap between tiles.
    #[inline]
    fn in_first_tile(&self, mut at: Vec2, pixel: Vec2) -> (Vec2, f32) {
        let mut coverage = 1.0;
        for axis in (0..2).filter(|axis| self.period[*axis] > 0.0) {
            let (origin, tile, period) = (self.origin[axis], self.tile[axis], self.period[axis]);
            let margin = (period - tile) * 0.5;
            at[axis] -= ((at[axis] - origin + margin + TIE_BREAK) / period).floor() * period;
            if margin > 0.0 {
                let side = |depth: f32| saturate(depth / pixel[axis] + 0.5);
                coverage *= (side(at[axis] - origin) + side(origin + tile - at[axis]) - 1.0).max(0.0);
            }
        }
        (at, coverage)
    }

    /// How far along the gradient a point of its own space is, and the slope of that.
    #[inline]
    fn position(&self, unit: Vec2) -> (f32, Vec2) {
        let distance = || unit.length().max(1e-9);
        if self.has(Self::RADIAL) {
            (distance(), unit / distance())
        } else if self.has(Self::CONIC) {
            (fraction(unit.x.atan2(0.0 - unit.y) / TAU), unit.perp() / (distance().powi(2) * TAU))
        } else {
            (unit.x, Vec2::X)
        }
    }
}
