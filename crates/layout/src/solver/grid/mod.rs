//! `display: grid`, by CSS's rules.
//!
//! Taffy places the items and sizes the tracks. To it an item is a bare box, margins included: how large that
//! is, and where it lies in its area, is worked out here, from the same [`Sizing`] as in a flex container.
//!
//! An item is asked for its narrowest and its natural width, which depend on nothing outside it, and for its
//! height at one width. So grids within grids multiply no questions.

mod bridge;
mod style;

use std::ops::Range;

use uitk_asset::{Align, GridLine, GridStyle, Length, Overflow};

use self::bridge::Goal;
use super::Solver;
use super::cache::Answer;
use super::sizing::Sizing;
use crate::geometry::{Axis, X, Y};
use crate::pixel_grid::tame;
use crate::{Constraint, Edges, NodeId, Rect};

/// A displayed child of a grid.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    node: NodeId,
    /// As [`alignment`] gives it, but `start` beside an `auto` margin.
    align: [Align; 2],
    /// The size with margins, where the style decides it whatever the area is.
    fixed: [Option<f32>; 2],
    /// The least size with margins, where that is not the content's.
    least: [Option<f32>; 2],
    /// Relative to the grid's content box.
    area: Rect,
    /// How far down it goes to meet the baseline of its row.
    drop: f32,
    /// Whether its height had a say in its rows'.
    sizes_rows: bool,
}

/// A grid whose children are being measured or arranged.
struct Grid {
    node: NodeId,
    /// What is on offer for the content box.
    space: [Constraint; 2],
    /// Whether nothing bounds its height, as in a scrolling list.
    is_unbounded: bool,
    /// Its part of [`Solver::cells`].
    cells: Range<usize>,
    /// The absolute children, which follow the others there.
    absolute: Range<usize>,
}

/// `start`, `end`, `center`, `stretch` or `baseline`, on each axis.
fn alignment(own: [Align; 2], of_items: [Align; 2]) -> [Align; 2] {
    [X, Y].map(|axis| match if own[axis] == Align::Auto { of_items[axis] } else { own[axis] } {
        Align::FlexStart => Align::Start,
        Align::FlexEnd => Align::End,
        Align::Auto | Align::Normal => Align::Stretch,
        Align::Baseline if axis == X => Align::Start,
        align => align,
    })
}

/// Whether an item names a line or a span.
pub(super) fn is_placed(style: &GridStyle) -> bool {
    [&style.grid_row_start, &style.grid_row_end, &style.grid_column_start, &style.grid_column_end]
        .iter()
        .any(|line| **line != GridLine::Auto)
}

impl Solver<'_, '_> {
    /// The size of a grid's content. Its width is what fits in the space, as in CSS.
    #[inline(never)]
    pub fn measure_grid(&mut self, node: NodeId, axis: Axis, space: [Constraint; 2]) -> Answer {
        if axis == Y {
            return Answer { size: self.grid_size(node, space, Goal::Height), room: 0.0 };
        }
        let widest = self.grid_size(node, space, Goal::Widest);
        let size = match space[X].limit().filter(|limit| *limit < widest) {
            Some(limit) => self.narrowest_grid(node).max(limit).min(widest),
            None => widest,
        };
        Answer { size, room: widest }
    }

    pub fn narrowest_grid(&mut self, node: NodeId) -> f32 {
        self.grid_size(node, [Constraint::Unbounded; 2], Goal::Narrowest)
    }

    fn grid_size(&mut self, node: NodeId, space: [Constraint; 2], goal: Goal) -> f32 {
        let grid = self.open_grid(node, space, space[Y] == Constraint::Unbounded);
        let size = self.size_tracks(&grid, goal);
        self.cells.truncate(grid.cells.start);
        size
    }

    #[inline(never)]
    pub fn arrange_grid(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) {
        let inset = self.sizing(node).inset;
        let grid = self.find_areas(node, size, unbounded);
        for index in grid.cells.clone() {
            let (rect, unbounded) = self.fit_in_area(&grid, index);
            let Cell { node: child, area, .. } = self.cells[index];
            let shift = self.relative_shift(child, area.size());
            let position = [X, Y].map(|axis| inset.start()[axis] + rect.position()[axis] + shift[axis]);
            self.context.place_in_area(child, Rect::new(position, rect.size()), Some(area.width));
            self.arrange(child, rect.size(), unbounded);
        }
        for index in grid.absolute.clone() {
            let Cell { node: child, area, .. } = self.cells[index];
            let mut frame = self.frame(node, size);
            if is_placed(self.context.grid_style(child)) {
                let (left, top) = (inset.left + area.x, inset.top + area.y);
                let (right, bottom) = (size[X] - left - area.width, size[Y] - top - area.height);
                frame.narrow_to(Edges { left, top, right, bottom });
            }
            self.arrange_absolute_child(child, &frame);
        }
        self.cells.truncate(grid.cells.start);
    }

    /// From the top of the content box: the baseline that the first row shares, or else its first item's.
    #[inline(never)]
    pub fn grid_baseline(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) -> Option<f32> {
        let grid = self.find_areas(node, size, unbounded);
        let rank = |index: &usize| {
            let Cell { area, align, .. } = self.cells[*index];
            (area.y, align[Y] != Align::Baseline, area.x)
        };
        let first =
            grid.cells.clone().reduce(|best, next| if rank(&next) < rank(&best) { next } else { best });
        let baseline = first.map(|index| {
            let (rect, unbounded) = self.fit_in_area(&grid, index);
            rect.y + self.baseline(self.cells[index].node, rect.size(), unbounded)
        });
        self.cells.truncate(grid.cells.start);
        baseline
    }

    fn find_areas(&mut self, node: NodeId, size: [f32; 2], unbounded: [bool; 2]) -> Grid {
        let content_box = self.sizing(node).inset.within(size);
        let grid = self.open_grid(node, content_box.map(Constraint::Exactly), unbounded[Y]);
        self.size_tracks(&grid, Goal::Areas);
        grid
    }

    #[inline(never)]
    fn open_grid(&mut self, node: NodeId, space: [Constraint; 2], is_unbounded: bool) -> Grid {
        self.context.counters.children_read += self.context.children(node).len();
        let [cells, absolute] = [false, true].map(|is_absolute| {
            let start = self.cells.len();
            for index in 0..self.context.children(node).len() {
                let child = self.context.children(node)[index];
                // Percentages are of the area, which is not known yet.
                let sizing = *self.resolve(child, Default::default());
                if sizing.is_absolute == is_absolute && !sizing.is_hidden {
                    let cell = self.cell(node, child, &sizing);
                    self.cells.push(cell);
                }
            }
            start..self.cells.len()
        });
        Grid { node, space, is_unbounded, cells, absolute }
    }

    pub fn alignment_in_grid(&self, grid: NodeId, child: NodeId) -> [Align; 2] {
        let own = [self.context.grid_style(child).justify_self, self.sizing(child).align_self];
        alignment(own, [self.context.grid_style(grid).justify_items, self.context.style(grid).align_items])
    }

    fn cell(&self, grid: NodeId, node: NodeId, sizing: &Sizing) -> Cell {
        let (style, margins) = (self.context.style(node), sizing.margin.total());
        let mut align = self.alignment_in_grid(grid, node);
        for axis in [X, Y] {
            if sizing.auto_margins[axis] || sizing.auto_margins[axis + 2] {
                align[axis] = Align::Start;
            }
        }
        let fixed = [X, Y].map(|axis| {
            let depends_on_area = axis == Y && sizing.percentages_reach_inside;
            Some((sizing.size[axis].get().filter(|_| !depends_on_area)? + margins[axis]).max(0.0))
        });
        let least = [X, Y].map(|axis| {
            let is_declared = [style.min_width, style.min_height][axis] != Length::Auto;
            let may_be_squeezed = is_declared || style.overflow != Overflow::Visible;
            (may_be_squeezed && sizing.size[axis].get().is_none())
                .then(|| (sizing.min[axis] + margins[axis]).max(0.0))
        });
        Cell { node, align, fixed, least, area: Rect::default(), drop: 0.0, sizes_rows: false }
    }

    /// An item's narrowest or natural width, with its margins.
    fn width_for_columns(&mut self, node: NodeId, is_narrowest: bool) -> f32 {
        let sizing = self.resolve(node, Default::default());
        let margins = sizing.margin.total()[X];
        let width = match sizing.declared_width() {
            Some(width) => width,
            None if is_narrowest => self.narrowest(node),
            None => self.natural_width(node),
        };
        width + margins
    }

    fn natural_width(&mut self, node: NodeId) -> f32 {
        self.measure(node, X, Some(f32::INFINITY), self.sizing(node).size[Y].get()).size
    }

    /// An item's size, before it stretches downwards, in an area `width` wide.
    fn size_in_columns(&mut self, grid: &Grid, index: usize, width: f32) -> [f32; 2] {
        self.resolve(self.cells[index].node, [Some(width), None].map(Into::into));
        let width = self.item_width(index, width);
        [width, self.item_height(grid, index, width)]
    }

    fn item_width(&mut self, index: usize, area: f32) -> f32 {
        let Cell { node, align, .. } = self.cells[index];
        let sizing = self.sizing(node);
        let available = tame(area - sizing.margin.total()[X]);
        if let Some(width) = sizing.declared_width() {
            return width;
        } else if align[X] == Align::Stretch {
            return sizing.clamp(X, available);
        }
        let natural = self.natural_width(node);
        if natural <= available { natural } else { self.narrowest(node).max(available).min(natural) }
    }

    fn item_height(&mut self, grid: &Grid, index: usize, width: f32) -> f32 {
        let node = self.cells[index].node;
        let (sizing, limit) = (self.sizing(node), (!grid.is_unbounded).then_some(f32::INFINITY));
        let declared = sizing.size[Y].get().or(sizing.by_ratio(Y, Some(width)));
        declared.unwrap_or_else(|| self.measure(node, Y, limit, Some(width)).size)
    }

    /// An item's box within the grid's content box, and where nothing bounded it.
    #[inline(never)]
    fn fit_in_area(&mut self, grid: &Grid, index: usize) -> (Rect, [bool; 2]) {
        let Cell { node, align, area, drop, sizes_rows, .. } = self.cells[index];
        let sizing = *self.resolve(node, area.size().map(|side| Some(side).into()));
        let available = [X, Y].map(|axis| area.size()[axis] - sizing.margin.total()[axis]);
        let width = self.item_width(index, area.width);
        let stretches = align[Y] == Align::Stretch
            && sizing.size[Y].get().is_none()
            && sizing.aspect_ratio.get().is_none();
        let height =
            if stretches { sizing.clamp(Y, available[Y]) } else { self.item_height(grid, index, width) };
        let size = [width, height].map(tame);
        let position = [X, Y].map(|axis| {
            let free = available[axis] - size[axis];
            let shift = match (sizing.auto_margins[axis], sizing.auto_margins[axis + 2], align[axis]) {
                (true, true, _) => free.max(0.0) / 2.0,
                (true, false, _) => free.max(0.0),
                (.., Align::Center) => free / 2.0,
                (.., Align::End) => free,
                (.., Align::Baseline) => drop,
                _ => 0.0,
            };
            area.position()[axis] + sizing.margin.start()[axis] + shift
        });
        let is_unbounded = grid.is_unbounded && sizing.is_free(Y) && (sizes_rows || !stretches);
        (Rect::new(position, size), [false, is_unbounded])
    }

    /// Where an item's baseline lies below the top of its margin. Rows line up before columns have widths, so
    /// this is at the item's natural width.
    fn baseline_for_rows(&mut self, grid: &Grid, index: usize) -> f32 {
        let node = self.cells[index].node;
        let declared = self.resolve(node, Default::default()).declared_width();
        let width = declared.unwrap_or_else(|| self.natural_width(node));
        let height = self.item_height(grid, index, width);
        let unbounded = [false, grid.is_unbounded && self.sizing(node).is_free(Y)];
        self.sizing(node).margin.top + self.baseline(node, [width, height], unbounded)
    }
}
