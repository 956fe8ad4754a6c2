//! An element's own drawing.

use glam::{Affine2, Vec2};
use uitk_asset::{Name, VectorPaint};
use uitk_render::kurbo::{Shape, Stroke};
use uitk_render::{BoxGeometry, FillRule, Mesh, Painter};

use crate::Rect;

/// How far a curve's approximation may stray, in physical pixels.
const TOLERANCE: f64 = 0.02;

/// What a function given to [`ElementMut::set_drawing`](crate::ElementMut::set_drawing) draws on.
///
/// Coordinates are UI pixels from the top left corner of the element's border box.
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
        self.painter.fill_path(&shape.into_path(self.tolerance()), self.transform(), rule, &paint.into());
    }

    /// Draws along a shape's outline, with the stroke's width, joins, caps and dashes.
    pub fn stroke(&mut self, shape: impl Shape, stroke: &Stroke, paint: impl Into<VectorPaint>) {
        self.painter.stroke_path(&shape.into_path(self.tolerance()), self.transform(), stroke, &paint.into());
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

    fn tolerance(&self) -> f64 {
        TOLERANCE / f64::from(self.geometry.scale)
    }
}
