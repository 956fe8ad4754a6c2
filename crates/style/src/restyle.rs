//! Running the style pass.

use std::mem::take;
use std::sync::Arc;

use smallvec::SmallVec;
use uitk_asset::{Change, Display, Keyframes, Needs, Property, PropertyType, Value};

use crate::animation::MAX_ANIMATIONS;
use crate::cascade::Cascade;
use crate::element::Stale;
use crate::matching::{KeySet, Scope};
use crate::overrides::{Cause, Difference, Overrides};
use crate::transition::{Moment, may_transition};
use crate::{ComputedStyle, Restyled, StylePass, StyleTree};

/// What an element's visit is told by its parent's.
struct FromParent<'a> {
    style: &'a ComputedStyle,
    /// Worked out only when some element has to be matched.
    scope: Option<Scope>,
    stale: Stale,
    stale_keys: KeySet,
}

impl StylePass {
    /// Brings the styles under `root` up to date, and appends the elements that changed to `restyled`.
    ///
    /// It starts at each marked element, shallowest first, and goes down only while something can differ.
    pub fn run(&mut self, tree: &impl StyleTree, root: usize, restyled: &mut Vec<Restyled>) {
        if !self.sibling_changes.is_empty() {
            self.mark_siblings(tree);
        }
        if self.elements[root].rules.is_none() {
            self.make_root(root);
        }
        let mut marked = take(&mut self.marked);
        marked.retain_mut(|entry| {
            if self.tick_alone(entry.element as usize, tree, restyled) {
                return false;
            }
            let path = std::iter::successors(Some(entry.element as usize), |element| tree.parent(*element));
            let top = (0..).zip(path).last().filter(|(_, top)| *top == root);
            match top {
                Some((depth, _)) => entry.depth = depth,
                None => self.elements[entry.element as usize].stale.remove(Stale::LISTED),
            }
            top.is_some()
        });
        marked.sort_unstable();

        for element in marked.drain(..).map(|entry| entry.element as usize) {
            if self.elements[element].stale.contains(Stale::LISTED) {
                let parent =
                    tree.parent(element).map_or(&self.above_root, |parent| &self.elements[parent].computed);
                let style = &parent.clone();
                let from_parent =
                    FromParent { style, scope: None, stale: Stale::empty(), stale_keys: KeySet::EMPTY };
                self.visit(element, &from_parent, tree, restyled);
            }
        }
        self.marked = marked;
        self.matcher.memo.clear();
        self.counters.siblings_visited += take(&mut self.matcher.memo.positions.visits);
        self.cache.sweep_if_large();
    }

    /// Shows the new values of an element for which only the clock has moved, unless a child could see them.
    /// They depend on no other element, so it need not wait for its ancestors.
    #[inline]
    fn tick_alone(&mut self, element: usize, tree: &impl StyleTree, restyled: &mut Vec<Restyled>) -> bool {
        let styled = &mut self.elements[element];
        let Some(overrides) = &mut styled.overrides else { return false };
        let is_alone = styled.stale == Stale::TIME | Stale::LISTED
            && styled.stale_descendants == KeySet::EMPTY
            && styled.rules.is_some()
            && !styled.has_heirs
            && overrides.can_tick(&styled.computed, &self.timeline)
            && (tree.child_count(element) == 0 || !overrides.moving_properties().any(Property::is_inherited));
        if is_alone {
            styled.stale = Stale::empty();
            let Difference { change, is_in_own, .. } =
                overrides.tick(&mut styled.computed, &mut self.timeline);
            if !change.is_empty() {
                restyled.push(Restyled {
                    element,
                    change,
                    custom_properties: is_in_own && styled.defines_variables,
                });
            }
        }
        is_alone
    }

    fn visit(
        &mut self,
        element: usize,
        parent: &FromParent,
        tree: &impl StyleTree,
        restyled: &mut Vec<Restyled>,
    ) {
        let styled = &mut self.elements[element];
        let is_new = styled.rules.is_none();
        let mut stale = take(&mut styled.stale) | parent.stale;
        if is_new || parent.stale_keys.may_hold(&styled.identity) {
            stale |= Stale::RULES;
        }
        let stale_keys = take(&mut styled.stale_descendants).union(parent.stale_keys);
        let defined_variables = styled.defines_variables;

        let needs_scope = stale.contains(Stale::RULES) || stale_keys != KeySet::EMPTY;
        let scope = (parent.scope)
            .or_else(|| needs_scope.then(|| self.matcher.scope_above(element, tree, &self.elements)))
            .map(|scope| self.matcher.with_own_sheets(scope, element, &self.elements[element]));
        if let Some(scope) = scope.as_ref().filter(|_| stale.contains(Stale::RULES))
            && self.match_rules(element, scope, tree)
        {
            stale |= Stale::BASE;
        }

        let mut difference = self.update_style(element, stale, is_new, parent.style, tree);
        if is_new {
            difference = Difference { change: Change::all(), reaches_children: true, ..difference };
        }
        let styled = &self.elements[element];
        let custom_properties = (stale.contains(Stale::BASE) || difference.is_in_own)
            && (defined_variables || styled.defines_variables);
        if custom_properties || !difference.change.is_empty() {
            restyled.push(Restyled { element, change: difference.change, custom_properties });
        }

        let mut stale_below = Stale::empty();
        stale_below.set(Stale::BASE, difference.reaches_children);
        stale_below.set(Stale::OVERRIDES, difference.is_any && styled.has_heirs);
        if self.timeline.has_animations {
            // What is hidden in its own right has no animation to start or to cancel.
            let is_hidden = styled.computed.layout.display == Display::None;
            stale_below.set(
                Stale::DISPLAY,
                difference.is_in_display || stale.contains(Stale::DISPLAY) && !is_hidden,
            );
        }
        let mut children = tree.children(element).peekable();
        if (!stale_below.is_empty() || stale_keys != KeySet::EMPTY) && children.peek().is_some() {
            let from_parent = FromParent {
                style: &styled.computed.clone(),
                scope: scope.map(|scope| scope.below(styled)),
                stale: stale_below,
                stale_keys,
            };
            children.for_each(|child| self.visit(child, &from_parent, tree, restyled));
        }
    }

    /// Returns whether the element's rules changed.
    fn match_rules(&mut self, element: usize, scope: &Scope, tree: &impl StyleTree) -> bool {
        self.counters.matched += 1;
        let rules =
            self.cache.intern(self.matcher.matched_declarations(scope, element, tree, &self.elements));
        let styled = &mut self.elements[element];
        styled.defines_variables = rules.defines_variables;
        let held = &mut styled.rules;
        let has_changed = !held.as_ref().is_some_and(|held| Arc::ptr_eq(held, rules));
        if has_changed {
            *held = Some(rules.clone());
        }
        has_changed
    }

    fn update_style(
        &mut self,
        element: usize,
        stale: Stale,
        is_new: bool,
        parent: &ComputedStyle,
        tree: &impl StyleTree,
    ) -> Difference {
        let styled = &mut self.elements[element];
        let cascade = Cascade::new(&self.initial, parent, &self.viewport);

        if let Some(rules) = styled.rules.as_ref().filter(|_| stale.contains(Stale::BASE)) {
            let previous = styled.overrides.as_ref().map_or(&styled.computed, |overrides| &overrides.base);
            let base = self.cache.style(rules, cascade, previous, &mut self.counters);
            match &mut styled.overrides {
                Some(overrides) => overrides.base = base.clone(),
                None if Arc::ptr_eq(base, &styled.computed) => return Difference::default(),
                None if Overrides::are_needed_by(base) || !is_new && may_transition(&base.behavior) => {
                    styled.overrides = Some(Overrides::new(base.clone()));
                }
                None => {
                    let old = std::mem::replace(&mut styled.computed, base.clone());
                    return if is_new { Difference::default() } else { Difference::between(&old, base) };
                }
            }
        }
        match styled.overrides.is_some() {
            true => self.apply_overrides(element, stale, is_new, parent, tree),
            false => Difference::default(),
        }
    }

    fn apply_overrides(
        &mut self,
        element: usize,
        stale: Stale,
        is_new: bool,
        parent: &ComputedStyle,
        tree: &impl StyleTree,
    ) -> Difference {
        let cascade = Cascade::new(&self.initial, parent, &self.viewport);
        let Some(overrides) = &self.elements[element].overrides else { return Difference::default() };
        // Keyframes come and go with sheets, which makes the rules stale though they may match as before.
        let may_animate = stale.intersects(Stale::BASE | Stale::OVERRIDES | Stale::RULES | Stale::DISPLAY)
            && overrides.may_animate();
        let keyframes =
            if may_animate { self.keyframes_of(element, overrides, &cascade, tree) } else { SmallVec::new() };
        self.timeline.has_animations |= may_animate;
        let cause = match stale {
            _ if may_animate || stale.intersects(Stale::BASE | Stale::OVERRIDES) => Cause::Edit(&keyframes),
            _ if stale.contains(Stale::TIME) => Cause::Time,
            _ => return Difference::default(),
        };

        let styled = &mut self.elements[element];
        let Some(overrides) = &mut styled.overrides else { return Difference::default() };
        if is_new {
            styled.computed = overrides.base.clone();
        }
        let sizes = &|| tree.reference_sizes(element);
        let mut moment = Moment { element, is_first: is_new, timeline: &mut self.timeline, sizes };
        let difference = overrides.apply(&mut styled.computed, cascade, &mut moment, cause);
        if overrides.is_empty() {
            styled.computed = overrides.base.clone();
            styled.overrides = None;
        }
        let needs = styled.computed.needs;
        self.needs |= needs;
        if needs.contains(Needs::PARENT)
            && let Some(parent) = tree.parent(element)
        {
            self.elements[parent].has_heirs = true;
        }
        difference
    }

    /// The keyframes that the element's animations name, each from the nearest sheet that has them. An element
    /// that is not displayed has none.
    fn keyframes_of(
        &self,
        element: usize,
        overrides: &Overrides,
        cascade: &Cascade,
        tree: &impl StyleTree,
    ) -> SmallVec<[Arc<Keyframes>; 4]> {
        let path = std::iter::successors(Some(element), |element| tree.parent(*element));
        let path = path.map(|element| &self.elements[element]);
        let is_hidden = *overrides.target(Property::Display, cascade) == Display::None.into_value()
            || path.clone().skip(1).any(|ancestor| ancestor.computed.layout.display == Display::None);
        let sheets = path.flat_map(|owner| owner.sheets.iter().rev());
        match &*overrides.target(Property::AnimationName, cascade) {
            Value::Names(names) if !is_hidden => names
                .iter()
                .take(MAX_ANIMATIONS)
                .filter_map(|name| sheets.clone().find_map(|sheet| sheet.keyframes(name)))
                .cloned()
                .collect(),
            _ => SmallVec::new(),
        }
    }
}
