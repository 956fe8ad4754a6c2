//! From a line to the positions of its clusters, in the order that the bidirectional algorithm gives.

use std::ops::Range;

use smallvec::SmallVec;

use super::arrange::{ArrangedLine, Arrangement};
use super::lines::{Cursor, Line};
use crate::font::Marker;
use crate::shaped::{Flags, Run, Shaped};

/// A stretch of one run on one line, or a marker.
#[derive(Clone, Copy)]
struct Piece {
    start: Cursor,
    end: usize,
    width: f32,
    level: u8,
    marker: Option<Marker>,
}

/// A cluster, or an ellipsis or hyphen, where it is shown.
pub(crate) struct Placed<'a> {
    pub run: &'a Run,
    pub glyphs: Range<usize>,
    pub text: Range<usize>,
    pub marker: Option<Marker>,
    pub flags: Flags,
    pub left: f32,
    pub width: f32,
    pub right_to_left: bool,
    /// A blank after the end of its line.
    pub hangs: bool,
}

impl<'a> Arrangement<'a> {
    /// Visits every cluster of a line. Runs come from left to right, the clusters of one in logical order.
    pub fn place(&self, arranged: &ArrangedLine<'a>, mut visit: impl FnMut(Placed<'a>)) {
        let (shaped, line) = (self.shaped, &arranged.line);
        let mut left = line.start.pen + arranged.shift;
        let runs = &shaped.runs[line.start.run..=line.end.next.run.max(line.start.run)];
        if runs.iter().all(|run| run.level == 0 && run.paragraph_level == 0) {
            return split(shaped, arranged, |piece| place_piece(shaped, line, piece, &mut left, &mut visit));
        }
        let mut pieces = SmallVec::<[Piece; 48]>::new();
        split(shaped, arranged, |piece| pieces.push(piece));
        // Rule L2 of UAX #9: from the highest level down, reverse every stretch at that level or above.
        for level in (1..=pieces.iter().map(|piece| piece.level).max().unwrap_or(0)).rev() {
            pieces.split_mut(|piece| piece.level < level).for_each(<[Piece]>::reverse);
        }
        if runs[0].paragraph_level % 2 == 1 {
            // The line starts at the right: its indent goes there, and its hanging blanks to the left.
            left += line.end.reach - line.start.pen - pieces.iter().map(|piece| piece.width).sum::<f32>();
            left += runs[0].spacing - (line.start.pen - line.track.margin);
        }
        for piece in pieces {
            place_piece(shaped, line, piece, &mut left, &mut visit);
        }
    }
}

/// Visits the pieces of a line in logical order.
fn split(shaped: &Shaped, arranged: &ArrangedLine<'_>, mut visit: impl FnMut(Piece)) {
    let line = &arranged.line;
    let mut cursor = line.start;
    let mut replaced = arranged.replaced.clone();
    loop {
        if let Some((left_out, marker)) = replaced.take_if(|(left_out, _)| left_out.start == cursor.glyph) {
            let run = &shaped.runs[cursor.run];
            let (width, pen) = (marker.width(run), cursor.pen);
            visit(Piece { start: cursor, end: cursor.glyph, width, level: run.level, marker: Some(marker) });
            while cursor.glyph < left_out.end {
                let run = cursor.settle(shaped);
                cursor.step(shaped, run, line.track);
            }
            cursor.pen = pen + width;
        }
        if cursor.glyph >= line.end.next.glyph {
            return;
        }
        let run = cursor.settle(shaped);
        let hangs = cursor.glyph >= line.end.visible_end;
        let limit = if hangs { line.end.next.glyph } else { line.end.visible_end };
        let end = replaced.as_ref().map_or(limit, |(left_out, _)| left_out.start).min(run.end as usize);
        let start = cursor;
        while cursor.glyph < end {
            cursor.step(shaped, run, line.track);
        }
        let level = if hangs { run.paragraph_level } else { run.level };
        visit(Piece { start, end, width: cursor.pen - start.pen, level, marker: None });
    }
}

fn place_piece<'a>(
    shaped: &'a Shaped,
    line: &Line<'_>,
    piece: Piece,
    left: &mut f32,
    visit: &mut impl FnMut(Placed<'a>),
) {
    let run = &shaped.runs[piece.start.run];
    let right_to_left = piece.level % 2 == 1;
    let mut cursor = piece.start;
    loop {
        let before = cursor;
        let flags = if piece.marker.is_some() {
            cursor.pen += piece.width;
            Flags::empty()
        } else {
            cursor.step(shaped, run, line.track)
        };
        let offset = if right_to_left {
            piece.width - (cursor.pen - piece.start.pen)
        } else {
            before.pen - piece.start.pen
        };
        visit(Placed {
            run,
            glyphs: before.glyph..cursor.glyph,
            text: before.text..cursor.text,
            marker: piece.marker,
            flags,
            left: *left + offset,
            width: cursor.pen - before.pen,
            right_to_left,
            hangs: piece.marker.is_none() && before.glyph >= line.end.visible_end,
        });
        if cursor.glyph >= piece.end {
            break;
        }
    }
    *left += piece.width;
}
