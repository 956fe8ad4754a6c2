//! A panel's size, scale and settings.

use uitk_asset::{Change, PanelSettings};
use uitk_layout::Edges;

use crate::{Result, Ui};

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    size: [u32; 2],
    dpi: Option<f32>,
    fixed_scale: Option<f32>,
    scale: f32,
    safe_area: Edges,
}

impl Default for Viewport {
    fn default() -> Self {
        Self { size: [1920, 1080], dpi: None, fixed_scale: None, scale: 1.0, safe_area: Edges::default() }
    }
}

impl Ui {
    /// The width and height in physical pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.viewport.size
    }

    /// Sets the width and height in physical pixels.
    pub fn set_size(&mut self, size: [u32; 2]) {
        self.is_resized |= std::mem::replace(&mut self.viewport.size, size) != size;
        self.update_scale();
    }

    /// Says how far notches, rounded corners or a television's overscan reach in from each edge, in physical
    /// pixels. Sheets read it as `env(safe-area-inset-top)` and so on.
    pub fn set_safe_area(&mut self, insets: Edges) {
        self.viewport.safe_area = insets;
    }

    /// Tells the style pass what `vw`, `vh` and `env()` stand for.
    pub(crate) fn share_viewport(&mut self) {
        let Viewport { size, scale, safe_area: Edges { left, top, right, bottom }, .. } = self.viewport;
        self.style.set_viewport(
            size.map(|side| side as f32 / scale),
            [top, right, bottom, left]
                .map(|inset| if inset.is_finite() { inset.max(0.0) / scale } else { 0.0 }),
        );
    }

    /// Physical pixels per UI pixel.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.viewport.scale
    }

    /// The whole number of physical pixels nearest to a length. Both are in UI pixels.
    pub fn snap(&self, length: f64) -> f64 {
        let scale = f64::from(self.scale());
        (length * scale).round() / scale
    }

    /// Fixes the scale. With `None`, or a number that is not above zero, the settings decide it.
    pub fn set_scale(&mut self, scale: impl Into<Option<f32>>) {
        self.viewport.fixed_scale = scale.into().filter(|scale| scale.is_normal() && *scale > 0.0);
        self.update_scale();
    }

    /// Tells the settings the screen's density. A window's scale factor times 96 serves.
    pub fn set_dpi(&mut self, dpi: f32) {
        self.viewport.dpi = Some(dpi);
        self.update_scale();
    }

    /// The density and the fixed scale, where they have been set.
    #[cfg(any(feature = "hot-reload", feature = "inspector"))]
    pub(crate) fn dpi_and_fixed_scale(&self) -> (Option<f32>, Option<f32>) {
        (self.viewport.dpi, self.viewport.fixed_scale)
    }

    /// The theme, the scale mode and the rest of what Unity keeps in a PanelSettings asset.
    pub fn settings(&self) -> &PanelSettings {
        &self.settings
    }

    /// Replaces the settings, unless their theme is not in the bundle.
    pub fn set_settings(&mut self, settings: PanelSettings) -> Result {
        self.set_theme(settings.theme.clone())?;
        self.settings = settings;
        self.update_fallback_fonts();
        self.invalidate_all(Change::all());
        self.update_scale();
        Ok(())
    }

    fn update_scale(&mut self) {
        let Viewport { size, dpi, fixed_scale, scale: old, .. } = self.viewport;
        self.viewport.scale = fixed_scale.unwrap_or_else(|| self.settings.scale_for(size, dpi));
        if self.viewport.scale != old {
            self.is_resized = true;
            self.invalidate_all(Change::all());
        }
    }
}
