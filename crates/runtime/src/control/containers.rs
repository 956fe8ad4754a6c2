//! GroupBox, HelpBox and PopupWindow.

use super::caption::Caption;
use super::text::TextElement;
use crate::{Attribute, Control, ElementId, Result, Ui};

#[derive(Default)]
pub(super) struct GroupBox(Caption);

impl Control for GroupBox {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "text" => self.0.set(ui, element, 0, "unity-group-box__label", attribute.as_str()),
            _ => Ok(()),
        }
    }
}

/// Each message type, and its icon's class.
const MESSAGE_TYPES: [(&str, Option<&str>); 4] = [
    ("None", None),
    ("Info", Some("unity-help-box__icon--info")),
    ("Warning", Some("unity-help-box__icon--warning")),
    ("Error", Some("unity-help-box__icon--error")),
];

pub(super) struct HelpBox {
    icon: ElementId,
    label: ElementId,
}

impl HelpBox {
    pub fn new(ui: &mut Ui, element: ElementId) -> Result<Self> {
        let icon = ui.create("VisualElement");
        ui.edit(icon)?.set_owner(element).add_class("unity-help-box__icon");
        let label = ui.edit(element)?.add_part("Label")?.add_class("unity-help-box__label").id();
        ui.set_attribute(label, "selectable", "true")?;
        Ok(Self { icon, label })
    }
}

impl Control for HelpBox {
    fn set_attribute(&mut self, ui: &mut Ui, element: ElementId, attribute: Attribute) -> Result {
        match attribute.name {
            "text" => _ = ui.edit(self.label)?.set_text(attribute.text()),
            "message-type" => {
                let chosen = attribute.choice(MESSAGE_TYPES);
                for class in MESSAGE_TYPES.into_iter().filter_map(|(_, class)| class) {
                    ui.edit(self.icon)?.set_class(class, chosen == Some(class));
                }
                ui.edit(element)?.show_part(0, self.icon, chosen.is_some())?;
            }
            _ => {}
        }
        Ok(())
    }
}

/// A text element, whose text is the title, around a content container.
pub(super) fn popup_window(ui: &mut Ui, element: ElementId) -> Result<TextElement> {
    let mut window = ui.edit(element)?;
    let mut content = window.add_class("unity-popup-window").add_part("VisualElement")?;
    let content =
        content.set_name("unity-content-container").add_class("unity-popup-window__content-container").id();
    window.set_content_container(Some(content));
    TextElement::new(ui, element)
}
