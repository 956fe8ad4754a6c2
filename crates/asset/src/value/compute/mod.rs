//! Working out calculations, colour functions, relative units, `currentColor` and `env()`.
//!
//! They are replaced by plain tokens before a grammar reads the value, so every grammar has them and none knows
//! of them. That happens at import where it can. A value that depends on its element is kept as a [`Relative`].

mod math;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::value::calc::finite;
use crate::{Color, Property, PropertyName, Token, Unit, Value};

const MATH_FUNCTIONS: [&str; 4] = ["calc", "min", "max", "clamp"];
const COLOR_FUNCTIONS: [&str; 9] = ["rgb", "rgba", "hsl", "hsla", "hwb", "lab", "lch", "oklab", "oklch"];
const SAFE_AREA_NAMES: [&str; 4] =
    ["safe-area-inset-top", "safe-area-inset-right", "safe-area-inset-bottom", "safe-area-inset-left"];

/// How deep functions may nest in one value, once its variables are in place.
const MAX_NESTING: usize = 32;
/// Each operand can add a corner to a length, so their number is bounded too.
const MAX_ARGUMENT_TOKENS: usize = 512;

type Tokens = SmallVec<[Token; 16]>;

bitflags::bitflags! {
    /// What a value depends on, beyond its own text.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[doc(hidden)]
    pub struct Needs: u8 {
        /// `em`
        const FONT_SIZE = 1;
        /// `currentColor`
        const COLOR = 1 << 1;
        /// `rem`
        const ROOT_FONT_SIZE = 1 << 2;
        /// `vw`, `vmin` and `vmax`
        const VIEWPORT_WIDTH = 1 << 3;
        /// `vh`, `vmin` and `vmax`
        const VIEWPORT_HEIGHT = 1 << 4;
        /// `env()`
        const SAFE_AREA = 1 << 5;
        /// `inherit`, on a property that is not inherited by itself.
        const PARENT = 1 << 6;
    }
}

impl Needs {
    /// What the panel decides.
    pub const PANEL: Self = Self::VIEWPORT_WIDTH.union(Self::VIEWPORT_HEIGHT).union(Self::SAFE_AREA);

    /// What `tokens` depend on.
    pub fn of(tokens: &[Token]) -> Self {
        let of_token = |token: &Token| match token {
            Token::Dimension(_, Unit::Em) => Self::FONT_SIZE,
            Token::Dimension(_, Unit::Rem) => Self::ROOT_FONT_SIZE,
            Token::Dimension(_, Unit::Vw) => Self::VIEWPORT_WIDTH,
            Token::Dimension(_, Unit::Vh) => Self::VIEWPORT_HEIGHT,
            Token::Dimension(_, Unit::Vmin | Unit::Vmax) => Self::VIEWPORT_WIDTH | Self::VIEWPORT_HEIGHT,
            Token::Function(name) if name == "env" => Self::SAFE_AREA,
            _ if token.is_keyword("currentcolor") => Self::COLOR,
            _ => Self::empty(),
        };
        tokens.iter().map(of_token).collect()
    }
}

/// What relative values refer to, on one element. Lengths are UI pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Surroundings {
    /// `1em`
    pub font_size: f32,
    /// `1rem`
    pub root_font_size: f32,
    /// `currentColor`
    pub color: Color,
    /// `100vw` and `100vh`
    pub viewport: [f32; 2],
    /// The insets that `env()` gives: top, right, bottom and left.
    pub safe_area: [f32; 4],
}

impl Surroundings {
    /// Stands in for an element while a value is checked.
    pub const TYPICAL: Self = Self {
        font_size: 14.0,
        root_font_size: 14.0,
        color: Color::BLACK,
        viewport: [1920.0, 1080.0],
        safe_area: [0.0; 4],
    };

    /// `tokens` with all of this module's forms replaced; nothing if one is malformed.
    pub fn compute(&self, tokens: &[Token]) -> Option<SmallVec<[Token; 16]>> {
        let mut output = Tokens::new();
        self.append(tokens, 0, &mut output).map(|()| output)
    }

    fn append(&self, mut rest: &[Token], depth: usize, output: &mut Tokens) -> Option<()> {
        while let Some(token) = rest.split_off_first() {
            match token {
                Token::Function(name) if Token::is_computed_function(name) => {
                    let (start, (arguments, after)) = (output.len(), Token::split_at_close(rest));
                    rest = after;
                    if depth == MAX_NESTING || arguments.len() > MAX_ARGUMENT_TOKENS {
                        return None;
                    }
                    self.append(arguments, depth + 1, output)?;
                    self.call(name, start, output)?;
                }
                _ => output.push(self.absolute(token)),
            }
        }
        Some(())
    }

    /// Replaces the arguments, which `output` holds from `start` on, by the function's result.
    fn call(&self, name: &str, start: usize, output: &mut Tokens) -> Option<()> {
        let arguments = &output[start..];
        let result = match (name, arguments) {
            ("env", [variable] | [variable, Token::Comma, ..]) => {
                match SAFE_AREA_NAMES.iter().position(|name| variable.is_keyword(name)) {
                    Some(side) => Token::Dimension(self.safe_area[side], Unit::Px),
                    None => return (arguments.len() > 2).then(|| _ = output.drain(start..start + 2)),
                }
            }
            _ if MATH_FUNCTIONS.contains(&name) => math::evaluate(name, arguments)?,
            _ => Token::Color(Color::from_css(&format!("{name}({})", Token::join(arguments)))?),
        };
        output.truncate(start);
        output.push(result);
        Some(())
    }

    fn absolute(&self, token: &Token) -> Token {
        let [width, height] = self.viewport.map(|side| f64::from(side) / 100.0);
        let (number, pixels_each) = match *token {
            Token::Dimension(number, Unit::Em) => (number, self.font_size.into()),
            Token::Dimension(number, Unit::Rem) => (number, self.root_font_size.into()),
            Token::Dimension(number, Unit::Vw) => (number, width),
            Token::Dimension(number, Unit::Vh) => (number, height),
            Token::Dimension(number, Unit::Vmin) => (number, width.min(height)),
            Token::Dimension(number, Unit::Vmax) => (number, width.max(height)),
            _ if token.is_keyword("currentcolor") => return Token::Color(self.color),
            _ => return token.clone(),
        };
        Token::Dimension(finite(f64::from(number) * pixels_each), Unit::Px)
    }

    /// The same, measured in hundredths of the font size.
    fn in_hundredths_of_an_em(self) -> Self {
        let convert = |pixels: f32| pixels * 100.0 / self.font_size;
        Self {
            font_size: 100.0,
            root_font_size: convert(self.root_font_size),
            color: self.color,
            viewport: self.viewport.map(convert),
            safe_area: self.safe_area.map(|inset| finite(convert(inset).into())),
        }
    }
}

impl Token {
    /// Whether the function `name` is worked out before any grammar reads the value.
    #[doc(hidden)]
    pub fn is_computed_function(name: &str) -> bool {
        name == "env" || MATH_FUNCTIONS.contains(&name) || COLOR_FUNCTIONS.contains(&name)
    }

    pub(crate) fn opens_calculation(&self) -> bool {
        matches!(self, Self::Function(name) if MATH_FUNCTIONS.contains(&name.as_str()))
    }
}

/// A value that depends on its element or its panel, such as `2em`, `50vw` or `currentColor`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Relative {
    /// The declaration's property, which may be a shorthand.
    pub(crate) name: PropertyName,
    pub(crate) tokens: Arc<[Token]>,
}

impl Relative {
    fn needs(&self, property: Property) -> Needs {
        let follows_font_size = is_spacing(property) || property == Property::LineHeight;
        Needs::of(&self.tokens) | if follows_font_size { Needs::FONT_SIZE } else { Needs::empty() }
    }

    /// The value of the longhand `property`; `unset` if the result is out of its range.
    #[doc(hidden)]
    pub fn resolve(&self, property: Property, surroundings: Surroundings) -> Value {
        let surroundings =
            if is_spacing(property) { surroundings.in_hundredths_of_an_em() } else { surroundings };
        let longhands = self.name.parse_computed(&self.tokens, &surroundings).into_iter().flatten();
        longhands
            .filter(|(longhand, _)| *longhand == property)
            .map(|(_, value)| match value {
                Value::Relative(in_ems) => in_ems.resolve(property, surroundings),
                Value::Length(length) if property == Property::LineHeight => {
                    Value::Length(length.resolve(surroundings.font_size).unwrap_or(0.0).max(0.0).into())
                }
                value => value,
            })
            .next()
            .unwrap_or(Value::Unset)
    }
}

impl Value {
    /// What this depends on as the declared value of `property`, beyond what the element inherits.
    #[inline]
    #[doc(hidden)]
    pub fn needs(&self, property: Property) -> Needs {
        match self {
            Self::Relative(relative) => relative.needs(property),
            Self::Inherit if !property.is_inherited() => Needs::PARENT,
            _ => Needs::empty(),
        }
    }
}

impl fmt::Display for Relative {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&Token::join(&self.tokens))
    }
}

/// Unity's `px` is a hundredth of an em on these.
fn is_spacing(property: Property) -> bool {
    matches!(property, Property::LetterSpacing | Property::WordSpacing | Property::ParagraphSpacing)
}
