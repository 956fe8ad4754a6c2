//! Toggle, and what RadioButton shares with it.

use std::any::Any;

use super::caption::Caption;
use crate::event::PointerDown;
use crate::{Attribute, Clickable, Control, Data, ElementId, EventContext, Field, Result, Ui};

/// A field that is on or off, with a mark and an optional text in its input.
pub(super) struct BoolField {
    pub field: Field,
    pub is_on: bool,
    family: &'static str,
    text: Caption,
    toggles_on_label_click: bool,
}

impl BoolField {
    pub fn new(ui: &mut Ui, element: ElementId, family: &'static str) -> Result<Self> {
        let field = Field::build(ui, element, "VisualElement", &[family])?;
        ui.edit(field.label)?.focusing().is_focusable = false;
        ui.edit(field.input)?.set_pickable(true);
        Ok(Self { field, is_on: false, family, text: Caption::default(), toggles_on_label_click: true })
    }

    pub fn add_checkmark(&self, ui: &mut Ui, parent: ElementId) -> Result<ElementId> {
        let class = format!("{}__checkmark", self.family);
        let mut parent = ui.edit(parent)?;
        Ok(parent
            .add_part("VisualElement")?
            .set_name("unity-checkmark")
            .add_class(&class)
            .set_pickable(false)
            .id())
    }

    pub fn set(&mut self, ui: &mut Ui, is_on: bool) -> Result {
        self.is_on = is_on;
        ui.edit(self.field.element)?.set_checked(is_on);
        ui.edit(self.field.input)?.set_checked(is_on);
        Ok(())
    }

    /// Takes every attribute but `value`.
    pub fn set_attribute(&mut self, ui: &mut Ui, attribute: Attribute) -> Result {
        match attribute.name {
            "text" => {
                let class = format!("{}__text", self.family);
                self.text.set(ui, self.field.input, 1, &class, attribute.as_str())?;
            }
            "toggle-on-label-click" => self.toggles_on_label_click = attribute.bool(),
            _ => self.field.set_attribute(ui, attribute)?,
        }
        Ok(())
    }

    /// Whether `event` completes a click or is Submit.
    pub fn is_activated(&self, cx: &mut EventContext, event: &dyn Any) -> Result<bool> {
        if event.is::<PointerDown>() && cx.target() == self.field.label && !self.toggles_on_label_click {
            return Ok(false);
        }
        Clickable::handle_with_submit(cx, event)
    }
}

pub(super) struct Toggle(BoolField);

impl Toggle {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let base = BoolField::new(ui, element, "unity-toggle")?;
        base.add_checkmark(ui, base.field.input)?;
        Ok(Self(base))
    }
}

impl Control for Toggle {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.0.set(ui, attribute.bool()),
            _ => self.0.set_attribute(ui, attribute),
        }
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if self.0.is_activated(cx, event)? {
            let was_on = self.0.is_on;
            self.0.set(cx, !was_on)?;
            cx.notify_change(self.0.field.element, was_on, !was_on);
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        Some(self.0.is_on.into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.0.set(ui, serde_json::from_value(value)?)
    }
}
