//! The elements that navigation stops at, and their tab order.

use uitk_layout::NodeId;

use crate::{FocusScope, Ui};

/// An element that navigation can give focus to.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub node: NodeId,
    /// What the user sees as the control: the outermost composite in which this is the only stop.
    pub control: NodeId,
    /// The innermost other stop that it lies inside.
    pub within: Option<NodeId>,
}

/// Stops that stay together in the tab order, with the tab index that places them.
type Run = (i32, Vec<Stop>);

impl Ui {
    /// The stops among `top` and its descendants, in tab order.
    pub(super) fn stops(&self, top: NodeId) -> Vec<Stop> {
        let mut runs = Vec::new();
        self.collect_runs(top, None, &mut runs);
        in_tab_order(runs)
    }

    fn collect_runs(&self, node: NodeId, within: Option<NodeId>, runs: &mut Vec<Run>) {
        let (element, focusing) = (self.element(node), self.tree[node].focusing);
        let is_closed = focusing.is_composite && (focusing.tab_index < 0 || !focusing.is_focusable);
        // A disabled element has only disabled descendants.
        if is_closed || !element.is_displayed() || !element.is_enabled() {
            return;
        }
        if self.focus_scope(node) == FocusScope::Passive {
            return;
        }
        let is_stop = focusing.tab_index >= 0 && !focusing.delegates && self.can_take_focus(node);
        let own = is_stop.then_some(Stop { node, control: node, within });
        let within = if is_stop && !focusing.is_composite { Some(node) } else { within };
        let is_content =
            self.tree[node].parent.is_some_and(|parent| self.tree.content_container(parent) == node);

        if !focusing.is_composite && !is_content {
            runs.extend(own.map(|own| (focusing.tab_index, vec![own])));
            self.tree[node].children.iter().for_each(|child| self.collect_runs(*child, within, runs));
            return;
        }
        let mut inner = Vec::new();
        self.tree[node].children.iter().for_each(|child| self.collect_runs(*child, within, &mut inner));
        let mut stops = in_tab_order(inner);
        match &mut stops[..] {
            [only] if focusing.is_composite => only.control = node,
            [_, ..] if focusing.is_composite => {}
            _ => _ = stops.splice(..0, own),
        }
        runs.push((focusing.tab_index.max(0), stops));
    }

    /// The stop after or before `from`, and whether the order wrapped to get there.
    pub(super) fn next_in_order(
        &self,
        top: NodeId,
        from: Option<NodeId>,
        is_forward: bool,
    ) -> Option<(NodeId, bool)> {
        let mut stops: Vec<_> = self.stops(top).iter().map(|stop| stop.node).collect();
        if !is_forward {
            stops.reverse();
        }
        let next = from.and_then(|from| match stops.iter().position(|stop| *stop == from) {
            Some(position) => stops.get(position + 1).copied(),
            None => self.next_in_tree(top, from, &stops, is_forward),
        });
        next.map(|next| (next, false)).or_else(|| Some((*stops.first()?, true)))
    }

    /// For an element that is not a stop itself.
    fn next_in_tree(&self, top: NodeId, from: NodeId, stops: &[NodeId], is_forward: bool) -> Option<NodeId> {
        let stops: rustc_hash::FxHashSet<_> = stops.iter().collect();
        // A field that holds focus itself stands for its parts, which would otherwise take it straight back.
        let is_own_part = |node| self.tree[from].focusing.delegates && self.tree.holds(from, node);
        let is_next = |node: &NodeId| stops.contains(node) && !is_own_part(*node);
        let all = self.tree.subtree(top);
        if is_forward {
            all.skip_while(|node| *node != from).find(is_next)
        } else {
            all.take_while(|node| *node != from).filter(is_next).last()
        }
    }
}

/// Positive indices come first, then zeros, and ties keep their order.
fn in_tab_order(mut runs: Vec<Run>) -> Vec<Stop> {
    runs.sort_by_key(|(tab_index, _)| (*tab_index == 0, *tab_index));
    runs.into_iter().flat_map(|(_, stops)| stops).collect()
}
