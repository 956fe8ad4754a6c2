//! Fonts by name. A font is opened when it is first needed.

mod choose;
mod face;
mod families;
mod instance;
mod problem;
#[cfg(feature = "system-fonts")]
mod system;

use std::path::Path;
use std::sync::Arc;

pub(crate) use choose::{Choice, Cut, Request, is_ignorable};
pub(crate) use face::{BOLD_GROWTH, Face, Marker};
pub(crate) use families::MAX_FAMILIES;
use problem::Problems;
pub use problem::{FontProblem, InvalidFont};
use rustc_hash::FxHashMap;
use uitk_asset::{Bundle, Font, FontFamily, FontMetrics, FontSource, Name};

type File = Arc<dyn AsRef<[u8]> + Send + Sync>;

static INTER: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");
/// Unity's default font is Inter with lines 1.2099 em high, where the file says 1.2102. That is a whole
/// pixel at some sizes.
const INTER_METRICS: FontMetrics =
    FontMetrics { ascent: 0.96875, descent: 0.24115, line_height: 1.2099, tab_width: 0.28125 };

/// How many of a font's and the panel's fallbacks are tried. Each font in use keeps its own list of them.
const MAX_FALLBACKS: usize = 256;

/// An index into the library.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FamilyId(u32);

/// What a `<font>` tag names.
pub(crate) enum TagFont {
    Asset(FamilyId),
    Family(FontFamily),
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
    pub css: families::Families,
    families: Vec<Family>,
    /// By the variable font, the step of its weight, and whether it leans.
    instances: FxHashMap<(FamilyId, Option<u16>, bool), FamilyId>,
    /// The id of the first face. Ids are not reused, so a stale glyph key finds nothing.
    first_id: u32,
    /// `None` for a font that is in the bundle but broken.
    named: FxHashMap<Name, Option<FamilyId>>,
    /// The names that `<font>` tags stand for, made for the first tag.
    stems: Option<FxHashMap<String, Name>>,
    built_in: Option<FamilyId>,
    added: Vec<(File, Option<FamilyId>)>,
    #[cfg(feature = "system-fonts")]
    pub system: system::SystemFonts,
}

fn plain_settings() -> Font {
    Font::new(FontSource::File { file: "".into(), index: 0 })
}

/// The fonts' names, by their file stems in lower case. Of two with one stem, the first wins.
fn names_by_stem(bundle: &Bundle) -> FxHashMap<String, Name> {
    let names = bundle.fonts.keys().rev();
    let stems = names.filter_map(|name| Some((Path::new(name).file_stem()?.to_str()?, name.as_str())));
    let stems = stems.chain([("default", Font::DEFAULT)]);
    stems.map(|(stem, name)| (stem.to_ascii_lowercase(), Name::new(name))).collect()
}

impl FontLibrary {
    /// Closes every font, so that names are looked up afresh.
    pub fn reset(&mut self) {
        self.first_id += self.families.len() as u32;
        self.families.clear();
        self.named.clear();
        self.stems = None;
        self.instances.clear();
        self.css.forget();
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

    pub fn open_faces(&self) -> usize {
        self.families.len()
    }

    pub fn face_by_id(&self, id: u32) -> Option<&Face> {
        Some(&self.families.get(id.checked_sub(self.first_id)? as usize)?.face)
    }

    /// The font of that name, or else the built-in one.
    pub fn family(&mut self, name: Option<&Name>) -> FamilyId {
        name.and_then(|name| self.find(name)).unwrap_or_else(|| self.built_in())
    }

    /// `<font>` names the family of an `@font-face` rule, or else a font as Unity's resources do, without its
    /// folder and extension.
    pub fn font_of_tag(&mut self, tag: &str) -> Option<TagFont> {
        if let Some(rule) = self.css.rules_of(tag).next() {
            return Some(TagFont::Family(FontFamily(rule.family.clone())));
        }
        let stems = self.stems.get_or_insert_with(|| names_by_stem(&self.bundle));
        let name = stems.get(&tag.to_ascii_lowercase()).cloned().unwrap_or_else(|| Name::new(tag));
        self.find(&name).map(TagFont::Asset)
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
        while let Some(next) = pending.pop().filter(|_| chain.len() <= MAX_FALLBACKS) {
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
