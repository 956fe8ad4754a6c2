//! Finds how far up a change reaches.
//!
//! A parent knows a child only by its style and its answers. So a changed node is asked its remembered
//! questions again, deepest node first. If every answer stands, the node is a *boundary*: it is arranged
//! again in the size that it had, and its ancestors are left alone. Otherwise its parent has changed too.
//!
//! An absolute node is always a boundary, since it affects neither its parent nor its siblings.

use std::collections::BinaryHeap;

use uitk_asset::{Display, Position};

use super::grid::is_placed;
use super::{Node, Solver};
use crate::{LayoutTree, NodeId};

#[derive(Default)]
pub(super) struct Queue {
    reported: Vec<NodeId>,
    /// Children of long containers, whose ledgers have yet to hear of them.
    restyled: Vec<NodeId>,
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

    /// Adds the parent of a restyled node, which reads that style, unless the node stays absolute.
    pub fn add_parent(&mut self, nodes: &mut [Node], tree: &dyn LayoutTree, node: NodeId) {
        let was_absolute =
            nodes.get(node.index()).is_some_and(|state| state.queued && state.sizing.is_absolute);
        if !(was_absolute && tree.style(node).position == Position::Absolute)
            && let Some(parent) = tree.parent(node)
        {
            self.add(nodes, parent);
            if nodes.get(parent.index()).is_some_and(|state| state.ledgers.is_some()) {
                self.restyled.push(node);
            }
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
        queue.restyled.drain(..).for_each(|node| self.tell_ledgers(node));
        for node in queue.reported.drain(..) {
            let (depth, out_of_sight) = self.locate(node);
            queue.deepest_first.push((depth, node, out_of_sight));
        }
        while let Some((depth, node, out_of_sight)) = queue.deepest_first.pop() {
            let state = &mut self.nodes[node.index()];
            (state.queued, state.arrangement_is_current) = (false, false);
            // What is out of sight is not measured. Its stale ancestors lead back to it once it is shown.
            if out_of_sight {
                state.cache.clear();
            } else if self.answers_stand(node) || self.context.style(node).position == Position::Absolute {
                queue.boundaries.push(node);
                continue;
            }
            self.tell_ledgers(node);
            // Showing a node is a change of style, which reaches the parent by itself.
            if self.context.style(node).display != Display::None
                && let Some(parent) = self.context.parent(node)
                && self.nodes[parent.index()].enqueue()
            {
                queue.deepest_first.push((depth - 1, parent, out_of_sight));
            }
        }
    }

    /// Has the node's parent go over it again, however long that is.
    fn tell_ledgers(&mut self, node: NodeId) {
        if let Some(parent) = self.context.parent(node)
            && let Some(ledgers) = &mut self.nodes[parent.index()].ledgers
        {
            ledgers.note(self.context.position_in(parent, node), 0);
        }
    }

    /// Arranges the boundaries that arranging an ancestor did not reach.
    pub fn arrange_boundaries(&mut self, queue: &mut Queue) {
        while let Some(node) = queue.boundaries.pop() {
            if self.nodes[node.index()].arrangement_is_current {
                continue;
            }
            let is_absolute = self.context.style(node).position == Position::Absolute;
            let parent = self.context.parent(node).filter(|_| is_absolute);
            let anchor = parent.unwrap_or(node);
            let Some(last) = self.nodes[anchor.index()].arrangement else { continue };
            self.resolve(anchor, last.parent_size);
            match parent {
                // Only laying out the grid tells where an area is.
                Some(parent) if self.sizing(parent).is_grid && is_placed(self.context.grid_style(node)) => {
                    self.arrange_grid(parent, last.size, last.unbounded);
                }
                Some(parent) => self.arrange_absolute_child(node, &self.frame(parent, last.size)),
                None => self.arrange(node, last.size, last.unbounded),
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

    /// Whether all that the parent was told still holds. Either way, only true answers stay in the cache.
    fn answers_stand(&mut self, node: NodeId) -> bool {
        let state = &mut self.nodes[node.index()];
        // A leaf is asked other questions than a node with children.
        let is_asked_the_same = state.was_leaf == self.context.children(node).is_empty();
        if !state.sizing_is_current || !is_asked_the_same || state.cache.is_incomplete {
            state.cache.clear();
            return false;
        }
        for index in 0..state.cache.entries.len() {
            let (question, old_answer) = self.nodes[node.index()].cache.entries[index];
            self.resolve(node, question.parent_size);
            let answer = self.work_out(node, &question);
            if answer != old_answer {
                let entries = &mut self.nodes[node.index()].cache.entries;
                entries[index].1 = answer;
                entries.truncate(index + 1);
                return false;
            }
        }
        true
    }
}
