//! Absolute children. Their containing block is their parent, or their area if that is a grid, and `auto` margins are zero.

use std::ops::Range;

use uitk_asset::{Align, FlexWrap, Justify};

use super::Solver;
use super::container::Container;
use super::sizing::Sizing;
use crate::geometry::{Axis, X, Y};
use crate::pixel_grid::tame;
use crate::{Constraint, Edges, NodeId, Rect, Spacing};

/// The parent of absolute children.
pub(super) struct Frame {
    size: [f32; 2],
    border: Edges,
    inset: Edges,
    /// What offsets and percentages refer to.
    padding_box: [f32; 2],
    container: Container,
    /// The parent, if it is a grid.
    grid: Option<NodeId>,
}

/// `left`, `top`, `right` and `bottom`.
type Offsets = [Option<f32>; 4];

impl Solver<'_, '_> {
    pub fn frame(&self, node: NodeId, size: [f32; 2]) -> Frame {
        let (style, scale) = (self.context.style(node), self.context.scale());
        let border = Spacing::new(style, scale, None).border;
        let container = Container::new(style, scale, [Constraint::Unbounded; 2]);
        let grid = self.sizing(node).is_grid.then_some(node);
        let inset = if grid.is_some() { border } else { self.sizing(node).inset };
        Frame { size, border, inset, padding_box: border.within(size), container, grid }
    }

    pub fn arrange_absolute_children(&mut self, node: NodeId, children: Range<usize>, size: [f32; 2]) {
        let frame = self.frame(node, size);
        for index in children {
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
        let in_grid = frame.grid.map(|grid| self.alignment_in_grid(grid, node));
        let position =
            [X, Y].map(|axis| frame.position(self.sizing(node), axis, size[axis], &offsets, in_grid));
        self.context.place_in_area(node, Rect::new(position, size), frame.grid.map(|_| frame.padding_box[X]));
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
        // Only a grid or a column with a width of its own limits the width of an absolute child.
        let limits = frame.grid.is_some() || frame.container.main == Y;
        let limit = (limits && frame.padding_box[X] > 0.0).then_some(available[X]);
        let unbounded =
            [width.or(limit).is_none() && sizing.is_free(X), height.is_none() && sizing.is_free(Y)];
        let width = width.unwrap_or_else(|| self.measure(node, X, limit, height).size);
        let height = height.unwrap_or_else(|| self.measure(node, Y, None, Some(width)).size);
        ([width, height].map(tame), unbounded)
    }
}

impl Frame {
    /// Makes a grid area, this far inside the parent's box, the containing block.
    pub fn narrow_to(&mut self, edges: Edges) {
        (self.border, self.inset, self.padding_box) = (edges, edges, edges.within(self.size));
    }

    fn position(
        &self,
        child: &Sizing,
        axis: Axis,
        size: f32,
        offsets: &Offsets,
        in_grid: Option<[Align; 2]>,
    ) -> f32 {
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
        let (align, reversed) = if let Some(align) = in_grid {
            (align[axis], false)
        } else if axis == container.main {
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
            _ if matches!(align, Align::FlexEnd | Align::End) != reversed => last(self.inset),
            _ => first(self.inset),
        }
    }
}
