//! Setting an element's property from data.

use uitk_asset::{Color, PropertyName, Token, Unit};

use super::convert::{coerce, mismatch, to_text};
use crate::{Data, ElementId, Error, Result, Ui, escape_markup};

pub(super) const ITEMS_PROPERTY: &str = "itemsSource";

impl Ui {
    pub(super) fn set_bound_property(&mut self, element: ElementId, property: &str, value: Data) -> Result {
        if let Some(name) = property.strip_prefix("style.") {
            return self.set_bound_style(element, name, &value);
        }
        let is_on = || Ok::<_, Error>(coerce(value.clone(), &Data::Bool(true))? == true);
        match property {
            "value" => self.set_value(element, coerce(value, &self.value(element)?)?),
            ITEMS_PROPERTY => self.set_attribute(element, "item-count", &to_text(&coerce(value, &0.into())?)),
            "enabledSelf" => self.set_attribute(element, "enabled", &is_on()?.to_string()),
            "visible" => self.set_bound_style(element, "visibility", &is_on()?.into()),
            _ => self.set_bound_attribute(element, &kebab_case(property), to_text(&value)),
        }
    }

    /// Data is often what a player wrote, so it is markup only where the document asks for that.
    fn set_bound_attribute(&mut self, id: ElementId, attribute: &str, text: String) -> Result {
        let element = self.get(id)?;
        let allows_markup = element
            .attribute("enable-rich-text")
            .is_some_and(|flag| flag.trim().eq_ignore_ascii_case("true"));
        let needs_escaping = match attribute {
            _ if allows_markup => false,
            "text" if element.text().is_some() => {
                return self.edit(id).map(|mut label| _ = label.set_plain_text(text));
            }
            // There it is the older name of `value`, which is never markup.
            "text" => !element.has_class("unity-base-text-field"),
            _ => matches!(attribute, "label" | "title" | "header-title"),
        };
        self.set_attribute(id, attribute, &if needs_escaping { escape_markup(&text) } else { text })
    }

    fn set_bound_style(&mut self, element: ElementId, script_name: &str, value: &Data) -> Result {
        // One property has another name in scripts than in USS.
        let name = kebab_case(script_name.strip_suffix("AndWeight").unwrap_or(script_name));
        let name = PropertyName::from_name(&name).or_else(|| PropertyName::from_name(&format!("-{name}")));
        let name = name.ok_or_else(|| Error::NoSuchProperty(script_name.into()))?;
        let element = &mut self.edit(element)?;
        if value.is_null() {
            name.longhands().iter().for_each(|property| _ = element.style().remove(*property));
            return Ok(());
        }
        let longhands = readings(value).iter().find_map(|tokens| name.parse(tokens));
        for (property, value) in longhands.ok_or_else(|| mismatch(value, name.syntax()))? {
            element.style().set(property, value);
        }
        Ok(())
    }
}

/// What a value could mean in USS, the likeliest first.
fn readings(value: &Data) -> Vec<Vec<Token>> {
    let keywords = |words: [&str; 3]| words.map(|word| vec![Token::Ident(word.into())]).to_vec();
    let number =
        |value: &Data| value.as_f64().map(|number| number as f32).filter(|number| number.is_finite());
    match value {
        Data::Bool(true) => keywords(["flex", "visible", "true"]),
        Data::Bool(false) => keywords(["none", "hidden", "false"]),
        Data::String(text) => {
            let color = Color::from_css(text).map(|color| vec![Token::Color(color)]);
            color
                .into_iter()
                .chain([
                    text.split_whitespace().map(word).collect(),
                    vec![Token::Asset(text.as_str().into())],
                ])
                .collect()
        }
        Data::Object(channels) => {
            let channel = |name| channels.get(name).and_then(number);
            let color = || {
                Some(Color::from_fractions([
                    channel("r")?,
                    channel("g")?,
                    channel("b")?,
                    channel("a").unwrap_or(1.0),
                ]))
            };
            color().map(|color| vec![Token::Color(color)]).into_iter().collect()
        }
        _ => {
            let numbers = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            let in_unit = |unit: Option<Unit>| {
                let token =
                    |number| unit.map_or(Token::Number(number), |unit| Token::Dimension(number, unit));
                numbers.iter().map(|value| number(value).map(token)).collect()
            };
            [None, Some(Unit::Px), Some(Unit::Deg), Some(Unit::S)].into_iter().filter_map(in_unit).collect()
        }
    }
}

/// A number with its unit, a hex colour, or a keyword, which may be spelt as a Rust or C# variant is.
fn word(text: &str) -> Token {
    let (digits, suffix) =
        text.split_at(text.trim_end_matches(|last: char| last.is_alphabetic() || last == '%').len());
    match (digits.parse().ok().filter(|number: &f32| number.is_finite()), Unit::from_suffix(suffix)) {
        (Some(number), Some(unit)) => Token::Dimension(number, unit),
        (Some(number), None) if suffix.is_empty() => Token::Number(number),
        _ => Color::from_css(text).map_or_else(|| Token::Ident(kebab_case(text).into()), Token::Color),
    }
}

/// `highValue` and `SpaceBetween` as `high-value` and `space-between`.
pub(super) fn kebab_case(name: &str) -> String {
    let mut kebab = String::new();
    for character in name.chars() {
        if character.is_ascii_uppercase() && !kebab.is_empty() {
            kebab.push('-');
        }
        kebab.push(character.to_ascii_lowercase());
    }
    kebab
}
