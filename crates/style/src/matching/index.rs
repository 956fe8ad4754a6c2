//! A sheet's selectors, filed so that an element tries only those that could match it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use uitk_asset::{Component, MediaPlace, Name, PseudoClass, Rule, Screen, Selector, StyleSheet};

use super::invalidation::Reach;
use super::key::{AncestorFilter, Key, KeySet, RequiredKeys};
use super::selector::is_step_up;

pub(super) struct SheetIndex {
    pub sheet: Arc<StyleSheet>,
    /// Each selector stands under a key that its subject must have.
    buckets: FxHashMap<Key, SmallVec<[Candidate; 1]>>,
    pub required_keys: RequiredKeys,
    /// Whether each media condition holds, with those around it. Atomic only so that a panel can be sent.
    media: Box<[AtomicBool]>,
}

#[derive(Clone)]
pub(super) struct Candidate {
    pub required_ancestors: AncestorFilter,
    pub rule: u32,
    pub selector: u32,
    pub specificity: u32,
}

impl SheetIndex {
    pub fn new(sheet: Arc<StyleSheet>, screen: &Screen) -> Self {
        let required_keys = RequiredKeys::new(&sheet.rules);
        let mut buckets = FxHashMap::<_, SmallVec<_>>::default();
        buckets.reserve(sheet.rules.len());
        for (rule, source) in (0..).zip(&sheet.rules).filter(|(_, rule)| !rule.declarations.is_empty()) {
            for (position, selector) in (0..).zip(&source.selectors) {
                let candidate = Candidate {
                    required_ancestors: required_ancestors(selector),
                    rule,
                    selector: position,
                    specificity: selector.specificity(),
                };
                for key in required_keys.of_subject(selector) {
                    buckets.entry(key).or_default().push(candidate.clone());
                }
            }
        }
        let media = sheet.media.iter().map(|_| AtomicBool::new(false)).collect();
        let index = Self { sheet, buckets, required_keys, media };
        index.follow_screen(screen);
        index
    }

    /// Whether what stands inside this `@media`, if any, applies.
    #[inline]
    pub fn is_active(&self, media: Option<u32>) -> bool {
        media.is_none_or(|media| self.media[media as usize].load(Relaxed))
    }

    /// The names of the imports that apply, in order.
    pub fn active_imports(&self) -> impl Iterator<Item = &Name> {
        let mut is_active = vec![true; self.sheet.imports.len()];
        for (media, condition) in (0..).zip(&self.sheet.media) {
            if let MediaPlace::Import(import) = condition.place {
                is_active[import as usize] = self.is_active(Some(media));
            }
        }
        self.sheet.imports.iter().zip(is_active).filter_map(|(name, is_active)| is_active.then_some(name))
    }

    /// Asks the media conditions again. If any has a new answer, returns what the rules under those can match.
    pub fn follow_screen(&self, screen: &Screen) -> Option<Reach> {
        let mut flipped = SmallVec::<[u32; 16]>::new();
        for ((media, condition), held) in (0..).zip(&self.sheet.media).zip(&self.media) {
            let holds = self.is_active(condition.outer()) && condition.holds(screen);
            if held.swap(holds, Relaxed) != holds {
                flipped.push(media);
            }
        }
        let is_flipped =
            |media: Option<u32>| media.is_some_and(|media| flipped.binary_search(&media).is_ok());
        if self.sheet.keyframes.iter().any(|keyframes| is_flipped(keyframes.media)) {
            return Some(Reach::SUBTREE);
        }
        (!flipped.is_empty())
            .then(|| self.reach_of(self.sheet.rules.iter().filter(|rule| is_flipped(rule.media))))
    }

    /// What some of the sheet's rules can match, seen from the element that it is attached to.
    pub fn reach_of<'a>(&self, rules: impl Iterator<Item = &'a Rule>) -> Reach {
        let reach = |selector: &Selector| {
            let root = Component::PseudoClass(PseudoClass::Root);
            let is_root = selector.compounds().next().is_some_and(|subject| subject.contains(&root));
            let descendants =
                if is_root { KeySet::EMPTY } else { self.required_keys.of_subject(selector).into() };
            Reach { itself: true, descendants }
        };
        let selectors = rules.filter(|rule| !rule.declarations.is_empty()).flat_map(|rule| &rule.selectors);
        selectors.map(reach).fold(Reach::default(), Reach::union)
    }

    #[inline]
    pub fn candidates(&self, key: Key) -> &[Candidate] {
        self.buckets.get(&key).map_or(&[], |bucket| bucket)
    }
}

fn required_ancestors(selector: &Selector) -> AncestorFilter {
    let (mut filter, mut is_ancestor) = (AncestorFilter::default(), false);
    for component in &selector.components {
        if component.is_combinator() {
            is_ancestor = is_step_up(component);
        } else if let Some(key) = Key::of_component(component).filter(|_| is_ancestor) {
            filter = filter.with(key);
        }
    }
    filter
}
