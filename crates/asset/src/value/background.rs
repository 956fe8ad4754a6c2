//! Values that place a background image and shape a clip.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{Edge, ImageFit, Length, Repeat};

/// Where a background sits along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BackgroundPosition {
    /// What the offset is measured from.
    pub edge: Edge,
    /// The distance inward from the edge. A percentage is of the room that the image leaves.
    pub offset: Length,
}

impl BackgroundPosition {
    /// Centred.
    pub const CENTER: Self = Self::at(Edge::Center);

    pub(crate) const X: Grammar<Self> = Grammar {
        syntax: "center | [left | right] || <length> | <percentage>",
        read: |reader| Self::read(reader, Edge::Left, Edge::Right),
    };
    pub(crate) const Y: Grammar<Self> = Grammar {
        syntax: "center | [top | bottom] || <length> | <percentage>",
        read: |reader| Self::read(reader, Edge::Top, Edge::Bottom),
    };

    /// Touching `edge`.
    pub const fn at(edge: Edge) -> Self {
        Self { edge, offset: Length::ZERO }
    }

    /// Across and down, as <https://www.w3.org/TR/css-backgrounds-3/#background-position> writes them.
    pub(crate) fn read_point(reader: &mut Reader) -> Option<[Self; 2]> {
        type Read = fn(&mut Reader, Edge, Edge) -> Option<BackgroundPosition>;
        let named: Read = |reader, start, end| {
            (Edge::GRAMMAR.read)(&mut { *reader }).and_then(|_| Self::read(reader, start, end))
        };
        let single: Read = |reader, start, end| match (Edge::GRAMMAR.read)(reader) {
            Some(edge) => [start, end, Edge::Center].contains(&edge).then_some(Self::at(edge)),
            None => Some(Self { edge: start, offset: reader.length()? }),
        };
        let x = |reader: &mut Reader, read: Read| read(reader, Edge::Left, Edge::Right);
        let y = |reader: &mut Reader, read: Read| read(reader, Edge::Top, Edge::Bottom);
        reader
            .attempt(|reader| Some([x(reader, named)?, y(reader, named)?]))
            .or_else(|| reader.attempt(|reader| y(reader, named).zip(x(reader, named)).map(|(y, x)| [x, y])))
            .or_else(|| reader.attempt(|reader| Some([x(reader, single)?, y(reader, single)?])))
            .or_else(|| reader.attempt(|reader| Some([x(reader, single)?, Self::CENTER])))
            .or_else(|| reader.attempt(|reader| Some([Self::CENTER, y(reader, single)?])))
    }

    fn read(reader: &mut Reader, start: Edge, end: Edge) -> Option<Self> {
        match (Edge::GRAMMAR.read)(reader) {
            Some(Edge::Center) => Some(Self::CENTER),
            Some(edge) if edge == start || edge == end => {
                Some(Self { edge, offset: reader.length().unwrap_or(Length::ZERO) })
            }
            Some(_) => None,
            None => Some(Self { edge: start, offset: reader.length()? }),
        }
    }
}

impl fmt::Display for BackgroundPosition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.edge {
            Edge::Center => self.edge.fmt(f),
            edge => write!(f, "{edge} {}", self.offset),
        }
    }
}

/// How a background repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BackgroundRepeat {
    /// Across.
    pub x: Repeat,
    /// Down.
    pub y: Repeat,
}

impl BackgroundRepeat {
    /// One tile.
    pub const NONE: Self = Self { x: Repeat::NoRepeat, y: Repeat::NoRepeat };

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "repeat-x | repeat-y | [repeat | space | round | no-repeat]{1,2}",
        read: |reader| {
            let one_axis = [
                ("repeat-x", Self { x: Repeat::Repeat, ..Self::NONE }),
                ("repeat-y", Self { y: Repeat::Repeat, ..Self::NONE }),
            ];
            reader.one_of(&one_axis).or_else(|| {
                let x = (Repeat::GRAMMAR.read)(reader)?;
                Some(Self { x, y: (Repeat::GRAMMAR.read)(reader).unwrap_or(x) })
            })
        },
    };
}

impl fmt::Display for BackgroundRepeat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

/// The size of one background tile.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum BackgroundSize {
    /// The smallest size of the image's shape that covers the box.
    Cover,
    /// The largest size of the image's shape that fits the box.
    Contain,
    /// A width and a height, either of which may be `auto`.
    Size(Length, Length),
}

impl BackgroundSize {
    /// The size of the box.
    pub const STRETCH: Self = Self::Size(Length::Percent(100.0), Length::Percent(100.0));

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "cover | contain | [<length> | <percentage> | auto]{1,2}",
        read: |reader| {
            reader.one_of(&[("cover", Self::Cover), ("contain", Self::Contain)]).or_else(|| {
                Some(Self::Size(reader.length_or_auto()?, reader.length_or_auto().unwrap_or(Length::Auto)))
            })
        },
    };
}

impl From<ImageFit> for BackgroundSize {
    fn from(fit: ImageFit) -> Self {
        match fit {
            ImageFit::StretchToFill => Self::STRETCH,
            ImageFit::ScaleAndCrop => Self::Cover,
            ImageFit::ScaleToFit => Self::Contain,
        }
    }
}

impl fmt::Display for BackgroundSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Cover => f.write_str("cover"),
            Self::Contain => f.write_str("contain"),
            Self::Size(width, height) => write!(f, "{width} {height}"),
        }
    }
}

/// How far a clip is moved inward, in pixels: top, right, bottom, left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipPadding(pub [f32; 4]);

impl ClipPadding {
    pub(crate) const GRAMMAR: Grammar<Self> =
        Grammar { syntax: "<length>{1,4}", read: |reader| reader.sides(Reader::pixels).map(Self) };
}

impl fmt::Display for ClipPadding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [top, right, bottom, left] = self.0;
        write!(f, "{top}px {right}px {bottom}px {left}px")
    }
}

/// The width of a clip's fading edge, in pixels: across, down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClipSoftness(pub [f32; 2]);

impl ClipSoftness {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<length>{1,2}",
        read: |reader| {
            let x = reader.pixels()?;
            Some(Self([x, reader.pixels().unwrap_or(x)]))
        },
    };
}

impl fmt::Display for ClipSoftness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [x, y] = self.0;
        write!(f, "{x}px {y}px")
    }
}
