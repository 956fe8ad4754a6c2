//! Subtree bounds, which culling and picking skip by.
//!
//! Bounds only have to be large enough. An element's are worked out anew when its own size or content
//! changes; otherwise they grow to take in a descendant that moves, at a cost that does not depend on how
//! many siblings it has.

use glam::{Affine2, Vec2};
use uitk_asset::Overflow;
use uitk_layout::NodeId;
use uitk_render::{Rect, filter_reach};
use uitk_style::ComputedStyle;

use super::Stale;
use crate::Ui;
use crate::geometry::{Bounds, local_transform, text_frame};

/// Custom drawing and mesh modifiers can paint anywhere.
const EVERYWHERE: Rect = Rect { min: Vec2::splat(-1e7), max: Vec2::splat(1e7) };

/// `bounds` in the parent's space, with what filters spread.
#[inline]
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
    pub(crate) fn update_bounds(&mut self) -> bool {
        let mut outgrown = std::mem::take(&mut self.repaint.outgrown);
        let has_moved = !outgrown.is_empty();
        for element in outgrown.drain(..) {
            self.update_bounds_of(element);
        }
        self.repaint.outgrown = outgrown;
        has_moved
    }

    /// It is cheapest to call this for children before their parents.
    pub(crate) fn update_bounds_of(&mut self, element: NodeId) {
        let held = &mut self.repaint.slots[element.index()].stale;
        let stale = *held;
        held.remove(Stale::BOUNDS | Stale::ANCESTOR_BOUNDS);
        if !stale.contains(Stale::ANCESTOR_BOUNDS) || !self.layout.layout_box(element).displayed {
            return;
        }
        if stale.contains(Stale::BOUNDS) {
            self.repaint.slots[element.index()].bounds = self.measure_bounds(element);
        }

        let mut child = element;
        while let Some(parent) = self.tree[child].parent
            && !self.repaint.slots[parent.index()].stale.contains(Stale::BOUNDS)
            && !self.confines_content(parent)
            && let Some(reach) =
                self.reach_of(child).filter(|reach| !self.repaint.bounds(parent).holds(*reach))
        {
            self.repaint.slots[parent.index()].bounds = self.repaint.bounds(parent).around(reach);
            self.repaint.mark(parent, Stale::empty());
            child = parent;
        }
    }

    /// The element's bounds in its parent's space, if it can show at all.
    #[inline]
    fn reach_of(&self, element: NodeId) -> Option<Rect> {
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        let transform = local_transform(&layout, &style.composite, self.scale());
        let reach = bounds_in_parent(self.repaint.bounds(element), transform, style, self.scale());
        (layout.displayed && reach.is_finite()).then_some(reach)
    }

    fn measure_bounds(&mut self, element: NodeId) -> Rect {
        let (scale, confines_content) = (self.scale(), self.confines_content(element));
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
        if confines_content {
            return bounds;
        }
        self.tree[element]
            .children
            .iter()
            .filter_map(|child| self.reach_of(*child))
            .fold(bounds, Bounds::around)
    }
}
