//! Testing one selector against one element.

use uitk_asset::{Component, PseudoClass, Selector};

use crate::element::StyledElement;
use crate::{Identity, States, StyleTree};

/// Whether `selector` matches `subject`, where `:root` is `root`.
///
/// With only child and descendant combinators, the nearest ancestor that fits is always as good as a
/// farther one. So a failure only ever retries from the latest descendant combinator, and the cost is at
/// most the selector's length times the tree's depth.
pub(crate) fn matches(
    selector: &Selector,
    subject: usize,
    root: usize,
    tree: &impl StyleTree,
    elements: &[StyledElement],
) -> bool {
    let mut element = subject;
    let mut position = 0;
    let mut retry = None;
    while let Some(component) = selector.components.get(position) {
        position += 1;
        if !component.is_combinator() {
            if has(&elements[element].identity, component, element == root && element == subject) {
                continue;
            }
            let Some(latest) = retry else { return false };
            (position, element) = latest;
        }
        let Some(parent) = tree.logical_parent(element) else { return false };
        element = parent;
        if *component != Component::Child {
            retry = Some((position, element));
        }
    }
    true
}

#[inline]
fn has(identity: &Identity, component: &Component, is_root: bool) -> bool {
    match component {
        Component::Type(type_name) => identity.type_name == *type_name,
        Component::Name(name) => identity.name.as_ref() == Some(name),
        Component::Class(class) => identity.classes.contains(class),
        Component::PseudoClass(pseudo_class) => match state_of(*pseudo_class) {
            Some((state, wanted)) => (identity.states | identity.forced_states).contains(state) == wanted,
            None => is_root,
        },
        Component::Never | Component::Descendant | Component::Child => false,
    }
}

/// The state that a pseudo-class reads, and whether it wants it set. `:root` reads none.
pub(super) fn state_of(pseudo_class: PseudoClass) -> Option<(States, bool)> {
    match pseudo_class {
        PseudoClass::Hover => Some((States::HOVER, true)),
        PseudoClass::Active => Some((States::ACTIVE, true)),
        PseudoClass::Inactive => Some((States::ACTIVE, false)),
        PseudoClass::Focus => Some((States::FOCUS, true)),
        PseudoClass::Disabled => Some((States::DISABLED, true)),
        PseudoClass::Enabled => Some((States::DISABLED, false)),
        PseudoClass::Checked => Some((States::CHECKED, true)),
        PseudoClass::Root => None,
    }
}
