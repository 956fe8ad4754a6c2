//! The default processor: taffy's flexbox, fed so that it gives Unity's results, and its grid.
//!
//! Taffy lays out one container at a time: it breaks lines, flexes and aligns. What it is told about the
//! items is worked out here, because that is where Unity leaves CSS.
//!
//! | Module | Job |
//! | --- | --- |
//! | `sizing` | A node's style in physical pixels |
//! | `measure` | How wide a node wants to be, and how high at a given width |
//! | `container` | The items of a container and their flex bases |
//! | `bridge`, `unstyled` | Those items through taffy |
//! | `rigid` | The same result sooner, when nothing flexes |
//! | `long`, `ledger` | The same again, from only the children that changed |
//! | `grid`, `narrowest` | Grids, and the `min-content` widths that they ask for |
//! | `baseline` | Where a node's first line of text stands |
//! | `arrange`, `absolute` | Placing children once their parent has its size |
//! | `cache`, `refresh` | Remembering measurements, and finding how far a change reaches |

mod absolute;
mod arrange;
mod baseline;
mod bridge;
mod cache;
mod container;
mod grid;
mod ledger;
mod long;
mod measure;
mod narrowest;
mod refresh;
mod rigid;
mod sizing;
mod unstyled;

use uitk_asset::Display;

use self::cache::{Cache, Known};
use self::container::Item;
use self::grid::Cell;
use self::ledger::Ledgers;
use self::refresh::Queue;
use self::sizing::{RecentSizings, Sizing};
use crate::{Invalidation, LayoutContext, LayoutProcessor, LayoutTree, NodeId, slots};

/// Flexbox and grids by taffy, with Unity's defaults and quirks. A run costs what changed.
#[derive(Default)]
pub struct TaffyProcessor {
    nodes: Vec<Node>,
    queue: Queue,
    items: Vec<Item>,
    cells: Vec<Cell>,
    recent: RecentSizings,
    run: u32,
    plain: bool,
}

impl TaffyProcessor {
    /// The processor that a panel starts with.
    pub fn new() -> Self {
        Self::default()
    }

    /// A processor that remembers nothing and takes no shortcut around taffy. It gives the same boxes, in
    /// time that grows exponentially with depth, and exists to check [`new`](Self::new) against.
    #[doc(hidden)]
    pub fn plain() -> Self {
        Self { plain: true, ..Self::default() }
    }

    fn note_child(&mut self, parent: NodeId, position: usize, growth: isize) {
        if let Some(ledgers) = self.nodes.get_mut(parent.index()).and_then(|state| state.ledgers.as_mut()) {
            ledgers.note(position, growth);
        }
    }
}

impl LayoutProcessor for TaffyProcessor {
    fn layout(&mut self, context: &mut LayoutContext) {
        if self.plain {
            self.reset();
        }
        slots::grow(&mut self.nodes, context.slot_count());
        self.run = self.run.wrapping_add(1);
        let (root, size) = (context.root(), context.size());
        let Self { nodes, items, cells, recent, run, plain, queue } = self;
        recent.start_run(!*plain);
        let mut solver =
            Solver { context, nodes, items, cells, recent, run: *run, plain: *plain, taffy_depth: 0 };

        solver.refresh(queue);
        if solver.context.style(root).display == Display::None {
            return;
        }
        solver.resolve(root, size.map(|side| Some(side).into()));
        solver.arrange(root, size, [false; 2]);
        solver.arrange_boundaries(queue);
    }

    fn invalidate(&mut self, tree: &dyn LayoutTree, node: NodeId, what: Invalidation) {
        self.queue.add(&mut self.nodes, node);
        if what == Invalidation::Style {
            if let Some(state) = self.nodes.get_mut(node.index()) {
                state.sizing_is_current = false;
                state.ledgers.iter_mut().for_each(|ledgers| ledgers.clear());
            }
            self.queue.add_parent(&mut self.nodes, tree, node);
        }
    }

    fn child_inserted(&mut self, parent: NodeId, position: usize) {
        self.note_child(parent, position, 1);
    }

    fn child_removed(&mut self, parent: NodeId, position: usize) {
        self.note_child(parent, position, -1);
    }

    fn forget(&mut self, node: NodeId) {
        if let Some(state) = self.nodes.get_mut(node.index()) {
            *state = Node::default();
        }
    }

    fn reset(&mut self) {
        self.nodes.clear();
    }
}

/// What is remembered of a node.
#[derive(Default)]
struct Node {
    sizing: Sizing,
    cache: Cache,
    /// Only in a long container.
    ledgers: Option<Box<Ledgers>>,
    /// What its children were last arranged for; nothing before the first time.
    arrangement: Option<Arrangement>,
    sizing_is_current: bool,
    arrangement_is_current: bool,
    /// Whether it had no children when it was last arranged.
    was_leaf: bool,
    queued: bool,
}

// With the pass's own slot, this keeps a node under 400 bytes.
const _: () = assert!(size_of::<Node>() <= 256);

impl Node {
    /// Brings the sizing up to date, with percentages taken of `parent_size`.
    #[inline]
    fn resolve(
        &mut self,
        context: &LayoutContext,
        recent: &mut RecentSizings,
        node: NodeId,
        parent_size: [Known; 2],
    ) -> &Sizing {
        if !(self.sizing_is_current && self.sizing.holds_for(parent_size)) {
            self.sizing = recent.sizing(context.style(node), context.scale(), parent_size);
            self.sizing_is_current = true;
        }
        &self.sizing
    }
}

/// All that the places of a node's children depend on outside the node.
#[derive(Clone, Copy, PartialEq)]
struct Arrangement {
    size: [f32; 2],
    /// Where that size is the content's, measured with no bound.
    unbounded: [bool; 2],
    parent_size: [Known; 2],
}

/// One run's working state.
struct Solver<'a, 'tree> {
    context: &'a mut LayoutContext<'tree>,
    nodes: &'a mut [Node],
    /// The items of every container being worked on, innermost last.
    items: &'a mut Vec<Item>,
    /// The same for grids.
    cells: &'a mut Vec<Cell>,
    recent: &'a mut RecentSizings,
    run: u32,
    plain: bool,
    /// How many calls into taffy are on the stack.
    taffy_depth: u32,
}

impl Solver<'_, '_> {
    #[inline]
    fn sizing(&self, node: NodeId) -> &Sizing {
        &self.nodes[node.index()].sizing
    }

    /// Whether the node takes its size from rows and columns, as even an empty grid does.
    #[inline]
    fn has_tracks(&self, node: NodeId) -> bool {
        self.sizing(node).is_grid && !self.context.is_measured(node)
    }

    #[inline]
    fn resolve(&mut self, node: NodeId, parent_size: [Known; 2]) -> &Sizing {
        self.nodes[node.index()].resolve(self.context, self.recent, node, parent_size)
    }
}
