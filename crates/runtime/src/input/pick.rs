//! Finding the element at a point.

use glam::Vec2;
use uitk_asset::Visibility;
use uitk_layout::NodeId;
use uitk_render::Rect;

use crate::geometry::{Bounds, local_transform};
use crate::repaint::with_tolerance;
use crate::tree::{Flags, ROOT};
use crate::{ElementId, Ui};

/// The topmost element of a subtree, and the level at which it lies in the stacking context around that.
#[derive(Clone, Copy)]
struct Hit {
    element: NodeId,
    level: i32,
}

impl Ui {
    /// The topmost element that a pointer would hit at `position`, in UI pixels, as of the last layout.
    pub fn pick(&self, position: [f32; 2]) -> Option<ElementId> {
        self.pick_physical(Vec2::from(position) * self.scale()).map(|node| self.tree.id(node))
    }

    pub(crate) fn pick_physical(&self, point: Vec2) -> Option<NodeId> {
        self.pick_where(point, |node| !self.tree[node].flags.contains(Flags::IGNORES_PICKING))
    }

    /// The topmost visible element that `counts`.
    pub(crate) fn pick_where(&self, point: Vec2, counts: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        let panel = Vec2::from(self.size().map(|side| side as f32));
        is_inside(point, panel).then(|| self.pick_within(ROOT, point, &counts))?.map(|hit| hit.element)
    }

    /// `point` is in the space of the element's parent.
    fn pick_within(&self, element: NodeId, point: Vec2, counts: &impl Fn(NodeId) -> bool) -> Option<Hit> {
        let (layout, style) = (self.layout.layout_box(element), self.style.computed(element.index()));
        let transform = local_transform(&layout, &style.composite, self.scale());
        // A flattened element has no inverse. The point then is not finite, and is inside nothing.
        let point = transform.matrix2.inverse() * (point - transform.translation);
        let spot = Rect { min: point, max: point };
        self.repaint.count_searched();
        if !layout.displayed || !self.repaint.reach(element).ink.holds(spot) {
            return None;
        }
        let is_over_box = is_inside(point, layout.rect.size().into());
        if !is_over_box && self.confines_content(element) {
            return None;
        }
        let can_be_hit = style.inherited.visibility == Visibility::Visible && counts(element);
        let own = (is_over_box && can_be_hit).then_some(Hit { element, level: 0 });
        let (children, near) = (&self.tree[element].children, with_tolerance(spot));
        let mut end = children.len();
        let candidates = std::iter::from_fn(|| {
            end = self.previous_child(element, end, |reach| reach.ink.touches(near))?;
            Some(children[end])
        });
        let mut hits = candidates.filter_map(|child| self.pick_within(child, point, counts));
        if !self.uses_z_index() {
            return hits.next().or(own);
        }
        // Of those on one level, the last in the tree is met first.
        let higher = |best: Hit, hit: Hit| if hit.level > best.level { hit } else { best };
        match self.stacking_level(element) {
            Some(level) => hits.reduce(higher).or(own).map(|hit| Hit { level, ..hit }),
            None => hits.chain(own).reduce(higher),
        }
    }
}

/// The left and top edges are inside; the right and bottom ones are not.
fn is_inside(point: Vec2, size: Vec2) -> bool {
    (point.cmpge(Vec2::ZERO) & point.cmplt(size)).all()
}
