//! TextField and the numeric fields.

use std::any::Any;
use std::ops::Range;

use super::keys::Outcome;
use super::settings::Settings;
use super::text_box::TextBox;
use super::typed::Typed;
use crate::control::label_drag::{Dragged, LabelDrag};
use crate::event::{Click, CustomStyleResolved, FocusIn, FocusOut, Submitted, TextEdited};
use crate::{Attribute, Control, Data, ElementId, EventContext, Field, Result, TextEditing, Ui};

const MAX_NUMBER_LENGTH: usize = 1000;

/// The control of a TextField. That of a numeric field has its number for `T`: a FloatField's is
/// `TextField<f32>`.
pub struct TextField<T = String> {
    text_box: TextBox,
    value: T,
    /// What Escape goes back to: the value before this spell of typing or dragging.
    original: T,
    /// Whether the text is the user's own, rather than written from the value. Until it is, a value that the
    /// text shortens or rounds stays whole.
    is_edited: bool,
    is_delayed: bool,
    takes_expressions: bool,
    drag: LabelDrag,
}

impl<T> TextField<T> {
    /// What has been typed so far, which in a delayed field is not yet the value. A password is not masked.
    pub fn typed_text(&self) -> &str {
        self.text_box.text()
    }

    /// The bytes of [`typed_text`](Self::typed_text) that are selected. An empty range is the caret.
    pub fn selection(&self) -> Range<usize> {
        self.text_box.selecting.editor.selection()
    }

    /// Selects from one byte to another, where the caret goes. Both are kept within the text and between
    /// graphemes. Give the field focus first, if it should have it.
    pub fn select(&mut self, ui: &mut Ui, anchor: usize, caret: usize) -> Result {
        self.text_box.select(ui, anchor, caret)
    }
}

pub(super) fn build<T: Typed>(
    ui: &mut Ui,
    element: ElementId,
    input_type: &str,
    family: &str,
) -> Result<TextField<T>> {
    let field = Field::build(ui, element, input_type, &["unity-base-text-field", family])?;
    let alphabet = T::alphabet(true);
    ui.edit(element)?.set_pickable(alphabet.is_some());
    let max_length = alphabet.map_or(usize::MAX, |_| MAX_NUMBER_LENGTH);
    let settings = Settings { keyboard: T::KIND, alphabet, max_length, ..Settings::default() };
    let mut control = TextField {
        text_box: TextBox::new(ui, field, settings)?,
        value: T::default(),
        original: T::default(),
        is_edited: false,
        is_delayed: false,
        takes_expressions: true,
        drag: LabelDrag::default(),
    };
    control.show_draggable(ui)?;
    control.write_text(ui)?;
    Ok(control)
}

#[expect(private_bounds, reason = "so are the methods")]
impl<T: Typed> TextField<T> {
    fn write_text(&mut self, ui: &mut Ui) -> Result {
        self.is_edited = false;
        self.text_box.set_text(ui, &self.value.format())
    }

    fn change(&mut self, ui: &mut Ui, value: T) {
        let old = std::mem::replace(&mut self.value, value.clone());
        T::notify_change(ui, self.text_box.field.element, old, value);
    }

    /// Text that does not parse leaves the value as it was.
    fn read_text(&mut self, ui: &mut Ui) {
        if let Some(value) = T::parse(self.text_box.text(), self.takes_expressions).filter(|_| self.is_edited)
        {
            self.change(ui, value);
        }
    }

    fn commit(&mut self, ui: &mut Ui) -> Result {
        self.read_text(ui);
        self.write_text(ui)
    }

    fn restore(&mut self, ui: &mut Ui) -> Result {
        self.change(ui, self.original.clone());
        self.write_text(ui)
    }

    /// An equal value changes nothing, so that a binding's echo does not rewrite a half-typed `1.`.
    fn assign(&mut self, ui: &mut Ui, value: T) -> Result {
        if self.value == value {
            return Ok(());
        }
        if self.text_box.is_active {
            // The field may now stand for something else, as in a recycled row.
            self.original = value.clone();
        }
        self.value = value;
        self.write_text(ui)
    }

    fn is_draggable(&self) -> bool {
        !self.text_box.settings.is_read_only && self.value.dragged(0.0).is_some()
    }

    fn show_draggable(&self, ui: &mut Ui) -> Result {
        ui.edit(self.text_box.field.label)?.set_class(LabelDrag::CLASS, self.is_draggable());
        Ok(())
    }

    fn handle_label(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let dragged = if self.is_draggable() { self.drag.handle(cx, event)? } else { None };
        match dragged {
            Some(Dragged::Started) => self.original = self.value.clone(),
            Some(Dragged::By(pixels)) => {
                let value = self.original.dragged(pixels).unwrap_or_else(|| self.original.clone());
                if self.is_delayed {
                    self.is_edited = true;
                    return self.text_box.set_text(cx, &value.format());
                }
                self.change(cx, value);
                self.write_text(cx)?;
            }
            Some(Dragged::Ended) => self.commit(cx)?,
            Some(Dragged::Cancelled) => self.restore(cx)?,
            None if event.is::<Click>() && !self.drag.has_moved() => cx.focus(self.text_box.view.text)?,
            None => {}
        }
        Ok(())
    }
}

impl<T: Typed> Control for TextField<T> {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" | "text" => {
                return self.assign(ui, T::parse(attribute.as_str(), false).unwrap_or_default());
            }
            "is-delayed" => self.is_delayed = attribute.bool(),
            "support-expressions" => {
                self.takes_expressions = attribute.bool();
                self.text_box.settings.alphabet = T::alphabet(self.takes_expressions);
            }
            _ => self.text_box.set_attribute(ui, attribute)?,
        }
        self.show_draggable(ui)?;
        let text = if self.is_edited { self.text_box.text().to_owned() } else { self.value.format() };
        self.text_box.set_text(ui, &text)
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let field = cx.current();
        if event.is::<CustomStyleResolved>() {
            return self.text_box.handle_part(cx, event);
        } else if (event.is::<FocusIn>() || event.is::<FocusOut>()) && self.text_box.follow_focus(cx)? {
            self.original = self.value.clone();
            return if self.text_box.is_active { Ok(()) } else { self.commit(cx) };
        }
        match self.text_box.handle_input(cx, event)? {
            Outcome::Unchanged => {}
            Outcome::Edited => {
                self.is_edited = true;
                cx.send(field, TextEdited);
                if !self.is_delayed {
                    self.read_text(cx);
                }
            }
            Outcome::Submitted => {
                self.commit(cx)?;
                self.text_box.leave(cx)?;
                cx.send(field, Submitted);
            }
            Outcome::Cancelled => {
                self.restore(cx)?;
                self.text_box.leave(cx)?;
            }
        }
        Ok(())
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if cx.current() == self.text_box.field.label {
            self.handle_label(cx, event)
        } else {
            self.text_box.handle_part(cx, event)
        }
    }

    fn text_editing(&self, ui: &Ui) -> Option<TextEditing<'_>> {
        self.text_box.editing(ui)
    }

    #[cfg(feature = "accessibility")]
    fn describe(&self, _: crate::Element, node: &mut accesskit::Node) {
        self.text_box.describe(node);
    }

    fn value(&self) -> Option<Data> {
        Some(self.value.to_data())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.assign(ui, T::from_data(value)?)
    }
}
