//! What a panel has ever asked of the shader.

use super::record::{Gradient, Record, Texels, flag, kind};

/// The kinds of primitive met so far, their optional parts and the ways in which their texels are read.
///
/// A kind is the bit of its number, the head's flags start at bit 8, those of the texels at bit 16 and those of
/// gradients at bit 24, which the shaders mirror.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(pub u32);

impl Features {
    /// The flags that the shader has a branch of some size for.
    const COSTLY: u32 = 0xff
        | ((flag::ROUNDED | flag::REVEALED | flag::PATH) as u32) << 8
        | ((Texels::COLORED | Texels::STRAIGHT_ALPHA | Texels::LINEAR | Texels::BACKDROP) as u32) << 16
        | Gradient::CONIC
        | Gradient::WRAPS
        | Gradient::TILED
        | Gradient::HINTED;
    pub const ALL: Self = Self(Self::COSTLY);

    #[inline]
    pub fn add(&mut self, record: Record) {
        let head = record.head;
        let of_body = match head.kind() {
            kind::GLYPH | kind::IMAGE => u32::from(record.body::<Texels>().flags) << 16,
            kind::GRADIENT => record.body::<Gradient>().flags,
            _ => 0,
        };
        self.0 |= (1 << head.kind() | u32::from(head.flags()) << 8 | of_body) & Self::COSTLY;
    }

    pub fn has_kind(self, kind: u16) -> bool {
        self.0 & 1 << kind != 0
    }
}
