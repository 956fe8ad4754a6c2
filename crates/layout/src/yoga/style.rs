//! A layout style in Yoga's terms. Every property is set, so Yoga's own defaults never show.

use ::yoga::{Edge, Node, PositionType, StyleUnit, Wrap};
use uitk_asset::{
    Align, AlignContent, FlexDirection, FlexWrap, Justify, LayoutStyle, Length, Overflow, Position,
};

use super::UNITS;
use crate::pixel_grid::{resolve, tame};
use crate::spacing::{margins, offsets, paddings};
use crate::{Edges, Spacing, alignment};

/// Converts between two enums that spell these variants alike. Any others are resolved beforehand.
macro_rules! same_keyword {
    ($value:expr, $name:ident: $($variant:ident)*) => {
        same_keyword!($value, $name as $name: $($variant)*)
    };
    ($value:expr, $name:ident as $theirs:ident: $first:ident $($variant:ident)*) => {
        match $value {
            $($name::$variant => ::yoga::$theirs::$variant,)*
            _ => ::yoga::$theirs::$first,
        }
    };
}

/// `parent` is the style of the node's container.
pub(super) fn apply(node: &mut Node, style: &LayoutStyle, parent: &LayoutStyle, scale: f32) {
    let align = |align: Align, container: &LayoutStyle| {
        let align = alignment::of_item(align, alignment::main_axis(container), container.flex_wrap);
        same_keyword!(align, Align: Auto FlexStart FlexEnd Center Stretch Baseline)
    };
    node.set_align_items(align(style.align_items, style));
    node.set_align_self(align(style.align_self, parent));
    node.set_align_content(
        same_keyword!(alignment::of_lines(style), AlignContent as Align: Auto FlexStart FlexEnd Center Stretch SpaceBetween SpaceAround SpaceEvenly),
    );
    node.set_justify_content(
        same_keyword!(alignment::along_lines(style), Justify: FlexStart FlexEnd Center SpaceBetween SpaceAround SpaceEvenly),
    );
    node.set_flex_direction(
        same_keyword!(style.flex_direction, FlexDirection: Column ColumnReverse Row RowReverse),
    );
    node.set_overflow(same_keyword!(style.overflow, Overflow: Visible Hidden Scroll));
    node.set_flex_wrap(match style.flex_wrap {
        FlexWrap::NoWrap => Wrap::NoWrap,
        FlexWrap::Wrap => Wrap::Wrap,
        FlexWrap::WrapReverse => Wrap::WrapReverse,
    });
    node.set_position_type(match style.position {
        Position::Relative => PositionType::Relative,
        Position::Absolute => PositionType::Absolute,
    });
    node.set_flex_grow(tame(style.flex_grow).max(0.0));
    node.set_flex_shrink(tame(style.flex_shrink).max(0.0));
    node.set_aspect_ratio(style.aspect_ratio.0.filter(|ratio| *ratio > 0.0).unwrap_or(f32::NAN));

    let size = |length: Length, otherwise| {
        unit(length, scale).filter(|_| length.pixels() >= 0.0).unwrap_or(otherwise)
    };
    node.set_flex_basis(size(style.flex_basis, StyleUnit::Auto));
    node.set_width(size(style.width, StyleUnit::Auto));
    node.set_height(size(style.height, StyleUnit::Auto));
    node.set_min_width(size(style.min_width, StyleUnit::UndefinedValue));
    node.set_min_height(size(style.min_height, StyleUnit::UndefinedValue));
    node.set_max_width(size(style.max_width, StyleUnit::UndefinedValue));
    node.set_max_height(size(style.max_height, StyleUnit::UndefinedValue));
    node.set_row_gap(size(style.row_gap, StyleUnit::UndefinedValue));
    node.set_column_gap(size(style.column_gap, StyleUnit::UndefinedValue));
    apply_edges(node, style, scale);
}

fn apply_edges(node: &mut Node, style: &LayoutStyle, scale: f32) {
    let spacing = Spacing::new(style, scale, None);
    for (side, edge) in [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom].into_iter().enumerate() {
        let pixels = |edges: Edges| [edges.left, edges.top, edges.right, edges.bottom][side];
        let snapped = |length: Length, edges: Edges| match length {
            Length::Percent(percent) => StyleUnit::Percent(tame(percent).into()),
            _ => points(pixels(edges)),
        };
        let margin = margins(style)[side];
        node.set_margin(
            edge,
            if margin == Length::Auto { StyleUnit::Auto } else { snapped(margin, spacing.margin) },
        );
        node.set_padding(edge, snapped(paddings(style)[side], spacing.padding));
        node.set_border(edge, pixels(spacing.border) * UNITS);
        node.set_position(edge, unit(offsets(style)[side], scale).unwrap_or(StyleUnit::UndefinedValue));
    }
}

pub(super) fn has_calculation(style: &LayoutStyle) -> bool {
    let sizes = [style.width, style.height, style.flex_basis, style.row_gap];
    let limits = [style.min_width, style.min_height, style.max_width, style.max_height];
    let lengths = [sizes, limits, margins(style), paddings(style), offsets(style)];
    lengths.as_flattened().iter().chain([&style.column_gap]).any(|length| matches!(length, Length::Calc(_)))
}

/// Makes the root exactly `size`, whatever its style says.
pub(super) fn fix_size(root: &mut Node, size: [f32; 2]) {
    let [width, height] = size.map(points);
    root.set_min_width(width);
    root.set_max_width(width);
    root.set_min_height(height);
    root.set_max_height(height);
}

fn points(pixels: f32) -> StyleUnit {
    StyleUnit::Point((pixels * UNITS).into())
}

fn unit(length: Length, scale: f32) -> Option<StyleUnit> {
    match length {
        Length::Percent(percent) if !percent.is_nan() => Some(StyleUnit::Percent(tame(percent).into())),
        _ => resolve(length, scale, None).map(points),
    }
}
