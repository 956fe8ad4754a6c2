//! A container's items and their flex bases, by Unity's rules.
//!
//! - An auto basis is measured within the container's size, on the main axis too, unless it scrolls.
//! - The minimum and maximum clamp a basis before free space is shared. There is no automatic minimum.
//! - An auto-sized container is the sum of its items' bases.
//! - With no bound, as inside a scrolling list or a popup, a basis is at least the content's size.
//! - `aspect-ratio` derives the cross size from the flexed main size, even over an explicit one.

use std::ops::Range;

use uitk_asset::{Align, AlignContent, FlexWrap, Justify, LayoutStyle, Overflow};

use super::Solver;
use super::rigid::LineSum;
use super::sizing::Sizing;
use crate::geometry::{Axis, X, Y};
use crate::pixel_grid::resolve_least;
use crate::{Constraint, NodeId, alignment};

/// Added to the length of a line that may wrap, so that float error does not push out an item that just fits.
pub(super) const SLACK: f32 = 1.0 / 1024.0;

/// A displayed child that is not absolute.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub node: NodeId,
    /// Its position among all the children.
    pub place: u32,
    /// Never `auto`, `start`, `end` or `normal`, and `stretch` only if the item does stretch.
    pub align: Align,
    pub basis: f32,
    /// Only where taffy is to be told it.
    pub baseline: f32,
    /// Relative to the container's content box.
    pub position: [f32; 2],
    pub size: [f32; 2],
}

/// A node whose children are being measured or arranged.
#[derive(Clone)]
pub(super) struct Container {
    pub main: Axis,
    pub cross: Axis,
    pub reversed: bool,
    pub wrap: FlexWrap,
    pub justify: Justify,
    pub align_items: Align,
    pub align_content: AlignContent,
    pub scrolls: bool,
    pub gap: [f32; 2],
    /// What is on offer for the content box.
    pub space: [Constraint; 2],
    /// Where nothing bounds it. That outlasts measuring: the size that it then gets is no limit to its items.
    pub unbounded: [bool; 2],
    /// The least space that squeezes none of the items measured so far.
    pub room: [f32; 2],
    /// Its part of [`Solver::items`].
    pub items: Range<usize>,
    pub has_absolute_children: bool,
    /// Whether an item has an `auto` margin, or is aligned by its baseline.
    pub needs_taffy: bool,
    /// The one child that takes whatever its siblings leave.
    filler: Option<NodeId>,
}

impl Container {
    /// A container with no items yet.
    pub fn new(style: &LayoutStyle, scale: f32, space: [Constraint; 2]) -> Self {
        let main = alignment::main_axis(style);
        let gap = |length, axis: Axis| resolve_least(length, scale, space[axis].exact());
        Self {
            main,
            cross: 1 - main,
            reversed: alignment::is_reversed(style),
            wrap: style.flex_wrap,
            justify: alignment::along_lines(style),
            align_items: style.align_items,
            align_content: alignment::of_lines(style),
            scrolls: style.overflow == Overflow::Scroll,
            gap: [gap(style.column_gap, X), gap(style.row_gap, Y)],
            space,
            unbounded: space.map(|space| space == Constraint::Unbounded),
            room: [0.0; 2],
            items: 0..0,
            has_absolute_children: false,
            needs_taffy: false,
            filler: None,
        }
    }

    #[inline]
    pub fn wraps(&self) -> bool {
        self.wrap != FlexWrap::NoWrap
    }

    /// The axis along which it takes more space as items are added.
    pub fn growing_axis(&self) -> Axis {
        if self.wraps() { self.cross } else { self.main }
    }

    /// How long a line may be in a content box of this main size.
    #[inline]
    pub fn line_length(&self, size: f32) -> f32 {
        if self.wraps() { size + SLACK } else { size }
    }

    /// The main size of an auto-sized container with these items. One that has to wrap takes all the space.
    pub fn size_for(&mut self, items: LineSum) -> f32 {
        let size = (self.gaps(self.main, items.count) + items.length).max(0.0);
        match self.space[self.main].limit() {
            Some(limit) if self.wraps() => {
                self.room[self.main] = self.room[self.main].max(size);
                size.min(limit)
            }
            _ => size,
        }
    }

    /// The cross size of the only line, if the items have no say in it.
    #[inline]
    pub fn fixed_line_size(&self) -> Option<f32> {
        self.space[self.cross].exact().filter(|_| !self.wraps())
    }

    #[inline]
    pub fn limits_items(&self, axis: Axis) -> bool {
        !(self.unbounded[axis] || (self.scrolls && axis == self.main))
    }

    /// Where nothing bounds an item, so that its size is its content's.
    #[inline]
    pub fn leaves_unbounded(&self, item: &Sizing) -> [bool; 2] {
        [X, Y].map(|axis| {
            !self.limits_items(axis)
                && item.is_free(axis)
                && (self.unbounded[axis] || item.basis[axis].get().is_none())
        })
    }

    /// The total of the gaps between `count` things in a row along `axis`.
    #[inline]
    pub fn gaps(&self, axis: Axis, count: usize) -> f32 {
        self.gap[axis] * count.saturating_sub(1) as f32
    }

    #[inline]
    pub fn alignment_of(&self, child: &Sizing) -> Align {
        let align = match (child.align_self, self.align_items) {
            (Align::Auto, Align::Auto) => Align::FlexEnd,
            (Align::Auto, inherited) => inherited,
            (own, _) => own,
        };
        alignment::of_item(align, self.main, self.wrap)
    }

    /// How an item aligns: as at the start, if something keeps it from stretching.
    #[inline]
    fn item_alignment(&self, item: &Sizing) -> Align {
        let is_held = item.size[self.cross].get().is_some()
            || item.aspect_ratio.get().is_some()
            || item.auto_margins[self.cross]
            || item.auto_margins[self.cross + 2];
        match self.alignment_of(item) {
            Align::Stretch if is_held => Align::FlexStart,
            align => align,
        }
    }

    /// An item's cross size, if it is known before its main size is.
    #[inline]
    fn early_cross_size(&self, item: &Sizing) -> Option<f32> {
        let cross = self.cross;
        item.size[cross].get().or_else(|| {
            let stretches = self.alignment_of(item) == Align::Stretch
                && !(item.auto_margins[cross] || item.auto_margins[cross + 2]);
            let line = self.fixed_line_size().filter(|_| stretches)?;
            Some(item.clamp(cross, line - item.margin.total()[cross]))
        })
    }
}

impl Solver<'_, '_> {
    /// Starts work on a node's children, with no items yet. [`close`](Self::close) ends it.
    #[inline]
    pub fn container(&self, node: NodeId, space: [Constraint; 2]) -> Container {
        let mut container = Container::new(self.context.style(node), self.context.scale(), space);
        container.items = self.items.len()..self.items.len();
        container
    }

    #[inline]
    pub fn container_of_size(&self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) -> Container {
        let content_box = self.sizing(node).inset.within(size);
        Container { unbounded, ..self.container(node, content_box.map(Constraint::Exactly)) }
    }

    pub fn close(&mut self, container: &Container) {
        self.items.truncate(container.items.start);
    }

    #[inline]
    pub fn collect_all(&mut self, node: NodeId, container: &mut Container) {
        self.collect(node, 0..self.context.children(node).len(), container);
    }

    /// Adds these of the node's children to the container's items.
    pub fn collect(&mut self, node: NodeId, children: Range<usize>, container: &mut Container) {
        self.context.counters.children_read += children.len();
        // A percentage stays unresolved while the parent has no size on its axis.
        let size = container.space.map(|space| space.exact().into());
        let mut may_have_filler = container.space[container.main].exact().is_some();
        for (place, &child) in (children.start as u32..).zip(&self.context.children(node)[children]) {
            let sizing = self.nodes[child.index()].resolve(self.context, self.recent, child, size);
            if sizing.is_absolute {
                container.has_absolute_children = true;
                continue;
            }
            // The first child that both grows and shrinks is the filler, unless a later one, even a hidden
            // one, does either.
            if container.filler.is_some() && (sizing.grow > 0.0 || sizing.shrink > 0.0) {
                (container.filler, may_have_filler) = (None, false);
            }
            if sizing.is_hidden {
                continue;
            }
            if may_have_filler && sizing.grow > 0.0 && sizing.shrink > 0.0 {
                container.filler = Some(child);
            }
            let align = container.item_alignment(sizing);
            container.needs_taffy |= sizing.auto_margins != [false; 4] || align == Align::Baseline;
            let (position, size) = ([0.0; 2], [0.0; 2]);
            self.items.push(Item { node: child, place, align, basis: 0.0, baseline: 0.0, position, size });
        }
        container.items.end = self.items.len();
    }

    #[inline]
    pub fn find_bases(&mut self, container: &mut Container) {
        self.find_bases_of(container, container.items.clone());
    }

    pub fn find_bases_of(&mut self, container: &mut Container, items: Range<usize>) {
        for index in items {
            let node = self.items[index].node;
            let basis = self.basis(container, node);
            self.items[index].basis = self.sizing(node).clamp(container.main, basis);
        }
    }

    #[inline]
    fn basis(&mut self, container: &mut Container, node: NodeId) -> f32 {
        if container.filler == Some(node) {
            return 0.0;
        }
        let (main, sizing) = (container.main, self.sizing(node));
        let declared = sizing.basis[main].get();
        if let Some(basis) = declared.filter(|_| !container.unbounded[main]) {
            return basis;
        }
        let natural = sizing.size[main].get().unwrap_or_else(|| self.content_basis(container, node));
        natural.max(declared.unwrap_or(0.0))
    }

    fn content_basis(&mut self, container: &mut Container, node: NodeId) -> f32 {
        let sizing = self.sizing(node);
        let mut across = container.early_cross_size(sizing);
        if let Some(size) = sizing.by_ratio(container.main, across) {
            return size;
        }
        if container.main == Y && across.is_none() {
            across = Some(self.measure_item(container, node, X, None));
        }
        self.measure_item(container, node, container.main, across)
    }

    #[inline]
    fn measure_item(
        &mut self,
        container: &mut Container,
        node: NodeId,
        axis: Axis,
        across: Option<f32>,
    ) -> f32 {
        let margin = self.sizing(node).margin.total()[axis];
        let limit = container.space[axis].limit().filter(|_| container.limits_items(axis));
        let limit = limit.map(|limit| (limit - margin).max(0.0));
        let answer = self.measure(node, axis, limit, across);
        container.room[axis] = container.room[axis].max(answer.room + margin);
        answer.size
    }

    /// An item's cross size before any stretching, given its main size if that is known.
    #[inline]
    pub fn cross_size(&mut self, container: &mut Container, node: NodeId, main_size: Option<f32>) -> f32 {
        let (cross, sizing) = (container.cross, self.sizing(node));
        let declared = sizing.size[container.main].get();
        if let Some(size) = sizing.by_ratio(cross, main_size.or(declared)).or(sizing.size[cross].get()) {
            return size;
        }
        // In a column the width came first, and the height was measured for it.
        let across = if cross == Y || sizing.wraps_columns { main_size.or(declared) } else { declared };
        self.measure_item(container, node, cross, across)
    }

    /// The width of a column that does not wrap.
    pub fn widest_item(&mut self, container: &mut Container, items: Range<usize>) -> f32 {
        let mut widest = 0.0_f32;
        for index in items {
            let node = self.items[index].node;
            widest = widest.max(self.cross_size(container, node, None) + self.sizing(node).margin.total()[X]);
        }
        widest
    }

    /// The main size of an auto-sized container, from the bases.
    pub fn main_size(&self, container: &mut Container) -> f32 {
        let mut sum = LineSum::default();
        for item in &self.items[container.items.clone()] {
            sum.add(container, item, self.sizing(item.node));
        }
        container.size_for(sum)
    }

    /// Gives every item its position and size, from the bases. Returns the container's cross size.
    pub fn flex(&mut self, container: &mut Container) -> f32 {
        let size = container.space[container.main].exact().unwrap_or_else(|| self.main_size(container));
        let length = container.line_length(size);
        if !self.plain
            && let Some(cross_size) = self.flex_rigid(container, length)
        {
            return cross_size;
        }
        self.flex_with_taffy(container, length)
    }
}
