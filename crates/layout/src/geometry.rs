//! Rectangles and edges.

/// An index into a pair of horizontal and vertical values.
pub(crate) type Axis = usize;
pub(crate) const X: Axis = 0;
pub(crate) const Y: Axis = 1;

/// A border box, relative to its parent's, in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The left edge.
    pub x: f32,
    /// The top edge.
    pub y: f32,
    /// The extent to the right.
    pub width: f32,
    /// The extent downwards.
    pub height: f32,
}

impl Rect {
    /// The rectangle with this top left corner and size.
    #[inline]
    pub fn new([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Self {
        Self { x, y, width, height }
    }

    /// The top left corner.
    #[inline]
    pub fn position(&self) -> [f32; 2] {
        [self.x, self.y]
    }

    /// The width and height.
    #[inline]
    pub fn size(&self) -> [f32; 2] {
        [self.width, self.height]
    }
}

/// A thickness on each side of a box, in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Edges {
    /// On the left.
    pub left: f32,
    /// At the top.
    pub top: f32,
    /// On the right.
    pub right: f32,
    /// At the bottom.
    pub bottom: f32,
}

impl Edges {
    /// Left and top.
    #[inline]
    pub fn start(&self) -> [f32; 2] {
        [self.left, self.top]
    }

    /// Right and bottom.
    #[inline]
    pub fn end(&self) -> [f32; 2] {
        [self.right, self.bottom]
    }

    /// The width and height that the edges take up.
    #[inline]
    pub fn total(&self) -> [f32; 2] {
        [self.left + self.right, self.top + self.bottom]
    }

    /// What the edges leave of a box of `size`.
    #[inline]
    pub(crate) fn within(&self, size: [f32; 2]) -> [f32; 2] {
        [X, Y].map(|axis| (size[axis] - self.total()[axis]).max(0.0))
    }

    #[inline]
    pub(crate) fn map(self, change: impl Fn(f32) -> f32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: change(left), top: change(top), right: change(right), bottom: change(bottom) }
    }
}

impl std::ops::Add for Edges {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            left: self.left + other.left,
            top: self.top + other.top,
            right: self.right + other.right,
            bottom: self.bottom + other.bottom,
        }
    }
}
