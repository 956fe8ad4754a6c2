//! Button.

use std::any::Any;

use super::text::TextElement;
use crate::event::Clicked;
use crate::{Attribute, Clickable, Control, ElementMut, EventContext, Result};

pub(super) struct Button(TextElement);

impl Button {
    pub fn new(element: &mut ElementMut) -> Self {
        Self(TextElement::new(element))
    }
}

impl Control for Button {
    fn set_attribute(&mut self, element: &mut ElementMut, attribute: Attribute) {
        self.0.set_attribute(element, attribute);
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if Clickable::handle(cx, event)? {
            let button = cx.current();
            cx.send(button, Clicked);
        }
        Ok(())
    }
}
