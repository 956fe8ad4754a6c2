//! TextElement and Label.

use crate::{Attribute, Control, ElementMut};

pub(super) struct TextElement;

impl TextElement {
    pub fn new(element: &mut ElementMut) -> Self {
        element.set_text("");
        Self
    }
}

impl Control for TextElement {
    fn set_attribute(&mut self, element: &mut ElementMut, attribute: Attribute) {
        match attribute.name {
            "text" => element.set_text(attribute.text()),
            "enable-rich-text" => element.set_rich_text(attribute.bool()),
            "parse-escape-sequences" => element.set_parses_escapes(attribute.bool()),
            _ => element,
        };
    }
}
