//! The segments that huge arcs take.
//!
//! usvg follows an arc to a tenth of a unit, so the count of curves grows with the sixth root of the radius.
//! A radius of `1e60` would take ten billion.

use quick_xml::events::BytesStart;
use svgtypes::{Length, PathParser, PathSegment};

use super::survey::{Fault, values};

/// The most that an arc of any sensible size takes.
const USUAL_SEGMENTS: usize = 8;
/// Moving this many segments costs about as much as making one.
const MOVES_PER_SEGMENT: usize = 64;
/// With a radius below this an arc is a straight line.
const SMALLEST_RADIUS: f64 = 1e-5;

/// How many more segments than usual the arcs of an element may take.
pub(super) fn extra_segments(tag: &BytesStart) -> Result<usize, Fault> {
    let largest = |names: &[&str]| {
        lengths(tag, names).map(|lengths| lengths.iter().map(|length| length.number).fold(0.0, f64::max))
    };
    Ok(match tag.local_name().into_inner() {
        "path" => values(tag, "d")?.iter().map(|path| in_path(path)).fold(0, usize::saturating_add),
        "circle" | "ellipse" => for_radius(largest(&["r", "rx", "ry"])?),
        "rect" => for_radius(largest(&["rx", "ry"])?.min(largest(&["width", "height"])?)),
        _ => 0,
    })
}

/// The lengths in the attributes with these names.
pub(super) fn lengths(tag: &BytesStart, names: &[&str]) -> Result<Vec<Length>, Fault> {
    let mut lengths = Vec::new();
    for name in names {
        lengths.extend(values(tag, name)?.iter().filter_map(|value| value.parse::<Length>().ok()));
    }
    Ok(lengths)
}

fn in_path(path: &str) -> usize {
    use PathSegment::*;
    // How far from the origin the path may have come, along either axis.
    let (mut reach, mut segments) = (0.0_f64, 0_usize);
    for segment in PathParser::from(path).map_while(Result::ok) {
        let distance = match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => x.abs().max(y.abs()),
            HorizontalLineTo { x: along, .. } | VerticalLineTo { y: along, .. } => along.abs(),
            ClosePath { .. } => 0.0,
        };
        reach = if segment.is_abs() { reach.max(distance) } else { reach + distance };
        if let EllipticalArc { rx, ry, .. } = segment {
            let (short, long) = (rx.abs().min(ry.abs()), rx.abs().max(ry.abs()));
            // Radii too small to join the arc's ends are scaled up until they do.
            let scale = (reach / short.max(SMALLEST_RADIUS)).max(1.0);
            let count = for_radius(long * scale);
            // A path's arc is taken from the front of a list, one segment at a time.
            segments = segments.saturating_add(count.saturating_mul(1 + count / MOVES_PER_SEGMENT));
        }
    }
    segments
}

pub(super) fn for_radius(radius: f64) -> usize {
    ((12.0 * radius).powf(1.0 / 6.0) as usize).saturating_sub(USUAL_SEGMENTS)
}
