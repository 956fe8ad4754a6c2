//! UXML attributes, read by Unity's rules: a value that does not parse is its type's zero.

use std::sync::Arc;

use uitk_asset::{AssetRef, Color, Name};
use uitk_text::TextDirection;

use crate::{Element, ElementId, Result, Ui};

impl Ui {
    /// Sets an attribute, written as in UXML. One that the element's type does not know is ignored.
    pub fn set_attribute(&mut self, element: ElementId, name: &str, value: &str) -> Result {
        let node = self.tree.resolve(element)?;
        self.tree[node].own_texts.set(name, true);
        self.apply_attribute(element, Attribute::new(name, &Name::new(value)))
    }

    pub(crate) fn apply_attribute(&mut self, id: ElementId, attribute: Attribute) -> Result {
        if matches!(attribute.name, "data-source" | "data-source-path") {
            return self.set_source_attribute(id, attribute);
        }
        let element = &mut self.edit(id)?;
        match attribute.name {
            "name" => element.set_name(attribute.as_str()),
            "enabled" => element.set_enabled(attribute.bool()),
            "picking-mode" | "pickingMode" => {
                element.set_pickable(attribute.choice([("Position", true), ("Ignore", false)]))
            }
            "language-direction" => element.set_text_direction(attribute.choice([
                ("Inherit", None),
                ("LTR", Some(TextDirection::LeftToRight)),
                ("RTL", Some(TextDirection::RightToLeft)),
            ])),
            "focusable" => {
                element.focusing().is_focusable = attribute.bool();
                element
            }
            "tabindex" => {
                element.focusing().tab_index = attribute.integer().try_into().unwrap_or(0);
                element
            }
            "focus-index" => {
                let focusing = element.focusing();
                focusing.tab_index = attribute.integer().try_into().unwrap_or(0);
                focusing.is_focusable = focusing.tab_index >= 0;
                element
            }
            _ => element.annotate(attribute),
        };
        self.lend_control(id.node, |control, ui| control.set_attribute(ui, id, attribute)).unwrap_or(Ok(()))
    }
}

/// An attribute of an element.
#[derive(Clone, Copy, Debug)]
pub struct Attribute<'a> {
    /// Its name, such as `high-value`.
    pub name: &'a str,
    value: &'a Name,
}

impl<'a> Attribute<'a> {
    pub(crate) fn new(name: &'a str, value: &'a Name) -> Self {
        Self { name, value }
    }

    /// The value as written.
    pub fn as_str(self) -> &'a str {
        self.value
    }

    /// The value as written, shared with the document.
    pub fn text(self) -> Arc<str> {
        self.value.to_shared()
    }

    /// Whether it is `true`, in any letter case.
    pub fn bool(self) -> bool {
        self.value.trim().eq_ignore_ascii_case("true")
    }

    /// A whole number.
    pub fn integer(self) -> i64 {
        self.value.trim().parse().unwrap_or(0)
    }

    /// A finite number.
    pub fn float(self) -> f32 {
        self.floats::<1>()[0]
    }

    /// Exactly `N` finite numbers with commas between them, as vectors and rectangles are written.
    pub fn floats<const N: usize>(self) -> [f32; N] {
        let number = |text: &str| text.trim().parse().ok().filter(|number: &f32| number.is_finite());
        let numbers: Option<Vec<f32>> = self.value.split(',').map(number).collect();
        numbers.and_then(|numbers| numbers.try_into().ok()).unwrap_or([0.0; N])
    }

    /// The items between its commas, trimmed, in which `%2C` stands for a comma. An empty value has none.
    pub fn list(self) -> impl Iterator<Item = String> {
        let items = self.as_str().split(',').filter(move |_| !self.value.is_empty());
        items.map(|item| item.trim().replace("%2C", ","))
    }

    /// Whether this is the value that the document gives `element`. Any other may hold what a player wrote.
    pub fn is_written_on(self, element: Element) -> bool {
        element.attribute(self.name) == Some(self.as_str())
    }

    /// A colour.
    pub fn color(self) -> Color {
        Color::from_css(self.value.trim()).unwrap_or_default()
    }

    /// The image, font or document that it refers to.
    pub fn asset(self) -> AssetRef {
        AssetRef((!self.value.is_empty()).then(|| self.value.clone()))
    }

    /// The member of an enum that it names, in any letter case or by position; otherwise the first.
    pub fn choice<T: Copy, const N: usize>(self, members: [(&str, T); N]) -> T {
        const { assert!(N > 0, "an enum has members") };
        let text = self.value.trim();
        let named = members.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        named.or_else(|| members.get(text.parse::<usize>().ok()?)).unwrap_or(&members[0]).1
    }
}
