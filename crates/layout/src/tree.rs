//! What layout sees of the element tree.

use uitk_asset::{GridStyle, LayoutStyle};

use crate::pixel_grid::{round_down, round_up, tame};

/// A node's slot. Slots are dense, and one may be used again after its node is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct NodeId(pub u32);

impl NodeId {
    /// The slot, for indexing.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The space on offer along one axis, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    /// The size is already decided.
    Exactly(f32),
    /// Any size up to this one.
    AtMost(f32),
    /// Any size.
    Unbounded,
}

impl Constraint {
    /// The most that may be taken, if there is a most.
    #[inline]
    pub fn limit(self) -> Option<f32> {
        match self {
            Self::Exactly(size) | Self::AtMost(size) => Some(size),
            Self::Unbounded => None,
        }
    }

    /// The constraint as content is given it: rounded down to whole pixels.
    #[inline]
    pub(crate) fn for_content(self) -> Self {
        let whole = |size| round_down(tame(size).max(0.0));
        match self {
            Self::Exactly(size) => Self::Exactly(whole(size)),
            Self::AtMost(size) if size.is_finite() => Self::AtMost(whole(size)),
            _ => Self::Unbounded,
        }
    }

    /// The size that content of a `natural` size takes: capped, then rounded up.
    #[inline]
    pub(crate) fn fit(self, natural: f32) -> f32 {
        let natural = round_up(tame(natural).max(0.0));
        self.exact().unwrap_or_else(|| self.for_content().limit().map_or(natural, |limit| natural.min(limit)))
    }

    #[inline]
    pub(crate) fn exact(self) -> Option<f32> {
        match self {
            Self::Exactly(size) => Some(size),
            _ => None,
        }
    }
}

/// A panel's elements, as layout sees them, nested no deeper than [`uitk_asset::MAX_DEPTH`].
pub trait LayoutTree {
    /// The node that holds `node`; nothing for the root and for the top of a detached subtree.
    fn parent(&self, node: NodeId) -> Option<NodeId>;

    /// The children in order, hidden ones included.
    fn children(&self, node: NodeId) -> &[NodeId];

    /// The computed style, in UI pixels.
    fn style(&self, node: NodeId) -> &LayoutStyle;

    /// The part of the computed style that only grids and their children have a use for.
    fn grid_style(&self, node: NodeId) -> &GridStyle;

    /// Whether the node shows text or a picture. That counts only while it has no children.
    fn has_content(&self, node: NodeId) -> bool;

    /// The natural width and height of the content, in physical pixels, without padding or border.
    ///
    /// Limits are whole, finite and not negative. The caller caps and rounds the answer. The same question
    /// must get the same answer until the content is reported as changed.
    fn measure(&mut self, node: NodeId, width: Constraint, height: Constraint) -> [f32; 2];

    /// The least width of the content that breaks no word.
    fn narrowest_width(&mut self, node: NodeId) -> f32;

    /// How far the first line of text stands below the top of a content box of `size`; nothing without text.
    fn baseline(&mut self, node: NodeId, size: [f32; 2]) -> Option<f32>;
}
