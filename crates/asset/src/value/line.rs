//! What borders and outlines have in common.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::{Color, Length, LineStyle};

impl LineStyle {
    pub(crate) const OF_BORDER: Grammar<Self> = Grammar { syntax: "none | solid", ..Self::GRAMMAR };
    pub(crate) const OF_OUTLINE: Grammar<Self> = Grammar {
        syntax: "none | solid | auto",
        read: |reader| if reader.keyword("auto") { Some(Self::Solid) } else { (Self::GRAMMAR.read)(reader) },
    };

    /// Whether there is a line. Every style that has one is drawn solid.
    #[inline]
    pub fn is_drawn(self) -> bool {
        !matches!(self, Self::None | Self::Hidden)
    }
}

impl Length {
    /// `medium`
    pub(crate) const MEDIUM_LINE: Self = Self::Px(3.0);

    pub(crate) const LINE_WIDTH: Grammar<Self> = Grammar {
        syntax: "<length> | thin | medium | thick",
        read: |reader| {
            let named = [("thin", Self::Px(1.0)), ("medium", Self::MEDIUM_LINE), ("thick", Self::Px(5.0))];
            reader.non_negative(|reader| reader.pixels()).map(Self::Px).or_else(|| reader.one_of(&named))
        },
    };
}

/// The colour of an outline; nothing for that of the element's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OutlineColor(pub Option<Color>);

impl OutlineColor {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<color> | auto",
        read: |reader| if reader.keyword("auto") { Some(Self(None)) } else { reader.color().map(Self::from) },
    };
}

impl From<Color> for OutlineColor {
    fn from(color: Color) -> Self {
        Self(Some(color))
    }
}

impl fmt::Display for OutlineColor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(color) => color.fmt(f),
            None => f.write_str("auto"),
        }
    }
}
