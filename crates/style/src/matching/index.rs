//! A sheet's selectors, filed so that an element tries only those that could match it.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use uitk_asset::StyleSheet;

use super::key::{AncestorFilter, Key};

pub(super) struct SheetIndex {
    pub sheet: Arc<StyleSheet>,
    /// Each selector stands under one key of its subject.
    buckets: FxHashMap<Key, SmallVec<[Candidate; 1]>>,
}

pub(super) struct Candidate {
    pub required_ancestors: AncestorFilter,
    pub rule: u32,
    pub selector: u32,
    pub specificity: u32,
}

impl SheetIndex {
    pub fn new(sheet: Arc<StyleSheet>) -> Self {
        let mut buckets = FxHashMap::<_, SmallVec<_>>::default();
        for (rule, source) in (0..).zip(&sheet.rules).filter(|(_, rule)| !rule.declarations.is_empty()) {
            for (position, selector) in (0..).zip(&source.selectors) {
                let mut compounds = selector.compounds();
                let subject = Key::of_compound(compounds.next().unwrap_or_default());
                let ancestor_keys = compounds.flatten().filter_map(Key::of_component);
                buckets.entry(subject).or_default().push(Candidate {
                    required_ancestors: ancestor_keys.fold(AncestorFilter::default(), AncestorFilter::with),
                    rule,
                    selector: position,
                    specificity: selector.specificity(),
                });
            }
        }
        Self { sheet, buckets }
    }

    #[inline]
    pub fn candidates(&self, key: Key) -> &[Candidate] {
        self.buckets.get(&key).map_or(&[], |bucket| bucket)
    }
}
