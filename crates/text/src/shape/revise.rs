//! Turning a long plain text into a similar one, by shaping only the part in which they differ.
//!
//! Nothing that decides a glyph reaches across a line feed, so whole paragraphs can always be swapped. Within a
//! paragraph, scripts and directions can; so the part is narrowed to a few words only where all is ASCII.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Shaper, Source};
use crate::font::FontLibrary;
use crate::layout::Splice;
use crate::shaped::{Run, Shaped};
use crate::style::{ShapingStyle, TextDirection};

/// Texts are compared this many bytes at a time, which the library does far faster than a loop.
const CHUNK: usize = 256;

/// A part of a text, as the lengths of what comes before it and after it. Those are the same in both texts.
#[derive(Clone, Copy)]
struct Part {
    before: usize,
    after: usize,
}

impl Part {
    fn of(self, text: &str) -> Range<usize> {
        self.before..text.len() - self.after
    }

    fn differing(old: &str, new: &str) -> Self {
        fn equal<T: PartialEq>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
            a.zip(b).take_while(|(a, b)| a == b).count()
        }
        let (a, b) = (old.as_bytes(), new.as_bytes());
        let skipped = CHUNK * equal(a.chunks_exact(CHUNK), b.chunks_exact(CHUNK));
        let before = new.floor_char_boundary(skipped + equal(a[skipped..].iter(), b[skipped..].iter()));
        let (a, b) = (&a[before..], &b[before..]);
        let skipped = CHUNK * equal(a.rchunks_exact(CHUNK), b.rchunks_exact(CHUNK));
        let after = skipped + equal(a[..a.len() - skipped].iter().rev(), b[..b.len() - skipped].iter().rev());
        Self { before, after: new.len() - new.ceil_char_boundary(new.len() - after) }
    }

    fn paragraphs(self, text: &str) -> Self {
        let (before, after) = (&text[..self.before], &text[text.len() - self.after..]);
        Self {
            before: before.rfind('\n').map_or(0, |at| at + 1),
            after: after.find('\n').map_or(0, |at| after.len() - at - 1),
        }
    }

    /// Widened to the next start of a word on each side, but not beyond `most`.
    fn with_another_word(self, text: &str, most: Self) -> Self {
        let (bytes, own, most) = (text.as_bytes(), self.of(text), most.of(text));
        let starts_word = |pair: &[u8]| pair[0] == b' ' && pair[1] != b' ';
        let start = bytes[most.start..own.start].windows(2).rposition(starts_word);
        let end = bytes[own.end..most.end].windows(2).position(starts_word);
        Self {
            before: start.map_or(most.start, |at| most.start + at + 1),
            after: text.len() - end.map_or(most.end, |at| own.end + at + 1),
        }
    }
}

impl Shaper {
    /// Makes `shaped`, which has `style`, into `text`. It fails, and changes nothing, if a font has joined two
    /// words into one cluster just where they should be parted.
    pub fn revise(
        &mut self,
        shaped: &mut Shaped,
        text: &str,
        style: &ShapingStyle,
        fonts: &mut FontLibrary,
    ) -> Option<()> {
        let differing = Part::differing(&shaped.text, text);
        let paragraphs = differing.paragraphs(text);
        let is_ascii = |text: &str| text[paragraphs.of(text)].is_ascii();
        let (mut replaced, mut context) = (paragraphs, paragraphs);
        if style.direction != TextDirection::RightToLeft && is_ascii(text) && is_ascii(&shaped.text) {
            // The neighbours of the changed words may change too, and they need theirs to be shaped right.
            replaced = differing.with_another_word(text, paragraphs).with_another_word(text, paragraphs);
            context = replaced.with_another_word(text, paragraphs);
        }
        let piece = self.shape(&Source::plain(&text[context.of(text)], style), fonts, None);
        let inner = Part { before: replaced.before - context.before, after: replaced.after - context.after };
        let (new, old) = (piece.glyphs_of(inner)?, shaped.glyphs_of(replaced)?);

        let splice = Splice {
            old_glyphs: old.clone(),
            more_glyphs: new.len() as isize - old.len() as isize,
            more_bytes: text.len() as isize - shaped.text.len() as isize,
        };
        let stretches =
            [(&*shaped, 0..old.start), (&piece, new.clone()), (&*shaped, old.end..shaped.glyphs.len())];
        let (runs, offsets) = join(stretches);
        let mut glyphs = std::mem::take(&mut shaped.glyphs).into_vec();
        glyphs.reserve_exact(new.len().saturating_sub(old.len()));
        glyphs.splice(old, piece.glyphs[new].iter().copied());
        (shaped.text, shaped.glyphs, shaped.runs, shaped.wrapped_size) =
            (text.into(), glyphs.into(), runs, 0.into());

        let extras = shaped.extras.get_or_insert_default();
        extras.offsets = offsets;
        let mut wrappings = extras.wrappings.take().unwrap_or_default();
        wrappings.repair(shaped, &splice);
        shaped.extras.get_or_insert_default().wrappings = Some(wrappings);
        Some(())
    }
}

impl Shaped {
    /// Nothing if the part starts or ends inside a cluster.
    fn glyphs_of(&self, part: Part) -> Option<Range<usize>> {
        let glyph_at = |offset: usize| {
            let mut place = self.wrappings().map(|wrappings| wrappings.landmark(offset)).unwrap_or_default();
            while place.text < offset {
                place.text += usize::from(self.glyphs[place.glyph].length);
                place.glyph += 1;
            }
            (place.text == offset).then_some(place.glyph)
        };
        let bytes = part.of(&self.text);
        Some(glyph_at(bytes.start)?..glyph_at(bytes.end)?)
    }
}

type Offsets = Vec<(u32, [f32; 2])>;

/// The runs and the offsets of some stretches of glyphs, set one after another.
fn join(stretches: [(&Shaped, Range<usize>); 3]) -> (SmallVec<[Run; 1]>, Offsets) {
    let (mut runs, mut offsets, mut length) = (SmallVec::new(), Vec::new(), 0);
    for (shaped, glyphs) in stretches.into_iter().filter(|(_, glyphs)| !glyphs.is_empty()) {
        let (start, end) = (glyphs.start as u32, glyphs.end as u32);
        let [first, last] = [start + 1, end].map(|at| shaped.runs.partition_point(|run| run.end < at));
        for run in &shaped.runs[first..=last] {
            Run { end: run.end.min(end) - start + length, ..run.clone() }.append_to(&mut runs);
        }
        let own = shaped.extras.iter().flat_map(|extras| &extras.offsets);
        offsets.extend(
            own.filter(|(at, _)| (start..end).contains(at)).map(|(at, by)| (at - start + length, *by)),
        );
        length += end - start;
    }
    (runs, offsets)
}
