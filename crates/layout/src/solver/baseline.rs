//! Where a node's first line of text stands.

use uitk_asset::{Align, FlexWrap};

use super::Solver;
use super::cache::{Kind, Question};
use super::container::{Container, Item};
use crate::NodeId;
use crate::geometry::{X, Y};
use crate::pixel_grid::tame;

impl Solver<'_, '_> {
    /// How far the baseline is below the top of a node of this size, whose sizing is resolved.
    pub fn baseline(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) -> f32 {
        let [across, limit] = size.map(|side| Some(tame(side)).into());
        let parent_size = self.sizing(node).parent_size_inside();
        self.ask(node, &Question { kind: Kind::Baseline { unbounded }, limit, across, parent_size }).size
    }

    /// A node with neither text nor items stands on its bottom edge.
    #[inline(never)]
    pub fn work_out_baseline(&mut self, node: NodeId, question: &Question, unbounded: [bool; 2]) -> f32 {
        let size = [question.across, question.limit].map(|side| side.get().unwrap_or(0.0));
        let inset = self.sizing(node).inset;
        let inside = if self.context.children(node).is_empty() {
            self.context.baseline(node, inset.within(size))
        } else if self.sizing(node).is_grid {
            self.grid_baseline(node, size, unbounded)
        } else {
            self.flex_baseline(node, size, unbounded)
        };
        inside.map_or(size[Y], |baseline| tame(inset.top + baseline))
    }

    fn flex_baseline(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) -> Option<f32> {
        let mut container = self.container_of_size(node, size, unbounded);
        self.collect_all(node, &mut container);
        self.find_bases(&mut container);
        self.flex(&mut container);
        let baseline = self.leading_item(&container).map(|item| {
            let unbounded = container.leaves_unbounded(self.sizing(item.node));
            item.position[Y] + self.baseline(item.node, item.size, unbounded)
        });
        self.close(&container);
        baseline
    }

    /// In the top or left line: an item that is aligned by its baseline, or else the top or left one.
    fn leading_item(&self, container: &Container) -> Option<Item> {
        let length = container.line_length(container.space[container.main].exact()?);
        let line_from = |start: usize| start..self.end_of_line(container, start, length).0;
        let mut line = line_from(container.items.start);
        while container.wrap == FlexWrap::WrapReverse && line.end < container.items.end {
            line = line_from(line.end);
        }
        let items = &self.items[line];
        let aligned = items.iter().find(|item| container.main == X && item.align == Align::Baseline);
        aligned.or(if container.reversed { items.last() } else { items.first() }).copied()
    }
}
