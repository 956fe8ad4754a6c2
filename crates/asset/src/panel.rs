//! How a document is shown: its theme and its scale.

use serde::{Deserialize, Serialize};

use crate::{Color, Dialect, Name};

/// The sheet at the root of a panel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Theme {
    /// The built-in theme.
    #[default]
    BuiltIn,
    /// No theme.
    None,
    /// The sheet with this name.
    Sheet(Name),
}

/// What Unity keeps in a PanelSettings asset.
///
/// By default a UI pixel is 1/96 inch, or one physical pixel where the screen's density is unknown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PanelSettings {
    /// The sheet at the panel's root.
    pub theme: Theme,
    /// How the scale follows the screen.
    pub scale_mode: ScaleMode,
    /// A factor on the scale, in every mode.
    pub scale: f32,
    /// The pixels per unit at which a sprite's pixel covers one UI pixel.
    pub reference_pixels_per_unit: f32,
    /// Panels with higher numbers draw on top.
    pub sorting_order: f32,
    /// What the host should clear the target to first, if anything.
    pub clear_color: Option<Color>,
    /// The names of the fonts to try when a text's own lack a glyph.
    pub fallback_fonts: Vec<Name>,
}

impl Default for PanelSettings {
    fn default() -> Self {
        Self {
            theme: Theme::BuiltIn,
            scale_mode: ScaleMode::ConstantPhysicalSize { reference_dpi: 96.0, fallback_dpi: 96.0 },
            scale: 1.0,
            reference_pixels_per_unit: 100.0,
            sorting_order: 0.0,
            clear_color: None,
            fallback_fonts: Vec::new(),
        }
    }
}

impl PanelSettings {
    /// Physical pixels per UI pixel on a target of `size` physical pixels, on a screen of `dpi` if known.
    pub fn scale_for(&self, size: [u32; 2], dpi: Option<f32>) -> f32 {
        let base = match self.scale_mode {
            ScaleMode::ConstantPixelSize => 1.0,
            ScaleMode::ConstantPhysicalSize { reference_dpi, fallback_dpi } => {
                f64::from(dpi.filter(|dpi| *dpi > 0.0).unwrap_or(fallback_dpi)) / f64::from(reference_dpi)
            }
            ScaleMode::ScaleWithScreenSize { reference_resolution, .. }
                if reference_resolution.contains(&0) =>
            {
                1.0
            }
            ScaleMode::ScaleWithScreenSize { reference_resolution, screen_match } => {
                let [x, y] = [0, 1].map(|axis| f64::from(size[axis]) / f64::from(reference_resolution[axis]));
                match screen_match {
                    ScreenMatch::WidthOrHeight(height) => x + (y - x) * f64::from(height.clamp(0.0, 1.0)),
                    ScreenMatch::Shrink => x.max(y),
                    ScreenMatch::Expand => x.min(y),
                }
            }
        };
        let scale = (base * f64::from(self.scale)) as f32;
        if scale.is_normal() && scale > 0.0 { scale } else { 1.0 }
    }
}

/// How a panel's scale follows the screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScaleMode {
    /// It does not.
    ConstantPixelSize,
    /// Things keep their size in inches.
    ConstantPhysicalSize {
        /// The density at which the scale is 1.
        reference_dpi: f32,
        /// The density to assume when the screen's is unknown.
        fallback_dpi: f32,
    },
    /// Things keep their share of the screen.
    ScaleWithScreenSize {
        /// The width and height at which the scale is 1.
        reference_resolution: [u32; 2],
        /// What to do on a screen of another shape.
        screen_match: ScreenMatch,
    },
}

/// How the scale is chosen when the screen's shape is not the reference's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum ScreenMatch {
    /// Follow the width at 0, the height at 1, and blend between.
    WidthOrHeight(f32),
    /// The panel is never larger than the reference, in UI pixels.
    Shrink,
    /// The panel is never smaller than the reference, in UI pixels.
    Expand,
}

/// How the project shows one document, as the importer found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentSetup {
    /// The dialect that it was read in.
    pub dialect: Dialect,
    /// The name of its [`PanelSettings`].
    pub panel: Option<Name>,
    /// A theme that wins over the panel's.
    pub theme: Option<Theme>,
    /// The names of further sheets for the document's root.
    pub sheets: Vec<Name>,
}
