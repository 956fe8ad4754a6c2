//! Which elements a change of class, name, state or position can make match differently.
//!
//! Each selector is read from its subject leftwards, carrying the way back to the subject: an [`Effect`].

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Component, Nth, Selector};

use super::index::SheetIndex;
use super::key::{Key, KeySet, Keys, RequiredKeys};
use super::selector::state_of;
use crate::{Identity, States};

/// The elements to match again, seen from the one that changed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Reach {
    pub itself: bool,
    pub descendants: KeySet,
}

impl Reach {
    pub const SUBTREE: Self = Self { itself: true, descendants: KeySet::ALL };

    pub fn union(self, other: Self) -> Self {
        Self { itself: self.itself || other.itself, descendants: self.descendants.union(other.descendants) }
    }
}

/// The keys that an element must have to be matched again, and those of its descendants.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Targets {
    pub subjects: KeySet,
    pub descendants: KeySet,
}

impl Targets {
    pub fn union(self, other: Self) -> Self {
        Self {
            subjects: self.subjects.union(other.subjects),
            descendants: self.descendants.union(other.descendants),
        }
    }
}

/// What a change to one element reaches: under it, and under its siblings.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Effect {
    pub own: Targets,
    pub siblings: Targets,
    /// How many of the siblings after it, up to [`Self::ALL_LATER`].
    pub later: u32,
    /// Whether all those before it.
    pub earlier: bool,
}

impl Effect {
    pub const ALL_LATER: u32 = u32::MAX;

    fn union(self, other: Self) -> Self {
        Self {
            own: self.own.union(other.own),
            siblings: self.siblings.union(other.siblings),
            later: self.later.max(other.later),
            earlier: self.earlier || other.earlier,
        }
    }

    /// As seen from an ancestor.
    fn above(self) -> Self {
        let all = self.own.union(self.siblings);
        let own = Targets { subjects: KeySet::EMPTY, descendants: all.subjects.union(all.descendants) };
        Self { own, ..Self::default() }
    }

    /// As seen from a sibling up to `distance` before.
    fn before(self, distance: u32) -> Self {
        let own = if self.earlier { self.siblings } else { Targets::default() };
        Self {
            own,
            siblings: self.own.union(self.siblings),
            later: self.later.saturating_add(distance),
            ..self
        }
    }

    /// As seen from a sibling that is counted on the way to it, or from itself.
    fn counted(self, from_end: bool) -> Self {
        let all = self.own.union(self.siblings);
        let later = if from_end && self.later == 0 { 0 } else { Self::ALL_LATER };
        Self { own: all, siblings: all, later, earlier: self.earlier || from_end }
    }
}

/// A change to an element, other than of its classes or name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    State(States),
    Emptiness,
    /// It came to be among these positions, or ceased to.
    Position(Nth),
    /// Another sibling, or none, is now just before it.
    Previous,
    /// It joined or left its siblings.
    Presence,
    /// A virtualised list has left out another number of its siblings.
    Count,
}

/// Covers every sheet that the panel has used.
#[derive(Default)]
pub(crate) struct InvalidationMap {
    keys: FxHashMap<Key, Effect>,
    /// A trigger stands under the keys of its compound, so that `.card:hover` costs other elements nothing.
    triggers: FxHashMap<(Trigger, Key), Effect>,
    pub positions: FxHashSet<Nth>,
    /// From the start and from the end, the position after which all of `positions` answer alike.
    pub farthest_positions: [usize; 2],
    pub asks_about_siblings: bool,
    pub asks_about_emptiness: bool,
}

/// What is the same throughout one selector.
struct Walk<'a> {
    selector: &'a Selector,
    required: &'a RequiredKeys,
    /// For each rule that has rules inside it, the effect of matching it.
    outer_rules: &'a mut FxHashMap<usize, Effect>,
}

impl InvalidationMap {
    pub(super) fn add(&mut self, index: &SheetIndex) {
        let (required, outer_rules) = (&index.required_keys, &mut FxHashMap::default());
        // Most rules bring one new class. A sheet that is indexed again brings none, so this is no sum.
        self.keys.reserve(index.sheet.rules.len().saturating_sub(self.keys.len()));
        for (position, rule) in index.sheet.rules.iter().enumerate().rev() {
            let on_inner_rules: Effect = outer_rules.get(&position).copied().unwrap_or_default();
            for selector in &rule.selectors {
                let mut effect = on_inner_rules;
                if !rule.declarations.is_empty() {
                    effect.own.subjects = effect.own.subjects.union(required.of_subject(selector).into());
                }
                let walk = &mut Walk { selector, required, outer_rules };
                self.add_complex(&selector.components, effect, None, walk);
            }
        }
    }

    /// `host` holds keys that the rightmost element is known to have one of.
    fn add_complex(
        &mut self,
        components: &[Component],
        mut effect: Effect,
        mut host: Option<&Keys>,
        walk: &mut Walk,
    ) {
        let mut steps = components.iter().filter(|component| component.is_combinator());
        let mut is_searched_for = false;
        for compound in components.split(Component::is_combinator) {
            let own = walk.required.of_compound(compound, walk.selector);
            let keys = host.take().filter(|_| own.contains(&Key::UNIVERSAL)).unwrap_or(&own);
            compound.iter().for_each(|component| self.add_component(component, keys, effect, walk));
            if std::mem::take(&mut is_searched_for) {
                self.add_trigger(Trigger::Presence, keys, effect);
            }
            effect = match steps.next() {
                Some(Component::NextSibling) => {
                    self.add_trigger(Trigger::Previous, keys, effect);
                    effect.before(1)
                }
                Some(Component::LaterSibling) => {
                    is_searched_for = true;
                    effect.before(Effect::ALL_LATER)
                }
                _ => effect.above(),
            };
        }
    }

    fn add_component(&mut self, component: &Component, keys: &Keys, effect: Effect, walk: &mut Walk) {
        let selector = walk.selector;
        let alternatives = || component.list().into_iter().flat_map(|list| &selector.lists[list]);
        match component {
            Component::Name(name) => widen(self.keys.entry(Key::of_name(name)).or_default(), effect),
            Component::Class(class) => widen(self.keys.entry(Key::of_class(class)).or_default(), effect),
            Component::PseudoClass(pseudo_class) => {
                if let Some((state, _)) = state_of(*pseudo_class) {
                    self.add_trigger(Trigger::State(state), keys, effect);
                }
            }
            Component::Empty => self.add_trigger(Trigger::Emptiness, keys, effect),
            Component::Nth(nth) => self.add_trigger(Trigger::Position(*nth), keys, effect),
            Component::OnlyChild => {
                self.add_trigger(Trigger::Position(Nth::FIRST), keys, effect);
                self.add_trigger(Trigger::Position(Nth::LAST), keys, effect);
            }
            Component::NthOf(nth, _) => {
                self.add_trigger(Trigger::Count, keys, effect);
                let counted = effect.counted(nth.from_end);
                for inner in alternatives() {
                    let keys = walk.required.of_rightmost(inner, selector);
                    self.add_trigger(Trigger::Presence, &keys, counted);
                    self.add_complex(inner, counted, None, walk);
                }
            }
            Component::Parent { rule, .. } => {
                widen(walk.outer_rules.entry(*rule as usize).or_default(), effect)
            }
            _ => alternatives().for_each(|inner| self.add_complex(inner, effect, Some(keys), walk)),
        }
    }

    fn add_trigger(&mut self, trigger: Trigger, keys: &Keys, effect: Effect) {
        for key in keys {
            widen(self.triggers.entry((trigger, *key)).or_default(), effect);
        }
        self.asks_about_emptiness |= trigger == Trigger::Emptiness;
        self.asks_about_siblings |= !matches!(trigger, Trigger::State(_) | Trigger::Emptiness);
        if let Trigger::Position(nth) = trigger {
            self.positions.insert(nth);
            let farthest = &mut self.farthest_positions[usize::from(nth.from_end)];
            *farthest = if nth.step > 1 { usize::MAX } else { (*farthest).max(nth.offset.max(0) as usize) };
        }
    }

    pub fn effect_of_key(&self, key: Key) -> Option<Effect> {
        self.keys.get(&key).copied()
    }

    pub fn effect_of(
        &self,
        triggers: impl IntoIterator<Item = Trigger>,
        identity: &Identity,
    ) -> Option<Effect> {
        let keys = || Key::of_element(identity).chain([Key::UNIVERSAL]);
        let effects = triggers
            .into_iter()
            .flat_map(|trigger| keys().filter_map(move |key| self.triggers.get(&(trigger, key))));
        effects.copied().reduce(Effect::union)
    }
}

fn widen(known: &mut Effect, effect: Effect) {
    *known = known.union(effect);
}
