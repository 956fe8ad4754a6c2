//! Which rules apply to an element, from where, and which of their declarations lost.
//!
//! Nothing is matched here. The rules are the very ones that the last pass gave the element, traced back to
//! their sheets by address, so the answer cannot drift from the cascade and costs nothing until it is asked for.

mod contest;
mod origins;

use uitk_asset::{Longhands, Name};

use self::contest::Contest;
use crate::{StylePass, StyleTree};

/// Declarations that apply to an element: a keyframe's, a rule's, a `style` attribute's, or those set from code.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MatchedRule {
    /// Where they are written.
    pub origin: Origin,
    /// 0 if they are the element's own, 1 if they are its parent's, and so on. Of an ancestor's, only those
    /// that are inherited are listed.
    pub levels_up: usize,
    /// In the order written.
    pub declarations: Vec<Declared>,
}

/// Where declarations are written.
#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// In the program, through an inline style.
    Code,
    /// In the element's `style` attribute.
    StyleAttribute,
    /// In a rule, or in a keyframe of an animation that has an effect now.
    Rule {
        /// The most specific of its selectors that match, as USS text, or a keyframe's percentages.
        selector: String,
        /// The at-rules around it and the selectors of the rules that it is nested in, the outermost first.
        within: Vec<String>,
        /// The name of the sheet.
        sheet: Name,
        /// The line on which the rule starts, from 1.
        line: u32,
    },
}

/// One declaration, and what came of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Declared {
    /// The property. The sides of a box are joined into their shorthand if all won or all lost.
    pub name: String,
    /// The value, as USS text.
    pub value: String,
    /// What the value comes to, if it holds `var()`.
    pub substituted: Option<String>,
    /// Whether it is unusable once its variables are substituted. It then counts as `unset`.
    pub is_invalid: bool,
    /// Whether others override all that it sets.
    pub has_lost: bool,
    /// The longhands for which it is the winner, with the values that it gives them. A keyframe wins none:
    /// an animation is laid over the winners, and starts from them.
    pub won: Longhands,
}

impl Declared {
    /// Whether it declares a custom property.
    pub fn is_variable(&self) -> bool {
        self.name.starts_with("--")
    }

    fn new(name: &str, value: String, has_lost: bool) -> Self {
        Self {
            name: name.into(),
            value,
            substituted: None,
            is_invalid: false,
            has_lost,
            won: Longhands::new(),
        }
    }
}

impl StylePass {
    /// What applies to an element as of the last pass, the highest rank first, and then what it inherits from
    /// each ancestor.
    pub fn explain(&self, element: usize, tree: impl StyleTree) -> impl Iterator<Item = MatchedRule> {
        let path: Vec<_> = std::iter::successors(Some(element), |element| tree.parent(*element)).collect();
        let mut contest = Contest::default();
        (0..path.len()).flat_map(move |levels_up| {
            let (path, style) = (&path[levels_up..], &self.elements[path[levels_up]].computed);
            contest.begin_level(style, levels_up > 0);
            let mut rules = Vec::new();
            for (origin, block) in self.keyframe_blocks(path) {
                rules.push(MatchedRule {
                    origin,
                    levels_up,
                    declarations: contest.judge_keyframe(&block, style),
                });
            }
            for (origin, block) in self.blocks(path, &tree) {
                rules.push(MatchedRule {
                    origin,
                    levels_up,
                    declarations: contest.judge_block(&block, style),
                });
            }
            rules.into_iter().filter(|rule| !rule.declarations.is_empty())
        })
    }
}
