//! The sheets, images and fonts that a panel draws on.

use std::sync::Arc;

use uitk_asset::{Bundle, Change, Name, StyleSheet, TextureFilter, Theme};
use uitk_layout::NodeId;
use uitk_render::RgbaImage;

use crate::tree::ROOT;
use crate::{Error, Problem, Result, Ui};

/// The theme, which the build script imports.
pub(super) fn built_in() -> Bundle {
    let bytes = &include_bytes!(concat!(env!("OUT_DIR"), "/built-in.uitk"))[..];
    Bundle::from_bytes(bytes).expect("the build script wrote it in this release's format")
}

pub(super) fn sheet_finder(bundle: &Bundle, built_in: &Bundle) -> impl Fn(&str) -> Option<Arc<StyleSheet>> {
    |name| bundle.sheets.get(name).or(built_in.sheets.get(name)).cloned()
}

impl Ui {
    /// The assets of all its bundles.
    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    /// Replaces the sheet at the panel's root. Its rules rank below those of every ordinary sheet.
    pub fn set_theme(&mut self, theme: Theme) -> Result {
        let name = match &theme {
            Theme::BuiltIn => Some(StyleSheet::DEFAULT_THEME.into()),
            Theme::None => None,
            Theme::Sheet(name) => Some(name.clone()),
        };
        if name != self.theme {
            if let Some(name) = &name {
                self.add_sheet(ROOT, name, true)?;
            }
            if let Some(old) = std::mem::replace(&mut self.theme, name) {
                self.style.remove_sheet(ROOT.index(), &old);
            }
        }
        self.settings.theme = theme;
        Ok(())
    }

    pub(crate) fn find_sheet(&self, name: &str) -> Option<Arc<StyleSheet>> {
        sheet_finder(&self.bundle, &self.built_in)(name)
    }

    /// Attaches a sheet that must exist.
    pub(crate) fn add_sheet(&mut self, element: NodeId, name: &Name, as_theme: bool) -> Result {
        if self.find_sheet(name).is_none() {
            return Err(Error::no_such_asset("sheet", name, self.bundle.sheets.keys()));
        }
        self.add_sheet_or_report(element, name, as_theme);
        Ok(())
    }

    /// Attaches a sheet that may only come with a later bundle.
    pub(crate) fn add_sheet_or_report(&mut self, element: NodeId, name: &Name, as_theme: bool) {
        if !self.style.add_sheet(element.index(), name, as_theme, sheet_finder(&self.bundle, &self.built_in))
        {
            self.problems.report(Problem::MissingSheet(name.to_string()));
        }
    }

    pub(crate) fn reload_sheets(&mut self, is_changed: impl Fn(&str) -> bool) {
        self.style.reload_sheets(is_changed, sheet_finder(&self.bundle, &self.built_in));
    }

    /// Supplies an image as straight-alpha sRGB pixels. It fills the RenderTexture of that name, replaces
    /// the bundle's image of that name, or adds a new one for styles and pictures to name.
    pub fn set_image(&mut self, name: &str, pixels: RgbaImage, filter: TextureFilter) {
        let needs_repaint = self.repaint.data.set_picture(&name.into(), pixels, filter);
        self.image_changed(name, needs_repaint);
    }

    /// Supplies an image as a texture of the host's own, such as a minimap. Drawing into the texture does
    /// not make a frame report that it needs a redraw.
    #[cfg(feature = "wgpu")]
    pub fn set_texture(&mut self, name: &str, texture: uitk_render::gpu::HostTexture) {
        let needs_repaint = self.repaint.data.set_texture(&name.into(), texture);
        self.image_changed(name, needs_repaint);
    }

    /// Withdraws an image that the host supplied.
    pub fn remove_image(&mut self, name: &str) {
        let needs_repaint = self.repaint.data.remove_picture(&name.into());
        self.image_changed(name, needs_repaint);
    }

    fn image_changed(&mut self, name: &str, needs_repaint: bool) {
        if needs_repaint {
            self.changed_images.insert(name.into());
        }
    }

    /// Has what shows a changed image measured and painted again. One search serves all that have changed.
    pub(crate) fn follow_images(&mut self) {
        if self.changed_images.is_empty() {
            return;
        }
        let changed = std::mem::take(&mut self.changed_images);
        let is_changed = |name: Option<&Name>| name.is_some_and(|name| changed.contains(name.as_str()));
        let may_show_one = |node: &NodeId| {
            let (style, content) = (&self.style.computed(node.index()).visual, &self.tree[*node].content);
            // A drawing and a `<sprite>` tag can name any image.
            style.background_image.iter().chain([&style.mask_image]).any(|image| is_changed(image.asset()))
                || content.graphics.as_ref().is_some_and(|graphics| {
                    graphics.drawing.is_some()
                        || is_changed(graphics.picture_source())
                        || is_changed(graphics.background_override())
                })
                || content.text.as_ref().is_some_and(|text| text.source.contains('<'))
        };
        for node in self.tree.subtree(ROOT).filter(may_show_one).collect::<Vec<_>>() {
            self.layout.content_changed(node);
            self.invalidate(node, Change::PAINT | Change::CLIP);
        }
    }

    /// Adds a TTF or OTF file to try for the characters that a text's own fonts lack.
    pub fn add_fallback_font(&mut self, file: impl AsRef<[u8]> + Send + Sync + 'static) -> Result {
        self.text.add_fallback_font(file)?;
        self.invalidate_all(Change::TEXT);
        Ok(())
    }

    /// Sets whether installed fonts are tried last. They are at first, with the `system-fonts` feature.
    pub fn set_system_fonts(&mut self, enabled: bool) {
        self.text.set_system_fonts(enabled);
        self.invalidate_all(Change::TEXT);
    }

    /// Sets the language of the text, such as `ja` or `sr-Cyrl`, which picks local letter forms.
    pub fn set_language(&mut self, language: Option<&str>) {
        self.text.set_language(language);
        self.invalidate_all(Change::TEXT);
    }
}
