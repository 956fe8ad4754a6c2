//! Finds how far up a change reaches.
//!
//! A parent knows a child only by its style and its answers. So a changed node is asked its remembered
//! questions again, deepest node first. If every answer stands, the node is a *boundary*: it is arranged
//! again in the size that it had, and its ancestors are left alone. Otherwise its parent has changed too.

use std::collections::BinaryHeap;

use uitk_asset::Display;

use super::{Node, Solver};
use crate::NodeId;

#[derive(Default)]
pub(super) struct Queue {
    reported: Vec<NodeId>,
    /// Depth, node, and whether the node is out of sight.
    deepest_first: BinaryHeap<(u32, NodeId, bool)>,
    /// Deepest first.
    boundaries: Vec<NodeId>,
}

impl Queue {
    pub fn add(&mut self, nodes: &mut [Node], node: NodeId) {
        if nodes.get_mut(node.index()).is_some_and(Node::enqueue) {
            self.reported.push(node);
        }
    }
}

impl Node {
    /// Whether the node has to join the queue. Nothing relies on one that was never arranged.
    fn enqueue(&mut self) -> bool {
        self.arrangement.is_some() && !std::mem::replace(&mut self.queued, true)
    }
}

impl Solver<'_, '_> {
    /// Leaves no stale answer in any cache, and every stale arrangement marked.
    pub fn refresh(&mut self, queue: &mut Queue) {
        for node in queue.reported.drain(..) {
            let (depth, out_of_sight) = self.locate(node);
            queue.deepest_first.push((depth, node, out_of_sight));
        }
        while let Some((depth, node, out_of_sight)) = queue.deepest_first.pop() {
            let state = &mut self.nodes[node.index()];
            (state.queued, state.arrangement_is_current) = (false, false);
            // What is out of sight is not measured. Its stale ancestors lead back to it once it is shown.
            if !out_of_sight && self.answers_stand(node) {
                queue.boundaries.push(node);
                continue;
            }
            self.nodes[node.index()].cache.clear();
            // Showing a node is a change of style, which reaches the parent by itself.
            if self.context.style(node).display != Display::None
                && let Some(parent) = self.context.parent(node)
                && self.nodes[parent.index()].enqueue()
            {
                queue.deepest_first.push((depth - 1, parent, out_of_sight));
            }
        }
    }

    /// Arranges the boundaries that arranging an ancestor did not reach.
    pub fn arrange_boundaries(&mut self, queue: &mut Queue) {
        while let Some(node) = queue.boundaries.pop() {
            let state = &self.nodes[node.index()];
            if let Some(last) = state.arrangement.filter(|_| !state.arrangement_is_current) {
                self.resolve(node, last.parent_size);
                self.arrange(node, last.size);
            }
        }
    }

    /// A node's depth, and whether it is hidden or detached.
    fn locate(&self, mut node: NodeId) -> (u32, bool) {
        let (mut depth, mut hidden) = (0, false);
        loop {
            hidden |= self.context.style(node).display == Display::None;
            let Some(parent) = self.context.parent(node) else {
                return (depth, hidden || node != self.context.root());
            };
            (depth, node) = (depth + 1, parent);
        }
    }

    fn answers_stand(&mut self, node: NodeId) -> bool {
        let state = &self.nodes[node.index()];
        // After a change of style the parent is queued anyway.
        state.sizing_is_current
            && !state.cache.is_incomplete
            && (0..state.cache.entries.len()).all(|index| {
                let (question, answer) = self.nodes[node.index()].cache.entries[index];
                self.resolve(node, question.parent_size);
                self.work_out(node, &question) == answer
            })
    }
}
