//! Fonts.

use serde::{Deserialize, Serialize};

use crate::Name;

/// A font file, with the settings that a Unity FontAsset adds to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Font {
    /// Where the glyphs are.
    pub source: FontSource,
    /// Figures that override the file's own.
    pub metrics: Option<FontMetrics>,
    /// A factor on the font size.
    pub scale: f32,
    /// The names of the fonts to try, in order, for glyphs that this one lacks.
    pub fallbacks: Vec<Name>,
    /// The name of the bold face. Without one, bold is synthesised.
    pub bold: Option<Name>,
    /// The name of the italic face. Without one, italic is synthesised.
    pub italic: Option<Name>,
    /// The name of the bold italic face.
    pub bold_italic: Option<Name>,
    /// Extra advance for every glyph, in em.
    pub spacing: f32,
    /// Extra advance for each glyph of synthesised bold, in em.
    pub bold_spacing: f32,
    /// The shear of synthesised italic.
    pub italic_slant: f32,
    /// How many tab widths lie between tab stops.
    pub tab_multiple: f32,
    /// The most that an outline's width, a shadow's offset and its blur can each be, in em.
    pub effect_limit: f32,
}

impl Font {
    /// The name of the built-in font, Inter, which no bundle has to hold.
    pub const DEFAULT: &str = "unity-font://default";

    /// A font with the settings that Unity gives a file that a sheet names directly.
    pub fn new(source: FontSource) -> Self {
        Self {
            source,
            metrics: None,
            scale: 1.0,
            fallbacks: Vec::new(),
            bold: None,
            italic: None,
            bold_italic: None,
            spacing: 0.0,
            bold_spacing: 0.07,
            italic_slant: 0.35,
            tab_multiple: 10.0,
            effect_limit: 0.1,
        }
    }
}

/// Where a font's glyphs are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FontSource {
    /// A TTF, OTF or TTC file.
    File {
        /// The name of the file in the bundle.
        file: Name,
        /// Which face of a collection.
        index: u32,
    },
    /// A font installed on the player's machine. The built-in font stands in where there is none.
    System {
        /// Such as `Segoe UI`.
        family: Name,
        /// Such as `Bold`.
        style: Name,
    },
}

/// Vertical figures, in em.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FontMetrics {
    /// From the baseline up to the top of a line.
    pub ascent: f32,
    /// From the baseline down to the bottom of a line, as a positive number.
    pub descent: f32,
    /// From one baseline to the next.
    pub line_height: f32,
    /// The width that tab stops are multiples of.
    pub tab_width: f32,
}
