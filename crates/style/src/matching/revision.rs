//! Which elements an edit of a sheet can reach.

use uitk_asset::{Rule, StyleSheet};

use super::invalidation::Reach;
use super::key::{Key, KeySet};

/// `new`, and the elements that may match it differently from `old`, seen from the one that it is attached to.
///
/// The rules before and after the edit keep their old declarations, whose addresses key the cached styles.
pub(super) fn revise(old: &StyleSheet, new: &StyleSheet) -> (StyleSheet, Reach) {
    let without_rules = |sheet: &StyleSheet| StyleSheet { rules: Vec::new(), ..sheet.clone() };
    let mut revised = new.clone();
    if without_rules(old) != without_rules(new) {
        return (revised, Reach::SUBTREE);
    }
    let keep = |(old, new): (&Rule, &mut Rule)| {
        let is_same = Rule { line: new.line, ..old.clone() } == *new;
        is_same.then(|| new.declarations = old.declarations.clone())
    };
    let before = old.rules.iter().zip(&mut revised.rules).map_while(keep).count();
    let (old_rest, new_rest) = (&old.rules[before..], &mut revised.rules[before..]);
    let after = old_rest.iter().rev().zip(new_rest.iter_mut().rev()).map_while(keep).count();

    let edited = [old_rest, new_rest].into_iter().flat_map(|rest| &rest[..rest.len() - after]);
    let subjects = edited.flat_map(|rule| &rule.selectors).filter_map(|selector| selector.compounds().next());
    let descendants = subjects.map(Key::of_compound).map(KeySet::of).fold(KeySet::EMPTY, KeySet::union);
    (revised, Reach { itself: descendants != KeySet::EMPTY, descendants })
}
