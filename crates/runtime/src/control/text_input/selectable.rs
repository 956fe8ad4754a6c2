//! A label whose text can be selected and copied.

use std::any::Any;

use super::selecting::Selecting;
use super::view::SELECTABLE_CLASS;
use crate::control::text::TextElement;
use crate::event::{CustomStyleResolved, FocusOut, KeyDown, PointerDown, PointerMove, PointerUp};
use crate::{Attribute, Control, ElementId, EventContext, Key, Modifiers, Result, Ui};

/// The control of a Label or a TextElement. It holds nothing until an attribute asks for selection.
pub(crate) struct SelectableText(Option<Box<State>>);

struct State {
    selecting: Selecting,
    is_selectable: bool,
}

impl SelectableText {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        TextElement::new(ui, element).map(|_| Self(None))
    }

    fn state(&mut self, element: ElementId) -> &mut State {
        self.0.get_or_insert_with(|| {
            Box::new(State { selecting: Selecting::new(element), is_selectable: false })
        })
    }
}

impl Control for SelectableText {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        let is_on = attribute.bool();
        match attribute.name {
            "selectable" if is_on != self.0.as_ref().is_some_and(|state| state.is_selectable) => {
                self.state(element).is_selectable = is_on;
                let mut element = ui.edit(element)?;
                element.set_class(SELECTABLE_CLASS, is_on).set_text_marks(None).focusing().is_focusable =
                    is_on;
            }
            "double-click-selects-word" | "select-word-by-double-click" => {
                self.state(element).selecting.takes_double_click = is_on;
            }
            "triple-click-selects-line" | "select-line-by-triple-click" => {
                self.state(element).selecting.takes_triple_click = is_on;
            }
            _ => return TextElement.set_attribute(ui, element, attribute),
        }
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let Some(State { selecting, is_selectable: true }) = self.0.as_deref_mut() else { return Ok(()) };
        let element = selecting.element;
        if cx.target() != element {
            return Ok(());
        } else if cx.focused() != Some(element) {
            if event.is::<FocusOut>() {
                selecting.editor.reset("");
                cx.edit(element)?.set_text_marks(None);
            }
            return selecting.end_press(cx, event);
        }
        let is_pointer = event.is::<PointerDown>() || event.is::<PointerMove>() || event.is::<PointerUp>();
        if !(is_pointer || event.is::<KeyDown>() || event.is::<CustomStyleResolved>()) {
            return selecting.handle_pointer(cx, event).map(drop);
        }

        // Code can set another text at any time, and tags are no part of what is selected.
        let map = cx.edit(element)?.caret_map();
        if selecting.editor.text() != map.text() {
            selecting.editor.reset(map.text());
            selecting.editor.select(0, Default::default());
        }
        // With no caret to show, plain arrows are left to navigation.
        if let Some(press) = event.downcast_ref::<KeyDown>()
            && (press.modifiers.contains(Modifiers::SHIFT)
                || matches!(press.key, Key::Character(_) | Key::Insert))
            && selecting.handle_key(cx, press, 0.0)?
        {
            cx.stop_propagation();
        }
        selecting.handle_pointer(cx, event)?;
        let marks = selecting.marks(cx, &[element]);
        cx.edit(element)?.set_text_marks(Some(marks));
        Ok(())
    }
}
