//! Keeping the [`Reach`] of each subtree, which culling, picking, extents and navigation skip by.
//!
//! A reach only has to be large enough. An element's is worked out anew when its own size or content
//! changes; otherwise it grows to take in a descendant that moves, at a cost that does not depend on how
//! many siblings it has.

use glam::{Affine2, Vec2};
use uitk_asset::Overflow;
use uitk_layout::NodeId;
use uitk_render::{Rect, filter_reach};
use uitk_style::ComputedStyle;

use super::{Reach, Stale};
use crate::Ui;
use crate::geometry::{Bounds, local_transform, text_frame};

/// Custom drawing and mesh modifiers can paint anywhere.
const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e7), max: Vec2::splat(1e7) };

/// `bounds` in the parent's space, with what filters spread.
#[inline(always)]
pub(super) fn bounds_in_parent(bounds: Rect, transform: Affine2, style: &ComputedStyle, scale: f32) -> Rect {
    let filters = &style.composite.filter;
    let bounds =
        if filters.is_empty() { bounds } else { bounds.grown(Vec2::splat(filter_reach(filters, scale))) };
    if transform.matrix2 == glam::Mat2::IDENTITY {
        Rect { min: bounds.min + transform.translation, max: bounds.max + transform.translation }
    } else {
        bounds.transformed(transform)
    }
}

/// Where the content of an element that confines it can show, given its border box.
pub(super) fn confinement(rect: Rect, style: &ComputedStyle, scale: f32) -> Rect {
    let outset =
        style.visual.clip_padding.0.into_iter().fold(0.0, |outset: f32, padding| outset.max(-padding));
    rect.grown(Vec2::splat(outset * scale))
}

impl Ui {
    /// Returns whether anything may have moved.
    #[inline]
    pub(crate) fn update_bounds(&mut self) -> bool {
        let count = self.repaint.outgrown.len();
        for position in 0..count {
            self.update_bounds_of(self.repaint.outgrown[position]);
        }
        self.repaint.outgrown.clear();
        self.complete_indices();
        count > 0
    }

    /// It is cheapest to call this for children before their parents.
    pub(crate) fn update_bounds_of(&mut self, element: NodeId) {
        let held = &mut self.repaint.slots[element.index()].stale;
        let stale = *held;
        held.remove(Stale::BOUNDS | Stale::ANCESTOR_BOUNDS);
        if !stale.contains(Stale::ANCESTOR_BOUNDS) {
            return;
        }
        if stale.contains(Stale::BOUNDS) && self.layout.layout_box(element).displayed {
            self.repaint.slots[element.index()].reach = self.measure_reach(element);
        }

        let mut child = element;
        while let Some(parent) = self.tree[child].parent {
            let will_be_measured = self.repaint.slots[parent.index()].stale.contains(Stale::BOUNDS);
            let position = self.indexed_position(parent, child);
            if will_be_measured && position.is_none() {
                return;
            }
            let (reach, held) = (self.reach_of(child), self.repaint.reach(parent));
            position.inspect(|position| self.repaint.indices.set(parent, *position, reach));
            let grown = held.around(self.beyond(parent, reach));
            if will_be_measured || grown == held {
                return;
            }
            self.repaint.slots[parent.index()].reach = grown;
            self.repaint.mark(parent, Stale::empty());
            child = parent;
        }
    }

    /// The element's reach in its parent's space.
    #[inline]
    pub(super) fn reach_of(&self, element: NodeId) -> Reach {
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        if !layout.displayed {
            return Reach::NOTHING;
        }
        let (own, transform) =
            (self.repaint.reach(element), local_transform(&layout, &style.composite, self.scale()));
        let ink = bounds_in_parent(own.ink, transform, style, self.scale());
        Reach {
            ink: if ink.is_finite() { ink } else { Reach::NOTHING.ink },
            corner: own.corner + Vec2::from(layout.rect.position()),
            stops: own.stops,
            core: own.core_after(transform, ink),
        }
    }

    /// What the reach of children adds to their parent's.
    #[inline]
    fn beyond(&self, parent: NodeId, reach: Reach) -> Reach {
        let size = || self.layout.layout_box(parent).rect.size().into();
        if self.confines_content(parent) { reach.confined(size()) } else { reach }
    }

    fn measure_reach(&mut self, element: NodeId) -> Reach {
        let size = self.layout.layout_box(element).rect.size().into();
        let own = Reach::new(size, self.measure_ink(element), self.tree[element].focusing);
        if self.tree[element].children.is_empty() {
            return own;
        }
        let children = self.reach_of_children(element);
        own.around(self.beyond(element, children))
    }

    /// Holds the element's box and what it paints itself.
    fn measure_ink(&mut self, element: NodeId) -> Rect {
        let scale = self.scale();
        let geometry = self.box_geometry(&self.layout.layout_box(element), Vec2::ZERO);
        let style = self.style.computed(element.index());
        // A background masks the descendants, but not the element's own text or drawing.
        let confines_itself =
            self.clipping(element) != Overflow::Visible || style.visual.mask_image.is_some();
        let content = &mut self.tree[element].content;
        let graphics = content.graphics.as_ref();
        if graphics.is_some_and(|graphics| !graphics.modifiers.is_empty()) {
            return EVERYWHERE;
        } else if confines_itself {
            return confinement(geometry.rect, style, scale).around(geometry.ink_rect(&style.visual));
        } else if graphics.is_some_and(|graphics| graphics.drawing.is_some()) {
            return EVERYWHERE;
        }

        let mut bounds = geometry.ink_rect(&style.visual);
        if let Some(text) = &mut content.text {
            self.counters.texts_bounded += 1;
            let inside = geometry.content_rect();
            let ink = text.shaped(&mut self.text, style, scale).ink_bounds(&text_frame(inside, style, scale));
            let (min, max) = (Vec2::new(ink.left, ink.top), Vec2::new(ink.right, ink.bottom));
            bounds = bounds.around(Rect { min: inside.min + min, max: inside.min + max });
        }
        bounds
    }
}
