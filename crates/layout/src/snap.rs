//! Every node's box, before and after snapping to the pixel grid.
//!
//! Edges are rounded in panel space and sizes are their differences, so boxes that touch still do. Only the
//! *remainder* of an origin, what rounding took from it, reaches the children: a subtree that moves by whole
//! pixels snaps as before and is not visited.
//!
//! Whatever may alter a box leaves a [`Trail`] from the root down to it, and snapping follows the trails.

use uitk_asset::{Display, Position};

use crate::geometry::X;
use crate::pixel_grid::{round, tame};
use crate::spacing::is_proportional;
use crate::trail::{Trail, Trails};
use crate::{LayoutTree, NodeId, Rect, Spacing, slots};

/// A node's layout in whole physical pixels. It is all zero while the node is not displayed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[doc(hidden)]
pub struct LayoutBox {
    /// The border box, relative to the parent's.
    pub rect: Rect,
    /// Margin, border and padding.
    pub spacing: Spacing,
    /// False before the first layout, and with `display: none` on the node or an ancestor.
    pub displayed: bool,
}

/// A node whose rectangle, border or padding changed, or that was shown or hidden.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct BoxChange {
    /// Which node.
    pub node: NodeId,
    /// Its rectangle before.
    pub old_rect: Rect,
    /// Whether it was displayed before.
    pub was_displayed: bool,
    /// Whether its border or padding differ.
    pub insets_changed: bool,
}

#[derive(Default)]
struct Slot {
    solved: Rect,
    snapped: LayoutBox,
    remainder: [f32; 2],
    /// What percentages in its spacing are of, in a grid.
    area_width: Option<f32>,
    /// Whether a child may have percentages in its spacing.
    has_proportional_child: bool,
    /// Whether `snapped` reflects the node's style. Percentages keep this false.
    style_is_applied: bool,
}

const _: () = assert!(size_of::<Slot>() <= 104);

/// What a node's box depends on in its parent's.
#[derive(Clone, Copy)]
struct Parent {
    displayed: bool,
    remainder: [f32; 2],
    padding_box_width: f32,
    content_width: f32,
}

#[derive(Default)]
pub(crate) struct Boxes {
    slots: Vec<Slot>,
    pub trails: Trails,
    pub changes: Vec<BoxChange>,
}

impl Boxes {
    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn grow(&mut self, slot_count: usize) {
        slots::grow(&mut self.slots, slot_count);
    }

    /// Makes the slot of `node` as new.
    pub fn clear(&mut self, node: NodeId) {
        self.trails.clear(node);
        if let Some(slot) = self.slots.get_mut(node.index()) {
            *slot = Slot::default();
        }
    }

    #[inline]
    pub fn get(&self, node: NodeId) -> Option<&LayoutBox> {
        self.slots.get(node.index()).map(|slot| &slot.snapped)
    }

    #[inline]
    pub fn place(&mut self, tree: &dyn LayoutTree, node: NodeId, rect: Rect, area_width: Option<f32>) {
        let slot = &mut self.slots[node.index()];
        if slot.solved == rect && slot.area_width == area_width {
            return;
        }
        let rect = Rect::new(rect.position().map(tame), rect.size().map(|size| tame(size).max(0.0)));
        // Percentages in the children's spacing follow the unrounded width.
        let reaches_children = slot.has_proportional_child && slot.solved.width != rect.width;
        (slot.solved, slot.area_width) = (rect, area_width);
        if reaches_children {
            self.trails.lead_to_children(tree, node)
        } else {
            self.trails.lead_to(tree, node)
        }
    }

    pub fn restyle(&mut self, tree: &dyn LayoutTree, node: NodeId) {
        self.slots[node.index()].style_is_applied = false;
        self.trails.lead_to(tree, node);
    }

    pub fn restyle_all(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.style_is_applied = false);
        self.trails.lead_everywhere();
    }

    /// Brings the snapped boxes up to date and lists the changes. Returns the number of nodes visited.
    pub fn snap(&mut self, tree: &dyn LayoutTree, root: NodeId, scale: f32) -> usize {
        let width = self.slots[root.index()].solved.width;
        let panel =
            Parent { displayed: true, remainder: [0.0; 2], padding_box_width: width, content_width: width };
        self.visit(tree, root, &panel, scale)
    }

    fn visit(&mut self, tree: &dyn LayoutTree, node: NodeId, parent: &Parent, scale: f32) -> usize {
        let slot = &mut self.slots[node.index()];
        let (old_rect, was_displayed, old_remainder) =
            (slot.snapped.rect, slot.snapped.displayed, slot.remainder);
        let insets_changed = (!slot.style_is_applied || was_displayed != parent.displayed)
            && slot.apply_style(tree, node, parent, scale);
        if slot.snapped.displayed {
            slot.snap_rect(parent.remainder);
        }
        let restyled = insets_changed || was_displayed != slot.snapped.displayed;
        let changed = restyled || old_rect != slot.snapped.rect;

        let (trail, reaches_all) = (self.trails.take(node), restyled || old_remainder != slot.remainder);
        let mut visited = 1;
        if reaches_all || trail != Trail::None {
            visited +=
                self.visit_children(tree, node, if reaches_all { Trail::AllChildren } else { trail }, scale);
            self.trails.release(trail);
        }
        if changed {
            self.changes.push(BoxChange { node, old_rect, was_displayed, insets_changed });
        }
        visited
    }

    #[inline]
    fn visit_children(&mut self, tree: &dyn LayoutTree, node: NodeId, trail: Trail, scale: f32) -> usize {
        let children = tree.children(node);
        let count = match trail {
            Trail::Child(_) => 1,
            Trail::Listed(list) => self.trails.sort(list, children),
            Trail::None | Trail::AllChildren => children.len(),
        };
        if count == 0 {
            return 0;
        }
        let slot = &self.slots[node.index()];
        let (this, mut visited) = (slot.as_parent(), 0);
        let mut has_proportional_child = slot.has_proportional_child && trail != Trail::AllChildren;
        for (index, &in_order) in children[..count].iter().enumerate() {
            let child = match trail {
                Trail::Child(child) => child,
                Trail::Listed(list) => self.trails.listed(list, index),
                Trail::None | Trail::AllChildren => {
                    self.trails.note_position(in_order, index);
                    in_order
                }
            };
            visited += self.visit(tree, child, &this, scale);
            let child = &self.slots[child.index()];
            has_proportional_child |= child.snapped.displayed && !child.style_is_applied;
        }
        self.slots[node.index()].has_proportional_child = has_proportional_child;
        visited
    }
}

impl Slot {
    /// Takes `display` and the spacing from the style. Returns whether the border or padding changed.
    fn apply_style(&mut self, tree: &dyn LayoutTree, node: NodeId, parent: &Parent, scale: f32) -> bool {
        let style = tree.style(node);
        let old = self.snapped.spacing;
        if parent.displayed && style.display != Display::None {
            let is_absolute = style.position == Position::Absolute;
            let width = if is_absolute { parent.padding_box_width } else { parent.content_width };
            let spacing = &mut self.snapped.spacing;
            *spacing = Spacing::new(style, scale, self.area_width.or(Some(width)));
            self.style_is_applied = !is_proportional(style);
            if !self.style_is_applied {
                (spacing.margin, spacing.padding) = (spacing.margin.map(round), spacing.padding.map(round));
            }
            self.snapped.displayed = true;
        } else {
            (self.snapped, self.remainder, self.style_is_applied) = Default::default();
        }
        (old.border, old.padding) != (self.snapped.spacing.border, self.snapped.spacing.padding)
    }

    #[inline]
    fn snap_rect(&mut self, origin: [f32; 2]) {
        let (mut position, mut size) = (self.solved.position(), self.solved.size());
        for axis in 0..2 {
            // The far edge is summed as the next sibling's position was, so both round alike.
            let (near, far) = (origin[axis] + position[axis], origin[axis] + (position[axis] + size[axis]));
            position[axis] = round(near);
            size[axis] = round(far) - position[axis];
            self.remainder[axis] = near - position[axis];
        }
        self.snapped.rect = Rect::new(position, size);
    }

    fn as_parent(&self) -> Parent {
        let Spacing { border, padding, .. } = self.snapped.spacing;
        let padding_box_width = (self.solved.width - border.total()[X]).max(0.0);
        Parent {
            displayed: self.snapped.displayed,
            remainder: self.remainder,
            padding_box_width,
            content_width: (padding_box_width - padding.total()[X]).max(0.0),
        }
    }
}
