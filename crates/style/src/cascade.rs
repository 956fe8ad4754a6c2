//! From matched rules to values.

use std::borrow::Cow;
use std::ops::Deref;

use uitk_asset::{ComputedValues, Declaration, Declarations, Length, Property, Value};

use crate::variables::Variables;

/// An element's value for every property, and the variables that it sees.
#[derive(Clone, Debug, Default)]
pub struct ComputedStyle {
    pub(crate) values: ComputedValues,
    pub(crate) variables: Variables,
    /// Whether `all: initial` applies, which wins even over values set from code.
    pub(crate) is_reset: bool,
}

impl Deref for ComputedStyle {
    type Target = ComputedValues;

    fn deref(&self) -> &ComputedValues {
        &self.values
    }
}

/// The two styles that an element's values can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Cascade<'a> {
    pub initial: &'a ComputedValues,
    pub parent: &'a ComputedStyle,
}

impl Cascade<'_> {
    /// Applies `rules` in order. Of the parent, only the inherited values and the variables are read.
    pub fn resolve(self, rules: &[Declarations]) -> ComputedStyle {
        let declarations = || rules.iter().flat_map(|rule| rule.iter());
        let variables =
            self.parent.variables.with(declarations().filter_map(|declaration| match declaration {
                Declaration::Custom(name, value) => Some((name, value)),
                _ => None,
            }));

        let mut values = ComputedValues { inherited: self.parent.inherited.clone(), ..self.initial.clone() };
        let mut set = |property: Property, value: &Value| {
            values.set(property, &self.compute(property, value));
            for counterpart in property.counterparts() {
                values.set(*counterpart, &self.reset_by(*counterpart, value));
            }
        };
        for declaration in declarations() {
            match declaration {
                Declaration::Value(property, value) => set(*property, value),
                Declaration::Deferred(name, tokens, dialect) => {
                    match variables.substitute(tokens).and_then(|tokens| name.parse_in(*dialect, &tokens)) {
                        Some(longhands) => {
                            longhands.iter().for_each(|(property, value)| set(*property, value))
                        }
                        None => name.longhands().iter().for_each(|property| set(*property, &Value::Unset)),
                    }
                }
                Declaration::Custom(..) => {}
                Declaration::AllInitial => {
                    return ComputedStyle { values: self.initial.clone(), variables, is_reset: true };
                }
            }
        }
        ComputedStyle { values, variables, is_reset: false }
    }

    /// What a CSS property comes to when its counterpart in Unity is declared with `value`.
    pub fn reset_by(self, counterpart: Property, value: &Value) -> Value {
        self.compute(counterpart, &counterpart.reset_by(value)).into_owned()
    }

    /// What a declared value comes to on this element.
    pub fn compute<'v>(self, property: Property, value: &'v Value) -> Cow<'v, Value> {
        Cow::Owned(match value {
            Value::Unset if property.is_inherited() => self.parent.get(property),
            Value::Unset | Value::Initial => self.initial.get(property),
            Value::Length(Length::Percent(percent)) if property == Property::FontSize => {
                Value::Length(Length::Px(self.parent.inherited.font_size.pixels() * percent / 100.0))
            }
            Value::FontWeight(weight) => Value::FontWeight(weight.under(self.parent.inherited.weight())),
            _ => return Cow::Borrowed(value),
        })
    }
}
