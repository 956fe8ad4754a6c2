//! What four elements of 80 by 80 pixels draw for themselves.

use std::f64::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use uitk::render::kurbo::{Arc, BezPath, Cap, Circle, Join, Stroke};
use uitk::render::{FillRule, Mesh, Vertex};
use uitk::{Canvas, Color};

const BLUE: Color = Color::rgb(63, 216, 255);
const GREEN: Color = Color::rgb(125, 255, 176);
const GOLD: Color = Color::rgb(255, 200, 87);
const PINK: Color = Color::rgb(255, 92, 133);

pub fn curves(canvas: &mut Canvas) {
    let mut path = BezPath::new();
    path.move_to((10.0, 56.0));
    path.curve_to((24.0, 10.0), (30.0, 46.0), (42.0, 46.0));
    path.curve_to((54.0, 46.0), (54.0, 18.0), (70.0, 18.0));
    canvas.stroke(&path, &Stroke::new(2.5), BLUE);
    path.line_to((70.0, 68.0));
    path.line_to((10.0, 68.0));
    canvas.fill(&path, FillRule::NonZero, Color { a: 56, ..BLUE });
    canvas.fill(Circle::new((70.0, 18.0), 4.0), FillRule::NonZero, Color::WHITE);
}

pub fn arcs(canvas: &mut Canvas) {
    let stroke = Stroke::new(6.0).with_caps(Cap::Round);
    for (radius, share, color) in [(30.0, 0.8, PINK), (21.0, 0.6, GOLD), (12.0, 0.4, GREEN)] {
        canvas.stroke(Circle::new((40.0, 40.0), radius), &stroke, Color { a: 40, ..color });
        canvas.stroke(Arc::new((40.0, 40.0), (radius, radius), -FRAC_PI_2, share * TAU, 0.0), &stroke, color);
    }
}

pub fn joins(canvas: &mut Canvas) {
    let strokes = [
        (26.0, Stroke::new(6.0).with_join(Join::Miter).with_caps(Cap::Butt), GOLD),
        (47.0, Stroke::new(6.0).with_join(Join::Round), PINK),
        (68.0, Stroke::new(3.0).with_dashes(0.0, [2.0, 6.0]), GREEN),
    ];
    for (y, stroke, color) in strokes {
        let mut zigzag = BezPath::new();
        zigzag.move_to((12.0, y));
        for corner in [(26.0, y - 13.0), (40.0, y), (54.0, y - 13.0), (68.0, y)] {
            zigzag.line_to(corner);
        }
        canvas.stroke(zigzag, &stroke, color);
    }
}

pub fn mesh(canvas: &mut Canvas) {
    let center = Vec2::splat(40.0);
    let colors = [PINK, GOLD, GREEN, BLUE, Color::rgb(61, 90, 254), Color::rgb(176, 107, 255)];
    let rim = (0_u8..).zip(colors).map(|(corner, color)| {
        Vertex::new(center + Vec2::from_angle((f32::from(corner) * 60.0).to_radians()) * 33.0, color)
    });
    let vertices = rim.chain([Vertex::new(center, Color::WHITE)]).collect();
    let indices = (0..6).flat_map(|corner| [corner, (corner + 1) % 6, 6]).collect();
    canvas.mesh(Mesh { vertices, indices }, None);
}
