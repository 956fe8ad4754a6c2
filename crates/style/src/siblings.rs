//! Passing changes on to siblings.
//!
//! An edit marks the few siblings that `+` reaches. What may reach all of them is gathered for each parent and
//! applied once, when the pass runs, so that many edits of one list are not quadratic.

use std::mem::take;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::matching::{Effect, KeySet, Reach, Targets, Trigger};
use crate::{StylePass, StyleTree};

#[derive(Default)]
pub(crate) struct SiblingChanges {
    /// Waiting until the hierarchy is at hand, which is before any of the elements leaves its place.
    of_elements: Vec<(usize, Effect)>,
    of_parents: FxHashMap<usize, ChangedChildren>,
}

impl SiblingChanges {
    pub fn is_empty(&self) -> bool {
        self.of_elements.is_empty() && self.of_parents.is_empty()
    }

    fn widen(&mut self, parent: usize, untouched: [usize; 2]) -> &mut ChangedChildren {
        let fresh = ChangedChildren { untouched, moves: 0, targets: Default::default() };
        let changed = self.of_parents.entry(parent).or_insert(fresh);
        changed.untouched = [0, 1].map(|end| changed.untouched[end].min(untouched[end]));
        changed
    }
}

/// Each pair is for what is counted from the start, then from the end.
struct ChangedChildren {
    /// How many children lie before every change, and how many after.
    untouched: [usize; 2],
    /// The most places by which a child has moved.
    moves: usize,
    /// What to match again among the other children.
    targets: [Targets; 2],
}

impl ChangedChildren {
    /// The indexes of the touched children that are among the `nearest` to an end.
    fn touched(&self, end: usize, nearest: usize, count: usize) -> Range<usize> {
        let (from, to) = (self.untouched[end].min(count), nearest.min(count));
        if end == 0 { from..to } else { count - to..count - from }
    }
}

impl StylePass {
    /// Whether a sheet has a selector that [`child_comes_or_goes`](Self::child_comes_or_goes) matters to.
    #[inline]
    pub fn asks_about_siblings(&self) -> bool {
        self.library.invalidation.asks_about_siblings
    }

    /// Whether a sheet has `:empty`.
    #[inline]
    pub fn asks_about_emptiness(&self) -> bool {
        self.library.invalidation.asks_about_emptiness
    }

    /// Says that the child at `index` has just been inserted, or is about to be taken out.
    pub fn child_comes_or_goes(&mut self, parent: usize, index: usize, tree: &impl StyleTree) {
        let Some(child) = tree.child(parent, index).filter(|_| self.elements[parent].rules.is_some()) else {
            return;
        };
        self.trigger(child, [Trigger::Presence]);
        self.pass_to_siblings(tree);
        if let Some(next) = tree.child(parent, index + 1) {
            self.trigger(next, [Trigger::Previous]);
        }
        let changed = self.sibling_changes.widen(parent, [index, tree.child_count(parent) - 1 - index]);
        changed.moves = changed.moves.saturating_add(1);
    }

    /// Says that [`StyleTree::virtual_children`] has changed.
    pub fn virtual_children_changed(&mut self, parent: usize, tree: &impl StyleTree) {
        if self.matcher.memo.positions.has_read_children(parent) {
            self.sibling_changes.widen(parent, [0, 0]).moves = usize::MAX;
            tree.children(parent).for_each(|child| self.trigger(child, [Trigger::Count]));
        }
    }

    /// Says that [`StyleTree::is_empty`] may have changed.
    pub fn emptiness_changed(&mut self, element: usize) {
        self.trigger(element, [Trigger::Emptiness]);
    }

    pub(crate) fn trigger(&mut self, element: usize, triggers: impl IntoIterator<Item = Trigger>) {
        self.affect(element, self.library.invalidation.effect_of(triggers, &self.elements[element].identity));
    }

    pub(crate) fn affect(&mut self, element: usize, effect: Option<Effect>) {
        let Some(effect) = effect else { return };
        // The key that it has just lost may be the one that the subjects have.
        let itself = effect.own.subjects != KeySet::EMPTY;
        self.rematch(element, Reach { itself, descendants: effect.own.descendants });
        if effect.siblings != Targets::default() {
            self.sibling_changes.of_elements.push((element, effect));
        }
    }

    /// Marks all that the edits since the last pass reach by way of siblings.
    pub(crate) fn mark_siblings(&mut self, tree: &impl StyleTree) {
        let mut of_parents = take(&mut self.sibling_changes.of_parents);
        of_parents.iter().for_each(|(parent, changed)| self.compare_positions(*parent, changed, tree));
        self.sibling_changes.of_parents = of_parents;
        self.pass_to_siblings(tree);

        of_parents = take(&mut self.sibling_changes.of_parents);
        for (parent, changed) in of_parents.drain() {
            for end in (0..2).filter(|end| changed.targets[*end] != Targets::default()) {
                let touched = changed.touched(end, usize::MAX, tree.child_count(parent));
                self.mark_children(parent, touched, changed.targets[end], tree);
            }
        }
        self.sibling_changes.of_parents = of_parents;
    }

    /// Triggers the children for which some `An+B` has a new answer.
    fn compare_positions(&mut self, parent: usize, changed: &ChangedChildren, tree: &impl StyleTree) {
        if !self.matcher.memo.positions.has_read_children(parent) {
            return;
        }
        let (count, farthest) = (tree.child_count(parent), self.library.invalidation.farthest_positions);
        let is_virtual = tree.virtual_children(parent).is_some();
        let near = |end: usize| match is_virtual {
            true => 0..count,
            false if farthest[end] == 0 => 0..0,
            false => changed.touched(end, farthest[end].saturating_add(changed.moves), count),
        };
        for index in near(0).chain(near(1)) {
            let moved =
                self.matcher.memo.positions.refresh(parent, index, tree).filter(|[old, new]| old != new);
            let Some((positions, child)) = moved.zip(tree.child(parent, index)) else { continue };
            let invalidation = &self.library.invalidation;
            let flipped = invalidation.positions.iter().filter(|nth| {
                let [was, is] = positions.map(|at| nth.contains(at[usize::from(nth.from_end)]));
                was != is
            });
            let triggers = flipped.copied().map(Trigger::Position);
            self.affect(child, invalidation.effect_of(triggers, &self.elements[child].identity));
        }
    }

    fn pass_to_siblings(&mut self, tree: &impl StyleTree) {
        while let Some((element, effect)) = self.sibling_changes.of_elements.pop() {
            let is_styled = tree.parent(element).is_some_and(|parent| self.elements[parent].rules.is_some());
            let place = is_styled.then(|| self.matcher.memo.positions.find(element, tree));
            let Some((parent, index)) = place.flatten() else { continue };
            let count = tree.child_count(parent);
            if effect.later == Effect::ALL_LATER {
                let later = &mut self.sibling_changes.widen(parent, [index + 1, usize::MAX]).targets[0];
                *later = later.union(effect.siblings);
            } else {
                self.mark_children(
                    parent,
                    index + 1..index + 1 + effect.later as usize,
                    effect.siblings,
                    tree,
                );
            }
            if effect.earlier {
                let earlier = &mut self.sibling_changes.widen(parent, [usize::MAX, count - index]).targets[1];
                *earlier = earlier.union(effect.siblings);
            }
        }
    }

    fn mark_children(
        &mut self,
        parent: usize,
        indexes: Range<usize>,
        targets: Targets,
        tree: &impl StyleTree,
    ) {
        for child in indexes.map_while(|index| tree.child(parent, index)) {
            self.counters.siblings_visited += 1;
            let itself = targets.subjects.may_hold(&self.elements[child].identity);
            self.rematch(child, Reach { itself, descendants: targets.descendants });
        }
    }
}
