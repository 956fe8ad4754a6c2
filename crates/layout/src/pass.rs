//! One panel's layout: its processor, what is dirty, and the results.

use crate::pixel_grid::tame;
use crate::snap::Boxes;
use crate::{
    BoxChange, Invalidation, LayoutBox, LayoutContext, LayoutProcessor, LayoutTree, NodeId, Rect,
    TaffyProcessor, Unsupported,
};

/// The work of one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct LayoutCounters {
    /// Boxes that the processor placed.
    pub nodes_laid_out: usize,
    /// Times that a container went over one of its children, to measure or to place it.
    pub children_read: usize,
    /// Times that text or a picture was measured.
    pub measure_calls: usize,
    /// Boxes that snapping looked at.
    pub nodes_snapped: usize,
}

/// What a node has reported since the last run.
#[derive(Clone, Copy, Default, PartialEq)]
struct Dirt {
    style: bool,
    content: bool,
    children: bool,
    inserted: bool,
}

/// What a run was given.
#[derive(Clone, Copy, PartialEq)]
struct Viewport {
    root: NodeId,
    size: [f32; 2],
    scale: f32,
}

/// Keeps the boxes of one tree up to date.
///
/// Report every node's creation, every edit, and every removal, also in detached subtrees. A detached node
/// keeps its last box. Moving a node is a removal from its old parent and an insertion into its new one.
#[doc(hidden)]
pub struct LayoutPass {
    processor: Box<dyn LayoutProcessor>,
    boxes: Boxes,
    dirt: Vec<Dirt>,
    dirty_nodes: Vec<NodeId>,
    /// Nothing if the processor has yet to run.
    viewport: Option<Viewport>,
    counters: LayoutCounters,
    unsupported: Vec<(NodeId, Unsupported)>,
}

impl Default for LayoutPass {
    fn default() -> Self {
        Self::new()
    }
}

impl LayoutPass {
    /// A pass with no nodes, that uses [`TaffyProcessor`].
    pub fn new() -> Self {
        Self {
            processor: Box::new(TaffyProcessor::new()),
            boxes: Boxes::default(),
            dirt: Vec::new(),
            dirty_nodes: Vec::new(),
            viewport: None,
            counters: LayoutCounters::default(),
            unsupported: Vec::new(),
        }
    }

    /// Replaces the processor. The next run lays out everything.
    pub fn set_processor(&mut self, processor: Box<dyn LayoutProcessor>) {
        self.processor = processor;
        self.viewport = None;
    }

    /// Goes back to [`TaffyProcessor`].
    pub fn clear_processor(&mut self) {
        self.set_processor(Box::new(TaffyProcessor::new()));
    }

    /// Reports a new node, before anything else is said of it.
    pub fn node_created(&mut self, node: NodeId) {
        self.boxes.clear(node);
        self.dirt.resize(self.dirt.len().max(node.index() + 1), Dirt::default());
        self.dirt[node.index()] = Dirt::default();
        self.processor.forget(node);
    }

    /// Reports that a node no longer exists. Each node of a removed subtree is reported.
    pub fn node_removed(&mut self, node: NodeId) {
        self.node_created(node);
    }

    /// Reports that a node's layout style changed.
    #[inline]
    pub fn style_changed(&mut self, node: NodeId) {
        self.soil(node).style = true;
    }

    /// Reports that a node's content may measure differently, or that it gained or lost content.
    #[inline]
    pub fn content_changed(&mut self, node: NodeId) {
        self.soil(node).content = true;
    }

    /// Reports that `child` is now at `position` among the children of `parent`.
    #[inline]
    pub fn child_inserted(&mut self, parent: NodeId, position: usize, child: NodeId) {
        self.soil(parent).children = true;
        self.soil(child).inserted = true;
        self.boxes.trails.note_position(child, position);
        self.processor.child_inserted(parent, position);
    }

    /// Reports that `parent` has lost the child that it had at `position`.
    #[inline]
    pub fn child_removed(&mut self, parent: NodeId, position: usize) {
        self.soil(parent).children = true;
        self.boxes.trails.forget_children(parent);
        self.processor.child_removed(parent, position);
    }

    /// Where a node is among its siblings. The search starts where it was last known to be.
    pub fn position(&self, siblings: &[NodeId], node: NodeId) -> usize {
        self.boxes.trails.find(siblings, node)
    }

    /// The same with no search: nothing unless it is still there.
    #[inline]
    pub fn position_if_unmoved(&self, siblings: &[NodeId], node: NodeId) -> Option<usize> {
        Some(self.boxes.trails.noted_position(node)).filter(|position| siblings.get(*position) == Some(&node))
    }

    /// Says where a node is among its siblings, to spare a search.
    #[inline]
    pub fn note_position(&mut self, node: NodeId, position: usize) {
        self.boxes.trails.note_position(node, position);
    }

    #[inline]
    fn soil(&mut self, node: NodeId) -> &mut Dirt {
        let dirt = &mut self.dirt[node.index()];
        if *dirt == Dirt::default() {
            self.dirty_nodes.push(node);
        }
        dirt
    }

    /// Whether anything was reported, or the processor replaced, since the last run. A new size or scale
    /// also calls for a run.
    #[inline]
    pub fn is_dirty(&self) -> bool {
        !self.dirty_nodes.is_empty() || self.viewport.is_none()
    }

    /// Solves and snaps what changed. The root gets `size` physical pixels, at `scale` of them per UI pixel.
    /// Returns at once if nothing is dirty and the arguments are those of the last run.
    pub fn run(&mut self, tree: &mut dyn LayoutTree, root: NodeId, size: [f32; 2], scale: f32) {
        self.boxes.changes.clear();
        self.unsupported.clear();
        self.counters = LayoutCounters::default();
        let size = size.map(|side| tame(side).max(0.0));
        let scale = if scale.is_finite() && scale > 0.0 { scale } else { 1.0 };
        let viewport = Some(Viewport { root, size, scale });
        if self.dirty_nodes.is_empty() && self.viewport == viewport {
            return;
        }
        self.boxes.grow(self.dirt.len());
        if self.viewport.is_none_or(|last| (last.root, last.scale) != (root, scale)) {
            self.processor.reset();
            self.boxes.restyle_all();
        }
        self.viewport = viewport;

        self.hand_over_dirt(tree);
        self.boxes.place(tree, root, Rect::new([0.0; 2], size), None);
        let Self { boxes, counters, unsupported, .. } = self;
        self.processor.layout(&mut LayoutContext { tree, boxes, counters, unsupported, root, size, scale });
        self.counters.nodes_snapped = self.boxes.snap(tree, root, scale);
    }

    fn hand_over_dirt(&mut self, tree: &dyn LayoutTree) {
        for node in self.dirty_nodes.drain(..) {
            let dirt = std::mem::take(&mut self.dirt[node.index()]);
            if dirt.inserted {
                self.boxes.trails.lead_to(tree, node);
            }
            if dirt.style {
                self.boxes.restyle(tree, node);
                self.processor.invalidate(tree, node, Invalidation::Style);
            } else if dirt.content || dirt.children {
                self.processor.invalidate(tree, node, Invalidation::Inside);
            }
        }
    }

    /// The boxes that the last run changed: children before their parent, siblings in order.
    #[inline]
    pub fn changes(&self) -> &[BoxChange] {
        &self.boxes.changes
    }

    /// A node's box as of the last run.
    #[inline]
    pub fn layout_box(&self, node: NodeId) -> LayoutBox {
        self.boxes.get(node).copied().unwrap_or_default()
    }

    /// What the processor lacked in the last run, and for which nodes.
    pub fn unsupported(&self) -> &[(NodeId, Unsupported)] {
        &self.unsupported
    }

    /// The work that the last run did.
    pub fn counters(&self) -> LayoutCounters {
        self.counters
    }
}
