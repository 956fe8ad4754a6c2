//! What the alignment keywords that CSS shares between grids and flexbox come to in a flex container.

use uitk_asset::{Align, AlignContent, FlexDirection, FlexWrap, Justify, LayoutStyle};

use crate::geometry::{Axis, X, Y};

#[inline]
pub(crate) fn main_axis(style: &LayoutStyle) -> Axis {
    if matches!(style.flex_direction, FlexDirection::Row | FlexDirection::RowReverse) { X } else { Y }
}

#[inline]
pub(crate) fn is_reversed(style: &LayoutStyle) -> bool {
    matches!(style.flex_direction, FlexDirection::RowReverse | FlexDirection::ColumnReverse)
}

/// `justify-content`, as one of Unity's keywords.
#[inline]
pub(crate) fn along_lines(style: &LayoutStyle) -> Justify {
    match (style.justify_content, is_reversed(style)) {
        (Justify::Start, false) | (Justify::End, true) | (Justify::Normal | Justify::Stretch, _) => {
            Justify::FlexStart
        }
        (Justify::Start | Justify::End, _) => Justify::FlexEnd,
        (justify, _) => justify,
    }
}

/// `align-content`: never `start`, `end` or `normal`.
#[inline]
pub(crate) fn of_lines(style: &LayoutStyle) -> AlignContent {
    match (style.align_content, style.flex_wrap == FlexWrap::WrapReverse) {
        (AlignContent::Start, false) | (AlignContent::End, true) => AlignContent::FlexStart,
        (AlignContent::Start | AlignContent::End, _) => AlignContent::FlexEnd,
        (AlignContent::Normal, _) => AlignContent::Stretch,
        (align, _) => align,
    }
}

/// An item's alignment in a container with this axis and wrapping: never `start`, `end` or `normal`, and
/// `baseline` only in a row.
#[inline]
pub(crate) fn of_item(align: Align, main: Axis, wrap: FlexWrap) -> Align {
    match (align, wrap == FlexWrap::WrapReverse) {
        (Align::Start, false) | (Align::End, true) => Align::FlexStart,
        (Align::Start | Align::End, _) => Align::FlexEnd,
        (Align::Normal, _) => Align::Stretch,
        (Align::Baseline, _) if main == Y => Align::FlexStart,
        _ => align,
    }
}
