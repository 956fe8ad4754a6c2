//! Button.

use std::any::Any;

use super::text::TextElement;
use crate::event::Clicked;
use crate::{Attribute, Clickable, Control, ElementId, EventContext, Focusing, Result, Ui};

pub(super) struct Button(TextElement);

impl Button {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let text = TextElement::new(ui, element)?;
        *ui.edit(element)?.focusing() = Focusing { is_focusable: true, ..Focusing::default() };
        Ok(Self(text))
    }
}

impl Control for Button {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        self.0.set_attribute(ui, element, attribute)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if Clickable::handle_with_submit(cx, event)? {
            let button = cx.current();
            cx.send(button, Clicked);
        }
        Ok(())
    }
}
