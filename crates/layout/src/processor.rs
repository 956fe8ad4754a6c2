//! The trait that a layout algorithm implements, and what it works with.

use uitk_asset::{GridStyle, LayoutStyle};

use crate::pixel_grid::{round, round_up, tame};
use crate::snap::Boxes;
use crate::{Constraint, LayoutCounters, LayoutTree, NodeId, Rect};

/// A layout algorithm. One that keeps nothing between runs needs only [`layout`](Self::layout):
///
/// ```
/// # mod uitk { pub use uitk_layout as layout; }
/// use uitk::layout::{Constraint, LayoutContext, LayoutProcessor, NodeId, Rect};
///
/// /// Puts every child below the one before.
/// struct Stack;
///
/// impl LayoutProcessor for Stack {
///     fn layout(&mut self, context: &mut LayoutContext) {
///         stack(context, context.root(), context.size()[0]);
///     }
/// }
///
/// fn stack(context: &mut LayoutContext, node: NodeId, width: f32) -> f32 {
///     let [_, mut y] = context.measure(node, Constraint::Exactly(width), Constraint::Unbounded);
///     for child in context.children(node).to_vec() {
///         let height = stack(context, child, width);
///         context.place(child, Rect { x: 0.0, y, width, height });
///         y += height;
///     }
///     y
/// }
/// ```
pub trait LayoutProcessor: Send {
    /// Places the root's descendants. A node that is not placed keeps the box that it had, and one with
    /// `display: none` reads as zero wherever it is placed.
    fn layout(&mut self, context: &mut LayoutContext);

    /// Says, just before [`layout`](Self::layout), that a node changed. It may be hidden or detached.
    fn invalidate(&mut self, _tree: &dyn LayoutTree, _node: NodeId, _what: Invalidation) {}

    /// Says, as it happens, that a node has a new child at `position`. [`invalidate`](Self::invalidate) follows.
    fn child_inserted(&mut self, _parent: NodeId, _position: usize) {}

    /// Says, as it happens, that a node lost its child at `position`. [`invalidate`](Self::invalidate) follows.
    fn child_removed(&mut self, _parent: NodeId, _position: usize) {}

    /// Says that a node is gone, and that its slot may come back as another.
    fn forget(&mut self, _node: NodeId) {}

    /// Says that nothing known so far holds: the processor was just installed, or the scale or root changed.
    fn reset(&mut self) {}
}

/// What changed about a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Invalidation {
    /// Its layout style, and perhaps its inside too.
    Style,
    /// Only its content, or its list of children.
    Inside,
}

/// The tree as a processor reads it, and where the processor writes its boxes.
pub struct LayoutContext<'a> {
    pub(crate) tree: &'a mut dyn LayoutTree,
    pub(crate) boxes: &'a mut Boxes,
    pub(crate) counters: &'a mut LayoutCounters,
    pub(crate) unsupported: &'a mut Vec<(NodeId, Unsupported)>,
    pub(crate) root: NodeId,
    pub(crate) size: [f32; 2],
    pub(crate) scale: f32,
}

impl LayoutContext<'_> {
    /// The top of the tree. It is already placed, at the origin, whatever its style says of its size.
    #[inline]
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// The root's width and height, in physical pixels.
    #[inline]
    pub fn size(&self) -> [f32; 2] {
        self.size
    }

    /// Physical pixels per UI pixel.
    #[inline]
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// One more than the highest slot in use, for sizing tables.
    pub fn slot_count(&self) -> usize {
        self.boxes.slot_count()
    }

    /// The node that holds `node`.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.tree.parent(node)
    }

    /// The children in order, hidden ones included.
    #[inline]
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        self.tree.children(node)
    }

    /// The computed style, in UI pixels. [`Spacing::new`](crate::Spacing::new) gives its edges as they are drawn.
    #[inline]
    pub fn style(&self, node: NodeId) -> &LayoutStyle {
        self.tree.style(node)
    }

    /// The part of the computed style that only grids and their children have a use for.
    #[inline]
    pub fn grid_style(&self, node: NodeId) -> &GridStyle {
        self.tree.grid_style(node)
    }

    /// Where `child` is among the children of `parent`.
    pub(crate) fn position_in(&mut self, parent: NodeId, child: NodeId) -> usize {
        self.boxes.trails.position(self.tree.children(parent), child)
    }

    /// Says that a node's style asks for something that the processor lacks. The panel lists it among its problems.
    pub fn report_unsupported(&mut self, node: NodeId, what: Unsupported) {
        self.unsupported.push((node, what));
    }

    /// Whether the node takes its size from text or a picture. One with children never does.
    #[inline]
    pub fn is_measured(&self, node: NodeId) -> bool {
        self.tree.children(node).is_empty() && self.tree.has_content(node)
    }

    /// The size of a node's content box by Unity's rules: limits are rounded down to whole pixels, and the
    /// content is capped by them and rounded up. A node that is not measured has content of no size.
    pub fn measure(&mut self, node: NodeId, width: Constraint, height: Constraint) -> [f32; 2] {
        let mut content = [0.0; 2];
        if self.is_measured(node) {
            self.counters.measure_calls += 1;
            content = self.tree.measure(node, width.for_content(), height.for_content());
        }
        [width.fit(content[0]), height.fit(content[1])]
    }

    /// The least width of a node's content that breaks no word.
    pub fn narrowest_width(&mut self, node: NodeId) -> f32 {
        if !self.is_measured(node) {
            return 0.0;
        }
        self.counters.measure_calls += 1;
        round_up(tame(self.tree.narrowest_width(node)).max(0.0))
    }

    /// How far a node's first line of text stands below the top of a content box of `size`; nothing without text.
    pub fn baseline(&mut self, node: NodeId, size: [f32; 2]) -> Option<f32> {
        if !self.is_measured(node) {
            return None;
        }
        self.counters.measure_calls += 1;
        self.tree
            .baseline(node, size.map(|side| round(tame(side).max(0.0))))
            .map(|baseline| round(tame(baseline)))
    }

    /// Sets a node's border box, relative to its parent's and not yet rounded.
    #[inline]
    pub fn place(&mut self, node: NodeId, rect: Rect) {
        self.place_in_area(node, rect, None);
    }

    /// As [`place`](Self::place), for a node whose percentage margins and padding may be of a grid area's width.
    #[inline]
    pub(crate) fn place_in_area(&mut self, node: NodeId, rect: Rect, area_width: Option<f32>) {
        self.counters.nodes_laid_out += 1;
        self.boxes.place(self.tree, node, rect, area_width);
    }
}

/// What a processor may lack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unsupported {
    /// `display: grid`. The node is laid out as a flex container.
    Grid,
    /// Lengths that mix percentages and pixels.
    Calc,
}
