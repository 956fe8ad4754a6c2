//! The match-hash cache: like elements share one computed style, which is resolved once.
//!
//! A style depends on four things, and the key holds them all:
//!
//! | It depends on | Found by | Confirmed by |
//! | --- | --- | --- |
//! | the matched rules, the `style` attribute last | a hash of the list | comparing the lists |
//! | the parent's inherited values | their address | the same address |
//! | the parent's variables | their address | the same address |
//! | the font size of the root above it | its value | the same value |
//!
//! An entry keeps what it points to alive and unchanged, so an address cannot come to mean something else.
//! The panel's scale is no part of a style. Values set from code and transitions are layered on afterwards,
//! and so is `inherit`. The viewport is not in the key: the styles that depend on it are dropped when it changes.

use std::hash::{BuildHasher, Hasher};
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHasher};
use uitk_asset::{Declaration, Declarations, InheritedStyle, Needs};

use crate::cascade::Cascade;
use crate::variables::Variables;
use crate::{ComputedStyle, StyleCounters};

/// Unused entries are kept up to this many, so that toggling a state or a theme finds its styles again.
const SMALLEST_SWEPT_SIZE: usize = 4096;

/// The declarations that apply to an element, in cascade order. Equal lists are one allocation.
pub(crate) struct MatchedRules {
    hash: u64,
    pub declarations: Box<[Declarations]>,
    pub defines_variables: bool,
}

struct Entry {
    hash: u64,
    rules: Arc<MatchedRules>,
    inherited: Arc<InheritedStyle>,
    variables: Variables,
    style: Arc<ComputedStyle>,
}

#[derive(Default)]
pub(crate) struct StyleCache {
    rule_lists: HashTable<Arc<MatchedRules>>,
    styles: HashTable<Entry>,
    size_after_sweep: usize,
    is_due_for_sweep: bool,
    /// At least what the styles depend on.
    pub needs: Needs,
}

impl StyleCache {
    pub fn intern<'a>(&mut self, list: impl Iterator<Item = &'a Declarations> + Clone) -> &Arc<MatchedRules> {
        let address = |declarations: &Declarations| declarations.as_ptr().addr();
        let mut hasher = FxHasher::default();
        list.clone().for_each(|declarations| hasher.write_usize(address(declarations)));
        let hash = hasher.finish();

        let is_same =
            |known: &Arc<MatchedRules>| known.declarations.iter().map(address).eq(list.clone().map(address));
        let entry = self.rule_lists.entry(hash, is_same, |known| known.hash).or_insert_with(|| {
            let defines_variables =
                list.clone().flat_map(|rule| rule.iter()).any(|item| matches!(item, Declaration::Custom(..)));
            Arc::new(MatchedRules { hash, declarations: list.clone().cloned().collect(), defines_variables })
        });
        entry.into_mut()
    }

    /// The style for `rules` under the cascade's parent. `previous` lends it the groups that stay equal.
    pub fn style(
        &mut self,
        rules: &Arc<MatchedRules>,
        cascade: Cascade,
        previous: &ComputedStyle,
        counters: &mut StyleCounters,
    ) -> &Arc<ComputedStyle> {
        let (inherited, variables) = (&cascade.parent.inherited, &cascade.parent.variables);
        let rem = cascade.parent.root_font_size.to_bits();
        let hash = FxBuildHasher.hash_one((rules.hash, Arc::as_ptr(inherited), variables.address(), rem));
        let is_same = |entry: &Entry| {
            Arc::ptr_eq(&entry.rules, rules)
                && Arc::ptr_eq(&entry.inherited, inherited)
                && entry.variables.address() == variables.address()
                && entry.style.root_font_size.to_bits() == rem
        };
        let entry =
            self.styles.entry(hash, is_same, |entry| entry.hash).and_modify(|_| counters.cache_hits += 1);
        let entry = entry.or_insert_with(|| {
            counters.cache_misses += 1;
            let mut style = cascade.resolve(&rules.declarations);
            self.needs |= style.needs;
            style.values.share_equal_groups(previous);
            if style.variables.is_like(&previous.variables) {
                style.variables = previous.variables.clone();
            }
            let (rules, inherited, variables) = (rules.clone(), inherited.clone(), variables.clone());
            Entry { hash, rules, inherited, variables, style: Arc::new(style) }
        });
        &entry.into_mut().style
    }

    /// Drops the styles that depend on something that has `changed`.
    pub fn forget(&mut self, changed: Needs) {
        self.styles.retain(|entry| !entry.style.needs.intersects(changed));
        self.needs -= changed;
    }

    /// Drops what no element uses, once the cache has doubled. Animating an inherited value adds entries
    /// on every frame.
    pub fn sweep_if_large(&mut self) {
        if self.is_due_for_sweep || self.styles.len() > SMALLEST_SWEPT_SIZE.max(2 * self.size_after_sweep) {
            self.sweep();
        }
    }

    /// Even an entry in use can hold on to a sheet that has gone, through an element outside the panel.
    pub fn forget_styles(&mut self) {
        self.styles.clear();
        self.sweep();
        self.is_due_for_sweep = true;
    }

    fn sweep(&mut self) {
        self.styles.retain(|entry| Arc::strong_count(&entry.style) > 1);
        self.rule_lists.retain(|rules| Arc::strong_count(rules) > 1);
        (self.size_after_sweep, self.is_due_for_sweep) = (self.styles.len(), false);
    }
}
