//! The cells of a laid-out text: one for each grapheme, line by line and from left to right.
//!
//! Every line has a row, but its cells are worked out only when they are asked for. A key press in a long
//! text needs those of a few lines.

use std::ops::Range;
use std::sync::OnceLock;

use super::grapheme_boundaries;
use crate::layout::{ArrangedLine, Arrangement};
use crate::{ClusterBox, ShapedText, TextFrame, TextRect};

/// Finding a line takes a pass over those above it, which a block of at least this many lines shares.
const LEAST_BLOCK_LINES: usize = 8;
/// Blocks grow rather than exceed this number, so that visiting every line is not quadratic.
const MAX_BLOCKS: usize = 256;

pub(super) struct Row {
    /// The offset of its first byte.
    pub start: usize,
    pub rect: TextRect,
}

pub(super) struct Cells {
    pub shaped: ShapedText,
    pub frame: TextFrame,
    pub origin: [f32; 2],
    pub scale: f32,
    /// Never empty.
    pub rows: Vec<Row>,
    blocks: Vec<OnceLock<Vec<Vec<ClusterBox>>>>,
}

impl Cells {
    pub fn new(shaped: &ShapedText, frame: &TextFrame, origin: [f32; 2], scale: f32) -> Self {
        let mut cells = Self {
            shaped: shaped.clone(),
            frame: *frame,
            origin,
            scale,
            rows: Vec::new(),
            blocks: Vec::new(),
        };
        let arrangement = Arrangement::new(&shaped.0, frame);
        let row = |arranged: ArrangedLine<'_>| Row {
            start: arranged.line.start.text,
            rect: cells.placed(arrangement.rect_with_blanks(&arranged).scaled(arrangement.zoom)),
        };
        let mut rows: Vec<_> = arrangement.lines().map(row).collect();
        if rows.is_empty() {
            rows.push(Row { start: 0, rect: cells.placed(TextRect::default()) });
        }
        cells.blocks.resize_with(rows.len().div_ceil(block_lines(&rows)), OnceLock::new);
        Self { rows, ..cells }
    }

    /// The cells of a line. Only a line that does not exist has none.
    pub fn line(&self, line: usize) -> &[ClusterBox] {
        let length = block_lines(&self.rows);
        let first = line - line % length;
        let block = self.blocks.get(line / length).map(|block| block.get_or_init(|| self.block(first)));
        block.and_then(|block| block.get(line - first)).map_or(&[], Vec::as_slice)
    }

    /// The line that holds a byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.rows.partition_point(|row| row.start <= offset).saturating_sub(1)
    }

    fn block(&self, first: usize) -> Vec<Vec<ClusterBox>> {
        let arrangement = Arrangement::new(&self.shaped.0, &self.frame);
        let mut lines = arrangement.breaks().skip(first);
        let cells_of = |index: usize| {
            let mut cells = Vec::new();
            if let Some((_, line)) = lines.next() {
                let (start, end) = (line.start.text, line.end.next.text);
                let boundaries: Vec<_> =
                    grapheme_boundaries(&self.shaped.text()[start..end]).map(|at| start + at).collect();
                let arranged = arrangement.arrange(index, line);
                arrangement
                    .clusters(index, &arranged, |cluster| push_graphemes(cluster, &boundaries, &mut cells));
            }
            cells.sort_by(|a, b| middle(a.rect).total_cmp(&middle(b.rect)));
            cells.iter_mut().for_each(|cell| cell.rect = self.placed(cell.rect));
            if cells.is_empty() {
                let Row { start, rect } = self.rows[index];
                cells.push(ClusterBox { text: start..start, rect, line: index, ..ClusterBox::default() });
            }
            cells
        };
        (first..self.rows.len().min(first + block_lines(&self.rows))).map(cells_of).collect()
    }

    fn placed(&self, rect: TextRect) -> TextRect {
        // Spaces hang beyond a wrapped line, but the caret should not.
        let [lowest, highest] =
            if self.shaped.wraps() { [0.0, self.frame.size[0]] } else { [f32::MIN, f32::MAX] };
        let [left, right] = [rect.left, rect.right].map(|x| x.clamp(lowest, highest) + self.origin[0]);
        let (top, bottom) = (rect.top + self.origin[1], rect.bottom + self.origin[1]);
        TextRect { left, top, right, bottom }.scaled(self.scale.recip())
    }
}

fn block_lines(rows: &[Row]) -> usize {
    rows.len().div_ceil(MAX_BLOCKS).max(LEAST_BLOCK_LINES)
}

pub(super) fn middle(rect: TextRect) -> f32 {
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
