//! Where the declarations that an element has are written.
//!
//! They are looked for in the sheets as the pass holds them. Those of the bundle will not do: after a reload, a
//! rule that did not change keeps the address that it had.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use uitk_asset::{Component, Declaration, Declarations, Keyframe, Rule, Selector, StyleSheet, Value};

use super::Origin;
use crate::{StylePass, StyleTree};

impl StylePass {
    /// The declarations of the first element of `path`, the highest rank first.
    pub(super) fn blocks(&self, path: &[usize], tree: &impl StyleTree) -> Vec<(Origin, Declarations)> {
        let styled = &self.elements[path[0]];
        let mut blocks = Vec::new();
        if let Some(inline) = self.inline_style(path[0]) {
            let values = inline.values().iter().map(|(property, value)| match value {
                Value::Shown(..) => Declaration::Value(*property, self.computed(path[0]).get(*property)),
                _ => Declaration::Value(*property, value.clone()),
            });
            blocks.push((Some(Origin::Code), values.collect()));
        }
        // A rule that matches by several selectors counts where it ranks highest.
        let mut positions = FxHashMap::default();
        for declarations in styled.rules.iter().flat_map(|rules| rules.declarations.iter().rev()) {
            if *positions.entry(declarations.as_ptr()).or_insert(blocks.len()) == blocks.len() {
                let is_attribute =
                    styled.style_attribute.as_ref().is_some_and(|own| Arc::ptr_eq(own, declarations));
                blocks.push((is_attribute.then_some(Origin::StyleAttribute), declarations.clone()));
            }
        }

        for owner in path {
            for (name, sheet) in self.elements[*owner].sheets.iter().flat_map(|attached| attached.sheets()) {
                for rule in &sheet.rules {
                    if let Some(position) = positions.remove(&rule.declarations.as_ptr())
                        && let (origin @ None, _) = &mut blocks[position]
                    {
                        let rank = |selector: &&Selector| {
                            let mut test = self.selector_test(selector, &sheet.rules, *owner);
                            (test(path[0], tree), selector.specificity())
                        };
                        *origin = rule.selectors.iter().max_by_key(rank).map(|selector| Origin::Rule {
                            selector: selector.to_string(),
                            within: surroundings(sheet, rule),
                            sheet: name.clone(),
                            line: rule.line,
                        });
                    }
                }
            }
        }
        // What is not found has been replaced since the last pass.
        blocks.into_iter().filter_map(|(origin, declarations)| Some((origin?, declarations))).collect()
    }

    /// The keyframes of the animations that have an effect on the first element of `path`, the last one's first.
    pub(super) fn keyframe_blocks(&self, path: &[usize]) -> Vec<(Origin, Declarations)> {
        let Some(overrides) = &self.elements[path[0]].overrides else { return Vec::new() };
        let attached = || path.iter().flat_map(|owner| self.elements[*owner].sheets.iter().rev());
        let find = |animation| {
            let keyframes = attached().find_map(|attached| attached.keyframes(animation))?;
            let mut sheets = attached().flat_map(|attached| attached.sheets());
            let is_this = |other| Arc::ptr_eq(other, keyframes);
            Some((keyframes, sheets.find(|(_, sheet)| sheet.keyframes.iter().any(is_this))?))
        };
        let mut blocks = Vec::new();
        for (keyframes, (name, sheet)) in overrides.animations.in_effect().rev().filter_map(find) {
            let mut within = conditions(sheet, keyframes.media);
            within.push(format!("@keyframes {}", keyframes.name));
            // The importer repeats a block for each of its percentages.
            for frames in
                keyframes.frames.chunk_by(|a, b| (a.line, &a.declarations) == (b.line, &b.declarations))
            {
                let percentage = |frame: &Keyframe| format!("{}%", (frame.offset * 1e5).round() / 1e3);
                let origin = Origin::Rule {
                    selector: frames.iter().map(percentage).collect::<Vec<_>>().join(", "),
                    within: within.clone(),
                    sheet: name.clone(),
                    line: frames[0].line,
                };
                blocks.push((origin, frames[0].declarations.clone()));
            }
        }
        blocks
    }
}

/// The `@media` rules around something, the outermost first.
fn conditions(sheet: &StyleSheet, media: Option<u32>) -> Vec<String> {
    sheet.conditions(media).iter().map(|condition| format!("@media {condition}")).collect()
}

/// The `@media` rules around a rule, and then the rules that it is nested in.
fn surroundings(sheet: &StyleSheet, rule: &Rule) -> Vec<String> {
    let outer = |rule: &&Rule| {
        rule.selectors.iter().flat_map(Selector::all_components).find_map(|component| match component {
            Component::Parent { rule, .. } => sheet.rules.get(*rule as usize),
            _ => None,
        })
    };
    let selectors =
        |rule: &Rule| rule.selectors.iter().map(Selector::to_string).collect::<Vec<_>>().join(", ");
    let innermost_first: Vec<_> = std::iter::successors(outer(&rule), outer).map(selectors).collect();
    conditions(sheet, rule.media).into_iter().chain(innermost_first.into_iter().rev()).collect()
}
