//! What few elements say about themselves, kept out of line so that the others do not pay for it.

use std::sync::Arc;

use uitk_layout::NodeId;

use crate::reload::Instance;
use crate::{Attribute, Direction, ElementMut, FocusScope, Neighbor, Ui};

#[derive(Default)]
pub(crate) struct Annotations {
    pub tooltip: Option<Arc<str>>,
    pub accessible_label: Option<Arc<str>>,
    pub focus_scope: FocusScope,
    pub has_autofocus: bool,
    /// Whether the panel already watches it for either of those.
    pub is_marked_for_scopes: bool,
    /// In the order of [`Direction`]'s variants.
    pub neighbors: [Neighbor; 6],
    /// Only a document's root has one.
    pub sorting_order: Option<f32>,
    /// The documents that have been built into it.
    pub instances: Vec<Instance>,
}

impl Ui {
    pub(crate) fn annotations(&self, node: NodeId) -> Option<&Annotations> {
        self.tree[node].annotations.as_deref()
    }
}

impl ElementMut<'_> {
    /// Sets what a screen reader calls it, in place of its text or label. An empty one changes back.
    pub fn set_accessible_label(&mut self, label: &str) -> &mut Self {
        self.annotations().accessible_label = (!label.is_empty()).then(|| label.into());
        self
    }

    pub(crate) fn annotations(&mut self) -> &mut Annotations {
        self.ui.tree[self.node].annotations.get_or_insert_default()
    }

    /// Takes the attributes that are annotations, and ignores the others.
    pub(crate) fn annotate(&mut self, attribute: Attribute) -> &mut Self {
        match attribute.name {
            "tooltip" => self.set_tooltip(attribute.as_str()),
            "accessible-label" => self.set_accessible_label(attribute.as_str()),
            "autofocus" => self.set_autofocus(attribute.bool()),
            "focus-scope" => self.set_focus_scope(attribute.choice([
                ("None", FocusScope::None),
                ("Screen", FocusScope::Screen),
                ("Trap", FocusScope::Trap),
                ("Passive", FocusScope::Passive),
            ])),
            name => match name.strip_prefix("nav-").and_then(Direction::from_name) {
                Some(direction) => self.set_neighbor(direction, Neighbor::parse(attribute.as_str())),
                None => self,
            },
        }
    }
}
