//! The word that a slip of the hand was meant to be.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::limits::MAX_DIAGNOSTICS_OF_A_KIND;

/// How many words from the input one search looks through, where there may be a search for each of them.
pub(crate) const MAX_CANDIDATES: usize = 1000;

/// The candidate that `word` is most likely a slip for.
pub(crate) fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match word.len() {
        0..=3 => 0,
        4..=8 => 1,
        9..=100 => 2,
        _ => return None,
    };
    let word = word.to_lowercase();
    candidates
        .into_iter()
        .filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed)
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= allowed)
        .min()
        .map(|(_, candidate)| candidate)
}

pub(crate) fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<String> {
    closest(word, candidates).map(|candidate| format!("did you mean `{candidate}`?"))
}

/// Fixes that take a search through all the names of a project. Only the first so many words get one.
pub(crate) struct Hints<Word>(FxHashMap<Word, Option<String>>);

impl<Word: Eq + Hash> Hints<Word> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub fn get(&mut self, word: Word, search: impl FnOnce() -> Option<String>) -> Option<String> {
        if self.0.len() < MAX_DIAGNOSTICS_OF_A_KIND {
            self.0.entry(word).or_insert_with(search).clone()
        } else {
            self.0.get(&word)?.clone()
        }
    }
}
