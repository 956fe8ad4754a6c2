//! Which elements an edit of a sheet can reach.

use std::sync::Arc;

use uitk_asset::{Rule, Screen, StyleSheet};

use super::index::SheetIndex;
use super::invalidation::Reach;

/// `new`, and the elements that may match it differently from `old`, seen from the one that it is attached to.
///
/// The rules before and after the edit keep their old declarations, whose addresses key the cached styles.
pub(super) fn revise(old_index: &SheetIndex, new: &StyleSheet, screen: &Screen) -> (SheetIndex, Reach) {
    let old = &*old_index.sheet;
    let mut revised = new.clone();
    if without_rules(old) != without_rules(new) {
        return (SheetIndex::new(revised.into(), screen), Reach::SUBTREE);
    }
    let keep = |(old, new): (&Rule, &mut Rule)| {
        let is_same = Rule { line: new.line, ..old.clone() } == *new;
        is_same.then(|| new.declarations = old.declarations.clone())
    };
    let before = old.rules.iter().zip(&mut revised.rules).map_while(keep).count();
    let (old_rest, new_rest) = (&old.rules[before..], &mut revised.rules[before..]);
    let after = old_rest.iter().rev().zip(new_rest.iter_mut().rev()).map_while(keep).count();

    // A rule with `&` may be the same and yet refer to one that is not.
    let reach = |index: &SheetIndex| {
        let (edited, later) = index.sheet.rules[before..].split_at(index.sheet.rules.len() - before - after);
        index.reach_of(edited.iter().chain(later.iter().filter(|rule| rule.refers_to_outer())))
    };
    let index = SheetIndex::new(revised.into(), screen);
    let reach = reach(old_index).union(reach(&index));
    (index, reach)
}

/// All else that bears on styles, which the lines of keyframes do not.
fn without_rules(sheet: &StyleSheet) -> StyleSheet {
    let mut rest = StyleSheet { rules: Vec::new(), ..sheet.clone() };
    let frames = rest.keyframes.iter_mut().flat_map(|keyframes| &mut Arc::make_mut(keyframes).frames);
    frames.for_each(|frame| frame.line = 0);
    rest
}
