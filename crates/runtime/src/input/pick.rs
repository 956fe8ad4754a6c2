//! Finding the element at a point.

use glam::Vec2;
use uitk_asset::Visibility;
use uitk_layout::NodeId;
use uitk_render::Rect;

use crate::geometry::{Bounds, local_transform};
use crate::tree::{Flags, ROOT};
use crate::{ElementId, Ui};

impl Ui {
    /// The topmost element that a pointer would hit at `position`, in UI pixels, as of the last layout.
    pub fn pick(&self, position: [f32; 2]) -> Option<ElementId> {
        self.pick_physical(Vec2::from(position) * self.scale()).map(|node| self.tree.id(node))
    }

    pub(crate) fn pick_physical(&self, point: Vec2) -> Option<NodeId> {
        let panel = Vec2::from(self.size().map(|side| side as f32));
        is_inside(point, panel).then(|| self.pick_within(ROOT, point))?
    }

    /// `point` is in the space of the element's parent.
    fn pick_within(&self, element: NodeId, point: Vec2) -> Option<NodeId> {
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        let transform = local_transform(&layout, &style.composite, self.scale());
        // A flattened element has no inverse. The point then is not finite, and is inside nothing.
        let point = transform.matrix2.inverse() * (point - transform.translation);
        if !layout.displayed || !self.repaint.bounds(element).holds(Rect { min: point, max: point }) {
            return None;
        }
        let is_over_box = is_inside(point, layout.rect.size().into());
        if !is_over_box && self.confines_content(element) {
            return None;
        }
        let node = &self.tree[element];
        node.children.iter().rev().find_map(|child| self.pick_within(*child, point)).or_else(|| {
            let can_be_hit = style.inherited.visibility == Visibility::Visible
                && !node.flags.contains(Flags::IGNORES_PICKING);
            (is_over_box && can_be_hit).then_some(element)
        })
    }
}

/// The left and top edges are inside; the right and bottom ones are not.
fn is_inside(point: Vec2, size: Vec2) -> bool {
    (point.cmpge(Vec2::ZERO) & point.cmplt(size)).all()
}
