//! Places a node's children, once the node has its size.

use uitk_asset::{Align, FlexWrap, Justify};

use super::container::{Container, Item};
use super::{Arrangement, Solver};
use crate::geometry::{Axis, X, Y};
use crate::grid::{resolve, tame};
use crate::spacing::offsets;
use crate::{Constraint, Edges, NodeId, Rect, Spacing};

/// The parent of absolute children.
struct Frame {
    size: [f32; 2],
    border: Edges,
    inset: Edges,
    /// What offsets and percentages refer to.
    padding_box: [f32; 2],
}

impl Solver<'_, '_> {
    /// Lays out what is inside a node whose sizing is resolved, unless that is already done for this size.
    #[inline]
    pub fn arrange(&mut self, node: NodeId, size: [f32; 2]) {
        let state = &mut self.nodes[node.index()];
        let arrangement = Some(Arrangement { size, parent_size: state.sizing.parent_size_inside() });
        if state.arrangement_is_current && state.arrangement == arrangement {
            return;
        }
        (state.arrangement, state.arrangement_is_current) = (arrangement, true);
        if !self.context.children(node).is_empty() {
            self.arrange_children(node, size);
        }
    }

    fn arrange_children(&mut self, node: NodeId, size: [f32; 2]) {
        let inset = self.sizing(node).inset;
        let content_box = within(size, inset);
        let mut container = self.open(node, content_box.map(Constraint::Exactly));
        self.find_bases(&mut container);
        self.flex(&mut container);
        for index in container.items.clone() {
            let Item { node: child, position, size, .. } = self.items[index];
            let shift = self.relative_shift(child, content_box);
            let position = [X, Y].map(|axis| inset.start()[axis] + position[axis] + shift[axis]);
            self.context.place(child, Rect::new(position, size));
            self.arrange(child, size.map(tame));
        }
        self.close(&container);
        if container.has_absolute_children {
            self.arrange_absolute_children(node, size, &container);
        }
    }

    /// `left`, `top`, `right` and `bottom`.
    fn offsets(&self, node: NodeId, parent_size: [f32; 2]) -> [Option<f32>; 4] {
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

    fn arrange_absolute_children(&mut self, node: NodeId, size: [f32; 2], container: &Container) {
        let border = Spacing::new(self.context.style(node), self.context.scale(), None).border;
        let frame = Frame { size, border, inset: self.sizing(node).inset, padding_box: within(size, border) };
        for index in 0..self.context.children(node).len() {
            let child = self.context.children(node)[index];
            if !self.sizing(child).is_absolute || self.sizing(child).is_hidden {
                continue;
            }
            self.resolve(child, frame.padding_box.map(|side| Some(side).into()));
            let offsets = self.offsets(child, frame.padding_box);
            let size = self.absolute_size(child, &offsets, &frame, container);
            let position =
                [X, Y].map(|axis| self.absolute_position(child, axis, size, &offsets, &frame, container));
            self.context.place(child, Rect::new(position, size));
            self.arrange(child, size);
        }
    }

    fn absolute_size(
        &mut self,
        node: NodeId,
        offsets: &[Option<f32>; 4],
        frame: &Frame,
        container: &Container,
    ) -> [f32; 2] {
        let sizing = *self.sizing(node);
        let available = within(frame.padding_box, sizing.margin);
        let [width, height] = [X, Y].map(|axis| {
            let between_offsets = || Some(available[axis] - offsets[axis]? - offsets[axis + 2]?);
            sizing.size[axis].get().or_else(|| between_offsets().map(|size| sizing.clamp(axis, size)))
        });
        // Only a column with a width of its own limits the width of an absolute child.
        let limit = (container.main == Y && frame.padding_box[X] > 0.0).then_some(available[X]);
        let known_height = height.or(sizing.by_ratio(Y, width));
        let width =
            width.or(sizing.by_ratio(X, height)).unwrap_or_else(|| self.measure(node, X, limit, height).size);
        [width, known_height.unwrap_or_else(|| self.measure(node, Y, None, Some(width)).size)].map(tame)
    }

    fn absolute_position(
        &self,
        node: NodeId,
        axis: Axis,
        size: [f32; 2],
        offsets: &[Option<f32>; 4],
        frame: &Frame,
        container: &Container,
    ) -> f32 {
        let sizing = self.sizing(node);
        let first = |edges: Edges| edges.start()[axis] + sizing.margin.start()[axis];
        let last =
            |edges: Edges| frame.size[axis] - edges.end()[axis] - sizing.margin.end()[axis] - size[axis];
        if let Some(offset) = offsets[axis] {
            return first(frame.border) + offset;
        }
        if let Some(offset) = offsets[axis + 2] {
            return last(frame.border) - offset;
        }
        // With no offset, it sits where it would as the only item.
        let (align, reversed) = if axis == container.main {
            let align = match container.justify {
                Justify::FlexStart | Justify::SpaceBetween => Align::FlexStart,
                Justify::FlexEnd => Align::FlexEnd,
                Justify::Center | Justify::SpaceAround | Justify::SpaceEvenly => Align::Center,
            };
            (align, container.reversed)
        } else {
            (container.alignment_of(sizing), container.wrap == FlexWrap::WrapReverse)
        };
        match align {
            Align::Center => (first(frame.inset) + last(frame.inset)) / 2.0,
            _ if (align == Align::FlexEnd) != reversed => last(frame.inset),
            _ => first(frame.inset),
        }
    }
}

/// What `edges` leave of `size`.
#[inline]
fn within(size: [f32; 2], edges: Edges) -> [f32; 2] {
    [X, Y].map(|axis| (size[axis] - edges.total()[axis]).max(0.0))
}
