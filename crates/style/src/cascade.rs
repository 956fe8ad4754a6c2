//! From matched rules to values.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use uitk_asset::{
    Color, ComputedValues, Declaration, Declarations, Font, InheritedStyle, Length, Needs, Property,
    Relative, Surroundings, Value,
};

use crate::variables::Variables;
use crate::viewport::Viewport;

/// An element's value for every property, and the variables that it sees.
#[derive(Clone, Debug, Default)]
pub struct ComputedStyle {
    pub(crate) values: ComputedValues,
    pub(crate) variables: Variables,
    /// The declared values that have [`Needs`], for when code, a transition or an animation changes those.
    pub(crate) dependents: Option<Arc<Vec<(Property, Value)>>>,
    pub(crate) needs: Needs,
    /// `1rem`, which the children inherit.
    pub(crate) root_font_size: f32,
    /// Whether `all: initial` applies, which wins even over values set from code.
    pub(crate) is_reset: bool,
}

impl ComputedStyle {
    pub(crate) fn dependents(&self) -> &[(Property, Value)] {
        self.dependents.as_deref().map_or(&[], Vec::as_slice)
    }
}

impl Deref for ComputedStyle {
    type Target = ComputedValues;

    fn deref(&self) -> &ComputedValues {
        &self.values
    }
}

/// The two values of an element that its others can refer to.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Own {
    pub font_size: f32,
    pub color: Color,
}

impl Own {
    /// They depend only on the parent, and so are worked out first.
    pub const PROPERTIES: [Property; 2] = [Property::FontSize, Property::Color];

    /// What they can decide. On a root, `rem` is its own font size.
    pub const NEEDS: Needs = Needs::FONT_SIZE.union(Needs::COLOR).union(Needs::ROOT_FONT_SIZE);

    pub fn of(style: &InheritedStyle) -> Self {
        Self { font_size: style.font_size.pixels(), color: style.color }
    }
}

/// What an element's values can refer to.
#[derive(Clone, Copy)]
pub(crate) struct Cascade<'a> {
    pub initial: &'a ComputedValues,
    pub parent: &'a ComputedStyle,
    pub viewport: &'a Viewport,
    pub own: Own,
    /// Whether the element's own font size is `1rem`.
    pub is_root: bool,
}

impl<'a> Cascade<'a> {
    pub fn new(initial: &'a ComputedValues, parent: &'a ComputedStyle, viewport: &'a Viewport) -> Self {
        Self { initial, parent, viewport, own: Own::default(), is_root: false }
    }

    /// Applies `rules` in order. Of the parent, only what the cache's key holds is read: `inherit` on any
    /// other property is left to the element's overrides.
    pub fn resolve(mut self, rules: &[Declarations]) -> ComputedStyle {
        let declarations = || rules.iter().flat_map(|rule| rule.iter());
        let mut is_reset = false;
        let variables = self.parent.variables.with(declarations().filter_map(|declaration| {
            is_reset |= matches!(declaration, Declaration::AllInitial);
            if let Declaration::Custom(name, value) = declaration { Some((name, value)) } else { None }
        }));
        // A control reads the custom properties of its own element, and must hear when `10vh` comes to more.
        let defines_variables = variables.address() != self.parent.variables.address();
        let needs = if defines_variables { variables.needs() } else { Needs::empty() };
        let root_font_size = self.parent.root_font_size;
        let inherited = if is_reset { &self.initial.inherited } else { &self.parent.inherited }.clone();
        let values = ComputedValues { inherited, ..self.initial.clone() };
        let mut style =
            ComputedStyle { values, variables, dependents: None, needs, root_font_size, is_reset };
        if is_reset {
            return style;
        }

        let mut dependents = Vec::<(Property, Value)>::new();
        for_each_longhand(declarations(), &style.variables, |property, value| {
            dependents.retain(|(earlier, _)| *earlier != property);
            match value.needs(property).is_empty() {
                true => _ = style.values.set(property, &self.compute(property, value)),
                false => dependents.push((property, value.clone())),
            }
        });

        dependents.sort_unstable_by_key(|(property, _)| !Own::PROPERTIES.contains(property));
        for (property, value) in &dependents {
            style.needs |= value.needs(*property);
            self.own = Own::of(&style.inherited);
            if *value != Value::Inherit {
                style.values.set(*property, &self.compute(*property, value));
            }
        }
        style.dependents = (!dependents.is_empty()).then(|| dependents.into());
        style
    }

    /// What a declared value comes to on this element.
    #[inline]
    pub fn compute<'v>(&self, property: Property, value: &'v Value) -> Cow<'v, Value> {
        Cow::Owned(match value {
            Value::Inherit => self.parent.get(property),
            Value::Unset if property.is_inherited() => self.parent.get(property),
            // In Unity the theme's font definition would still be there. The built-in font stands in for that.
            Value::Initial if property == Property::Font => Value::Asset(Font::DEFAULT.into()),
            Value::Unset | Value::Initial => self.initial.get(property),
            Value::Relative(relative) => self.compute_relative(property, relative),
            Value::Length(size) if property == Property::FontSize && size.is_proportional() => {
                let pixels = size.resolve(self.parent.inherited.font_size.pixels());
                Value::Length(Length::Px(pixels.unwrap_or(0.0).max(0.0)))
            }
            Value::FontWeight(weight) => Value::FontWeight(weight.under(self.parent.inherited.weight())),
            _ => return Cow::Borrowed(value),
        })
    }

    #[inline(never)]
    fn compute_relative(&self, property: Property, relative: &Relative) -> Value {
        let is_own = Own::PROPERTIES.contains(&property);
        let cascade = if is_own {
            Self { own: Own::of(&self.parent.inherited), is_root: false, ..*self }
        } else {
            *self
        };
        self.compute(property, &relative.resolve(property, cascade.surroundings())).into_owned()
    }

    pub fn surroundings(&self) -> Surroundings {
        let Own { font_size, color } = self.own;
        let root_font_size = if self.is_root { font_size } else { self.parent.root_font_size };
        Surroundings {
            font_size,
            root_font_size,
            color,
            viewport: self.viewport.size,
            safe_area: self.viewport.safe_area,
        }
    }
}

/// Calls `set` with each longhand that `declarations` set or reset, in order, with `variables` substituted.
#[inline]
pub(crate) fn for_each_longhand<'a>(
    declarations: impl Iterator<Item = &'a Declaration>,
    variables: &Variables,
    mut set: impl FnMut(Property, &Value),
) {
    let mut visit = |property: Property, value: &Value| {
        set(property, value);
        for counterpart in property.counterparts() {
            set(*counterpart, &counterpart.reset_by(value));
        }
    };
    for declaration in declarations {
        match declaration {
            Declaration::Value(property, value) => visit(*property, value),
            Declaration::Deferred(name, tokens, dialect) => {
                match variables.substitute(tokens).and_then(|tokens| name.parse_in(*dialect, &tokens)) {
                    Some(longhands) => longhands.iter().for_each(|(property, value)| visit(*property, value)),
                    None => name.longhands().iter().for_each(|property| visit(*property, &Value::Unset)),
                }
            }
            Declaration::Custom(..) | Declaration::AllInitial => {}
        }
    }
}
