//! Colours.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::reader::Grammar;

/// An sRGB colour with straight alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[expect(missing_docs, reason = "red, green, blue and alpha")]
pub struct Color {
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub a: u8,
}

impl Color {
    /// Black with no alpha.
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);
    /// Opaque white.
    pub const WHITE: Self = Self::rgb(255, 255, 255);

    pub(crate) const GRAMMAR: Grammar<Self> = Grammar { syntax: "<color>", read: |reader| reader.color() };

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with an alpha.
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The nearest colour to four channels, each clamped to 0..=1.
    pub fn from_fractions(channels: [f32; 4]) -> Self {
        channels.map(|channel| (channel * 255.0).round() as u8).into()
    }

    /// Red, green, blue and alpha.
    pub const fn to_array(self) -> [u8; 4] {
        [self.r, self.g, self.b, self.a]
    }

    /// A CSS colour name or `transparent`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        name.bytes().all(|byte| byte.is_ascii_alphabetic()).then(|| Self::from_css(name))?
    }

    /// A colour as CSS writes it: a name, `#rrggbb`, `rgb()` and the rest.
    pub fn from_css(text: &str) -> Option<Self> {
        // CSS spells its greys both ways, and the color crate only one.
        let respelt = || color::parse_color(&text.to_ascii_lowercase().replace("grey", "gray"));
        let color = color::parse_color(text).or_else(|_| respelt()).ok()?;
        Some(color.to_alpha_color::<color::Srgb>().to_rgba8().to_u8_array().into())
    }
}

impl From<[u8; 4]> for Color {
    fn from([r, g, b, a]: [u8; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{:08x}", u32::from_be_bytes(self.to_array()))
    }
}
