//! SVG, simplified by usvg and then turned into filled paths.

mod arcs;
mod copies;
mod styling;
mod survey;
mod units;

use std::path::Path;

use uitk_asset::{Color, Gradient, Image, PathStep, VectorImage, VectorPaint, VectorShape};
use usvg::tiny_skia_path::{self, PathSegment, PathStroker, Point};
use usvg::{FillRule, Group, ImageHrefResolver, Node, Paint, PaintOrder, Rect, Transform};

use super::{Images, unusable};
use crate::diagnostic::{Code, Finding};
use crate::files::Files;
use crate::limits::{MAX_SVG_NESTING, MAX_SVG_SEGMENTS, MAX_TEXT_BYTES};
use crate::unity::{self, Yaml};
use survey::{Survey, survey};

/// What a vector image cannot hold is switched off, which also keeps usvg from following chains of it.
const WITHOUT_EFFECTS: &str = "* { clip-path: none !important; mask: none !important; filter: none !important; \
    marker-start: none !important; marker-mid: none !important; marker-end: none !important }";

pub(crate) fn read_svg(files: &Files, path: &Path, findings: &mut Vec<Finding>) -> Result<Images, Finding> {
    let too_large = |fault: String| Finding { code: Code::LimitExceeded, ..unusable(files, path, &fault) };
    let Survey { text, left_out } = survey(&files.text(path, MAX_TEXT_BYTES)?)
        .map_err(|(code, fault)| Finding { code, ..unusable(files, path, &fault) })?;

    let options = usvg::Options {
        style_sheet: Some(WITHOUT_EFFECTS.into()),
        max_depth: MAX_SVG_NESTING as u32,
        ..usvg::Options::default()
    };
    // By default usvg opens whatever file an `<image>` names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    #[allow(clippy::needless_update, reason = "usvg has more fields when another crate turns on its text")]
    let resolvers = usvg::Resolvers { image_href, ..usvg::Resolvers::default() };
    let tree = usvg::Tree::from_str(&text, &options, &resolvers)
        .map_err(|error| unusable(files, path, &format!("cannot be read as SVG: {error}")))?;

    let viewport = tree.size().to_rect(0.0, 0.0);
    let drawn = tree.root().abs_stroke_bounding_box();
    let drawn =
        drawn.filter(|bounds| bounds.width() > 0.0 && bounds.height() > 0.0 && crops_to_drawing(files, path));
    let bounds: Rect = drawn.or(viewport).ok_or_else(|| unusable(files, path, "has no size"))?;
    let mut shapes = Shapes { shapes: Vec::new(), segments: 0 };
    shapes.group(tree.root(), Transform::from_translate(-bounds.x(), -bounds.y()), 1.0).map_err(too_large)?;

    if !left_out.is_empty() {
        let message = format!(
            "a vector image cannot hold {}; it is drawn without",
            Vec::from_iter(left_out).join(" or ")
        );
        findings
            .push(Finding::new(Code::UnsupportedSvg, message).advice("turn it into paths, or export a PNG"));
    }
    Ok(Images::single(Image::Vector(VectorImage {
        size: [bounds.width(), bounds.height()],
        shapes: shapes.shapes,
    })))
}

/// Unless told to keep the viewport, Unity makes the image as large as what is drawn.
fn crops_to_drawing(files: &Files, path: &Path) -> bool {
    let meta = unity::read_meta(files, path);
    let setting = |key| Yaml::new(&meta).get("ScriptedImporter")?.integer::<i32>(key);
    setting("preserveViewport") == Some(0) && setting("viewportOptions") != Some(1)
}

struct Shapes {
    shapes: Vec<VectorShape>,
    segments: usize,
}

impl Shapes {
    /// The error says which limit the file is past.
    fn group(&mut self, group: &Group, outer: Transform, opacity: f32) -> Result<(), String> {
        let (transform, opacity) = (outer.pre_concat(group.transform()), opacity * group.opacity().get());
        for child in group.children() {
            match child {
                Node::Group(inner) => self.group(inner, transform, opacity)?,
                Node::Path(path) if path.is_visible() => {
                    let mut layers = [fill(path, transform, opacity), stroke(path, transform, opacity)];
                    if path.paint_order() == PaintOrder::StrokeAndFill {
                        layers.reverse();
                    }
                    layers.into_iter().flatten().try_for_each(|shape| self.add(shape))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add(&mut self, shape: VectorShape) -> Result<(), String> {
        // Each shape has its own copy of its gradient.
        let stops = shape.paint.stop_count();
        self.segments += shape.path.len() + stops;
        if stops > Gradient::STOP_LIMIT {
            return Err(format!("has a gradient with more stops than the limit of {}", Gradient::STOP_LIMIT));
        } else if self.segments > MAX_SVG_SEGMENTS {
            return Err(format!("has more path segments and stops than the limit of {MAX_SVG_SEGMENTS}"));
        }
        self.shapes.push(shape);
        Ok(())
    }
}

fn fill(path: &usvg::Path, transform: Transform, opacity: f32) -> Option<VectorShape> {
    let fill = path.fill()?;
    Some(VectorShape {
        path: steps(path.data().clone(), transform)?,
        even_odd: fill.rule() == FillRule::EvenOdd,
        paint: paint(fill.paint(), transform, opacity * fill.opacity().get())?,
    })
}

fn stroke(path: &usvg::Path, transform: Transform, opacity: f32) -> Option<VectorShape> {
    let stroke = path.stroke()?;
    let style = stroke.to_tiny_skia();
    // Icons are often shown much larger than they were drawn.
    let precision = 8.0 * PathStroker::compute_resolution_scale(&transform);
    let dashed = style.dash.as_ref().and_then(|dash| path.data().dash(dash, precision));
    Some(VectorShape {
        path: steps(dashed.as_ref().unwrap_or(path.data()).stroke(&style, precision)?, transform)?,
        even_odd: false,
        paint: paint(stroke.paint(), transform, opacity * stroke.opacity().get())?,
    })
}

fn steps(path: tiny_skia_path::Path, transform: Transform) -> Option<Vec<PathStep>> {
    let xy = |point: Point| [point.x, point.y];
    let step = |segment| match segment {
        PathSegment::MoveTo(end) => PathStep::Move(xy(end)),
        PathSegment::LineTo(end) => PathStep::Line(xy(end)),
        PathSegment::QuadTo(control, end) => PathStep::Quadratic(xy(control), xy(end)),
        PathSegment::CubicTo(first, second, end) => PathStep::Cubic(xy(first), xy(second), xy(end)),
        PathSegment::Close => PathStep::Close,
    };
    Some(path.transform(transform)?.segments().map(step).collect())
}

/// Nothing for a gradient whose numbers overflow.
fn paint(paint: &Paint, transform: Transform, opacity: f32) -> Option<VectorPaint> {
    let color = |color: usvg::Color, alpha: f32| {
        Color::rgba(color.red, color.green, color.blue, (alpha * opacity * 255.0).round() as u8)
    };
    let gradient = |gradient: &usvg::BaseGradient, own: Transform| {
        let Transform { sx, ky, kx, sy, tx, ty } = transform.pre_concat(gradient.transform()).pre_concat(own);
        let stops = gradient
            .stops()
            .iter()
            .map(|stop| (stop.offset().get(), color(stop.color(), stop.opacity().get())));
        let transform = [sx, ky, kx, sy, tx, ty];
        transform
            .iter()
            .all(|number| number.is_finite())
            .then(|| Gradient { transform, stops: stops.collect() })
    };
    Some(match paint {
        Paint::Color(plain) => VectorPaint::Solid(color(*plain, 1.0)),
        Paint::LinearGradient(line) => {
            let (x, y) = (line.x2() - line.x1(), line.y2() - line.y1());
            VectorPaint::Linear(gradient(line, Transform::from_row(x, y, -y, x, line.x1(), line.y1()))?)
        }
        Paint::RadialGradient(circle) => {
            let radius = circle.r().get();
            VectorPaint::Radial(gradient(
                circle,
                Transform::from_row(radius, 0.0, 0.0, radius, circle.cx(), circle.cy()),
            )?)
        }
        Paint::Pattern(_) => return None,
    })
}
