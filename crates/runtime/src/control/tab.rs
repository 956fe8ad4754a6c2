//! Tab. Its TabView takes its header, and acts on the header's events.

use std::any::Any;

use super::parts::add_named_part;
use crate::event::GeometryChanged;
use crate::{Attribute, Control, ElementId, EventContext, Property, Result, Ui};

#[derive(Clone, Copy)]
pub(super) struct Tab {
    pub element: ElementId,
    pub header: ElementId,
    pub handle: ElementId,
    pub close_button: ElementId,
    image: ElementId,
    label: ElementId,
    underline: ElementId,
}

impl Tab {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let header = add_named_part(ui, element, "VisualElement", "unity-tab__header")?;
        let content = add_named_part(ui, element, "VisualElement", "unity-tab__content-container")?;
        let handle = add_named_part(ui, header, "VisualElement", "unity-tab__reorderable-handle")?;
        for is_left in [true, false] {
            let bar = add_named_part(ui, handle, "VisualElement", "unity-tab__reorderable-handle-bar")?;
            ui.edit(bar)?.set_class("unity-tab__reorderable-handle-bar--left", is_left).set_pickable(false);
        }
        let image = add_named_part(ui, header, "Image", "unity-tab__header-image")?;
        let label = add_named_part(ui, header, "Label", "unity-tab__header-label")?;
        let underline = add_named_part(ui, header, "VisualElement", "unity-tab__header-underline")?;
        let close_button = add_named_part(ui, header, "VisualElement", "unity-tab__close-button")?;

        ui.edit(element)?.set_content_container(Some(content)).watch();
        ui.edit(header)?.set_owner(element);
        for optional in [handle, close_button] {
            ui.edit(optional)?.set_owner(element).detach()?;
        }
        let tab = Self { element, header, handle, close_button, image, label, underline };
        tab.set_label(ui, "")?;
        tab.set_icon(ui, "")?;
        Ok(tab)
    }

    pub fn set_active(&self, ui: &mut Ui, is_active: bool) -> Result {
        ui.edit(self.element)?.set_checked(is_active);
        ui.edit(self.header)?.set_checked(is_active);
        Ok(())
    }

    fn set_label(&self, ui: &mut Ui, text: &str) -> Result {
        ui.edit(self.label)?.set_text(text).set_class("unity-tab__header-label--empty", text.is_empty());
        ui.edit(self.image)?.set_class("unity-tab__header-image--standalone", text.is_empty());
        Ok(())
    }

    fn set_icon(&self, ui: &mut Ui, icon: &str) -> Result {
        ui.edit(self.image)?.set_class("unity-tab__header-image--empty", icon.is_empty());
        ui.set_attribute(self.image, "source", icon)
    }
}

impl Control for Tab {
    fn set_attribute(&mut self, ui: &mut Ui, _: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "label" => self.set_label(ui, attribute.as_str())?,
            "icon-image" => self.set_icon(ui, attribute.as_str())?,
            "enabled" => _ = ui.edit(self.header)?.set_enabled(attribute.bool()),
            "closeable" => {
                let end =
                    ui.get(self.header)?.children().filter(|part| part.id() != self.close_button).count();
                ui.edit(self.header)?.set_class("unity-tab__header__closeable", attribute.bool()).show_part(
                    end,
                    self.close_button,
                    attribute.bool(),
                )?;
            }
            _ => {}
        }
        Ok(())
    }

    fn handle(&mut self, cx: &mut EventContext, event: &dyn Any) -> Result {
        if event.is::<GeometryChanged>() {
            // As in Unity, the underline of a Tab outside a TabView spans the whole Tab.
            let holder = cx.get(self.header)?.parent().filter(|parent| parent.id() == self.element);
            match holder.map(|tab| tab.content_rect().width) {
                Some(width) => _ = cx.edit(self.underline)?.style().width(width),
                None => _ = cx.edit(self.underline)?.style().remove(Property::Width),
            }
        }
        Ok(())
    }
}
