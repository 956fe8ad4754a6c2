//! TextElement and Label.

use crate::{Attribute, Control, ElementId, Result, Ui};

pub(super) struct TextElement;

impl TextElement {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        ui.edit(element)?.set_text("").focusing().tab_index = -1;
        Ok(Self)
    }
}

impl Control for TextElement {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        let element = &mut ui.edit(element)?;
        match attribute.name {
            "text" => element.set_text(attribute.text()),
            "enable-rich-text" => element.set_rich_text(attribute.bool()),
            "parse-escape-sequences" => element.set_parses_escapes(attribute.bool()),
            _ => element,
        };
        Ok(())
    }
}
