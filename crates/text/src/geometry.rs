//! Where things are in a laid-out text: for culling, links and carets.

use std::ops::Range;

use crate::frame::TextFrame;
use crate::layout::{ArrangedLine, Arrangement, Line, Placed};
use crate::markup::Link;
use crate::shaped::ShapedText;

/// A rectangle in a text, by its edges. The units and the origin are those of whatever gave it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TextRect {
    /// The smallest x.
    pub left: f32,
    /// The smallest y.
    pub top: f32,
    /// The largest x.
    pub right: f32,
    /// The largest y.
    pub bottom: f32,
}

impl TextRect {
    pub(crate) fn scaled(self, factor: f32) -> Self {
        let [left, top, right, bottom] =
            [self.left, self.top, self.right, self.bottom].map(|edge| edge * factor);
        Self { left, top, right, bottom }
    }

    pub(crate) fn grown(self, margin: f32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin }
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

/// The smallest unit that shaping keeps together: usually a grapheme, several for a ligature.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClusterBox {
    /// Bytes of [`ShapedText::text`]. Empty for the one box of an empty line in editable text.
    pub text: Range<usize>,
    /// Its advance, by the height of its line.
    pub rect: TextRect,
    /// Counted from 0.
    pub line: usize,
    /// Whether the caret before it stands at its right edge.
    pub right_to_left: bool,
    /// Whether its paragraph starts at the right.
    pub paragraph_right_to_left: bool,
}

impl Line<'_> {
    pub(crate) fn cell(&self, placed: &Placed<'_>) -> TextRect {
        self.rect(placed.left, placed.left + placed.width)
    }

    fn rect(&self, left: f32, right: f32) -> TextRect {
        TextRect {
            left: left.min(right),
            top: self.baseline - self.ascent,
            right: left.max(right),
            bottom: self.bottom(),
        }
    }
}

impl<'a> Arrangement<'a> {
    /// How far beyond the rectangle of its cluster anything is drawn, in physical pixels.
    pub fn ink_margin(&self, frame: &TextFrame) -> f32 {
        let shaped = self.shaped;
        // With a small line height, the baseline itself can lie outside its line.
        let leading = if shaped.line_box().is_some() { 2.0 } else { 1.0 };
        let glyph_reach =
            shaped.runs.iter().map(|run| leading * run.face.metrics.reach * run.size + run.spacing.abs());
        let offsets = shaped
            .extras
            .iter()
            .flat_map(|extras| &extras.offsets)
            .flat_map(|(_, offset)| offset.map(f32::abs));
        let reach = glyph_reach.fold(0.0, f32::max) + offsets.fold(0.0, f32::max);
        // Glyphs snap to the raster's pixels, and their images have a blank border.
        reach * self.zoom + frame.effect_reach() + 3.0 / frame.raster_scale
    }

    /// A line's rectangle, with the blanks that hang from its end.
    pub fn rect_with_blanks(&self, arranged: &ArrangedLine<'a>) -> TextRect {
        let ArrangedLine { line, shift, replaced } = arranged;
        let hanging = if replaced.is_some() { 0.0 } else { (line.end.next.pen - line.end.reach).max(0.0) };
        let (left, right) = (shift + line.start.pen, shift + line.end.reach);
        let starts_at_right = self.shaped.runs[line.start.run].paragraph_level % 2 == 1;
        if starts_at_right { line.rect(left - hanging, right) } else { line.rect(left, right + hanging) }
    }

    /// Visits the clusters of the line with that number.
    pub fn clusters(&self, line: usize, arranged: &ArrangedLine<'a>, mut visit: impl FnMut(ClusterBox)) {
        let start = arranged.line.start;
        let paragraph_right_to_left = self.shaped.runs[start.run].paragraph_level % 2 == 1;
        let mut emit = |text, left: f32, width: f32, right_to_left| {
            let rect = arranged.line.rect(left, left + width).scaled(self.zoom);
            visit(ClusterBox { text, rect, line, right_to_left, paragraph_right_to_left });
        };
        if start.glyph == self.shaped.glyphs.len() {
            emit(start.text..start.text, start.pen + arranged.shift, 0.0, paragraph_right_to_left);
        }
        self.place(arranged, |placed| {
            if placed.marker.is_none() {
                emit(placed.text, placed.left, placed.width, placed.right_to_left);
            }
        });
    }
}

impl ShapedText {
    /// A rectangle that holds all that [`paint`](Self::paint) draws, with a few ems to spare at most.
    pub fn ink_bounds(&self, frame: &TextFrame) -> TextRect {
        let shaped = &*self.0;
        let arrangement = Arrangement::new(shaped, frame);
        let lines = arrangement.lines().map(|arranged| {
            let (start, end) = (arranged.shift, arranged.shift + arranged.line.end.reach);
            let mut rect = arranged.line.rect(start, end);
            // Tags can move the pen backward, which takes right-to-left text outside its line.
            if shaped.has_spans() {
                arrangement.place(&arranged, |placed| rect = rect.union(arranged.line.cell(&placed)));
            }
            rect
        });
        let Some(lines) = lines.reduce(TextRect::union) else { return TextRect::default() };
        lines.scaled(arrangement.zoom).grown(arrangement.ink_margin(frame))
    }

    /// How far below the top of the content box the first line's baseline is. Empty text has none.
    pub fn first_baseline(&self, frame: &TextFrame) -> Option<f32> {
        let arrangement = Arrangement::new(&self.0, frame);
        arrangement.lines().next().map(|arranged| arranged.line.baseline * arrangement.zoom)
    }

    /// Visits the clusters that are shown, line by line, blanks and line breaks included.
    pub fn clusters(&self, frame: &TextFrame, mut visit: impl FnMut(ClusterBox)) {
        let arrangement = Arrangement::new(&self.0, frame);
        for (line, arranged) in arrangement.lines().enumerate() {
            arrangement.clusters(line, &arranged, &mut visit);
        }
    }

    /// The `<a>` or `<link>` under a point of the content box.
    pub fn link_at(&self, frame: &TextFrame, point: [f32; 2]) -> Option<&Link> {
        let shaped = &*self.0;
        let links = &shaped.extras.as_ref().filter(|_| self.has_links())?.links;
        let arrangement = Arrangement::new(shaped, frame);
        let [x, y] = point.map(|coordinate| coordinate / arrangement.zoom);
        let mut found = None;
        for arranged in arrangement.lines() {
            if (arranged.line.baseline - arranged.line.ascent..arranged.line.bottom()).contains(&y) {
                arrangement.place(&arranged, |Placed { run, left, width, hangs, .. }| {
                    if !hangs && (left..left + width).contains(&x) {
                        found = shaped.style(run).link.or(found);
                    }
                });
            }
        }
        links.get(found? as usize)
    }
}
