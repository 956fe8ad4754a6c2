//! ToggleButtonGroup.

use std::any::Any;

use rustc_hash::FxHashMap;

use crate::event::{ChildrenChanged, Clicked};
use crate::{Attribute, Control, Data, Element, ElementId, ElementMut, EventContext, Field, Result, Ui};

const BUTTON_CLASS: &str = "unity-button-group__button";

pub(super) struct ToggleButtonGroup {
    field: Field,
    empty_label: ElementId,
    buttons: Vec<ElementId>,
    /// What was asked for, which may be for buttons that are yet to come, or break the two rules below.
    wanted: Vec<bool>,
    allows_many: bool,
    allows_none: bool,
}

impl ToggleButtonGroup {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let field = Field::build(ui, element, "ButtonGroupContainer", &[])?;
        let mut container = ui.edit(field.input)?;
        container.set_name("unity-toggle-button-group__container").add_class("unity-button-group");
        container.set_owner(element).watch().focusing().is_focusable = false;
        let empty_label = container
            .add_part("Label")?
            .set_name("unity-button-group__empty-label")
            .add_class("unity-button-group__empty-label")
            .set_owner(element)
            .id();
        ui.localize(empty_label, "text", "", "Group has no buttons.")?;
        ui.edit(element)?.add_class("unity-toggle-button-group").set_content_container(Some(field.input));
        let (buttons, wanted) = (Vec::new(), Vec::new());
        Ok(Self { field, empty_label, buttons, wanted, allows_many: false, allows_none: false })
    }

    /// Whether each button is selected.
    fn selection(&self) -> Vec<bool> {
        let mut selection: Vec<_> = self.wanted.iter().copied().take(self.buttons.len()).collect();
        selection.resize(self.buttons.len(), false);
        match selection.iter().position(|is_selected| *is_selected) {
            Some(first) if !self.allows_many => selection[first + 1..].fill(false),
            None if !self.allows_none && !selection.is_empty() => selection[0] = true,
            _ => {}
        }
        selection
    }

    fn show(&self, ui: &mut Ui) {
        for (button, is_selected) in self.buttons.iter().zip(self.selection()) {
            // One that has just been removed is still listed.
            if let Ok(mut button) = ui.edit(*button) {
                button.set_checked(is_selected);
            }
        }
    }

    fn adopt_children(&mut self, ui: &mut Ui) -> Result {
        let children =
            ui.get(self.field.input)?.children().map(Element::id).filter(|child| *child != self.empty_label);
        let is_button = |child: &ElementId| ui.get(*child).is_ok_and(|child| child.has_class("unity-button"));
        let (buttons, strays): (Vec<_>, Vec<_>) = children.partition(is_button);
        // From the last, so that the others need not move up each time.
        for stray in strays.iter().rev() {
            ui.edit(*stray)?.detach()?;
        }
        for stray in strays {
            let end = ui.get(self.field.element)?.children().len();
            ui.edit(self.field.element)?.insert_part(end, stray)?;
        }

        // The selection follows the buttons that were there before.
        let mut old: FxHashMap<_, _> = self.buttons.iter().copied().zip(0..).collect();
        let is_wanted = |index: usize| self.wanted.get(index) == Some(&true);
        let wanted = (0..buttons.len().max(self.wanted.len())).map(|index| {
            let old_index = buttons.get(index).and_then(|button| old.remove(button));
            old_index.map_or(index >= self.buttons.len() && is_wanted(index), is_wanted)
        });
        self.wanted = wanted.collect();
        for gone in old.into_keys() {
            let is_in_group =
                |button: Element| button.parent().is_some_and(|it| it.has_class("unity-button-group"));
            if ui.get(gone).is_ok_and(|gone| !is_in_group(gone)) {
                mark_place(ui.edit(gone)?.set_checked(false), None);
            }
        }
        for (index, button) in buttons.iter().enumerate() {
            mark_place(&mut ui.edit(*button)?, Some([index == 0, index + 1 == buttons.len()]));
        }
        // Emptying the container destroys the label too.
        if let Ok(label) = ui.get(self.empty_label)
            && label.parent().is_some() != buttons.is_empty()
        {
            ui.edit(self.field.input)?.show_part(0, self.empty_label, buttons.is_empty())?;
        }
        self.buttons = buttons;
        self.show(ui);
        Ok(())
    }

    fn click(&mut self, ui: &mut Ui, index: usize) {
        let old = self.selection();
        let mut new = if self.allows_many { old.clone() } else { vec![false; old.len()] };
        new[index] = !old[index];
        if self.allows_none || new.contains(&true) {
            self.wanted.clone_from(&new);
            self.show(ui);
            ui.notify_change(self.field.element, old, new);
        }
    }
}

/// `place` says whether a button is the first and whether it is the last, if it is in the group.
fn mark_place(button: &mut ElementMut, place: Option<[bool; 2]>) {
    button.set_class(BUTTON_CLASS, place.is_some());
    let places =
        [("left", [true, false]), ("mid", [false; 2]), ("right", [false, true]), ("standalone", [true; 2])];
    for (name, ends) in places {
        button.set_class(&format!("{BUTTON_CLASS}--{name}"), place == Some(ends));
    }
}

/// As in Unity, the last digit is the first button.
fn read_digits(digits: &str) -> Vec<bool> {
    digits.trim().chars().rev().map(|digit| digit == '1').collect()
}

impl Control for ToggleButtonGroup {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.wanted = read_digits(attribute.as_str()),
            "is-multiple-selection" => self.allows_many = attribute.bool(),
            "allow-empty-selection" => self.allows_none = attribute.bool(),
            _ => return self.field.set_attribute(ui, attribute),
        }
        self.show(ui);
        Ok(())
    }

    fn intercept(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<Clicked>()
            && let Some(index) = self.buttons.iter().position(|it| *it == cx.target())
        {
            self.click(cx, index);
        }
        Ok(())
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<ChildrenChanged>() { self.adopt_children(cx) } else { Ok(()) }
    }

    fn value(&self) -> Option<Data> {
        Some(self.selection().into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        let wanted = match value {
            Data::String(digits) => read_digits(&digits),
            list => serde_json::from_value(list)?,
        };
        self.adopt_children(ui)?;
        self.wanted = wanted;
        self.show(ui);
        Ok(())
    }
}
