//! One container and its items, as taffy sees them.
//!
//! The container has no padding and a known main size. Each item has a definite basis, and its padding and
//! border only as a minimum size, because Unity weighs shrinking by the whole basis. All that taffy still
//! asks is an item's cross size, once it has flexed its main size, and its baseline.

use taffy::{
    AlignItems, AvailableSpace, CoreStyle, Dimension, FlexboxContainerStyle, FlexboxItemStyle,
    JustifyContent, LayoutFlexboxContainer, LayoutInput, LayoutOutput, LayoutPartialTree, LengthPercentage,
    LengthPercentageAuto, RequestedAxis, RunMode, Size, SizingMode, TraversePartialTree,
};
use uitk_asset::{Align, AlignContent, FlexWrap, Justify};

use super::Solver;
use super::container::{Container, Item};
use super::sizing::Sizing;
use super::unstyled::unstyled;
use crate::NodeId;
use crate::geometry::{X, Y};

/// Taffy's stack frames are large, so no more calls than this measure their items from inside it.
pub(super) const MOST_NESTED_CALLS: u32 = 8;

/// Items go by their index in [`Solver::items`], which this never is.
pub(super) const CONTAINER: taffy::NodeId = taffy::NodeId::new(u64::MAX);

/// How taffy's questions about cross sizes are met.
#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Measure,
    /// Only note the main size that each question is about.
    Listen,
    /// Give the cross size that the item already holds.
    Recite,
}

impl Solver<'_, '_> {
    /// Does what [`flex`](Self::flex) promises for lines of `length`.
    pub fn flex_with_taffy(&mut self, container: &mut Container, length: f32) -> f32 {
        if self.taffy_depth < MOST_NESTED_CALLS {
            return self.call_taffy(container, length, Mode::Measure);
        }
        let (main, cross) = (container.main, container.cross);
        self.items[container.items.clone()].iter_mut().for_each(|item| item.size[main] = f32::NAN);
        self.call_taffy(container, length, Mode::Listen);
        for index in container.items.clone() {
            let Item { node, size, align, .. } = self.items[index];
            if !size[main].is_nan() {
                self.items[index].size[cross] = self.cross_size(container, node, Some(size[main]));
                if align == Align::Baseline {
                    self.items[index].baseline = self.item_baseline(container, node, self.items[index].size);
                }
            }
        }
        self.call_taffy(container, length, Mode::Recite)
    }

    fn item_baseline(&mut self, container: &Container, node: NodeId, size: [f32; 2]) -> f32 {
        self.baseline(node, size, container.leaves_unbounded(self.sizing(node)))
    }

    #[inline(never)]
    fn call_taffy(&mut self, container: &mut Container, length: f32, mode: Mode) -> f32 {
        let mut known = container.space.map(|space| space.exact());
        known[container.main] = Some(length);
        let cross = container.cross;
        let input = LayoutInput {
            run_mode: if known[cross].is_none() { RunMode::ComputeSize } else { RunMode::PerformLayout },
            sizing_mode: SizingMode::ContentSize,
            axis: RequestedAxis::Both,
            known_dimensions: size(known),
            available_space: size([AvailableSpace::MaxContent; 2]),
            ..LayoutInput::HIDDEN
        };
        self.taffy_depth += 1;
        let output =
            taffy::compute_flexbox_layout(&mut Bridge { solver: self, container, mode }, CONTAINER, input);
        self.taffy_depth -= 1;
        [output.size.width, output.size.height][cross]
    }
}

#[inline]
pub(super) fn size<T>([width, height]: [T; 2]) -> Size<T> {
    Size { width, height }
}

struct Bridge<'a, 'solver, 'tree> {
    solver: &'a mut Solver<'solver, 'tree>,
    container: &'a mut Container,
    mode: Mode,
}

impl TraversePartialTree for Bridge<'_, '_, '_> {
    type ChildIter<'a>
        = std::iter::Map<std::ops::Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
        self.container.items.clone().map(taffy::NodeId::from)
    }

    fn child_count(&self, _: taffy::NodeId) -> usize {
        self.container.items.len()
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        (self.container.items.start + index).into()
    }
}

impl LayoutPartialTree for Bridge<'_, '_, '_> {
    type CoreContainerStyle<'a>
        = ContainerStyle<'a>
    where
        Self: 'a;
    type CustomIdent = String;

    fn get_core_container_style(&self, _: taffy::NodeId) -> ContainerStyle<'_> {
        ContainerStyle(self.container)
    }

    #[inline]
    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        if self.mode != Mode::Listen {
            let item = &mut self.solver.items[usize::from(id)];
            item.position = [layout.location.x, layout.location.y];
            item.size = [layout.size.width, layout.size.height];
            // Taffy lets an `auto` margin go negative for an item that overflows its line.
            let cross = self.container.cross;
            if self.solver.nodes[item.node.index()].sizing.auto_margins[cross] {
                item.position[cross] -= [layout.margin.left, layout.margin.top][cross].min(0.0);
            }
        }
    }

    #[inline]
    fn compute_child_layout(&mut self, id: taffy::NodeId, input: LayoutInput) -> LayoutOutput {
        let (main, cross) = (self.container.main, self.container.cross);
        let mut known = [input.known_dimensions.width, input.known_dimensions.height];
        if known[cross].is_none() {
            let item = &mut self.solver.items[usize::from(id)];
            if self.mode == Mode::Listen {
                item.size[main] = known[main].unwrap_or(item.basis);
            }
            let Item { node, size, .. } = *item;
            known[cross] = Some(match self.mode {
                Mode::Measure => self.solver.cross_size(self.container, node, known[main]),
                Mode::Listen | Mode::Recite => size[cross],
            });
        }
        let known = known.map(|side| side.unwrap_or(0.0));
        let mut output = LayoutOutput::from_outer_size(size(known));
        let Item { node, align, baseline, .. } = self.solver.items[usize::from(id)];
        if align == Align::Baseline && input.run_mode == RunMode::PerformLayout {
            output.baselines.first = Some(match self.mode {
                Mode::Measure => self.solver.item_baseline(self.container, node, known),
                Mode::Listen | Mode::Recite => baseline,
            });
        }
        output
    }
}

impl LayoutFlexboxContainer for Bridge<'_, '_, '_> {
    type FlexboxContainerStyle<'a>
        = ContainerStyle<'a>
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, _: taffy::NodeId) -> ContainerStyle<'_> {
        ContainerStyle(self.container)
    }

    #[inline]
    fn get_flexbox_child_style(&self, id: taffy::NodeId) -> ItemStyle<'_> {
        let item = &self.solver.items[usize::from(id)];
        ItemStyle { item, sizing: self.solver.sizing(item.node) }
    }
}

struct ContainerStyle<'a>(&'a Container);

impl CoreStyle for ContainerStyle<'_> {
    type CustomIdent = String;

    unstyled!(overflow position inset size min_size max_size aspect_ratio margin padding border);
}

impl FlexboxContainerStyle for ContainerStyle<'_> {
    unstyled!(align_items);

    fn flex_direction(&self) -> taffy::FlexDirection {
        match (self.0.main == X, self.0.reversed) {
            (true, false) => taffy::FlexDirection::Row,
            (true, true) => taffy::FlexDirection::RowReverse,
            (false, false) => taffy::FlexDirection::Column,
            (false, true) => taffy::FlexDirection::ColumnReverse,
        }
    }

    fn flex_wrap(&self) -> taffy::FlexWrap {
        match self.0.wrap {
            FlexWrap::NoWrap => taffy::FlexWrap::NoWrap,
            FlexWrap::Wrap => taffy::FlexWrap::Wrap,
            FlexWrap::WrapReverse => taffy::FlexWrap::WrapReverse,
        }
    }

    fn gap(&self) -> Size<LengthPercentage> {
        size(self.0.gap.map(LengthPercentage::length))
    }

    fn align_content(&self) -> taffy::AlignContent {
        align_lines(if self.0.wraps() { self.0.align_content } else { AlignContent::FlexStart })
    }

    fn justify_content(&self) -> JustifyContent {
        justify(self.0.justify)
    }
}

pub(super) fn align_lines(align: AlignContent) -> taffy::AlignContent {
    justify(match align {
        AlignContent::Auto | AlignContent::FlexStart | AlignContent::Start => Justify::FlexStart,
        AlignContent::FlexEnd | AlignContent::End => Justify::FlexEnd,
        AlignContent::Center => Justify::Center,
        AlignContent::Stretch | AlignContent::Normal => Justify::Stretch,
        AlignContent::SpaceBetween => Justify::SpaceBetween,
        AlignContent::SpaceAround => Justify::SpaceAround,
        AlignContent::SpaceEvenly => Justify::SpaceEvenly,
    })
}

pub(super) fn justify(justify: Justify) -> JustifyContent {
    match justify {
        Justify::FlexStart | Justify::Start => JustifyContent::FLEX_START,
        Justify::FlexEnd | Justify::End => JustifyContent::FLEX_END,
        Justify::Center => JustifyContent::CENTER,
        Justify::Stretch | Justify::Normal => JustifyContent::STRETCH,
        Justify::SpaceBetween => JustifyContent::SPACE_BETWEEN,
        Justify::SpaceAround => JustifyContent::SPACE_AROUND,
        Justify::SpaceEvenly => JustifyContent::SPACE_EVENLY,
    }
}

struct ItemStyle<'a> {
    item: &'a Item,
    sizing: &'a Sizing,
}

impl CoreStyle for ItemStyle<'_> {
    type CustomIdent = String;

    unstyled!(overflow position inset size aspect_ratio padding border);

    #[inline]
    fn min_size(&self) -> Size<LengthPercentageAuto> {
        size(self.sizing.min.map(LengthPercentageAuto::length))
    }

    #[inline]
    fn max_size(&self) -> Size<LengthPercentageAuto> {
        size(self.sizing.max.map(LengthPercentageAuto::length))
    }

    #[inline]
    fn margin(&self) -> taffy::Rect<LengthPercentageAuto> {
        let Sizing { margin, auto_margins, .. } = self.sizing;
        let side = |index: usize, length| match auto_margins[index] {
            true => LengthPercentageAuto::auto(),
            false => LengthPercentageAuto::length(length),
        };
        taffy::Rect {
            left: side(X, margin.left),
            top: side(Y, margin.top),
            right: side(X + 2, margin.right),
            bottom: side(Y + 2, margin.bottom),
        }
    }
}

impl FlexboxItemStyle for ItemStyle<'_> {
    #[inline]
    fn flex_basis(&self) -> Dimension {
        Dimension::length(self.item.basis)
    }

    #[inline]
    fn flex_grow(&self) -> f32 {
        self.sizing.grow
    }

    #[inline]
    fn flex_shrink(&self) -> f32 {
        self.sizing.shrink
    }

    #[inline]
    fn align_self(&self) -> Option<AlignItems> {
        Some(match self.item.align {
            Align::Auto | Align::FlexStart | Align::Start => AlignItems::FLEX_START,
            Align::FlexEnd | Align::End => AlignItems::FLEX_END,
            Align::Center => AlignItems::CENTER,
            Align::Stretch | Align::Normal => AlignItems::STRETCH,
            Align::Baseline => AlignItems::BASELINE,
        })
    }
}
