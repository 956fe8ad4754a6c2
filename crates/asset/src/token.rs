//! The pieces of a value, as the grammar reads them.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::value::Quoted;
use crate::{AssetRef, Calc, Color, Dialect, Name};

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
    /// The lower-case name of a function, whose arguments run to the matching [`Token::Close`]. A plain
    /// bracket inside a calculation is a `calc`.
    Function(Name),
    /// The end of a [`Token::Function`].
    Close,
    /// `var(--name)`. The name includes its dashes.
    Var(Name),
    /// `var(--name,`. As in Unity, the fallback runs to the end of the declaration.
    VarOr(Name),
    /// `var(--name,` in a declaration that only the extended dialect has. The fallback runs to the matching
    /// [`Token::Close`].
    VarOrUntilClose(Name),
    /// `/`
    Slash,
    /// `[`
    OpenBracket,
    /// `]`
    CloseBracket,
    /// `+`, in a calculation.
    Plus,
    /// `-`, in a calculation.
    Minus,
    /// `*`, in a calculation.
    Star,
    /// The result of a calculation that mixes pixels and percentages.
    Calc(Calc),
}

impl Token {
    /// Whether this is a `var()`, which has to wait for run time.
    pub fn is_variable(&self) -> bool {
        matches!(self, Self::Var(_) | Self::VarOr(_) | Self::VarOrUntilClose(_))
    }

    /// Splits what follows an opening bracket into its inside, and what follows the matching [`Token::Close`].
    /// A variable that has a fallback can end the declaration, and the bracket with it.
    #[doc(hidden)]
    pub fn split_at_close(tokens: &[Self]) -> (&[Self], &[Self]) {
        let mut depth = 1_usize;
        let end = tokens.iter().position(|token| {
            match token {
                Self::Function(_) | Self::VarOrUntilClose(_) => depth += 1,
                Self::Close => depth -= 1,
                _ => {}
            }
            depth == 0
        });
        end.map_or((tokens, &[]), |end| (&tokens[..end], &tokens[end + 1..]))
    }

    /// `tokens` as USS text.
    pub fn join(tokens: &[Self]) -> String {
        let mut text = String::new();
        for token in tokens {
            let is_attached = matches!(token, Self::Comma | Self::Close | Self::CloseBracket);
            if !(is_attached || text.is_empty() || text.ends_with(['(', '['])) {
                text.push(' ');
            }
            text += &token.to_string();
        }
        let unclosed = tokens.iter().filter(|token| matches!(token, Self::VarOr(_))).count();
        text + &")".repeat(unclosed)
    }

    /// The angle that this is, in degrees.
    pub(crate) fn degrees(&self) -> Option<f32> {
        match *self {
            Self::Dimension(angle, Unit::Deg) => Some(angle),
            Self::Dimension(angle, Unit::Grad) => Some(angle * 0.9),
            Self::Dimension(angle, Unit::Rad) => Some(angle.to_degrees()),
            Self::Dimension(angle, Unit::Turn) => Some(angle * 360.0),
            _ => None,
        }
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
            Self::VarOr(name) | Self::VarOrUntilClose(name) => write!(f, "var({name},"),
            Self::Slash => f.write_str("/"),
            Self::OpenBracket => f.write_str("["),
            Self::CloseBracket => f.write_str("]"),
            Self::Plus => f.write_str("+"),
            Self::Minus => f.write_str("-"),
            Self::Star => f.write_str("*"),
            Self::Calc(calc) => calc.fmt(f),
        }
    }
}

macro_rules! units {
    ($($variant:ident $suffix:literal $dialect:ident,)*) => {
        /// The units of USS.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Unit {
            $(#[doc = concat!("`", $suffix, "`")] $variant,)*
        }

        impl Unit {
            /// The unit written as `suffix`, in any letter case.
            pub fn from_suffix(suffix: &str) -> Option<Self> {
                [$(Self::$variant),*].into_iter().find(|unit| unit.suffix().eq_ignore_ascii_case(suffix))
            }

            /// How the unit is written.
            pub fn suffix(self) -> &'static str {
                match self { $(Self::$variant => $suffix,)* }
            }

            /// The smallest dialect that has it.
            pub fn dialect(self) -> Dialect {
                match self { $(Self::$variant => Dialect::$dialect,)* }
            }
        }
    };
}

units! {
    Px "px" Unity,
    Percent "%" Unity,
    Deg "deg" Unity,
    Grad "grad" Unity,
    Rad "rad" Unity,
    Turn "turn" Unity,
    S "s" Unity,
    Ms "ms" Unity,
    Fr "fr" Extended,
    Em "em" Extended,
    Rem "rem" Extended,
    Vw "vw" Extended,
    Vh "vh" Extended,
    Vmin "vmin" Extended,
    Vmax "vmax" Extended,
}
