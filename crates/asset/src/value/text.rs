//! Text effects.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::{Color, Length};

/// A shadow behind text. Distances are pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TextShadow {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
    /// The blur radius.
    pub blur: f32,
    /// Transparent when the sheet names none.
    pub color: Color,
}

impl TextShadow {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<length>{2,3} && <color>?",
        read: |reader| {
            let leading_color = reader.color();
            let (x, y, blur) = (reader.pixels()?, reader.pixels()?, reader.pixels().unwrap_or(0.0));
            Some(Self { x, y, blur, color: leading_color.or_else(|| reader.color()).unwrap_or_default() })
        },
    };
}

impl fmt::Display for TextShadow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}px {}px {}px {}", self.x, self.y, self.blur, self.color)
    }
}

/// Whether text takes the largest size that fits its box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TextAutoSize {
    /// Text has its `font-size`.
    None,
    /// Text has a size between the first and the second.
    BestFit(Length, Length),
}

impl TextAutoSize {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | best-fit [<length> | <percentage>]{2}",
        read: |reader| match reader.one_of(&[("none", false), ("best-fit", true)])? {
            true => Some(Self::BestFit(reader.length()?, reader.length()?)),
            false => Some(Self::None),
        },
    };
}

impl fmt::Display for TextAutoSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::BestFit(smallest, largest) => write!(f, "best-fit {smallest} {largest}"),
        }
    }
}
