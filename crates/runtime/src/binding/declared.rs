//! The bindings that a document declares.

use uitk_asset::{DataObject, VisualTreeAsset};

use super::target::kebab_case;
use super::{Binding, BindingMode};
use crate::{Attribute, ElementId, Result, Ui};

const MODES: [(&str, BindingMode); 4] = [
    ("TwoWay", BindingMode::TwoWay),
    ("ToSource", BindingMode::ToSource),
    ("ToTarget", BindingMode::ToTarget),
    ("ToTargetOnce", BindingMode::ToTargetOnce),
];

impl Ui {
    /// Takes `data-source` or `data-source-path`.
    ///
    /// The asset that `data-source` names cannot be loaded outside Unity. The nearest data stands for it.
    pub(crate) fn set_source_attribute(&mut self, element: ElementId, attribute: Attribute) -> Result {
        if attribute.name == "data-source-path" {
            return self.set_data_path(element, attribute.as_str());
        }
        self.bound_mut(element)?.restarts_path = !attribute.as_str().is_empty();
        self.rebind_subtree(element);
        Ok(())
    }

    /// Takes one of an element's data objects, if it is a kind of binding.
    pub(crate) fn declare_binding(
        &mut self,
        element: ElementId,
        document: &VisualTreeAsset,
        object: &DataObject,
    ) -> Result {
        let attribute = |name| {
            let (_, value) = object.attributes.iter().find(|(key, _)| document.text(*key) == name)?;
            Some(Attribute::new(name, document.text(*value)))
        };
        let text = |name| attribute(name).map_or("", Attribute::as_str);
        let names = |name| {
            text(name).split(',').map(str::trim).filter(|name| !name.is_empty()).map(String::from).collect()
        };
        match document.text(object.type_name).rsplit('.').next() {
            Some("DataBinding") => {
                let binding = Binding {
                    mode: attribute("binding-mode").map(|mode| mode.choice(MODES)).unwrap_or_default(),
                    converters: names("source-to-ui-converters"),
                    converters_back: names("ui-to-source-converters"),
                    ..Binding::new(text("property"), text("data-source-path"))
                };
                self.add_binding(element, binding, !text("data-source").is_empty())
            }
            Some("LocalizedString") => {
                self.localize(element, &kebab_case(text("property")), text("table"), text("entry"))
            }
            _ => Ok(()),
        }
    }
}
