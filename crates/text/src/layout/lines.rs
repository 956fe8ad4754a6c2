//! The line breaker: greedy, over advances that are already known.
//!
//! If the longest line at one limit is `w`, every limit from `w` up to that one gives the same breaks.
//! This is why text painted in a box of its measured width wraps as it was measured. It holds because a
//! line's width is the furthest that it has reached so far, which never shrinks.

use std::sync::Arc;

use super::leading::Extent;
use super::wrappings::Fit;
use crate::markup::{Object, SpanStyle};
use crate::shaped::{Flags, Run, RunKind, Shaped};

/// Browsers let a line overflow by this much, so that one which fits exactly is not broken by rounding.
const BROWSER_SLACK: f32 = 1.0 / 64.0;

/// A place between two clusters.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cursor {
    pub glyph: usize,
    /// The run of the glyph before, or of the next one.
    pub run: usize,
    pub text: usize,
    /// From the left edge of the box, as if the line ran left to right and were aligned left.
    pub pen: f32,
}

/// What the pen needs to know of the line that it is on.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    pub margin: f32,
    /// What percentages are of.
    pub basis: f32,
    /// Added to each word gap.
    pub stretch: f32,
}

impl Cursor {
    /// Moves `run` on to that of the next glyph, or to the last run at the end of the text.
    #[inline]
    pub fn settle<'a>(&mut self, shaped: &'a Shaped) -> &'a Run {
        while self.run + 1 < shaped.runs.len() && shaped.runs[self.run].end as usize <= self.glyph {
            self.run += 1;
        }
        &shaped.runs[self.run]
    }

    /// Passes the next cluster, which belongs to `run`, and returns its flags.
    #[inline(always)]
    pub fn step(&mut self, shaped: &Shaped, run: &Run, track: Track) -> Flags {
        let start = self.pen;
        let mut glyph = shaped.glyphs[self.glyph];
        self.glyph += 1;
        while !glyph.flags.contains(Flags::CLUSTER_END) {
            self.pen += glyph.advance;
            glyph = shaped.glyphs[self.glyph];
            self.glyph += 1;
        }
        self.text += usize::from(glyph.length);
        self.pen += glyph.advance;
        if run.kind == RunKind::Tab && glyph.advance > 0.0 {
            self.pen = track.margin
                + (((start - track.margin) / glyph.advance + 1e-3).floor() + 1.0) * glyph.advance;
        } else if run.kind == RunKind::Object {
            match shaped.style(run).object {
                Some(Object::Space(width)) => self.pen = (start + width).max(0.0),
                Some(Object::Jump(to)) => self.pen = (track.margin + to.resolve(track.basis)).max(0.0),
                _ => {}
            }
        }
        if track.stretch != 0.0 && glyph.flags.contains(Flags::WORD_GAP) {
            self.pen += track.stretch;
        }
        glyph.flags
    }

    /// Passes the rest of a word, as far as it ends by `right`. Most glyphs need no more than this.
    #[inline(always)]
    fn pass_letters(&mut self, shaped: &Shaped, run: &Run, right: f32) {
        if run.kind == RunKind::Text {
            for glyph in &shaped.glyphs[self.glyph..run.end as usize] {
                let pen = self.pen + glyph.advance;
                if glyph.flags != Flags::CLUSTER_END || pen - run.spacing > right {
                    return;
                }
                (self.glyph, self.text, self.pen) =
                    (self.glyph + 1, self.text + usize::from(glyph.length), pen);
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Ending {
    Wrapped,
    Hyphenated,
    InsideWord,
    Forced,
    Paragraph,
    EndOfText,
}

/// One way to end a line.
#[derive(Clone, Copy)]
pub(crate) struct Break {
    pub next: Cursor,
    /// The glyph after the last that counts for the width.
    pub visible_end: usize,
    /// The right end of the line, from the left edge of the box.
    pub reach: f32,
    pub ending: Ending,
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub start: Cursor,
    pub end: Break,
    /// How far the line had come when it overflowed, before the last word was moved to the next.
    tried: f32,
    pub track: Track,
    /// That of the first character, which decides margins and alignment.
    pub style: &'a SpanStyle,
    pub baseline: f32,
    pub ascent: f32,
    pub descent: f32,
}

impl Line<'_> {
    /// Where lines of this style must end in a box `width` wide.
    pub fn right_edge(style: &SpanStyle, width: f32, basis: f32) -> f32 {
        let edge = width - style.margin_right.resolve(basis).max(0.0);
        style
            .width
            .map_or(edge, |width| edge.min(style.margin_left.resolve(basis).max(0.0) + width.resolve(basis)))
    }

    /// The width that Unity reports for the line. It counts those letters of the next line's first word that
    /// would still have fitted: "... with a | few words" measures up to the end of "fe" if "few" is too long.
    pub fn box_width(&self) -> f32 {
        self.end.reach.max(self.tried) + self.style.margin_right.resolve(self.track.basis).max(0.0)
    }

    pub(super) fn fit(&self) -> Fit {
        (self.end, self.tried)
    }

    pub fn bottom(&self) -> f32 {
        self.baseline + self.descent
    }
}

#[derive(Clone)]
pub(crate) struct Lines<'a> {
    shaped: &'a Shaped,
    limit: f32,
    basis: f32,
    one_line: bool,
    zoom: f32,
    /// The breaks that a long text remembers, and how many of them have been used.
    known: Option<(Arc<Vec<Fit>>, usize)>,
    cursor: Cursor,
    ending: Ending,
    /// The top of the next line.
    top: f32,
    /// The next baseline, when rich text sets the line height.
    baseline: Option<f32>,
}

impl Shaped {
    pub(crate) fn lines(&self, limit: f32, basis: f32) -> Lines<'_> {
        let known = self.wrappings().map(|wrappings| (wrappings.fits(self, limit, basis), 0));
        Lines { known, ..self.fresh_lines(limit, basis) }
    }

    /// Neither uses remembered breaks nor leaves any.
    pub(super) fn fresh_lines(&self, limit: f32, basis: f32) -> Lines<'_> {
        let ending =
            if self.glyphs.is_empty() && !self.editable { Ending::EndOfText } else { Ending::Paragraph };
        Lines {
            shaped: self,
            limit,
            basis,
            one_line: false,
            zoom: 1.0,
            known: None,
            cursor: Cursor::default(),
            ending,
            top: 0.0,
            baseline: None,
        }
    }
}

impl Lines<'_> {
    /// Neither wraps nor obeys forced breaks.
    pub fn joined(self) -> Self {
        Self { one_line: true, known: None, ..self }
    }

    /// For text that auto size shows this many times as large.
    pub fn zoomed(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Goes on from the start of some line. Heights then count from that line.
    pub(super) fn from(self, start: Cursor) -> Self {
        Self { cursor: Cursor { run: 0, ..start }, ..self }
    }

    /// What [`fit`](Self::fit) would find, if it is remembered.
    #[inline]
    fn recall(&mut self, start: Cursor) -> Option<Fit> {
        let (fits, used) = self.known.as_mut()?;
        let (mut end, tried) = *fits.get(*used)?;
        *used += 1;
        let last = end.next.glyph + usize::from(end.ending == Ending::InsideWord);
        end.next.run =
            start.run + self.shaped.runs[start.run..].iter().position(|run| run.end as usize >= last)?;
        Some((end, tried))
    }

    /// The best break, and how far the line reached in the search for it.
    fn fit(&self, start: Cursor, track: Track, right: f32) -> Fit {
        let shaped = self.shaped;
        let mut cursor = start;
        let (mut visible_end, mut reach) = (start.glyph, start.pen);
        // With trailing spaces, where those count.
        let (mut counted_end, mut counted_reach) = (visible_end, reach);
        let mut wrap_point = None;
        while cursor.glyph < shaped.glyphs.len() {
            let run = cursor.settle(shaped);
            while cursor.glyph < run.end as usize {
                let before = cursor;
                let flags = cursor.step(shaped, run, track);
                if flags == Flags::CLUSTER_END && cursor.pen - run.spacing <= right {
                    cursor.pass_letters(shaped, run, right);
                }
                let far = cursor.pen - run.spacing;
                if !flags.contains(Flags::BLANK) {
                    if far > right && (wrap_point.is_some() || visible_end > start.glyph) {
                        let ending = Ending::InsideWord;
                        return (
                            wrap_point.unwrap_or(Break { next: before, visible_end, reach, ending }),
                            reach,
                        );
                    }
                    (visible_end, reach) = (cursor.glyph, if far > reach { far } else { reach });
                    (counted_end, counted_reach) = (visible_end, reach);
                } else if flags.contains(Flags::LINE_END) && !self.one_line {
                    let ending =
                        if flags.contains(Flags::PARAGRAPH_END) { Ending::Paragraph } else { Ending::Forced };
                    return (
                        Break { next: cursor, visible_end: counted_end, reach: counted_reach, ending },
                        reach,
                    );
                } else if shaped.counts_trailing_spaces && flags.contains(Flags::WORD_GAP) {
                    (counted_end, counted_reach) = (cursor.glyph, reach.max(far.min(right)));
                }
                if flags.contains(Flags::SOFT_HYPHEN) {
                    let reach = reach.max(cursor.pen + run.face.hyphen().width(run));
                    if reach <= right {
                        wrap_point = Some(Break {
                            next: cursor,
                            visible_end: cursor.glyph,
                            reach,
                            ending: Ending::Hyphenated,
                        });
                    }
                } else if flags.contains(Flags::BREAK_AFTER) {
                    let ending = Ending::Wrapped;
                    wrap_point =
                        Some(Break { next: cursor, visible_end: counted_end, reach: counted_reach, ending });
                }
            }
        }
        (
            Break { next: cursor, visible_end: counted_end, reach: counted_reach, ending: Ending::EndOfText },
            reach,
        )
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        let shaped = self.shaped;
        // A final line break opens a new line only where a caret may stand on it.
        if self.ending == Ending::EndOfText || self.cursor.glyph == shaped.glyphs.len() && !shaped.editable {
            return None;
        }
        let mut start = self.cursor;
        let style = shaped.style(start.settle(shaped));
        let track =
            Track { margin: style.margin_left.resolve(self.basis).max(0.0), basis: self.basis, stretch: 0.0 };
        let opens_paragraph = matches!(self.ending, Ending::Paragraph | Ending::Forced);
        let first_indent = if opens_paragraph { style.line_indent.resolve(self.basis) } else { 0.0 };
        start.pen = (track.margin + style.indent.resolve(self.basis) + first_indent).max(0.0);
        let wraps = shaped.wraps && !self.one_line;
        let slack = if shaped.line_box().is_some() { BROWSER_SLACK } else { 0.0 };
        let right =
            if wraps { Line::right_edge(style, self.limit, self.basis) + slack } else { f32::INFINITY };
        let (end, tried) = self.recall(start).unwrap_or_else(|| self.fit(start, track, right));

        let runs = &shaped.runs[start.run..];
        let last = runs.iter().position(|run| run.end as usize >= end.next.glyph).unwrap_or(runs.len() - 1);
        let Extent { ascent, descent, gap } = shaped.extent(&runs[..=last], self.zoom);
        let pitch = runs[last].face.metrics.pitch() * runs[last].size;
        let line_height = shaped.style(&runs[last]).line_height.map(|height| height.resolve(pitch));
        let baseline = self.baseline.unwrap_or(self.top + ascent);
        let spacing = if end.ending == Ending::Paragraph { shaped.paragraph_spacing } else { 0.0 };
        self.top = baseline + descent + gap + spacing;
        self.baseline = line_height.map(|height| baseline + height + spacing);
        (self.cursor, self.ending) = (end.next, end.ending);
        Some(Line { start, end, tried, track, style, baseline, ascent, descent })
    }
}
