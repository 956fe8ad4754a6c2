//! CSS's properties for choosing a font and spacing its lines.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use super::{PropertyType, Quoted, Value};
use crate::{Length, List, Name, Property, PropertyName, Relative, Token, Unit};

/// One entry of `font-family`: the family of an `@font-face` rule, a generic name or an installed family.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FontFamily(pub Name);

impl FontFamily {
    const GENERIC: [&str; 12] = [
        "serif",
        "sans-serif",
        "monospace",
        "cursive",
        "fantasy",
        "system-ui",
        "ui-serif",
        "ui-sans-serif",
        "ui-monospace",
        "ui-rounded",
        "emoji",
        "math",
    ];

    pub(crate) const LIST: Grammar<List<Self>> = Grammar {
        syntax: "[<family name> | <generic family>]# | none",
        read: |reader| {
            if reader.keyword("none") { Some(List::default()) } else { List::read(reader, Self::read) }
        },
    };

    /// Whether it names a kind of font, such as `serif`, which the system picks.
    pub fn is_generic(&self) -> bool {
        Self::GENERIC.iter().any(|generic| self.0.eq_ignore_ascii_case(generic))
    }

    /// A string, or words that are joined by single spaces.
    pub(crate) fn read(reader: &mut Reader) -> Option<Self> {
        let quoted = reader.take(|token| if let Token::String(name) = token { Some(name) } else { None });
        if let Some(name) = quoted {
            return Some(Self(name.clone()));
        }
        let words: Vec<_> = std::iter::from_fn(|| reader.ident().map(Name::as_str)).collect();
        let name = words.join(" ");
        let reserved = ["", "none", "initial", "unset", "inherit", "default"];
        (!reserved.iter().any(|word| name.eq_ignore_ascii_case(word))).then(|| Self(name.into()))
    }
}

impl From<&str> for FontFamily {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl fmt::Display for FontFamily {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.is_generic() { self.0.fmt(f) } else { Quoted(&self.0).fmt(f) }
    }
}

/// How heavy text is. A plain number converts to a weight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum FontWeight {
    /// What `-unity-font-style` says.
    Auto,
    /// The same, where that says bold. It tells a transition which weight to start from.
    AutoBold,
    /// From 1 to 1000.
    Number(f32),
    /// A step heavier than the parent's. It computes to a number.
    Bolder,
    /// A step lighter than the parent's. It computes to a number.
    Lighter,
}

impl FontWeight {
    /// The number that `normal` stands for.
    pub const NORMAL: f32 = 400.0;
    /// The number that `bold` stands for.
    pub const BOLD: f32 = 700.0;

    const KEYWORDS: [(&str, Self); 3] =
        [("auto", Self::Auto), ("bolder", Self::Bolder), ("lighter", Self::Lighter)];

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<number from 1 to 1000> | normal | bold | bolder | lighter | auto",
        read: |reader| reader.one_of(&Self::KEYWORDS).or_else(|| Self::read_number(reader).map(Self::Number)),
    };

    pub(crate) fn read_number(reader: &mut Reader) -> Option<f32> {
        reader
            .one_of(&[("normal", Self::NORMAL), ("bold", Self::BOLD)])
            .or_else(|| reader.within(1.0..=1000.0, Reader::bare_number))
    }

    /// The weight at `progress` on the way to `end`; nothing where `-unity-font-style` decides both.
    #[doc(hidden)]
    pub fn toward(self, end: Self, progress: f32) -> Option<Self> {
        let number = |weight| match weight {
            Self::Number(number) => number,
            Self::AutoBold => Self::BOLD,
            _ => Self::NORMAL,
        };
        let weight = number(self) + (number(end) - number(self)) * progress;
        matches!((self, end), (Self::Number(_), _) | (_, Self::Number(_)))
            .then(|| weight.clamp(1.0, 1000.0).into())
    }

    /// What it computes to under a parent of that weight, by CSS's table.
    #[doc(hidden)]
    pub fn under(self, parent: f32) -> Self {
        Self::Number(match (self, parent) {
            (Self::Auto | Self::AutoBold | Self::Number(_), _) => return self,
            (Self::Bolder, ..350.0) | (Self::Lighter, 550.0..750.0) => Self::NORMAL,
            (Self::Bolder, ..550.0) | (Self::Lighter, 750.0..) => Self::BOLD,
            (Self::Bolder, _) => parent.max(900.0),
            (Self::Lighter, _) => parent.min(100.0),
        })
    }
}

impl From<f32> for FontWeight {
    fn from(weight: f32) -> Self {
        Self::Number(weight)
    }
}

impl From<i32> for FontWeight {
    fn from(weight: i32) -> Self {
        Self::Number(weight as f32)
    }
}

impl fmt::Display for FontWeight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(weight) => weight.fmt(f),
            Self::Auto | Self::AutoBold => f.write_str("auto"),
            Self::Bolder => f.write_str("bolder"),
            Self::Lighter => f.write_str("lighter"),
        }
    }
}

/// The height of each line of a text. As in CSS, a plain number converts to a factor, not to pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum LineHeight {
    /// What the font asks for.
    Normal,
    /// Times the font size of each element that inherits it.
    Factor(f32),
    /// A distance. A percentage is of the element's own font size, and computes to pixels.
    Length(Length),
}

impl LineHeight {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "normal | <number> | <length> | <percentage>",
        read: |reader| {
            if reader.keyword("normal") {
                return Some(Self::Normal);
            }
            let factor = reader.non_negative(|reader| reader.bare_number());
            factor.map(Self::Factor).or_else(|| reader.distance().map(Self::Length))
        },
    };
}

impl From<f32> for LineHeight {
    fn from(factor: f32) -> Self {
        Self::Factor(factor)
    }
}

impl From<Length> for LineHeight {
    fn from(length: Length) -> Self {
        Self::Length(length)
    }
}

impl PropertyType for LineHeight {
    fn into_value(self) -> Value {
        match self {
            Self::Normal => Value::Keyword(0),
            Self::Factor(factor) => Value::Number(factor),
            // Like `em`, it has to wait for the element's font size, and is inherited as pixels.
            Self::Length(Length::Percent(percent)) => Value::Relative(Relative {
                name: PropertyName::Longhand(Property::LineHeight),
                tokens: [Token::Dimension(percent / 100.0, Unit::Em)].into(),
            }),
            Self::Length(length) => Value::Length(length),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Keyword(0) => Some(Self::Normal),
            Value::Number(factor) => Some(Self::Factor(*factor)),
            _ => Length::from_value(value).map(Self::Length),
        }
    }
}

impl fmt::Display for LineHeight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Normal => f.write_str("normal"),
            Self::Factor(factor) => factor.fmt(f),
            Self::Length(length) => length.fmt(f),
        }
    }
}
