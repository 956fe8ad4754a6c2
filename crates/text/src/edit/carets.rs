//! Where a caret can stand in a laid-out text.
//!
//! The text is a list of cells, one for each grapheme, line by line and from left to right. A caret stands at
//! an edge of a cell. At a wrap or a change of direction one offset has two such places, so a caret also says
//! which of the two neighbouring graphemes it belongs to.

use std::ops::Range;
use std::sync::Arc;

use super::grapheme_boundaries;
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

/// The geometry of a text's graphemes. Offsets index [`text`](Self::text).
pub struct CaretMap {
    shaped: ShapedText,
    frame: TextFrame,
    origin: [f32; 2],
    scale: f32,
    /// Never empty.
    cells: Vec<ClusterBox>,
}

impl CaretMap {
    /// Its lengths are the text's physical pixels, moved by `origin` and then divided by `scale`.
    pub fn new(shaped: &ShapedText, frame: &TextFrame, origin: [f32; 2], scale: f32) -> Self {
        let boundaries: Vec<_> = grapheme_boundaries(shaped.text()).collect();
        let mut cells = Vec::with_capacity(boundaries.len());
        shaped.clusters(frame, |cluster| push_graphemes(cluster, &boundaries, &mut cells));
        cells.sort_by(|a, b| a.line.cmp(&b.line).then(middle(a.rect).total_cmp(&middle(b.rect))));
        if cells.is_empty() {
            cells.push(ClusterBox::default());
        }
        // Spaces hang beyond a wrapped line, but the caret should not.
        let [lowest, highest] = if shaped.wraps() { [0.0, frame.size[0]] } else { [f32::MIN, f32::MAX] };
        for ClusterBox { rect, .. } in &mut cells {
            let [left, right] = [rect.left, rect.right].map(|x| x.clamp(lowest, highest) + origin[0]);
            let (top, bottom) = (rect.top + origin[1], rect.bottom + origin[1]);
            *rect = TextRect { left, top, right, bottom }.scaled(scale.recip());
        }
        Self { shaped: shaped.clone(), frame: *frame, origin, scale, cells }
    }

    /// Whether [`new`](Self::new) would make this very map.
    pub fn is_for(&self, shaped: &ShapedText, frame: &TextFrame, origin: [f32; 2], scale: f32) -> bool {
        Arc::ptr_eq(&self.shaped.0, &shaped.0)
            && (self.frame, self.origin, self.scale) == (*frame, origin, scale)
    }

    /// The characters shown, after escapes and tags.
    pub fn text(&self) -> &str {
        self.shaped.text()
    }

    /// The rectangle around all the graphemes.
    pub fn bounds(&self) -> TextRect {
        self.cells.iter().map(|cell| cell.rect).reduce(TextRect::union).unwrap_or_default()
    }

    /// A caret's place: as high as its line, and with no width.
    pub fn caret_rect(&self, caret: Caret) -> TextRect {
        let (position, is_right) = self.edge_of(caret);
        let rect = self.cells[position].rect;
        let x = if is_right { rect.right } else { rect.left };
        TextRect { left: x, right: x, ..rect }
    }

    /// Whether the paragraph that a caret is in starts at the right.
    pub fn is_in_right_to_left_paragraph(&self, caret: Caret) -> bool {
        self.cells[self.edge_of(caret).0].paragraph_right_to_left
    }

    /// The caret nearest to a point.
    pub fn caret_at(&self, point: [f32; 2]) -> Caret {
        let cell = self.cell_at(point);
        self.caret_on(cell, point[0] > middle(cell.rect))
    }

    /// The start of the grapheme nearest to a point.
    pub fn grapheme_at(&self, point: [f32; 2]) -> usize {
        self.cell_at(point).text.start
    }

    /// The caret one grapheme to the right or the left as the text is shown, or else on the neighbouring line.
    pub fn step(&self, caret: Caret, rightward: bool) -> Caret {
        let (position, is_right) = self.edge_of(caret);
        let cell = &self.cells[position];
        let line = self.line(cell.line);
        let ahead = |other: &(usize, &ClusterBox)| {
            let is_ahead =
                if other.0 == position { is_right != rightward } else { (other.0 > position) == rightward };
            is_ahead && !self.is_empty_or_break(other.1)
        };
        let mut crossable = line.clone().zip(&self.cells[line]).filter(ahead);
        if let Some((_, crossed)) = if rightward { crossable.next() } else { crossable.next_back() } {
            return self.caret_on(crossed, rightward);
        }
        let is_forward = rightward != cell.paragraph_right_to_left;
        let neighbour = if is_forward { cell.line + 1 } else { cell.line.wrapping_sub(1) };
        if self.line(neighbour).is_empty() {
            return caret;
        }
        // Both sides of a wrap are the same offset, and a key press should not be spent on that.
        let entered = self.edge_of_line(neighbour, !is_forward);
        let line = &self.cells[self.line(neighbour)];
        let mut beyond = line.iter().filter(|_| entered.index == caret.index).filter_map(|cell| {
            let (near, far) = (Caret::before(cell.text.start), self.caret_on(cell, !cell.right_to_left));
            let (near, far) = if is_forward { (near, far) } else { (far, near) };
            (near.index == caret.index).then_some(far)
        });
        beyond.next().unwrap_or(entered)
    }

    /// The caret nearest to `x` that is some lines down or up. Beyond them all, it is an end of the text.
    pub fn step_lines(&self, caret: Caret, x: f32, lines: isize) -> Caret {
        let line = self.cells[self.edge_of(caret).0].line.checked_add_signed(lines);
        match line.and_then(|line| self.cells[self.line(line)].first()) {
            Some(cell) => self.caret_at([x, f32::midpoint(cell.rect.top, cell.rect.bottom)]),
            None if lines < 0 => Caret::before(0),
            None => Caret::after(self.text().len()),
        }
    }

    /// The start or the end of the line that a caret is shown on.
    pub fn line_edge(&self, caret: Caret, is_end: bool) -> Caret {
        self.edge_of_line(self.cells[self.edge_of(caret).0].line, is_end)
    }

    /// Visits the rectangles that cover some bytes. A line with both directions can have several.
    pub fn range_rects(&self, range: Range<usize>, mut visit: impl FnMut(TextRect)) {
        let is_inside = |cell: &ClusterBox| range.contains(&cell.text.start);
        let stretches = self.cells.chunk_by(|a, b| a.line == b.line && is_inside(a) == is_inside(b));
        for stretch in stretches.filter(|stretch| is_inside(&stretch[0])) {
            let mut rect = stretch[0].rect.union(stretch[stretch.len() - 1].rect);
            if self.is_empty_or_break(&stretch[stretch.len() - 1]) {
                rect.right += (rect.bottom - rect.top) * BREAK_WIDTH;
            }
            visit(rect);
        }
    }

    /// The positions of a line's cells.
    fn line(&self, line: usize) -> Range<usize> {
        self.cells.partition_point(|cell| cell.line < line)
            ..self.cells.partition_point(|cell| cell.line <= line)
    }

    fn edge_of_line(&self, line: usize, is_end: bool) -> Caret {
        let cells = self.cells[self.line(line)].iter();
        let start = |cell: &&ClusterBox| cell.text.start;
        let cell = if is_end { cells.max_by_key(start) } else { cells.min_by_key(start) };
        cell.map_or_else(Caret::default, |cell| self.caret_on(cell, is_end != cell.right_to_left))
    }

    fn cell_at(&self, [x, y]: [f32; 2]) -> &ClusterBox {
        let last = &self.cells[self.cells.len() - 1];
        let line = self.cells.iter().find(|cell| y < cell.rect.bottom).unwrap_or(last).line;
        let cells = &self.cells[self.line(line)];
        cells.iter().find(|cell| x < cell.rect.right).or(cells.last()).unwrap_or(last)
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

    /// The position of a caret's cell, and whether it is at that cell's right edge.
    fn edge_of(&self, caret: Caret) -> (usize, bool) {
        let edges = self.cells.iter().enumerate().flat_map(|cell| [(cell, false), (cell, true)]);
        let nearest = edges.min_by_key(|((_, cell), is_right)| {
            let there = self.caret_on(cell, *is_right);
            (there.index.abs_diff(caret.index), there.trails != caret.trails, *is_right != cell.right_to_left)
        });
        nearest.map_or((0, false), |((position, _), is_right)| (position, is_right))
    }
}

fn middle(rect: TextRect) -> f32 {
    f32::midpoint(rect.left, rect.right)
}

/// A ligature is shared out evenly among its graphemes, and the clusters of one grapheme are joined.
fn push_graphemes(cluster: ClusterBox, boundaries: &[usize], cells: &mut Vec<ClusterBox>) {
    let Range { start, end } = cluster.text;
    let inner = &boundaries[boundaries.partition_point(|boundary| *boundary <= start)..];
    let inner = &inner[..inner.partition_point(|boundary| *boundary < end)];
    let share = (cluster.rect.right - cluster.rect.left) / (inner.len() + 1) as f32;
    let mut start = start;
    for (position, &end) in inner.iter().chain([&end]).enumerate() {
        let position = if cluster.right_to_left { inner.len() - position } else { position };
        let left = cluster.rect.left + share * position as f32;
        let rect = TextRect { left, right: left + share, ..cluster.rect };
        match cells.last_mut().filter(|last| (last.line, last.text.end) == (cluster.line, start)) {
            Some(last) if boundaries.binary_search(&start).is_err() => {
                (last.text.end, last.rect) = (end, last.rect.union(rect));
            }
            _ => cells.push(ClusterBox { text: start..end, rect, ..cluster }),
        }
        start = end;
    }
}
