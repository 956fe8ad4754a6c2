//! Which rules apply to an element, from where, and which of their declarations lost.
//!
//! Nothing is matched here. The rules are the very ones that the last pass gave the element, traced back to
//! their sheets by address, so the answer cannot drift from the cascade and costs nothing until it is asked for.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use uitk_asset::{
    Component, ComputedValues, Declaration, Declarations, Longhands, Name, Property, Rule, Selector,
    Shorthand, StyleSheet, Token, Value,
};

use crate::{ComputedStyle, StylePass, StyleTree};

/// Declarations that apply to an element: a rule's, a `style` attribute's, or those set from code.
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
    /// In a rule.
    Rule {
        /// The most specific of its selectors that match, as USS text.
        selector: String,
        /// The `@media` rules around it and the selectors of the rules that it is nested in, the outermost first.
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
    /// The longhands for which it is the winner, with the values that it gives them.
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
    /// each ancestor. `find` looks up sheets, as for [`add_sheet`](Self::add_sheet).
    pub fn explain(
        &self,
        element: usize,
        tree: impl StyleTree,
        find: impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> impl Iterator<Item = MatchedRule> {
        let path: Vec<_> = std::iter::successors(Some(element), |element| tree.parent(*element)).collect();
        let mut contest = Contest::default();
        (0..path.len()).flat_map(move |levels_up| {
            let style = &self.elements[path[levels_up]].computed;
            contest.begin_level(style, levels_up > 0);
            let mut rules = Vec::new();
            for (origin, declarations) in self.blocks(&path[levels_up..], &tree, &find) {
                let mut declarations: Vec<_> =
                    declarations.iter().rev().filter_map(|declared| contest.judge(declared, style)).collect();
                declarations.reverse();
                if !declarations.is_empty() {
                    rules.push(MatchedRule { origin, levels_up, declarations: join_sides(declarations) });
                }
            }
            rules
        })
    }

    /// The declarations of the first element of `path`, the highest rank first.
    fn blocks(
        &self,
        path: &[usize],
        tree: &impl StyleTree,
        find: &impl Fn(&str) -> Option<Arc<StyleSheet>>,
    ) -> Vec<(Origin, Declarations)> {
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
        for declarations in styled.rules.iter().flat_map(|rules| rules.declarations.iter().rev()) {
            if !blocks.iter().any(|(_, listed)| Arc::ptr_eq(listed, declarations)) {
                let is_attribute =
                    styled.style_attribute.as_ref().is_some_and(|own| Arc::ptr_eq(own, declarations));
                blocks.push((is_attribute.then_some(Origin::StyleAttribute), declarations.clone()));
            }
        }

        for owner in path {
            let mut waiting: Vec<Name> = self.sheets(*owner).map(Name::new).collect();
            let mut seen = FxHashSet::default();
            while let Some(name) = waiting.pop() {
                let Some(sheet) = find(&name).filter(|_| seen.insert(name.clone())) else { continue };
                waiting.extend(sheet.imports.iter().cloned());
                for rule in &sheet.rules {
                    let is_this = |block: &&mut (Option<Origin>, Declarations)| {
                        block.0.is_none() && Arc::ptr_eq(&block.1, &rule.declarations)
                    };
                    if let Some((origin, _)) = blocks.iter_mut().find(is_this) {
                        let rank = |selector: &&Selector| {
                            let mut test = self.selector_test(selector, &sheet.rules, *owner);
                            (test(path[0], tree), selector.specificity())
                        };
                        *origin = rule.selectors.iter().max_by_key(rank).map(|selector| Origin::Rule {
                            selector: selector.to_string(),
                            within: surroundings(&sheet, rule),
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
}

/// The state of the cascade, as its declarations are gone through from the highest rank down.
#[derive(Default)]
struct Contest {
    decided: FxHashSet<Property>,
    /// Those whose winner hands them on to the parent.
    passed_up: Vec<Property>,
    variables: FxHashSet<Name>,
    is_ancestor: bool,
}

impl Contest {
    fn begin_level(&mut self, style: &ComputedStyle, is_ancestor: bool) {
        self.is_ancestor = is_ancestor;
        for property in self.passed_up.drain(..) {
            self.decided.remove(&property);
        }
        if style.is_reset {
            self.decided.extend(Property::ALL);
        }
    }

    /// Nothing for what an ancestor declares and does not hand down.
    fn judge(&mut self, declaration: &Declaration, style: &ComputedStyle) -> Option<Declared> {
        let substitute = |tokens: &[Token]| {
            let substituted = style.variables.substitute(tokens);
            let shown = substituted.as_deref().filter(|substituted| *substituted != tokens).map(Token::join);
            (substituted, shown)
        };
        match declaration {
            Declaration::Value(property, value) => {
                let name = if let Value::Relative(relative) = value {
                    relative.declared_as().name()
                } else {
                    property.name()
                };
                let declared = Declared::new(name, value_to_uss(*property, value), true);
                // Code can set a value of the wrong type, or one that holds NaN.
                if !(property.accepts(value) && Value::eq(value, value)) {
                    return (!self.is_ancestor).then_some(Declared { is_invalid: true, ..declared });
                }
                self.award(declared, [(*property, value.clone())].into_iter().collect())
            }
            Declaration::Deferred(name, tokens, dialect) => {
                let (substituted, shown) = substitute(tokens);
                let longhands = substituted.and_then(|tokens| name.parse_in(*dialect, &tokens));
                let declared = Declared::new(name.name(), Token::join(tokens), true);
                let declared = Declared { substituted: shown, is_invalid: longhands.is_none(), ..declared };
                let unset = || name.longhands().iter().map(|property| (*property, Value::Unset)).collect();
                self.award(declared, longhands.unwrap_or_else(unset))
            }
            Declaration::Custom(name, tokens) => {
                let declared = Declared::new(name, Token::join(tokens), !self.variables.insert(name.clone()));
                Some(Declared { substituted: substitute(tokens).1, ..declared })
            }
            Declaration::AllInitial => Some(Declared::new("all", "initial".into(), false)),
        }
    }

    fn award(&mut self, declared: Declared, longhands: Longhands) -> Option<Declared> {
        let mut won = longhands.clone();
        for (property, value) in &longhands {
            won.extend(property.counterparts().iter().map(|other| (*other, other.reset_by(value))));
        }
        won.retain(|(property, _)| !self.is_ancestor || property.is_inherited());
        if won.is_empty() {
            return None;
        }
        won.retain(|(property, _)| self.decided.insert(*property));
        let passed_up = won.iter().filter(|(_, value)| matches!(value, Value::Unset | Value::Inherit));
        self.passed_up.extend(passed_up.map(|(property, _)| *property));
        Some(Declared { has_lost: won.is_empty(), won, ..declared })
    }
}

/// The importer expands shorthands. This puts back those that only list sides, corners or axes.
fn join_sides(mut declarations: Vec<Declared>) -> Vec<Declared> {
    // Each longhand holds the whole of a shorthand that has relative values.
    declarations.dedup_by(|later, earlier| {
        let is_same = (&later.name, &later.value) == (&earlier.name, &earlier.value);
        if is_same {
            earlier.has_lost &= later.has_lost;
            earlier.won.append(&mut later.won);
        }
        is_same
    });
    let lists_sides =
        |shorthand: &&Shorthand| **shorthand == Shorthand::Gap || shorthand.syntax().ends_with("{1,4}");
    for shorthand in Shorthand::ALL.iter().filter(lists_sides) {
        let longhands = shorthand.longhands();
        let is_whole = |run: &[Declared]| {
            run.iter().zip(longhands).all(|(side, property)| {
                side.name == property.name()
                    && side.has_lost == run[0].has_lost
                    && !side.is_invalid
                    && side.substituted.is_none()
                    && (side.value == run[0].value
                        || !is_wide_keyword(&side.value) && !is_wide_keyword(&run[0].value))
            })
        };
        while let Some(start) = declarations.windows(longhands.len()).position(is_whole) {
            let sides: Vec<_> = declarations.drain(start..start + longhands.len()).collect();
            let mut values: Vec<_> = sides.iter().map(|side| side.value.as_str()).collect();
            // A side that equals the one opposite is left out.
            while values.len() > 1 && values.last() == values.get(values.len().saturating_sub(3)) {
                values.pop();
            }
            let joined = Declared::new(shorthand.name(), values.join(" "), sides[0].has_lost);
            declarations.insert(
                start,
                Declared { won: sides.into_iter().flat_map(|side| side.won).collect(), ..joined },
            );
        }
    }
    declarations
}

fn is_wide_keyword(value: &str) -> bool {
    matches!(value, "initial" | "unset" | "inherit")
}

fn value_to_uss(property: Property, value: &Value) -> String {
    match value {
        Value::Initial => "initial".into(),
        Value::Unset => "unset".into(),
        Value::Inherit => "inherit".into(),
        Value::Relative(relative) => relative.to_string(),
        _ if !property.accepts(value) => format!("{value:?}"),
        _ => {
            let mut values = ComputedValues::default();
            values.set(property, value);
            values.to_uss(property)
        }
    }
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
    let mut around: Vec<_> = std::iter::successors(outer(&rule), outer).map(selectors).collect();
    around.extend(sheet.conditions(rule.media).iter().rev().map(|condition| format!("@media {condition}")));
    around.reverse();
    around
}
