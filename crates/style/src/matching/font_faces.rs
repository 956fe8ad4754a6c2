//! Which `@font-face` rules are in force: those of every sheet that some element has, wherever it is.

use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{FontFace, Name};

use super::library::{AttachedSheet, Member};
use crate::StylePass;

/// A sheet, and its place in the order in which sheets came into use.
type Ranked = (Weak<AttachedSheet>, u64);

#[derive(Default)]
pub(crate) struct FontSheets {
    /// The sheets in use that have such rules.
    sheets: Vec<Ranked>,
    has_grown: bool,
    /// Every sheet, by its name and whether it is a theme. One that has no rules now may gain some.
    latest: FxHashMap<(Name, bool), Ranked>,
    last_rank: u64,
}

/// The library holds each sheet once; the other holders are elements.
fn is_in_use(holders: usize) -> bool {
    holders > 1
}

impl FontSheets {
    /// Takes note of a sheet that is about to be attached.
    pub(super) fn add(&mut self, sheet: &Arc<AttachedSheet>) {
        if is_in_use(Arc::strong_count(sheet)) {
            return;
        }
        let ranked = self.ranked(sheet);
        if sheet.members.iter().any(|member| !member.index.sheet.font_faces.is_empty()) {
            self.sheets.retain(|(held, _)| !held.ptr_eq(&ranked.0));
            self.sheets.push(ranked);
            self.has_grown = true;
        }
    }

    /// A reload or a breakpoint makes every sheet anew, and each then keeps the rank of the one that it replaces.
    fn ranked(&mut self, sheet: &Arc<AttachedSheet>) -> Ranked {
        if self.latest.len() == self.latest.capacity() {
            self.latest.retain(|_, (held, _)| held.strong_count() > 0);
        }
        let (key, new) = ((sheet.name.clone(), sheet.as_theme), Arc::downgrade(sheet));
        let replaced = self.latest.get(&key).filter(|(old, _)| !old.ptr_eq(&new) && old.strong_count() > 0);
        self.last_rank += 1;
        let ranked = (new, replaced.map_or(self.last_rank, |&(_, rank)| rank));
        self.latest.insert(key, ranked.clone());
        ranked
    }
}

impl StylePass {
    /// The `@font-face` rules in force, lowest rank first, if they may have changed since the last call.
    pub fn take_font_faces(&mut self) -> Option<Vec<FontFace>> {
        let FontSheets { sheets, has_grown, .. } = &mut self.library.font_sheets;
        let count = sheets.len();
        sheets.retain(|(sheet, _)| is_in_use(sheet.strong_count()));
        if !std::mem::take(has_grown) && sheets.len() == count {
            return None;
        }
        sheets.sort_by_key(|&(_, rank)| rank);
        let mut in_use: Vec<_> = sheets.iter().filter_map(|(sheet, _)| sheet.upgrade()).collect();
        in_use.sort_by_key(|sheet| !sheet.as_theme);
        // A popup that imports the same fonts as its screen changes nothing.
        let mut seen = FxHashSet::default();
        let members = in_use.iter().flat_map(|sheet| &sheet.members);
        let members = members.filter(|member| seen.insert(Arc::as_ptr(&member.index)));
        let faces = members.flat_map(|Member { index, .. }| {
            index.sheet.font_faces.iter().filter(|face| index.is_active(face.media))
        });
        Some(faces.cloned().collect())
    }
}
