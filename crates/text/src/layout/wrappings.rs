//! The line breaks that a long text remembers, for the last few widths.
//!
//! With them, a pass over the lines reads no glyphs, and an edit breaks only the lines around it anew.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::lines::{Break, Cursor};
use crate::shaped::Shaped;

/// Layout asks about two or three widths, and painting about one.
const MAX_WRAPPINGS: usize = 4;
/// A line's search for its break can reach the first glyph of the line after the next.
const LOOKAHEAD_LINES: usize = 2;

/// How a line ends, and how far it had come when it overflowed. The run in its cursor is not kept up to date.
pub(super) type Fit = (Break, f32);

struct Wrapping {
    /// The limit, and the basis of percentages.
    widths: [f32; 2],
    fits: Arc<Vec<Fit>>,
    /// Since the last edit.
    is_used: bool,
}

/// The most recently used comes last. It is behind a lock because elements may share a text.
#[derive(Default)]
pub(crate) struct Wrappings(Mutex<Vec<Wrapping>>);

/// Glyphs that have been replaced, with the growth of the text in glyphs and in bytes.
pub(crate) struct Splice {
    pub old_glyphs: Range<usize>,
    pub more_glyphs: isize,
    pub more_bytes: isize,
}

impl Wrappings {
    pub(super) fn fits(&self, shaped: &Shaped, limit: f32, basis: f32) -> Arc<Vec<Fit>> {
        let widths = [
            if shaped.wraps { limit } else { f32::INFINITY },
            if shaped.depends_on_width() { basis } else { 0.0 },
        ];
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let fits = match held.iter().position(|wrapping| wrapping.widths == widths) {
            Some(position) => held.remove(position).fits,
            None => Arc::new(shaped.fresh_lines(limit, basis).map(|line| line.fit()).collect()),
        };
        if held.len() == MAX_WRAPPINGS {
            held.remove(0);
        }
        held.push(Wrapping { widths, fits: fits.clone(), is_used: true });
        fits
    }

    /// The nearest start of a line that is known at or before a byte of the text.
    pub fn landmark(&self, offset: usize) -> Cursor {
        let held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let starts = held.iter().filter_map(|Wrapping { fits, .. }| {
            fits[..fits.partition_point(|(end, _)| end.next.text <= offset)].last().map(|(end, _)| end.next)
        });
        starts.max_by_key(|start| start.text).unwrap_or_default()
    }

    /// Follows an edit of a plain text, whose lines depend on nothing but where they start.
    pub fn repair(&mut self, shaped: &Shaped, splice: &Splice) {
        let held = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        held.retain_mut(|wrapping| std::mem::take(&mut wrapping.is_used));
        for Wrapping { widths, fits, .. } in held {
            repair(Arc::make_mut(fits), shaped, widths[0], splice);
        }
    }
}

fn repair(fits: &mut Vec<Fit>, shaped: &Shaped, limit: f32, splice: &Splice) {
    let Splice { old_glyphs, more_glyphs, more_bytes } = splice;
    let untouched = fits.partition_point(|(end, _)| end.next.glyph < old_glyphs.start);
    let first = untouched.saturating_sub(LOOKAHEAD_LINES);
    let after = fits.partition_point(|(end, _)| end.next.glyph < old_glyphs.end);
    for (end, _) in &mut fits[after..] {
        end.next.glyph = end.next.glyph.wrapping_add_signed(*more_glyphs);
        end.next.text = end.next.text.wrapping_add_signed(*more_bytes);
        end.visible_end = end.visible_end.wrapping_add_signed(*more_glyphs);
    }

    let start = fits[..first].last().map_or_else(Cursor::default, |(end, _)| end.next);
    let (mut new, mut stale) = (Vec::new(), first..fits.len());
    for line in shaped.fresh_lines(limit, 0.0).from(start) {
        new.push(line.fit());
        // From a break that the old text had too, the old lines hold.
        let next = line.end.next.glyph;
        let same = fits[after..].binary_search_by_key(&next, |(end, _)| end.next.glyph);
        if let Some(same) = same.ok().filter(|_| next < shaped.glyphs.len()) {
            stale.end = after + same + 1;
            break;
        }
    }
    fits.splice(stale, new);
}
