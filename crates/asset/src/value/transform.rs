//! Translation, rotation, scale and their origin. Depth is read and dropped: a panel is flat.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{Edge, Length};

/// A move that layout does not see. Percentages are of the element's own size.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Translate {
    /// To the right.
    pub x: Length,
    /// Down.
    pub y: Length,
}

impl Translate {
    /// No move.
    pub const NONE: Self = Self { x: Length::ZERO, y: Length::ZERO };

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | [<length> | <percentage>]{1,2} <length>?",
        read: |reader| {
            if reader.keyword("none") {
                return Some(Self::NONE);
            }
            let x = reader.length()?;
            let y = reader.length().unwrap_or(x);
            reader.pixels();
            Some(Self { x, y })
        },
    };
}

impl<X: Into<Length>, Y: Into<Length>> From<(X, Y)> for Translate {
    fn from((x, y): (X, Y)) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

impl fmt::Display for Translate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// A turn about an axis. A plain number converts to degrees clockwise on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rotate {
    /// The angle.
    pub degrees: f32,
    /// The axis, which need not have unit length.
    pub axis: [f32; 3],
}

impl Rotate {
    /// The axis that points into the screen.
    pub const Z_AXIS: [f32; 3] = [0.0, 0.0, 1.0];
    /// No turn.
    pub const NONE: Self = Self { degrees: 0.0, axis: Self::Z_AXIS };

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | [x | y | z | <number>{3}]? <angle>",
        read: |reader| {
            if reader.keyword("none") {
                return Some(Self::NONE);
            }
            let axis = reader
                .one_of(&[("x", [1.0, 0.0, 0.0]), ("y", [0.0, 1.0, 0.0]), ("z", Self::Z_AXIS)])
                .or_else(|| {
                    reader
                        .attempt(|axis| Some([axis.bare_number()?, axis.bare_number()?, axis.bare_number()?]))
                });
            Some(Self { axis: axis.unwrap_or(Self::Z_AXIS), degrees: reader.degrees()? })
        },
    };
}

impl From<f32> for Rotate {
    fn from(degrees: f32) -> Self {
        Self { degrees, axis: Self::Z_AXIS }
    }
}

impl fmt::Display for Rotate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.axis != Self::Z_AXIS {
            let [x, y, z] = self.axis;
            write!(f, "{x} {y} {z} ")?;
        }
        write!(f, "{}deg", self.degrees)
    }
}

/// A stretch that layout does not see. A negative factor mirrors.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    /// Across.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Scale {
    /// No stretch.
    pub const NONE: Self = Self { x: 1.0, y: 1.0 };

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | <number>{1,3}",
        read: |reader| {
            if reader.keyword("none") {
                return Some(Self::NONE);
            }
            let x = reader.number()?;
            let y = reader.number().unwrap_or(x);
            reader.number();
            Some(Self { x, y })
        },
    };
}

impl From<f32> for Scale {
    fn from(factor: f32) -> Self {
        Self { x: factor, y: factor }
    }
}

impl fmt::Display for Scale {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// The point that rotation and scale keep still, from the element's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TransformOrigin {
    /// To the right.
    pub x: Length,
    /// Down.
    pub y: Length,
}

impl TransformOrigin {
    /// The middle of the element.
    pub const CENTER: Self = Self { x: Length::Percent(50.0), y: Length::Percent(50.0) };

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "[<length> | <percentage> | left | center | right | top | bottom]{1,2} <length>?",
        read: |reader| {
            let mut x = Self::read_axis(reader)?;
            let mut y = Self::read_axis(reader).unwrap_or((Edge::Center, Self::CENTER.y));
            let is_vertical = |edge| matches!(edge, Edge::Top | Edge::Bottom);
            let is_horizontal = |edge| matches!(edge, Edge::Left | Edge::Right);
            if is_vertical(x.0) || is_horizontal(y.0) {
                std::mem::swap(&mut x, &mut y);
            }
            reader.pixels();
            (!is_vertical(x.0) && !is_horizontal(y.0)).then_some(Self { x: x.1, y: y.1 })
        },
    };

    /// One coordinate, with the keyword that ties it to an axis; `center` ties it to none.
    fn read_axis(reader: &mut Reader) -> Option<(Edge, Length)> {
        let Some(edge) = (Edge::GRAMMAR.read)(reader) else { return Some((Edge::Center, reader.length()?)) };
        let percent = match edge {
            Edge::Left | Edge::Top => 0.0,
            Edge::Center => 50.0,
            Edge::Right | Edge::Bottom => 100.0,
        };
        Some((edge, Length::Percent(percent)))
    }
}

impl fmt::Display for TransformOrigin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}
