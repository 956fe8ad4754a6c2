//! RadioButton and RadioButtonGroup.

use std::any::Any;

use super::menu::show_choice;
use super::parts::check_room;
use super::toggle::BoolField;
use crate::event::{AttachToPanel, Changed, ChildrenChanged, ValueChanged};
use crate::{Attribute, Control, Data, Element, ElementId, EventContext, Field, Query, Result, States, Ui};

const BUTTON_CLASS: &str = "unity-radio-button";
pub(super) const GROUP_CLASS: &str = "unity-radio-button-group";

fn is_on(element: Element) -> bool {
    element.has_class(BUTTON_CLASS) && element.states().contains(States::CHECKED)
}

/// The element within which only one button is on.
fn scope_of(button: Element) -> Option<ElementId> {
    let is_scope = |element: &Element| element.has_class(GROUP_CLASS) || element.has_class("unity-group-box");
    button.ancestors().find(is_scope).or_else(|| button.ancestors().last()).map(Element::id)
}

pub(super) struct RadioButton {
    base: BoolField,
    dot: ElementId,
}

impl RadioButton {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let base = BoolField::new(ui, element, BUTTON_CLASS)?;
        let mut input = ui.edit(base.field.input)?;
        let mut ring = input.add_part("VisualElement")?;
        let ring = ring.add_class("unity-radio-button__checkmark-background").set_pickable(false).id();
        let mut button = Self { dot: base.add_checkmark(ui, ring)?, base };
        button.show(ui, false)?;
        Ok(button)
    }

    fn show(&mut self, ui: &mut Ui, is_on: bool) -> Result {
        ui.edit(self.dot)?.style().shown(is_on);
        if is_on {
            // It may join a scope in which another is on.
            ui.edit(self.base.field.element)?.watch();
        }
        self.base.set(ui, is_on)
    }

    fn set(&mut self, ui: &mut Ui, turns_on: bool, is_by_user: bool) -> Result {
        if turns_on == self.base.is_on { Ok(()) } else { self.impose(ui, turns_on, is_by_user) }
    }

    /// Sets it, and brings the other buttons and the group into line.
    fn impose(&mut self, ui: &mut Ui, turns_on: bool, is_by_user: bool) -> Result {
        let element = self.base.field.element;
        let mut changes = Vec::new();
        if let Some(scope) = scope_of(ui.get(element)?).filter(|_| turns_on) {
            let others = ui.get(scope)?.subtree().filter(|other| other.id() != element);
            let rivals = others.filter(|other| is_on(*other) && scope_of(*other) == Some(scope));
            changes.extend(rivals.map(|other| (other.id(), false)));
        }
        for (other, _) in &changes {
            ui.with_control(*other, |other: &mut Self, ui| other.show(ui, false))?;
        }
        self.show(ui, turns_on)?;
        changes.push((element, turns_on));
        for (button, is_on) in changes.into_iter().filter(|_| is_by_user) {
            ui.notify_change(button, !is_on, is_on);
        }

        let group =
            ui.get(element)?.ancestors().find(|ancestor| ancestor.has_class(GROUP_CLASS)).map(Element::id);
        group.filter(|group| ui.control::<RadioButtonGroup>(*group).is_ok()).map_or(Ok(()), |group| {
            ui.with_control(group, |group: &mut RadioButtonGroup, ui| group.follow(ui, element, is_by_user))
        })
    }
}

impl Control for RadioButton {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.set(ui, attribute.bool(), false),
            _ => self.base.set_attribute(ui, attribute),
        }
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        // Of many that join at once, the first turns the rest off, so they do not each search the scope.
        if self.base.is_on && event.is::<AttachToPanel>() {
            return self.impose(cx, true, false);
        }
        if self.base.is_activated(cx, event)? { self.set(cx, true, true) } else { Ok(()) }
    }

    fn value(&self) -> Option<Data> {
        Some(self.base.is_on.into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.set(ui, serde_json::from_value(value)?, false)
    }
}

pub(super) struct RadioButtonGroup {
    field: Field,
    choices: ElementId,
    value: i32,
}

impl RadioButtonGroup {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let field = Field::build(ui, element, "VisualElement", &[])?;
        let mut input = ui.edit(field.input)?;
        input.focusing().is_focusable = false;
        let mut container = |name| -> Result<ElementId> {
            let mut container = input.add_part("VisualElement")?;
            Ok(container.set_name(name).add_class("unity-radio-button-group__container").id())
        };
        let (choices, content) = (container("choicesContentContainer")?, container("contentContainer")?);
        ui.edit(content)?.set_owner(element).watch();
        ui.edit(element)?.set_content_container(Some(content)).watch();
        Ok(Self { field, choices, value: -1 })
    }

    fn buttons(&self, ui: &Ui) -> Result<Vec<(i32, ElementId)>> {
        Ok((0..).zip(ui.get(self.field.element)?.query(Query::Class(BUTTON_CLASS))).collect())
    }

    fn set(&mut self, ui: &mut Ui, value: i32) -> Result {
        self.value = value;
        for (index, button) in self.buttons(ui)? {
            // A button that has just told the group of its change is in use, and already right.
            if is_on(ui.get(button)?) != (index == value) {
                ui.with_control(button, |button: &mut RadioButton, ui| button.show(ui, index == value))?;
            }
        }
        Ok(())
    }

    /// Takes the value from a button that has changed.
    fn follow(&mut self, ui: &mut Ui, changed: ElementId, is_by_user: bool) -> Result {
        let turned_on = is_on(ui.get(changed)?);
        let found = self.buttons(ui)?.into_iter().find(|(_, button)| turned_on && *button == changed);
        let value = found.map_or(-1, |(index, _)| index);
        if is_by_user {
            ui.notify_change(self.field.element, self.value, value);
        }
        self.set(ui, value)
    }

    /// Applies the value to buttons that have come. While it has none, one that is on sets it.
    fn adopt_buttons(&mut self, ui: &mut Ui) -> Result {
        let mut buttons = self.buttons(ui)?.into_iter();
        let already_on = buttons.find(|(_, button)| self.value == -1 && ui.get(*button).is_ok_and(is_on));
        self.set(ui, already_on.map_or(self.value, |(index, _)| index))
    }

    /// Buttons are reused, so that focus stays where it is when the texts change.
    fn set_choices(&mut self, ui: &mut Ui, choices: Attribute) -> Result {
        let mut old = ui.get(self.choices)?.children().map(Element::id).collect::<Vec<_>>().into_iter();
        let is_written = choices.is_written_on(ui.get(self.field.element)?);
        for choice in choices.list() {
            let button = match old.next() {
                Some(button) => button,
                None => {
                    check_room(ui)?;
                    ui.edit(self.choices)?.add_part("RadioButton")?.id()
                }
            };
            show_choice(ui, button, &choice, is_written)?;
            let text = ui.get(button)?.query(Query::Class("unity-radio-button__text")).next();
            if let Some(text) = text {
                ui.edit(text)?.set_rich_text(is_written);
            }
        }
        old.rev().try_for_each(|spare| ui.remove(spare))?;
        self.adopt_buttons(ui)
    }
}

impl Control for RadioButtonGroup {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.set(ui, attribute.integer().try_into().unwrap_or(-1)),
            "choices" => self.set_choices(ui, attribute),
            _ => self.field.set_attribute(ui, attribute),
        }
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<AttachToPanel>() {
            self.adopt_buttons(cx)?;
        } else if (event.is::<Changed<bool>>() || event.is::<ValueChanged>())
            && cx.get(cx.target()).is_ok_and(is_on)
        {
            cx.stop_immediate_propagation();
        }
        Ok(())
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<ChildrenChanged>() { self.adopt_buttons(cx) } else { Ok(()) }
    }

    fn value(&self) -> Option<Data> {
        Some(self.value.into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.set(ui, serde_json::from_value(value)?)
    }
}
