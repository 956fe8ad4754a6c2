//! An element's own drawing.

use glam::{Affine2, Vec2};
use uitk_asset::{Name, VectorPaint};
use uitk_render::kurbo::{BezPath, Shape, Stroke};
use uitk_render::{BoxGeometry, FillRule, Mesh, Painter};

use crate::Rect;

/// How far a curve's approximation may stray, in physical pixels.
const TOLERANCE: f64 = 0.02;
const MAX_SEGMENTS: usize = 1_000_000;

/// What a function given to [`ElementMut::set_drawing`](crate::ElementMut::set_drawing) draws on.
///
/// Coordinates are UI pixels from the top left corner of the element's border box. A shape that is not finite,
/// or takes more than a million segments, is not drawn.
pub struct Canvas<'a, 'p> {
    painter: &'a mut Painter<'p>,
    geometry: &'a BoxGeometry,
}

impl<'a, 'p> Canvas<'a, 'p> {
    pub(super) fn new(painter: &'a mut Painter<'p>, geometry: &'a BoxGeometry) -> Self {
        Self { painter, geometry }
    }

    /// The box inside the border and the padding.
    pub fn content_rect(&self) -> Rect {
        let content = self.geometry.content_rect();
        Rect::from_physical(content.min - self.geometry.rect.min, content.size(), self.geometry.scale)
    }

    /// Fills a path, a circle, an arc or any other shape of [`kurbo`](uitk_render::kurbo).
    pub fn fill(&mut self, shape: impl Shape, rule: FillRule, paint: impl Into<VectorPaint>) {
        if let Some(path) = self.path_of(shape) {
            self.painter.fill_path(&path, self.transform(), rule, &paint.into());
        }
    }

    /// Draws along a shape's outline, with the stroke's width, joins, caps and dashes.
    pub fn stroke(&mut self, shape: impl Shape, stroke: &Stroke, paint: impl Into<VectorPaint>) {
        if let Some(path) = self.path_of(shape) {
            self.painter.stroke_path(&path, self.transform(), stroke, &paint.into());
        }
    }

    /// Draws triangles, showing the named image if there is one. Their edges are not antialiased.
    pub fn mesh(&mut self, mut mesh: Mesh, image: Option<&str>) {
        let transform = self.transform();
        mesh.vertices
            .iter_mut()
            .for_each(|vertex| vertex.position = transform.transform_point2(vertex.position));
        self.painter.mesh(&mesh, image.map(Name::new).as_ref());
    }

    fn transform(&self) -> Affine2 {
        Affine2::from_translation(self.geometry.rect.min)
            * Affine2::from_scale(Vec2::splat(self.geometry.scale))
    }

    /// An endless arc, as a division by zero gives, has endless segments.
    fn path_of(&self, shape: impl Shape) -> Option<BezPath> {
        let segments = shape.path_elements(TOLERANCE / f64::from(self.geometry.scale)).enumerate();
        segments
            .map(|(before, segment)| (before < MAX_SEGMENTS && segment.is_finite()).then_some(segment))
            .collect()
    }
}
