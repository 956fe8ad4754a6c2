//! The sheets that a panel has used, each indexed once.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use uitk_asset::{Keyframes, Name, Screen, StyleSheet};

use super::font_faces::FontSheets;
use super::index::SheetIndex;
use super::invalidation::{InvalidationMap, Reach};
use super::revision::revise;

/// A sheet with all that it imports, lowest rank first.
pub(crate) struct AttachedSheet {
    pub name: Name,
    pub as_theme: bool,
    pub(super) members: Vec<Member>,
    /// The [identity](Member::identity) of each member.
    identities: FxHashSet<(usize, bool)>,
}

impl AttachedSheet {
    /// The `@keyframes` of this name that rank highest.
    pub fn keyframes(&self, name: &Name) -> Option<&Arc<Keyframes>> {
        self.members.iter().rev().find_map(|Member { index, .. }| {
            let mut latest_first = index.sheet.keyframes.iter().rev();
            latest_first.find(|keyframes| keyframes.name == *name && index.is_active(keyframes.media))
        })
    }

    /// Itself and its imports, each with its name.
    pub fn sheets(&self) -> impl Iterator<Item = (&Name, &StyleSheet)> {
        self.members.iter().map(|member| (&member.name, &*member.index.sheet))
    }

    pub(super) fn includes(&self, member: &Member) -> bool {
        self.identities.contains(&member.identity())
    }

    /// Whether it only holds the place of a sheet that a later bundle may bring.
    pub fn is_missing(&self) -> bool {
        self.members.is_empty()
    }
}

#[derive(Clone)]
pub(super) struct Member {
    name: Name,
    pub index: Arc<SheetIndex>,
    pub is_theme: bool,
}

impl Member {
    /// One sheet may count twice: as a part of a theme, and not.
    fn identity(&self) -> (usize, bool) {
        (Arc::as_ptr(&self.index).addr(), self.is_theme)
    }
}

#[derive(Default)]
pub(crate) struct SheetLibrary {
    indexes: FxHashMap<Name, Arc<SheetIndex>>,
    attached: FxHashMap<(Name, bool), Arc<AttachedSheet>>,
    pub invalidation: InvalidationMap,
    pub font_sheets: FontSheets,
    pub screen: Screen,
}

/// What takes the place of each attached sheet, by name and `as_theme`, and which elements can tell.
pub(crate) type Replacements = FxHashMap<(Name, bool), (Arc<AttachedSheet>, Reach)>;

impl SheetLibrary {
    /// The sheet called `name`, ready to attach. Imports that `find` lacks are skipped.
    pub fn get(
        &mut self,
        name: &Name,
        as_theme: bool,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Arc<AttachedSheet> {
        if let Some(known) = self.attached.get(&(name.clone(), as_theme)) {
            self.font_sheets.add(known);
            return known.clone();
        }
        // Walking from the highest rank down keeps a repeated import where it ranks highest, and ends cycles.
        let (mut members, mut identities) = (Vec::new(), FxHashSet::default());
        let mut waiting = vec![(name.clone(), as_theme)];
        while let Some((name, in_theme)) = waiting.pop() {
            let Some(index) = self.index(&name, &find) else { continue };
            let is_theme = in_theme || index.sheet.is_theme;
            let member = Member { name, index, is_theme };
            if identities.insert(member.identity()) {
                waiting.extend(member.index.active_imports().map(|import| (import.clone(), is_theme)));
                members.push(member);
            }
        }
        members.reverse();
        let sheet = Arc::new(AttachedSheet { name: name.clone(), as_theme, members, identities });
        if !sheet.is_missing() {
            self.font_sheets.add(&sheet);
            self.attached.insert((name.clone(), as_theme), sheet.clone());
        }
        sheet
    }

    /// Looks up the sheets `in_use` afresh, and forgets all others.
    pub fn reload<'a>(
        &mut self,
        in_use: impl Iterator<Item = &'a Arc<AttachedSheet>>,
        is_changed: impl Fn(&str) -> bool,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Replacements {
        let mut edits = FxHashMap::default();
        self.indexes.retain(|name, index| {
            if is_changed(name) {
                let Some(new) = find(name) else { return false };
                let (revised, reach) = revise(index, &new, &self.screen);
                *index = Arc::new(revised);
                edits.insert(name.clone(), reach);
            }
            true
        });

        let replacements = self.replace(in_use, &edits, find);
        let members = self.attached.values().flat_map(|sheet| &sheet.members);
        self.indexes = members.map(|member| (member.name.clone(), member.index.clone())).collect();
        self.invalidation = InvalidationMap::default();
        self.indexes.values().for_each(|index| self.invalidation.add(index));
        replacements
    }

    /// Asks the media conditions again. Returns nothing unless one has a new answer.
    pub fn follow_screen<'a>(
        &mut self,
        in_use: impl Iterator<Item = &'a Arc<AttachedSheet>>,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Option<Replacements> {
        let flip = |(name, index): (&Name, &Arc<SheetIndex>)| {
            Some((name.clone(), index.follow_screen(&self.screen)?))
        };
        let flips: FxHashMap<_, _> = self.indexes.iter().filter_map(flip).collect();
        (!flips.is_empty()).then(|| self.replace(in_use, &flips, find))
    }

    /// Follows the imports afresh. `edits` holds what has changed within each sheet.
    fn replace<'a>(
        &mut self,
        in_use: impl Iterator<Item = &'a Arc<AttachedSheet>>,
        edits: &FxHashMap<Name, Reach>,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Replacements {
        self.attached.clear();
        let mut replacements = Replacements::default();
        for old in in_use {
            replacements.entry((old.name.clone(), old.as_theme)).or_insert_with(|| {
                let new = self.get(&old.name, old.as_theme, &find);
                let reaches = new.members.iter().filter_map(|member| edits.get(&member.name));
                let reach =
                    reaches.copied().fold(reach_of_difference(&old.members, &new.members), Reach::union);
                (new, reach)
            });
        }
        replacements
    }

    fn index(
        &mut self,
        name: &Name,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Option<Arc<SheetIndex>> {
        if !self.indexes.contains_key(name) {
            let index = SheetIndex::new(find(name)?, &self.screen);
            self.invalidation.add(&index);
            self.indexes.insert(name.clone(), Arc::new(index));
        }
        self.indexes.get(name).cloned()
    }
}

/// What the sheets can match that have come, gone or changed their rank.
fn reach_of_difference(old: &[Member], new: &[Member]) -> Reach {
    let is_same = |(a, b): &(&Member, &Member)| (&a.name, a.is_theme) == (&b.name, b.is_theme);
    let before = old.iter().zip(new).take_while(is_same).count();
    let after = old[before..].iter().rev().zip(new[before..].iter().rev()).take_while(is_same).count();
    let differing = [old, new].into_iter().flat_map(|members| &members[before..members.len() - after]);
    let reaches = differing.map(|Member { index, .. }| match index.sheet.keyframes.is_empty() {
        true => index.reach_of(index.sheet.rules.iter()),
        false => Reach::SUBTREE,
    });
    reaches.fold(Reach::default(), Reach::union)
}
