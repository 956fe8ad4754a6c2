//! Yoga 3, the later form of the solver that Unity forked, as a second processor.
//!
//! Yoga's nodes are not `Send` and a processor is, so none outlives a run: each run builds the whole tree,
//! solves it and drops it. Nor can Yoga's measure callback borrow the tree. It answers from a list instead,
//! and notes what it had to guess; those questions are then measured, and Yoga solves again.

mod style;

use std::cell::RefCell;

use ::yoga::{Context, Direction, MeasureMode, Node, NodeRef, Size};
use uitk_asset::Display;

use crate::{Constraint, LayoutContext, LayoutProcessor, NodeId, Rect};

/// Yoga's units in a physical pixel. Its binding cannot switch rounding off, so the grid is made too fine to
/// matter. A power of two costs no precision.
const UNITS: f32 = 1_048_576.0;

/// Each round settles at least the first guess of the one before, and most trees take two or three.
const MOST_ROUNDS: usize = 64;

/// Flexbox by Yoga, with Unity's defaults, snapping and rules for text.
///
/// Any change costs several layouts of the whole tree, and Yoga's work doubles with every few levels of nested
/// auto-sized rows and columns. So this is for comparing results, not for speed.
/// Where Unity is measured to differ from Yoga 3, this follows Yoga.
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
    style::apply(&mut node, context.style(id), context.scale());
    if context.is_measured(id) {
        let natural = context.measure(id, Constraint::Unbounded, Constraint::Unbounded);
        let measurements = Measurements { natural, known: Vec::new(), guessed: Vec::new() };
        node.set_context(Some(Context::new(RefCell::new(measurements))));
        node.set_measure_func(Some(measure));
    }
    (id, node)
}

/// One leaf's content at the widths that Yoga has asked about. A limit on its height only caps it.
struct Measurements {
    natural: [f32; 2],
    known: Vec<(Constraint, [f32; 2])>,
    guessed: Vec<Constraint>,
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
    let leaf =
        ::yoga::get_node_ref_context(&node).and_then(|any| any.downcast_ref::<RefCell<Measurements>>());
    let [width, height] = leaf.map_or([0.0; 2], |leaf| leaf.borrow_mut().answer(question));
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
        if !guessed.is_empty() {
            node.mark_dirty();
            any = true;
        }
    }
    any
}
