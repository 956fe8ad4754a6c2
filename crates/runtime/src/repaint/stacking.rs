//! `z-index`: which elements are stacking contexts, and the paint order that follows.
//!
//! The walk lists elements in tree order whatever their `z-index`, so each keeps the node and the clips of its
//! ancestors. It brackets the steps of each stacking context, and [`Stacking::sort`] then moves those stretches.
//! While no element of the panel has a `z-index` there are no brackets, and tree order is the paint order.

use std::ops::Range;

use uitk_asset::{Isolation, Mask, Rotate, Scale, Translate};
use uitk_layout::NodeId;

use super::OrderStep;
use crate::Ui;
use crate::tree::ROOT;

#[derive(Default)]
pub(super) struct Stacking {
    /// How many elements of the panel have a `z-index`.
    users: usize,
    /// The level and steps of the contexts that wait for their turn, for each context being sorted.
    waiting: Vec<(i32, Range<usize>)>,
    sorted: Vec<OrderStep>,
}

impl Stacking {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        self.users > 0
    }

    /// Updates an element's note of whether it has a `z-index`.
    #[inline]
    pub fn count(&mut self, noted: &mut bool, has_z_index: bool) {
        self.users = self.users + usize::from(has_z_index) - usize::from(*noted);
        *noted = has_z_index;
    }

    /// Turns steps in tree order into steps in paint order.
    pub fn sort(&mut self, steps: &mut Vec<OrderStep>) {
        if let Some(OrderStep::Context { .. }) = steps.first() {
            self.sorted.clear();
            self.sort_context(steps, 1..steps.len());
            std::mem::swap(&mut self.sorted, steps);
        }
    }

    /// The context's own element comes first, then its negative levels, level 0 and the positive ones.
    fn sort_context(&mut self, steps: &[OrderStep], range: Range<usize>) {
        let layer = usize::from(matches!(steps[range.start], OrderStep::BeginLayer(..)));
        let content = range.start + layer + 1..range.end - layer;
        self.sorted.extend(&steps[range.start..content.start]);

        let first = self.waiting.len();
        self.waiting.extend(
            parts(steps, content.clone())
                .filter_map(|(level, part)| level.filter(|level| *level != 0).map(|level| (level, part))),
        );
        self.waiting[first..].sort_unstable_by_key(|(level, part)| (*level, part.start));
        let raised = first + self.waiting[first..].partition_point(|(level, _)| *level < 0);

        (first..raised).for_each(|index| self.sort_context(steps, self.waiting[index].1.clone()));
        for (level, part) in parts(steps, content.clone()) {
            match level {
                None => self.sorted.extend(&steps[part]),
                Some(0) => self.sort_context(steps, part),
                Some(_) => {}
            }
        }
        (raised..self.waiting.len())
            .for_each(|index| self.sort_context(steps, self.waiting[index].1.clone()));
        self.waiting.truncate(first);
        self.sorted.extend(&steps[content.end..range.end]);
    }
}

/// The single steps in a range, and the inside of each outermost context with its level.
fn parts(steps: &[OrderStep], mut range: Range<usize>) -> impl Iterator<Item = (Option<i32>, Range<usize>)> {
    std::iter::from_fn(move || {
        let start = range.next()?;
        let OrderStep::Context { level, end } = steps[start] else { return Some((None, start..start + 1)) };
        range.start = end as usize;
        Some((Some(level), start + 1..range.start))
    })
}

impl Ui {
    /// Whether the paint order may differ from tree order.
    #[inline]
    pub(crate) fn uses_z_index(&self) -> bool {
        self.repaint.stacking.is_in_use()
    }

    /// The element's level in the enclosing stacking context, if it is a context itself.
    ///
    /// A document is one, so that nothing in it rises above the documents that follow.
    pub(crate) fn stacking_level(&self, element: NodeId) -> Option<i32> {
        let style = self.style.computed(element.index());
        let (composite, visual) = (&style.composite, &style.visual);
        let is_context = composite.isolation == Isolation::Isolate
            || composite.opacity < 1.0
            || (composite.translate, composite.rotate, composite.scale)
                != (Translate::NONE, Rotate::NONE, Scale::NONE)
            || !composite.filter.is_empty()
            || !visual.backdrop_filter.is_empty()
            || visual.mask != Mask::None
            || visual.mask_image.is_some()
            || element == ROOT
            || self.annotations(element).is_some_and(|held| held.sorting_order.is_some());
        composite.z_index.0.or(is_context.then_some(0))
    }

    /// Takes note of a `z-index` that may have come or gone.
    #[inline]
    pub(crate) fn restack(&mut self, element: NodeId) {
        let has_z_index = self.style.computed(element.index()).composite.z_index.0.is_some();
        let repaint = &mut self.repaint;
        let slot = &mut repaint.slots[element.index()];
        repaint.stacking.count(&mut slot.has_z_index, has_z_index);
        repaint.needs_order |= slot.listed.is_some();
    }
}
