//! What `<use>` elements repeat. usvg builds each copy in full.

use std::ops::{AddAssign, Range};

use rustc_hash::FxHashMap;

use crate::limits::MAX_SVG_REPEATED_BYTES;

#[derive(Clone, Copy, Default)]
pub(super) struct Size {
    pub bytes: usize,
    pub elements: usize,
}

impl AddAssign for Size {
    fn add_assign(&mut self, more: Self) {
        self.bytes += more.bytes;
        self.elements += more.elements;
    }
}

#[derive(Default)]
pub(super) struct Copies {
    /// The id that each `<use>` names, in order.
    uses: Vec<String>,
    /// The elements with each id: their size, and which of `uses` are in them.
    originals: FxHashMap<String, Vec<(Size, Range<usize>)>>,
    /// For each open element: its ids, and the size and the number of `uses` that came before it.
    open: Vec<(Vec<String>, Size, usize)>,
}

impl Copies {
    pub fn enter(&mut self, ids: Vec<String>, so_far: Size) {
        self.open.push((ids, so_far, self.uses.len()));
    }

    pub fn note_uses(&mut self, ids: Vec<String>) {
        self.uses.extend(ids);
    }

    pub fn leave(&mut self, so_far: Size) {
        let Some((ids, before, first_use)) = self.open.pop() else { return };
        let size = Size { bytes: so_far.bytes - before.bytes, elements: so_far.elements - before.elements };
        for id in ids {
            self.originals.entry(id).or_default().push((size, first_use..self.uses.len()));
        }
    }

    /// Nothing past the limit. Each step is paid for, so a circle ends too.
    pub fn total(&self) -> Option<Size> {
        let (mut waiting, mut total) = (Vec::from_iter(&self.uses), Size::default());
        while let Some(id) = waiting.pop() {
            for (size, uses) in self.originals.get(id).into_iter().flatten() {
                total += *size;
                if total.bytes > MAX_SVG_REPEATED_BYTES {
                    return None;
                }
                waiting.extend(&self.uses[uses.clone()]);
            }
        }
        Some(total)
    }
}
