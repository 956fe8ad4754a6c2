//! Rich text for the inspector's labels. Whatever comes from the inspected panel is escaped here.

use std::fmt::Display;

use uitk_asset::Color;

use crate::{Element, escape_markup};

pub(super) const TYPE: &str = "#7cb7ff";
pub(super) const NAME: &str = "#f5b17f";
pub(super) const CLASS: &str = "#b7c7dd";
pub(super) const PROPERTY: &str = "#6fd3e8";
pub(super) const VARIABLE: &str = "#c9a7ff";
pub(super) const FAINT: &str = "#8b919c";
pub(super) const WARNING: &str = "#ff8f87";

/// No label needs more, however long a text or a value is.
const MAX_CHARACTERS: usize = 400;

/// On one line, and with no tag in it obeyed.
pub(super) fn plain(text: &str) -> String {
    let mut characters = text.chars().map(|character| if character.is_control() { ' ' } else { character });
    let start: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    escape_markup(&start) + if characters.next().is_some() { "…" } else { "" }
}

pub(super) fn colored(color: &str, text: &str) -> String {
    format!("<color={color}>{}</color>", plain(text))
}

/// USS text, with a swatch before it if it is a colour.
pub(super) fn value(text: &str) -> String {
    let Some([r, g, b, a]) = Color::from_css(text).map(Color::to_array) else { return plain(text) };
    let fill = format!("<color=#{r:02x}{g:02x}{b:02x}{a:02x}>■</color>");
    let swatch = format!("<nobr><mspace=1em>{fill}<space=-1em><color={FAINT}>□</color></mspace></nobr>");
    let opaque =
        text.strip_suffix("ff").filter(|rest| rest.len() == "#rrggbb".len() && rest.starts_with('#'));
    format!("{swatch}\u{a0}{}", plain(opaque.unwrap_or(text)))
}

/// A length to two decimals at most.
pub(super) fn pixels(length: f32) -> impl Display {
    (length * 100.0).round() / 100.0 + 0.0
}

/// An element as a selector. The classes of built-in controls are left out, unless nothing else tells it apart.
pub(super) fn title(element: Element) -> String {
    let mut title = colored(TYPE, element.type_name());
    if !element.name().is_empty() {
        title += &colored(NAME, &format!("#{}", element.name()));
    }
    let mut classes: Vec<_> = element.classes().filter(|class| !class.starts_with("unity-")).collect();
    if classes.is_empty() && element.name().is_empty() && element.type_name() == "VisualElement" {
        classes.extend(element.classes().last());
    }
    title + &colored(CLASS, &classes.iter().map(|class| format!(".{class}")).collect::<String>())
}
