//! Shadows of boxes and of pictures.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::{Grammar, Reader};
use crate::{Color, List};

/// One shadow of an element's box. Distances are pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoxShadow {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
    /// The blur radius, which is twice the standard deviation.
    pub blur: f32,
    /// How much larger the shadow is than the box, on each side.
    pub spread: f32,
    /// The colour.
    pub color: Color,
    /// Whether it falls inside the border, rather than outside.
    pub is_inset: bool,
}

impl BoxShadow {
    pub(crate) const LIST: Grammar<List<Self>> = Grammar {
        syntax: "none | [inset? && <length>{2,4} && <color>?]#",
        read: |reader| {
            if reader.keyword("none") { Some(List::default()) } else { List::read(reader, Self::read) }
        },
    };

    fn read(reader: &mut Reader) -> Option<Self> {
        let (mut lengths, mut color, mut is_inset) = (None, None, false);
        for _ in 0..3 {
            lengths = lengths.or_else(|| Some((offsets_and_blur(reader)?, reader.pixels().unwrap_or(0.0))));
            color = color.or_else(|| reader.color());
            is_inset = is_inset || reader.keyword("inset");
        }
        let ([x, y, blur], spread) = lengths?;
        Some(Self { x, y, blur, spread, color: color?, is_inset })
    }
}

fn offsets_and_blur(reader: &mut Reader) -> Option<[f32; 3]> {
    reader.attempt(|reader| {
        let (x, y) = (reader.pixels()?, reader.pixels()?);
        let has_blur = { *reader }.pixels().is_some();
        Some([x, y, if has_blur { reader.non_negative(Reader::pixels)? } else { 0.0 }])
    })
}

impl fmt::Display for BoxShadow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { x, y, blur, spread, color, is_inset } = self;
        write!(f, "{x}px {y}px {blur}px {spread}px {color}{}", if *is_inset { " inset" } else { "" })
    }
}

/// The arguments of `drop-shadow()`. Distances are pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DropShadow {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
    /// The blur's standard deviation.
    pub blur: f32,
    /// The colour.
    pub color: Color,
}

impl DropShadow {
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let leading_color = reader.color();
        let [x, y, blur] = offsets_and_blur(reader)?;
        Some(Self { x, y, blur, color: leading_color.or_else(|| reader.color())? })
    }
}

impl fmt::Display for DropShadow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}px {}px {}px {}", self.x, self.y, self.blur, self.color)
    }
}
