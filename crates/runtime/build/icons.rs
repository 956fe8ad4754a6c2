//! The images of the theme and the inspector, drawn from SVG path data.

use std::collections::BTreeMap;
use std::error::Error;
use std::sync::Arc;

use kurbo::{BezPath, PathEl, Point, Stroke, StrokeOpts};
use uitk_asset::{Color, Image, PathStep, VectorImage, VectorShape};

/// A colour, the width of the stroke or else nothing for a fill, and a path.
type Shape = (&'static str, Option<f64>, &'static str);

const DISC: &str = "M16 3a13 13 0 0 0 0 26a13 13 0 0 0 0-26z";

/// A name, the side of its square, and its shapes from back to front.
type Icon = (&'static str, f32, &'static [Shape]);

/// The importer lists these names too.
pub const THEME: &[Icon] = &[
    ("tick", 24.0, &[("white", Some(3.0), "M5.5 12.5l4.5 4.5l8.5-10")]),
    ("arrow-left", 24.0, &[("white", None, "M16 6v12l-10-6z")]),
    ("arrow-right", 24.0, &[("white", None, "M8 6v12l10-6z")]),
    ("arrow-up", 24.0, &[("white", None, "M6 16h12l-6-10z")]),
    ("arrow-down", 24.0, &[("white", None, "M6 8h12l-6 10z")]),
    ("dropdown", 10.0, &[("white", None, "M0 1h10l-5 8z")]),
    ("close", 10.0, &[("white", Some(1.5), "M1 1l8 8M9 1l-8 8")]),
    ("info", 32.0, &[("#3a72b0", None, DISC), ("white", Some(3.0), "M16 9.5v.2M16 15v8")]),
    ("warning", 32.0, &[("#e6a817", None, "M16 3l14 25h-28z"), ("#1b1b1b", Some(3.0), "M16 12v7M16 24v.2")]),
    ("error", 32.0, &[("#c23b33", None, DISC), ("white", Some(3.0), "M11 11l10 10M21 11l-10 10")]),
];

pub const INSPECTOR: &[Icon] = &[
    (
        "pick",
        24.0,
        &[
            ("white", Some(1.4), "M9.5 17.5h-4v-11h12v3.5"),
            ("white", None, "M11 11l9 3.4l-3.9 1.7l-1.7 3.9z"),
        ],
    ),
    ("flip", 24.0, &[("white", Some(1.2), "M5.5 6.5h13v11h-13z"), ("white", None, "M13.5 6.5h5v11h-5z")]),
    ("close", 24.0, &[("white", Some(1.4), "M7.5 7.5l9 9M16.5 7.5l-9 9")]),
    (
        "rotate",
        24.0,
        &[("white", Some(1.4), "M17.6 14a6 6 0 1 1-1-5.8"), ("white", None, "M18.8 5v5.5h-5.5z")],
    ),
];

pub fn draw(prefix: &str, icons: &[Icon]) -> Result<BTreeMap<String, Arc<Image>>, Box<dyn Error>> {
    let images = icons.iter().map(|(name, side, shapes)| {
        let shapes = shapes.iter().map(outline).collect::<Result<_, _>>()?;
        let image = Image::Vector(VectorImage { size: [*side; 2], shapes });
        Ok((format!("{prefix}{name}"), Arc::new(image)))
    });
    images.collect()
}

fn outline(&(color, width, data): &Shape) -> Result<VectorShape, Box<dyn Error>> {
    let mut path = BezPath::from_svg(data)?;
    if let Some(width) = width {
        path = kurbo::stroke(path, &Stroke::new(width), &StrokeOpts::default(), 0.01);
    }
    let at = |point: Point| [point.x as f32, point.y as f32];
    let steps = path.iter().map(|element| match element {
        PathEl::MoveTo(to) => PathStep::Move(at(to)),
        PathEl::LineTo(to) => PathStep::Line(at(to)),
        PathEl::QuadTo(control, to) => PathStep::Quadratic(at(control), at(to)),
        PathEl::CurveTo(first, second, to) => PathStep::Cubic(at(first), at(second), at(to)),
        PathEl::ClosePath => PathStep::Close,
    });
    let paint = Color::from_css(color).ok_or("not a colour")?.into();
    Ok(VectorShape { path: steps.collect(), even_odd: false, paint })
}
