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
    let edge = match origin {
        Right => 0.0,
        Left => 2.0,
        Top => 3.0,
        _ => 1.0,
    };
    let toward_edge = Vec2::from_angle(edge * FRAC_PI_2).round();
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
    let start = if clockwise { first } else { first + quarters - sweep };
    // Each quadrant counts as a square, so a direction is stretched to the quadrant's real shape.
    let clockwise_of =
        |angle: f32| (Vec2::from_angle(angle * FRAC_PI_2) * quadrant).perp().normalize_or_zero();
    let normals = [clockwise_of(start), -clockwise_of(start + sweep)];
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
