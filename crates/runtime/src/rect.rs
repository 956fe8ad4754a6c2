//! Rectangles, as users read them.

/// A rectangle in UI pixels, with y pointing down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The distance to the right edge.
    pub width: f32,
    /// The distance to the bottom edge.
    pub height: f32,
}

impl Rect {
    /// The middle.
    pub fn center(self) -> [f32; 2] {
        [self.x + self.width / 2.0, self.y + self.height / 2.0]
    }

    /// x, y, width and height.
    pub fn to_array(self) -> [f32; 4] {
        [self.x, self.y, self.width, self.height]
    }

    pub(crate) fn from_physical(position: glam::Vec2, size: glam::Vec2, scale: f32) -> Self {
        Self { x: position.x / scale, y: position.y / scale, width: size.x / scale, height: size.y / scale }
    }
}
