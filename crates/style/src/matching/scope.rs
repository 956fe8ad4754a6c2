//! Matching an element against the sheets in scope.

use uitk_asset::{Declarations, Rule};

use super::key::{AncestorFilter, Key};
use super::library::Member;
use super::memo::Memo;
use super::selector::Matching;
use crate::StyleTree;
use crate::element::StyledElement;

/// What an element's ancestors contribute to its matching. It is valid while the pass is below them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope {
    ancestors: AncestorFilter,
    /// A range of [`Matcher::sheets`], lowest rank first.
    first_sheet: usize,
    end_of_sheets: usize,
}

#[derive(Clone)]
struct SheetInScope {
    member: Member,
    owner: usize,
}

/// The fields are in cascade order, the most significant first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Match {
    outranks_themes: bool,
    specificity: u32,
    sheet: u32,
    rule: u32,
}

/// Buffers that are kept between passes, so that matching does not allocate.
#[derive(Default)]
pub(crate) struct Matcher {
    /// A stack of lists: each element that owns sheets adds one.
    sheets: Vec<SheetInScope>,
    matches: Vec<Match>,
    pub memo: Memo,
}

impl Matcher {
    /// Releases the sheets that the last pass used.
    pub fn forget_sheets(&mut self) {
        self.sheets.clear();
    }

    /// The scope that `element` gets from its ancestors. It ends every other scope.
    pub fn scope_above(
        &mut self,
        element: usize,
        tree: &impl StyleTree,
        elements: &[StyledElement],
    ) -> Scope {
        let Some(parent) = tree.parent(element) else { return Scope::default() };
        let scope = self.scope_above(parent, tree, elements);
        self.with_own_sheets(scope, parent, &elements[parent]).below(&elements[parent])
    }

    /// Adds the sheets attached to an element. This ends the scopes made from `scope` before.
    pub fn with_own_sheets(&mut self, scope: Scope, owner: usize, element: &StyledElement) -> Scope {
        if element.sheets.is_empty() {
            return scope;
        }
        self.sheets.truncate(scope.end_of_sheets);
        self.sheets.extend_from_within(scope.first_sheet..);
        let first_sheet = scope.end_of_sheets;
        for attached in &element.sheets {
            // A sheet counts once, where it ranks highest.
            self.sheets
                .extract_if(first_sheet.., |earlier| attached.includes(&earlier.member))
                .for_each(drop);
            self.sheets
                .extend(attached.members.iter().map(|member| SheetInScope { member: member.clone(), owner }));
        }
        Scope { first_sheet, end_of_sheets: self.sheets.len(), ..scope }
    }

    /// The declarations that apply to `subject`, in cascade order.
    pub fn matched_declarations<'a>(
        &'a mut self,
        scope: &Scope,
        subject: usize,
        tree: &impl StyleTree,
        elements: &'a [StyledElement],
    ) -> impl Iterator<Item = &'a Declarations> + Clone {
        let element = &elements[subject];
        let sheets = &self.sheets[scope.first_sheet..scope.end_of_sheets];
        self.matches.clear();
        Key::of_element(&element.identity).chain([Key::UNIVERSAL]).for_each(|key| {
            for (sheet, SheetInScope { member, owner }) in (0..).zip(sheets) {
                for candidate in member.index.candidates(key) {
                    if !scope.ancestors.may_hold_all(&candidate.required_ancestors) {
                        continue;
                    }
                    let rules = &member.index.sheet.rules[..];
                    let Rule { selectors, media, .. } = &rules[candidate.rule as usize];
                    let mut matching = Matching { tree, elements, rules, memo: &mut self.memo };
                    if member.index.is_active(*media)
                        && matching.matches(
                            &selectors[candidate.selector as usize],
                            subject,
                            subject == *owner,
                        )
                    {
                        let (specificity, rule) = (candidate.specificity, candidate.rule);
                        self.matches.push(Match {
                            outranks_themes: !member.is_theme,
                            specificity,
                            sheet,
                            rule,
                        });
                    }
                }
            }
        });
        self.matches.sort_unstable();
        let declarations = |found: &Match| {
            &sheets[found.sheet as usize].member.index.sheet.rules[found.rule as usize].declarations
        };
        self.matches.iter().map(declarations).chain(&element.style_attribute)
    }
}

impl Scope {
    /// The scope of the children of `element`, given that of `element` with its own sheets.
    pub fn below(self, element: &StyledElement) -> Self {
        Self {
            ancestors: Key::of_element(&element.identity).fold(self.ancestors, AncestorFilter::with),
            ..self
        }
    }
}
