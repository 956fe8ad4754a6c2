//! Button.

use std::any::Any;

use super::text::TextElement;
use crate::event::{Clicked, PartTextChanged};
use crate::{Attribute, Clickable, Control, ElementId, EventContext, Focusing, Result, Ui};

pub(super) struct Button {
    text: TextElement,
    /// The image and the text element, while there is an icon.
    parts: Option<[ElementId; 2]>,
}

impl Button {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let text = TextElement::new(ui, element)?;
        *ui.edit(element)?.focusing() = Focusing { is_focusable: true, ..Focusing::default() };
        Ok(Self { text, parts: None })
    }

    fn set_icon(&mut self, ui: &mut Ui, element: ElementId, icon: &str) -> Result {
        let is_stale = |parts: &mut [ElementId; 2]| parts.iter().any(|part| ui.get(*part).is_err());
        if let Some(parts) = self.parts.take_if(|parts| icon.is_empty() || is_stale(parts)) {
            ui.edit(element)?.set_text_part(None);
            parts.into_iter().for_each(|part| _ = ui.remove(part));
        }
        if self.parts.is_none() && !icon.is_empty() {
            let [image, text] = ["Image", "TextElement"].map(|type_name| ui.create(type_name));
            ui.edit(image)?.set_owner(element).add_class("unity-button__image");
            ui.edit(text)?.set_owner(element);
            ui.edit(element)?.insert_part(0, image)?.insert_part(1, text)?.set_text_part(Some(text));
            self.parts = Some([image, text]);
        }
        if let Some([image, _]) = self.parts {
            ui.set_attribute(image, "source", icon)?;
        }
        self.update_classes(ui, element)
    }

    fn update_classes(&self, ui: &mut Ui, element: ElementId) -> Result {
        let has_no_text = ui.get(element)?.text().is_none_or(str::is_empty);
        ui.edit(element)?
            .set_class("unity-button--with-icon", self.parts.is_some())
            .set_class("unity-button--with-icon-only", self.parts.is_some() && has_no_text);
        Ok(())
    }
}

impl Control for Button {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "icon-image" => self.set_icon(ui, element, attribute.as_str()),
            _ => self.text.set_attribute(ui, element, attribute),
        }
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let button = cx.current();
        if Clickable::handle_with_submit(cx, event)? {
            cx.send(button, Clicked);
        } else if event.is::<PartTextChanged>() {
            self.update_classes(cx, button)?;
        }
        Ok(())
    }
}
