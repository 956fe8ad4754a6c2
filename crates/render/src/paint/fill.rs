//! The part of a filled image that shows.

use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use uitk_asset::{FillMethod, FillOrigin, ImageType, VisualStyle};

use super::Cut;
use crate::Rect;
use crate::geometry::saturate;
use crate::store::record::Reveal;

/// Less than this shows nothing.
const LEAST_AMOUNT: f32 = 0.001;

#[inline]
pub(super) fn for_type(cut: Cut, rect: Rect, style: &VisualStyle) -> Cut {
    if style.image_type == ImageType::Filled { revealed(cut, rect, style) } else { cut }
}

/// Narrows a cut to the style's share of `rect`. An origin that the method lacks counts as its first.
pub(super) fn revealed(cut: Cut, rect: Rect, style: &VisualStyle) -> Cut {
    use FillOrigin::*;
    let amount = saturate(style.image_fill_amount);
    if amount < LEAST_AMOUNT {
        return cut.within(Rect::default());
    } else if amount == 1.0 {
        return cut;
    }
    let (size, origin, clockwise) = (rect.size(), style.image_fill_origin, style.image_fill_clockwise);
    let hidden = size * (1.0 - amount);
    // Angles count quarter turns, clockwise from the right.
    let (edge, toward_edge) = match origin {
        Right => (0.0, Vec2::X),
        Left => (2.0, Vec2::NEG_X),
        Top => (3.0, Vec2::NEG_Y),
        _ => (1.0, Vec2::Y),
    };
    let (center, quadrant, first, quarters) = match (style.image_fill_method, origin) {
        (FillMethod::Horizontal, Right) => return cut.within(rect.inset([hidden.x, 0.0, 0.0, 0.0])),
        (FillMethod::Horizontal, _) => return cut.within(rect.inset([0.0, 0.0, hidden.x, 0.0])),
        (FillMethod::Vertical, Top) => return cut.within(rect.inset([0.0, 0.0, 0.0, hidden.y])),
        (FillMethod::Vertical, _) => return cut.within(rect.inset([0.0, hidden.y, 0.0, 0.0])),
        (FillMethod::Radial90, _) => {
            let corner =
                [TopLeft, TopRight, BottomRight].iter().position(|&corner| corner == origin).unwrap_or(3);
            (rect.corners()[corner], size, corner as f32, 1.0)
        }
        (FillMethod::Radial180, _) => {
            (rect.center() + toward_edge * size * 0.5, size * (toward_edge.abs() + 1.0), edge + 1.0, 2.0)
        }
        (FillMethod::Radial360, _) => (rect.center(), size, edge, 4.0),
    };
    let sweep = quarters * amount;
    let (start, end) =
        if clockwise { (first, first + sweep) } else { (first + quarters - sweep, first + quarters) };
    // Each quadrant counts as a square, so a direction is stretched to the quadrant's real shape.
    let clockwise_of = |angle: f32| (direction(angle) * quadrant).perp().normalize_or_zero();
    let normals = [clockwise_of(start), -clockwise_of(end)];
    let (normals, inverted) = if quarters < 4.0 {
        // The sweep starts along the box's own edge, which must not be softened twice.
        ([normals[usize::from(clockwise)]; 2], 0)
    } else if sweep > 2.0 {
        (normals.map(|normal| -normal), 1)
    } else {
        (normals, 0)
    };
    Cut { reveal: Some(Reveal { center, inverted, unused: 0, normals }), ..cut }
}

/// One side of a sweep always lies along an axis.
fn direction(quarters: f32) -> Vec2 {
    match quarters as u8 {
        whole if f32::from(whole) == quarters => {
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][usize::from(whole % 4)]
        }
        _ => Vec2::from_angle(quarters * FRAC_PI_2),
    }
}
