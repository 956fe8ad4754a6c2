//! A node's own style, resolved to physical pixels and made harmless.

use uitk_asset::{Align, Display, FlexDirection, FlexWrap, LayoutStyle, Length, Position};

use super::cache::Known;
use crate::geometry::{Axis, X, Y};
use crate::pixel_grid::{resolve_least, resolve_size, tame};
use crate::spacing::{any_percentage, is_proportional, margins, offsets};
use crate::{Edges, Spacing};

/// How a node takes part in its parent's layout. Sizes are of the border box.
#[derive(Clone, Copy, Default)]
pub(super) struct Sizing {
    /// Already within the minimum and maximum.
    pub size: [Known; 2],
    /// At least the padding and border.
    pub min: [f32; 2],
    /// At least the minimum; infinite if there is none.
    pub max: [f32; 2],
    pub margin: Edges,
    /// Border and padding.
    pub inset: Edges,
    /// `flex-basis`, for a row and for a column.
    pub basis: [Known; 2],
    pub grow: f32,
    pub shrink: f32,
    pub aspect_ratio: Known,
    /// What percentages were taken of; unknown if there are none.
    pub parent_size: [Known; 2],
    /// Left, top, right and bottom.
    pub auto_margins: [bool; 4],
    pub align_self: Align,
    pub is_hidden: bool,
    pub is_grid: bool,
    pub is_absolute: bool,
    pub has_offsets: bool,
    pub has_percentages: bool,
    /// Whether a percentage also bears on what is inside the node, not only on the size that it is given.
    pub percentages_reach_inside: bool,
    /// Whether it is a column that wraps, so that its width follows from its height.
    pub wraps_columns: bool,
}

impl Sizing {
    pub fn new(style: &LayoutStyle, scale: f32, parent_size: [Known; 2]) -> Self {
        let (size, min, max) = (
            [style.width, style.height],
            [style.min_width, style.min_height],
            [style.max_width, style.max_height],
        );
        let percentages_reach_inside = is_proportional(style) || any_percentage(&min) || any_percentage(&max);
        let has_percentages =
            percentages_reach_inside || any_percentage(&[size[0], size[1], style.flex_basis]);
        let spacing = Spacing::new(style, scale, parent_size[X].get());
        let mut sizing = Self {
            margin: spacing.margin,
            inset: spacing.inset(),
            grow: tame(style.flex_grow).max(0.0),
            shrink: tame(style.flex_shrink).max(0.0),
            aspect_ratio: style.aspect_ratio.0.filter(|ratio| ratio.is_normal() && *ratio > 0.0).into(),
            parent_size: if has_percentages { parent_size } else { Default::default() },
            auto_margins: margins(style).map(|margin| margin == Length::Auto),
            align_self: style.align_self,
            is_hidden: style.display == Display::None,
            is_grid: style.display == Display::Grid,
            is_absolute: style.position == Position::Absolute,
            has_offsets: offsets(style) != [Length::Auto; 4],
            has_percentages,
            percentages_reach_inside,
            wraps_columns: style.flex_wrap != FlexWrap::NoWrap
                && matches!(style.flex_direction, FlexDirection::Column | FlexDirection::ColumnReverse),
            ..Self::default()
        };
        for axis in 0..2 {
            let resolve = |length| resolve_size(length, scale, parent_size[axis].get());
            let least = resolve_least(min[axis], scale, parent_size[axis].get());
            sizing.min[axis] = least.max(sizing.inset.total()[axis]);
            sizing.max[axis] = resolve(max[axis]).unwrap_or(f32::INFINITY).max(sizing.min[axis]);
            sizing.size[axis] = resolve(size[axis]).map(|size| sizing.clamp(axis, size)).into();
            sizing.basis[axis] = resolve(style.flex_basis).into();
        }
        sizing
    }

    /// Whether it would come out the same in a parent of this size.
    #[inline]
    pub fn holds_for(&self, parent_size: [Known; 2]) -> bool {
        !self.has_percentages || self.parent_size == parent_size
    }

    #[inline]
    pub fn clamp(&self, axis: Axis, size: f32) -> f32 {
        size.min(self.max[axis]).max(self.min[axis])
    }

    /// Whether the node's style puts no bound on its size along `axis`.
    #[inline]
    pub fn is_free(&self, axis: Axis) -> bool {
        self.size[axis].get().is_none() && self.max[axis].is_infinite()
    }

    /// The size along `axis` that `aspect-ratio` gives for `other` along the other axis.
    #[inline]
    pub fn by_ratio(&self, axis: Axis, other: Option<f32>) -> Option<f32> {
        let (ratio, other) = (self.aspect_ratio.get()?, other?);
        Some(self.clamp(axis, tame(if axis == X { other * ratio } else { other / ratio })))
    }

    /// The width that the style gives, by itself or by way of the height.
    #[inline]
    pub fn declared_width(&self) -> Option<f32> {
        self.size[X].get().or(self.by_ratio(X, self.size[Y].get()))
    }

    /// What the node's measurements and arrangement depend on of its parent's size.
    #[inline]
    pub fn parent_size_inside(&self) -> [Known; 2] {
        if self.percentages_reach_inside { self.parent_size } else { Default::default() }
    }
}

/// More than the distinct styles in a typical row of a list.
const RECENT_STYLES: usize = 16;

/// The sizings worked out last in this run, since like elements share one style.
///
/// A style is known by its address, which is sound because no style changes or moves during a run.
#[derive(Default)]
pub(super) struct RecentSizings {
    addresses: [usize; RECENT_STYLES],
    sizings: [Sizing; RECENT_STYLES],
    newest: usize,
    is_in_use: bool,
}

impl RecentSizings {
    pub fn start_run(&mut self, is_in_use: bool) {
        (self.addresses, self.is_in_use) = (Default::default(), is_in_use);
    }

    pub fn sizing(&mut self, style: &LayoutStyle, scale: f32, parent_size: [Known; 2]) -> Sizing {
        let address = std::ptr::from_ref(style).addr();
        let slot = match self.addresses.iter().position(|known| *known == address) {
            Some(slot) if self.is_in_use && self.sizings[slot].holds_for(parent_size) => {
                return self.sizings[slot];
            }
            Some(slot) => slot,
            None => {
                self.newest = (self.newest + 1) % RECENT_STYLES;
                self.newest
            }
        };
        (self.addresses[slot], self.sizings[slot]) = (address, Sizing::new(style, scale, parent_size));
        self.sizings[slot]
    }
}
