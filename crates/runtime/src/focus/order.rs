//! The elements that navigation stops at, and their tab order.
//!
//! A *group* keeps its stops together in the order: a composite, a content container, or the element that
//! navigation stays within. Its *members* are the stops and groups inside it that are in no inner group. They
//! go by tab index, positive ones first, and ties keep the order of the tree. The order is never written out:
//! a search goes on from where focus is, and passes by the subtrees whose reach says that they hold no stop.

use uitk_layout::NodeId;

use crate::repaint::{Reach, Stops};
use crate::{FocusScope, Ui};

/// A way through the descendants of `top`, in the order of the tree or against it.
#[derive(Clone, Copy)]
struct Course {
    top: NodeId,
    is_forward: bool,
    /// Subtrees without these are passed by.
    wanted: Stops,
}

impl Ui {
    /// Whether navigation looks at it and into it.
    pub(super) fn is_open(&self, node: NodeId) -> bool {
        let (element, focusing) = (self.element(node), self.tree[node].focusing);
        let is_closed = focusing.is_composite && (focusing.tab_index < 0 || !focusing.is_focusable);
        // A disabled element has only disabled descendants.
        !is_closed
            && element.is_displayed()
            && element.is_enabled()
            && self.focus_scope(node) != FocusScope::Passive
    }

    /// `node` and its ancestors, as far as `top`.
    pub(super) fn path_within(&self, top: NodeId, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.path_up(node).take_while(move |node| *node != top).chain([top])
    }

    fn is_group(&self, node: NodeId) -> bool {
        self.tree[node].focusing.is_composite
            || self.tree[node].parent.is_some_and(|parent| self.tree.content_container(parent) == node)
    }

    /// Whether an open element is a stop. A composite is one only if none of its parts is.
    pub(super) fn is_stop(&self, node: NodeId) -> bool {
        self.is_eligible(node)
            && !(self.tree[node].focusing.is_composite && self.stop_after_member(node, None, true).is_some())
    }

    fn is_eligible(&self, node: NodeId) -> bool {
        let focusing = self.tree[node].focusing;
        focusing.tab_index >= 0 && !focusing.delegates && self.can_take_focus(node)
    }

    /// The first stop of an open group, or else its last.
    pub(super) fn edge_stop(&self, group: NodeId, is_first: bool) -> Option<NodeId> {
        let own = || self.is_eligible(group).then_some(group);
        let inner = || self.stop_after_member(group, None, is_first);
        if is_first && !self.tree[group].focusing.is_composite {
            own().or_else(inner)
        } else {
            inner().or_else(own)
        }
    }

    /// The first stop of the members that follow one, or of all.
    fn stop_after_member(&self, group: NodeId, member: Option<NodeId>, is_forward: bool) -> Option<NodeId> {
        let index_of = |node: NodeId| self.tree[node].focusing.tab_index.max(0);
        let is_early = member.map(|member| index_of(member) > 0);
        let mut early = self.members(Course { top: group, is_forward, wanted: Stops::EARLY });
        early.retain(|node| index_of(*node) > 0);
        early.sort_by_key(|node| if is_forward { index_of(*node) } else { -index_of(*node) });
        let passed = early.iter().position(|node| Some(*node) == member).map_or(0, |position| position + 1);

        // The members with a positive index have one turn and the rest another, which may be over already.
        let turns_over = usize::from(is_early == Some(!is_forward));
        for is_early_turn in [is_forward, !is_forward].into_iter().skip(turns_over) {
            let course = Course { top: group, is_forward, wanted: Stops::ANY };
            let (mut early, mut last) =
                (early[passed..].iter().copied(), member.filter(|_| is_early == Some(false)));
            while let Some(next) = if is_early_turn { early.next() } else { self.next_member(course, last) } {
                last = Some(next);
                let stop = match self.is_group(next) {
                    _ if !is_early_turn && index_of(next) > 0 => None,
                    true => self.edge_stop(next, is_forward),
                    false => self.is_stop(next).then_some(next),
                };
                if stop.is_some() {
                    return stop;
                }
            }
        }
        None
    }

    fn members(&self, course: Course) -> Vec<NodeId> {
        let first = self.next_member(course, None);
        std::iter::successors(first, |member| self.next_member(course, Some(*member))).collect()
    }

    /// The next open element that is in no inner group.
    fn next_member(&self, course: Course, after: Option<NodeId>) -> Option<NodeId> {
        let enters = |node| self.is_open(node) && !self.is_group(node);
        self.along(course, after, enters).find(|node| self.is_open(*node))
    }

    /// The elements of a course after one, or all. It goes into those that it `enters`.
    fn along(
        &self,
        course: Course,
        after: Option<NodeId>,
        enters: impl Fn(NodeId) -> bool,
    ) -> impl Iterator<Item = NodeId> {
        let top = course.top;
        let inside = move |node| (node == top || enters(node)).then(|| self.child_on(course, node, None))?;
        let beside = move |node: NodeId| self.child_on(course, self.tree[node].parent?, Some(node));
        let mut last = Some(after.unwrap_or(top));
        std::iter::from_fn(move || {
            let node = last?;
            last = if course.is_forward {
                inside(node).or_else(|| self.tree.path_up(node).take_while(|it| *it != top).find_map(beside))
            } else {
                let before = if node == top { Some(top) } else { beside(node) };
                std::iter::successors(before, |node| inside(*node)).last().or(self.tree[node].parent)
            };
            last.take_if(|node| *node == top);
            last
        })
    }

    /// The next child of `parent` on a course, after one or from the start.
    fn child_on(&self, course: Course, parent: NodeId, after: Option<NodeId>) -> Option<NodeId> {
        let is_wanted = |reach: &Reach| reach.stops.contains(course.wanted);
        let (children, mut last) =
            (&self.tree[parent].children, after.map(|it| self.position_in(parent, it)));
        loop {
            let position = if course.is_forward {
                self.next_child(parent, last.map_or(0, |last| last + 1), is_wanted)?
            } else {
                self.previous_child(parent, last.unwrap_or(children.len()), is_wanted)?
            };
            self.repaint.count_searched();
            if is_wanted(&self.repaint.reach(children[position])) {
                return Some(children[position]);
            }
            last = Some(position);
        }
    }

    /// The stop after or before `from`, and whether the order wrapped to get there.
    pub(super) fn next_in_order(
        &self,
        top: NodeId,
        from: Option<NodeId>,
        is_forward: bool,
    ) -> Option<(NodeId, bool)> {
        if !self.is_open(top) {
            return None;
        }
        let next = from.and_then(|from| {
            match self.path_within(top, from).filter(|node| !self.is_open(*node)).last() {
                None if self.is_stop(from) => self.stop_after(top, from, is_forward),
                closed => self.next_in_tree(top, closed.unwrap_or(from), is_forward),
            }
        });
        next.map(|next| (next, false)).or_else(|| Some((self.edge_stop(top, is_forward)?, true)))
    }

    fn stop_after(&self, top: NodeId, from: NodeId, is_forward: bool) -> Option<NodeId> {
        let is_group = |node: &NodeId| *node == top || self.is_group(*node);
        // A group that is a stop itself comes before its members.
        if is_forward
            && is_group(&from)
            && let Some(inner) = self.stop_after_member(from, None, true)
        {
            return Some(inner);
        }
        let mut member = from;
        self.path_within(top, from).skip(1).filter(is_group).find_map(|group| {
            let next = self.stop_after_member(group, Some(std::mem::replace(&mut member, group)), is_forward);
            next.or_else(|| (!is_forward && self.is_stop(group)).then_some(group))
        })
    }

    /// For an element that is not a stop itself.
    fn next_in_tree(&self, top: NodeId, from: NodeId, is_forward: bool) -> Option<NodeId> {
        // A field that holds focus itself stands for its parts, which would otherwise take it straight back.
        let is_shut = self.tree[from].focusing.delegates;
        if from == top && (is_shut || !is_forward) {
            return None;
        }
        let enters = |node| self.is_open(node) && !(is_shut && node == from);
        let inner = self.along(Course { top, is_forward, wanted: Stops::ANY }, Some(from), enters);
        inner.chain((!is_forward).then_some(top)).find(|node| self.is_open(*node) && self.is_stop(*node))
    }
}
