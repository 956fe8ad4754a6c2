//! The bindings that a document declares.

use super::target::{ITEMS_PROPERTY, kebab_case};
use super::{Binding, BindingMode};
use crate::{Attribute, Data, ElementId, Object, Result, Ui};

const MODES: [(&str, BindingMode); 4] = [
    ("TwoWay", BindingMode::TwoWay),
    ("ToSource", BindingMode::ToSource),
    ("ToTarget", BindingMode::ToTarget),
    ("ToTargetOnce", BindingMode::ToTargetOnce),
];

fn text<'a>(object: Object<'a>, name: &str) -> &'a str {
    object.attribute(name).map_or("", Attribute::as_str)
}

fn binding_of(object: Object) -> Binding {
    let names = |name| {
        let names = text(object, name).split(',').map(str::trim);
        names.filter(|name| !name.is_empty()).map(String::from).collect()
    };
    Binding {
        mode: object.attribute("binding-mode").map(|mode| mode.choice(MODES)).unwrap_or_default(),
        converters: names("source-to-ui-converters"),
        converters_back: names("ui-to-source-converters"),
        ..Binding::new(text(object, "property"), text(object, "data-source-path"))
    }
}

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
    pub(crate) fn declare_binding(&mut self, element: ElementId, object: Object) -> Result {
        let text = |name| text(object, name);
        match object.type_name() {
            "DataBinding" => self.add_binding(element, binding_of(object), !text("data-source").is_empty()),
            "LocalizedString" => {
                self.localize(element, &kebab_case(text("property")), text("table"), text("entry"))
            }
            _ => Ok(()),
        }
    }

    /// Undoes that, unless code has since bound the property otherwise. Returns the attribute that it set.
    pub(crate) fn withdraw_binding(&mut self, element: ElementId, object: Object) -> Option<String> {
        let property = text(object, "property");
        let attribute = match property {
            ITEMS_PROPERTY => "item-count".into(),
            "enabledSelf" => "enabled".into(),
            _ => kebab_case(property),
        };
        if object.type_name() == "LocalizedString" {
            self.delocalize(element, &attribute, text(object, "entry"));
            return Some(attribute);
        }
        let declared = (object.type_name() == "DataBinding").then(|| binding_of(object))?;
        let live =
            self.bindings.elements.get(&element)?.bindings.iter().find(|live| live.declared == declared)?;
        let has_acted = live.shown.is_some();
        self.unbind(element, property).ok().filter(|()| has_acted)?;
        if property == "visible" || property.starts_with("style.") {
            let style = if property == "visible" { "style.visibility" } else { property };
            self.set_bound_property(element, style, Data::Null).ok();
            return None;
        }
        self.tree[element.node].own_texts.set(&attribute, false);
        Some(attribute)
    }

    /// Has an element's bindings set their properties again, after something else may have.
    pub(crate) fn reread_bindings(&mut self, element: ElementId) {
        if let Some(bound) = self.bindings.elements.get_mut(&element) {
            let follows = |live: &&mut super::LiveBinding| live.declared.mode != BindingMode::ToTargetOnce;
            bound.bindings.iter_mut().filter(follows).for_each(|live| live.shown = None);
            self.bindings.stale.push(element);
        }
    }
}
