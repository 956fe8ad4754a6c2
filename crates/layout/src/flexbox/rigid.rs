//! The shortcut for containers in which nothing flexes, such as most stacks, lists and grids of cards.
//!
//! Their items keep their bases and follow one another from the start. Sums are taken in the order that
//! taffy takes them, so the results are the same to the bit; the tests compare the two on random trees.

use std::ops::Range;

use uitk_asset::{Align, AlignContent, FlexWrap, Justify};

use super::Solver;
use super::container::Container;

impl Solver<'_, '_> {
    /// Does what [`flex`](Self::flex) promises for lines of `length`, or gives up.
    pub fn flex_rigid(&mut self, container: &mut Container, length: f32) -> Option<f32> {
        let lines_start_at_top = match container.wrap {
            FlexWrap::NoWrap => true,
            FlexWrap::Wrap => matches!(container.align_content, AlignContent::FlexStart | AlignContent::Auto),
            FlexWrap::WrapReverse => false,
        };
        let items_start_at_left = container.justify == Justify::FlexStart && !container.reversed;
        if !lines_start_at_top || !items_start_at_left || container.has_auto_margins {
            return None;
        }
        let (mut start, mut line_count, mut offset, mut total) = (container.items.start, 0, 0.0, 0.0);
        while start < container.items.end {
            let line = start..self.end_of_rigid_line(container, start, length)?;
            let line_size = self.measure_line(container, line.clone());
            let gap = if line_count == 0 { 0.0 } else { container.gap[container.cross] };
            self.place_line(container, line.clone(), line_size, [offset, gap]);
            offset += gap + line_size;
            total += line_size;
            (start, line_count) = (line.end, line_count + 1);
        }
        Some(total + container.gaps(container.cross, line_count))
    }

    /// Where the line from `start` ends; nothing if one of its items would grow or shrink.
    fn end_of_rigid_line(&self, container: &Container, start: usize, length: f32) -> Option<usize> {
        let main = container.main;
        let (mut count, mut with_gaps, mut without_gaps) = (0, 0.0, 0.0);
        let (mut can_grow, mut can_shrink) = (false, false);
        for item in &self.items[start..container.items.end] {
            let sizing = self.sizing(item.node);
            let outer = item.basis + sizing.margin.total()[main];
            with_gaps += outer + if count == 0 { 0.0 } else { container.gap[main] };
            if container.wraps() && count > 0 && with_gaps > length {
                break;
            }
            without_gaps += outer;
            can_grow |= sizing.grow > 0.0;
            can_shrink |= sizing.shrink > 0.0;
            count += 1;
        }
        let used = container.gaps(main, count) + without_gaps;
        let flexes = (can_grow && used < length) || (can_shrink && used > length);
        (!flexes).then_some(start + count)
    }

    /// Gives the items their sizes before stretching, and returns the line's cross size.
    fn measure_line(&mut self, container: &mut Container, line: Range<usize>) -> f32 {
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

    fn place_line(
        &mut self,
        container: &Container,
        line: Range<usize>,
        line_size: f32,
        [offset, line_gap]: [f32; 2],
    ) {
        let (main, cross) = (container.main, container.cross);
        let (mut along, mut gap) = (0.0, 0.0);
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
            item.position[main] = along + gap + before[main];
            item.position[cross] = offset + shift + line_gap + before[cross];
            along += gap + margins[main] + item.basis;
            gap = container.gap[main];
        }
    }
}
