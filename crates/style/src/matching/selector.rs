//! Testing one selector against one element.

use uitk_asset::{Component, Nth, PseudoClass, Rule, Selector};

use super::memo::Memo;
use crate::element::StyledElement;
use crate::{States, StyleTree};

/// What a selector is tested in.
pub(crate) struct Matching<'a, Tree> {
    pub tree: &'a Tree,
    pub elements: &'a [StyledElement],
    /// The rules that `&` refers to.
    pub rules: &'a [Rule],
    pub memo: &'a mut Memo,
}

impl<Tree: StyleTree> Matching<'_, Tree> {
    /// Whether `selector` matches `subject`, which may be its `:root`.
    #[inline]
    pub fn matches(&mut self, selector: &Selector, subject: usize, is_root: bool) -> bool {
        self.complex(&selector.components, selector, subject, is_root)
    }

    /// The nearest ancestor that fits, with its siblings, is always as good as a farther one. So a failure
    /// only ever retries from the latest descendant combinator, and the cost is at most the selector's
    /// length times the tree's depth.
    fn complex(&mut self, components: &[Component], whole: &Selector, subject: usize, is_root: bool) -> bool {
        let (mut ancestor, mut element) = (subject, subject);
        let mut position = 0;
        let mut retry = None;
        while let Some(component) = components.get(position) {
            position += 1;
            if !is_step_up(component) {
                let fits = match component {
                    Component::NextSibling => self.previous(element).map(|found| element = found).is_some(),
                    Component::LaterSibling => {
                        let chain = components[position..].split(is_step_up).next().unwrap_or_default();
                        position += chain.len();
                        self.any_earlier(component, chain, whole, element)
                    }
                    _ => self.has(component, whole, element, is_root && element == subject),
                };
                if fits {
                    continue;
                }
                let Some(latest) = retry else { return false };
                (position, ancestor) = latest;
            }
            let Some(parent) = self.tree.logical_parent(ancestor) else { return false };
            (ancestor, element) = (parent, parent);
            if !matches!(component, Component::Child) {
                retry = Some((position, ancestor));
            }
        }
        true
    }

    #[inline]
    fn has(&mut self, component: &Component, whole: &Selector, element: usize, is_root: bool) -> bool {
        let identity = &self.elements[element].identity;
        match component {
            Component::Type(type_name) => identity.type_name == *type_name,
            Component::Name(name) => identity.name.as_ref() == Some(name),
            Component::Class(class) => identity.classes.contains(class),
            Component::PseudoClass(pseudo_class) => match state_of(*pseudo_class) {
                Some((state, wanted)) => (identity.states | identity.forced_states).contains(state) == wanted,
                None => is_root,
            },
            _ => self.has_extended(component, whole, element, is_root),
        }
    }

    #[inline(never)]
    fn has_extended(
        &mut self,
        component: &Component,
        whole: &Selector,
        element: usize,
        is_root: bool,
    ) -> bool {
        match component {
            Component::Empty => self.tree.is_empty(element),
            Component::OnlyChild => self.is_at(Nth::FIRST, element) && self.is_at(Nth::LAST, element),
            Component::Nth(nth) => self.is_at(*nth, element),
            Component::NthOf(nth, list) => self.is_at_among(*nth, *list, whole, element),
            Component::Is(list) | Component::Where(list) => self.any_of(*list, whole, element, is_root),
            Component::Not(list) => !self.any_of(*list, whole, element, is_root),
            Component::Parent { rule, .. } => {
                let outer = &self.rules[*rule as usize].selectors;
                let alternatives = outer.iter().map(|selector| (&selector.components[..], selector));
                self.any_alternative(address(outer), alternatives, element, is_root)
            }
            _ => false,
        }
    }

    fn any_of(&mut self, list: u32, whole: &Selector, element: usize, is_root: bool) -> bool {
        let list = &whole.lists[list as usize];
        self.any_alternative(address(list), list.iter().map(|inner| (&inner[..], whole)), element, is_root)
    }

    /// Lists inside lists would be tested again for each way down to them, so those results are kept.
    fn any_alternative<'s>(
        &mut self,
        list: usize,
        alternatives: impl Iterator<Item = (&'s [Component], &'s Selector)> + Clone,
        element: usize,
        is_root: bool,
    ) -> bool {
        let branches = |part: &Component| {
            matches!(part, Component::Descendant | Component::Parent { .. }) || part.list().is_some()
        };
        let is_kept = alternatives.clone().any(|(components, _)| components.iter().any(branches));
        let key = (list, element, is_root);
        if is_kept && let Some(known) = self.memo.lists.get(&key) {
            return *known;
        }
        let found = alternatives.clone().any(|(inner, whole)| self.complex(inner, whole, element, is_root));
        if is_kept {
            self.memo.lists.insert(key, found);
        }
        found
    }

    fn previous(&mut self, element: usize) -> Option<usize> {
        let (parent, index) = self.memo.positions.find(element, self.tree)?;
        self.tree.child(parent, index.checked_sub(1)?)
    }

    /// Each parent's children are searched once, for the first that matches `chain`.
    fn any_earlier(
        &mut self,
        step: &Component,
        chain: &[Component],
        whole: &Selector,
        element: usize,
    ) -> bool {
        let Some((parent, index)) = self.memo.positions.find(element, self.tree) else { return false };
        let key = (address(step), parent);
        let (mut searched, mut is_found) = self.memo.searches.get(&key).copied().unwrap_or_default();
        while !is_found && searched < index {
            is_found =
                self.tree.child(parent, searched).is_some_and(|at| self.complex(chain, whole, at, false));
            searched += 1;
            self.memo.positions.visits += 1;
        }
        self.memo.searches.insert(key, (searched, is_found));
        is_found && searched <= index
    }

    fn is_at(&mut self, nth: Nth, element: usize) -> bool {
        nth.contains(self.memo.positions.read(element, self.tree)[usize::from(nth.from_end)])
    }

    /// Each parent's children are counted once. Those that a virtualised list leaves out all count.
    fn is_at_among(&mut self, nth: Nth, list: u32, whole: &Selector, element: usize) -> bool {
        if !self.any_of(list, whole, element, false) {
            return false;
        }
        let Some((parent, index)) = self.memo.positions.find(element, self.tree) else {
            return nth.contains(1);
        };
        let key = (address(&whole.lists[list as usize]), parent);
        if !self.memo.misfits.contains_key(&key) {
            let (tree, mut misfits) = (self.tree, self.memo.spare_lists.pop().unwrap_or_default());
            let unfit =
                tree.children(parent).enumerate().filter(|(_, at)| !self.any_of(list, whole, *at, false));
            misfits.extend(unfit.map(|(index, _)| index));
            self.memo.positions.visits += tree.child_count(parent);
            self.memo.misfits.insert(key, misfits);
        }
        let misfits = &self.memo.misfits[&key];
        let before = misfits.partition_point(|misfit| *misfit < index);
        let skipped = if nth.from_end { misfits.len() - before } else { before };
        let position = self.memo.positions.read(element, self.tree)[usize::from(nth.from_end)];
        nth.contains(position.saturating_sub(skipped as u32))
    }
}

pub(super) fn is_step_up(component: &Component) -> bool {
    matches!(component, Component::Descendant | Component::Child)
}

fn address<T>(part: &T) -> usize {
    std::ptr::from_ref(part).addr()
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
        PseudoClass::FocusWithin => Some((States::FOCUS_WITHIN, true)),
        PseudoClass::FocusVisible => Some((States::FOCUS_VISIBLE, true)),
        PseudoClass::Root => None,
    }
}
