//! Moving focus, and the overrides that say where to.

use std::sync::Arc;

use uitk_asset::Token;
use uitk_layout::NodeId;

use crate::tree::ROOT;
use crate::{Direction, ElementId, ElementMut, Ui};

/// Where navigation goes from an element, in one direction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbor {
    /// Wherever the layout or the tab order leads.
    #[default]
    Auto,
    /// Nowhere.
    None,
    /// To this element, or into it if it is a container.
    Element(ElementId),
    /// The same for the nearest element with this name, so that each instance of a template finds its own.
    Named(Arc<str>),
}

impl Neighbor {
    pub(crate) fn parse(text: &str) -> Self {
        match text.trim() {
            "" | "auto" => Self::Auto,
            "none" => Self::None,
            name => Self::Named(name.strip_prefix('#').unwrap_or(name).into()),
        }
    }
}

impl ElementMut<'_> {
    /// Sets where navigation goes from it; on a container, where it goes on leaving. A neighbour that cannot
    /// take focus at the time is ignored.
    ///
    /// UXML says the same with `nav-up="name"` or `nav-up="none"`, and USS with `--nav-up`.
    pub fn set_neighbor(&mut self, direction: Direction, neighbor: Neighbor) -> &mut Self {
        self.annotations().neighbors[direction as usize] = neighbor;
        self
    }
}

impl Ui {
    /// Moves focus as navigation does, by the last layout. Returns whether it moved.
    pub fn move_focus(&mut self, direction: Direction) -> bool {
        self.has_moved |= self.update_bounds();
        let next = self.destination(direction).filter(|next| Some(self.tree.id(*next)) != self.focused);
        next.inspect(|next| self.set_focus(Some(*next))).is_some()
    }

    fn destination(&self, direction: Direction) -> Option<NodeId> {
        let top = self.trap().unwrap_or(ROOT);
        // After a button has disabled itself, navigation goes on from there.
        let last = self.scopes.last_focused().and_then(|last| self.tree.attached(last));
        let from =
            self.focused.map(|focused| focused.node).or(last.filter(|last| !self.can_take_focus(*last)));
        let from = from.filter(|from| self.element(*from).is_displayed() && self.tree.holds(top, *from));
        if from.is_some_and(|from| self.is_passive(from)) && self.focused.is_some() {
            return None;
        }
        if from.is_none()
            && let Some(initial) = self.innermost_open_scope().and_then(|scope| self.initial_focus(scope))
        {
            return Some(initial);
        }
        let search = |from| match direction {
            Direction::Next | Direction::Previous => {
                self.next_in_order(top, from, direction == Direction::Next)
            }
            _ => self.next_in_space(top, from, direction),
        };
        let found = search(from).or_else(|| self.focused.is_none().then(|| search(None))?);

        let stays_in = |holder| found.is_some_and(|(next, wraps)| !wraps && self.tree.holds(holder, next));
        let holders = from.into_iter().flat_map(|from| self.tree.path_up(from));
        for holder in holders.take_while(|holder| Some(*holder) == from || !stays_in(*holder)) {
            let neighbor = match self.neighbor(holder, direction) {
                Neighbor::Auto => continue,
                Neighbor::None => return None,
                Neighbor::Element(element) => self.tree.attached(element),
                Neighbor::Named(name) => self.nearest_named(holder, &name),
            };
            let entry = neighbor.and_then(|neighbor| self.entry_of(neighbor));
            if let Some(entry) = entry.filter(|entry| self.tree.holds(top, *entry)) {
                return Some(entry);
            }
        }
        found.map(|(next, _)| next)
    }

    fn neighbor(&self, node: NodeId, direction: Direction) -> Neighbor {
        match self.annotations(node).map(|annotations| &annotations.neighbors[direction as usize]) {
            None | Some(Neighbor::Auto) => {
                match self.element(node).custom_property(&format!("--nav-{}", direction.name())) {
                    Some(Token::Ident(name) | Token::String(name)) => Neighbor::parse(&name),
                    _ => Neighbor::Auto,
                }
            }
            Some(neighbor) => neighbor.clone(),
        }
    }

    fn nearest_named(&self, from: NodeId, name: &str) -> Option<NodeId> {
        let mut searched = None;
        self.tree.path_up(from).find_map(|around| {
            let inner = searched.replace(around);
            let others = self.tree[around].children.iter().filter(|child| Some(**child) != inner);
            let below = others.flat_map(|child| self.tree.subtree(*child));
            std::iter::once(around).chain(below).find(|node| self.element(*node).name() == name)
        })
    }

    /// What takes focus for an element: itself, its delegate, or the first stop inside it.
    pub(super) fn entry_of(&self, node: NodeId) -> Option<NodeId> {
        if self.can_take_focus(node) {
            self.focus_taker(node)
        } else {
            self.is_open(node).then(|| self.edge_stop(node, true))?
        }
    }
}
