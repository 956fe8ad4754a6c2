//! Margins, borders and padding, which Unity snaps before layout.

use uitk_asset::{LayoutStyle, Length};

use crate::Edges;
use crate::pixel_grid::{resolve, round};

/// The edges around a node's content, in physical pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spacing {
    /// Outside the box. `auto` reads as zero.
    pub margin: Edges,
    /// Just inside the box.
    pub border: Edges,
    /// Between the border and the content.
    pub padding: Edges,
}

impl Spacing {
    /// The edges of `style`. Pixel lengths are snapped, and a border that is not zero takes at least one
    /// pixel. Percentages refer to `parent_width`, and are zero without it.
    pub fn new(style: &LayoutStyle, scale: f32, parent_width: Option<f32>) -> Self {
        let snapped = |length: Length| match length {
            Length::ZERO => 0.0,
            Length::Px(_) => resolve(length, scale, None).map_or(0.0, round),
            _ => resolve(length, scale, parent_width.or(Some(0.0))).unwrap_or(0.0),
        };
        let border = |length: Length| match length.pixels() {
            width if width > 0.0 => snapped(Length::Px(width)).max(1.0),
            _ => 0.0,
        };
        Self {
            margin: edges(margins(style), snapped),
            border: edges(borders(style), border),
            padding: edges(paddings(style), |length| snapped(length).max(0.0)),
        }
    }

    /// From the outside of the border to the content.
    #[inline]
    pub fn inset(&self) -> Edges {
        self.border + self.padding
    }
}

#[inline]
fn edges([left, top, right, bottom]: [Length; 4], resolve: impl Fn(Length) -> f32) -> Edges {
    Edges { left: resolve(left), top: resolve(top), right: resolve(right), bottom: resolve(bottom) }
}

// Each of these lists left, top, right and bottom, so that `[axis]` is the start and `[axis + 2]` the end.

#[inline]
pub(crate) fn margins(style: &LayoutStyle) -> [Length; 4] {
    [style.margin_left, style.margin_top, style.margin_right, style.margin_bottom]
}

#[inline]
pub(crate) fn paddings(style: &LayoutStyle) -> [Length; 4] {
    [style.padding_left, style.padding_top, style.padding_right, style.padding_bottom]
}

#[inline]
fn borders(style: &LayoutStyle) -> [Length; 4] {
    [
        (style.border_left_style, style.border_left_width),
        (style.border_top_style, style.border_top_width),
        (style.border_right_style, style.border_right_width),
        (style.border_bottom_style, style.border_bottom_width),
    ]
    .map(|(line, width)| if line.is_drawn() { width } else { Length::ZERO })
}

#[inline]
pub(crate) fn offsets(style: &LayoutStyle) -> [Length; 4] {
    [style.left, style.top, style.right, style.bottom]
}

#[inline]
pub(crate) fn any_percentage(lengths: &[Length]) -> bool {
    lengths.iter().any(|length| length.is_proportional())
}

/// Whether the spacing of `style` depends on the parent's width.
#[inline]
pub(crate) fn is_proportional(style: &LayoutStyle) -> bool {
    any_percentage(&margins(style)) || any_percentage(&paddings(style))
}
