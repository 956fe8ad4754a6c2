//! What can go wrong with fonts. None of it stops text from being drawn.

use rustc_hash::FxHashSet;
use uitk_asset::Name;

/// Players can type any number of characters that no font has; later ones go unreported.
const MAX_PROBLEMS: usize = 4096;

/// A substitution that the engine made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum FontProblem {
    /// The font, or its file, is not in the bundle or not installed.
    #[error("the font {0} is missing")]
    MissingFont(Name),
    /// No `@font-face` rule and no installed font provides a family of `font-family`.
    #[error(
        "the font family \"{0}\" has no @font-face rule with a usable file, and is not among the installed fonts in use"
    )]
    MissingFamily(Name),
    /// The font's file cannot be read.
    #[error("the font {0} is not a readable TrueType or OpenType font")]
    BrokenFont(Name),
    /// No font has the character, which shows as a box.
    #[error("no font has a glyph for {:?} (U+{:04X})", .0, u32::from(*.0))]
    MissingGlyph(char),
}

/// The bytes given as a font are not one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a readable TrueType or OpenType font")]
pub struct InvalidFont;

#[derive(Default)]
pub(crate) struct Problems {
    seen: FxHashSet<FontProblem>,
    pub unread: Vec<FontProblem>,
}

impl Problems {
    pub fn report(&mut self, problem: FontProblem) {
        if self.seen.len().max(self.unread.len()) < MAX_PROBLEMS && self.seen.insert(problem.clone()) {
            self.unread.push(problem);
        }
    }

    pub fn forget(&mut self) {
        self.seen.clear();
    }
}
