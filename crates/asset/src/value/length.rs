//! Lengths and ratios.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::Token;

/// A distance in UI pixels, or a share of another distance. A plain number converts to pixels.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Length {
    /// UI pixels.
    Px(f32),
    /// A percentage: 50 is half.
    Percent(f32),
    /// Left to layout.
    Auto,
    /// No limit, for the maximum sizes.
    None,
}

impl Length {
    /// No distance.
    pub const ZERO: Self = Self::Px(0.0);

    pub(crate) const PIXELS: Grammar<Self> =
        Grammar { syntax: "<length>", read: |reader| reader.pixels().map(Self::Px) };
    pub(crate) const GRAMMAR: Grammar<Self> =
        Grammar { syntax: "<length> | <percentage>", read: |reader| reader.length() };
    pub(crate) const OR_AUTO: Grammar<Self> =
        Grammar { syntax: "<length> | <percentage> | auto", read: |reader| reader.length_or_auto() };
    pub(crate) const OR_NONE: Grammar<Self> = Grammar {
        syntax: "<length> | <percentage> | none",
        read: |reader| if reader.keyword("none") { Some(Self::None) } else { reader.length() },
    };

    /// The distance in pixels, where 100% is `basis`; nothing for a keyword.
    #[inline]
    pub fn resolve(self, basis: f32) -> Option<f32> {
        match self {
            Self::Px(pixels) => Some(pixels),
            Self::Percent(percent) => Some(basis * percent / 100.0),
            Self::Auto | Self::None => None,
        }
    }

    /// The distance, for a property that takes no percentage. As in Unity, the unit is discarded.
    #[inline]
    pub fn pixels(self) -> f32 {
        self.resolve(100.0).unwrap_or(0.0)
    }
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Px(pixels)
    }
}

impl From<i32> for Length {
    fn from(pixels: i32) -> Self {
        Self::Px(pixels as f32)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Px(pixels) => write!(f, "{pixels}px"),
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Auto => f.write_str("auto"),
            Self::None => f.write_str("none"),
        }
    }
}

/// Width divided by height; nothing for `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AspectRatio(pub Option<f32>);

impl AspectRatio {
    /// No preferred shape.
    pub const AUTO: Self = Self(None);

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<number> | <number> / <number>† | auto",
        read: |reader| {
            if reader.keyword("auto") {
                return Some(Self::AUTO);
            }
            let width = reader.number().filter(|width| *width >= 0.0)?;
            let height = reader.extended(|reader| {
                reader.token(&Token::Slash).then(|| reader.number().filter(|height| *height >= 0.0))?
            });
            // As in CSS, a ratio with a side of zero is no ratio.
            Some(Self(Some(width / height.unwrap_or(1.0)).filter(|ratio| ratio.is_finite())))
        },
    };
}

impl From<f32> for AspectRatio {
    fn from(ratio: f32) -> Self {
        Self(Some(ratio))
    }
}

impl fmt::Display for AspectRatio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(ratio) => ratio.fmt(f),
            None => f.write_str("auto"),
        }
    }
}
