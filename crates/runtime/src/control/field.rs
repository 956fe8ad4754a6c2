//! The frame that every field has: a label and an input.

use crate::{Attribute, ElementId, Focusing, Result, Ui};

const NO_LABEL_CLASS: &str = "unity-base-field--no-label";

/// The parts that all fields share, for a [`Control`](crate::Control) to hold.
///
/// The label is in the tree only while it has text. The field is a composite that passes focus to its input.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    /// The field itself.
    pub element: ElementId,
    /// Its label.
    pub label: ElementId,
    /// What holds the rest of the control.
    pub input: ElementId,
}

impl Field {
    /// Makes `element` a field whose input is of `input_type`, usually `VisualElement`. Each of `families` is
    /// a class for the field, which also gives its parts the classes with `__label` and `__input` added.
    pub fn build(ui: &mut Ui, element: ElementId, input_type: &str, families: &[&str]) -> Result<Self> {
        let label = ui.create("Label");
        *ui.edit(label)?.set_owner(element).focusing() =
            Focusing { is_focusable: true, tab_index: -1, ..Focusing::default() };
        let input = ui.edit(element)?.add_part(input_type)?.set_pickable(false).id();
        ui.edit(input)?.focusing().is_focusable = true;
        *ui.edit(element)?.focusing() =
            Focusing { is_focusable: true, tab_index: 0, delegates: true, is_composite: true };

        for family in ["unity-base-field"].iter().chain(families) {
            ui.edit(element)?.add_class(family);
            ui.edit(label)?.add_class(&format!("{family}__label"));
            ui.edit(input)?.add_class(&format!("{family}__input"));
        }
        ui.edit(element)?.add_class(NO_LABEL_CLASS);
        Ok(Self { element, label, input })
    }

    /// Sets the label's text. An empty one takes the label out.
    pub fn set_label(&self, ui: &mut Ui, text: &str) -> Result {
        ui.edit(self.label)?.set_text(text);
        ui.edit(self.element)?.set_class(NO_LABEL_CLASS, text.is_empty());
        ui.edit(self.element)?.show_part(0, self.label, !text.is_empty()).map(drop)
    }

    /// Takes the attributes that all fields have, and ignores the others.
    pub fn set_attribute(&self, ui: &mut Ui, attribute: Attribute) -> Result {
        if attribute.name == "label" { self.set_label(ui, attribute.as_str()) } else { Ok(()) }
    }
}
