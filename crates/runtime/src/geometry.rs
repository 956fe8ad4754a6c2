//! An element's boxes and transform, in physical pixels.

use glam::{Affine2, Mat2, Mat3, Vec2, Vec3, Vec4};
use uitk_asset::{CompositeStyle, Length, Mask, Overflow, Rotate, Scale};
use uitk_layout::{Edges, LayoutBox, NodeId};
use uitk_render::{BoxGeometry, Rect};
use uitk_style::ComputedStyle;
use uitk_text::TextFrame;

use crate::Ui;
use crate::tree::Flags;

/// From the element's own space, whose origin is its top left corner, to its parent's.
#[inline(always)]
pub(crate) fn local_transform(layout: &LayoutBox, style: &CompositeStyle, scale: f32) -> Affine2 {
    let size = Vec2::from(layout.rect.size());
    let resolve = |x: Length, y: Length| {
        let along = |length: Length, side: f32| length.resolve_scaled(side, scale).unwrap_or(0.0);
        Vec2::new(along(x, size.x), along(y, size.y))
    };
    let position = Vec2::from(layout.rect.position()) + resolve(style.translate.x, style.translate.y);
    if style.rotate.degrees == 0.0 && style.scale == Scale::NONE {
        return Affine2::from_translation(position);
    }
    let matrix = rotation(style.rotate) * Mat2::from_diagonal(Vec2::new(style.scale.x, style.scale.y));
    let origin = resolve(style.transform_origin.x, style.transform_origin.y);
    Affine2::from_mat2_translation(matrix, position + origin - matrix * origin)
}

/// A turn about any axis but z foreshortens, since a panel has no depth.
#[inline]
fn rotation(rotate: Rotate) -> Mat2 {
    // A remainder is a call into the maths library.
    let degrees = if rotate.degrees.abs() < 360.0 { rotate.degrees } else { rotate.degrees % 360.0 };
    let matrix = if Vec3::from(rotate.axis) == Vec3::Z {
        Mat2::from_angle(degrees.to_radians())
    } else {
        let Some(axis) = Vec3::from(rotate.axis).try_normalize() else { return Mat2::IDENTITY };
        Mat2::from_mat3(Mat3::from_axis_angle(axis, degrees.to_radians()))
    };
    // Quarter turns must be exact, or their edges would leave the pixel grid.
    let entries = Vec4::from(matrix.to_cols_array());
    Mat2::from_cols_array(&Vec4::select(entries.abs().cmplt(Vec4::splat(1e-6)), Vec4::ZERO, entries).into())
}

pub(crate) fn text_frame(content: Rect, style: &ComputedStyle, scale: f32) -> TextFrame {
    let frame = TextFrame::new(content.size().into(), &style.inherited, scale);
    if style.layout.overflow == Overflow::Visible { frame } else { frame.clipped(&style.text_box) }
}

impl Ui {
    /// The `overflow` that painting and picking go by.
    #[inline]
    pub(crate) fn clipping(&self, node: NodeId) -> Overflow {
        let overflow = self.style.computed(node.index()).layout.overflow;
        let clips = overflow != Overflow::Visible && !self.tree[node].flags.contains(Flags::NEVER_CLIPS);
        if clips { overflow } else { Overflow::Visible }
    }

    /// Whether no descendant of the element shows, or can be hit, outside its box.
    #[inline]
    pub(crate) fn confines_content(&self, node: NodeId) -> bool {
        let style = &self.style.computed(node.index()).visual;
        self.clipping(node) != Overflow::Visible || style.mask != Mask::None || style.mask_image.is_some()
    }

    /// The element's boxes with their top left corner at `origin`.
    pub(crate) fn box_geometry(&self, layout: &LayoutBox, origin: Vec2) -> BoxGeometry {
        let clockwise = |edges: Edges| [edges.top, edges.right, edges.bottom, edges.left];
        BoxGeometry {
            rect: Rect::at(origin, layout.rect.size().into()),
            border: clockwise(layout.spacing.border),
            padding: clockwise(layout.spacing.padding),
            scale: self.scale(),
            reference_pixels_per_unit: self.settings.reference_pixels_per_unit,
        }
    }

    /// From the element's own space to the panel's.
    pub(crate) fn world_transform(&self, node: NodeId) -> Affine2 {
        self.tree.path_up(node).fold(Affine2::IDENTITY, |inner, node| {
            let style = self.style.computed(node.index());
            local_transform(&self.layout.layout_box(node), &style.composite, self.scale()) * inner
        })
    }
}

/// Tests that count edges as inside, since a box with no area can still have content.
pub(crate) trait Bounds {
    fn touches(self, other: Self) -> bool;
    fn holds(self, other: Self) -> bool;
    fn around(self, other: Self) -> Self;
    fn grown(self, margin: Vec2) -> Self;
    fn is_finite(&self) -> bool;
}

impl Bounds for Rect {
    #[inline]
    fn touches(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[inline]
    fn holds(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    #[inline]
    fn around(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    fn grown(self, margin: Vec2) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    #[inline]
    fn is_finite(&self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }
}
