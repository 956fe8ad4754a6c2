//! The property table, and what follows from it.

mod box_shorthand;
mod counterpart;
mod font_shorthand;
mod generate;
mod implied_color;
mod inline_style;
mod shorthand;
mod table;

use serde::{Deserialize, Serialize};
use smallvec::{SmallVec, smallvec};

pub use inline_style::InlineStyle;
pub use shorthand::Shorthand;
pub use table::*;

use crate::value::reader::Reader;
use crate::{Dialect, Length, Needs, Relative, Surroundings, Token, Value};

bitflags::bitflags! {
    /// What a change to a property makes stale.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    #[doc(hidden)]
    pub struct Change: u16 {
        /// The element's input to layout.
        const LAYOUT = 1;
        /// The shaping of its text, and so its measure.
        const TEXT = 1 << 1;
        /// What the element itself paints.
        const PAINT = 1 << 2;
        /// The clip or mask on its content, or how far it paints beyond its box.
        const CLIP = 1 << 3;
        /// Where it and its descendants are shown.
        const TRANSFORM = 1 << 4;
        /// The opacity and filters of it and its descendants.
        const EFFECT = 1 << 5;
        /// Whether a pointer can hit it.
        const PICK = 1 << 6;
        /// Its place in the paint order.
        const ORDER = 1 << 7;
        /// How far the paint of its text reaches.
        const INK = 1 << 8;
    }
}

/// How a property moves between two values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Animation {
    /// Through the values between.
    Smooth,
    /// In one step, half way.
    Step,
    /// It cannot transition.
    Never,
}

impl Property {
    /// Brings the result of a calculation or an animation into range. Layout ignores a negative size, which
    /// CSS makes zero.
    #[inline]
    #[doc(hidden)]
    pub fn clamp(self, value: &mut Value) {
        use Property::{FlexBasis, FontSize, Height, MaxHeight, MaxWidth, MinHeight, MinWidth, Width};
        if matches!(self, Width | Height | MinWidth | MinHeight | MaxWidth | MaxHeight | FlexBasis | FontSize)
            && let Value::Length(Length::Px(size) | Length::Percent(size)) = value
        {
            *size = size.max(0.0);
        }
    }
}

/// The longhands that one declaration sets.
pub type Longhands = SmallVec<[(Property, Value); 4]>;

/// What can stand before the colon of a declaration, custom properties and `all` aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PropertyName {
    /// One property.
    Longhand(Property),
    /// Several at once.
    Shorthand(Shorthand),
}

impl PropertyName {
    /// The property with this lower-case name.
    pub fn from_name(name: &str) -> Option<Self> {
        Property::from_name(name)
            .map(Self::Longhand)
            .or_else(|| Shorthand::from_name(name).map(Self::Shorthand))
    }

    /// Every longhand, then every shorthand.
    pub fn all() -> impl Iterator<Item = Self> {
        let longhands = Property::ALL.iter().copied().map(Self::Longhand);
        longhands.chain(Shorthand::ALL.iter().copied().map(Self::Shorthand))
    }

    /// The name in USS.
    pub fn name(self) -> &'static str {
        match self {
            Self::Longhand(property) => property.name(),
            Self::Shorthand(shorthand) => shorthand.name(),
        }
    }

    /// The values that it takes, in the notation of CSS specifications.
    pub fn syntax(self) -> &'static str {
        match self {
            Self::Longhand(property) => property.syntax(),
            Self::Shorthand(shorthand) => shorthand.syntax(),
        }
    }

    /// The longhands that it sets.
    pub fn longhands(&self) -> &[Property] {
        match self {
            Self::Longhand(property) => std::slice::from_ref(property),
            Self::Shorthand(shorthand) => shorthand.longhands(),
        }
    }

    /// The smallest dialect that has it.
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Longhand(property) => property.dialect(),
            Self::Shorthand(shorthand) => shorthand.dialect(),
        }
    }

    /// Reads a value that matches the grammar exactly, or is `initial`, `unset` or `inherit`.
    pub fn parse(self, tokens: &[Token]) -> Option<Longhands> {
        self.parse_in(Dialect::Extended, tokens)
    }

    /// As [`Self::parse`], with only the values that `dialect` has.
    pub fn parse_in(self, dialect: Dialect, tokens: &[Token]) -> Option<Longhands> {
        let tokens = &*implied_color::with_implied_color(self, tokens);
        let is_computed =
            |token: &Token| matches!(token, Token::Function(name) if Token::is_computed_function(name));
        let is_relative = !Needs::of(tokens).is_empty();
        if dialect == Dialect::Unity || !(is_relative || tokens.iter().any(is_computed)) {
            return self.read(Reader::new(tokens, dialect));
        }
        let longhands = self.parse_computed(tokens, &Surroundings::TYPICAL)?;
        // The percentages in a line height are of the font size.
        let is_relative = is_relative
            || longhands
                .iter()
                .any(|set| matches!(set, (Property::LineHeight, Value::Length(Length::Calc(_)))));
        let relative = || self.each(Value::Relative(Relative { name: self, tokens: tokens.into() }));
        Some(if is_relative { relative() } else { longhands })
    }

    pub(crate) fn parse_computed(self, tokens: &[Token], surroundings: &Surroundings) -> Option<Longhands> {
        let computed = surroundings.compute(tokens)?;
        let mut reader = Reader::new(&computed, Dialect::Extended);
        reader.is_calculated = tokens.iter().any(Token::opens_calculation);
        let mut longhands = self.read(reader)?;
        longhands.iter_mut().for_each(|(property, value)| property.clamp(value));
        Some(longhands)
    }

    /// Reads a value as Unity does after it has warned about it: units are forgiven, surplus values are
    /// ignored, and what still cannot be read becomes zero, transparent or the first keyword.
    #[doc(hidden)]
    pub fn parse_as_unity(self, tokens: &[Token]) -> Longhands {
        self.read(Reader::lenient(tokens)).unwrap_or_else(|| match self {
            Self::Longhand(property) => smallvec![(property, property.misread())],
            Self::Shorthand(_) => self.each(Value::Initial),
        })
    }

    fn read(self, reader: Reader) -> Option<Longhands> {
        if reader.whole(|reader| reader.extended(|reader| reader.keyword("inherit").then_some(()))).is_some()
        {
            return Some(self.each(Value::Inherit));
        }
        for (keyword, value) in [("initial", Value::Initial), ("unset", Value::Unset)] {
            if reader.whole(|reader| reader.keyword(keyword).then_some(())).is_some() {
                return Some(self.each(value));
            }
        }
        reader.whole(|reader| match self {
            Self::Longhand(property) => Some(smallvec![(property, property.read(reader)?)]),
            Self::Shorthand(shorthand) => shorthand.read(reader),
        })
    }

    fn each(self, value: Value) -> Longhands {
        self.longhands().iter().map(|property| (*property, value.clone())).collect()
    }
}

impl Relative {
    /// The property of the declaration that holds it, which may be a shorthand.
    pub fn declared_as(&self) -> PropertyName {
        self.name
    }
}
