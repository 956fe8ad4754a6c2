//! The sheets that a panel has used, each indexed once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Name, StyleSheet};

use super::index::SheetIndex;
use super::invalidation::InvalidationMap;

/// A sheet with all that it imports, lowest rank first.
pub(crate) struct AttachedSheet {
    pub name: Name,
    pub(super) members: Vec<Member>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub index: Arc<SheetIndex>,
    pub is_theme: bool,
}

#[derive(Default)]
pub(crate) struct SheetLibrary {
    indexes: FxHashMap<Name, Arc<SheetIndex>>,
    attached: FxHashMap<(Name, bool), Arc<AttachedSheet>>,
    pub invalidation: InvalidationMap,
}

impl SheetLibrary {
    /// The sheet called `name`, ready to attach, if `find` has it. Imports that `find` lacks are skipped.
    pub fn get(
        &mut self,
        name: &Name,
        as_theme: bool,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Option<Arc<AttachedSheet>> {
        if let Some(known) = self.attached.get(&(name.clone(), as_theme)) {
            return Some(known.clone());
        }
        // Walking from the highest rank down keeps a repeated import where it ranks highest, and ends cycles.
        let mut members = Vec::new();
        let mut seen = FxHashSet::default();
        let mut waiting = vec![(name.clone(), as_theme)];
        while let Some((name, in_theme)) = waiting.pop() {
            let Some(index) = self.index(&name, &find) else { continue };
            let is_theme = in_theme || index.sheet.is_theme;
            if seen.insert((name, is_theme)) {
                waiting.extend(index.sheet.imports.iter().map(|import| (import.clone(), is_theme)));
                members.push(Member { index, is_theme });
            }
        }
        members.reverse();
        let sheet = (!members.is_empty()).then(|| Arc::new(AttachedSheet { name: name.clone(), members }))?;
        self.attached.insert((name.clone(), as_theme), sheet.clone());
        Some(sheet)
    }

    fn index(
        &mut self,
        name: &Name,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Option<Arc<SheetIndex>> {
        if !self.indexes.contains_key(name) {
            let sheet = find(name)?;
            self.invalidation.add(&sheet);
            self.indexes.insert(name.clone(), Arc::new(SheetIndex::new(sheet)));
        }
        self.indexes.get(name).cloned()
    }
}
