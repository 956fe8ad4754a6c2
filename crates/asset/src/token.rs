//! The pieces of a value, as the grammar reads them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::value::Quoted;
use crate::{AssetRef, Color, Name};

/// One piece of a value. Lists of tokens are flat, so that reading one never recurses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Token {
    /// A keyword or colour name, as written.
    Ident(Name),
    /// A number without a unit.
    Number(f32),
    /// A number with a unit. `50%` holds 50.
    Dimension(f32, Unit),
    /// A hex colour, `rgb()` or `rgba()`.
    Color(Color),
    /// Quoted text.
    String(Name),
    /// A `url()` or `resource()`, resolved to an asset's name; empty if the asset is missing.
    Asset(AssetRef),
    /// A comma.
    Comma,
    /// The lower-case name of a function, whose arguments run to the next [`Token::Close`].
    Function(Name),
    /// The end of a [`Token::Function`].
    Close,
    /// `var(--name)`. The name includes its dashes.
    Var(Name),
    /// `var(--name,`. Nothing closes it: in Unity a fallback runs to the end of the declaration.
    VarOr(Name),
}

impl Token {
    /// Whether this is a `var()`, which has to wait for run time.
    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Var(_) | Self::VarOr(_))
    }

    /// The colour that this is or names.
    pub fn color(&self) -> Option<Color> {
        match self {
            Self::Color(color) => Some(*color),
            Self::Ident(name) => Color::from_name(name),
            _ => None,
        }
    }

    /// Whether this is the keyword `word`, in any letter case.
    pub fn is_keyword(&self, word: &str) -> bool {
        matches!(self, Self::Ident(ident) if ident.eq_ignore_ascii_case(word))
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Ident(name) => name.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Dimension(number, unit) => write!(f, "{number}{}", unit.suffix()),
            Self::Color(color) => color.fmt(f),
            Self::String(text) => Quoted(text).fmt(f),
            Self::Asset(asset) => asset.fmt(f),
            Self::Comma => f.write_str(","),
            Self::Function(name) => write!(f, "{name}("),
            Self::Close => f.write_str(")"),
            Self::Var(name) => write!(f, "var({name})"),
            Self::VarOr(name) => write!(f, "var({name},"),
        }
    }
}

/// The units of USS.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named by its suffix")]
pub enum Unit {
    Px,
    Percent,
    Deg,
    Grad,
    Rad,
    Turn,
    S,
    Ms,
}

impl Unit {
    const ALL: [Self; 8] =
        [Self::Px, Self::Percent, Self::Deg, Self::Grad, Self::Rad, Self::Turn, Self::S, Self::Ms];

    /// The unit written as `suffix`, in any letter case.
    pub fn from_suffix(suffix: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|unit| unit.suffix().eq_ignore_ascii_case(suffix))
    }

    /// How the unit is written.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Px => "px",
            Self::Percent => "%",
            Self::Deg => "deg",
            Self::Grad => "grad",
            Self::Rad => "rad",
            Self::Turn => "turn",
            Self::S => "s",
            Self::Ms => "ms",
        }
    }
}
