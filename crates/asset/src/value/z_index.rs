//! An element's level among those that it overlaps.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;

/// The level in the enclosing stacking context; nothing for `auto`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ZIndex(pub Option<i32>);

impl ZIndex {
    /// In tree order, and no stacking context.
    pub const AUTO: Self = Self(None);
    /// The highest level, which menus and tooltips have.
    pub const TOP: Self = Self(Some(i32::MAX));

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<integer> | auto",
        read: |reader| {
            if reader.keyword("auto") {
                return Some(Self::AUTO);
            }
            reader.integer().map(|level| Self::from(level as i32))
        },
    };
}

impl From<i32> for ZIndex {
    fn from(level: i32) -> Self {
        Self(Some(level))
    }
}

impl fmt::Display for ZIndex {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Some(level) => level.fmt(f),
            None => f.write_str("auto"),
        }
    }
}
