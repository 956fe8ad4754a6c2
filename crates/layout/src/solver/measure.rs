//! The size that a node's content gives it, one axis at a time.
//!
//! Unity offers an auto-sized node *at most* its parent's size on both axes, and text is capped by that.
//! Such limits change with every resize and seldom bite. So a node is first measured with an ample limit,
//! which also tells how much room it needs, and only a limit below that is a question of its own.

use super::Solver;
use super::cache::{Answer, Kind, Question};
use super::container::Container;
use crate::geometry::{Axis, X, Y};
use crate::{Constraint, NodeId};

impl Solver<'_, '_> {
    /// The size along `axis`, within the minimum and maximum, of a node whose sizing is resolved.
    #[inline]
    pub fn measure(&mut self, node: NodeId, axis: Axis, limit: Option<f32>, across: Option<f32>) -> Answer {
        // A leaf's width is the same at any height, and so is the question.
        let across = across.filter(|_| axis == Y || !self.context.children(node).is_empty());
        let mut question = Question {
            kind: if axis == X { Kind::Width } else { Kind::Height },
            limit: limit.map(|_| f32::INFINITY).into(),
            across: across.into(),
            parent_size: self.sizing(node).parent_size_inside(),
        };
        let mut answer = self.ask(node, &question);
        if limit.is_some_and(|limit| limit < answer.room) {
            question.limit = limit.into();
            answer.size = self.ask(node, &question).size;
        }
        answer
    }

    #[inline]
    pub fn ask(&mut self, node: NodeId, question: &Question) -> Answer {
        if let Some(answer) = self.nodes[node.index()].cache.get(question) {
            return answer;
        }
        let answer = self.work_out(node, question);
        if !self.plain {
            self.nodes[node.index()].cache.store(*question, answer, self.run);
        }
        answer
    }

    /// Answers a question without looking in the node's own cache.
    pub fn work_out(&mut self, node: NodeId, question: &Question) -> Answer {
        let axis = match question.kind {
            Kind::Width => X,
            Kind::Height => Y,
            Kind::Narrowest => return Answer { size: self.work_out_narrowest(node), room: 0.0 },
            Kind::Baseline { unbounded } => {
                return Answer { size: self.work_out_baseline(node, question, unbounded), room: 0.0 };
            }
        };
        let space = self.space_inside(node, axis, question);
        let content = if self.has_tracks(node) {
            self.measure_grid(node, axis, space)
        } else if self.context.children(node).is_empty() {
            let size = self.context.measure(node, space[X], space[Y])[axis];
            Answer { size, room: size }
        } else {
            self.measure_children(node, axis, space)
        };
        let sizing = self.sizing(node);
        let inset = sizing.inset.total()[axis];
        let is_ample = question.limit.get() == Some(f32::INFINITY);
        Answer {
            size: sizing.clamp(axis, content.size + inset),
            room: if is_ample { (content.room + inset).min(sizing.max[axis]) } else { 0.0 },
        }
    }

    /// What a question leaves for the node's content box.
    fn space_inside(&self, node: NodeId, axis: Axis, question: &Question) -> [Constraint; 2] {
        let sizing = self.sizing(node);
        let inner = |axis: Axis, size: f32| (size - sizing.inset.total()[axis]).max(0.0);
        let at_most = |axis: Axis, limit: Option<f32>| match limit {
            None if sizing.max[axis].is_infinite() => Constraint::Unbounded,
            _ => Constraint::AtMost(inner(axis, sizing.clamp(axis, limit.unwrap_or(f32::INFINITY)))),
        };
        let along = at_most(axis, question.limit.get());
        let across = match question.across.get() {
            Some(size) => Constraint::Exactly(inner(1 - axis, size)),
            None => at_most(1 - axis, None),
        };
        if axis == X { [along, across] } else { [across, along] }
    }

    fn measure_children(&mut self, node: NodeId, axis: Axis, space: [Constraint; 2]) -> Answer {
        let mut container = self.container(node, space);
        let resumed =
            if self.is_long(node) { self.measure_long(node, container.clone(), axis) } else { None };
        let Answer { mut size, mut room } =
            resumed.unwrap_or_else(|| self.measure_all(node, &mut container, axis));
        // One that scrolls keeps to the space on offer, but only across: along its items it takes what they need.
        if container.scrolls && axis == container.cross {
            room = room.max(size);
            size = size.min(space[axis].limit().unwrap_or(size));
        }
        Answer { size, room }
    }

    #[inline]
    fn measure_all(&mut self, node: NodeId, container: &mut Container, axis: Axis) -> Answer {
        self.collect_all(node, container);
        let size = if axis == container.main {
            self.find_bases(container);
            self.main_size(container)
        } else if axis == X && !container.wraps() {
            self.widest_item(container, container.items.clone())
        } else {
            self.find_bases(container);
            self.flex(container)
        };
        self.close(container);
        Answer { size, room: container.room[axis] }
    }
}
