//! One grid and its items, as taffy sees them. The grid has no padding, and the items no margins.

use std::ops::Range;

use taffy::{
    AlignItems, AvailableSpace, CoreStyle, DetailedGridInfo, Dimension, GridItemStyle, GridPlacement,
    LayoutGridContainer, LayoutInput, LayoutOutput, LayoutPartialTree, LengthPercentageAuto, Line,
    RequestedAxis, RunMode, Size, SizingMode, TraversePartialTree,
};
use uitk_asset::{Align, GridStyle};

use super::style::{self, Ident};
use super::{Cell, Grid};
use crate::geometry::{X, Y};
use crate::pixel_grid::tame;
use crate::solver::Solver;
use crate::solver::bridge::{CONTAINER, MOST_NESTED_CALLS, size};
use crate::solver::unstyled::unstyled;
use crate::{Rect, Spacing};

/// What tracks are sized for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Narrowest,
    Widest,
    Height,
    /// Each cell's area.
    Areas,
}

impl Solver<'_, '_> {
    /// Returns the width or height that `goal` asks for.
    pub(super) fn size_tracks(&mut self, grid: &Grid, goal: Goal) -> f32 {
        if self.taffy_depth >= MOST_NESTED_CALLS && !self.plain {
            self.measure_ahead(grid, goal);
        }
        self.call_taffy_grid(grid, goal, false)
    }

    /// Puts what taffy will ask into the items' caches, so that its stack frames do not pile up.
    fn measure_ahead(&mut self, grid: &Grid, goal: Goal) {
        for index in grid.cells.clone() {
            let Cell { node, align, .. } = self.cells[index];
            self.width_for_columns(node, true);
            self.width_for_columns(node, false);
            if align[Y] == Align::Baseline {
                self.baseline_for_rows(grid, index);
            }
        }
        if matches!(goal, Goal::Height | Goal::Areas) {
            self.call_taffy_grid(grid, goal, true);
            for index in grid.cells.clone() {
                if std::mem::take(&mut self.cells[index].sizes_rows) {
                    self.size_in_columns(grid, index, self.cells[index].area.width);
                }
            }
        }
    }

    #[inline(never)]
    fn call_taffy_grid(&mut self, grid: &Grid, goal: Goal, only_listens: bool) -> f32 {
        let is_width = matches!(goal, Goal::Narrowest | Goal::Widest);
        let width =
            if goal == Goal::Narrowest { AvailableSpace::MinContent } else { AvailableSpace::MaxContent };
        let input = LayoutInput {
            run_mode: if goal == Goal::Areas { RunMode::PerformLayout } else { RunMode::ComputeSize },
            sizing_mode: SizingMode::ContentSize,
            axis: if is_width { RequestedAxis::Horizontal } else { RequestedAxis::Both },
            known_dimensions: size(grid.space.map(|space| space.exact())),
            available_space: size([width, AvailableSpace::MaxContent]),
            ..LayoutInput::HIDDEN
        };
        let style = style::of_grid(self.context, grid, self.sizing(grid.node));
        self.taffy_depth += 1;
        let output = taffy::compute_grid_layout(
            &mut Bridge { solver: self, grid, style, only_listens },
            CONTAINER,
            input,
        );
        self.taffy_depth -= 1;
        tame(if is_width { output.size.width } else { output.size.height })
    }
}

struct Bridge<'a, 'solver, 'tree> {
    solver: &'a mut Solver<'solver, 'tree>,
    grid: &'a Grid,
    style: taffy::Style<Ident>,
    /// Whether to note, rather than answer, the questions about heights.
    only_listens: bool,
}

impl TraversePartialTree for Bridge<'_, '_, '_> {
    type ChildIter<'a>
        = std::iter::Map<Range<usize>, fn(usize) -> taffy::NodeId>
    where
        Self: 'a;

    fn child_ids(&self, _: taffy::NodeId) -> Self::ChildIter<'_> {
        self.grid.cells.clone().map(taffy::NodeId::from)
    }

    fn child_count(&self, _: taffy::NodeId) -> usize {
        self.grid.cells.len()
    }

    fn get_child_id(&self, _: taffy::NodeId, index: usize) -> taffy::NodeId {
        (self.grid.cells.start + index).into()
    }
}

impl LayoutPartialTree for Bridge<'_, '_, '_> {
    type CoreContainerStyle<'a>
        = &'a taffy::Style<Ident>
    where
        Self: 'a;
    type CustomIdent = Ident;

    fn get_core_container_style(&self, _: taffy::NodeId) -> &taffy::Style<Ident> {
        &self.style
    }

    fn set_unrounded_layout(&mut self, id: taffy::NodeId, layout: &taffy::Layout) {
        // Taffy lines up baselines with margins.
        self.solver.cells[usize::from(id)].drop = layout.margin.top;
    }

    fn compute_child_layout(&mut self, id: taffy::NodeId, input: LayoutInput) -> LayoutOutput {
        let (solver, index) = (&mut *self.solver, usize::from(id));
        let Cell { node, align, .. } = solver.cells[index];
        let mut output = LayoutOutput::from_outer_size(Size::ZERO);
        match input.axis {
            RequestedAxis::Horizontal => {
                let is_narrowest = input.available_space.width != AvailableSpace::MaxContent;
                output.size.width = solver.width_for_columns(node, is_narrowest).max(0.0);
            }
            RequestedAxis::Vertical => {
                let width = tame(input.parent_size.width.unwrap_or(0.0)).max(0.0);
                (solver.cells[index].sizes_rows, solver.cells[index].area.width) = (true, width);
                if !self.only_listens {
                    let [_, height] = solver.size_in_columns(self.grid, index, width);
                    output.size.height = (height + solver.sizing(node).margin.total()[Y]).max(0.0);
                }
            }
            RequestedAxis::Both if align[Y] == Align::Baseline => {
                output.baselines.first = Some(solver.baseline_for_rows(self.grid, index));
            }
            RequestedAxis::Both => {}
        }
        output
    }
}

impl LayoutGridContainer for Bridge<'_, '_, '_> {
    type GridContainerStyle<'a>
        = &'a taffy::Style<Ident>
    where
        Self: 'a;
    type GridItemStyle<'a>
        = ItemStyle<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, _: taffy::NodeId) -> &taffy::Style<Ident> {
        &self.style
    }

    fn get_grid_child_style(&self, id: taffy::NodeId) -> ItemStyle<'_> {
        let cell = &self.solver.cells[usize::from(id)];
        ItemStyle { cell, style: self.solver.context.grid_style(cell.node) }
    }

    fn set_detailed_grid_info(&mut self, _: taffy::NodeId, tracks: DetailedGridInfo<Ident>) {
        if self.only_listens {
            return;
        }
        let Solver { cells, context, nodes, .. } = &mut *self.solver;
        let rect = |position: [f32; 2], size: [f32; 2]| {
            Rect::new(position.map(tame), size.map(|side| tame(side).max(0.0)))
        };
        for (index, cell) in cells[self.grid.cells.clone()].iter_mut().enumerate() {
            if let Some((corner, size)) = tracks.item_grid_area(index) {
                cell.area = rect([corner.x, corner.y], [size.width, size.height]);
            }
        }
        let parent_width = nodes[self.grid.node.index()].sizing.parent_size[X].get();
        let padding = Spacing::new(context.style(self.grid.node), context.scale(), parent_width).padding;
        let [right, bottom] =
            [X, Y].map(|axis| self.grid.space[axis].exact().unwrap_or(0.0) + padding.end()[axis]);
        let padding_box = taffy::Rect { left: -padding.left, top: -padding.top, right, bottom };
        for cell in &mut cells[self.grid.absolute.clone()] {
            let item = ItemStyle { cell, style: context.grid_style(cell.node) };
            let taffy::Rect { left, top, right, bottom } = tracks.resolve_absolute_grid_area(
                item.grid_row(),
                item.grid_column(),
                taffy::Direction::Ltr,
                padding_box,
            );
            cell.area = rect([left, top], [right - left, bottom - top]);
        }
    }
}

struct ItemStyle<'a> {
    cell: &'a Cell,
    style: &'a GridStyle,
}

impl CoreStyle for ItemStyle<'_> {
    type CustomIdent = Ident;

    unstyled!(overflow position inset max_size aspect_ratio margin padding border);

    fn size(&self) -> Size<Dimension> {
        size(self.cell.fixed.map(|size| size.map_or(Dimension::auto(), Dimension::length)))
    }

    fn min_size(&self) -> Size<LengthPercentageAuto> {
        size(
            self.cell
                .least
                .map(|size| size.map_or(LengthPercentageAuto::auto(), LengthPercentageAuto::length)),
        )
    }
}

impl GridItemStyle for ItemStyle<'_> {
    fn grid_row(&self) -> Line<GridPlacement<Ident>> {
        style::placement(&self.style.grid_row_start, &self.style.grid_row_end)
    }

    fn grid_column(&self) -> Line<GridPlacement<Ident>> {
        style::placement(&self.style.grid_column_start, &self.style.grid_column_end)
    }

    /// Never `stretch`, for which taffy would take an item's size from its area without asking.
    fn align_self(&self) -> Option<AlignItems> {
        Some(if self.cell.align[Y] == Align::Baseline { AlignItems::BASELINE } else { AlignItems::START })
    }

    fn justify_self(&self) -> Option<AlignItems> {
        Some(AlignItems::START)
    }
}
