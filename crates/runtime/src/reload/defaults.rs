//! What an element is like before its document has said anything about it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::Name;

use super::plan::Written;
use crate::{ElementType, Focusing, Ui};

/// What a type's constructor leaves. Only making an element can tell.
pub(super) struct Pristine {
    pub element_type: Arc<ElementType>,
    pub classes: Vec<Name>,
    focusing: Focusing,
    is_pickable: bool,
    is_enabled: bool,
}

/// The types that a reload has asked about.
#[derive(Default)]
pub(super) struct Defaults(FxHashMap<Name, Pristine>);

impl Defaults {
    pub fn of(&mut self, ui: &mut Ui, written: Written) -> &Pristine {
        self.0.entry(written.types().0.clone()).or_insert_with(|| {
            let element_type = ui.type_of(written);
            let node = ui.create_of_type(&element_type, None);
            let pristine = Pristine {
                element_type,
                classes: ui.style.identity(node.index()).classes.to_vec(),
                focusing: ui.tree[node].focusing,
                is_pickable: ui.element(node).is_pickable(),
                is_enabled: ui.element(node).is_enabled(),
            };
            ui.remove_node(node).ok();
            pristine
        })
    }

    /// The value that undoes an attribute, unless only a new control can.
    pub fn attribute(&mut self, ui: &mut Ui, written: Written, name: &str) -> Option<Name> {
        let pristine = (written.position > 0).then(|| self.of(ui, written))?;
        Some(match name {
            "enabled" => pristine.is_enabled.to_string().into(),
            "picking-mode" | "pickingMode" => if pristine.is_pickable { "Position" } else { "Ignore" }.into(),
            "focusable" => pristine.focusing.is_focusable.to_string().into(),
            "focus-index" if !pristine.focusing.is_focusable => "-1".into(),
            "tabindex" | "focus-index" => pristine.focusing.tab_index.to_string().into(),
            "tooltip" | "accessible-label" | "autofocus" | "focus-scope" | "language-direction" => "".into(),
            _ if name.starts_with("nav-") || name.starts_with("data-source") => "".into(),
            _ => pristine.element_type.default_of(name)?.into(),
        })
    }
}

impl Ui {
    pub(super) fn type_of(&mut self, written: Written) -> Arc<ElementType> {
        let (type_name, base_type) = written.types();
        self.element_type(type_name, base_type.map(Name::as_str))
    }
}
