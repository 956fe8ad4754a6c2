//! References to images and fonts.

use std::fmt::{self, Write};

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::Name;

/// The name of an image or font in the bundle, or nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AssetRef(pub Option<Name>);

impl AssetRef {
    /// No asset.
    pub const NONE: Self = Self(None);

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar { syntax: "<url>", read: |reader| reader.asset() };
    pub(crate) const OR_NONE: Grammar<Self> = Grammar {
        syntax: "<url> | none",
        read: |reader| if reader.keyword("none") { Some(Self::NONE) } else { reader.asset() },
    };
    /// Materials need Unity's shaders, so their properties are read and not kept.
    pub(crate) const MATERIAL: Grammar<Self> = Grammar {
        syntax: "<url> prop(...)* | none",
        read: |reader| {
            let material = (Self::OR_NONE.read)(reader)?;
            while reader.attempt(|ahead| ahead.function().filter(|(name, _)| *name == "prop")).is_some() {}
            Some(material)
        },
    };
}

impl From<&str> for AssetRef {
    fn from(name: &str) -> Self {
        Self(Some(name.into()))
    }
}

impl fmt::Display for AssetRef {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(name) => write!(f, "url({})", Quoted(name)),
            None => f.write_str("none"),
        }
    }
}

/// Writes text as a USS string.
pub(crate) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_char('"')?;
        for character in self.0.chars() {
            match character {
                '"' | '\\' => write!(f, "\\{character}")?,
                _ if character.is_control() => write!(f, "\\{:x} ", u32::from(character))?,
                _ => f.write_char(character)?,
            }
        }
        f.write_char('"')
    }
}
