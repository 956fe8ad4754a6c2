//! Rectangles and rounded rectangles, in physical pixels with y down.

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

/// Coordinates are kept within this, where `f32` still tells whole pixels apart.
pub(crate) const COORDINATE_LIMIT: f32 = 8_000_000.0;

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds nothing, and adds nothing to a union.
    pub(crate) const NOTHING: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// A rectangle from its top left corner and its size.
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self::at(Vec2::new(x, y), Vec2::new(width, height))
    }

    /// A rectangle from its top left corner and its size.
    pub fn at(min: Vec2, size: Vec2) -> Self {
        Self { min, max: min + size }
    }

    /// Width and height.
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Whether it has no area. A rectangle with a NaN has none.
    #[inline]
    pub fn is_empty(self) -> bool {
        !self.max.cmpgt(self.min).all()
    }

    /// The part that both cover.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// The smallest rectangle around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Moves the left, top, right and bottom edges inward.
    pub(crate) fn inset(self, [left, top, right, bottom]: [f32; 4]) -> Self {
        Self { min: self.min + Vec2::new(left, top), max: self.max - Vec2::new(right, bottom) }
    }

    /// The smallest upright rectangle around this one after a transform.
    #[inline]
    pub fn transformed(self, transform: Affine2) -> Self {
        let along = |axis: Vec2, from: f32, to: f32| {
            let (from, to) = (axis * from, axis * to);
            Self { min: from.min(to), max: from.max(to) }
        };
        let across = along(transform.matrix2.x_axis, self.min.x, self.max.x);
        let down = along(transform.matrix2.y_axis, self.min.y, self.max.y);
        Self {
            min: across.min + down.min + transform.translation,
            max: across.max + down.max + transform.translation,
        }
    }

    pub(crate) fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |all, point| all.union(Self { min: point, max: point }))
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub(crate) fn grown(self, by: f32) -> Self {
        self.inset([-by; 4])
    }

    pub(crate) fn rounded_out(self) -> Self {
        Self { min: self.min.floor(), max: self.max.ceil() }
    }

    /// The same rectangle within the coordinate limit; one without area becomes all zeros.
    #[inline]
    pub(crate) fn sanitized(self) -> Self {
        if self.is_empty() {
            return Self::default();
        }
        let limit = Vec2::splat(COORDINATE_LIMIT);
        Self { min: self.min.clamp(-limit, limit), max: self.max.clamp(-limit, limit) }
    }
}

/// A rectangle with an elliptical radius at each corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct RoundedRect {
    pub(crate) rect: Rect,
    /// Horizontal radii, then vertical ones; each clockwise from the top left.
    pub(crate) radii: [[f32; 4]; 2],
}

impl RoundedRect {
    /// Radii run clockwise from the top left. Each axis of each is capped at half the box, as in Unity.
    pub fn new(rect: Rect, radii: [Vec2; 4]) -> Self {
        let rect = rect.sanitized();
        Self::uncapped(rect, radii.map(|radius| radius.map(non_negative).min(rect.size() * 0.5)))
    }

    fn uncapped(rect: Rect, radii: [Vec2; 4]) -> Self {
        let radii = radii.map(|radius| if radius.min_element() > 0.0 { radius } else { Vec2::ZERO });
        Self { rect, radii: [radii.map(|radius| radius.x), radii.map(|radius| radius.y)] }
    }

    /// The rectangle around the shape.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// The radii, clockwise from the top left.
    pub fn radii(&self) -> [Vec2; 4] {
        std::array::from_fn(|corner| Vec2::new(self.radii[0][corner], self.radii[1][corner]))
    }

    /// Whether any corner is cut.
    pub fn is_rounded(&self) -> bool {
        self.radii[0] != [0.0; 4]
    }

    /// The inner edge of a border with these left, top, right and bottom widths.
    pub(crate) fn inset(&self, widths: [f32; 4]) -> Self {
        let (radii, taken) = (self.radii(), corner_widths(widths));
        Self::uncapped(self.rect.inset(widths).sanitized(), std::array::from_fn(|i| radii[i] - taken[i]))
    }
}

impl From<Rect> for RoundedRect {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { rect: rect.sanitized(), radii: [[0.0; 4]; 2] }
    }
}

/// The two border widths that meet at each corner, clockwise from the top left.
pub(crate) fn corner_widths([left, top, right, bottom]: [f32; 4]) -> [Vec2; 4] {
    [Vec2::new(left, top), Vec2::new(right, top), Vec2::new(right, bottom), Vec2::new(left, bottom)]
}

/// Within 0 and the coordinate limit; NaN becomes 0.
pub(crate) fn non_negative(value: f32) -> f32 {
    if value > 0.0 { value.min(COORDINATE_LIMIT) } else { 0.0 }
}

/// Within 0 and 1; NaN becomes 0.
pub(crate) fn saturate(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
