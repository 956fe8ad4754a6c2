//! Foldout.

use std::any::Any;

use crate::event::{AttachToPanel, Changed, NavigationMove, PointerDown, ValueChanged};
use crate::{Attribute, Control, Data, Direction, ElementId, EventContext, Focusing, Query, Result, Ui};

const DEPTHS: [&str; 6] = ["0", "1", "2", "3", "4", "max"];
const TEXT_CLASS: &str = "unity-foldout__text";

pub(super) struct Foldout {
    element: ElementId,
    toggle: ElementId,
    content: ElementId,
    is_open: bool,
    toggles_on_text_click: bool,
}

impl Foldout {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let mut root = ui.edit(element)?;
        let toggle = root.add_part("Toggle")?.add_class("unity-foldout__toggle").set_owner(element).id();
        let content = root
            .add_part("VisualElement")?
            .set_name("unity-content")
            .add_class("unity-foldout__content")
            .id();
        *root.set_content_container(Some(content)).watch().focusing() =
            Focusing { is_focusable: true, delegates: true, ..Focusing::default() };

        let mut foldout = Self { element, toggle, content, is_open: true, toggles_on_text_click: true };
        foldout.mark_part(ui, "unity-toggle__input", "unity-foldout__input")?;
        foldout.mark_part(ui, "unity-toggle__checkmark", "unity-foldout__checkmark")?;
        foldout.set_open(ui, true)?;
        Ok(foldout)
    }

    /// Gives a class to the toggle's part that has the class `found_by`, if there is one.
    fn mark_part(&self, ui: &mut Ui, found_by: &str, class: &str) -> Result {
        let part = ui.get(self.toggle)?.query(Query::Class(found_by)).next();
        part.map_or(Ok(()), |part| ui.edit(part).map(|mut part| _ = part.add_class(class)))
    }

    fn set_open(&mut self, ui: &mut Ui, is_open: bool) -> Result {
        self.is_open = is_open;
        ui.edit(self.element)?.set_checked(is_open);
        ui.edit(self.content)?.style().shown(is_open);
        ui.set_value(self.toggle, is_open)
    }

    /// Opens or closes it for the user.
    fn change(&mut self, cx: &mut EventContext, is_open: bool) -> Result {
        cx.stop_propagation();
        cx.notify_change(self.element, self.is_open, is_open);
        self.set_open(cx, is_open)
    }

    fn mark_depth(&self, ui: &mut Ui) -> Result {
        let ancestors = ui.get(self.element)?.ancestors();
        let depth =
            ancestors.filter(|ancestor| ancestor.has_class("unity-foldout")).take(DEPTHS.len() - 1).count();
        for (level, name) in DEPTHS.iter().enumerate() {
            ui.edit(self.element)?.set_class(&format!("unity-foldout--depth-{name}"), level == depth);
        }
        Ok(())
    }
}

impl Control for Foldout {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "value" => self.set_open(ui, attribute.bool())?,
            "toggle-on-label-click" => self.toggles_on_text_click = attribute.bool(),
            "text" => {
                ui.set_attribute(self.toggle, "text", attribute.as_str())?;
                self.mark_part(ui, "unity-toggle__text", TEXT_CLASS)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<AttachToPanel>() { self.mark_depth(cx) } else { Ok(()) }
    }

    fn intercept(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<PointerDown>() && !self.toggles_on_text_click {
            let text = cx.get(self.toggle)?.query(Query::Class(TEXT_CLASS)).next();
            if text == Some(cx.target()) {
                cx.stop_propagation();
            }
        }
        Ok(())
    }

    fn handle_part(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        let direction = event.downcast_ref::<NavigationMove>().map(|event| event.direction);
        if direction == Some(if self.is_open { Direction::Left } else { Direction::Right }) {
            self.change(cx, !self.is_open)?;
        } else if cx.target() == self.toggle {
            if let Some(Changed { new, .. }) = event.downcast_ref() {
                self.change(cx, *new)?;
            } else if event.is::<ValueChanged>() {
                cx.stop_propagation();
            }
        }
        Ok(())
    }

    fn value(&self) -> Option<Data> {
        Some(self.is_open.into())
    }

    fn set_value(&mut self, ui: &mut Ui, _: ElementId, value: Data) -> Result {
        self.set_open(ui, serde_json::from_value(value)?)
    }
}
