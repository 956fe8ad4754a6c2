//! Where a caret can stand in a laid-out text.
//!
//! The text is a list of cells, one for each grapheme, line by line and from left to right. A caret stands at
//! an edge of a cell. At a wrap or a change of direction one offset has two such places, so a caret also says
//! which of the two neighbouring graphemes it belongs to.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{Cells, Row, middle};
use crate::{ClusterBox, ShapedText, TextFrame, TextRect};

/// A selected line break is shown this wide, as a share of the line's height.
const BREAK_WIDTH: f32 = 0.25;

/// A place between two graphemes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caret {
    /// The byte offset.
    pub index: usize,
    /// Whether it is shown at the end of the grapheme before it, rather than at the start of the next.
    pub trails: bool,
}

impl Caret {
    /// At the start of the grapheme that starts at `index`.
    pub fn before(index: usize) -> Self {
        Self { index, trails: false }
    }

    /// At the end of the grapheme that ends at `index`.
    pub fn after(index: usize) -> Self {
        Self { index, trails: true }
    }
}

/// The geometry of a text's graphemes, as `ElementMut::caret_map` gives it. Offsets index [`text`](Self::text).
pub struct CaretMap(Cells);

impl CaretMap {
    /// Its lengths are the text's physical pixels, moved by `origin` and then divided by `scale`.
    #[doc(hidden)]
    pub fn new(shaped: &ShapedText, frame: &TextFrame, origin: [f32; 2], scale: f32) -> Self {
        Self(Cells::new(shaped, frame, origin, scale))
    }

    /// Whether [`new`](Self::new) would make this very map.
    #[doc(hidden)]
    pub fn is_for(&self, shaped: &ShapedText, frame: &TextFrame, origin: [f32; 2], scale: f32) -> bool {
        Arc::ptr_eq(&self.0.shaped.0, &shaped.0)
            && (self.0.frame, self.0.origin, self.0.scale) == (*frame, origin, scale)
    }

    /// The characters shown, after escapes and tags.
    pub fn text(&self) -> &str {
        self.0.shaped.text()
    }

    /// The rectangle around all the graphemes.
    pub fn bounds(&self) -> TextRect {
        self.0.rows.iter().map(|row| row.rect).reduce(TextRect::union).unwrap_or_default()
    }

    /// The bytes of the lines that reach between two heights.
    pub fn lines_between(&self, top: f32, bottom: f32) -> Range<usize> {
        let rows = &self.0.rows;
        let is_between = |row: &Row| row.rect.bottom >= top && row.rect.top <= bottom;
        let start = |line: usize| rows.get(line).map_or(self.text().len(), |row| row.start);
        let lines = rows.iter().position(is_between).zip(rows.iter().rposition(is_between));
        lines.map_or(0..0, |(first, last)| start(first)..start(last + 1))
    }

    /// A caret's place: as high as its line, and with no width.
    pub fn caret_rect(&self, caret: Caret) -> TextRect {
        let Edge { cell, is_right, .. } = self.edge_of(caret);
        let x = if is_right { cell.rect.right } else { cell.rect.left };
        TextRect { left: x, right: x, ..cell.rect }
    }

    /// Whether the paragraph that a caret is in starts at the right.
    pub fn is_in_right_to_left_paragraph(&self, caret: Caret) -> bool {
        self.edge_of(caret).cell.paragraph_right_to_left
    }

    /// The caret nearest to a point.
    pub fn caret_at(&self, point: [f32; 2]) -> Caret {
        self.caret_in(self.line_at(point[1]), point[0])
    }

    /// The start of the grapheme nearest to a point.
    pub fn grapheme_at(&self, point: [f32; 2]) -> usize {
        self.cell_at(self.line_at(point[1]), point[0]).text.start
    }

    /// The caret one grapheme to the right or the left as the text is shown, or else on the neighbouring line.
    pub fn step(&self, caret: Caret, rightward: bool) -> Caret {
        let Edge { cell, position, is_right } = self.edge_of(caret);
        let ahead = |other: &(usize, &ClusterBox)| {
            let is_ahead =
                if other.0 == position { is_right != rightward } else { (other.0 > position) == rightward };
            is_ahead && !self.is_empty_or_break(other.1)
        };
        let mut crossable = self.0.line(cell.line).iter().enumerate().filter(ahead);
        if let Some((_, crossed)) = if rightward { crossable.next() } else { crossable.next_back() } {
            return self.caret_on(crossed, rightward);
        }
        let is_forward = rightward != cell.paragraph_right_to_left;
        let neighbour = if is_forward { cell.line + 1 } else { cell.line.wrapping_sub(1) };
        if self.0.line(neighbour).is_empty() {
            return caret;
        }
        // Both sides of a wrap are the same offset, and a key press should not be spent on that.
        let entered = self.edge_of_line(neighbour, !is_forward);
        let line = self.0.line(neighbour);
        let mut beyond = line.iter().filter(|_| entered.index == caret.index).filter_map(|cell| {
            let (near, far) = (Caret::before(cell.text.start), self.caret_on(cell, !cell.right_to_left));
            let (near, far) = if is_forward { (near, far) } else { (far, near) };
            (near.index == caret.index).then_some(far)
        });
        beyond.next().unwrap_or(entered)
    }

    /// The caret nearest to `x` that is some lines down or up. Beyond them all, it is an end of the text.
    pub fn step_lines(&self, caret: Caret, x: f32, lines: isize) -> Caret {
        let line = self.edge_of(caret).cell.line.checked_add_signed(lines);
        match line.and_then(|line| self.0.line(line).first()) {
            Some(first) => self.caret_in(first.line, x),
            None if lines < 0 => Caret::before(0),
            None => Caret::after(self.text().len()),
        }
    }

    /// The start or the end of the line that a caret is shown on.
    pub fn line_edge(&self, caret: Caret, is_end: bool) -> Caret {
        self.edge_of_line(self.edge_of(caret).cell.line, is_end)
    }

    /// Visits the rectangles that cover some bytes. A line with both directions can have several.
    pub fn range_rects(&self, range: Range<usize>, mut visit: impl FnMut(TextRect)) {
        let is_inside = |cell: &ClusterBox| range.contains(&cell.text.start);
        let lines = (self.0.line_of(range.start)..=self.0.line_of(range.end)).filter(|_| !range.is_empty());
        let stretches =
            lines.flat_map(|line| self.0.line(line).chunk_by(|a, b| is_inside(a) == is_inside(b)));
        for stretch in stretches.filter(|stretch| is_inside(&stretch[0])) {
            let mut rect = stretch[0].rect.union(stretch[stretch.len() - 1].rect);
            if self.is_empty_or_break(&stretch[stretch.len() - 1]) {
                rect.right += (rect.bottom - rect.top) * BREAK_WIDTH;
            }
            visit(rect);
        }
    }

    fn edge_of_line(&self, line: usize, is_end: bool) -> Caret {
        let cells = self.0.line(line).iter();
        let start = |cell: &&ClusterBox| cell.text.start;
        let cell = if is_end { cells.max_by_key(start) } else { cells.min_by_key(start) };
        cell.map_or_else(Caret::default, |cell| self.caret_on(cell, is_end != cell.right_to_left))
    }

    fn line_at(&self, y: f32) -> usize {
        self.0.rows.iter().position(|row| y < row.rect.bottom).unwrap_or(self.0.rows.len() - 1)
    }

    fn caret_in(&self, line: usize, x: f32) -> Caret {
        let cell = self.cell_at(line, x);
        self.caret_on(cell, x > middle(cell.rect))
    }

    fn cell_at(&self, line: usize, x: f32) -> &ClusterBox {
        let cells = self.0.line(line);
        cells.iter().find(|cell| x < cell.rect.right).unwrap_or(&cells[cells.len() - 1])
    }

    /// Such a cell has only its start for a caret.
    fn is_empty_or_break(&self, cell: &ClusterBox) -> bool {
        let last = self.text().get(cell.text.clone()).and_then(|text| text.chars().next_back());
        last.is_none_or(|last| matches!(last, '\n' | '\u{B}' | '\u{2028}' | '\u{2029}'))
    }

    fn caret_on(&self, cell: &ClusterBox, is_right: bool) -> Caret {
        if is_right == cell.right_to_left || self.is_empty_or_break(cell) {
            Caret::before(cell.text.start)
        } else {
            Caret::after(cell.text.end)
        }
    }

    fn edge_of(&self, caret: Caret) -> Edge<'_> {
        let line = self.0.line_of(caret.index);
        let cells = (line.saturating_sub(1)..=line + 1).flat_map(|line| self.0.line(line).iter().enumerate());
        let edges = cells
            .flat_map(|(position, cell)| [false, true].map(|is_right| Edge { cell, position, is_right }));
        let nearest = edges.min_by_key(|&Edge { cell, is_right, .. }| {
            let there = self.caret_on(cell, is_right);
            (there.index.abs_diff(caret.index), there.trails != caret.trails, is_right != cell.right_to_left)
        });
        nearest.expect("every line has a cell")
    }
}

/// One side of a cell.
#[derive(Clone, Copy)]
struct Edge<'a> {
    cell: &'a ClusterBox,
    /// Of the cell in its line.
    position: usize,
    is_right: bool,
}
