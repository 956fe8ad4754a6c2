//! Which element has focus.

mod order;

use uitk_asset::Visibility;
use uitk_layout::NodeId;
use uitk_style::States;

use crate::event::{Blur, Focus, FocusIn, FocusOut};
use crate::{ElementId, ElementMut, Result, Ui};

/// How an element takes part in focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Focusing {
    /// Whether it can take focus.
    pub is_focusable: bool,
    /// Its place in the tab order: positive numbers first, then zeros. A negative one leaves the order.
    pub tab_index: i32,
    /// Whether it passes focus on to its first part that is in the tab order.
    pub delegates: bool,
    /// Whether it is `:focus` while one of its parts has focus, as a field is.
    pub is_composite: bool,
}

impl ElementMut<'_> {
    /// How it takes part in focus, to be changed.
    pub fn focusing(&mut self) -> &mut Focusing {
        &mut self.ui.tree[self.node].focusing
    }
}

impl Ui {
    /// The element that gets keys and navigation. It may be an inner part of a control.
    pub fn focused(&self) -> Option<ElementId> {
        self.focused
    }

    /// Gives focus to an element, or to its nearest ancestor that can take it. If none can, nothing has focus.
    pub fn focus(&mut self, element: ElementId) -> Result {
        let node = self.tree.resolve(element)?;
        let taker = self.tree.path_up(node).find(|node| self.can_take_focus(*node));
        self.set_focus(taker.map(|taker| self.delegate_of(taker)));
        Ok(())
    }

    /// Leaves no element with focus.
    pub fn blur(&mut self) {
        self.set_focus(None);
    }

    pub(crate) fn can_take_focus(&self, node: NodeId) -> bool {
        let element = self.element(node);
        // An element that has just been shown or added can take focus; the next layout checks it.
        let is_stale = self.style.is_dirty() || self.layout.is_dirty();
        let is_shown =
            || element.is_displayed() && element.style().inherited.visibility == Visibility::Visible;
        self.tree[node].focusing.is_focusable
            && element.is_attached()
            && element.is_enabled()
            && (is_stale || is_shown())
    }

    fn delegate_of(&self, node: NodeId) -> NodeId {
        if !self.tree[node].focusing.delegates {
            return node;
        }
        let mut parts = self.tree.subtree(node).skip(1);
        let part = parts.find(|part| self.tree[*part].focusing.tab_index >= 0 && self.can_take_focus(*part));
        part.map_or(node, |part| self.delegate_of(part))
    }

    /// Blurs a focused element that has been hidden or disabled.
    pub(crate) fn check_focus(&mut self) {
        if self.focused.is_some_and(|focused| !self.can_take_focus(focused.node)) {
            self.blur();
        }
    }

    pub(crate) fn set_focus(&mut self, node: Option<NodeId>) {
        let new = node.map(|node| self.tree.id(node));
        let old = std::mem::replace(&mut self.focused, new);
        if old == new {
            return;
        }
        // The focused element, and each composite around it.
        let path = node.into_iter().flat_map(|node| self.tree.path_up(node));
        let holders = path.filter(|holder| Some(*holder) == node || self.tree[*holder].focusing.is_composite);
        let gaining: Vec<_> = holders.map(|holder| self.tree.id(holder)).collect();
        let losing = std::mem::replace(&mut self.focus_holders, gaining.clone());

        old.inspect(|old| self.send(*old, FocusOut { next: new }));
        new.inspect(|new| self.send(*new, FocusIn { previous: old }));
        for holder in losing.iter().filter(|holder| !gaining.contains(holder)) {
            if let Ok(node) = self.tree.resolve(*holder) {
                self.style.set_states(node.index(), States::FOCUS, false);
                self.send(*holder, Blur);
            }
        }
        for holder in gaining.iter().filter(|holder| !losing.contains(holder)) {
            self.style.set_states(holder.node.index(), States::FOCUS, true);
            self.send(*holder, Focus);
        }
    }
}
