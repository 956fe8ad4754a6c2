//! A text in a box: auto size, alignment and ellipsis.

use std::ops::Range;

use uitk_asset::TextOverflowPosition;

use super::lines::{Cursor, Ending, Line, Lines};
use super::measure::wrap_limit;
use crate::font::Marker;
use crate::frame::TextFrame;
use crate::markup::Alignment;
use crate::shaped::{Flags, Shaped};

/// Text that overflows by no more than this is left whole, so that rounding never brings an ellipsis.
const OVERFLOW_TOLERANCE: f32 = 1.0;

/// Its lengths are those of the shaped text; times `zoom` they are physical pixels.
pub(crate) struct Arrangement<'a> {
    pub shaped: &'a Shaped,
    /// Advances and spacing are all proportional to the font size, so auto size shapes nothing anew.
    pub zoom: f32,
    width: f32,
    lines: Lines<'a>,
    /// Lines after this many are cut by an ellipsis.
    line_count: usize,
    top: f32,
    alignment: Alignment,
    ellipsis: Option<TextOverflowPosition>,
}

/// A line with its place in the box.
pub(crate) struct ArrangedLine<'a> {
    pub line: Line<'a>,
    /// Added to the pen for alignment.
    pub shift: f32,
    /// Glyphs that are left out, and what is shown in their place.
    pub replaced: Option<(Range<usize>, Marker)>,
}

impl<'a> Arrangement<'a> {
    pub fn new(shaped: &'a Shaped, frame: &TextFrame) -> Self {
        let zoom =
            frame.auto_size.map_or(1.0, |sizes| best_fit(shaped, frame.size, sizes) / shaped.font_size);
        let [width, height] = frame.size.map(|length| length / zoom);
        let limit = wrap_limit(frame.size[0]) / zoom;
        let mut lines = shaped.lines(limit, limit).zoomed(zoom);
        let mut line_count = usize::MAX;
        let mut text_height =
            if zoom == 1.0 { shaped.size_within(limit)[1] } else { lines.clone().size()[1] };
        match frame.ellipsis {
            Some(TextOverflowPosition::End) if text_height > height + OVERFLOW_TOLERANCE => {
                line_count = lines
                    .clone()
                    .take_while(|line| line.bottom() <= height + OVERFLOW_TOLERANCE)
                    .count()
                    .max(1);
                text_height = lines.clone().take(line_count).last().map_or(0.0, |line| line.bottom());
            }
            Some(TextOverflowPosition::End) | None => {}
            Some(_) if shaped.natural_size()[0] > width + OVERFLOW_TOLERANCE => {
                lines = lines.joined();
                text_height = lines.clone().size()[1];
            }
            Some(_) => {}
        }
        let top = (height - text_height) * frame.share_above;
        Self {
            shaped,
            zoom,
            width,
            lines,
            line_count,
            top,
            alignment: frame.alignment,
            ellipsis: frame.ellipsis,
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = ArrangedLine<'a>> {
        self.breaks().map(|(index, line)| self.arrange(index, line))
    }

    /// The lines with their numbers, at their heights in the box but not yet aligned across it.
    pub fn breaks(&self) -> impl Iterator<Item = (usize, Line<'a>)> {
        let lines = self.lines.clone().take(self.line_count);
        lines
            .map(|mut line| {
                line.baseline += self.top;
                line
            })
            .enumerate()
    }

    #[inline]
    pub fn arrange(&self, index: usize, mut line: Line<'a>) -> ArrangedLine<'a> {
        let right = Line::right_edge(line.style, self.width, line.track.basis);
        let cuts_lines = index + 1 == self.line_count && line.end.next.glyph < self.shaped.glyphs.len();
        let replaced = match self.ellipsis {
            Some(position) if cuts_lines || line.end.reach > right + OVERFLOW_TOLERANCE => {
                Some(self.elide(&mut line, position, right))
            }
            _ if line.end.ending == Ending::Hyphenated => {
                let end = line.end.visible_end;
                Some((end..end, self.shaped.runs[line.end.next.run].face.hyphen()))
            }
            _ => None,
        };
        let room = right - line.end.reach;
        let wrapped = matches!(line.end.ending, Ending::Wrapped | Ending::Hyphenated | Ending::InsideWord);
        let starts_at_right = self.shaped.runs[line.start.run].paragraph_level % 2 == 1;
        let share = match line.style.alignment.unwrap_or(self.alignment) {
            Alignment::Share(share) => share,
            Alignment::FromStart(share) if starts_at_right => 1.0 - share,
            Alignment::FromStart(share) => share,
            alignment => {
                let glyphs = &self.shaped.glyphs[line.start.glyph..line.end.visible_end];
                let gaps = glyphs.iter().filter(|glyph| glyph.flags.contains(Flags::WORD_GAP)).count();
                if gaps > 0 && room > 0.0 && !cuts_lines && (wrapped || alignment == Alignment::Flush) {
                    line.track.stretch = room / gaps as f32;
                    line.end.reach = right;
                    0.0
                } else {
                    f32::from(starts_at_right)
                }
            }
        };
        ArrangedLine { line, shift: room * share, replaced }
    }

    /// Chooses what to leave out so that `line` ends by `right`, and shortens it.
    fn elide(
        &self,
        line: &mut Line<'_>,
        position: TextOverflowPosition,
        right: f32,
    ) -> (Range<usize>, Marker) {
        let shaped = self.shaped;
        let (mut front, mut back) = (line.start, line.end.visible_end);
        let marker_at = |mut cursor: Cursor| {
            let run = if cursor.glyph == line.start.glyph {
                cursor.settle(shaped)
            } else {
                &shaped.runs[cursor.run]
            };
            let marker =
                if position == TextOverflowPosition::End { run.face.ellipsis() } else { run.face.dots() };
            (marker, marker.width(run))
        };
        let mut kept = front;
        let mut back_width = 0.0;
        let mut from_front = position != TextOverflowPosition::Start;
        while front.glyph < back {
            if from_front {
                let run = front.settle(shaped);
                let flags = front.step(shaped, run, line.track);
                if front.pen + marker_at(front).1 + back_width > right {
                    break;
                }
                if position != TextOverflowPosition::End || !flags.contains(Flags::BLANK) {
                    kept = front;
                }
            } else {
                let earlier = &shaped.glyphs[front.glyph..back - 1];
                let start = earlier.iter().rposition(|glyph| glyph.flags.contains(Flags::CLUSTER_END));
                let start = front.glyph + start.map_or(0, |index| index + 1);
                let width: f32 = shaped.glyphs[start..back].iter().map(|glyph| glyph.advance).sum();
                if kept.pen + marker_at(kept).1 + back_width + width > right {
                    break;
                }
                (back, back_width) = (start, back_width + width);
            }
            from_front ^= position == TextOverflowPosition::Middle;
        }
        let (marker, width) = marker_at(kept);
        line.end.reach = kept.pen + width + back_width;
        (kept.glyph..back, marker)
    }
}

/// The largest whole size within `sizes` at which the text fits the box without breaking a word.
fn best_fit(shaped: &Shaped, [width, height]: [f32; 2], sizes: [f32; 2]) -> f32 {
    let fits = |size: f32| {
        let zoom = size / shaped.font_size;
        let limit = wrap_limit(width) / zoom;
        shaped.fresh_lines(limit, limit).zoomed(zoom).all(|line| {
            line.end.ending != Ending::InsideWord
                && line.box_width() <= limit
                && line.bottom() * zoom <= height
        })
    };
    let [mut low, mut high] = sizes;
    while low < high {
        let middle = ((low + high) / 2.0).ceil();
        if fits(middle) {
            low = middle;
        } else {
            high = middle - 1.0;
        }
    }
    low
}
