//! The roles and labels of the built-in controls and their parts.
//!
//! They go by Unity's classes, since rows, tab headers and menu items have no control of their own, and so a
//! custom control that wears the classes of a built-in one is announced as that. What only a control knows,
//! such as a range, it adds in [`Control::describe`](crate::Control::describe).

use accesskit::{Action, HasPopup, Node, Role};

use super::describe::shown_text;
use crate::{Data, Element, States};

pub(super) const DISCLOSURE_CLASS: &str = "unity-foldout__toggle";

/// The first that an element has decides.
const ROLES: &[(&str, Role)] = &[
    ("uitk-tooltip", Role::Tooltip),
    ("unity-scroller", Role::ScrollBar),
    ("unity-scroll-view", Role::ScrollView),
    ("unity-tree-view__item", Role::TreeItem),
    ("unity-multi-column-view__row-container", Role::Row),
    ("unity-multi-column-view__cell", Role::GridCell),
    ("unity-multi-column-header__column", Role::ColumnHeader),
    ("unity-tree-view", Role::Tree),
    ("unity-collection-view", Role::ListBox),
    (DISCLOSURE_CLASS, Role::Button),
    ("unity-button", Role::Button),
    ("unity-repeat-button", Role::Button),
    ("unity-toggle", Role::CheckBox),
    ("unity-radio-button", Role::RadioButton),
    ("unity-radio-button-group", Role::RadioGroup),
    ("unity-base-slider", Role::Slider),
    ("unity-min-max-slider", Role::Slider),
    ("unity-progress-bar", Role::ProgressIndicator),
    ("unity-base-text-field", Role::TextInput),
    ("unity-base-popup-field", Role::ComboBox),
    ("unity-enum-field", Role::ComboBox),
    ("unity-base-dropdown__container-outer", Role::Menu),
    ("unity-base-dropdown__item", Role::MenuItem),
    ("unity-tab-view__header-container", Role::TabList),
    ("unity-tab__header", Role::Tab),
    ("unity-tab", Role::TabPanel),
    ("unity-two-pane-split-view__dragline-anchor", Role::Splitter),
    ("unity-help-box", Role::Note),
    ("unity-collection-view__item", Role::ListBoxOption),
    ("unity-base-field", Role::Group),
    ("unity-group-box", Role::Group),
    ("unity-foldout", Role::Group),
    ("unity-popup-window", Role::Group),
];

/// Whether it is a row of a list, which is called by all the text in it.
pub(super) fn is_row(role: Role) -> bool {
    matches!(role, Role::ListBoxOption | Role::Row | Role::TreeItem)
}

/// A list or a menu keeps focus on an inner container. What is announced is the list, whose active descendant
/// is its current row, or the menu's highlighted item.
pub(super) fn announced_focus(focused: Element) -> Element {
    if !focused.has_class("unity-scroll-view__content-container") {
        return focused;
    }
    let is_highlighted =
        |item: &Element| item.has_class("unity-base-dropdown__item") && item.states().contains(States::HOVER);
    let list = || focused.ancestors().find(|around| around.has_class("unity-collection-view"));
    focused.children().find(is_highlighted).or_else(list).unwrap_or(focused)
}

pub(super) fn describe(element: Element, node: &mut Node) {
    let known = ROLES.iter().find(|(class, _)| element.has_class(class)).map(|(_, role)| *role);
    let Some(role) = known else {
        if let Some(text) = shown_text(element) {
            node.set_role(Role::Label);
            node.set_value(text);
        }
        return;
    };
    node.set_role(role);
    let is_checked = element.states().contains(States::CHECKED);
    let is_caption = |child: &Element| {
        child.has_class("unity-base-field__label") || child.has_class("unity-group-box__label")
    };
    let mut label =
        element.children().find(is_caption).and_then(shown_text).or(shown_text(element)).map(String::from);

    match role {
        Role::Button if element.has_class(DISCLOSURE_CLASS) => set_expanded(node, is_checked),
        Role::Button if element.has_class("unity-button-group__button") => {
            node.set_toggled(is_checked.into())
        }
        Role::CheckBox | Role::RadioButton => node.set_toggled(is_checked.into()),
        Role::Tab | Role::MenuItem | Role::ListBoxOption | Role::Row | Role::TreeItem => {
            node.set_selected(is_checked);
            let mut toggles = element.children().filter(|child| child.has_class(DISCLOSURE_CLASS));
            if let Some(toggle) = toggles.find(|toggle| toggle.ui.is_shown(toggle.node)) {
                set_expanded(node, toggle.states().contains(States::CHECKED));
            }
        }
        Role::ComboBox => {
            node.set_has_popup(HasPopup::Menu);
            node.set_value(
                element
                    .children()
                    .filter(|child| !is_caption(child))
                    .filter_map(all_text)
                    .collect::<String>(),
            );
        }
        Role::Slider => {
            [Action::Increment, Action::Decrement].into_iter().for_each(|action| node.add_action(action));
            if let Some(Data::Array(ends)) = element.value() {
                node.set_value(ends.iter().map(Data::to_string).collect::<Vec<_>>().join(" – "));
            }
        }
        Role::ScrollView => {
            let actions = [Action::ScrollUp, Action::ScrollDown, Action::ScrollLeft, Action::ScrollRight];
            actions.into_iter().for_each(|action| node.add_action(action));
        }
        // The ScrollView has the actions.
        Role::ScrollBar => node.set_hidden(),
        _ => {}
    }

    use Role::*;
    let is_pressed =
        is_row(role) || matches!(role, Button | CheckBox | RadioButton | Tab | MenuItem | ColumnHeader);
    if is_pressed || role == ProgressIndicator {
        label = all_text(element);
    }
    if is_pressed || role == ComboBox {
        node.add_action(Action::Click);
    }
    if let Some(label) = label {
        node.set_label(label);
    }
}

fn set_expanded(node: &mut Node, is_expanded: bool) {
    node.set_expanded(is_expanded);
    node.add_action(if is_expanded { Action::Collapse } else { Action::Expand });
}

/// The texts that show in it, with spaces between them.
fn all_text(element: Element) -> Option<String> {
    let shown = element.subtree().filter(|part| part.ui.is_shown(part.node));
    let mut texts: Vec<_> = shown.filter_map(shown_text).collect();
    // A Button with an icon repeats its text in a part.
    texts.dedup();
    (!texts.is_empty()).then(|| texts.join(" "))
}
