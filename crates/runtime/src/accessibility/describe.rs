//! One element as an AccessKit node.

use accesskit::{Action, Affine, Node, Rect, Role};
use uitk_layout::NodeId;

use super::{built_in, text};
use crate::geometry::local_transform;
use crate::tree::ROOT;
use crate::{Element, FocusScope, Ui};

/// Whether a node of this role speaks for all that is inside it.
fn is_leaf(role: Role) -> bool {
    use Role::*;
    is_text_input(role)
        || matches!(
            role,
            Button
                | CheckBox
                | Switch
                | RadioButton
                | ComboBox
                | Slider
                | ScrollBar
                | ProgressIndicator
                | Meter
                | Tab
                | MenuItem
                | ColumnHeader
        )
}

pub(super) fn is_text_input(role: Role) -> bool {
    use Role::*;
    matches!(
        role,
        TextInput
            | MultilineTextInput
            | PasswordInput
            | NumberInput
            | EmailInput
            | PhoneNumberInput
            | UrlInput
            | SearchInput
    )
}

/// Its own text as it shows, without tags.
pub(super) fn shown_text<'a>(element: Element<'a>) -> Option<&'a str> {
    let text = element.ui.tree[element.node].content.text.as_ref()?;
    Some(text.shaped.as_ref().map_or(&*text.source, |shaped| shaped.text())).filter(|text| !text.is_empty())
}

impl Ui {
    pub(super) fn displayed_children(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree[node].children.iter().copied().filter(|child| self.element(*child).is_displayed())
    }

    pub(super) fn describe_node(&self, id: NodeId) -> Node {
        let (element, focusing) = (self.element(id), self.tree[id].focusing);
        let mut node = Node::new(if id == ROOT { Role::Window } else { Role::GenericContainer });
        built_in::describe(element, &mut node);
        if let Some(control) = &self.tree[id].control {
            control.describe(element, &mut node);
        }
        self.add_annotations(element, &mut node);
        if node.role() == Role::PasswordInput {
            node.clear_value();
            node.clear_text_selection();
        }
        if !element.is_enabled() {
            node.set_disabled();
            node.clear_actions();
        } else if focusing.is_focusable && node.role() != Role::Label {
            node.add_action(Action::Focus);
        }

        let has_children = !is_leaf(node.role());
        if id != ROOT && !self.is_shown(id) {
            // Its descendants may be visible again.
            node = Node::new(Role::GenericContainer);
        }
        if is_text_input(node.role()) && node.value().is_some() {
            node.push_child(text::run_id(element.id()));
        } else if has_children {
            node.set_children(
                self.displayed_children(id).map(|child| self.tree.id(child).into()).collect::<Vec<_>>(),
            );
        }
        if node.role() != Role::GenericContainer {
            node.add_action(Action::ScrollIntoView);
        }
        self.add_geometry(id, &mut node);
        node
    }

    fn add_annotations(&self, element: Element, node: &mut Node) {
        if !element.name().is_empty() {
            node.set_author_id(element.name());
        }
        let Some(annotations) = self.annotations(element.node) else { return };
        if annotations.focus_scope == FocusScope::Trap {
            node.set_role(Role::Dialog);
            node.set_modal();
        }
        match annotations.accessible_label.as_deref() {
            Some(label) if node.role() == Role::Label => node.set_value(label),
            Some(label) => {
                node.set_label(label);
                if node.role() == Role::GenericContainer {
                    node.set_role(if element.has_class("unity-image") { Role::Image } else { Role::Group });
                }
            }
            None => {}
        }
        match annotations.tooltip.as_deref() {
            // A button with only an icon is called by its tooltip.
            Some(tooltip) if node.label().is_none() && is_leaf(node.role()) => node.set_label(tooltip),
            Some(tooltip) => node.set_description(tooltip),
            None => {}
        }
    }

    fn add_geometry(&self, id: NodeId, node: &mut Node) {
        let layout = self.layout.layout_box(id);
        let [width, height] = layout.rect.size().map(f64::from);
        let transform = local_transform(&layout, &self.style.computed(id.index()).composite, self.scale());
        if transform.is_finite() && (width + height).is_finite() {
            node.set_bounds(Rect::new(0.0, 0.0, width, height));
            node.set_transform(Affine::new(transform.to_cols_array().map(f64::from)));
        }
        if self.confines_content(id) {
            node.set_clips_children();
        }
    }
}
