//! Translating the texts of documents.

use rustc_hash::FxHashMap;
use uitk_asset::{Change, MAX_ATTRIBUTES, Name};

use crate::{Attribute, ElementId, Error, Result, Ui};

/// The attributes whose values are shown to the player.
const TEXT_ATTRIBUTES: [&str; 6] = ["text", "label", "title", "tooltip", "placeholder-text", "header-title"];

/// The game's translations for one locale.
pub trait Translator: Send {
    /// The language, such as `ja` or `sr-Cyrl`. It picks local letter forms and system fonts.
    fn locale(&self) -> &str;

    /// The text to show, or `None` to show what the document says.
    ///
    /// For an attribute or a choice, `table` is empty and `key` is its value. For a `LocalizedString`
    /// binding they are its `table` and `entry`.
    fn translate(&self, table: &str, key: &str) -> Option<String>;

    /// The names of the bundle's fonts to try first for the characters that a text's own fonts lack.
    fn fallback_fonts(&self) -> Vec<String> {
        Vec::new()
    }
}

/// Which of an element's [`TEXT_ATTRIBUTES`] and `value` code, data or the player has set, so that a new locale
/// or a reload leaves them alone.
#[derive(Clone, Copy, Default)]
pub(crate) struct OwnTexts(u8);

impl OwnTexts {
    fn bit(attribute: &str) -> u8 {
        let mut known = TEXT_ATTRIBUTES.iter().chain(&["value"]);
        known.position(|known| *known == attribute).map_or(0, |position| 1 << position)
    }

    pub fn set(&mut self, attribute: &str, is_own: bool) {
        self.0 = if is_own { self.0 | Self::bit(attribute) } else { self.0 & !Self::bit(attribute) };
    }

    pub fn contains(self, attribute: &str) -> bool {
        self.0 & Self::bit(attribute) != 0
    }
}

#[derive(Clone)]
struct LocalizedString {
    attribute: String,
    table: String,
    key: String,
}

#[derive(Default)]
pub(crate) struct Localization {
    translator: Option<Box<dyn Translator>>,
    strings: FxHashMap<ElementId, Vec<LocalizedString>>,
}

impl Localization {
    pub fn forget(&mut self, element: ElementId) {
        self.strings.remove(&element);
    }

    fn translate(&self, table: &str, key: &str) -> Option<Name> {
        self.translator.as_ref()?.translate(table, key).map(Name::from)
    }
}

impl Ui {
    /// Installs translations, or with `None` goes back to what the documents say. It acts at once on every
    /// element, and on those made later. A text that code or a data binding has set is left alone.
    pub fn set_translator(&mut self, translator: Option<Box<dyn Translator>>) {
        self.set_language(translator.as_ref().map(|translator| translator.locale()));
        self.localization.translator = translator;
        self.update_fallback_fonts();

        for element in self.tree.ids().collect::<Vec<_>>() {
            let strings = self.localization.strings.get(&element).cloned().unwrap_or_default();
            let others = strings
                .iter()
                .map(|string| string.attribute.as_str())
                .filter(|name| !TEXT_ATTRIBUTES.contains(name));
            for attribute in others.chain(TEXT_ATTRIBUTES) {
                let outcome = self.retranslate(element, attribute);
                self.report_failure(element, outcome);
            }
        }
    }

    /// Has an attribute, such as `text` or `label`, show a translation in every locale, as a `LocalizedString`
    /// binding does. With an empty `table`, a key that has no translation shows as it is.
    pub fn localize(&mut self, element: ElementId, attribute: &str, table: &str, key: &str) -> Result {
        let node = self.tree.resolve(element)?;
        self.tree[node].own_texts.set(attribute, false);
        let strings = self.localization.strings.entry(element).or_default();
        strings.retain(|string| string.attribute != attribute);
        if strings.len() >= MAX_ATTRIBUTES {
            return Err(Error::OverLimit { what: "localised strings on the element", limit: MAX_ATTRIBUTES });
        }
        strings.push(LocalizedString { attribute: attribute.into(), table: table.into(), key: key.into() });
        self.retranslate(element, attribute)
    }

    pub(crate) fn update_fallback_fonts(&mut self) {
        let of_locale =
            self.localization.translator.iter().flat_map(|translator| translator.fallback_fonts());
        let fonts: Vec<_> =
            of_locale.map(Name::from).chain(self.settings.fallback_fonts.iter().cloned()).collect();
        self.text.set_panel_fallbacks(&fonts);
        self.invalidate_all(Change::TEXT);
    }

    /// Applies an attribute that a document has, translated if it is a text.
    pub(crate) fn apply_written_attribute(&mut self, element: ElementId, name: &str, value: &Name) -> Result {
        let is_text = self.localization.translator.is_some() && TEXT_ATTRIBUTES.contains(&name);
        let translation = is_text.then(|| self.localization.translate("", value)).flatten();
        self.apply_text(element, name, translation.as_ref().unwrap_or(value))
    }

    /// Applies an attribute that a document has changed, unless code or a `LocalizedString` overrules it.
    pub(crate) fn rewrite_attribute(&mut self, element: ElementId, name: &str, value: &Name) -> Result {
        let mut strings = self.localization.strings.get(&element).into_iter().flatten();
        if self.tree[self.tree.resolve(element)?].own_texts.contains(name) {
            Ok(())
        } else if strings.any(|string| string.attribute == name) {
            self.retranslate(element, name)
        } else if value.is_empty() {
            self.apply_text(element, name, value)
        } else {
            self.apply_written_attribute(element, name, value)
        }
    }

    /// Undoes [`localize`](Self::localize), if that was last called with this key. The text stays.
    pub(crate) fn delocalize(&mut self, element: ElementId, attribute: &str, key: &str) {
        if let Some(strings) = self.localization.strings.get_mut(&element) {
            strings.retain(|string| (string.attribute.as_str(), string.key.as_str()) != (attribute, key));
        }
    }

    fn apply_text(&mut self, element: ElementId, name: &str, value: &Name) -> Result {
        self.apply_attribute(element, Attribute::new(name, value))?;
        let node = self.tree.resolve(element)?;
        self.tree[node].own_texts.set(name, false);
        Ok(())
    }

    fn retranslate(&mut self, element: ElementId, attribute: &str) -> Result {
        let Some(node) =
            self.tree.resolve(element).ok().filter(|node| !self.tree[*node].own_texts.contains(attribute))
        else {
            return Ok(());
        };
        let mut strings = self.localization.strings.get(&element).into_iter().flatten();
        let string = strings.find(|string| string.attribute == attribute).cloned();
        let translation =
            string.as_ref().and_then(|string| self.localization.translate(&string.table, &string.key));
        match (translation, self.element(node).attribute(attribute).map(Name::new)) {
            (Some(translation), _) => self.apply_text(element, attribute, &translation),
            (None, Some(written)) => self.apply_written_attribute(element, attribute, &written),
            (None, None) => string.map_or(Ok(()), |LocalizedString { table, key, .. }| {
                self.apply_text(element, attribute, &Name::new(if table.is_empty() { &key } else { "" }))
            }),
        }
    }
}
