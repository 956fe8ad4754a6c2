//! Places a node's children, once the node has its size.

use super::container::Item;
use super::{Arrangement, Solver};
use crate::geometry::{X, Y};
use crate::grid::{resolve, tame};
use crate::spacing::offsets;
use crate::{Constraint, NodeId, Rect};

impl Solver<'_, '_> {
    /// Lays out what is inside a node whose sizing is resolved, unless that is already done for this size.
    #[inline]
    pub fn arrange(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) {
        let state = &mut self.nodes[node.index()];
        let arrangement =
            Some(Arrangement { size, unbounded, parent_size: state.sizing.parent_size_inside() });
        if state.arrangement_is_current && state.arrangement == arrangement {
            return;
        }
        (state.arrangement, state.arrangement_is_current) = (arrangement, true);
        state.was_leaf = self.context.children(node).is_empty();
        if !state.was_leaf {
            self.arrange_children(node, size, unbounded);
        }
    }

    fn arrange_children(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) {
        let inset = self.sizing(node).inset;
        let content_box = inset.within(size);
        let mut container = self.open(node, content_box.map(Constraint::Exactly));
        container.unbounded = unbounded;
        self.find_bases(&mut container);
        self.flex(&mut container);
        for index in container.items.clone() {
            let Item { node: child, position, size, .. } = self.items[index];
            let shift = self.relative_shift(child, content_box);
            let position = [X, Y].map(|axis| inset.start()[axis] + position[axis] + shift[axis]);
            self.context.place(child, Rect::new(position, size));
            self.arrange(child, size.map(tame), container.leaves_unbounded(self.sizing(child)));
        }
        self.close(&container);
        if container.has_absolute_children {
            self.arrange_absolute_children(node, size);
        }
    }

    /// `left`, `top`, `right` and `bottom`.
    pub fn offsets(&self, node: NodeId, parent_size: [f32; 2]) -> [Option<f32>; 4] {
        let lengths = offsets(self.context.style(node));
        std::array::from_fn(|side| resolve(lengths[side], self.context.scale(), Some(parent_size[side % 2])))
    }

    #[inline]
    fn relative_shift(&self, node: NodeId, parent_size: [f32; 2]) -> [f32; 2] {
        if !self.sizing(node).has_offsets {
            return [0.0; 2];
        }
        let offsets = self.offsets(node, parent_size);
        [X, Y].map(|axis| offsets[axis].or(offsets[axis + 2].map(|end| -end)).unwrap_or(0.0))
    }
}
