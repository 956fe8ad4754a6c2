//! Wrap points that depend on more than one word: in scripts without spaces, and under `<nobr>`.
//!
//! Unity wraps at far fewer places than UAX #14 does (never after a slash, say), so the Unicode algorithm is
//! heeded only next to ideographs, emoji and the scripts of South East Asia.

use icu_properties::CodePointMapData;
use icu_properties::props::{EastAsianWidth, LineBreak};
use icu_segmenter::LineSegmenter;

use crate::shaped::{Flags, Shaped};

/// The segmenter's time grows with the square of a stretch of Thai or the like, so a longer one is cut.
const MAX_COMPLEX_CHARACTERS: usize = 1024;

fn is_complex(character: char) -> bool {
    CodePointMapData::<LineBreak>::new().get(character) == LineBreak::ComplexContext
}

fn needs_no_spaces(character: char) -> bool {
    character >= '\u{E00}'
        && (is_complex(character)
            || matches!(
                CodePointMapData::<EastAsianWidth>::new().get(character),
                EastAsianWidth::Wide | EastAsianWidth::Fullwidth | EastAsianWidth::Halfwidth
            ))
}

/// The offsets at which UAX #14 lets a line break, in order.
fn unicode_breaks(text: &str) -> impl Iterator<Item = usize> {
    let (segmenter, mut stretch, mut end) = (LineSegmenter::new_lstm(Default::default()), 0, 0);
    let pieces = text.split_inclusive(move |character| {
        stretch = if is_complex(character) { stretch % MAX_COMPLEX_CHARACTERS + 1 } else { 0 };
        stretch == MAX_COMPLEX_CHARACTERS
    });
    pieces.flat_map(move |piece| {
        let start = end;
        end += piece.len();
        segmenter.segment_str(piece).map(move |offset| start + offset)
    })
}

pub(super) fn adjust(shaped: &mut Shaped) {
    let text = &*shaped.text;
    if !text.is_ascii() && text.chars().any(needs_no_spaces) {
        let mut breaks = unicode_breaks(text).peekable();
        let mut end = 0;
        for glyph in shaped.glyphs.iter_mut().filter(|glyph| glyph.length > 0) {
            end += usize::from(glyph.length);
            while breaks.next_if(|&position| position < end).is_some() {}
            let (before, after) = text.split_at(end);
            if breaks.peek() == Some(&end)
                && (before.ends_with(needs_no_spaces) || after.starts_with(needs_no_spaces))
            {
                glyph.flags |= Flags::BREAK_AFTER;
            }
        }
    }
    let mut start = 0;
    for (index, run) in shaped.runs.iter().enumerate() {
        let end = run.end as usize;
        if shaped.style(run).no_break {
            let continues = shaped.runs.get(index + 1).is_some_and(|next| shaped.style(next).no_break);
            for glyph in &mut shaped.glyphs[start..end - usize::from(!continues)] {
                glyph.flags -= Flags::BREAK_AFTER | Flags::SOFT_HYPHEN;
            }
        }
        start = end;
    }
}
