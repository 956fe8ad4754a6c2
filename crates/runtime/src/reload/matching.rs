//! Which element of a document's old version each element of the new one continues.
//!
//! It works down from the root. Under each pair of elements:
//!
//! 1. Equal children at the start and at the end are paired. After a small edit little else is left.
//! 2. Among the rest and their descendants, a name that occurs once on each side is paired, wherever it has
//!    moved. So is the content of an unnamed element. A name that every instance of a template repeats becomes
//!    unique further down, inside each instance.
//! 3. The children that are left are paired by likeness, in order.
//! 4. Repeated names and content that are still left, as when like rows were wrapped, are paired in order.
//!
//! Last, the fourth step runs over the whole document, for what moved within nested instances of one template.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::outline::{Fingerprint, Outline};
use super::sequence::align;

/// For each new element, the position of the old one. Two of one name can differ in type.
pub(super) fn match_elements(old: &Outline, new: &Outline) -> Vec<Option<u32>> {
    let mut matching = Matching {
        old,
        new,
        old_of: vec![None; new.document.nodes.len()],
        is_taken: vec![false; old.document.nodes.len()],
    };
    matching.pair(0, 0);
    matching.pair_downwards();
    if matching.pair_repeated(old.children(0), new.children(0), Search::Everywhere) {
        matching.pair_downwards();
    }
    matching.old_of
}

#[derive(Clone, Copy, PartialEq)]
enum Search {
    /// Not below an element that has a pair, which gets its own turn.
    Nearby,
    Everywhere,
}

struct Matching<'a> {
    old: &'a Outline<'a>,
    new: &'a Outline<'a>,
    old_of: Vec<Option<u32>>,
    is_taken: Vec<bool>,
}

/// What an element is recognised by when it has moved.
fn key(fingerprint: &Fingerprint) -> u64 {
    fingerprint.name.unwrap_or(fingerprint.whole)
}

impl Matching<'_> {
    fn pair(&mut self, old: u32, new: u32) {
        (self.old_of[new as usize], self.is_taken[old as usize]) = (Some(old), true);
    }

    fn are_free(&self, old: u32, new: u32) -> bool {
        !self.is_taken[old as usize] && self.old_of[new as usize].is_none()
    }

    fn pair_downwards(&mut self) {
        for position in 0..self.old_of.len() {
            if let Some(earlier) = self.old_of[position] {
                self.pair_below(self.old.children(earlier), self.new.children(position as u32));
            }
        }
    }

    fn pair_below(&mut self, mut olds: &[u32], mut news: &[u32]) {
        while let ([old, later_olds @ ..], [new, later_news @ ..]) = (olds, news)
            && self.pair_if_equal(*old, *new)
        {
            (olds, news) = (later_olds, later_news);
        }
        while let ([earlier_olds @ .., old], [earlier_news @ .., new]) = (olds, news)
            && self.pair_if_equal(*old, *new)
        {
            (olds, news) = (earlier_olds, earlier_news);
        }
        match (olds, news) {
            ([], _) | (_, []) => {}
            (&[old], &[new]) if self.is_same_container(old, new) => self.pair(old, new),
            _ => {
                self.pair_unique(olds, news);
                for (old, new) in align([olds.len(), news.len()], |a, b| self.likeness(olds[a], news[b])) {
                    self.pair(olds[old], news[new]);
                }
                self.pair_repeated(olds, news, Search::Nearby);
            }
        }
    }

    fn pair_if_equal(&mut self, old: u32, new: u32) -> bool {
        if self.are_free(old, new) && self.old.fingerprint(old).whole == self.new.fingerprint(new).whole {
            self.pair(old, new);
        }
        self.old_of[new as usize] == Some(old)
    }

    /// It spares a search of everything below at each level on the way to an edit.
    fn is_same_container(&self, old: u32, new: u32) -> bool {
        let [a, b] = [self.old.fingerprint(old), self.new.fingerprint(new)];
        (a.name, a.kind, a.look) == (b.name, b.kind, b.look) && self.likeness(old, new) > 0
    }

    fn pair_unique(&mut self, olds: &[u32], news: &[u32]) {
        // For each key and side, how often it occurs and where it last did.
        let mut found = FxHashMap::<u64, [(u32, u32); 2]>::default();
        self.old.walk(olds, |old| {
            if !self.is_taken[old as usize] {
                let [(count, last), _] = found.entry(key(self.old.fingerprint(old))).or_default();
                (*count, *last) = (*count + 1, old);
            }
            true
        });
        self.new.walk(news, |new| {
            if self.old_of[new as usize].is_none()
                && let Some([_, (count, last)]) = found.get_mut(&key(self.new.fingerprint(new)))
            {
                (*count, *last) = (*count + 1, new);
            }
            true
        });
        for occurrences in found.into_values() {
            if let [(1, old), (1, new)] = occurrences {
                self.pair(old, new);
            }
        }
    }

    /// Returns whether it paired any.
    fn pair_repeated(&mut self, olds: &[u32], news: &[u32], search: Search) -> bool {
        let (before, after) = (self.old, self.new);
        let mut left = FxHashMap::<u64, VecDeque<u32>>::default();
        before.walk(olds, |old| {
            let is_left = !self.is_taken[old as usize];
            if is_left {
                left.entry(key(before.fingerprint(old))).or_default().push_back(old);
            }
            is_left || search == Search::Everywhere
        });
        if left.is_empty() {
            return false;
        }
        let mut has_paired = false;
        after.walk(news, |new| {
            if self.old_of[new as usize].is_some() {
                return search == Search::Everywhere;
            }
            let old = left.get_mut(&key(after.fingerprint(new))).and_then(VecDeque::pop_front);
            old.inspect(|old| self.pair(*old, new));
            has_paired |= old.is_some();
            old.is_none()
        });
        has_paired
    }

    /// Zero for two that must not be paired.
    fn likeness(&self, old: u32, new: u32) -> u32 {
        if !self.are_free(old, new) {
            return if self.old_of[new as usize] == Some(old) { 64 } else { 0 };
        }
        let [a, b] = [self.old.fingerprint(old), self.new.fingerprint(new)];
        if a.name != b.name {
            // With anything else changed too it is another element, which must not inherit these handlers.
            return u32::from(a.content() == b.content());
        }
        let [old_children, new_children] = [self.old.children(old), self.new.children(new)];
        let is_wrapping = || {
            new_children.iter().any(|child| self.new.fingerprint(*child).whole == a.whole)
                || old_children.iter().any(|child| self.old.fingerprint(*child).whole == b.whole)
        };
        if a.name.is_none() && (a.kind != b.kind || is_wrapping()) {
            return 0;
        }
        let mut earlier_children = new_children.iter().filter_map(|child| self.old_of[*child as usize]);
        let evidence = [
            (a.name.is_some(), 32),
            (a.children == b.children || earlier_children.any(|child| self.old.parent(child) == old), 8),
            (a.attributes == b.attributes, 4),
            (a.look == b.look, 4),
            (a.kind == b.kind, 2),
        ];
        evidence.into_iter().filter_map(|(holds, weight)| holds.then_some(weight)).sum()
    }
}
