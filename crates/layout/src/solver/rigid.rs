//! The shortcut for containers in which nothing flexes, such as most stacks, lists and grids of cards.
//!
//! Their items keep their bases and follow one another from the start. Sums are taken in the order that
//! taffy takes them, so the results are the same to the bit; the tests compare the two on random trees.

use std::ops::Range;

use uitk_asset::{Align, AlignContent, FlexWrap, Justify};

use super::Solver;
use super::container::{Container, Item};
use super::sizing::Sizing;

/// What the items of a line add up to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct LineSum {
    pub count: usize,
    /// Bases and margins, without gaps.
    pub length: f32,
    can_grow: bool,
    can_shrink: bool,
}

impl LineSum {
    #[inline]
    pub fn add(&mut self, container: &Container, item: &Item, sizing: &Sizing) {
        self.count += 1;
        self.length += item.basis + sizing.margin.total()[container.main];
        self.can_grow |= sizing.grow > 0.0;
        self.can_shrink |= sizing.shrink > 0.0;
    }

    /// Whether an item would grow or shrink in a line of `length`.
    #[inline]
    pub fn flexes(&self, container: &Container, length: f32) -> bool {
        let used = container.gaps(container.main, self.count) + self.length;
        (self.can_grow && used < length) || (self.can_shrink && used > length)
    }
}

/// Where the next item of a line goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Pen {
    along: f32,
    gap: f32,
}

/// The lines so far.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stack {
    count: usize,
    offset: f32,
    without_gaps: f32,
}

impl Stack {
    #[inline]
    pub fn size(&self, container: &Container) -> f32 {
        self.without_gaps + container.gaps(container.cross, self.count)
    }
}

impl Container {
    /// Whether items and lines that do not flex follow one another from the top left corner.
    #[inline]
    pub fn starts_at_top_left(&self) -> bool {
        let lines_start_there = match self.wrap {
            FlexWrap::NoWrap => true,
            FlexWrap::Wrap => matches!(self.align_content, AlignContent::FlexStart | AlignContent::Auto),
            FlexWrap::WrapReverse => false,
        };
        lines_start_there && self.justify == Justify::FlexStart && !self.reversed
    }
}

impl Solver<'_, '_> {
    /// Does what [`flex`](Self::flex) promises for lines of `length`, or gives up.
    pub fn flex_rigid(&mut self, container: &mut Container, length: f32) -> Option<f32> {
        if !container.starts_at_top_left() || container.needs_taffy {
            return None;
        }
        let (mut start, mut stack) = (container.items.start, Stack::default());
        while start < container.items.end {
            let (end, sum) = self.end_of_line(container, start, length);
            if sum.flexes(container, length) {
                return None;
            }
            self.stack_line(container, start..end, &mut stack);
            start = end;
        }
        Some(stack.size(container))
    }

    /// Where the line from `start` ends, and what its items add up to.
    #[inline]
    pub fn end_of_line(&self, container: &Container, start: usize, length: f32) -> (usize, LineSum) {
        let (main, mut sum, mut with_gaps) = (container.main, LineSum::default(), 0.0);
        for item in &self.items[start..container.items.end] {
            let sizing = self.sizing(item.node);
            let outer = item.basis + sizing.margin.total()[main];
            with_gaps += outer + if sum.count == 0 { 0.0 } else { container.gap[main] };
            if container.wraps() && sum.count > 0 && with_gaps > length {
                break;
            }
            sum.add(container, item, sizing);
        }
        (start + sum.count, sum)
    }

    /// Sizes and places a line after those of `stack`.
    #[inline]
    pub fn stack_line(&mut self, container: &mut Container, line: Range<usize>, stack: &mut Stack) {
        let line_size = self.measure_line(container, line.clone());
        let gap = if stack.count == 0 { 0.0 } else { container.gap[container.cross] };
        self.place_line(container, line, line_size, [stack.offset, gap], &mut Pen::default());
        stack.offset += gap + line_size;
        stack.without_gaps += line_size;
        stack.count += 1;
    }

    /// Gives the items their sizes before stretching, and returns the line's cross size.
    pub fn measure_line(&mut self, container: &mut Container, line: Range<usize>) -> f32 {
        let (cross, fixed) = (container.cross, container.fixed_line_size());
        let mut largest = 0.0_f32;
        for index in line {
            let item = self.items[index];
            if fixed.is_none() || item.align != Align::Stretch {
                let size = self.cross_size(container, item.node, Some(item.basis));
                self.items[index].size[cross] = size;
                largest = largest.max(size + self.sizing(item.node).margin.total()[cross]);
            }
        }
        fixed.unwrap_or(largest)
    }

    pub fn place_line(
        &mut self,
        container: &Container,
        line: Range<usize>,
        line_size: f32,
        [offset, line_gap]: [f32; 2],
        pen: &mut Pen,
    ) {
        let (main, cross) = (container.main, container.cross);
        for item in &mut self.items[line] {
            let sizing = &self.nodes[item.node.index()].sizing;
            let (before, margins) = (sizing.margin.start(), sizing.margin.total());
            let free = line_size - (item.size[cross] + margins[cross]);
            let shift = match item.align {
                Align::Center => free / 2.0,
                Align::FlexEnd => free,
                _ => 0.0,
            };
            if item.align == Align::Stretch {
                item.size[cross] = sizing.clamp(cross, line_size - margins[cross]);
            }
            item.size[main] = item.basis;
            item.position[main] = pen.along + pen.gap + before[main];
            item.position[cross] = offset + shift + line_gap + before[cross];
            pen.along += pen.gap + margins[main] + item.basis;
            pen.gap = container.gap[main];
        }
    }
}
