//! An element's own box: its border, and the shapes that it clips to.

use glam::Vec2;
use uitk_asset::{Color, Length, OverflowClipBox, StyleImage, VisualStyle};

use super::{Painter, placement};
use crate::geometry::non_negative;
use crate::store::record::{Border, kind};
use crate::{Clip, ClipId, NodeId, Rect, RoundedRect};

/// An element's boxes in the space of its spatial node, and what turns its style into physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoxGeometry {
    /// The border box.
    pub rect: Rect,
    /// The snapped border widths: top, right, bottom, left.
    pub border: [f32; 4],
    /// The snapped padding: top, right, bottom, left.
    pub padding: [f32; 4],
    /// Physical pixels per UI pixel.
    pub scale: f32,
    /// The panel's reference pixels per unit, which sprites' own are measured against.
    pub reference_pixels_per_unit: f32,
}

/// From the order of USS to left, top, right, bottom, where an index's parity is its axis.
pub(super) fn from_left<T>([top, right, bottom, left]: [T; 4]) -> [T; 4] {
    [left, top, right, bottom]
}

pub(super) fn border_colors(style: &VisualStyle) -> [Color; 4] {
    [style.border_left_color, style.border_top_color, style.border_right_color, style.border_bottom_color]
}

impl BoxGeometry {
    /// A box with no border or padding, at scale 1 and 100 pixels per unit.
    pub fn new(rect: Rect) -> Self {
        Self { rect, border: [0.0; 4], padding: [0.0; 4], scale: 1.0, reference_pixels_per_unit: 100.0 }
    }

    /// The box inside the border and the padding.
    pub fn content_rect(&self) -> Rect {
        self.rect.inset(from_left(self.border)).inset(from_left(self.padding))
    }

    /// The border box with the style's radii.
    #[inline]
    pub fn outline(&self, style: &VisualStyle) -> RoundedRect {
        let radii = [
            style.border_top_left_radius,
            style.border_top_right_radius,
            style.border_bottom_right_radius,
            style.border_bottom_left_radius,
        ];
        if radii == [Length::ZERO; 4] {
            return self.rect.into();
        }
        RoundedRect::new(
            self.rect,
            radii.map(|radius| self.rect.size().map(|side| self.resolve(radius, side).unwrap_or(0.0))),
        )
    }

    /// The clip of `overflow: hidden`, with `clip-padding` and `clip-softness`.
    pub fn overflow_clip(&self, style: &VisualStyle, node: NodeId, parent: ClipId) -> Clip {
        let mut shape = self.outline(style).inset(self.border_widths());
        let mut padding = style.clip_padding.0.map(|length| length * self.scale);
        if style.overflow_clip_box == OverflowClipBox::ContentBox {
            padding = std::array::from_fn(|side| padding[side] + self.padding[side]);
        }
        if padding != [0.0; 4] {
            shape = RoundedRect::new(shape.rect.inset(from_left(padding)), shape.radii());
        }
        Clip { node, parent, shape, softness: Vec2::from(style.clip_softness.0) * self.scale }
    }

    /// A clip to paint a `mask` or `mask-image` into. It is a little larger than the border box, so that the
    /// mask alone shapes the edge.
    pub fn mask_clip(&self, node: NodeId, parent: ClipId) -> Clip {
        Clip { node, parent, shape: self.rect.grown(1.0).into(), softness: Vec2::ZERO }
    }

    pub(super) fn resolve(&self, length: Length, basis: f32) -> Option<f32> {
        length.resolve_scaled(basis, self.scale)
    }

    /// Left, top, right, bottom; each at most half the box.
    pub(super) fn border_widths(&self) -> [f32; 4] {
        let (widths, half) = (from_left(self.border), self.rect.sanitized().size() * 0.5);
        std::array::from_fn(|side| non_negative(widths[side]).min(half[side % 2]))
    }
}

impl Painter<'_> {
    /// Paints the border.
    pub fn border(&mut self, geometry: &BoxGeometry, style: &VisualStyle) {
        if geometry.border == [0.0; 4] {
            return;
        }
        let (widths, colors) = (geometry.border_widths(), border_colors(style));
        let present = || (0..4).filter(|&side| widths[side] > 0.0).map(|side| colors[side]);
        let Some(first) = present().find(|color| color.a != 0) else { return };
        let (color, colors) = if present().all(|color| color == first) {
            (first, [Color::WHITE; 4])
        } else {
            (Color::WHITE, colors)
        };
        let body = Border { widths, colors: colors.map(Color::to_array) };
        self.push(kind::BORDER, geometry.outline(style).into(), color, &[body]);
    }

    /// Paints `mask-image` over the border box, for [`RenderData::paint_mask`](crate::RenderData::paint_mask).
    /// An image that is missing hides nothing.
    pub fn mask_image(&mut self, geometry: &BoxGeometry, style: &VisualStyle) {
        if let StyleImage::Gradient(gradient) = &style.mask_image {
            let whole = placement::stretched(geometry.rect, Vec2::ONE);
            return self.gradient(gradient, geometry, whole, geometry.rect.into(), Color::WHITE);
        }
        match style.mask_image.asset().and_then(|name| self.source(name, geometry.scale)) {
            Some(source) => self.place(
                &source,
                placement::stretched(geometry.rect, source.size),
                geometry.rect.into(),
                Color::WHITE,
            ),
            None => self.fill(geometry.rect, Color::WHITE),
        }
    }
}
