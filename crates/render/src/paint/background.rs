//! An element's background: its colour, and the layers of images and gradients over that.

use uitk_asset::{ImageType, Mask, Name, StyleImage, VisualStyle};

use super::boxes::border_colors;
use super::{Cut, Painter, fill, placement};
use crate::BoxGeometry;
use crate::store::record::{Word, kind};

#[inline]
fn background_cut(geometry: &BoxGeometry, style: &VisualStyle) -> Cut {
    let outline = geometry.outline(style);
    if geometry.border == [0.0; 4] {
        return outline.into();
    }
    // Stopping short under an opaque border keeps the background out of the outline's soft edge.
    let (widths, colors) = (geometry.border_widths(), border_colors(style));
    let is_covered = |side: usize| widths[side] >= 1.0 && colors[side].a == 255;
    outline.inset(std::array::from_fn(|side| if is_covered(side) { 0.5 } else { 0.0 })).into()
}

impl Painter<'_> {
    /// Paints the background colour and images. `image`, if any, is shown in place of the style's.
    ///
    /// With `mask: graphic-hidden` it paints only into a mask.
    pub fn background(&mut self, geometry: &BoxGeometry, style: &VisualStyle, image: Option<&Name>) {
        let has_image = image.is_some() || style.background_image.iter().any(StyleImage::is_some);
        let is_hidden = style.mask == Mask::GraphicHidden && self.masked.is_none();
        if is_hidden || !has_image && style.background_color.a == 0 {
            return;
        }
        let cut = background_cut(geometry, style);

        let fills_color = !has_image && style.image_type == ImageType::Filled;
        let color_cut = if fills_color { fill::revealed(cut, geometry.rect, style) } else { cut };
        self.push(kind::SOLID, color_cut, style.background_color, &[] as &[Word]);

        if !has_image || cut.rect.is_empty() || style.background_tint.a == 0 {
            return;
        } else if let Some(name) = image {
            return self.background_picture(name, 0, geometry, style, cut);
        }
        for (layer, image) in style.background_image.iter().enumerate().rev() {
            match image {
                StyleImage::None => {}
                StyleImage::Asset(name) => self.background_picture(name, layer, geometry, style, cut),
                StyleImage::Gradient(gradient) => {
                    let tiles = placement::gradient(geometry, style, layer);
                    let cut = fill::for_type(cut, geometry.rect, style);
                    self.gradient(gradient, geometry, tiles, cut, style.background_tint);
                }
            }
        }
    }

    fn background_picture(
        &mut self,
        name: &Name,
        layer: usize,
        geometry: &BoxGeometry,
        style: &VisualStyle,
        cut: Cut,
    ) {
        if let Some(source) = self.source(name, geometry.scale) {
            let placement = match style.image_type {
                ImageType::Auto => placement::background(&source, geometry, style, layer),
                _ => placement::typed(&source, geometry.rect, geometry, style),
            };
            self.place_styled(&source, placement, cut, style, style.background_tint);
        }
    }
}
