//! The choice of a face for a style, and for each cluster.
//!
//! The order of fallback is: the families of `font-family`, the Unity font, its own fallbacks depth first, the
//! panel's, those added to the engine, the built-in font, the system's. It depends on nothing that was shaped
//! before.

use std::sync::Arc;

use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, EmojiPresentation};
use uitk_asset::FontFamily;

use super::{Face, FamilyId, FontLibrary, FontProblem};

/// The weight and the slant that a text asks for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Cut {
    pub weight: u16,
    pub italic: bool,
    /// Whether a variable font may be varied. Unity never does that, so only CSS's properties allow it.
    pub uses_axes: bool,
}

impl Cut {
    pub(super) const BOLD_FROM: u16 = 600;

    pub(super) fn is_bold(self) -> bool {
        self.weight >= Self::BOLD_FROM
    }
}

/// All that decides which fonts are tried.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub families: &'a [FontFamily],
    pub font: FamilyId,
    pub cut: Cut,
}

/// A face, and the styles that it has to imitate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    pub(super) family: FamilyId,
    pub thickened: bool,
    pub sheared: bool,
}

pub(crate) fn is_ignorable(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

fn asks_for_emoji(cluster: &str) -> bool {
    let by_default = |character| CodePointSetData::new::<EmojiPresentation>().contains(character);
    !cluster.is_ascii()
        && (cluster.contains('\u{FE0F}') || cluster.contains(by_default) && !cluster.contains('\u{FE0E}'))
}

impl FontLibrary {
    /// The face that is tried first.
    pub fn primary(&mut self, request: Request<'_>) -> Choice {
        self.first_available(request.families, request.cut)
            .unwrap_or_else(|| self.styled(request.font, request.cut))
    }

    /// A font asset's own face for a cut.
    pub(super) fn styled(&mut self, family: FamilyId, cut: Cut) -> Choice {
        let (bold, italic) = (cut.is_bold(), cut.italic);
        if !bold && !italic {
            return self.alone(family, cut);
        }
        let settings = Arc::clone(&self.entry(family).settings);
        let linked = [
            (&settings.bold_italic, true, true),
            (&settings.bold, true, false),
            (&settings.italic, false, true),
        ]
        .into_iter()
        .filter(|&(_, is_bold, is_italic)| is_bold <= bold && is_italic <= italic)
        .find_map(|(name, is_bold, is_italic)| Some((self.find(name.as_ref()?)?, is_bold, is_italic)));
        let (family, is_bold, is_italic) = linked.unwrap_or((family, false, false));
        let choice = self.alone(family, cut);
        Choice { thickened: choice.thickened && !is_bold, sheared: choice.sheared && !is_italic, ..choice }
    }

    /// One face made to serve a cut, with no help from the others of its family.
    fn alone(&mut self, family: FamilyId, cut: Cut) -> Choice {
        match self.entry(family).face.weight_axis.filter(|_| cut.uses_axes) {
            Some(weights) => self.fitted(family, weights, false, cut),
            None => Choice { family, thickened: cut.is_bold(), sheared: cut.italic },
        }
    }

    /// The face to draw one grapheme cluster with.
    pub fn choose(&mut self, request: Request<'_>, cluster: &str) -> Choice {
        let (primary, cut) = (self.primary(request), request.cut);
        let covers =
            |face: &Face| cluster.chars().all(|character| face.covers(character) || is_ignorable(character));
        let emoji = asks_for_emoji(cluster);
        // An author who sets a one-colour emoji font means it, unless the text insists on colour.
        let chosen_by_author = Some(primary.family) != self.built_in && !cluster.contains('\u{FE0F}');
        if (!emoji || chosen_by_author) && covers(self.face(primary)) {
            return primary;
        }
        let first = cluster.chars().next().unwrap_or_default();
        let mut search = |accepts: &dyn Fn(&Face) -> bool| {
            let listed = request.families.iter().find_map(|family| {
                self.matches(family, cut).iter().copied().find(|&choice| accepts(self.face(choice)))
            });
            let bundled = listed.or_else(|| {
                self.chain(request.font).iter().find_map(|&family| {
                    [self.styled(family, cut), self.alone(family, cut)]
                        .into_iter()
                        .find(|&choice| accepts(self.face(choice)))
                })
            });
            #[cfg(feature = "system-fonts")]
            let bundled = bundled.or_else(|| {
                let installed = self.system_fallback(first, emoji)?;
                Some(self.alone(installed, cut)).filter(|&choice| accepts(self.face(choice)))
            });
            bundled
        };
        emoji
            .then(|| search(&|face| face.has_color && covers(face)))
            .flatten()
            .or_else(|| search(&covers))
            .or_else(|| search(&|face| face.covers(first)))
            .unwrap_or(primary)
    }

    pub fn report_missing_glyphs(&mut self, choice: Choice, text: &str) {
        let face = Arc::clone(self.face(choice));
        for character in text.chars().filter(|&character| !face.covers(character) && !is_ignorable(character))
        {
            self.problems.report(FontProblem::MissingGlyph(character));
        }
    }
}
