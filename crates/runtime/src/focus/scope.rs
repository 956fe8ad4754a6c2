//! Focus scopes: parts of the UI that take focus when they appear and give it back when they go.
//!
//! Where focus has been is kept as a trail with one entry for each scope. Going back cuts the trail there, so
//! a menu that is returned to has focus where it was, and a dialog that opens again starts afresh.

use uitk_layout::NodeId;

use crate::tree::ROOT;
use crate::{ElementId, ElementMut, Ui};

/// What an element does with focus while it is displayed and visible. In UXML it is `focus-scope`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FocusScope {
    /// Nothing.
    #[default]
    None,
    /// When it appears, focus goes to its autofocus element, or else to its first tab stop. When it goes,
    /// focus returns to where it was.
    Screen,
    /// The same, and neither navigation nor a press takes focus out of it: a modal dialog. It does not stop
    /// pointers from reaching what is around it; a backdrop does that.
    Trap,
    /// Navigation never enters it, and it keeps focus only while text is being typed: a HUD, whose buttons
    /// leave the keys and the gamepad to the game.
    Passive,
}

#[derive(Default)]
pub(crate) struct Scopes {
    /// The elements that have ever had a scope or autofocus.
    marked: Vec<ElementId>,
    /// In the order that they opened.
    open: Vec<ElementId>,
    /// Each scope, or none, and the element in it that had focus last. The latest is last.
    trail: Vec<(Option<ElementId>, ElementId)>,
}

impl Scopes {
    /// The latest element of the trail.
    pub(super) fn last_focused(&self) -> Option<ElementId> {
        self.trail.last().map(|(_, element)| *element)
    }

    pub(super) fn forget(&mut self, focused: Option<ElementId>) {
        self.trail.pop_if(|(scope, element)| focused.map_or(scope.is_none(), |focused| focused == *element));
    }
}

impl ElementMut<'_> {
    /// Makes it a focus scope.
    pub fn set_focus_scope(&mut self, scope: FocusScope) -> &mut Self {
        self.annotations().focus_scope = scope;
        self.mark_for_scopes()
    }

    /// Sets whether focus starts here when the scope around it appears. With no scope around it, it takes
    /// focus when it appears itself. In UXML it is `autofocus`.
    pub fn set_autofocus(&mut self, has_autofocus: bool) -> &mut Self {
        self.annotations().has_autofocus = has_autofocus;
        self.mark_for_scopes()
    }

    fn mark_for_scopes(&mut self) -> &mut Self {
        if !std::mem::replace(&mut self.annotations().is_marked_for_scopes, true) {
            self.ui.scopes.marked.push(self.ui.tree.id(self.node));
        }
        self
    }
}

impl Ui {
    pub(crate) fn focus_scope(&self, node: NodeId) -> FocusScope {
        self.annotations(node).map_or(FocusScope::None, |annotations| annotations.focus_scope)
    }

    fn has_autofocus(&self, node: NodeId) -> bool {
        self.annotations(node).is_some_and(|annotations| annotations.has_autofocus)
    }

    fn scope_around(&self, node: NodeId) -> Option<NodeId> {
        self.tree.path_up(node).find(|node| self.focus_scope(*node) != FocusScope::None)
    }

    pub(super) fn is_passive(&self, node: NodeId) -> bool {
        self.scope_around(node).is_some_and(|scope| self.focus_scope(scope) == FocusScope::Passive)
    }

    fn open_scopes(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        self.scopes.open.iter().filter_map(|scope| self.tree.attached(*scope))
    }

    /// The trap that opened last.
    pub(crate) fn trap(&self) -> Option<NodeId> {
        self.open_scopes().rfind(|scope| self.focus_scope(*scope) == FocusScope::Trap)
    }

    /// The scope that opened last, among those that the trap allows.
    pub(super) fn innermost_open_scope(&self) -> Option<NodeId> {
        self.last_allowed(self.open_scopes())
    }

    pub(crate) fn trap_allows(&self, node: NodeId) -> bool {
        self.last_allowed([node].into_iter()).is_some()
    }

    /// The last of some elements that is inside the trap, if one is open.
    fn last_allowed(&self, mut nodes: impl DoubleEndedIterator<Item = NodeId>) -> Option<NodeId> {
        let trap = self.trap();
        nodes.rfind(|node| trap.is_none_or(|trap| self.path_by_owners(*node).any(|around| around == trap)))
    }

    /// `node` and its ancestors, except that a popup counts as inside the control that owns it.
    fn path_by_owners(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let owner = |node: NodeId| self.tree[node].owner.and_then(|owner| self.tree.attached(owner));
        let popup_owner = move |node| owner(node).filter(|owner| !self.tree.holds(*owner, node));
        let path =
            std::iter::successors(Some(node), move |node| popup_owner(*node).or(self.tree[*node].parent));
        // Owners can form a circle.
        path.take(2 * uitk_asset::MAX_DEPTH)
    }

    pub(super) fn initial_focus(&self, scope: NodeId) -> Option<NodeId> {
        let mut chosen = self.tree.subtree(scope).filter(|node| self.has_autofocus(*node));
        chosen.find_map(|node| self.entry_of(node)).or_else(|| self.entry_of(scope))
    }

    pub(super) fn remember_focus(&mut self, node: NodeId) {
        let scope = self.path_by_owners(node).find(|node| self.focus_scope(*node) != FocusScope::None);
        let scope = scope.or_else(|| self.path_by_owners(node).find(|node| self.has_autofocus(*node)));
        let scope = scope.map(|scope| self.tree.id(scope));
        let focused = self.tree.id(node);
        self.scopes.trail.retain(|(earlier_scope, element)| {
            *earlier_scope != scope && *element != focused && self.tree.resolve(*element).is_ok()
        });
        self.scopes.trail.push((scope, focused));
    }

    /// Blurs an element in a passive scope, unless it takes typed text.
    pub(crate) fn release_passive_focus(&mut self) {
        if self.focused.is_some_and(|focused| self.is_passive(focused.node)) && self.text_editing().is_none()
        {
            self.blur();
        }
    }

    fn is_open_scope(&self, element: ElementId) -> bool {
        self.tree.attached(element).is_some_and(|node| {
            let takes_focus = match self.focus_scope(node) {
                FocusScope::Screen | FocusScope::Trap => true,
                FocusScope::None => self.has_autofocus(node) && self.scope_around(node).is_none(),
                FocusScope::Passive => false,
            };
            takes_focus && self.is_shown(node)
        })
    }

    pub(super) fn follow_scopes(&mut self) {
        let mut open = std::mem::take(&mut self.scopes.open);
        let count = open.len();
        open.retain(|scope| self.is_open_scope(*scope));
        let (has_closed, still_open) = (open.len() < count, open.len());

        self.scopes.marked.retain(|marked| self.tree.resolve(*marked).is_ok());
        let shown = || self.scopes.marked.iter().filter(|marked| self.is_open_scope(**marked));
        if shown().count() > still_open {
            let known: rustc_hash::FxHashSet<_> = open.iter().copied().collect();
            open.extend(shown().filter(|scope| !known.contains(scope)));
        }
        self.scopes.open = open;

        match self.last_allowed(self.scopes.open[still_open..].iter().map(|scope| scope.node)) {
            Some(scope) => self.enter(scope, has_closed),
            None if has_closed && self.focused.is_none() => {
                let top = self.trap().unwrap_or(ROOT);
                if !self.go_back_into(top) {
                    self.set_focus(self.innermost_open_scope().and_then(|scope| self.initial_focus(scope)));
                }
            }
            None => {}
        }
    }

    fn enter(&mut self, scope: NodeId, replaces_another: bool) {
        let is_inside = self.focused.is_some_and(|focused| self.tree.holds(scope, focused.node));
        if is_inside || replaces_another && self.go_back_into(scope) {
            return;
        }
        let initial = self.initial_focus(scope);
        if initial.is_some() || self.focus_scope(scope) == FocusScope::Trap {
            self.set_focus(initial);
        }
    }

    /// Gives focus to the latest element of the trail that is inside `top` and can take it.
    fn go_back_into(&mut self, top: NodeId) -> bool {
        let can_return =
            |node| self.can_take_focus(node) && self.tree.holds(top, node) && !self.is_passive(node);
        let trail = &self.scopes.trail;
        let found =
            trail.iter().rposition(|(_, element)| self.tree.attached(*element).is_some_and(can_return));
        let Some(position) = found else {
            if top == ROOT {
                self.scopes.trail.clear();
            }
            return false;
        };
        let (_, element) = trail[position];
        self.scopes.trail.truncate(position);
        self.set_focus(Some(element.node));
        true
    }
}
