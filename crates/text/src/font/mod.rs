//! Fonts by name, and the choice of a font for each cluster. A font is opened when it is first needed.
//!
//! The order of fallback is: the font, its own fallbacks depth first, the panel's, those added to the
//! engine, the built-in font, the system's. It depends on nothing that was shaped before.

mod face;
mod problem;
#[cfg(feature = "system-fonts")]
mod system;

use std::sync::Arc;

pub(crate) use face::{BOLD_GROWTH, Face, Marker};
use icu_properties::CodePointSetData;
use icu_properties::props::{DefaultIgnorableCodePoint, EmojiPresentation};
use problem::Problems;
pub use problem::{FontProblem, InvalidFont};
use rustc_hash::FxHashMap;
use uitk_asset::{Bundle, Font, FontMetrics, FontSource, Name};

type File = Arc<dyn AsRef<[u8]> + Send + Sync>;

static INTER: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
/// Unity's default font is Inter with lines 1.2099 em high, where the file says 1.2102. That is a whole
/// pixel at some sizes.
const INTER_METRICS: FontMetrics =
    FontMetrics { ascent: 0.96875, descent: 0.24115, line_height: 1.2099, tab_width: 0.28125 };

/// An index into the library.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct FamilyId(u32);

/// A face, and the styles that it has to imitate.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Choice {
    family: FamilyId,
    pub thickened: bool,
    pub sheared: bool,
}

struct Family {
    face: Arc<Face>,
    settings: Arc<Font>,
    /// Itself, then every font to try after it, the system's aside.
    chain: Option<Arc<[FamilyId]>>,
}

#[derive(Default)]
pub(crate) struct FontLibrary {
    pub bundle: Bundle,
    pub problems: Problems,
    pub panel_fallbacks: Vec<Name>,
    families: Vec<Family>,
    /// The id of the first face. Ids are not reused, so a stale glyph key finds nothing.
    first_id: u32,
    /// `None` for a font that is in the bundle but broken.
    named: FxHashMap<Name, Option<FamilyId>>,
    built_in: Option<FamilyId>,
    added: Vec<(File, Option<FamilyId>)>,
    #[cfg(feature = "system-fonts")]
    pub system: system::SystemFonts,
}

pub(crate) fn is_ignorable(character: char) -> bool {
    !character.is_ascii() && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
}

fn asks_for_emoji(cluster: &str) -> bool {
    let by_default = |character| CodePointSetData::new::<EmojiPresentation>().contains(character);
    !cluster.is_ascii()
        && (cluster.contains('\u{FE0F}') || cluster.contains(by_default) && !cluster.contains('\u{FE0E}'))
}

fn plain_settings() -> Font {
    Font::new(FontSource::File { file: "".into(), index: 0 })
}

impl FontLibrary {
    /// Closes every font, so that names are looked up afresh.
    pub fn reset(&mut self) {
        self.first_id += self.families.len() as u32;
        self.families.clear();
        self.named.clear();
        self.built_in = None;
        self.added.iter_mut().for_each(|(_, family)| *family = None);
        self.problems.forget();
        #[cfg(feature = "system-fonts")]
        self.system.forget();
    }

    pub fn add_fallback(&mut self, file: File) -> Result<(), InvalidFont> {
        let family = self.open_fallback(file.clone(), 0).ok_or(InvalidFont)?;
        self.added.push((file, Some(family)));
        self.families.iter_mut().for_each(|family| family.chain = None);
        Ok(())
    }

    pub fn face(&self, choice: Choice) -> &Arc<Face> {
        &self.entry(choice.family).face
    }

    pub fn face_by_id(&self, id: u32) -> Option<&Face> {
        Some(&self.families.get(id.checked_sub(self.first_id)? as usize)?.face)
    }

    /// The font of that name, or else the built-in one.
    pub fn family(&mut self, name: Option<&Name>) -> FamilyId {
        name.and_then(|name| self.find(name)).unwrap_or_else(|| self.built_in())
    }

    /// `<font>` names a font as Unity's resources do, without its folder and extension.
    pub fn family_of_tag(&mut self, tag: &str) -> Option<FamilyId> {
        let has_stem = |name: &&String| {
            std::path::Path::new(name).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(tag))
        };
        let name = self.bundle.fonts.keys().find(has_stem).map_or(tag, String::as_str);
        self.find(&Name::new(if tag.eq_ignore_ascii_case("default") { Font::DEFAULT } else { name }))
    }

    /// The family's own face for a style.
    pub fn primary(&mut self, family: FamilyId, bold: bool, italic: bool) -> Choice {
        let imitation = Choice { family, thickened: bold, sheared: italic };
        if !bold && !italic {
            return imitation;
        }
        let settings = Arc::clone(&self.entry(family).settings);
        [(&settings.bold_italic, true, true), (&settings.bold, true, false), (&settings.italic, false, true)]
            .into_iter()
            .filter(|&(_, is_bold, is_italic)| is_bold <= bold && is_italic <= italic)
            .find_map(|(name, is_bold, is_italic)| {
                Some(Choice {
                    family: self.find(name.as_ref()?)?,
                    thickened: bold && !is_bold,
                    sheared: italic && !is_italic,
                })
            })
            .unwrap_or(imitation)
    }

    /// The face to draw one grapheme cluster with.
    pub fn choose(&mut self, family: FamilyId, bold: bool, italic: bool, cluster: &str) -> Choice {
        let primary = self.primary(family, bold, italic);
        let covers =
            |face: &Face| cluster.chars().all(|character| face.covers(character) || is_ignorable(character));
        let emoji = asks_for_emoji(cluster);
        // An author who sets a one-colour emoji font means it, unless the text insists on colour.
        let chosen_by_author = Some(family) != self.built_in && !cluster.contains('\u{FE0F}');
        if (!emoji || chosen_by_author) && covers(self.face(primary)) {
            return primary;
        }
        let first = cluster.chars().next().unwrap_or_default();
        let mut search = |accepts: &dyn Fn(&Face) -> bool| {
            let bundled = self.chain(family).iter().find_map(|&family| {
                let styled = self.primary(family, bold, italic);
                [styled, Choice { family, thickened: bold, sheared: italic }]
                    .into_iter()
                    .find(|&choice| accepts(self.face(choice)))
            });
            #[cfg(feature = "system-fonts")]
            let bundled = bundled.or_else(|| {
                let choice =
                    Choice { family: self.system_fallback(first, emoji)?, thickened: bold, sheared: italic };
                accepts(self.face(choice)).then_some(choice)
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

    fn entry(&self, family: FamilyId) -> &Family {
        &self.families[family.0 as usize]
    }

    fn next_id(&self) -> u32 {
        self.first_id + self.families.len() as u32
    }

    fn open(&mut self, font: Option<harfrust::Font>, settings: Arc<Font>) -> Option<FamilyId> {
        let face = Face::new(self.next_id(), font?, &settings)?;
        Some(self.push(face, settings))
    }

    fn open_fallback(&mut self, file: File, index: u32) -> Option<FamilyId> {
        self.open(face::read_fallback(file, index), Arc::new(plain_settings()))
    }

    fn push(&mut self, face: Face, settings: Arc<Font>) -> FamilyId {
        self.families.push(Family { face: Arc::new(face), settings, chain: None });
        FamilyId(self.families.len() as u32 - 1)
    }

    fn built_in(&mut self) -> FamilyId {
        self.built_in.unwrap_or_else(|| {
            let settings = Font { metrics: Some(INTER_METRICS), ..plain_settings() };
            let face =
                face::read(Arc::new(INTER), 0).and_then(|font| Face::new(self.next_id(), font, &settings));
            let mut face = face.expect("the built-in font is valid");
            // Inter would turn `->` into an arrow and the x of `4x3` into a cross; Unity shows them as typed.
            face.contextual_alternates = false;
            let family = self.push(face, Arc::new(settings));
            *self.built_in.insert(family)
        })
    }

    fn find(&mut self, name: &Name) -> Option<FamilyId> {
        if let Some(&known) = self.named.get(name) {
            return known;
        }
        let family = match self.bundle.fonts.get(name.as_str()).cloned() {
            Some(settings) => self.open_asset(name, settings),
            None if name == Font::DEFAULT => Some(self.built_in()),
            None => {
                self.problems.report(FontProblem::MissingFont(name.clone()));
                return None;
            }
        };
        self.named.insert(name.clone(), family);
        family
    }

    fn open_asset(&mut self, name: &Name, settings: Arc<Font>) -> Option<FamilyId> {
        let file = match &settings.source {
            FontSource::File { file, index } => {
                self.bundle.files.get(file.as_str()).map(|bytes| (Arc::new(bytes.clone()) as File, *index))
            }
            #[cfg(feature = "system-fonts")]
            FontSource::System { family, style } => self.system.by_name(family, style),
            #[cfg(not(feature = "system-fonts"))]
            FontSource::System { .. } => None,
        };
        let problem = if file.is_some() { FontProblem::BrokenFont } else { FontProblem::MissingFont };
        let family = file.and_then(|(file, index)| self.open(face::read(file, index), settings));
        if family.is_none() {
            self.problems.report(problem(name.clone()));
        }
        family
    }

    fn chain(&mut self, family: FamilyId) -> Arc<[FamilyId]> {
        if let Some(chain) = &self.entry(family).chain {
            return Arc::clone(chain);
        }
        let panel_fallbacks = self.panel_fallbacks.clone();
        let mut pending: Vec<_> = panel_fallbacks.iter().rev().filter_map(|name| self.find(name)).collect();
        pending.push(family);
        let mut chain = Vec::new();
        while let Some(next) = pending.pop() {
            if !chain.contains(&next) {
                chain.push(next);
                let settings = Arc::clone(&self.entry(next).settings);
                pending.extend(settings.fallbacks.iter().rev().filter_map(|name| self.find(name)));
            }
        }
        for index in 0..self.added.len() {
            let (file, opened) = self.added[index].clone();
            self.added[index].1 = opened.or_else(|| self.open_fallback(file, 0));
            chain.extend(self.added[index].1);
        }
        chain.push(self.built_in());
        Arc::clone(self.families[family.0 as usize].chain.insert(chain.into()))
    }
}
