//! Places a node's children, once the node has its size.

use super::container::{Container, Item};
use super::{Arrangement, Solver};
use crate::geometry::{X, Y};
use crate::pixel_grid::{resolve, tame};
use crate::spacing::offsets;
use crate::{NodeId, Rect};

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
        match (state.was_leaf, state.sizing.is_grid) {
            (true, _) => {}
            (false, true) => self.arrange_grid(node, size, unbounded),
            (false, false) => self.arrange_children(node, size, unbounded),
        }
    }

    fn arrange_children(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) {
        let mut container = self.container_of_size(node, size, unbounded);
        if self.is_long(node) && self.arrange_long(node, container.clone(), size) {
            return;
        }
        self.collect_all(node, &mut container);
        self.find_bases(&mut container);
        self.flex(&mut container);
        self.place_items(node, &container);
        self.close(&container);
        if container.has_absolute_children {
            self.arrange_absolute_children(node, 0..self.context.children(node).len(), size);
        }
    }

    /// Gives the container's items the boxes that they hold, and arranges them.
    #[inline]
    pub fn place_items(&mut self, node: NodeId, container: &Container) {
        let (inset, content_box) =
            (self.sizing(node).inset, container.space.map(|space| space.exact().unwrap_or(0.0)));
        for index in container.items.clone() {
            let Item { node: child, position, size, .. } = self.items[index];
            let shift = self.relative_shift(child, content_box);
            let position = [X, Y].map(|axis| inset.start()[axis] + position[axis] + shift[axis]);
            self.context.place(child, Rect::new(position, size));
            self.arrange(child, size.map(tame), container.leaves_unbounded(self.sizing(child)));
        }
    }

    /// `left`, `top`, `right` and `bottom`.
    pub fn offsets(&self, node: NodeId, parent_size: [f32; 2]) -> [Option<f32>; 4] {
        let lengths = offsets(self.context.style(node));
        std::array::from_fn(|side| resolve(lengths[side], self.context.scale(), Some(parent_size[side % 2])))
    }

    #[inline]
    pub fn relative_shift(&self, node: NodeId, parent_size: [f32; 2]) -> [f32; 2] {
        if !self.sizing(node).has_offsets {
            return [0.0; 2];
        }
        let offsets = self.offsets(node, parent_size);
        [X, Y].map(|axis| offsets[axis].or(offsets[axis + 2].map(|end| -end)).unwrap_or(0.0))
    }
}
