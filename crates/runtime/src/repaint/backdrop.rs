//! The scene behind the panel, which `backdrop-filter` shows through elements.

use uitk_render::RgbaImage;

use crate::{Color, Ui};

impl Ui {
    /// Supplies the scene behind the panel as opaque sRGB pixels, which are stretched over the panel. With
    /// `None` there is no scene, as at first, and `backdrop-filter` draws nothing.
    pub fn set_backdrop(&mut self, pixels: impl Into<Option<RgbaImage>>) {
        self.repaint.data.set_backdrop(pixels.into());
    }

    /// Says that the scene is one colour. A colour that is not opaque counts as no scene.
    pub fn set_backdrop_color(&mut self, color: Color) {
        self.set_backdrop((color.a == 255).then(|| RgbaImage::from_pixel(1, 1, color.to_array().into())));
    }

    /// Supplies the scene as the default view of a filterable, single-sampled 2D texture of any size. An sRGB
    /// or float texture holds linear light, and any other one encoded values.
    ///
    /// Every `prepare` reads it, so draw the scene before that. Drawing into the texture does not make a frame
    /// report that it needs a redraw.
    #[cfg(feature = "wgpu")]
    pub fn set_backdrop_texture(&mut self, view: uitk_render::wgpu::TextureView) {
        self.repaint.data.set_backdrop_texture(view);
    }
}
