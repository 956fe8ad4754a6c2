//! Wrap points that depend on more than one word: in scripts without spaces, and under `<nobr>`.
//!
//! Unity wraps at far fewer places than UAX #14 does (never after a slash, say), so the Unicode algorithm is
//! heeded only next to ideographs, emoji and the scripts of South East Asia.

use icu_properties::CodePointMapData;
use icu_properties::props::{EastAsianWidth, LineBreak};
use icu_segmenter::LineSegmenter;

use crate::shaped::{Flags, Shaped};

fn needs_no_spaces(character: char) -> bool {
    character >= '\u{E00}'
        && (CodePointMapData::<LineBreak>::new().get(character) == LineBreak::ComplexContext
            || matches!(
                CodePointMapData::<EastAsianWidth>::new().get(character),
                EastAsianWidth::Wide | EastAsianWidth::Fullwidth | EastAsianWidth::Halfwidth
            ))
}

pub(super) fn adjust(shaped: &mut Shaped) {
    let text = &*shaped.text;
    if !text.is_ascii() && text.chars().any(needs_no_spaces) {
        let mut breaks = LineSegmenter::new_lstm(Default::default()).segment_str(text).peekable();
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
