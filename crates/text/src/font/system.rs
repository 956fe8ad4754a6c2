//! Installed fonts: by name, and as the last resort for a character.

use std::sync::Arc;

use fontique::{
    Attributes, Collection, CollectionOptions, FontStyle, FontWeight, GenericFamily, QueryFont, QueryStatus,
    Script, SourceCache,
};
use rustc_hash::FxHashMap;
use uitk_asset::FontFamily;

use super::families::imitating_as_css;
use super::{Choice, Cut, FamilyId, File, FontLibrary, face, plain_settings};

const MAX_REMEMBERED_CHARACTERS: usize = 16_384;

#[derive(Default)]
pub(crate) struct SystemFonts {
    pub disabled: bool,
    pub language: String,
    /// Reading the system's list of fonts takes milliseconds, so it waits for the first miss.
    collection: Option<Collection>,
    files: SourceCache,
    /// By the id of the file and the index in it.
    opened: FxHashMap<(u64, u32), Option<FamilyId>>,
    /// The same, for the faces that `font-family` has named.
    named: FxHashMap<(u64, u32), Option<FamilyId>>,
    /// By character, and whether it is wanted as an emoji.
    answers: FxHashMap<(char, bool), Option<FamilyId>>,
}

fn installed() -> Collection {
    Collection::new(CollectionOptions { shared: false, system_fonts: true })
}

impl SystemFonts {
    pub fn forget(&mut self) {
        self.opened.clear();
        self.named.clear();
        self.answers.clear();
    }

    pub(super) fn by_name(&mut self, family: &str, style: &str) -> Option<(File, u32)> {
        if self.disabled {
            return None;
        }
        let style = style.to_ascii_lowercase().replace([' ', '-'], "");
        let weights = [
            ("thin", 100),
            ("extralight", 200),
            ("light", 300),
            ("medium", 500),
            ("semibold", 600),
            ("extrabold", 800),
            ("bold", 700),
            ("black", 900),
        ];
        let weight: u16 =
            weights.into_iter().find(|(name, _)| style.contains(name)).map_or(400, |(_, weight)| weight);
        let slanted = style.contains("italic") || style.contains("oblique");
        let mut query = self.collection.get_or_insert_with(installed).query(&mut self.files);
        query.set_families([family]);
        let style = if slanted { FontStyle::Italic } else { FontStyle::Normal };
        query.set_attributes(Attributes {
            weight: FontWeight::new(weight.into()),
            style,
            ..Attributes::default()
        });
        query.first_available_font().map(|font| (Arc::new(font.blob) as File, font.index))
    }

    /// The font that the system prefers for `character`.
    fn find(&mut self, character: char, as_emoji: bool) -> Option<QueryFont> {
        let collection = self.collection.get_or_insert_with(installed);
        let script = Script::from_bytes(harfrust::unicode::script(character.into()).tag().to_be_bytes());
        let mut families: Vec<_> =
            collection.generic_families(GenericFamily::Emoji).filter(|_| as_emoji).collect();
        families.extend(collection.fallback_families((script, self.language.as_str())));
        families.extend(collection.fallback_families(script));
        for generic in [GenericFamily::SansSerif, GenericFamily::Math, GenericFamily::Emoji] {
            families.extend(collection.generic_families(generic));
        }
        let mut query = collection.query(&mut self.files);
        query.set_families(families);
        let mut found = None;
        query.matches_with(|font| {
            if font.charmap().and_then(|charmap| charmap.map(character)).is_some_and(|glyph| glyph != 0) {
                found = Some(font.clone());
                return QueryStatus::Stop;
            }
            QueryStatus::Continue
        });
        found
    }
}

impl FontLibrary {
    pub(super) fn match_installed(&mut self, family: &FontFamily, cut: Cut) -> Option<Choice> {
        if self.system.disabled {
            return None;
        }
        let collection = self.system.collection.get_or_insert_with(installed);
        let id = match GenericFamily::parse(&family.0.to_ascii_lowercase()) {
            Some(generic) => collection.generic_families(generic).next(),
            None => collection.family_id(&family.0),
        };
        let family = collection.family(id?)?;
        let style = if cut.italic { FontStyle::Italic } else { FontStyle::Normal };
        let info = family.match_font(Default::default(), style, FontWeight::new(cut.weight.into()), false)?;
        let file = info.load(Some(&mut self.system.files))?;
        let key = (file.id(), info.index());
        let known = self.system.named.get(&key).copied();
        let font = known.unwrap_or_else(|| {
            self.open(face::read(Arc::new(file), info.index()), imitating_as_css(&plain_settings()))
        });
        self.system.named.insert(key, font);
        let weights = self.entry(font?).face.weight_axis.unwrap_or([info.weight().value(); 2]);
        Some(self.fitted(font?, weights, info.style() != FontStyle::Normal, cut))
    }

    pub(super) fn system_fallback(&mut self, character: char, as_emoji: bool) -> Option<FamilyId> {
        if self.system.disabled {
            return None;
        }
        if let Some(&answer) = self.system.answers.get(&(character, as_emoji)) {
            return answer;
        }
        let answer = self.system.find(character, as_emoji).and_then(|font| {
            let key = (font.blob.id(), font.index);
            let known = self.system.opened.get(&key).copied();
            let family = known.unwrap_or_else(|| self.open_fallback(Arc::new(font.blob), font.index));
            self.system.opened.insert(key, family);
            family
        });
        if self.system.answers.len() == MAX_REMEMBERED_CHARACTERS {
            self.system.answers.clear();
        }
        self.system.answers.insert((character, as_emoji), answer);
        answer
    }
}
