//! Which `@font-face` rules are in force: those of every sheet that some element has, wherever it is.

use std::sync::{Arc, Weak};

use uitk_asset::FontFace;

use super::library::{AttachedSheet, Member};
use crate::StylePass;

/// The sheets in use that have such rules, in the order in which they came into use.
#[derive(Default)]
pub(crate) struct FontSheets {
    sheets: Vec<Weak<AttachedSheet>>,
    has_grown: bool,
}

impl FontSheets {
    /// Takes note of a sheet that is about to be attached.
    pub(super) fn add(&mut self, sheet: &Arc<AttachedSheet>) {
        let has_rules = sheet.members.iter().any(|member| !member.index.sheet.font_faces.is_empty());
        if has_rules && !self.sheets.iter().any(|held| held.as_ptr() == Arc::as_ptr(sheet)) {
            self.sheets.push(Arc::downgrade(sheet));
            self.has_grown = true;
        }
    }
}

impl StylePass {
    /// The `@font-face` rules in force, lowest rank first, if they may have changed since the last call.
    pub fn take_font_faces(&mut self) -> Option<Vec<FontFace>> {
        let FontSheets { sheets, has_grown } = &mut self.library.font_sheets;
        let count = sheets.len();
        // The library holds each sheet once; the other holders are elements.
        sheets.retain(|sheet| sheet.strong_count() > 1);
        if !std::mem::take(has_grown) && sheets.len() == count {
            return None;
        }
        let mut in_use: Vec<_> = sheets.iter().filter_map(Weak::upgrade).collect();
        in_use.sort_by_key(|sheet| !sheet.as_theme);
        // A popup that imports the same fonts as its screen changes nothing.
        let mut seen = rustc_hash::FxHashSet::default();
        let members = in_use.iter().flat_map(|sheet| &sheet.members);
        let members = members.filter(|member| seen.insert(Arc::as_ptr(&member.index)));
        let faces = members.flat_map(|Member { index, .. }| {
            index.sheet.font_faces.iter().filter(|face| index.is_active(face.media))
        });
        Some(faces.cloned().collect())
    }
}
