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

/// Each round settles at least the first guess of the one before, and real trees take three or four.
const MOST_ROUNDS: usize = 64;

/// Flexbox by Yoga, with Unity's defaults, snapping and rules for text.
///
/// Any change costs several layouts of the whole tree, so this is for comparing results, not for speed.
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
fn build(context: &LayoutContext) -> Vec<(NodeId, Node)> {
    let create = |id| {
        let mut node = Node::new();
        style::apply(&mut node, context.style(id), context.scale());
        if context.is_measured(id) {
            node.set_context(Some(Context::new(RefCell::<Measurements>::default())));
            node.set_measure_func(Some(measure));
        }
        (id, node)
    };
    let mut nodes = vec![create(context.root())];
    style::fix_size(&mut nodes[0].1, context.size());
    let mut parent = 0;
    while parent < nodes.len() {
        let children = context.children(nodes[parent].0).iter();
        for (index, &id) in children.filter(|id| context.style(**id).display != Display::None).enumerate() {
            let mut child = create(id);
            nodes[parent].1.insert_child(&mut child.1, index);
            nodes.push(child);
        }
        parent += 1;
    }
    nodes
}

/// What Yoga has asked of one leaf.
#[derive(Default)]
struct Measurements {
    known: Vec<([Constraint; 2], [f32; 2])>,
    guessed: Vec<[Constraint; 2]>,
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
    fn answer(&mut self, question: [Constraint; 2]) -> [f32; 2] {
        if let Some((_, size)) = self.known.iter().find(|(asked, _)| *asked == question) {
            return *size;
        }
        self.guessed.push(question);
        self.known.last().map_or([0.0; 2], |(_, size)| *size)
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
        for &question in &guessed {
            leaf.borrow_mut().known.push((question, context.measure(*id, question[0], question[1])));
        }
        if !guessed.is_empty() {
            node.mark_dirty();
            any = true;
        }
    }
    any
}
