//! What is known of a subtree without going into it.

use glam::{Affine2, Vec2};
use uitk_render::Rect;

use crate::Focusing;
use crate::geometry::Bounds;

/// How far a subtree, or a stretch of siblings, reaches. It may say more than is so, but never less.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Reach {
    /// Holds the boxes and all that is painted, except what is clipped away.
    pub ink: Rect,
    /// The furthest right and down that those boxes lie before transforms.
    pub corner: Vec2,
    pub stops: Stops,
    /// The intersection of the stops' boxes, inside out if they have none: no stop begins after `min`, or ends
    /// before `max`. It says that a column of rows holds nothing to the side of one of them.
    pub core: Rect,
}

bitflags::bitflags! {
    /// What navigation may find.
    #[derive(Clone, Copy, PartialEq)]
    pub(crate) struct Stops: u8 {
        /// An element in the tab order.
        const ANY = 1;
        /// One with a positive tab index.
        const EARLY = 1 << 1;
        /// One that lies outside a clip, and so perhaps outside the ink.
        const CLIPPED = 1 << 2;
    }
}

impl Reach {
    pub const NOTHING: Self = Self {
        ink: Rect { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY },
        corner: Vec2::NEG_INFINITY,
        stops: Stops::empty(),
        core: Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY },
    };

    /// That of one element, without its descendants.
    pub fn new(size: Vec2, ink: Rect, focusing: Focusing) -> Self {
        let mut stops = Stops::empty();
        stops.set(Stops::ANY, focusing.is_focusable && focusing.tab_index >= 0);
        stops.set(Stops::EARLY, focusing.tab_index > 0);
        let core = if stops.contains(Stops::ANY) { Rect::at(Vec2::ZERO, size) } else { Self::NOTHING.core };
        Self { ink, corner: size, stops, core }
    }

    /// The core after a transform that leaves the ink at `ink`.
    #[inline]
    pub fn core_after(self, transform: Affine2, ink: Rect) -> Rect {
        let [x, skew_x, skew_y, y] = transform.matrix2.to_cols_array();
        if !self.stops.contains(Stops::ANY) {
            self.core
        } else if skew_x == 0.0 && skew_y == 0.0 && x > 0.0 && y > 0.0 {
            let moved = |point: Vec2| point * Vec2::new(x, y) + transform.translation;
            Rect { min: moved(self.core.min), max: moved(self.core.max) }
        } else {
            Rect { min: ink.max, max: ink.min }
        }
    }

    #[inline]
    pub fn around(self, other: Self) -> Self {
        Self {
            ink: self.ink.around(other.ink),
            corner: self.corner.max(other.corner),
            stops: self.stops | other.stops,
            core: self.core.intersection(other.core),
        }
    }

    /// What is left of it outside a box of this size that confines it.
    #[inline]
    pub fn confined(self, size: Vec2) -> Self {
        let mut left = Self { stops: self.stops, core: self.core, ..Self::NOTHING };
        if self.stops.contains(Stops::ANY) && !Rect::at(Vec2::ZERO, size).holds(self.ink) {
            left.stops |= Stops::CLIPPED;
            left.core = Rect { min: size, max: Vec2::ZERO };
        }
        left
    }
}

impl Default for Reach {
    fn default() -> Self {
        Self::new(Vec2::ZERO, Rect::default(), Focusing::default())
    }
}

/// An area with room for rounding, to compare with ink that has come through other transforms.
#[inline]
pub(crate) fn with_tolerance(area: Rect) -> Rect {
    area.grown(area.min.abs().max(area.max.abs()) * 1e-6 + 0.05)
}
