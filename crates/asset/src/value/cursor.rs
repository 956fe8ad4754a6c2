//! Mouse cursors.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::{AssetRef, CursorShape};

/// The mouse cursor over an element.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cursor {
    /// One of the system's.
    Shape(CursorShape),
    /// An image, and the pixel of it that points.
    Image(AssetRef, [i32; 2]),
}

impl Cursor {
    /// The ordinary arrow.
    pub const ARROW: Self = Self::Shape(CursorShape::Arrow);

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<url> [<integer>{2}]? | arrow | text | link | resize-vertical | resize-horizontal | \
                 slide-arrow | resize-up-right | resize-up-left | move-arrow | rotate-arrow | scale-arrow | \
                 arrow-plus | arrow-minus | pan | orbit | zoom | fps | split-resize-up-down | \
                 split-resize-left-right | not-allowed",
        read: |reader| {
            (CursorShape::GRAMMAR.read)(reader).map(Self::Shape).or_else(|| {
                let image = reader.asset()?;
                let hotspot = reader.attempt(|point| Some([point.number()? as i32, point.number()? as i32]));
                Some(Self::Image(image, hotspot.unwrap_or_default()))
            })
        },
    };
}

impl From<CursorShape> for Cursor {
    fn from(shape: CursorShape) -> Self {
        Self::Shape(shape)
    }
}

impl fmt::Display for Cursor {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Shape(shape) => shape.fmt(f),
            Self::Image(image, [x, y]) => write!(f, "{image} {x} {y}"),
        }
    }
}
