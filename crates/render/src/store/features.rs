//! What a panel has ever asked of the shader.

use super::record::{Record, Texels, flag, kind};

/// The kinds of primitive met so far, their optional parts and the ways in which their texels are read.
///
/// A kind is the bit of its number, the head's flags start at bit 8 and those of the texels at bit 16, which
/// `gpu/primitives.wgsl` mirrors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Features(pub u32);

impl Features {
    /// The flags that the shader has a branch of some size for.
    const COSTLY: u32 = 0xff
        | ((flag::ROUNDED | flag::REVEALED | flag::PATH) as u32) << 8
        | ((Texels::COLORED | Texels::STRAIGHT_ALPHA | Texels::LINEAR) as u32) << 16;
    pub const ALL: Self = Self(Self::COSTLY);

    #[inline]
    pub fn add(&mut self, record: Record) {
        let head = record.head;
        let has_texels = matches!(head.kind(), kind::GLYPH | kind::IMAGE);
        let texel_flags = if has_texels { record.body::<Texels>().flags } else { 0 };
        self.0 |=
            (1 << head.kind() | u32::from(head.flags()) << 8 | u32::from(texel_flags) << 16) & Self::COSTLY;
    }

    pub fn has_kind(self, kind: u16) -> bool {
        self.0 & 1 << kind != 0
    }
}
