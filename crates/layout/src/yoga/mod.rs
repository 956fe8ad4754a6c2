//! Yoga 3, the later form of the solver that Unity forked, as a second processor.
//!
//! Yoga's nodes are not `Send` and a processor is, so none outlives a run: each run builds the whole tree,
//! solves it and drops it. Nor can Yoga's callbacks borrow the tree. They answer from lists instead,
//! and note what they had to guess; those questions are then measured, and Yoga solves again.

mod style;

use std::cell::RefCell;

use ::yoga::{Context, Direction, MeasureMode, Node, NodeRef, Size};
use uitk_asset::Display;

use crate::pixel_grid::tame;
use crate::{Constraint, Edges, LayoutContext, LayoutProcessor, NodeId, Rect, Unsupported};

/// Yoga's units in a physical pixel. Its binding cannot switch rounding off, so the grid is made too fine to
/// matter. A power of two costs no precision.
const UNITS: f32 = 1_048_576.0;

/// Each round settles at least the first guess of the one before, and most trees take two or three.
const MOST_ROUNDS: usize = 64;

/// Flexbox by Yoga, with Unity's defaults, snapping and rules for text.
///
/// Any change costs several layouts of the whole tree, and Yoga's work doubles with every few levels of nested
/// auto-sized rows and columns. So this is for comparing results, not for speed.
/// Where Unity is measured to differ from Yoga 3, this follows Yoga. It has no grids: it reports each, and lays
/// it out as a flex container. It also reports lengths that mix percentages and pixels.
#[derive(Default)]
#[non_exhaustive]
pub struct YogaProcessor;

impl YogaProcessor {
    /// The processor.
    pub fn new() -> Self {
        Self
    }
}

impl LayoutProcessor for YogaProcessor {
    fn layout(&mut self, context: &mut LayoutContext) {
        let mut nodes = build(context);
        let [width, height] = context.size().map(|side| side * UNITS);
        for _ in 0..MOST_ROUNDS {
            nodes[0].1.calculate_layout(width, height, Direction::LTR);
            if !settle_guesses(&mut nodes, context) {
                break;
            }
        }
        for (id, node) in &nodes[1..] {
            let position = [node.get_layout_left(), node.get_layout_top()];
            let size = [node.get_layout_width(), node.get_layout_height()];
            context
                .place(*id, Rect::new(position.map(|units| units / UNITS), size.map(|units| units / UNITS)));
        }
    }
}

/// The displayed nodes. Parents come first, and so are dropped without being searched for each child.
fn build(context: &mut LayoutContext) -> Vec<(NodeId, Node)> {
    let mut nodes = vec![create(context, context.root())];
    style::fix_size(&mut nodes[0].1, context.size());
    let mut parent = 0;
    while parent < nodes.len() {
        let mut children = context.children(nodes[parent].0).to_vec();
        children.retain(|id| context.style(*id).display != Display::None);
        for (index, id) in children.into_iter().enumerate() {
            let mut child = create(context, id);
            nodes[parent].1.insert_child(&mut child.1, index);
            nodes.push(child);
        }
        parent += 1;
    }
    nodes
}

fn create(context: &mut LayoutContext, id: NodeId) -> (NodeId, Node) {
    let mut node = Node::new();
    let parent = context.parent(id).unwrap_or(id);
    style::apply(&mut node, context.style(id), context.style(parent), context.scale());
    if context.style(id).display == Display::Grid {
        context.report_unsupported(id, Unsupported::Grid);
    }
    if style::has_calculation(context.style(id)) {
        context.report_unsupported(id, Unsupported::Calc);
    }
    if context.is_measured(id) {
        let natural = context.measure(id, Constraint::Unbounded, Constraint::Unbounded);
        let measurements = Measurements { natural, ..Measurements::default() };
        node.set_context(Some(Context::new(RefCell::new(measurements))));
        node.set_measure_func(Some(measure));
        node.set_baseline_func(Some(baseline));
    }
    (id, node)
}

/// One leaf's content at the widths that Yoga has asked about. A limit on its height only caps it.
#[derive(Default)]
struct Measurements {
    natural: [f32; 2],
    known: Vec<(Constraint, [f32; 2])>,
    guessed: Vec<Constraint>,
    /// By the size of the border box, in Yoga's units. Nothing while it is a guess.
    baselines: Vec<([f32; 2], Option<f32>)>,
}

fn with_measurements<T>(node: NodeRef, read: impl FnOnce(&mut Measurements) -> T) -> Option<T> {
    let leaf = ::yoga::get_node_ref_context(&node)?.downcast_ref::<RefCell<Measurements>>()?;
    Some(read(&mut leaf.borrow_mut()))
}

/// Yoga aborts on a baseline that is not a number.
extern "C" fn baseline(node: NodeRef, width: f32, height: f32) -> f32 {
    let size = [width, height].map(|units| tame(units / UNITS) * UNITS);
    let known = with_measurements(node, |leaf| {
        let known = leaf.baselines.iter().find(|(asked, _)| *asked == size).copied();
        if known.is_none() {
            leaf.baselines.push((size, None));
        }
        known?.1
    });
    known.flatten().unwrap_or(size[1])
}

extern "C" fn measure(
    node: NodeRef,
    width: f32,
    width_mode: MeasureMode,
    height: f32,
    height_mode: MeasureMode,
) -> Size {
    let question = [(width, width_mode), (height, height_mode)].map(|(units, mode)| match mode {
        MeasureMode::Exactly if units.is_finite() => Constraint::Exactly(units / UNITS),
        MeasureMode::AtMost if units.is_finite() => Constraint::AtMost(units / UNITS),
        _ => Constraint::Unbounded,
    });
    let [width, height] = with_measurements(node, |leaf| leaf.answer(question)).unwrap_or_default();
    Size { width: width * UNITS, height: height * UNITS }
}

impl Measurements {
    fn answer(&mut self, [width, height]: [Constraint; 2]) -> [f32; 2] {
        let offered = width.for_content();
        let fits = offered.exact().is_none() && offered.limit().is_none_or(|limit| limit >= self.natural[0]);
        let known = self.known.iter().find(|(asked, _)| *asked == offered).map(|(_, size)| *size);
        if !fits && known.is_none() && !self.guessed.contains(&offered) {
            self.guessed.push(offered);
        }
        let content = known.unwrap_or(self.natural);
        [width.fit(content[0]), height.fit(content[1])]
    }
}

fn inset(node: &Node) -> Edges {
    let inset = Edges {
        left: node.get_layout_border_left() + node.get_layout_padding_left(),
        top: node.get_layout_border_top() + node.get_layout_padding_top(),
        right: node.get_layout_border_right() + node.get_layout_padding_right(),
        bottom: node.get_layout_border_bottom() + node.get_layout_padding_bottom(),
    };
    inset.map(|units| units / UNITS)
}

/// Measures all that was guessed. Returns whether anything was.
fn settle_guesses(nodes: &mut [(NodeId, Node)], context: &mut LayoutContext) -> bool {
    let mut any = false;
    for (id, node) in nodes {
        let Some(leaf) = node.get_context().and_then(|any| any.downcast_ref::<RefCell<Measurements>>())
        else {
            continue;
        };
        let guessed = std::mem::take(&mut leaf.borrow_mut().guessed);
        for &width in &guessed {
            leaf.borrow_mut().known.push((width, context.measure(*id, width, Constraint::Unbounded)));
        }
        let mut has_guessed = !guessed.is_empty();
        for (size, baseline) in leaf.borrow_mut().baselines.iter_mut().filter(|(_, known)| known.is_none()) {
            let (size, inset) = (size.map(|units| units / UNITS), inset(node));
            let inside = context.baseline(*id, inset.within(size));
            *baseline = Some(tame(inside.map_or(size[1], |inside| inset.top + inside)) * UNITS);
            has_guessed = true;
        }
        if has_guessed {
            node.mark_dirty();
            any = true;
        }
    }
    any
}
