//! Box shadows, from the formulas of `gpu/shadow.wgsl`.

use glam::Vec2;

use super::patch::Patch;
use super::shade::Frame;
use crate::RoundedRect;
use crate::geometry::saturate;
use crate::store::record::{Record, Shadow};

const STRIPS: usize = 6;

pub(super) fn shadow(patch: &mut Patch, frame: &Frame, record: Record) {
    let (shadow, edge) = (record.body::<Shadow>(), record.rounded().copied().unwrap_or_default());
    let is_inset = shadow.is_inset != 0;
    patch.update(|at, _| {
        let at = frame.local(at);
        let within = sharp_coverage(&edge, at, frame);
        let open = if is_inset { within } else { 1.0 - within };
        if open == 0.0 {
            return [0; 4];
        }
        let cast = match shadow.sigma {
            0.0 => sharp_coverage(&shadow.shape, at, frame),
            sigma => blurred_coverage(&shadow.shape, at, sigma),
        };
        [(open * if is_inset { 1.0 - cast } else { cast } * 255.0 + 0.5) as u8; 4]
    });
}

/// How far a point is inside the two edges that meet at each corner, clockwise from the top left.
#[inline]
fn depths(shape: &RoundedRect, at: Vec2) -> [Vec2; 4] {
    let (near, far) = (at - shape.rect.min, shape.rect.max - at);
    [near, Vec2::new(far.x, near.y), far, Vec2::new(near.x, far.y)]
}

#[inline]
fn sharp_coverage(shape: &RoundedRect, at: Vec2, frame: &Frame) -> f32 {
    let depths = depths(shape, at);
    let side = |depth: Vec2| (depth / frame.footprint + 0.5).map(saturate);
    let mut coverage = (side(depths[0]) + side(depths[2]) - 1.0).max(Vec2::ZERO).element_product();
    for (corner, (depth, radius)) in depths.into_iter().zip(shape.radii()).enumerate() {
        if coverage > 0.0 && radius.x > 0.0 && depth.cmplt(radius).all() {
            let unit = (radius - depth) / radius;
            let slope = unit / radius * Vec2::new(1.0, if corner % 2 == 0 { 1.0 } else { -1.0 });
            let distance = (unit.length() - 1.0) * unit.length() / frame.rate(slope).max(1e-20);
            coverage = coverage.min(saturate(0.5 - distance));
        }
    }
    coverage
}

#[inline]
fn normal_below(deviations: f32) -> f32 {
    match deviations {
        ..-4.0 => 0.0,
        4.0.. => 1.0,
        _ => 1.0 / (1.0 + (-deviations * (1.5976 + 0.070566 * deviations * deviations)).exp()),
    }
}

fn blurred_coverage(shape: &RoundedRect, at: Vec2, sigma: f32) -> f32 {
    let depths = depths(shape, at).map(|depth| depth / sigma);
    let mut coverage = (depths[0].map(normal_below) + depths[2].map(normal_below) - 1.0).element_product();
    for (depth, radius) in depths.into_iter().zip(shape.radii().map(|radius| radius / sigma)) {
        if radius.x > 0.0 && depth.cmplt(radius + Shadow::REACH).all() {
            coverage -= blurred_offcut(depth, radius);
        }
    }
    saturate(coverage)
}

fn blurred_offcut(depth: Vec2, radius: Vec2) -> f32 {
    let slope = (radius - depth) / (radius * radius);
    let [depth, radius] =
        [depth, radius].map(|pair| if slope.y > slope.x { Vec2::new(pair.y, pair.x) } else { pair });
    let [start, end] = [-Shadow::REACH, Shadow::REACH].map(|reach| (depth.y + reach).max(0.0).min(radius.y));
    let (step, outside) = ((end - start) / STRIPS as f32, normal_below(-depth.x));
    let (mut total, mut before) = (0.0, normal_below(start - depth.y));
    for strip in 1..=STRIPS {
        let y = start + step * strip as f32;
        let height = 1.0 - (y - step * 0.5) / radius.y;
        let arc = radius.x * (1.0 - (1.0 - height * height).max(0.0).sqrt());
        let after = normal_below(y - depth.y);
        total += (after - before) * (normal_below(arc - depth.x) - outside);
        before = after;
    }
    total
}
