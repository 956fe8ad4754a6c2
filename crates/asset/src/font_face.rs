//! `@font-face` rules.

use serde::{Deserialize, Serialize};

use crate::value::reader::Reader;
use crate::{Dialect, FontFamily, FontWeight, Name, Token};

/// An `@font-face` rule: a font file, as one face of a family that `font-family` can name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FontFace {
    /// The family's name. Letter case does not matter.
    pub family: Name,
    /// The name of the font in the bundle.
    pub font: Name,
    /// The lightest and the heaviest weight that it serves. Without them, a variable font serves all that its
    /// axis has, and any other serves 400.
    pub weights: Option<[f32; 2]>,
    /// Whether it is an italic or oblique face.
    pub is_italic: bool,
    /// The innermost `@media` around it, as an index into the sheet's `media`.
    pub media: Option<u32>,
}

impl FontFace {
    /// Reads the `font-family` descriptor.
    #[doc(hidden)]
    pub fn parse_family(tokens: &[Token]) -> Option<Name> {
        Reader::new(tokens, Dialect::Extended).whole(FontFamily::read).map(|family| family.0)
    }

    /// Reads the `font-weight` descriptor, as [`weights`](Self::weights) holds it.
    #[doc(hidden)]
    pub fn parse_weights(tokens: &[Token]) -> Option<Option<[f32; 2]>> {
        Reader::new(tokens, Dialect::Extended).whole(|reader| {
            if reader.keyword("auto") {
                return Some(None);
            }
            let first = FontWeight::read_number(reader)?;
            let second = FontWeight::read_number(reader).unwrap_or(first);
            Some(Some([first.min(second), first.max(second)]))
        })
    }

    /// Reads the `font-style` descriptor. The angles of an oblique face are read and not kept.
    #[doc(hidden)]
    pub fn parse_is_italic(tokens: &[Token]) -> Option<bool> {
        Reader::new(tokens, Dialect::Extended).whole(|reader| {
            if reader.keyword("oblique") {
                // A range that starts upright belongs to a font with an axis for its slant.
                let angles = [reader.degrees(), reader.degrees()];
                return Some(!angles.contains(&Some(0.0)));
            }
            reader.one_of(&[("normal", false), ("auto", false), ("italic", true)])
        })
    }
}
