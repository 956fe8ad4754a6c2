//! What could not be drawn as asked.

use uitk_asset::Name;

use crate::backdrop::BACKDROP_LIMIT;

/// No more than this many wait to be taken, so a host that never asks leaks nothing.
const WAITING_LIMIT: usize = 256;

/// Something that was left out of the picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// Neither the bundle nor the host has an image of this name.
    #[error("there is no image named {0}")]
    MissingImage(Name),
    /// A picture file could not be decoded.
    #[error("cannot decode {file}: {reason}")]
    BrokenPicture {
        /// The file's name in the bundle.
        file: Name,
        /// What the decoder said.
        reason: String,
    },
    /// A glyph is larger than an atlas page, has the wrong number of bytes, or found the atlas full.
    #[error(
        "a glyph of {width} by {height} pixels is malformed or finds no room in the atlas, and was left out"
    )]
    GlyphDropped {
        /// Its columns.
        width: u32,
        /// Its rows.
        height: u32,
    },
    /// A vector image repeats more often than is drawn.
    #[error("the vector image {0} repeats too often, so only its first tiles are drawn")]
    TooManyTiles(Name),
    /// Nested masks use more pictures that are too large for the atlas than one draw call can read.
    #[error("more than 7 nested masks have large pictures, so on a GPU the outermost may hide nothing")]
    TooManyLargeMasks,
    /// The scene would have to be filtered in more ways than are kept.
    #[error("more than {BACKDROP_LIMIT} different backdrop filters are shown, so the rest draw nothing")]
    TooManyBackdrops,
    /// The panel's primitives fill the largest buffer that every device can bind.
    #[error("the panel's primitives exceed 128 MiB, so some elements are not drawn")]
    OutOfRoom,
}

impl Problem {
    pub(crate) fn report(self, waiting: &mut Vec<Self>) {
        if waiting.len() < WAITING_LIMIT && !waiting.contains(&self) {
            waiting.push(self);
        }
    }
}
