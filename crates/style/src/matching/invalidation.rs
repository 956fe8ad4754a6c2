//! Which elements a change of class, name or state can make match differently.

use rustc_hash::FxHashMap;
use uitk_asset::{Component, StyleSheet};

use super::key::{Key, KeySet};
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

/// Covers every sheet that the panel has used.
#[derive(Default)]
pub(crate) struct InvalidationMap {
    keys: FxHashMap<Key, Reach>,
    /// A state stands under the key of its compound, so that `.card:hover` costs other elements nothing.
    states: FxHashMap<(States, Key), Reach>,
}

impl InvalidationMap {
    pub(super) fn add(&mut self, sheet: &StyleSheet) {
        for selector in sheet.rules.iter().flat_map(|rule| &rule.selectors) {
            let mut compounds = selector.compounds();
            let subject = compounds.next().unwrap_or_default();
            self.add_compound(subject, Reach { itself: true, descendants: KeySet::EMPTY });
            let from_ancestor = Reach { itself: false, descendants: KeySet::of(Key::of_compound(subject)) };
            compounds.for_each(|compound| self.add_compound(compound, from_ancestor));
        }
    }

    fn add_compound(&mut self, compound: &[Component], reach: Reach) {
        for component in compound {
            let known = match component {
                Component::Name(name) => self.keys.entry(Key::of_name(name)).or_default(),
                Component::Class(class) => self.keys.entry(Key::of_class(class)).or_default(),
                Component::PseudoClass(pseudo_class) => {
                    let Some((state, _)) = state_of(*pseudo_class) else { continue };
                    self.states.entry((state, Key::of_compound(compound))).or_default()
                }
                _ => continue,
            };
            *known = known.union(reach);
        }
    }

    pub fn reach_of_key(&self, key: Key) -> Reach {
        self.keys.get(&key).copied().unwrap_or_default()
    }

    pub fn reach_of_states(&self, identity: &Identity, changed: States) -> Reach {
        let keys = || Key::of_element(identity).chain([Key::UNIVERSAL]);
        let reaches =
            changed.iter().flat_map(|state| keys().filter_map(move |key| self.states.get(&(state, key))));
        reaches.copied().fold(Reach::default(), Reach::union)
    }
}
