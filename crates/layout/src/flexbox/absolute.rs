//! Absolute children. Their containing block is always their parent, and `auto` margins are zero.

use uitk_asset::{Align, FlexWrap, Justify};

use super::Solver;
use super::container::Container;
use super::sizing::Sizing;
use crate::geometry::{Axis, X, Y};
use crate::grid::tame;
use crate::{Constraint, Edges, NodeId, Rect, Spacing};

/// The parent of absolute children.
pub(super) struct Frame {
    size: [f32; 2],
    border: Edges,
    inset: Edges,
    /// What offsets and percentages refer to.
    padding_box: [f32; 2],
    container: Container,
}

/// `left`, `top`, `right` and `bottom`.
type Offsets = [Option<f32>; 4];

impl Solver<'_, '_> {
    pub fn frame(&self, node: NodeId, size: [f32; 2]) -> Frame {
        let (style, scale) = (self.context.style(node), self.context.scale());
        let border = Spacing::new(style, scale, None).border;
        let container = Container::new(style, scale, [Constraint::Unbounded; 2]);
        Frame { size, border, inset: self.sizing(node).inset, padding_box: border.within(size), container }
    }

    pub fn arrange_absolute_children(&mut self, node: NodeId, size: [f32; 2]) {
        let frame = self.frame(node, size);
        for index in 0..self.context.children(node).len() {
            let child = self.context.children(node)[index];
            if self.sizing(child).is_absolute && !self.sizing(child).is_hidden {
                self.arrange_absolute_child(child, &frame);
            }
        }
    }

    pub fn arrange_absolute_child(&mut self, node: NodeId, frame: &Frame) {
        self.resolve(node, frame.padding_box.map(|side| Some(side).into()));
        let offsets = self.offsets(node, frame.padding_box);
        let (size, unbounded) = self.absolute_size(node, &offsets, frame);
        let position = [X, Y].map(|axis| frame.position(self.sizing(node), axis, size[axis], &offsets));
        self.context.place(node, Rect::new(position, size));
        self.arrange(node, size, unbounded);
    }

    /// The size, and where nothing bounded it.
    fn absolute_size(&mut self, node: NodeId, offsets: &Offsets, frame: &Frame) -> ([f32; 2], [bool; 2]) {
        let sizing = *self.sizing(node);
        let available = sizing.margin.within(frame.padding_box);
        let [width, height] = [X, Y].map(|axis| {
            let between_offsets = || Some(available[axis] - offsets[axis]? - offsets[axis + 2]?);
            sizing.size[axis].get().or_else(|| between_offsets().map(|size| sizing.clamp(axis, size)))
        });
        let [width, height] = [width.or(sizing.by_ratio(X, height)), height.or(sizing.by_ratio(Y, width))];
        // Only a column with a width of its own limits the width of an absolute child.
        let limit = (frame.container.main == Y && frame.padding_box[X] > 0.0).then_some(available[X]);
        let unbounded =
            [width.or(limit).is_none() && sizing.is_free(X), height.is_none() && sizing.is_free(Y)];
        let width = width.unwrap_or_else(|| self.measure(node, X, limit, height).size);
        let height = height.unwrap_or_else(|| self.measure(node, Y, None, Some(width)).size);
        ([width, height].map(tame), unbounded)
    }
}

impl Frame {
    fn position(&self, child: &Sizing, axis: Axis, size: f32, offsets: &Offsets) -> f32 {
        let first = |edges: Edges| edges.start()[axis] + child.margin.start()[axis];
        let last = |edges: Edges| self.size[axis] - edges.end()[axis] - child.margin.end()[axis] - size;
        if let Some(offset) = offsets[axis] {
            return first(self.border) + offset;
        }
        if let Some(offset) = offsets[axis + 2] {
            return last(self.border) - offset;
        }
        // With no offset, it sits where it would as the only item.
        let container = &self.container;
        let (align, reversed) = if axis == container.main {
            let align = match container.justify {
                Justify::FlexEnd => Align::FlexEnd,
                Justify::Center | Justify::SpaceAround | Justify::SpaceEvenly => Align::Center,
                _ => Align::FlexStart,
            };
            (align, container.reversed)
        } else {
            (container.alignment_of(child), container.wrap == FlexWrap::WrapReverse)
        };
        match align {
            Align::Center => (first(self.inset) + last(self.inset)) / 2.0,
            _ if (align == Align::FlexEnd) != reversed => last(self.inset),
            _ => first(self.inset),
        }
    }
}
