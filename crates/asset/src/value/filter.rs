//! Filter functions.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::list::write_list;
use super::reader::{Grammar, Reader};
use crate::{Color, DropShadow};

/// One effect on the picture of an element and its descendants. Amounts are fractions.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Filter {
    /// A Gaussian blur with this standard deviation, in pixels.
    Blur(f32),
    /// Multiplies colour and alpha.
    Tint(Color),
    /// Multiplies the alpha of the group as a whole.
    Opacity(f32),
    /// Blends toward the inverse colour.
    Invert(f32),
    /// Blends toward grey.
    Grayscale(f32),
    /// Blends toward sepia.
    Sepia(f32),
    /// Scales colours about mid grey.
    Contrast(f32),
    /// Turns hues by this many degrees.
    HueRotate(f32),
    /// A filter that needs one of Unity's shaders. It has no effect.
    Custom,
    /// Puts a shadow of the picture beneath it.
    DropShadow(DropShadow),
    /// Multiplies colours.
    Brightness(f32),
    /// Scales how far colours are from grey.
    Saturate(f32),
}

impl Filter {
    fn read(reader: &mut Reader) -> Option<Self> {
        let (name, arguments) = reader.function()?;
        let mut addition = arguments;
        let amount = || arguments.whole(Reader::amount);
        match name.as_str() {
            "blur" => arguments.whole(Reader::pixels).map(Self::Blur),
            "tint" => arguments.whole(Reader::color).map(Self::Tint),
            "opacity" => amount().map(Self::Opacity),
            "invert" => amount().map(Self::Invert),
            "grayscale" => amount().map(Self::Grayscale),
            "sepia" => amount().map(Self::Sepia),
            "contrast" => amount().map(Self::Contrast),
            "hue-rotate" => arguments
                .whole(|angle| angle.degrees().or_else(|| angle.bare_number().map(f32::to_degrees)))
                .map(Self::HueRotate),
            "filter" => Some(Self::Custom),
            "drop-shadow" => addition.extended(|_| arguments.whole(DropShadow::read)).map(Self::DropShadow),
            "brightness" => addition.extended(|_| amount()).map(Self::Brightness),
            "saturate" => addition.extended(|_| amount()).map(Self::Saturate),
            _ => None,
        }
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Blur(deviation) => write!(f, "blur({deviation}px)"),
            Self::Tint(color) => write!(f, "tint({color})"),
            Self::Opacity(amount) => write!(f, "opacity({amount})"),
            Self::Invert(amount) => write!(f, "invert({amount})"),
            Self::Grayscale(amount) => write!(f, "grayscale({amount})"),
            Self::Sepia(amount) => write!(f, "sepia({amount})"),
            Self::Contrast(amount) => write!(f, "contrast({amount})"),
            Self::HueRotate(degrees) => write!(f, "hue-rotate({degrees}deg)"),
            Self::DropShadow(shadow) => write!(f, "drop-shadow({shadow})"),
            Self::Brightness(amount) => write!(f, "brightness({amount})"),
            Self::Saturate(amount) => write!(f, "saturate({amount})"),
            Self::Custom => f.write_str("filter(\"\")"),
        }
    }
}

/// Filters, applied from first to last.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filters(Arc<[Filter]>);

impl Filters {
    pub(crate) const GRAMMAR: Grammar<Self> = Grammar {
        syntax: "none | [blur() | tint() | opacity() | invert() | grayscale() | sepia() | contrast() | \
                 hue-rotate() | filter() | drop-shadow()† | brightness()† | saturate()†]+",
        read: |reader| {
            if reader.keyword("none") {
                return Some(Self::default());
            }
            let filters: Self = std::iter::from_fn(|| reader.attempt(Filter::read)).collect();
            (!filters.is_empty()).then_some(filters)
        },
    };

    /// The filters, to be changed, unless the list is shared.
    #[doc(hidden)]
    pub fn get_mut(&mut self) -> Option<&mut [Filter]> {
        Arc::get_mut(&mut self.0)
    }
}

impl Deref for Filters {
    type Target = [Filter];

    fn deref(&self) -> &[Filter] {
        &self.0
    }
}

impl FromIterator<Filter> for Filters {
    fn from_iter<I: IntoIterator<Item = Filter>>(filters: I) -> Self {
        Self(filters.into_iter().collect())
    }
}

impl<const N: usize> From<[Filter; N]> for Filters {
    fn from(filters: [Filter; N]) -> Self {
        Self(filters.into())
    }
}

impl fmt::Display for Filters {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write_list(f, self, " ")
    }
}
