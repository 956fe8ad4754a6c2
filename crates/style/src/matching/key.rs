//! Hashes of types, names and classes, and lossy sets of them.
//!
//! Keys only choose candidates. A collision costs a wasted test and never changes a result.

use smallvec::{SmallVec, smallvec};
use uitk_asset::{Component, Name, Rule, Selector};

use crate::Identity;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(u64);

impl Key {
    /// The key of a compound selector that names no type, name or class.
    pub const UNIVERSAL: Self = Self(0);

    fn salted(name: &Name, salt: u32) -> Self {
        Self(name.precomputed_hash().rotate_left(salt))
    }

    pub fn of_type(type_name: &Name) -> Self {
        Self::salted(type_name, 21)
    }

    pub fn of_name(name: &Name) -> Self {
        Self::salted(name, 42)
    }

    pub fn of_class(class: &Name) -> Self {
        Self::salted(class, 0)
    }

    pub fn of_component(component: &Component) -> Option<Self> {
        match component {
            Component::Type(type_name) => Some(Self::of_type(type_name)),
            Component::Name(name) => Some(Self::of_name(name)),
            Component::Class(class) => Some(Self::of_class(class)),
            _ => None,
        }
    }

    /// The key that the fewest elements are likely to have, of those that a compound selector requires.
    fn of_compound(compound: &[Component]) -> Self {
        let rarity = |component: &&Component| match component {
            Component::Name(_) => 3,
            Component::Class(_) => 2,
            Component::Type(_) => 1,
            _ => 0,
        };
        compound.iter().max_by_key(rarity).and_then(Self::of_component).unwrap_or(Self::UNIVERSAL)
    }

    pub fn of_element(identity: &Identity) -> impl Iterator<Item = Self> {
        let classes = identity.classes.iter().map(Self::of_class);
        classes.chain(identity.name.as_ref().map(Self::of_name)).chain([Self::of_type(&identity.type_name)])
    }
}

/// An element has at least one of these. With [`Key::UNIVERSAL`], that says nothing.
pub(crate) type Keys = SmallVec<[Key; 2]>;

/// Past this many, a selector is tried on every element rather than filed under each key.
const MOST_KEYS: usize = 32;

/// Finds the keys that the compounds of one sheet require, looking through `:is()` and `&`.
pub(super) struct RequiredKeys {
    /// Of the subjects of each rule, up to the last that `&` refers to.
    of_rules: Vec<Keys>,
}

impl RequiredKeys {
    pub fn new(rules: &[Rule]) -> Self {
        let last = rules.iter().rposition(Rule::refers_to_outer).unwrap_or(0);
        let mut required = Self { of_rules: Vec::new() };
        for rule in &rules[..last] {
            required
                .of_rules
                .push(any_of(rule.selectors.iter().map(|selector| required.of_subject(selector))));
        }
        required
    }

    pub fn of_subject(&self, selector: &Selector) -> Keys {
        self.of_rightmost(&selector.components, selector)
    }

    pub fn of_rightmost(&self, components: &[Component], whole: &Selector) -> Keys {
        self.of_compound(components.split(Component::is_combinator).next().unwrap_or_default(), whole)
    }

    pub fn of_compound(&self, compound: &[Component], whole: &Selector) -> Keys {
        let own = Key::of_compound(compound);
        let inner =
            compound.iter().filter(|_| own == Key::UNIVERSAL).filter_map(|component| match component {
                Component::Is(list) | Component::Where(list) => Some(any_of(
                    whole.lists[*list as usize].iter().map(|inner| self.of_rightmost(inner, whole)),
                )),
                Component::Parent { rule, .. } => self.of_rules.get(*rule as usize).cloned(),
                _ => None,
            });
        inner.filter(|keys| !keys.contains(&Key::UNIVERSAL)).min_by_key(Keys::len).unwrap_or(smallvec![own])
    }
}

fn any_of(alternatives: impl Iterator<Item = Keys>) -> Keys {
    let mut keys = Keys::new();
    for key in alternatives.flatten() {
        if key == Key::UNIVERSAL || keys.len() == MOST_KEYS {
            return smallvec![Key::UNIVERSAL];
        } else if !keys.contains(&key) {
            keys.push(key);
        }
    }
    keys
}

/// A set that may claim keys it was never given. It holds the subjects that a change can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct KeySet(u128);

impl KeySet {
    pub const EMPTY: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn of(key: Key) -> Self {
        if key == Key::UNIVERSAL { Self::ALL } else { Self(1 << (key.0 % 128)) }
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn may_hold(self, identity: &Identity) -> bool {
        self != Self::EMPTY && Key::of_element(identity).any(|key| self.0 & Self::of(key).0 != 0)
    }
}

impl From<Keys> for KeySet {
    fn from(keys: Keys) -> Self {
        keys.into_iter().map(Self::of).fold(Self::EMPTY, Self::union)
    }
}

/// A Bloom filter of the keys of an element's ancestors. It rejects most descendant selectors without a walk.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AncestorFilter([u64; 4]);

impl AncestorFilter {
    pub fn with(mut self, key: Key) -> Self {
        for bit in [key.0 as u8, (key.0 >> 8) as u8] {
            self.0[usize::from(bit / 64)] |= 1 << (bit % 64);
        }
        self
    }

    #[inline]
    pub fn may_hold_all(&self, required: &Self) -> bool {
        self.0.iter().zip(required.0).fold(0, |missing, (held, required)| missing | (required & !held)) == 0
    }
}
