//! Which element has focus, and where navigation takes it.

mod marks;
mod navigation;
mod order;
mod scope;
mod spatial;

use smallvec::SmallVec;
use uitk_asset::Visibility;
use uitk_layout::NodeId;
use uitk_style::States;

pub(crate) use marks::FocusMarks;
pub use navigation::Neighbor;
pub use scope::FocusScope;
pub(crate) use scope::Scopes;

use crate::event::{Blur, Focus, FocusIn, FocusOut};
use crate::tree::ROOT;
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
    /// Whether it is `:focus` while one of its parts has focus, as a field is. Its parts can take focus only
    /// if it can, and its tab index places them all.
    pub is_composite: bool,
}

impl ElementMut<'_> {
    /// How it takes part in focus, to be changed.
    pub fn focusing(&mut self) -> &mut Focusing {
        // Layout has the reach of an element worked out when it first shows.
        if self.ui.layout.layout_box(self.node).displayed {
            self.ui.repaint.refocus(self.node);
        }
        &mut self.ui.tree[self.node].focusing
    }
}

impl Ui {
    /// The element that gets keys and navigation. It may be an inner part of a control.
    pub fn focused(&self) -> Option<ElementId> {
        self.focused
    }

    /// The same as seen from outside: a field or a list, rather than the part of it that has focus.
    pub fn focused_control(&self) -> Option<ElementId> {
        self.focus_holders.last().copied()
    }

    /// Gives focus to an element, or to its nearest ancestor that can take it. If none can, nothing has focus.
    ///
    /// An element that has just been added or shown can be given focus before it is laid out.
    pub fn focus(&mut self, element: ElementId) -> Result {
        match self.focus_taker(self.tree.resolve(element)?) {
            Some(taker) => self.set_focus(Some(taker)),
            None => self.blur(),
        }
        Ok(())
    }

    /// Leaves no element with focus.
    pub fn blur(&mut self) {
        self.scopes.forget(self.focused);
        self.set_focus(None);
    }

    /// As [`focus`](Self::focus), except that a press cannot take focus out of a trap.
    pub(crate) fn focus_by_pointer(&mut self, target: ElementId) {
        let Some(node) = self.tree.attached(target) else { return };
        if self.trap_allows(self.focus_taker(node).unwrap_or(ROOT)) {
            self.focus(target).ok();
        }
    }

    fn focus_taker(&self, node: NodeId) -> Option<NodeId> {
        // What is hidden may be about to show. The check after the next layout decides.
        let is_stale = self.style.is_dirty() || self.layout.is_dirty();
        let can_take = |node: &NodeId| self.allows_focus(*node) && (is_stale || self.is_shown(*node));
        let mut taker = self.tree.path_up(node).find(can_take)?;
        while self.tree[taker].focusing.delegates {
            let parts = || {
                let is_candidate = |part: &NodeId| self.tree[*part].focusing.tab_index >= 0 && can_take(part);
                self.tree.subtree(taker).skip(1).filter(is_candidate)
            };
            let Some(part) = parts().find(|part| self.is_shown(*part)).or_else(|| parts().next()) else {
                break;
            };
            taker = part;
        }
        Some(taker)
    }

    /// Whether it can take focus, as of the last layout.
    pub(crate) fn can_take_focus(&self, node: NodeId) -> bool {
        self.allows_focus(node) && self.is_shown(node)
    }

    fn allows_focus(&self, node: NodeId) -> bool {
        let refuses =
            |node: NodeId| self.tree[node].focusing.is_composite && !self.tree[node].focusing.is_focusable;
        self.tree[node].focusing.is_focusable
            && self.element(node).is_attached()
            && self.element(node).is_enabled()
            && !self.tree.path_up(node).any(refuses)
    }

    pub(crate) fn is_shown(&self, node: NodeId) -> bool {
        let element = self.element(node);
        element.is_displayed() && element.style().inherited.visibility == Visibility::Visible
    }

    /// Takes focus from an element that cannot keep it. Unlike after [`blur`](Self::blur), it may come back.
    pub(crate) fn lose_focus(&mut self, node: NodeId) {
        if self.focused == Some(self.tree.id(node)) {
            self.set_focus(None);
        }
    }

    /// After layout: follows the scopes that opened or closed, and blurs an element that has been hidden.
    pub(crate) fn check_focus(&mut self) {
        self.has_moved |= self.update_bounds();
        let before = self.focused;
        if let Some(focused) = before.filter(|focused| !self.can_take_focus(focused.node)) {
            self.lose_focus(focused.node);
        }
        self.follow_scopes();
        self.has_moved |= self.focused != before;
    }

    pub(crate) fn set_focus(&mut self, node: Option<NodeId>) {
        let new = node.map(|node| self.tree.id(node));
        let old = std::mem::replace(&mut self.focused, new);
        if old == new {
            return;
        }
        node.inspect(|node| self.remember_focus(*node));
        // The focused element, and each composite around it.
        let path = node.into_iter().flat_map(|node| self.tree.path_up(node));
        let holders = path.filter(|holder| Some(*holder) == node || self.tree[*holder].focusing.is_composite);
        let gaining: SmallVec<[_; 4]> = holders.map(|holder| self.tree.id(holder)).collect();
        let losing = std::mem::replace(&mut self.focus_holders, gaining.clone());

        old.inspect(|old| self.send(*old, FocusOut { next: new }));
        new.inspect(|new| self.send(*new, FocusIn { previous: old }));
        for holder in losing.iter().filter(|holder| !gaining.contains(holder)) {
            if let Ok(node) = self.tree.resolve(*holder) {
                self.style.set_states(node.index(), States::FOCUS | States::FOCUS_VISIBLE, false);
                self.send(*holder, Blur);
            }
        }
        for holder in gaining.iter().filter(|holder| !losing.contains(holder)) {
            self.style.set_states(holder.node.index(), States::FOCUS, true);
            self.send(*holder, Focus);
        }
        self.mark_new_focus(node);
    }
}
