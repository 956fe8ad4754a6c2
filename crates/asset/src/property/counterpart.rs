//! Where a property of Unity's and one of CSS's decide the same thing.
//!
//! CSS's property wins unless it has its initial value, which leaves the matter to Unity's. Declaring Unity's
//! resets CSS's. So the nearer declaration wins, and a sheet that uses only Unity's never sees CSS's change.

use super::{InheritedStyle, Property};
use crate::{FontSlant, FontStyle, FontWeight, PropertyType, Value};

impl Property {
    /// The CSS properties that a declaration of this one resets.
    #[inline]
    #[doc(hidden)]
    pub fn counterparts(self) -> &'static [Self] {
        match self {
            Self::Font | Self::FontDefinition => &[Self::FontFamily],
            Self::FontStyle => &[Self::FontWeight, Self::FontSlant],
            Self::TextAlign => &[Self::LineAlign],
            _ => &[],
        }
    }

    /// What this CSS property is set to when its counterpart is declared with `value`.
    #[doc(hidden)]
    pub fn reset_by(self, value: &Value) -> Value {
        match (self, FontStyle::from_value(value)) {
            _ if matches!(value, Value::Unset | Value::Inherit) => Value::Unset,
            (Self::FontWeight, Some(FontStyle::Bold | FontStyle::BoldAndItalic)) => {
                FontWeight::AutoBold.into_value()
            }
            _ => Value::Initial,
        }
    }
}

impl InheritedStyle {
    /// The weight of text, from `font-weight` or else from `-unity-font-style`.
    pub fn weight(&self) -> f32 {
        match (self.font_weight, self.font_style) {
            (FontWeight::Number(weight), _) => weight,
            (_, FontStyle::Bold | FontStyle::BoldAndItalic) => FontWeight::BOLD,
            _ => FontWeight::NORMAL,
        }
    }

    /// Whether text is italic, by `font-style` or else by `-unity-font-style`.
    pub fn is_italic(&self) -> bool {
        match self.font_slant {
            FontSlant::Auto => matches!(self.font_style, FontStyle::Italic | FontStyle::BoldAndItalic),
            slant => slant != FontSlant::Normal,
        }
    }
}
