//! Which declarations win, and how each reads.

use rustc_hash::FxHashSet;
use uitk_asset::{ComputedValues, Declaration, Longhands, Name, Property, Shorthand, Token, Value};

use super::Declared;
use crate::ComputedStyle;

/// The state of the cascade, as its declarations are gone through from the highest rank down.
#[derive(Clone, Default)]
pub(super) struct Contest {
    decided: FxHashSet<Property>,
    /// Those whose winner hands them on to the parent.
    passed_up: Vec<Property>,
    variables: FxHashSet<Name>,
    is_ancestor: bool,
}

impl Contest {
    pub fn begin_level(&mut self, style: &ComputedStyle, is_ancestor: bool) {
        self.is_ancestor = is_ancestor;
        for property in self.passed_up.drain(..) {
            self.decided.remove(&property);
        }
        if style.is_reset {
            self.decided.extend(Property::ALL);
        }
    }

    pub fn judge_block(&mut self, block: &[Declaration], style: &ComputedStyle) -> Vec<Declared> {
        let mut declarations: Vec<_> =
            block.iter().rev().filter_map(|declaration| self.judge(declaration, style)).collect();
        declarations.reverse();
        join_sides(declarations)
    }

    /// A keyframe overrides nothing for good, so it leaves the contest as it is.
    pub fn judge_keyframe(&self, block: &[Declaration], style: &ComputedStyle) -> Vec<Declared> {
        let has_effect =
            |property: Property| !property.governs_motion() || property == Property::AnimationTimingFunction;
        let mut declarations = self.clone().judge_block(block, style);
        for declared in &mut declarations {
            declared.has_lost = !declared.won.drain(..).any(|(property, _)| has_effect(property));
        }
        declarations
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
