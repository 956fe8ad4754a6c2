//! The value that is an image or a gradient.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;
use crate::{AssetRef, Name, PropertyType, StyleGradient, Value};

/// What a style can paint over a box.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum StyleImage {
    /// Nothing.
    #[default]
    None,
    /// The image with this name.
    Asset(Name),
    /// A gradient, which takes the size of the box.
    Gradient(Arc<StyleGradient>),
}

impl StyleImage {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "<url> | <gradient> | none",
        read: |reader| {
            let gradient = reader.extended(StyleGradient::read).map(Self::from);
            gradient.or_else(|| (AssetRef::OR_NONE.read)(reader).map(Self::from))
        },
    };

    /// Whether there is anything to paint.
    pub fn is_some(&self) -> bool {
        !matches!(self, Self::None)
    }

    /// The image's name, if it is an asset.
    pub fn asset(&self) -> Option<&Name> {
        if let Self::Asset(name) = self { Some(name) } else { None }
    }
}

impl From<AssetRef> for StyleImage {
    fn from(asset: AssetRef) -> Self {
        asset.0.map_or(Self::None, Self::Asset)
    }
}

impl From<&str> for StyleImage {
    fn from(name: &str) -> Self {
        Self::Asset(name.into())
    }
}

impl From<Name> for StyleImage {
    fn from(name: Name) -> Self {
        Self::Asset(name)
    }
}

impl From<StyleGradient> for StyleImage {
    fn from(gradient: StyleGradient) -> Self {
        Self::Gradient(gradient.into())
    }
}

/// An image is stored as any other asset is.
impl PropertyType for StyleImage {
    fn into_value(self) -> Value {
        match self {
            Self::Gradient(gradient) => Value::Gradient(gradient),
            other => Value::Asset(AssetRef(other.asset().cloned())),
        }
    }

    fn from_value(value: &Value) -> Option<Self> {
        match value {
            Value::Asset(asset) => Some(asset.clone().into()),
            Value::Gradient(gradient) => Some(Self::Gradient(gradient.clone())),
            _ => None,
        }
    }
}

impl fmt::Display for StyleImage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Gradient(gradient) => gradient.fmt(f),
            other => AssetRef(other.asset().cloned()).fmt(f),
        }
    }
}
