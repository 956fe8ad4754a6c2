//! Translations, in [Fluent](https://projectfluent.org).

use fluent_bundle::FluentResource;
use fluent_bundle::concurrent::FluentBundle;
use serde::{Deserialize, Serialize};
use uitk::{Translator, Ui};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Language {
    English,
    Deutsch,
}

impl Language {
    /// Switches the running UI to this language.
    pub fn install(self, ui: &mut Ui) {
        let (locale, source) = match self {
            Self::English => ("en", include_str!("locales/en.ftl")),
            Self::Deutsch => ("de", include_str!("locales/de.ftl")),
        };
        let mut messages = FluentBundle::new_concurrent(vec![locale.parse().expect("a language tag")]);
        messages.add_resource_overriding(FluentResource::try_new(source.into()).expect("valid Fluent"));
        ui.set_translator(Some(Box::new(Fluent { locale, messages })));
    }
}

struct Fluent {
    locale: &'static str,
    messages: FluentBundle<FluentResource>,
}

impl Translator for Fluent {
    fn locale(&self) -> &str {
        self.locale
    }

    /// A key names a message, as in `sword`, or one of its attributes, as in `sword.story`.
    fn translate(&self, _table: &str, key: &str) -> Option<String> {
        let pattern = match key.split_once('.') {
            Some((message, name)) => self.messages.get_message(message)?.get_attribute(name)?.value(),
            None => self.messages.get_message(key)?.value()?,
        };
        Some(self.messages.format_pattern(pattern, None, &mut Vec::new()).into())
    }
}
