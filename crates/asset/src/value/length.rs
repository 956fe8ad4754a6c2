//! Lengths and ratios.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::calc::{Calc, Polyline};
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
    /// Pixels and percentages together. See [`Length::calc`] and [`Length::clamp`].
    Calc(Calc),
}

const _: () = assert!(size_of::<Length>() <= 16, "a layout style holds dozens of these");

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

    /// `calc(percent% + pixels px)`
    pub fn calc(percent: f32, pixels: f32) -> Self {
        match (percent, pixels) {
            (_, 0.0) if percent != 0.0 => Self::Percent(percent),
            (0.0, _) => Self::Px(pixels),
            _ => Self::Calc(Calc::straight(percent, pixels)),
        }
    }

    /// `clamp(least, self, most)`, where a keyword sets no limit. Nothing if this is a keyword, or if the result
    /// changes course at more than two sizes.
    pub fn clamp(self, least: impl Into<Self>, most: impl Into<Self>) -> Option<Self> {
        let capped = Polyline::of(most.into()).iter().fold(Polyline::of(self)?, |own, most| own.min(most));
        Polyline::of(least.into()).iter().fold(capped, |own, least| own.max(least)).to_length()
    }

    /// The length at `progress` on the way to `end`, whatever their units. Nothing where [`Self::clamp`] gives nothing.
    pub fn mix(self, end: Self, progress: f32) -> Option<Self> {
        let progress = f64::from(progress);
        Polyline::of(self)?.scaled(1.0 - progress).plus(&Polyline::of(end)?.scaled(progress)).to_length()
    }

    /// Whether it depends on what 100% is.
    #[inline]
    pub fn is_proportional(self) -> bool {
        matches!(self, Self::Percent(_) | Self::Calc(_))
    }

    /// The distance in pixels, where 100% is `basis`; nothing for a keyword.
    #[inline]
    pub fn resolve(self, basis: f32) -> Option<f32> {
        self.resolve_scaled(basis, 1.0)
    }

    /// As [`Self::resolve`], where `basis` and the result are physical pixels, `scale` to each UI pixel.
    #[inline]
    pub fn resolve_scaled(self, basis: f32, scale: f32) -> Option<f32> {
        match self {
            Self::Px(pixels) => Some(pixels * scale),
            Self::Percent(percent) => Some(basis * percent / 100.0),
            Self::Calc(calc) => Some(calc.resolve(basis, scale)),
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
            Self::Calc(calc) => calc.fmt(f),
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
