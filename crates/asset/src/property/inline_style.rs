//! Styles set from code.

use smallvec::SmallVec;

use super::{ComputedValues, Property, PropertyName, Shorthand};
use crate::{Color, Display, GridAutoFlow, Length, PropertyType, Token, Unit, Value};

/// The values that a program has set on one element. They win over every sheet and the `style` attribute.
///
/// There is a typed setter for each property, named as in USS without the `-unity-` prefix.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct InlineStyle {
    values: SmallVec<[(Property, Value); 2]>,
}

impl InlineStyle {
    /// Sets any property. A value that is not of the property's type has no effect on the element.
    pub fn set(&mut self, property: Property, value: Value) -> &mut Self {
        // As in a sheet, the later of two properties that decide the same thing wins.
        for counterpart in property.counterparts().iter().filter(|_| property.accepts(&value)) {
            self.remove(*counterpart);
        }
        match self.values.iter_mut().find(|(held, _)| *held == property) {
            Some((_, held)) => *held = value,
            None => self.values.push((property, value)),
        }
        self
    }

    /// Sets a longhand to a number of any unit, such as [`Unit::Em`] or [`Unit::Vw`]. If the property takes no such
    /// value, nothing changes.
    pub fn set_dimension(&mut self, property: Property, number: f32, unit: Unit) -> &mut Self {
        let longhands = PropertyName::Longhand(property).parse(&[Token::Dimension(number, unit)]);
        longhands.into_iter().flatten().fold(self, |style, (property, value)| style.set(property, value))
    }

    /// Hands a property back to the sheets.
    pub fn remove(&mut self, property: Property) -> &mut Self {
        self.values.retain(|(held, _)| *held != property);
        self
    }

    /// Hands every property back to the sheets.
    pub fn clear(&mut self) -> &mut Self {
        self.values.clear();
        self
    }

    /// The value set for a property.
    pub fn get(&self, property: Property) -> Option<&Value> {
        self.values.iter().find(|(held, _)| *held == property).map(|(_, value)| value)
    }

    /// Every value that is set.
    pub fn values(&self) -> &[(Property, Value)] {
        &self.values
    }

    /// Shows or hides the element, whatever the sheets say. Unlike [`display`](Self::display), this leaves a grid
    /// a grid. One that only sheets had hidden is shown as a grid if it has a grid template, and else as `flex`.
    pub fn shown(&mut self, is_shown: bool) -> &mut Self {
        let display = self.get(Property::Display).and_then(|value| match value {
            Value::Shown(_, display) => *display,
            _ => Display::from_value(value),
        });
        self.set(Property::Display, Value::Shown(is_shown, display))
    }

    /// The `display` that [`shown`](Self::shown) comes to, if it was called, where the sheets give `declared`.
    #[doc(hidden)]
    pub fn shown_display(&self, declared: &ComputedValues) -> Option<Display> {
        let &Value::Shown(is_shown, display) = self.get(Property::Display)? else { return None };
        let grid = &declared.grid;
        let has_template = !grid.grid_template_columns.0.is_empty()
            || !grid.grid_template_rows.0.is_empty()
            || grid.grid_template_areas.size() != [0; 2]
            || grid.grid_auto_flow != GridAutoFlow::Row
            || self
                .values
                .iter()
                .any(|(_, value)| matches!(value, Value::GridTemplate(_) | Value::GridAreas(_)));
        Some(match display.filter(|display| *display != Display::None).unwrap_or(declared.layout.display) {
            _ if !is_shown => Display::None,
            Display::None if has_template => Display::Grid,
            Display::None => Display::Flex,
            display => display,
        })
    }

    /// Sets the margin on all four sides.
    pub fn margin(&mut self, length: impl Into<Length>) -> &mut Self {
        self.set_each(Shorthand::Margin, length.into())
    }

    /// Sets the padding on all four sides.
    pub fn padding(&mut self, length: impl Into<Length>) -> &mut Self {
        self.set_each(Shorthand::Padding, length.into())
    }

    /// Sets the border's width on all four sides.
    pub fn border_width(&mut self, length: impl Into<Length>) -> &mut Self {
        self.set_each(Shorthand::BorderWidth, length.into())
    }

    /// Sets the border's colour on all four sides.
    pub fn border_color(&mut self, color: Color) -> &mut Self {
        self.set_each(Shorthand::BorderColor, color)
    }

    /// Sets the radius of all four corners.
    pub fn border_radius(&mut self, length: impl Into<Length>) -> &mut Self {
        self.set_each(Shorthand::BorderRadius, length.into())
    }

    fn set_each(&mut self, shorthand: Shorthand, value: impl PropertyType) -> &mut Self {
        for property in shorthand.longhands() {
            self.set(*property, value.clone().into_value());
        }
        self
    }
}
